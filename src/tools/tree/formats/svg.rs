//! A tree as a picture.
//!
//! Text is monospaced, so its size is known without the font. The picture brings its own white
//! ground for dark viewers, and has no style sheet, which slide programs tend to drop.

use std::fmt::Write;

use quick_xml::escape::partial_escape as escape;

use super::figure::{Figure, KEY_WIDTH, Kind, Shape};
use super::lines::{self, Line};
use super::tidy::{self, Band, Block, Spot};

const FONTS: &str = "'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace";

const INK: &str = "#1f2328";
const GREY: &str = "#59636e";
const BLUE: &str = "#0a50a1";
const GREEN: &str = "#116329";
const RED: &str = "#b3261e";
const AMBER: &str = "#8a5300";

const MARGIN: i64 = 20;
const BADGE_RADIUS: i64 = 9;

/// The room for the mark before a leaf's text.
const MARK_WIDTH: i64 = 17;

#[derive(Clone, Copy)]
struct Font {
    size: i64,
    line_height: i64,
}

const LARGE: Font = Font { size: 15, line_height: 20 };
const SMALL: Font = Font { size: 13, line_height: 17 };

impl Font {
    fn width(self, columns: usize) -> i64 {
        (columns as i64 * self.size * 602 + 999) / 1000
    }

    fn height(self, lines: &[Line]) -> i64 {
        lines.len() as i64 * self.line_height
    }

    fn baseline(self, top: i64, row: usize) -> i64 {
        top + row as i64 * self.line_height + self.size
    }
}

/// A shape, with its text broken into lines.
struct Item<'a> {
    shape: &'a Shape,
    label: Vec<Line>,
    body: Vec<Line>,
    remark: Vec<Line>,
}

pub fn write(figure: &Figure) -> String {
    let items: Vec<Item> = figure.shapes.iter().map(Item::new).collect();
    let blocks: Vec<Block> = items.iter().map(|item| item.block(&items)).collect();
    let spots = tidy::lay_out(&blocks);

    let mut canvas = Canvas::default();
    for (item, spot) in items.iter().zip(&spots).filter(|(item, _)| item.shape.edge.is_side) {
        canvas.frame(item, spot);
    }
    for ((item, block), spot) in items.iter().zip(&blocks).zip(&spots) {
        let body_top = spot.top + block.bands[0].height;
        if let Some(parent) = item.shape.parent {
            let start = (spots[parent].axis, spots[parent].top + blocks[parent].height());
            canvas.edge(item, start, spot, body_top);
        }
        canvas.body(item, spot.axis, body_top, block.bands[1]);
    }

    let whole = spots.first().copied().unwrap_or_default();
    let (key_width, bottom) = canvas.key(figure, -whole.left, whole.bottom);
    let width = key_width.max(whole.left + whole.right) + 2 * MARGIN;
    let height = bottom + 2 * MARGIN;
    let query = figure.shapes.first().map(|root| root.terms.as_slice()).unwrap_or_default();
    let query = lines::wrap(query, usize::MAX).pop().unwrap_or_default();
    let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" {size} role="img">
<title>The search tree of {}</title>
<rect width="{width}" height="{height}" rx="8" fill="#fff"/>
<g transform="translate({} {MARGIN})" font-family="{FONTS}" xml:space="preserve">
{}</g>
</svg>
"##,
        escape(&query.text),
        whole.left + MARGIN,
        canvas.elements,
    )
}

