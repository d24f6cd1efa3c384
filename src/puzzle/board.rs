//! Draws a grid with box-drawing characters.
//!
//! Each cell is first made into a tile of one or more lines. The tiles are then framed.

use std::fmt;

use itertools::Itertools;

use super::style::Ink;
use super::{Alphabet, Candidates, Cell, Grid, Mark, Position, Style};

/// How much room a [`Board`] gives to each cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Each cell is a small keypad of its candidates. A 9×9 takes 73 columns and 37 lines.
    Candidates,
    /// Each cell lists its candidates on one line, as puzzle forums do.
    Listed,
    /// Values alone. A 9×9 takes 37 columns and 13 lines.
    #[default]
    Values,
    /// Values alone, one character each, with givens as `'5`. A 36×36 takes 85 columns.
    Compact,
}

/// A picture of a [`Grid`]. It displays as lines that each end in a newline.
///
/// ```
/// use gridlog::puzzle::{Board, Grid, Size};
///
/// let puzzle = Grid::new(Size::CLASSIC);
/// let picture = Board::new(&puzzle).givens(&puzzle).colour(false).to_string();
/// assert_eq!(picture.lines().count(), 13);
/// ```
#[derive(Clone, Debug)]
pub struct Board<'a> {
    grid: &'a Grid,
    layout: Layout,
    alphabet: Alphabet,
    colour: bool,
    axes: bool,
    cursor: Option<Position>,
    styles: Vec<Style>,
    marks: Vec<(Position, u8, Mark)>,
}

impl<'a> Board<'a> {
    /// A board of values, as numbers, without colour.
    pub fn new(grid: &'a Grid) -> Board<'a> {
        Board {
            grid,
            layout: Layout::default(),
            alphabet: Alphabet::NUMBERS,
            colour: false,
            axes: false,
            cursor: None,
            styles: vec![Style::Plain; grid.size().cells()],
            marks: Vec::new(),
        }
    }

    /// Chooses the layout.
    pub fn layout(self, layout: Layout) -> Self {
        Board { layout, ..self }
    }

    /// Spells the values in this alphabet.
    pub fn alphabet(self, alphabet: Alphabet) -> Self {
        Board { alphabet, ..self }
    }

    /// Turns ANSI colour on or off. Without it, signs around a value show its [`Style`].
    pub fn colour(self, colour: bool) -> Self {
        Board { colour, ..self }
    }

    /// Numbers the columns and the rows, which takes one more line.
    pub fn axes(self, axes: bool) -> Self {
        Board { axes, ..self }
    }

    /// Highlights the cell that the keyboard acts on.
    pub fn cursor(self, position: Position) -> Self {
        let cursor = Some(position);
        Board { cursor, ..self }
    }

    /// Styles the cells that hold a value in `puzzle` as given, and the others as found.
    pub fn givens(mut self, puzzle: &Grid) -> Self {
        for (style, cell) in self.styles.iter_mut().zip(puzzle.cells()) {
            *style = cell.value().map_or(Style::Found, |_| Style::Given);
        }
        self
    }

    /// Styles one cell. A position outside the grid is ignored.
    pub fn style(mut self, position: Position, style: Style) -> Self {
        let size = self.grid.size();
        if size.contains(position) {
            self.styles[size.index(position)] = style;
        }
        self
    }

    /// Marks one candidate, in the layouts that show them. The last mark wins.
    pub fn mark(mut self, position: Position, value: u8, mark: Mark) -> Self {
        self.marks.push((position, value, mark));
        self
    }

    /// Steps down from the chosen layout until the board fits, or is as small as it gets.
    pub fn fit(mut self, columns: usize, lines: usize) -> Self {
        while self.layout != Layout::Compact {
            let (width, height) = self.extent();
            if width <= columns && height <= lines {
                break;
            }
            self.layout = match self.layout {
                Layout::Candidates | Layout::Listed => Layout::Values,
                Layout::Values | Layout::Compact => Layout::Compact,
            };
        }
        self
    }

    /// The number of columns and of lines that the board takes.
    pub fn extent(&self) -> (usize, usize) {
        let lines = self.lines();
        (lines.last().map_or(0, |line| line.width), lines.len())
    }
}

impl fmt::Display for Board<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines()
            .iter()
            .try_for_each(|line| writeln!(f, "{}", line.render(self.colour).trim_end()))
    }
}

