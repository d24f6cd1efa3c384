//! `format/2`: text with directives such as `~w` that take their values from a list.

mod directive;
mod numbers;
mod page;

use self::directive::{Parameter, Piece, pieces};
use self::page::Page;
use super::capture::Destination;
use super::write::{canonical_options, term_text, text_with_options};
use crate::builtins::text::args;
use crate::huge;
use crate::machine::{Builtin, Effect, Machine};
use crate::syntax::WriteOptions;
use crate::term::{Cell, Fault, Heap, Number, Outcome, known};

pub const BUILTINS: &[Builtin] = &[
    Builtin::new("format(+Format)", "As format/2, with no arguments.", |m| {
        format(m, None, m.arg(0), Cell::NIL)
    })
    .does(Effect::Output),
    Builtin::new(
        "format(+Format, +Arguments)",
        "Writes Format with Arguments in place of ~w, ~a, ~q, ~d, ~2f, ~s and the like; ~n ends a \
         line, and ~t with ~| or ~+ pads columns.",
        |m| format(m, None, m.arg(0), m.arg(1)),
    )
    .does(Effect::Output),
    Builtin::new(
        "format(+Output, +Format, +Arguments)",
        "As format/2, to a stream or to atom(A), string(S), codes(Cs) or chars(Cs).",
        |m| format(m, Some(m.arg(0)), m.arg(1), m.arg(2)),
    )
    .does(Effect::Stream),
    Builtin::new(
        "'$format'(+Output, +Format, +Arguments)",
        "As format/3, once the arguments of ~p and ~@ have been turned into text.",
        format_prepared,
    )
    .does(Effect::Stream),
];

const DEFAULT_DECIMALS: usize = 6;
const DEFAULT_COLUMN_WIDTH: usize = 8;

/// Anything but a list is a single argument.
fn argument_list(heap: &Heap, arguments: Cell) -> Vec<Cell> {
    (heap.list_items(arguments)).unwrap_or_else(|_| vec![arguments])
}

fn format(m: &mut Machine, output: Option<Cell>, template: Cell, arguments: Cell) -> Outcome {
    let text = args::text(m, template)?.into_owned();
    let calls_prolog = |piece| matches!(piece, Piece::Directive(_, 'p' | '@'));
    if !text.contains(['p', '@']) || !pieces(&text).any(calls_prolog) {
        return run(m, output, &text, arguments);
    }
    // A builtin cannot call a goal, so the library does that and comes back to '$format'/3.
    let letters: Vec<Cell> =
        (pieces(&text).flat_map(argument_letters)).map(|letter| m.heap.character(letter)).collect();
    let letters = m.heap.list(&letters);
    let arguments = m.heap.list(&argument_list(&m.heap, arguments));
    let arguments = m.heap.compound(known::COLON, &[m.context().into(), arguments]);
    let output = output.unwrap_or_else(|| m.heap.atom("current_output"));
    let goal = m.heap.term("format_calling", &[output, template, letters, arguments]);
    let module = m.heap.atom("output");
    let goal = m.heap.compound(known::COLON, &[module, goal]);
    m.jump(goal)
}

/// For each argument that a piece takes, the letter that takes it.
fn argument_letters(piece: Piece) -> Vec<char> {
    let Piece::Directive(parameter, letter) = piece else {
        return Vec::new();
    };
    let star = matches!(parameter, Some(Parameter::Starred)).then_some('*');
    let count = match letter {
        '~' | 'n' | 'N' | 't' | '|' | '+' => 0,
        'W' => 2,
        _ => 1,
    };
    star.into_iter().chain(vec![letter; count]).collect()
}

/// How many arguments a format takes.
pub fn argument_count(template: &str) -> usize {
    pieces(template).flat_map(argument_letters).count()
}

fn format_prepared(m: &mut Machine) -> Outcome {
    let [output, template, arguments] = m.args();
    let text = args::text(m, template)?.into_owned();
    run(m, Some(output), &text, arguments)
}

fn run(m: &mut Machine, output: Option<Cell>, template: &str, arguments: Cell) -> Outcome {
    let destination = Destination::named(m, output)?;
    let column = match destination {
        Destination::Stream(id) => m.streams.column(id),
        Destination::Term(..) => 0,
    };
    let mut formatter = Formatter {
        arguments: argument_list(&m.heap, arguments).into_iter(),
        page: Page::starting_at(column),
        m,
    };
    let outcome = formatter.fill_in(template);
    let text = formatter.page.text;
    // A stream still gets the text before an error, which helps to find the mistake.
    if outcome.is_err() && matches!(destination, Destination::Stream(_)) {
        destination.deliver(m, &text)?;
    }
    outcome.and_then(|()| destination.deliver(m, &text))
}

fn misuse(problem: &str) -> Fault {
    Fault::other("format", &[problem], None)
}

fn unsuitable(letter: char, argument: Cell) -> Fault {
    Fault::other("format_argument_type", &[&letter.to_string()], Some(argument))
}