impl Item<'_> {
    fn new(shape: &Shape) -> Item<'_> {
        Item { shape, label: shape.edge.lines(), body: shape.lines(), remark: shape.remark_lines() }
    }

    /// The upper band is the label beside the edge, and the lower one the shape itself.
    fn block(&self, items: &[Item]) -> Block<'_> {
        let (edge, children) = (&self.shape.edge, self.shape.children.as_slice());
        let label = Band {
            height: self.label_height(items),
            left: self.badge_reach(),
            right: self.label_start() + SMALL.width(lines::widest(&self.label)),
        };
        let width = self.body_width().max(SMALL.width(lines::widest(&self.remark)));
        let height = LARGE.height(&self.body) + SMALL.height(&self.remark) + 8;
        let body = Band { height, left: width / 2 + 8, right: width / 2 + 8 };
        let fan = match children.len() {
            0 => 0,
            1 => 10,
            2 => 26,
            _ => 38,
        };
        Block { bands: [label, body], fan, children, has_frame: edge.is_side }
    }

    /// Siblings stand level with each other, unless there are too many to take in at a glance.
    fn label_height(&self, items: &[Item]) -> i64 {
        let own = |item: &Item| match item.shape.edge.is_bare() {
            true => 8,
            false => SMALL.height(&item.label).max(SMALL.line_height) + 12,
        };
        match self.shape.parent.map(|parent| &items[parent].shape.children) {
            None => 0,
            Some(siblings) if self.shape.edge.is_side || siblings.len() > 16 => own(self),
            Some(siblings) => {
                siblings.iter().map(|&sibling| own(&items[sibling])).fold(0, i64::max)
            }
        }
    }

    fn badge_reach(&self) -> i64 {
        self.shape.edge.clause.map_or(0, badge_reach)
    }

    fn label_start(&self) -> i64 {
        self.badge_reach() + 6
    }

    fn body_width(&self) -> i64 {
        let mark = if style(self.shape.kind).mark.is_empty() { 0 } else { MARK_WIDTH };
        mark + LARGE.width(lines::widest(&self.body))
    }
}

/// Half the width of the ring around a clause's number.
fn badge_reach(number: usize) -> i64 {
    BADGE_RADIUS + 3 * i64::from(number.max(1).ilog10())
}

struct Style {
    ink: &'static str,
    /// The fill and the stroke of its box.
    colours: Option<(&'static str, &'static str)>,
    /// A path from the top left corner of a square of ten units. Fonts may lack such signs.
    mark: &'static str,
}

fn style(kind: Kind) -> Style {
    let (ink, colours, mark) = match kind {
        Kind::Goals => (INK, Some(("#f6f8fa", "#b7bfc8")), ""),
        Kind::Folded => (INK, None, ""),
        Kind::Success => (GREEN, Some(("#e2f7e6", "#4aa564")), "m0 5l4 4l7 -9"),
        Kind::Failure => (RED, None, "m1 1l9 9m0 -9l-9 9"),
        Kind::Cut => (AMBER, None, ""),
        Kind::More => (GREY, None, "m0 9h.5m4 0h.5m4 0h.5"),
    };
    Style { ink, colours, mark }
}

#[derive(Default)]
struct Canvas {
    elements: String,
}

impl Canvas {
    fn frame(&mut self, item: &Item, spot: &Spot) {
        let fill = if item.shape.kind == Kind::Folded { "#eef1f4" } else { "#fbfaff" };
        _ = writeln!(
            self.elements,
            "<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" rx=\"8\" fill=\"{fill}\" \
             stroke=\"#8c82c4\" stroke-dasharray=\"5 4\"/>",
            spot.axis - spot.left,
            spot.top,
            spot.left + spot.right,
            spot.bottom - spot.top,
        );
    }

    /// An edge slants to its label, and drops from there to its shape.
    fn edge(&mut self, item: &Item, (x, y): (i64, i64), spot: &Spot, end: i64) {
        let (edge, kind, Spot { axis, top, .. }) = (&item.shape.edge, item.shape.kind, *spot);
        let is_untried = matches!(kind, Kind::Cut | Kind::More);
        let (ink, dashes) = match kind {
            _ if edge.is_side => ("#8c82c4", "5 4"),
            Kind::Cut => (AMBER, "5 4"),
            Kind::More => (GREY, "2 4"),
            _ => (GREY, "none"),
        };
        let drop = if edge.is_side { top } else { end };
        _ = writeln!(
            self.elements,
            "<path d=\"M{x} {y}L{axis} {top}V{drop}\" fill=\"none\" stroke=\"{ink}\" \
             stroke-width=\"1.3\" stroke-dasharray=\"{dashes}\"/>",
        );
        if kind == Kind::Cut {
            // Two strokes across the edge are the textbooks' sign of pruning.
            let (run, rise) = ((axis - x) as f64, (top - y) as f64);
            let angle = rise.atan2(run).to_degrees();
            _ = writeln!(
                self.elements,
                "<path d=\"M-5 7l5 -14M0 7l5 -14\" \
                 transform=\"translate({} {}) rotate({angle:.0})\" stroke=\"{AMBER}\" \
                 stroke-width=\"2\"/>",
                (x + axis) / 2,
                (y + top) / 2,
            );
        }
        let ink = if is_untried { GREY } else { BLUE };
        if let Some(number) = edge.clause {
            self.badge(number, axis, top + 2, ink);
        }
        for (row, line) in item.label.iter().enumerate() {
            let place = (axis + item.label_start(), SMALL.baseline(top + 3, row));
            self.text(place, SMALL, ink, &escape(&line.text));
        }
    }

