//! The recording of an explanation, with the parts of each step's pattern told apart.

use itertools::Itertools;
use serde_json::Value;

use super::Recording;
use super::recorder::{Recorder, mark, region};
use crate::puzzle::watch::{Action, Counts, Moment};
use crate::puzzle::{Grid, Mark, Position, Puzzle, Size, Unit};
use crate::toplevel::{Explanation, Step};

impl Explanation {
    /// A recording of the steps. It has those whose `positions` were asked for.
    pub fn recording(&self, title: &str, puzzle: &Puzzle) -> Recording {
        let puzzle = &Puzzle { drawing: self.drawing.clone(), ..puzzle.clone() };
        let moment = |action, grid: &Grid, sentence: &str| {
            Moment::new(action, grid, Counts::default(), sentence.to_owned())
        };
        let mut recorder = Recorder::new(title);
        for (step, grid) in self.steps.iter().zip(&self.positions) {
            let mut frame = recorder.frame(puzzle, &moment(Action::Explain, grid, &step.sentence));
            illustrate(&mut frame, step, grid.size());
            recorder.push(&frame);
        }
        let (action, sentence) = match &*self.outcome {
            "solved" if self.steps.iter().any(|step| step.technique == "search") => {
                (Action::Solved, "Every cell is filled.")
            }
            "solved" => (Action::Solved, "Every cell is filled, without a guess."),
            "hinted" => (Action::Stopped, "Only the next step was asked for."),
            "no_solution" => (Action::Stopped, "This puzzle has no solution."),
            "several_solutions" => (Action::Stopped, "This puzzle has several solutions."),
            "unsound" => (Action::Stopped, "The next step contradicts the solution."),
            _ => (Action::Stopped, "No technique applies here."),
        };
        let last = recorder.frame(puzzle, &moment(action, &self.end, sentence));
        recorder.push(&last);
        recorder.finish(Some(puzzle))
    }
}

impl Recording {
    /// A recording of one position, for a front end that draws a board as the replay page does.
    /// The pattern of `step` is pointed out on it.
    pub fn of_position(puzzle: &Puzzle, grid: &Grid, step: Option<&Step>) -> Recording {
        let mut recorder = Recorder::new("");
        let moment = Moment::new(Action::Explain, grid, Counts::default(), String::new());
        let mut frame = recorder.frame(puzzle, &moment);
        if let Some(step) = step {
            illustrate(&mut frame, step, grid.size());
        }
        recorder.push(&frame);
        recorder.finish(Some(puzzle))
    }
}

fn illustrate(frame: &mut Value, step: &Step, size: Size) {
    let marks = step.marks.iter().filter(|it| size.contains(it.0));
    let pattern = marks.clone().filter(|it| it.2 == Mark::Pattern).map(|it| it.0);
    let cells = pattern.unique().collect_vec();
    // A wing lists its pivot first. An X-wing has four corners, and no pivot.
    let pivot = cells.first().filter(|_| cells.len() == 3 && step.technique.ends_with("_wing"));
    let role = |&(position, value, mark): &(Position, u8, Mark)| match (
        mark,
        step.chain.iter().position(|&it| it == (position, value)),
        pivot,
    ) {
        (Mark::Removed, ..) => "removed",
        (Mark::Placed, ..) => "placed",
        (_, Some(index), _) => ["off", "on"][index % 2],
        (_, _, Some(&pivot)) if pivot == position => "pivot",
        (_, _, Some(_)) => "pincer",
        _ => "pattern",
    };
    let links = step.chain.iter().filter(|it| size.contains(it.0));
    let outline = |(index, house): (usize, Unit)| {
        let cells = size.positions().filter(|&it| size.units(it).contains(&house));
        region(size, cells, if index == 0 { "house" } else { "crossing" })
    };
    frame["technique"] = step.technique.replace('_', " ").into();
    frame["rating"] = step.rating.into();
    frame["marks"] = marks.map(|it| mark(size, it.0, it.1, role(it))).collect();
    frame["chain"] = links.map(|it| mark(size, it.0, it.1, "link")).collect();
    frame["regions"] = named_houses(&step.sentence).into_iter().map(outline).collect();
}

/// The houses in phrases such as "box 2" and "rows 1, 4 and 7", each with its phrase's number.
/// A step says nothing else of them, and so this serves a user's technique too.
fn named_houses(sentence: &str) -> Vec<(usize, Unit)> {
    // The later lines are a chain's links, whose houses would cover the board.
    let headline = sentence.lines().next().unwrap_or_default();
    let words = headline.split([' ', ',', '.', ':', ';']).filter(|it| !it.is_empty()).collect_vec();
    let phrase = |(at, &word): (usize, &&str)| {
        let (unit, is_plural): (fn(u8) -> Unit, _) = match word {
            "row" | "rows" => (Unit::Row, word == "rows"),
            "column" | "columns" => (Unit::Column, word == "columns"),
            "box" | "boxes" => (Unit::Box, word == "boxes"),
            _ => return None,
        };
        // In "rows 1 and 5, 7 can only go", the number after the "and" is the last.
        let rest = &words[at + 1..];
        let and = rest.iter().position(|&it| it == "and").filter(|_| is_plural);
        let numbers = rest.iter().take(and.map_or(1, |at| at + 2)).filter(|&&it| it != "and");
        Some(numbers.map_while(move |it| it.parse().ok().map(unit)))
    };
    let phrases = words.iter().enumerate().filter_map(phrase).enumerate();
    phrases.flat_map(|(index, houses)| houses.map(move |house| (index, house))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_after_a_list_of_houses_is_no_house() {
        let fish = named_houses("in rows 1 and 5, 7 can only go in columns 2, 3 and 4");
        let [rows, columns] =
            [[1, 5].map(Unit::Row).to_vec(), [2, 3, 4].map(Unit::Column).to_vec()];
        let expected =
            rows.into_iter().map(|it| (0, it)).chain(columns.into_iter().map(|it| (1, it)));
        assert_eq!(fish, expected.collect_vec());
        assert_eq!(named_houses("in box 2, 4 and 5 can only go there"), [(0, Unit::Box(2))]);
    }
}
