//! Mistakes of punctuation that leave a term that reads well, but is not the clause that was meant.

use super::current;
use crate::machine::Machine;
use crate::program::Location;
use crate::report::{self, Diagnostic};
use crate::syntax::{Correction, Parsed, Span};
use crate::term::{Atom, Cell, Heap, known};

/// A line's indentation is looked for only this far back, as a whole file may be one line.
const WIDEST_INDENTATION: usize = 200;

/// The likely mistake in the clause just read. If it is an error, the clause must not be stored.
pub(super) fn find(m: &mut Machine, parsed: &Parsed) -> Option<Diagnostic> {
    let load = current(m);
    let (file, text, previous) = (load.file, load.text.clone(), load.previous);
    let reading = Reading { heap: &m.heap, text: &text, parsed };
    let (diagnostic, span) = match (reading.stray_goal(previous), reading.no_clause()) {
        (Some((cause, span)), Some((effect, _))) => (cause.with_severity(effect.severity()), span),
        (stray, wrong) => stray
            .or(wrong)
            .or_else(|| reading.swallowed_clause())
            .or_else(|| reading.bare_list())?,
    };
    Some(report::located(m, diagnostic, Location { file, span }))
}

type Mistake = (Diagnostic, Span);

/// A subterm and its text.
#[derive(Clone, Copy)]
struct Part {
    term: Cell,
    span: Span,
}

/// Two terms and the operator between them.
struct Joint {
    name: Atom,
    left: Part,
    right: Part,
    operator: Span,
}

struct Reading<'a> {
    heap: &'a Heap,
    text: &'a str,
    parsed: &'a Parsed,
}

