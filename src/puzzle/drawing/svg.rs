//! Turns shapes into SVG that reads on a light or a dark ground, and on paper.

use std::fmt::Write;

use itertools::Itertools;
use quick_xml::escape::escape;

use crate::puzzle::{Position, Size};

pub const CELL: f64 = 100.0;
/// How far inside its cells a cage runs.
const CAGE_INSET: f64 = 7.0;
/// What has to hide the lines beneath it is wrapped in this.
const PAPER: &str = r#"<g class="clue-paper" color="white">"#;

pub type Point = (f64, f64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Colour(&'static str);

impl Colour {
    const INK: Colour = Colour("currentColor");
    const WHITE: Colour = Colour("#fff");

    pub fn named(name: &str) -> Option<Colour> {
        Some(match name {
            "black" => Colour::INK,
            "white" => Colour::WHITE,
            "grey" | "gray" => Colour("#85898f"),
            "red" => Colour("#e5484d"),
            "orange" => Colour("#f09020"),
            "yellow" => Colour("#e6c200"),
            "green" => Colour("#22b352"),
            "blue" => Colour("#2f86eb"),
            "purple" => Colour("#c04fe0"),
            _ => return None,
        })
    }
}

/// Later layers cover earlier ones, in whatever order the shapes come.
#[derive(Clone, Copy)]
enum Layer {
    /// What values are written on. It is faded as a whole, so overlaps do not show.
    Wash,
    Strokes,
    Pills,
    Walls,
    Labels,
}

pub struct Canvas {
    side: f64,
    layers: [String; Layer::Labels as usize + 1],
    pub reaches_outside: bool,
}

impl Canvas {
    pub fn new(size: Size) -> Canvas {
        Canvas {
            side: size.side() as f64 * CELL,
            layers: Default::default(),
            reaches_outside: false,
        }
    }

    pub fn finish(self) -> String {
        if self.layers.iter().all(String::is_empty) {
            return String::new();
        }
        let [wash, others @ ..] = self.layers;
        format!(
            "<g fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\
             <g opacity=\".4\">{wash}</g>{}</g>",
            others.concat()
        )
    }

    fn put(&mut self, layer: Layer, points: &[Point], element: &str) {
        let is_inside = |at: f64| (0.0..=self.side).contains(&at);
        self.reaches_outside |= points.iter().any(|&(x, y)| !is_inside(x) || !is_inside(y));
        self.layers[layer as usize] += element;
    }

    /// Colours are faded, so that values can be read on them.
    fn paint(&mut self, colour: Colour, points: &[Point], element: &str) {
        self.put(if colour == Colour::INK { Layer::Strokes } else { Layer::Wash }, points, element);
    }

    pub fn region(&mut self, cells: &[Position]) {
        self.put(Layer::Walls, &[], &stroke(&outline(cells, 0.0), Colour::INK, 4.5));
    }

    pub fn cage(&mut self, cells: &[Position], label: &str) {
        let dashes = stroke(&outline(cells, CAGE_INSET), Colour::INK, 1.6);
        self.put(Layer::Walls, &[], &format!(r#"<g stroke-dasharray="6 5">{dashes}</g>"#));
        let first = cells.iter().min_by_key(|it| (it.row, it.column));
        if let Some((x, y)) = first.filter(|_| !label.is_empty()).map(corner) {
            let half = 6.5 * label.chars().count() as f64;
            self.label((x + 5.0 + half, y + 14.5), label, 0.22);
        }
    }

    pub fn shade(&mut self, cells: &[Position], Colour(fill): Colour) {
        let path =
            cells.iter().map(corner).map(|(x, y)| format!("M{x} {y}h100v100h-100z")).join("");
        self.put(Layer::Wash, &[], &format!(r#"<path d="{path}" fill="{fill}" opacity=".7"/>"#));
    }

    pub fn line(&mut self, points: &[Point], colour: Colour, width: f64) {
        self.paint(colour, points, &stroke(&polyline(points), colour, width * CELL));
    }

    pub fn arrow(&mut self, points: &[Point], colour: Colour) {
        let mut path = polyline(points);
        if let [.., (x0, y0), (x, y)] = *points {
            let (angle, length) =
                ((y - y0).atan2(x - x0), ((y - y0).hypot(x - x0) / 2.0).min(22.0));
            let barb =
                |turn: f64| (x - length * (angle + turn).cos(), y - length * (angle + turn).sin());
            path += &polyline(&[barb(0.6), (x, y), barb(-0.6)]);
        }
        self.put(Layer::Strokes, points, &stroke(&path, colour, 3.5));
    }

    pub fn pill(&mut self, points: &[Point], colour: Colour) {
        let path = polyline(points);
        let (rim, inside) = (stroke(&path, colour, 84.0), stroke(&path, Colour::INK, 77.0));
        self.put(Layer::Pills, points, &format!("{rim}{PAPER}{inside}</g>"));
    }

    pub fn disc(&mut self, at: Point, colour: Colour, radius: f64) {
        self.paint(colour, &[at], &circle(at, radius * CELL, colour, ""));
    }

    pub fn square(&mut self, (x, y): Point, colour: Colour, half: f64) {
        self.paint(colour, &[(x, y)], &block((x, y), half * CELL, half * CELL, colour));
    }

    /// A black dot stays black on a dark ground, because its colour is its meaning.
    pub fn dot(&mut self, (x, y): Point, colour: Colour, label: &str) {
        let (fill, ink) = if colour == Colour::INK { ("#000", "#fff") } else { (colour.0, "#000") };
        let words = label.split_whitespace().collect_vec();
        let rows =
            words.chunks(words.len().div_ceil(2).max(2)).map(|it| it.join(" ")).collect_vec();
        let radius = [11.0, 14.0, 24.0][words.len().min(2)];
        let rim = r#" stroke="currentColor" stroke-width="2""#;
        let mut element = circle((x, y), radius, Colour(fill), rim);
        for (index, row) in rows.iter().enumerate() {
            let down = 18.0 * (index as f64 - (rows.len() - 1) as f64 / 2.0);
            element += &text((x, y + down), row, 19.0, ink);
        }
        self.put(Layer::Labels, &[(x, y)], &element);
    }

    pub fn label(&mut self, at: Point, words: &str, height: f64) {
        let height = height * CELL;
        let ground =
            block(at, 0.3 * height * words.chars().count() as f64, 0.45 * height, Colour::INK);
        let is_inside = at.0.min(at.1) > 0.0 && at.0.max(at.1) < self.side;
        let ground = if is_inside { format!("{PAPER}{ground}</g>") } else { String::new() };
        self.put(Layer::Labels, &[at], &(ground + &text(at, words, height, Colour::INK.0)));
    }
}

/// Text that is centred on a point.
pub fn text((x, y): Point, words: &str, height: f64, fill: &str) -> String {
    format!(
        "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{height:.0}\" fill=\"{fill}\" \
         text-anchor=\"middle\" dominant-baseline=\"central\">{}</text>",
        escape(words)
    )
}

fn stroke(path: &str, Colour(colour): Colour, width: f64) -> String {
    format!(r#"<path d="{path}" stroke="{colour}" stroke-width="{width:.1}"/>"#)
}

fn circle((x, y): Point, radius: f64, Colour(fill): Colour, more: &str) -> String {
    format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}"{more}/>"#)
}

fn block((x, y): Point, across: f64, down: f64, Colour(fill): Colour) -> String {
    let (left, top, right, bottom) = (x - across, y - down, x + across, y + down);
    format!(r#"<path d="M{left:.1} {top:.1}H{right:.1}V{bottom:.1}H{left:.1}z" fill="{fill}"/>"#)
}

/// A lone point comes out as a spot, since the ends of lines are round.
fn polyline(points: &[Point]) -> String {
    format!("M{}h0", points.iter().map(|(x, y)| format!("{x:.1} {y:.1}")).join("L"))
}

fn corner(cell: &Position) -> Point {
    (f64::from(cell.column - 1) * CELL, f64::from(cell.row - 1) * CELL)
}

/// The border of any set of cells, drawn `inset` inside it.
fn outline(cells: &[Position], inset: f64) -> String {
    let mut path = String::new();
    for (cell, (out_x, out_y)) in cells.iter().cartesian_product([(0, -1), (1, 0), (0, 1), (-1, 0)])
    {
        let has = |right: i8, down: i8| {
            let (column, row) =
                (cell.column.wrapping_add_signed(right), cell.row.wrapping_add_signed(down));
            cells.contains(&Position { column, row })
        };
        // An edge stops short at an outer corner, and runs on at an inner one.
        let end = |way: i8| {
            let (along_x, along_y) = (-out_y * way, out_x * way);
            let reach = match (has(along_x, along_y), has(along_x + out_x, along_y + out_y)) {
                (false, _) => CELL / 2.0 - inset,
                (true, false) => CELL / 2.0,
                (true, true) => CELL / 2.0 + inset,
            };
            let at = |corner: f64, out: i8, along: i8| {
                corner
                    + CELL / 2.0
                    + f64::from(out) * (CELL / 2.0 - inset)
                    + f64::from(along) * reach
            };
            format!("{} {}", at(corner(cell).0, out_x, along_x), at(corner(cell).1, out_y, along_y))
        };
        if !has(out_x, out_y) {
            _ = write!(path, "M{}L{}", end(-1), end(1));
        }
    }
    path
}
