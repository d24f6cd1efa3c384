//! A tree as a LaTeX document that uses the forest package.
//!
//! An edge's label is a node of its own, so that forest keeps room for it. TeX cannot measure more
//! than about five metres, so a large tree is drawn in parts, a page each.

use std::collections::VecDeque;
use std::fmt::Write;

use itertools::Itertools;

use super::figure::{Edge, Figure, Kind, Shape};
use super::lines::Line;

/// The most leaves across one part, and the most lines of text down it.
const WIDEST_PART: usize = 40;
const TALLEST_PART: usize = 300;

/// To pack more shapes than these closely, forest would need minutes.
const MOST_PACKED: usize = 24;

/// Deeper nodes are indented no further.
const DEEPEST_INDENT: usize = 20;

const PREAMBLE: &str = r"\documentclass[border=8pt, multi=page]{standalone}
\usepackage{iftex}
\iftutex\usepackage{fontspec}\else\usepackage[T1]{fontenc}\fi
\IfFileExists{lmodern.sty}{\iftutex\else\usepackage{lmodern}\fi}{}
\usepackage{forest}
\newenvironment{page}{}{}
";

const STYLES: &str = r"  for tree={font=\ttfamily\frenchspacing, align=center, inner sep=2pt,
    l=0pt, l sep=9pt, s sep=14pt,
    parent anchor=south, child anchor=north, anchor=north, edge={black!60}},
  where n children=1{}{l sep=20pt},
  goals/.style={draw=black!30, fill=black!3, rounded corners=3pt, inner xsep=4pt},
  step/.style={font=\ttfamily\frenchspacing\footnotesize, text=blue!60!black, inner sep=1pt},
  success/.style={goals, draw=green!50!black, fill=green!8, text=green!35!black},
  failure/.style={text=red!70!black},
  cut/.style={text=orange!60!black},
  more/.style={text=black!65},
  pruned/.style={edge={orange!60!black, dashed},
    edge label={node[midway, sloped, font=\ttfamily]{/\!\!/}}},
  untried/.style={edge={black!60, dotted}},
  side/.style={edge={violet!70, dashed}, fit=rectangle,
    tikz+={\node[draw=violet!70, dashed, rounded corners, inner sep=3pt, fit to=tree]{};}},
";

/// A shape and its children from one of them on.
#[derive(Clone, Copy)]
struct Part {
    root: usize,
    first_child: usize,
}

struct Writer<'a> {
    shapes: &'a [Shape],
    text: String,
    parts: VecDeque<Part>,
    /// How many parts have been given a number.
    numbered: usize,
}

/// A node whose bracket is open.
struct Open {
    rest: Part,
    brackets: usize,
    /// The lines of text from the top of the part to the bottom of this node.
    height: usize,
}

pub fn write(figure: &Figure) -> String {
    let parts = figure.shapes.first().map(|_| Part { root: 0, first_child: 0 });
    let parts = VecDeque::from_iter(parts);
    let mut writer = Writer { shapes: &figure.shapes, text: String::new(), parts, numbered: 1 };
    for number in 1.. {
        let Some(part) = writer.parts.pop_front() else { break };
        writer.text += "\\begin{page}\n";
        writer.text += "% To use the picture elsewhere, load forest and copy this environment.\n";
        _ = write!(writer.text, "\\begin{{forest}}\n{STYLES}");
        if figure.shapes.len() > MOST_PACKED {
            writer.text += "  for tree={fit=band, ignore edge},\n";
        }
        writer.part(part, number);
        if number == 1 {
            writer.key(figure);
        }
        writer.text += "\\end{forest}\n\\end{page}\n";
    }
    let (fallbacks, body) = (fallbacks(&writer.text), writer.text);
    format!("{PREAMBLE}{fallbacks}\\begin{{document}}\n{body}\\end{{document}}\n")
}