impl Reading<'_> {
    /// The head is not one goal: a wrong neck or a wrong ending has made it something else.
    fn no_clause(&self) -> Option<Mistake> {
        let rule = self.rule();
        let is_matching_rule = rule.as_ref().is_some_and(|rule| rule.name != known::NECK);
        let head = rule.as_ref().map_or(self.whole(), |rule| rule.left);
        if self.heap.functor(head.term).is_none() {
            let error = Diagnostic::error("a clause must start with a name");
            let help = "names begin with a lower-case letter, or stand in single quotes";
            return Some((error.help(help), head.span));
        }
        if is_matching_rule {
            // Its head may be followed by a guard.
            return None;
        }
        let is_control = |name| matches!(name, known::COMMA | known::SEMICOLON | known::ARROW);
        let mut first = self.joint(head)?;
        let mut separator = None;
        while is_control(first.name) {
            separator = Some((first.name, first.operator));
            match self.joint(first.left) {
                Some(inner) => first = inner,
                None => break,
            }
        }
        // `a(X) : X = 1` reads as an equation, but its mistake is the colon.
        if first.name == known::UNIFY {
            first = self.joint(first.left).filter(|it| it.name == known::COLON).unwrap_or(first);
        }
        let is_spaced = first.operator.end < first.right.span.start;
        let has_arguments = first.left.term.is_compound();
        let operator = &self.text[first.operator.range()];
        // In `: -` and `;-`, the hyphen belongs to the neck that was meant.
        let after = &self.text[first.operator.end as usize..];
        let rest =
            after.trim_start_matches(' ').strip_prefix('-').filter(|_| ":;".contains(operator));
        let end = self.text.len() - rest.unwrap_or(after).len();
        let neck =
            || Correction::symbols(self.text, Span::new(first.operator.start as usize..end), ":-");
        let wrong_neck = |make: fn(String) -> Diagnostic| {
            let message = format!("`{operator}` does not start a rule's body");
            let help = "write `:-` between the head and the body, or `-->` in a grammar";
            Some((make(message).help(help).fix(neck()), first.operator))
        };
        match (operator, separator) {
            (":", _) if has_arguments || separator.is_some() => wrong_neck(Diagnostic::error),
            ("=", _) if has_arguments => wrong_neck(Diagnostic::error),
            (";", _) if self.text[first.operator.end as usize..].starts_with('-') => {
                let error = Diagnostic::error("`;-` does not start a rule's body");
                Some((error.help("write `:-`, with a colon").fix(neck()), first.operator))
            }
            ("->", _) => wrong_neck(Diagnostic::error),
            // These make sound facts, of a module's predicate or of the operator itself.
            (":", None) if is_spaced && rule.is_none() => wrong_neck(Diagnostic::warning),
            (":=" | "-", None) if has_arguments && is_spaced && rule.is_none() => {
                wrong_neck(Diagnostic::warning)
            }
            (_, Some((name, span))) => {
                let mark = &self.text[span.range()];
                let error = Diagnostic::error(format!("this `{mark}` should be a full stop"));
                let help = match name {
                    known::COMMA => "a comma joins goals, so it belongs only after `:-`",
                    _ => "a choice between goals belongs only after `:-`",
                };
                Some((error.help(help).fix(Correction::symbols(self.text, span, ".")), span))
            }
            (_, None) => None,
        }
    }

    /// A fact that is indented under a rule is likely to be that rule's last goal.
    fn stray_goal(&self, previous: Span) -> Option<Mistake> {
        let span = self.parsed.span;
        let gap = self.text.get(previous.end as usize..span.start as usize)?;
        let is_stray = self.indentation(span)? > self.indentation(previous)?
            && self.rule().is_none()
            && gap.matches('\n').count() == 1
            && gap.starts_with('.')
            && self.text[previous.range()].rfind(":-") > Some(0);
        is_stray.then(|| {
            let warning = Diagnostic::warning("this full stop makes the next line a new clause");
            let stop = Span::new(previous.end as usize..previous.end as usize + 1);
            (
                warning
                    .help("if the rule goes on, write a comma")
                    .fix(Correction::write(stop, ",")),
                stop,
            )
        })
    }

    /// A rule's last goal that stands apart, in the margin, is likely to be the next clause.
    fn swallowed_clause(&self) -> Option<Mistake> {
        let conjunction = |part| self.joint(part).filter(|joint| joint.name == known::COMMA);
        let body = conjunction(self.rule()?.right)?;
        let margin = self.indentation(self.parsed.span)?;
        let in_margin = |part: Part| self.indentation(part.span).is_some_and(|at| at <= margin);
        let last = std::iter::successors(Some(body), |joint| conjunction(joint.right)).last()?;
        let gap = &self.text[last.operator.end as usize..last.right.span.start as usize];
        let stands_apart = gap.matches('\n').count() > 1
            || self.indentation(last.left.span) > Some(margin)
            || last.right.term.is_compound() && self.heap.is_ground(last.right.term);
        (in_margin(last.right) && !in_margin(last.left) && stands_apart).then(|| {
            let warning = Diagnostic::warning("this comma makes the next line a goal of this rule");
            let help = "if that line is a new clause, write a full stop; if not, indent it";
            (
                warning.help(help).fix(Correction::symbols(self.text, last.operator, ".")),
                last.operator,
            )
        })
    }

    /// `Head|Tail` as an argument of the head is a list pattern that has lost its brackets.
    fn bare_list(&self) -> Option<Mistake> {
        let head = self.rule().map_or(self.whole(), |rule| rule.left).term;
        let span = self.heap.arg_addresses(head).find_map(|address| {
            let [_, tail] =
                self.heap.unpack(self.heap.deref(self.heap.get(address)), known::BAR)?;
            let span = self.parsed.layout.span_at(address).filter(|_| tail.is_var())?;
            let is_bracketed = self.text[..span.start as usize].ends_with("((")
                || self.text[..span.start as usize].ends_with(" (")
                || self.text[span.range()].starts_with(['(', '\'']);
            (!is_bracketed).then_some(span)
        })?;
        let list = format!("[{}]", &self.text[span.range()]);
        let warning = Diagnostic::warning("without square brackets, this is not a list");
        Some((warning.help(format!("write {list}")).fix(Correction::write(span, list)), span))
    }

    fn whole(&self) -> Part {
        Part { term: self.heap.deref(self.parsed.term), span: self.parsed.span }
    }

    fn rule(&self) -> Option<Joint> {
        self.joint(self.whole())
            .filter(|joint| matches!(joint.name, known::NECK | known::MATCHING_NECK))
    }

    /// Takes apart a term that was written with an infix operator.
    fn joint(&self, part: Part) -> Option<Joint> {
        let functor = (self.heap.functor(part.term)).filter(|functor| functor.arity == 2)?;
        let address = self.heap.arg_addresses(part.term).start;
        let argument = |index| {
            let span = self.parsed.layout.span_at(address + index)?;
            let term = self.heap.arg(part.term, index);
            Some(Part { term, span })
        };
        let (left, right) = (argument(0)?, argument(1)?);
        let name = self.heap.atoms.text(functor.name);
        let after_left = left.span.end as usize;
        let start =
            after_left + self.text.get(after_left..right.span.start as usize)?.find(name)?;
        Some(Joint {
            name: functor.name,
            left,
            right,
            operator: Span::new(start..start + name.len()),
        })
    }

    /// The blank space before something, if nothing else stands before it on its line.
    fn indentation(&self, span: Span) -> Option<usize> {
        let before = &self.text.as_bytes()[..span.start as usize];
        let blanks = before.iter().rev().take(WIDEST_INDENTATION);
        let width = blanks.take_while(|byte| b" \t".contains(byte)).count();
        matches!(before[..before.len() - width].last(), None | Some(b'\n')).then_some(width)
    }
}