/// Part of one line of the picture, as runs of text that each have an ink.
#[derive(Clone, Default)]
struct Strip {
    runs: Vec<(String, Ink)>,
    width: usize,
}

impl Strip {
    fn of(text: &str, ink: Ink) -> Strip {
        let mut strip = Strip::default();
        strip.push(text, ink);
        strip
    }

    fn push(&mut self, text: &str, ink: Ink) {
        self.width += text.chars().count();
        match self.runs.last_mut() {
            Some((last, last_ink)) if *last_ink == ink => last.push_str(text),
            _ if text.is_empty() => {}
            _ => self.runs.push((text.to_owned(), ink)),
        }
    }

    fn append(&mut self, other: &Strip) {
        for (text, ink) in &other.runs {
            self.push(text, *ink);
        }
    }

    fn pad_to(&mut self, width: usize) {
        self.push(&" ".repeat(width.saturating_sub(self.width)), Ink::NONE);
    }

    fn text(&self) -> String {
        self.render(false)
    }

    fn render(&self, colour: bool) -> String {
        let shown = |(text, ink): &(String, Ink)| match colour {
            true => ink.paint(text),
            false => text.clone(),
        };
        self.runs.iter().map(shown).collect()
    }
}

/// The lines of one cell.
type Tile = Vec<Strip>;