    fn badge(&mut self, number: usize, axis: i64, top: i64, ink: &str) {
        let reach = badge_reach(number);
        _ = writeln!(
            self.elements,
            "<rect x=\"{}\" y=\"{top}\" width=\"{}\" height=\"{}\" rx=\"{BADGE_RADIUS}\" \
             fill=\"#fff\" stroke=\"{ink}\"/><text x=\"{axis}\" y=\"{}\" font-size=\"12\" \
             font-weight=\"bold\" text-anchor=\"middle\" fill=\"{ink}\">{number}</text>",
            axis - reach,
            2 * reach,
            2 * BADGE_RADIUS,
            top + BADGE_RADIUS + 4,
        );
    }

    fn body(&mut self, item: &Item, axis: i64, top: i64, band: Band) {
        let (kind, Style { ink, colours, mark }) = (item.shape.kind, style(item.shape.kind));
        if let Some((fill, stroke)) = colours {
            _ = writeln!(
                self.elements,
                "<rect x=\"{}\" y=\"{top}\" width=\"{}\" height=\"{}\" rx=\"6\" fill=\"{fill}\" \
                 stroke=\"{stroke}\"/>",
                axis - band.left,
                band.left + band.right,
                band.height,
            );
        }
        let (mut left, top) = (axis - item.body_width() / 2, top + 4);
        if !mark.is_empty() {
            _ = writeln!(
                self.elements,
                "<path d=\"M{left} {}{mark}\" fill=\"none\" stroke=\"{ink}\" stroke-width=\"2\" \
                 stroke-linecap=\"round\" stroke-linejoin=\"round\"/>",
                top + 5,
            );
            left += MARK_WIDTH;
        }
        for (row, line) in item.body.iter().enumerate() {
            let markup = match (kind, line.split()) {
                (Kind::Goals, (selected, rest)) if !selected.is_empty() => {
                    format!(
                        r#"<tspan font-weight="bold">{}</tspan>{}"#,
                        escape(selected),
                        escape(rest)
                    )
                }
                _ => escape(&line.text).into(),
            };
            self.text((left, LARGE.baseline(top, row)), LARGE, ink, &markup);
        }
        let top = top + LARGE.height(&item.body);
        for (row, line) in item.remark.iter().enumerate() {
            let place = (axis - SMALL.width(line.width()) / 2, SMALL.baseline(top, row));
            self.text(place, SMALL, GREY, &escape(&line.text));
        }
    }

    /// Lists the clauses below `top`, and gives the width and the bottom of the list.
    fn key(&mut self, figure: &Figure, left: i64, mut top: i64) -> (i64, i64) {
        let reach = figure.key.iter().map(|clause| badge_reach(clause.number)).fold(0, i64::max);
        let clauses = figure.key.iter().map(|clause| (Some(clause.number), clause.text.clone()));
        let (start, mut width) = (2 * reach + 8, 0);
        top += if figure.key.is_empty() { 0 } else { MARGIN };
        for (number, text) in clauses.chain(figure.key_remainder().map(|text| (None, text))) {
            if let Some(number) = number {
                self.badge(number, left + reach, top + 3, BLUE);
            }
            let lines = lines::for_picture(&[text], KEY_WIDTH);
            for (row, line) in lines.iter().enumerate() {
                let place = (left + start, SMALL.baseline(top + 4, row));
                self.text(place, SMALL, INK, &escape(&line.text));
            }
            width = width.max(start + SMALL.width(lines::widest(&lines)));
            top += SMALL.height(&lines) + 5;
        }
        (width, top)
    }

    fn text(&mut self, (x, y): (i64, i64), font: Font, ink: &str, markup: &str) {
        _ = writeln!(
            self.elements,
            r#"<text x="{x}" y="{y}" font-size="{}" fill="{ink}">{markup}</text>"#,
            font.size,
        );
    }
}