impl Writer<'_> {
    fn part(&mut self, part: Part, number: usize) {
        let (content, style) = content(&self.shapes[part.root]);
        let title =
            if number > 1 { format!(", label=above:{{part {number}}}") } else { String::new() };
        _ = write!(self.text, "  [{{{content}}}, {style}{title}");
        let (mut open, mut leaves) = (vec![Open { rest: part, brackets: 1, height: 0 }], 0);
        while let Some(Open { rest, brackets, height }) = open.pop() {
            let level = open.len() + 1;
            let child = self.shapes[rest.root].children.get(rest.first_child);
            match child {
                Some(&child) if leaves < WIDEST_PART && height < TALLEST_PART => {
                    leaves += usize::from(self.shapes[child].children.is_empty());
                    let rest = Part { first_child: rest.first_child + 1, ..rest };
                    open.push(Open { rest, brackets, height });
                    open.push(self.open(child, level, height));
                    continue;
                }
                Some(_) => self.defer(rest, level),
                None => {}
            }
            self.text += &"]".repeat(brackets);
        }
        self.text.push('\n');
    }

    fn open(&mut self, index: usize, level: usize, above: usize) -> Open {
        let shape = &self.shapes[index];
        let (edge, onward) = match shape.kind {
            _ if shape.edge.is_side => (", side", ""),
            Kind::Cut => (", pruned", ", untried"),
            Kind::More => (", untried", ", untried"),
            _ => ("", ""),
        };
        let (content, style) = content(shape);
        self.new_line(level);
        let brackets = if shape.edge.is_bare() {
            _ = write!(self.text, "[{{{content}}}, {style}{edge}");
            1
        } else {
            _ = write!(self.text, "[{{{}}}, step{edge}", label(&shape.edge));
            self.new_line(level);
            _ = write!(self.text, " [{{{content}}}, {style}{onward}");
            2
        };
        let lines = shape.edge.lines().len() + shape.lines().len() + shape.remark_lines().len();
        Open { rest: Part { root: index, first_child: 0 }, brackets, height: above + lines + 4 }
    }

    fn defer(&mut self, rest: Part, level: usize) {
        self.parts.push_back(rest);
        self.numbered += 1;
        self.new_line(level);
        _ = write!(self.text, "[{{see part {}}}, more, untried]", self.numbered);
    }

    fn new_line(&mut self, level: usize) {
        _ = write!(self.text, "\n{}", "  ".repeat(1 + level.min(DEEPEST_INDENT)));
    }

    fn key(&mut self, figure: &Figure) {
        let rows = figure.key_lines().map(|line| row(&line)).join("\\\\\n    ");
        if !rows.is_empty() {
            self.text += r"  \node[anchor=north west, yshift=-8pt, ";
            self.text += r"font=\ttfamily\frenchspacing\footnotesize, align=left]";
            _ = writeln!(self.text, "\n    at (current bounding box.south west) {{\n    {rows}}};");
        }
    }
}

/// The text of a shape's node, and its style.
fn content(shape: &Shape) -> (String, &'static str) {
    let rows = shape.lines().into_iter().map(|line| match (shape.kind, line.split()) {
        (Kind::Goals, (selected, rest)) if !rest.is_empty() => {
            let (selected, rest) = (escape(selected), escape(rest));
            format!(r"{{{selected}}}\textcolor{{black!60}}{{{{}}{rest}}}")
        }
        _ => row(&line),
    });
    let remarks =
        shape.remark_lines().into_iter().map(|line| format!(r"\footnotesize{}", row(&line)));
    let style = match shape.kind {
        Kind::Goals => "goals",
        Kind::Success => "success",
        Kind::Failure => "failure",
        Kind::Cut => "cut",
        Kind::More | Kind::Folded => "more",
    };
    (rows.chain(remarks).join(r"\\"), style)
}

fn label(edge: &Edge) -> String {
    let mut rows: Vec<String> = edge.lines().iter().map(row).collect();
    if let Some(number) = edge.clause {
        match rows.first_mut() {
            Some(first) => *first = format!("({number}) {first}"),
            None => rows.push(format!("({number})")),
        }
    }
    rows.join(r"\\")
}

/// The braces keep a `[` or a `*` from being read as part of the `\\` before it.
fn row(line: &Line) -> String {
    format!("{{{}}}", escape(&line.text))
}

fn escape(text: &str) -> String {
    let (mut escaped, mut previous) = (String::new(), None);
    for character in text.chars() {
        match character {
            '\\' => escaped += r"\textbackslash{}",
            '~' => escaped += r"\textasciitilde{}",
            '^' => escaped += r"\textasciicircum{}",
            '\'' => escaped += r"\textquotesingle{}",
            '`' => escaped += r"\textasciigrave{}",
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', character]),
            // Doubled, these would become one sign or one space.
            '-' | '<' | '>' | ',' | ' ' if previous == Some(character) => {
                escaped.extend(['{', '}', character]);
            }
            _ => escaped.push(character),
        }
        previous = Some(character);
    }
    escaped
}

/// pdfLaTeX stops at a character that it has no glyph for, so each of those is shown by its code.
fn fallbacks(body: &str) -> String {
    let foreign = body.chars().filter(|character| !character.is_ascii()).sorted().dedup();
    let declare = |character: char| {
        let code = format!("{:04X}", u32::from(character));
        format!(
            "\\iftutex\\else\\ifcsname u8:\\detokenize{{{character}}}\\endcsname\\else\
             \\DeclareUnicodeCharacter{{{code}}}{{<U+{code}>}}\\fi\\fi\n"
        )
    };
    foreign.map(declare).collect()
}
