//! Puzzles on a sheet to print, with their answers on pages of their own.

use itertools::Itertools;
use quick_xml::escape::escape;

use super::drawing::{CELL, text};
use super::{Grid, Puzzle};

const STYLE: &str = "
@page { margin: 14mm }
body { max-width: 182mm; margin: 0 auto; font: 10pt system-ui, sans-serif; color: #000 }
section { display: grid; grid-template-columns: repeat(var(--across), 1fr); gap: 7mm }
section + section { break-before: page; margin-top: 8mm }
h1 { grid-column: 1 / -1; margin: 0; font-size: 14pt }
figure { margin: 0; break-inside: avoid }
figcaption span { float: right }
p { margin: 1mm 0 0; font-size: 9pt }
svg { display: block; width: 100%; margin-top: 1mm }
";

/// The width of a page of the SVG form, in millimetres, and of its margins.
const PAGE: f64 = 210.0;
const MARGIN: f64 = 14.0;

/// A puzzle on a [`Sheet`].
#[derive(Clone, Debug)]
pub struct SheetEntry {
    /// The puzzle, with its drawing.
    pub puzzle: Puzzle,
    /// Its solution.
    pub solution: Grid,
    /// How hard it is, in words.
    pub rating: String,
}

/// Numbered puzzles, and then their answers.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// The puzzles, in order.
    pub entries: Vec<SheetEntry>,
}

/// One figure, be it a puzzle or an answer.
struct Figure<'a> {
    number: usize,
    puzzle: &'a Puzzle,
    grid: &'a Grid,
    rating: &'a str,
    captions: Vec<&'a str>,
}

impl Sheet {
    /// A web page that needs no other file, and breaks into pages when it is printed.
    pub fn to_html(&self) -> String {
        let figure = |it: &Figure| {
            let captions = it.captions.iter().map(|it| format!("<p>{}</p>", escape(*it))).join("");
            let (number, rating, picture) = (it.number, escape(it.rating), it.picture(""));
            format!("<figure><figcaption><b>{number}</b> <span>{rating}</span></figcaption>\n")
                + &format!("{picture}\n{captions}</figure>\n")
        };
        let sections = self.parts().into_iter().map(|(heading, across, figures)| {
            let figures = figures.iter().map(figure).join("");
            format!(
                "<section style=\"--across: {across}\">\n<h1>{heading}</h1>\n{figures}</section>\n"
            )
        });
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Sudoku</title>\n\
             <style>{STYLE}</style>\n{}</html>\n",
            sections.format("")
        )
    }

    /// One picture, as wide as a page of A4 and as long as it needs to be.
    pub fn to_svg(&self) -> String {
        let (mut body, mut top) = (String::new(), MARGIN);
        let words = |x: f64, y: f64, height: f64, more: &str, words: &str| {
            format!(
                "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{height}\"{more}>{}</text>\n",
                escape(words)
            )
        };
        for (heading, across, figures) in self.parts() {
            body += &words(MARGIN, top + 5.0, 5.0, " font-weight=\"bold\"", heading);
            top += 10.0;
            let pitch = (PAGE - 2.0 * MARGIN + 7.0) / across as f64;
            let width = pitch - 7.0;
            for row in figures.chunks(across) {
                for (column, it) in row.iter().enumerate() {
                    let (left, y) = (MARGIN + column as f64 * pitch, top + 5.0);
                    body += &words(
                        left,
                        top + 3.5,
                        3.5,
                        " font-weight=\"bold\"",
                        &it.number.to_string(),
                    );
                    body += &words(left + width, top + 3.5, 3.5, " text-anchor=\"end\"", it.rating);
                    let place = format!(
                        r#" x="{left:.1}" y="{y:.1}" width="{width:.1}" height="{width:.1}""#
                    );
                    body += &it.picture(&place);
                    for (line, caption) in (1..).zip(&it.captions) {
                        body += &words(left, y + width + 4.0 * f64::from(line), 2.6, "", caption);
                    }
                }
                let lines = row.iter().map(|it| it.captions.len()).max().unwrap_or(0);
                top += width + 12.0 + 4.0 * lines as f64;
            }
        }
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{PAGE}mm\" height=\"{top:.0}mm\" \
             viewBox=\"0 0 {PAGE} {top:.0}\" font-family=\"sans-serif\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{body}</svg>\n"
        )
    }

    /// The puzzles and the answers, each with its heading and how many figures stand side by side.
    fn parts(&self) -> [(&'static str, usize, Vec<Figure<'_>>); 2] {
        let is_large = self.entries.iter().any(|it| it.solution.size().side() > 12);
        let across = if is_large || self.entries.len() == 1 { 1 } else { 2 };
        let figures = |are_answers: bool| {
            let figures = (1..).zip(&self.entries).map(|(number, it)| Figure {
                number,
                puzzle: &it.puzzle,
                grid: if are_answers { &it.solution } else { &it.puzzle.grid },
                rating: if are_answers { "" } else { &it.rating },
                captions: it.puzzle.drawing.captions().filter(|_| !are_answers).collect(),
            });
            figures.collect()
        };
        [("Puzzles", across, figures(false)), ("Answers", across + 1, figures(true))]
    }
}

impl Figure<'_> {
    /// An `svg` element with these further attributes.
    fn picture(&self, attributes: &str) -> String {
        let Figure { number, puzzle, grid, .. } = self;
        let (size, drawing) = (grid.size(), &puzzle.drawing);
        let length = size.side() as f64 * CELL;
        let lattice = |across: usize, down: usize| {
            let steps = |step| (0..=size.side()).step_by(step).map(|line| line as f64 * CELL);
            let upright = steps(across).map(|x| format!("M{x} 0v{length}"));
            upright.chain(steps(down).map(|y| format!("M0 {y}h{length}"))).join("")
        };
        let thick = match drawing.has_boxes() && size.has_boxes() {
            true => lattice(size.box_width(), size.box_height()),
            false => lattice(size.side(), size.side()),
        };
        let values = grid.values().map(|(position, value)| {
            let at = |number: u8| (f64::from(number) - 0.5) * CELL;
            let ink = if puzzle.grid[position].value().is_some() { "#000" } else { "#555" };
            text(
                (at(position.column), at(position.row) + 3.0),
                &puzzle.alphabet.spell(value),
                58.0,
                ink,
            )
        });
        let margin = if drawing.reaches_outside() { CELL } else { 4.0 };
        let extent = length + 2.0 * margin;
        format!(
            "<svg{attributes} viewBox=\"-{margin} -{margin} {extent} {extent}\" role=\"img\" \
             aria-label=\"Grid {number}\"><path d=\"{}\" stroke=\"#888\" stroke-width=\"1.2\"/>\
             <path d=\"{thick}\" stroke=\"#000\" stroke-width=\"4.5\" stroke-linecap=\"square\"/>\
             {}{}</svg>",
            lattice(1, 1),
            drawing.svg(),
            values.format("")
        )
    }
}
