//! Terms as Rust values. Nothing here recurses, so no term is too deep to drop, compare or print.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use num_bigint::BigInt;
use rustc_hash::FxHashSet;

use super::transfer::{Exporter, Importer};
use crate::machine::Machine;
use crate::syntax::{Syntax, WriteOptions, read_whole, write_term};
use crate::term::{Cell, Heap, Outcome};

/// A Prolog term, independent of any engine. Cloning one is cheap.
///
/// ```
/// use gridlog::Term;
///
/// let term = Term::compound("point", [Term::from(1), Term::from(vec![2, 3])]);
/// assert_eq!(term.to_string(), "point(1,[2,3])");
/// let (_, args) = term.as_compound().unwrap();
/// assert_eq!(Vec::<i64>::try_from(&args[1]), Ok(vec![2, 3]));
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub enum Term {
    /// An unbound variable. Within an answer or a query, equal numbers are the same variable.
    Var(usize),
    /// An atom. The empty list is a [`List`](Term::List).
    Atom(Arc<str>),
    /// An integer.
    Int(i64),
    /// An integer outside the range of `i64`.
    BigInt(Arc<BigInt>),
    /// A fraction such as `1r3`, as its numerator and its denominator. In an answer it is in its
    /// lowest terms, and the denominator is more than 1.
    Rational(Arc<(BigInt, BigInt)>),
    /// A float.
    Float(f64),
    /// A string.
    String(Arc<str>),
    /// A list that ends in `[]`. Any other is a chain of compounds named `[|]`.
    List(Terms),
    /// A name with one or more arguments.
    Compound(Arc<str>, Terms),
}

/// The items of a list or the arguments of a compound. Use it as a slice.
#[derive(Clone, Default)]
pub struct Terms(Arc<[Term]>);

/// The addresses of a term's contents and, for a compound, of its name.
pub(crate) type Identity = (*const u8, *const u8);

impl Term {
    /// The term and all that is in it, in order. What is inside a shared part comes once.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &Term> {
        let (mut pending, mut visited) = (vec![self], rustc_hash::FxHashSet::default());
        std::iter::from_fn(move || {
            let part = pending.pop()?;
            if let Term::List(inner) | Term::Compound(_, inner) = part
                && part.shared_identity().is_none_or(|it| visited.insert(it))
            {
                pending.extend(inner.iter().rev());
            }
            Some(part)
        })
    }

    /// What tells this term from all others, if its contents have more than one owner. A walk that
    /// remembers these takes time for the parts of a term, and not for the paths to them.
    pub(crate) fn shared_identity(&self) -> Option<Identity> {
        fn shared<T: ?Sized>(contents: &Arc<T>, name: *const u8) -> Option<Identity> {
            (Arc::strong_count(contents) > 1).then(|| (Arc::as_ptr(contents).cast(), name))
        }
        match self {
            Term::BigInt(value) => shared(value, std::ptr::null()),
            Term::Rational(parts) => shared(parts, std::ptr::null()),
            Term::String(text) => shared(text, std::ptr::null()),
            Term::List(items) => shared(&items.0, std::ptr::null()),
            Term::Compound(name, args) => shared(&args.0, name.as_ptr()),
            Term::Var(_) | Term::Atom(_) | Term::Int(_) | Term::Float(_) => None,
        }
    }

    /// A copy on a heap, with variables of its own.
    pub(crate) fn to_cell(&self, heap: &mut Heap) -> Cell {
        Importer::default().import(heap, self)
    }

    /// A copy of a term on the heap.
    pub(crate) fn of_cell(m: &Machine, term: Cell) -> Outcome<Term> {
        Exporter::default().export(m, term)
    }

    /// The term that a text spells with the standard operators, if it spells one.
    pub(crate) fn read(text: &str) -> Option<Term> {
        let mut heap = Heap::default();
        let syntax = Syntax::new(&mut heap.atoms);
        let parsed = read_whole(text, &mut heap, &syntax).ok()?;
        Exporter::export_tree(&heap, parsed.term)
    }

    /// An atom. A `&str` converts to a string.
    pub fn atom(name: &str) -> Term {
        Term::Atom(name.into())
    }

    /// `name(args...)`.
    pub fn compound(name: &str, args: impl IntoIterator<Item = Term>) -> Term {
        Term::Compound(name.into(), args.into_iter().collect())
    }

    /// The value of an integer that fits.
    pub fn as_int(&self) -> Option<i64> {
        if let Term::Int(value) = *self { Some(value) } else { None }
    }

    /// The value of a float, or of an integer that fits `i64`.
    pub fn as_float(&self) -> Option<f64> {
        if let Term::Float(value) = *self { Some(value) } else { Some(self.as_int()? as f64) }
    }

    /// The text of an atom or a string.
    pub fn as_str(&self) -> Option<&str> {
        if let Term::Atom(text) | Term::String(text) = self { Some(text) } else { None }
    }

    /// The items of a list.
    pub fn as_list(&self) -> Option<&[Term]> {
        if let Term::List(items) = self { Some(items) } else { None }
    }

    /// The name and the arguments of a compound.
    pub fn as_compound(&self) -> Option<(&str, &[Term])> {
        if let Term::Compound(name, args) = self { Some((name, args)) } else { None }
    }
}