/// Drawing the cells.
impl Board<'_> {
    fn tile(&self, position: Position, cell: Cell) -> Tile {
        let tile = match (self.layout, cell) {
            (Layout::Candidates, _) => self.keypad(position, cell),
            (Layout::Listed, Cell::Marks(candidates)) if !candidates.is_empty() => {
                vec![self.list(position, candidates)]
            }
            (Layout::Listed, Cell::Empty) if self.grid.has_marks() => {
                vec![self.list(position, Candidates::all(self.grid.size()))]
            }
            _ => vec![self.face(position, cell)],
        };
        match self.cursor == Some(position) {
            true => tile.iter().map(|line| self.under_cursor(line)).collect(),
            false => tile,
        }
    }

    fn under_cursor(&self, line: &Strip) -> Strip {
        let mut text = line.text();
        if !self.colour {
            text.remove(0);
            text.insert(0, '▸');
        }
        Strip::of(&text, Ink::CURSOR)
    }

    fn spelling(&self) -> Alphabet {
        let size = self.grid.size();
        match self.layout == Layout::Compact && self.alphabet.width(size) > 1 {
            true => Alphabet::narrow(size),
            false => self.alphabet,
        }
    }

    fn style_at(&self, position: Position) -> Style {
        self.styles[self.grid.size().index(position)]
    }

    fn mark_at(&self, position: Position, value: u8) -> Option<Mark> {
        let mut latest_first = self.marks.iter().rev();
        let found = latest_first.find(|marked| (marked.0, marked.1) == (position, value));
        found.map(|marked| marked.2)
    }

    /// A cell's value, or a dot, between the signs of its style.
    fn face(&self, position: Position, cell: Cell) -> Strip {
        let style = self.style_at(position);
        let is_alarm = matches!(style, Style::Undone | Style::Conflict);
        let (text, style, ink) = match cell {
            Cell::Value(value) => (self.spelling().spell(value), style, style.ink()),
            Cell::Marks(Candidates::NONE) => ("∅".into(), Style::Conflict, Style::Conflict.ink()),
            _ if is_alarm => ("·".into(), style, style.ink()),
            _ => ("·".into(), Style::Plain, Ink::FAINT),
        };
        let among_candidates = self.layout == Layout::Candidates && cell.value().is_some();
        let (before, after) = match style.signs() {
            (' ', ' ') if among_candidates => ('(', ')'),
            _ if self.colour && !among_candidates => (' ', ' '),
            signs => signs,
        };
        let width = self.spelling().width(self.grid.size());
        let face = match self.layout {
            Layout::Compact if before == '[' => format!("'{text}"),
            Layout::Compact => format!("{before}{text}"),
            Layout::Listed if before == ' ' => format!(" {text}"),
            Layout::Listed => format!("{before}{text}{after}"),
            _ => format!("{before}{text:>width$}{after}"),
        };
        Strip::of(&face, ink)
    }

    /// A cell's candidates, each in the place it has on a keypad, or its value in the middle.
    fn keypad(&self, position: Position, cell: Cell) -> Tile {
        let size = self.grid.size();
        let symbol_width = self.alphabet.width(size);
        let width = (symbol_width + 1) * size.box_width() + 1;
        let mut tile = vec![Strip::default(); size.box_height()];
        match cell {
            Cell::Marks(candidates) if !candidates.is_empty() => {
                for value in Candidates::all(size).iter() {
                    let line = &mut tile[usize::from(value - 1) / size.box_width()];
                    let end = line.width + symbol_width + 1;
                    if candidates.contains(value) {
                        let (sign, ink) = self.candidate_look(position, value);
                        let symbol = self.alphabet.spell(value);
                        line.push(&sign.unwrap_or(' ').to_string(), Ink::NONE);
                        line.push(&format!("{symbol:>symbol_width$}"), ink);
                    }
                    line.pad_to(end);
                }
            }
            _ => {
                let face = self.face(position, cell);
                let middle = &mut tile[(size.box_height() - 1) / 2];
                middle.pad_to((width - face.width) / 2);
                middle.append(&face);
            }
        }
        for line in &mut tile {
            line.pad_to(width);
        }
        tile
    }

    /// A cell's candidates on one line.
    fn list(&self, position: Position, candidates: Candidates) -> Strip {
        let needs_commas = self.alphabet.width(self.grid.size()) > 1;
        let mut strip = Strip::of(" ", Ink::NONE);
        for (index, value) in candidates.iter().enumerate() {
            if needs_commas && index > 0 {
                strip.push(",", Ink::FAINT);
            }
            let (sign, ink) = self.candidate_look(position, value);
            strip.push(&sign.into_iter().collect::<String>(), Ink::NONE);
            strip.push(&self.alphabet.spell(value), ink);
        }
        strip
    }

    /// The sign before a candidate, if it needs one, and its ink.
    fn candidate_look(&self, position: Position, value: u8) -> (Option<char>, Ink) {
        let (sign, ink) = match (self.mark_at(position, value), self.style_at(position)) {
            (Some(mark), _) => (mark.sign(), mark.ink()),
            (None, style @ (Style::Undone | Style::Conflict)) => (style.signs().0, style.ink()),
            (None, _) => return (None, Ink::FAINT),
        };
        ((!self.colour).then_some(sign), ink)
    }
}

/// The characters of a line that crosses the board.
struct Rule {
    left: &'static str,
    fill: &'static str,
    between_cells: &'static str,
    between_boxes: &'static str,
    right: &'static str,
}

