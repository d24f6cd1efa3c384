//! Pictures of clues. The rule files say what to draw, as a list of general shapes.

mod svg;

use itertools::Itertools;

use super::clue::place;
use super::{Position, Size};
use crate::Term;
pub(super) use svg::{CELL, text};
use svg::{Canvas, Colour, Point};

/// The picture of a puzzle's clues, from the shapes that `clue_shape/3` gives.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Drawing {
    svg: String,
    captions: Vec<String>,
    /// The regions, if they take the place of the boxes.
    pub(super) regions: Option<Vec<Vec<Position>>>,
    /// The cages, each with its label.
    pub(super) cages: Vec<(Vec<Position>, String)>,
    /// Each clue in words, with the cells that it is about.
    tips: Vec<(Vec<Position>, String)>,
    reaches_outside: bool,
}

impl Drawing {
    /// Draws shapes for a grid of this size. One that cannot be drawn gets a caption that says so.
    pub fn of(shapes: &[Term], size: Size) -> Drawing {
        let (mut drawing, mut canvas) = (Drawing::default(), Canvas::new(size));
        for shape in shapes {
            if drawing.add(shape, size, &mut canvas).is_none() {
                drawing.captions.push(format!("{shape} is no shape that can be drawn."));
            }
        }
        let captions = drawing.captions.into_iter().unique().collect();
        Drawing {
            captions,
            reaches_outside: canvas.reaches_outside,
            svg: canvas.finish(),
            ..drawing
        }
    }

    /// SVG elements to lay over a grid whose cells are 100 units wide, with its corner at 0, 0.
    ///
    /// They draw in `currentColor`. The class `clue-paper` has the `color` of the background.
    pub fn svg(&self) -> &str {
        &self.svg
    }

    /// The rules that are told in words.
    pub fn captions(&self) -> impl Iterator<Item = &str> {
        self.captions.iter().map(String::as_str)
    }

    /// The clues that are about a cell, in words, for where they cannot be drawn.
    pub fn clues_at(&self, cell: Position) -> impl Iterator<Item = &str> {
        self.tips.iter().filter(move |(cells, _)| cells.contains(&cell)).map(|tip| tip.1.as_str())
    }

    /// Whether the grid keeps the lines around its boxes.
    pub fn has_boxes(&self) -> bool {
        self.regions.is_none()
    }

    /// Whether there are cages, whose labels take up a corner of their cells.
    pub fn has_cages(&self) -> bool {
        !self.cages.is_empty()
    }

    /// Whether it needs a margin as wide as a cell.
    pub fn reaches_outside(&self) -> bool {
        self.reaches_outside
    }

    fn add(&mut self, shape: &Term, size: Size, canvas: &mut Canvas) -> Option<()> {
        let length = |term: &Term| term.as_float().filter(|it| (0.0..=10.0).contains(it));
        let colour = |term: &Term| Colour::named(term.as_str()?);
        match shape.as_compound()? {
            ("caption", [text]) => self.captions.push(words(text)),
            ("tip", [about, text]) => self.tips.push((cells(about, size)?, words(text))),
            ("region", [region]) => {
                let region = cells(region, size)?;
                canvas.region(&region);
                self.regions.get_or_insert_default().push(region);
            }
            ("cage", [cage, label]) => {
                let (cage, label) = (cells(cage, size)?, words(label));
                canvas.cage(&cage, &label);
                self.cages.push((cage, label));
            }
            ("shade", [area, ink]) => canvas.shade(&cells(area, size)?, colour(ink)?),
            ("line", [path, ink, width]) => {
                canvas.line(&points(path)?, colour(ink)?, length(width)?)
            }
            ("arrow", [path, ink]) => canvas.arrow(&points(path)?, colour(ink)?),
            ("pill", [path, ink]) => canvas.pill(&points(path)?, colour(ink)?),
            ("disc", [at, ink, radius]) => canvas.disc(point(at)?, colour(ink)?, length(radius)?),
            ("square", [at, ink, half]) => canvas.square(point(at)?, colour(ink)?, length(half)?),
            ("dot", [at, ink, label]) => canvas.dot(point(at)?, colour(ink)?, &words(label)),
            ("label", [at, text, height]) => {
                canvas.label(point(at)?, &words(text), length(height)?)
            }
            _ => return None,
        }
        Some(())
    }
}

fn words(term: &Term) -> String {
    term.as_str().map_or_else(|| term.to_string(), str::to_owned).replace(char::is_control, " ")
}

fn cells(term: &Term, size: Size) -> Option<Vec<Position>> {
    let cell = |term| {
        let (column, row) = place(term)?;
        let position = Position { column: column.try_into().ok()?, row: row.try_into().ok()? };
        size.contains(position).then_some(position)
    };
    term.as_list()?.iter().map(cell).collect()
}

/// `X/Y` is the middle of that cell, and may have fractions. A list of them means their middle.
fn point(term: &Term) -> Option<Point> {
    let single = |term: &Term| {
        let ("/", [x, y]) = term.as_compound()? else { return None };
        let scaled = |it: &Term| Some((it.as_float().filter(|it| it.abs() < 100.0)? - 0.5) * CELL);
        scaled(x).zip(scaled(y))
    };
    let Some(items) = term.as_list() else { return single(term) };
    let sum = items.iter().map(single).reduce(|a, b| Some((a?.0 + b?.0, a?.1 + b?.1)))??;
    Some((sum.0 / items.len() as f64, sum.1 / items.len() as f64))
}

fn points(term: &Term) -> Option<Vec<Point>> {
    term.as_list().filter(|it| !it.is_empty())?.iter().map(point).collect()
}