impl Deref for Terms {
    type Target = [Term];

    fn deref(&self) -> &[Term] {
        &self.0
    }
}

impl FromIterator<Term> for Terms {
    fn from_iter<I: IntoIterator<Item = Term>>(terms: I) -> Terms {
        Terms(terms.into_iter().collect())
    }
}

impl Terms {
    /// Moves out the parts that have parts themselves, unless another owner still needs them.
    fn detach_into(&mut self, detached: &mut Vec<Terms>) {
        for term in Arc::get_mut(&mut self.0).into_iter().flatten() {
            if let Term::List(_) | Term::Compound(..) = term
                && let Term::List(parts) | Term::Compound(_, parts) =
                    std::mem::replace(term, Term::Int(0))
            {
                detached.push(parts);
            }
        }
    }
}

impl Drop for Terms {
    fn drop(&mut self) {
        let mut detached = Vec::new();
        self.detach_into(&mut detached);
        while let Some(mut parts) = detached.pop() {
            parts.detach_into(&mut detached);
        }
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Term) -> bool {
        let mut pending = vec![(self, other)];
        let mut compared = FxHashSet::default();
        while let Some(pair) = pending.pop() {
            let identities = pair.0.shared_identity().zip(pair.1.shared_identity());
            if identities.is_some_and(|identities| !compared.insert(identities)) {
                continue;
            }
            let (left, right) = match pair {
                (Term::Var(left), Term::Var(right)) if left == right => continue,
                (Term::Int(left), Term::Int(right)) if left == right => continue,
                (Term::BigInt(left), Term::BigInt(right)) if left == right => continue,
                (Term::Rational(left), Term::Rational(right)) if left == right => continue,
                (Term::Float(left), Term::Float(right)) if left == right => continue,
                (Term::Atom(left), Term::Atom(right)) if left == right => continue,
                (Term::String(left), Term::String(right)) if left == right => continue,
                (Term::List(left), Term::List(right)) => (left, right),
                (Term::Compound(name, left), Term::Compound(other, right)) if name == other => {
                    (left, right)
                }
                _ => return false,
            };
            if left.len() != right.len() {
                return false;
            }
            if !Arc::ptr_eq(&left.0, &right.0) {
                pending.extend(left.iter().zip(right.iter()));
            }
        }
        true
    }
}

/// Writes as `writeq/1` does, with the standard operators.
impl fmt::Display for Term {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut heap = Heap::default();
        let syntax = Syntax::new(&mut heap.atoms);
        let mut importer = Importer::default();
        let term = importer.import(&mut heap, self);
        let names =
            importer.variables.into_iter().map(|(number, var)| (var, format!("_G{number}")));
        let options = WriteOptions { variable_names: names.collect(), ..WriteOptions::quoted() };
        let mut text = String::new();
        write_term(&mut text, term, &heap, &syntax, &options);
        formatter.write_str(&text)
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl fmt::Debug for Terms {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}

impl From<BigInt> for Term {
    fn from(value: BigInt) -> Term {
        i64::try_from(&value).map_or_else(|_| Term::BigInt(Arc::new(value)), Term::Int)
    }
}

macro_rules! integer_conversions {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Term {
            fn from(value: $integer) -> Term {
                let wide = value as i128;
                i64::try_from(wide).map_or_else(|_| BigInt::from(wide).into(), Term::Int)
            }
        }

        /// The error is the term that did not fit.
        impl TryFrom<&Term> for $integer {
            type Error = Term;

            fn try_from(term: &Term) -> Result<$integer, Term> {
                match term {
                    Term::Int(value) => i128::from(*value).try_into().ok(),
                    Term::BigInt(value) => (&**value).try_into().ok(),
                    _ => None,
                }
                .ok_or_else(|| term.clone())
            }
        }
    )*};
}

integer_conversions!(u8, i32, u32, i64, u64, usize);

impl From<f64> for Term {
    fn from(value: f64) -> Term {
        Term::Float(value)
    }
}

impl From<&str> for Term {
    fn from(text: &str) -> Term {
        Term::String(text.into())
    }
}

impl From<String> for Term {
    fn from(text: String) -> Term {
        Term::String(text.into())
    }
}

impl<T: Into<Term>> From<Vec<T>> for Term {
    fn from(items: Vec<T>) -> Term {
        items.into_iter().collect()
    }
}

/// Collects into a list.
impl<T: Into<Term>> FromIterator<T> for Term {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Term {
        Term::List(items.into_iter().map(Into::into).collect())
    }
}

/// From an atom or a string. The error is the term that is neither.
impl TryFrom<&Term> for String {
    type Error = Term;

    fn try_from(term: &Term) -> Result<String, Term> {
        term.as_str().map(str::to_owned).ok_or_else(|| term.clone())
    }
}

/// From a list. The error is the term or the item that did not convert.
impl<T: for<'a> TryFrom<&'a Term, Error = Term>> TryFrom<&Term> for Vec<T> {
    type Error = Term;

    fn try_from(term: &Term) -> Result<Vec<T>, Term> {
        term.as_list().ok_or_else(|| term.clone())?.iter().map(T::try_from).collect()
    }
}