impl Rule {
    const fn new([left, fill, between_cells, between_boxes, right]: [&'static str; 5]) -> Rule {
        Rule { left, fill, between_cells, between_boxes, right }
    }
}

struct Frame {
    top: Rule,
    cells: Rule,
    between_rows: Option<Rule>,
    between_bands: Rule,
    bottom: Rule,
}

/// Lines around the boxes alone.
const LIGHT: Frame = Frame {
    top: Rule::new(["┌", "─", "", "┬", "┐"]),
    cells: Rule::new(["│", " ", "", "│", "│"]),
    between_rows: None,
    between_bands: Rule::new(["├", "─", "", "┼", "┤"]),
    bottom: Rule::new(["└", "─", "", "┴", "┘"]),
};

/// Heavy lines around the boxes, and light ones around the cells.
const HEAVY: Frame = Frame {
    top: Rule::new(["┏", "━", "┯", "┳", "┓"]),
    cells: Rule::new(["┃", " ", "│", "┃", "┃"]),
    between_rows: Some(Rule::new(["┠", "─", "┼", "╂", "┨"])),
    between_bands: Rule::new(["┣", "━", "┿", "╋", "┫"]),
    bottom: Rule::new(["┗", "━", "┷", "┻", "┛"]),
};

/// Framing the cells.
impl Board<'_> {
    fn lines(&self) -> Vec<Strip> {
        let size = self.grid.size();
        let frame = match self.layout {
            Layout::Candidates => &HEAVY,
            _ => &LIGHT,
        };
        let tiles =
            (self.grid.iter()).map(|(position, cell)| self.tile(position, cell)).collect_vec();
        let widths = self.column_widths(&tiles);
        let rule = |rule: &Rule| {
            let fills = widths.iter().map(|&width| rule.fill.repeat(width));
            self.line(rule, None, fills.map(|fill| Strip::of(&fill, Ink::FAINT)))
        };

        let mut lines = Vec::new();
        lines.extend(self.axes.then(|| self.column_numbers(frame, &widths)));
        for (row, tiles) in tiles.chunks(size.side()).enumerate() {
            lines.extend(match row {
                0 => Some(rule(&frame.top)),
                _ if row.is_multiple_of(size.box_height()) => Some(rule(&frame.between_bands)),
                _ => frame.between_rows.as_ref().map(rule),
            });
            let height = tiles[0].len();
            for depth in 0..height {
                let strips = tiles.iter().zip(&widths).map(|(tile, &width)| {
                    let mut strip = tile[depth].clone();
                    strip.pad_to(width);
                    strip
                });
                let number = (depth == (height - 1) / 2).then_some(row + 1);
                lines.push(self.line(&frame.cells, number, strips));
            }
        }
        lines.push(rule(&frame.bottom));
        lines
    }

    fn column_widths(&self, tiles: &[Tile]) -> Vec<usize> {
        let side = self.grid.size().side();
        let gap = usize::from(self.layout == Layout::Listed);
        let widest = |column: usize| {
            let widths = tiles[column..].iter().step_by(side).map(|tile| tile[0].width);
            widths.max().unwrap_or(0) + gap
        };
        (0..side).map(widest).collect()
    }

    fn column_numbers(&self, frame: &Frame, widths: &[usize]) -> Strip {
        let gap = if frame.between_rows.is_some() { " " } else { "" };
        let numbers = widths.iter().zip(1..).map(|(&width, number): (_, u8)| {
            let text = match self.layout {
                Layout::Compact => format!(" {}", Alphabet::narrow(self.grid.size()).spell(number)),
                Layout::Listed => format!("{:<width$}", format!(" {number}")),
                _ => format!("{:^width$}", format!("{number:>0$}", 2 - width % 2)),
            };
            Strip::of(&text, Ink::FAINT)
        });
        self.line(&Rule::new([" ", " ", gap, " ", " "]), None, numbers)
    }

    /// One line of the picture: a strip for each column, between the characters of `rule`.
    fn line(&self, rule: &Rule, row: Option<usize>, strips: impl Iterator<Item = Strip>) -> Strip {
        let size = self.grid.size();
        let (before_box, after_box) = match self.layout {
            Layout::Values => (rule.fill, rule.fill),
            Layout::Compact => ("", rule.fill),
            Layout::Candidates | Layout::Listed => ("", ""),
        };
        let mut line = Strip::default();
        if self.axes {
            let number = row.map(|row| row.to_string()).unwrap_or_default();
            let width = Alphabet::NUMBERS.width(size);
            line.push(&format!("{number:>width$} "), Ink::FAINT);
        }
        for (column, strip) in strips.enumerate() {
            let wall = match column {
                0 => [rule.left, before_box].concat(),
                _ if column.is_multiple_of(size.box_width()) => {
                    [after_box, rule.between_boxes, before_box].concat()
                }
                _ => rule.between_cells.to_owned(),
            };
            line.push(&wall, Ink::FAINT);
            line.append(&strip);
        }
        line.push(&[after_box, rule.right].concat(), Ink::FAINT);
        line
    }
}
