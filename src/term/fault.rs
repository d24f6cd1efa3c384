//! Errors on their way to becoming Prolog exceptions.

use super::{Cell, Functor, Heap, known};

/// The result of anything that can raise a Prolog exception.
pub type Outcome<T = bool> = Result<T, Fault>;

/// Long work asks this now and then, and ends with [`Fault::overdue`] when it has to.
pub type Deadline<'a> = &'a dyn Fn() -> Outcome<()>;

/// An exception not yet thrown. Boxed, so that an `Outcome` fits in registers.
#[derive(Debug)]
pub struct Fault(Box<Inner>);

#[derive(Debug)]
struct Inner {
    kind: Kind,
    detail: Option<String>,
    origin: Option<Functor>,
}

#[derive(Debug)]
enum Kind {
    /// `error(Name(Words..., Culprit), _)`, the shape of all of ISO's errors.
    Standard {
        name: &'static str,
        words: Vec<String>,
        culprit: Option<Cell>,
    },
    Ball(Cell),
}

impl Fault {
    fn new(kind: Kind) -> Fault {
        Fault(Box::new(Inner { kind, detail: None, origin: None }))
    }

    #[cold]
    fn standard(name: &'static str, words: &[&str], culprit: Option<Cell>) -> Fault {
        let words = words.iter().map(|&word| word.to_owned()).collect();
        Fault::new(Kind::Standard { name, words, culprit })
    }

    /// Throws any term as it is.
    pub fn ball(term: Cell) -> Fault {
        Fault::new(Kind::Ball(term))
    }

    pub fn instantiation() -> Fault {
        Fault::standard("instantiation_error", &[], None)
    }

    pub fn uninstantiation(culprit: Cell) -> Fault {
        Fault::standard("uninstantiation_error", &[], Some(culprit))
    }

    pub fn wrong_type(expected: &str, culprit: Cell) -> Fault {
        Fault::standard("type_error", &[expected], Some(culprit))
    }

    /// An instantiation error if the dereferenced `culprit` is unbound, and else a type error.
    pub fn expected(expected: &str, culprit: Cell) -> Fault {
        if culprit.is_var() { Fault::instantiation() } else { Fault::wrong_type(expected, culprit) }
    }

    pub fn domain(expected: &str, culprit: Cell) -> Fault {
        Fault::standard("domain_error", &[expected], Some(culprit))
    }

    pub fn existence(kind: &str, culprit: Cell) -> Fault {
        Fault::standard("existence_error", &[kind], Some(culprit))
    }

    pub fn permission(action: &str, kind: &str, culprit: Cell) -> Fault {
        Fault::standard("permission_error", &[action, kind], Some(culprit))
    }

    pub fn representation(limit: &str) -> Fault {
        Fault::standard("representation_error", &[limit], None)
    }

    pub fn evaluation(problem: &str) -> Fault {
        Fault::standard("evaluation_error", &[problem], None)
    }

    pub fn resource(resource: &str) -> Fault {
        Fault::standard("resource_error", &[resource], None)
    }

    /// Work was given up for an interrupt or a time limit, which the machine raises in its place.
    pub fn overdue() -> Fault {
        Fault::resource("time")
    }

    pub fn is_overdue(&self) -> bool {
        matches!(&self.0.kind, Kind::Standard { name: "resource_error", words, .. } if words == &["time"])
    }

    pub fn syntax(problem: &str) -> Fault {
        Fault::standard("syntax_error", &[problem], None)
    }

    /// Any other `error(Name(Words..., Culprit), _)`.
    pub fn other(name: &'static str, words: &[&str], culprit: Option<Cell>) -> Fault {
        Fault::standard(name, words, culprit)
    }

    /// Adds a sentence for the user, which becomes the message in the error's context.
    pub fn because(mut self, detail: impl Into<String>) -> Fault {
        self.0.detail = Some(detail.into());
        self
    }

    /// Names the builtin at fault, unless one is named already.
    pub fn raised_by(mut self, builtin: Functor) -> Fault {
        self.0.origin.get_or_insert(builtin);
        self
    }

    /// Builds the term to throw.
    pub fn into_ball(self, heap: &mut Heap) -> Cell {
        let formal = match self.0.kind {
            Kind::Ball(term) => return term,
            Kind::Standard { name, words, culprit } => {
                let mut args: Vec<Cell> = words.iter().map(|word| heap.atom(word)).collect();
                args.extend(culprit);
                heap.term(name, &args)
            }
        };
        let origin = match self.0.origin {
            Some(builtin) => {
                let indicator = heap.indicator(builtin);
                heap.compound(known::COLON, &[known::SYSTEM.into(), indicator])
            }
            None => heap.new_var(),
        };
        let detail = match self.0.detail {
            Some(text) => heap.atom(&text),
            None => heap.new_var(),
        };
        let context = heap.compound(known::CONTEXT, &[origin, detail]);
        heap.compound(known::ERROR, &[formal, context])
    }
}
