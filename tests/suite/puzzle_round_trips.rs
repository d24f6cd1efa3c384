//! Whatever is written as a grid is read back, and nothing makes the reader panic.

use gridlog::puzzle::{
    Alphabet, Board, Cell, Grid, Layout, Position, ReadOptions, Reader, Size, Unit, Violation,
};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

fn read_back(text: &str) -> Result<Vec<Grid>, String> {
    let entries = Reader::new(text.as_bytes(), ReadOptions::default());
    let grids: Result<_, _> = entries.map_ok(|puzzle| puzzle.grid).collect();
    grids.map_err(|error| error.to_string())
}

/// The solution in which each row is the one above it, shifted.
fn shifted_rows(size: Size, order: &[u8]) -> Grid {
    let value = |Position { column, row }| {
        let (column, row) = (usize::from(column - 1), usize::from(row - 1));
        let shift = row * size.box_width() + row / size.box_height();
        Cell::Value(order[(shift + column) % size.side()])
    };
    Grid::from_cells(size.positions().map(value).collect()).unwrap()
}

fn solutions() -> impl Strategy<Value = Grid> {
    let sides = prop_oneof![Just(4), Just(6), Just(9), Just(16), Size::MIN..=Size::MAX];
    let sizes = sides.prop_filter_map("prime", |side| Size::new(side).ok());
    sizes.prop_flat_map(|size| {
        let order = Just((1..=size.side() as u8).collect_vec()).prop_shuffle();
        order.prop_map(move |order| shifted_rows(size, &order))
    })
}

/// Puzzles in which the open cells are blank, or else hold pencil marks.
///
/// The first row and column are given, so that the size and the alphabet show.
fn puzzles(with_marks: bool) -> impl Strategy<Value = Grid> {
    let noise = prop::collection::vec(any::<u8>(), Size::MAX * Size::MAX);
    (solutions(), noise).prop_map(move |(mut grid, noise)| {
        let size = grid.size();
        for (position, noise) in size.positions().zip(noise) {
            if noise % 3 > 0 && position.row > 1 && position.column > 1 {
                let extra = |step: u8| noise / step % size.side() as u8 + 1;
                let marks = grid[position].candidates(size).with(extra(1)).with(extra(3));
                grid[position] = match with_marks {
                    true => Cell::allowing(marks, size),
                    false => Cell::Empty,
                };
            }
        }
        grid
    })
}

fn alphabet(choice: usize, size: Size) -> Alphabet {
    match (choice, size.side()) {
        (1, 10..) => Alphabet::narrow(size),
        (2, 16) => "0-F".parse().unwrap(),
        (3, side @ ..=25) => format!("A-{}", char::from(b'@' + side as u8)).parse().unwrap(),
        _ => Alphabet::NUMBERS,
    }
}

/// Pieces of every format, so that their mixtures reach deep into the reader.
const FRAGMENTS: &[&str] = &[
    "\n",
    "\n",
    "\n",
    "\n\n",
    "\r",
    "\t",
    " ",
    ",",
    ";",
    "|",
    ":",
    "-",
    ".",
    "0",
    "1",
    "4",
    "9",
    "16",
    "36",
    "x",
    "A",
    "g",
    "é",
    "·",
    "∅",
    "\"",
    "'",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    "<a",
    "/>",
    ">",
    "#",
    "%",
    "/",
    "_",
    "1/2/3",
    "[[",
    "]].",
    "1...\n",
    "..2.\n",
    "| 1 | 2 |   | 4 |\n",
    "1,,,4\n",
    "+---+\n",
    "----\n",
    "1....21...3....4",
    "puzzle,id\n",
    "{\"puzzle\":",
    "\x1b[",
    "..3..56.2\n",
    "12 34 1 2\n",
    "\0",
    "1 2 3 4\n",
    ",,,\n",
    "|  |  |  |\n",
];

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn data_formats_are_read_back(grid in prop_oneof![puzzles(false), puzzles(true)]) {
        for text in [grid.to_line(), grid.to_json(), grid.to_triples()] {
            prop_assert_eq!(read_back(&text), Ok(vec![grid.clone()]), "{}", text);
        }
    }

    #[test]
    fn boards_are_read_back_however_they_are_dressed(
        grid in prop_oneof![solutions(), puzzles(false), puzzles(true)],
        (symbols, colour, axes) in (0..4_usize, any::<bool>(), any::<bool>()),
        between in prop::sample::select(&["", "\n", "Puzzle 2\n", "\n# next\n\n"][..]),
        ending in prop::sample::select(&["\n", "\r\n", "  \n"][..]),
    ) {
        let layouts = match grid.has_marks() {
            true => [Layout::Candidates, Layout::Listed],
            false => [Layout::Values, Layout::Compact],
        };
        for layout in layouts {
            let board = Board::new(&grid).givens(&grid).layout(layout).colour(colour).axes(axes);
            let board = board.alphabet(alphabet(symbols, grid.size()));
            let text = format!("{board}{between}{board}").replace('\n', ending);
            let is_same = read_back(&text).map(|grids| grids == [grid.clone(), grid.clone()]);
            prop_assert_eq!(is_same, Ok(true), "\n{}", text);
        }
    }

    #[test]
    fn a_solution_passes_and_any_one_change_to_it_is_caught(grid in solutions(), step in 1..4_u8) {
        let size = grid.size();
        prop_assert_eq!(grid.verify(&Grid::new(size)), Ok(()));
        let (corner, mut changed) = (Position { column: 1, row: 1 }, grid.clone());
        let other = Position { column: 1 + step, row: 1 };
        changed[corner] = grid[other];
        let value = grid[other].value().unwrap();
        let clash = Violation::Clash { cells: [corner, other], value, unit: Unit::Row(1) };
        prop_assert_eq!(changed.check(), Err(clash));
        prop_assert_eq!(changed.verify(&grid), Err(Violation::Overruled(corner, value)));
    }
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn any_bytes_give_at_least_one_entry(bytes in prop::collection::vec(any::<u8>(), 0..200)) {
        prop_assert!(Reader::new(&bytes[..], ReadOptions::default()).count() > 0);
    }

    #[test]
    fn jumbled_formats_give_at_least_one_entry(
        pieces in prop::collection::vec((prop::sample::select(FRAGMENTS), 1..5_usize), 0..30),
    ) {
        let text: String = pieces.iter().map(|(piece, times)| piece.repeat(*times)).collect();
        prop_assert!(Reader::new(text.as_bytes(), ReadOptions::default()).count() > 0);
    }
}

#[test]
fn a_board_of_candidates_fits_eighty_by_forty() {
    let grid = Grid::new(Size::CLASSIC);
    let board = Board::new(&grid).layout(Layout::Candidates);
    assert_eq!(board.clone().fit(80, 40).extent(), (73, 37));
    assert_eq!(board.fit(80, 24).extent(), (37, 13));
}

#[test]
fn a_short_empty_line_beside_the_cells_of_a_sheet_is_no_panic() {
    let mut entries = Reader::new(&b"::\xa2:--*\n,|||"[..], ReadOptions::default());
    assert!(entries.next().unwrap().is_err());
}