struct Formatter<'a> {
    m: &'a mut Machine,
    arguments: std::vec::IntoIter<Cell>,
    page: Page,
}

impl Formatter<'_> {
    fn fill_in(&mut self, template: &str) -> Outcome<()> {
        for piece in pieces(template) {
            match piece {
                Piece::Text(text) => self.page.push(text),
                Piece::Unfinished => return Err(misuse("the format ends in a tilde")),
                Piece::Directive(parameter, letter) => {
                    let size = parameter.map(|given| self.size(given)).transpose()?;
                    // No directive writes more than a character for each unit of its size.
                    let growth = size.unwrap_or(0).saturating_mul(size_of::<char>());
                    self.m.reserve(growth.min(usize::MAX / 2) + self.page.text.len())?;
                    self.obey(letter, size)?;
                }
            }
        }
        match self.arguments.next() {
            Some(_) => Err(misuse("too many arguments")),
            None => Ok(()),
        }
    }

    fn argument(&mut self) -> Outcome<Cell> {
        (self.arguments.next()).ok_or_else(|| misuse("not enough arguments"))
    }

    fn size(&mut self, parameter: Parameter) -> Outcome<usize> {
        match parameter {
            Parameter::Given(size) => Ok(size),
            Parameter::Starred => (self.argument()?.as_int())
                .and_then(|size| size.try_into().ok())
                .ok_or_else(|| misuse("no or negative integer for `*' argument")),
        }
    }

    fn obey(&mut self, letter: char, size: Option<usize>) -> Outcome<()> {
        let page = &mut self.page;
        match letter {
            '~' => page.push("~"),
            'n' => page.push(&"\n".repeat(size.unwrap_or(1))),
            'N' => page.push(if page.column > 0 { "\n" } else { "" }),
            't' => {
                page.allow_fill(size.and_then(|code| char::from_u32(code as u32)).unwrap_or(' '))
            }
            '|' => page.stop_at(size.unwrap_or(page.column)),
            '+' => page.stop_at(page.stop + size.unwrap_or(DEFAULT_COLUMN_WIDTH)),
            _ => {
                let text = self.render(letter, size)?;
                self.page.push(&text);
            }
        }
        Ok(())
    }

    /// The text of a directive that takes an argument.
    fn render(&mut self, letter: char, size: Option<usize>) -> Outcome<String> {
        let decimals = size.unwrap_or(DEFAULT_DECIMALS);
        Ok(match letter {
            'i' => self.argument().map(|_| String::new())?,
            'w' | 'p' | '@' => self.term(|_, _| WriteOptions::default())?,
            'q' => self.term(|_, _| WriteOptions::quoted())?,
            'k' => self.term(canonical_options)?,
            'W' => {
                let (term, options) = (self.argument()?, self.argument()?);
                text_with_options(self.m, term, options)?
            }
            'a' | 's' | 'c' => {
                let argument = self.argument()?;
                let heap = &self.m.heap;
                let text = match letter {
                    'a' => args::atomic_text(self.m, argument)?.map(String::from),
                    's' => args::text(self.m, argument).ok().map(String::from),
                    _ => (args::code(heap, argument).ok())
                        .map(|c| c.to_string().repeat(size.unwrap_or(1))),
                };
                text.ok_or_else(|| unsuitable(letter, argument))?
            }
            'd' => numbers::grouped(&self.digits(letter, 10)?, size.unwrap_or(0), None),
            'D' => numbers::grouped(&self.digits(letter, 10)?, size.unwrap_or(0), Some((3, ","))),
            'I' => numbers::grouped(&self.digits(letter, 10)?, 0, Some((size.unwrap_or(3), "_"))),
            'r' => self.in_radix(letter, size)?,
            'R' => self.in_radix(letter, size)?.to_uppercase(),
            'f' => numbers::fixed(self.number()?, decimals, &self.m.deadline())?,
            'e' => numbers::scientific(self.number()?.to_f64(), decimals),
            'g' => numbers::general(self.number()?.to_f64(), decimals),
            _ => {
                let culprit = self.m.heap.character(letter);
                return Err(Fault::existence("format_character", culprit));
            }
        })
    }

    fn term(&mut self, options: fn(&Heap, Cell) -> WriteOptions) -> Outcome<String> {
        let term = self.argument()?;
        term_text(self.m, term, &options(&self.m.heap, term))
    }

    fn number(&mut self) -> Outcome<Number> {
        let expression = self.argument()?;
        self.m.evaluate(expression)
    }

    fn digits(&mut self, letter: char, radix: u32) -> Outcome<String> {
        match self.number()? {
            other if !other.is_integer() => Err(unsuitable(letter, self.m.heap.number(&other))),
            integer => huge::digits(&integer.into_big(), radix, &self.m.deadline()),
        }
    }

    fn in_radix(&mut self, letter: char, radix: Option<usize>) -> Outcome<String> {
        match radix.unwrap_or(8) {
            radix @ 2..=36 => self.digits(letter, radix as u32),
            radix => Err(Fault::domain("radix", self.m.heap.integer(radix as i64))),
        }
    }
}
