//! A tree as an outline for a terminal.
//!
//! Only a choice indents, so a deterministic chain runs straight down. Where choices nest too
//! deeply for the width, the outline moves left and says so.

use std::slice;

use unicode_width::UnicodeWidthStr;

use super::figure::{Edge, Figure, Kind, Shape};
use super::lines;
use crate::report::counted;

const NARROWEST: usize = 30;

/// The columns that one level of the margin takes.
const INDENT: usize = 3;

const RAIL: &str = "│  ";
const BLANK: &str = "   ";
const SIDE_RAIL: &str = "┆  ";

enum Step {
    Shape(usize),
    /// One of several children, and whether it is the last.
    Branch(usize, bool),
    OnlyChild(usize),
    /// A side search, and whether its parent has children to come.
    Side(usize, bool),
    EndBranch,
    EndSide,
}

struct Outline {
    text: String,
    width: usize,
    margin: Vec<&'static str>,
    /// How many levels of the margin are out of view.
    hidden: usize,
}

pub fn write(figure: &Figure, width: usize) -> String {
    let (shapes, width) = (&figure.shapes, width.max(NARROWEST));
    let mut outline = Outline { text: String::new(), width, margin: Vec::new(), hidden: 0 };
    let mut pending = Vec::from_iter(shapes.first().map(|_| Step::Shape(0)));
    while let Some(step) = pending.pop() {
        match step {
            Step::Shape(index) => {
                outline.shape(&shapes[index]);
                pending.extend(steps_below(shapes, index).into_iter().rev());
            }
            Step::OnlyChild(index) => {
                let shape = &shapes[index];
                if !shape.edge.is_bare() || shape.kind == Kind::Goals {
                    outline.paragraph(RAIL, RAIL, &edge_terms(&shape.edge));
                }
                pending.push(Step::Shape(index));
            }
            Step::Branch(index, is_last) => {
                let (fork, rail) = if is_last { ('└', BLANK) } else { ('├', RAIL) };
                let edge = &shapes[index].edge;
                let lead = format!("{fork}{}", if edge.is_bare() { "──┐" } else { "─ " });
                outline.paragraph(&lead, rail, &edge_terms(edge));
                outline.margin.push(rail);
                pending.extend([Step::EndBranch, Step::Shape(index)]);
            }
            Step::Side(index, goes_on) => {
                outline.margin.push(if goes_on { RAIL } else { BLANK });
                outline.paragraph("┌┄ ", SIDE_RAIL, &edge_terms(&shapes[index].edge));
                outline.margin.push(SIDE_RAIL);
                pending.extend([Step::EndBranch, Step::EndSide, Step::Shape(index)]);
            }
            Step::EndSide => {
                outline.margin.pop();
                outline.paragraph("└┄", "", &[]);
            }
            Step::EndBranch => _ = outline.margin.pop(),
        }
    }
    outline.hidden = 0;
    outline.key(figure);
    outline.text
}

fn steps_below(shapes: &[Shape], index: usize) -> Vec<Step> {
    let below = &shapes[index].children;
    let (sides, children) = below.split_at(below.partition_point(|&c| shapes[c].edge.is_side));
    let sides = sides.iter().map(|&side| Step::Side(side, !children.is_empty()));
    let branches = children.iter().map(|child| match children {
        [_] => Step::OnlyChild(*child),
        _ => Step::Branch(*child, children.last() == Some(child)),
    });
    sides.chain(branches).collect()
}

fn edge_terms(edge: &Edge) -> Vec<String> {
    headed(edge.clause.map(|number| format!("clause {number}")), &edge.labels)
}

/// The terms, with a heading and a colon before the first.
fn headed(heading: Option<String>, terms: &[String]) -> Vec<String> {
    let mut terms = terms.to_vec();
    match (heading, terms.first_mut()) {
        (Some(heading), Some(first)) => *first = format!("{heading}: {first}"),
        (heading, _) => terms.extend(heading),
    }
    terms
}

impl Outline {
    fn shape(&mut self, shape: &Shape) {
        let mark = match shape.kind {
            Kind::Goals | Kind::Folded => {
                self.paragraph("● ", "  ", &shape.terms);
                if let Some(remark) = &shape.remark {
                    self.paragraph("  ", "  ", &[format!("({remark})")]);
                }
                return;
            }
            Kind::Success => "✓ ",
            Kind::Failure => "✗ ",
            Kind::Cut => "! ",
            Kind::More => "… ",
        };
        let terms = [&shape.terms, shape.remark.as_slice()].concat();
        self.paragraph(mark, "  ", &headed(shape.word().map(str::to_owned), &terms));
    }

    fn key(&mut self, figure: &Figure) {
        if !figure.key.is_empty() {
            self.text += "\nClauses:\n";
        }
        let digits = figure.key.iter().map(|clause| clause.number.to_string().len()).max();
        let digits = digits.unwrap_or(0);
        for clause in &figure.key {
            let number = format!("  {:>digits$}  ", clause.number);
            self.paragraph(&number, &" ".repeat(number.len() + 4), slice::from_ref(&clause.text));
        }
        if let Some(remainder) = figure.key_remainder() {
            self.paragraph("  ", "  ", &[remainder]);
        }
    }

    /// Writes the terms after the margin and `first`, or `later` on the lines that follow.
    fn paragraph(&mut self, first: &str, later: &str, terms: &[String]) {
        self.keep_in_view();
        let margin = self.margin[self.hidden..].concat();
        let room = self.width.saturating_sub(margin.width() + first.width().max(later.width()));
        let mut lines = lines::wrap(terms, room);
        if lines.is_empty() {
            lines.push(lines::Line::default());
        }
        for (index, line) in lines.iter().enumerate() {
            let lead = if index == 0 { first } else { later };
            self.text += format!("{margin}{lead}{}", line.text).trim_end();
            self.text.push('\n');
        }
    }

    /// The margin may take half of the width.
    fn keep_in_view(&mut self) {
        let (level, most) = (self.margin.len(), self.width / 2 / INDENT);
        let (hidden, direction) = if level > self.hidden + most {
            (level - 2, "left")
        } else if level < self.hidden {
            (level.saturating_sub(most - 2), "right")
        } else {
            return;
        };
        let levels = counted(hidden.abs_diff(self.hidden), "level");
        self.text += &format!("┄┄ moved {direction} {levels} ┄┄\n");
        self.hidden = hidden;
    }
}
