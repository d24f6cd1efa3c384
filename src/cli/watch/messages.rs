//! Reads the terms that `library/watch.pl` and `library/board_tracker.pl` send.

use gridlog::Term;
use gridlog::puzzle::{Candidates, Cell, Grid, Position, Size};

use super::search::{Cause, Origin, Report};
use super::{Media, Outcome, Page, Stage, has_screen};
use crate::step;

/// The reply to a message, or nothing if it is refused.
pub fn answer(stage: &mut Stage, message: &Term) -> Option<Term> {
    let number = |term: &Term| usize::try_from(term).ok();
    let done = Term::atom("done");
    let bare = || Some((message.as_str()?, &[][..]));
    match message.as_compound().or_else(bare)? {
        ("open", [medium, title]) => {
            let media = media(medium, stage.may_write_files)?;
            if let Err(page) = media.check() {
                return Some(news(page));
            }
            Some(stage.open(title.as_str()?, media).into())
        }
        ("grid", [show, first, others]) => {
            if let Some(first) = picture(first) {
                stage.meet_grid(number(show)?, givens(&first, others.as_list()?));
            }
            Some(done)
        }
        ("source", [show, name, text]) => {
            stage.add_source(number(show)?, name.as_str()?, text.as_str()?);
            Some(done)
        }
        ("step", [show, height, why, grid, origin, failure]) => {
            let report = Report {
                height: number(height)?,
                cause: cause(why),
                grid: picture(grid),
                origin: self::origin(origin).unwrap_or_default(),
                failure: self::origin(failure),
            };
            let show = number(show)?;
            let height = stage.step(show, report).unwrap_or(0);
            if stage.live.is_abandoned() {
                return Some(Term::atom("quit"));
            }
            let truth = |is_so| Term::atom(if is_so { "true" } else { "false" });
            let (wants_goals, is_open) = (stage.wants_goals(show), stage.live.is_open());
            let parts = [height.into(), truth(wants_goals), truth(is_open)];
            Some(Term::compound("stepped", parts))
        }
        ("conclude", [show, outcome]) => {
            let outcome = match outcome.as_str()? {
                "succeeded" => Outcome::Succeeded,
                "failed" => Outcome::Failed,
                _ => Outcome::Stopped("The goal has raised an exception."),
            };
            Some(stage.conclude(number(show)?, outcome).map_or(done, news))
        }
        ("leave_screen", []) => {
            stage.live.close();
            Some(done)
        }
        ("close", [show]) => {
            stage.shows.truncate(number(show)?);
            Some(done)
        }
        _ => None,
    }
}

fn media(medium: &Term, may_write_files: bool) -> Option<Media> {
    match medium.as_compound() {
        Some(("page", [path])) if may_write_files => {
            Some(Media { screen: false, page: Some(path.as_str()?.into()) })
        }
        None if has_screen() => Some(Media { screen: true, page: None }),
        _ => None,
    }
}

fn news(page: Page) -> Term {
    match page {
        Page::Unwritable(path, error) => {
            let parts = [path.display().to_string(), error.to_string()];
            Term::compound("unwritable", parts.map(|part| Term::atom(&part)))
        }
        _ => Term::compound("note", [page.describe().into()]),
    }
}

fn cause(why: &Term) -> Cause {
    let position = |aim: &Term| match aim.as_compound()? {
        ("/", [column, row]) => {
            Some(Position { column: column.try_into().ok()?, row: row.try_into().ok()? })
        }
        _ => None,
    };
    match why.as_compound() {
        Some(("guess", [cell])) => step::candidate(cell)
            .map_or(Cause::Deduction, |(position, value)| Cause::Guess(position, value)),
        Some(("choice", [aim])) => Cause::Choice(position(aim)),
        Some(("binding", [aim])) => Cause::Binding(position(aim)),
        _ => Cause::Deduction,
    }
}

fn origin(term: &Term) -> Option<Origin> {
    let ("origin", [goal, file, line]) = term.as_compound()? else {
        return None;
    };
    let line = usize::try_from(line).ok().filter(|&line| line > 0);
    Some(Origin {
        goal: goal.as_str()?.to_owned(),
        place: file.as_str().map(str::to_owned).zip(line),
    })
}

/// The grid in `cells(States)`, or in triples or rows that a program has reported.
fn picture(term: &Term) -> Option<Grid> {
    let Some(("cells", [states])) = term.as_compound() else {
        return Grid::recognise(term, None);
    };
    let states = states.as_list()?;
    let size = Size::with_cells(states.len())?;
    Grid::from_cells(states.iter().map(|state| cell(state, size)).collect())
}

/// A value, or a domain such as `1..3 \/ 5`. What does not fit the grid is left out.
fn cell(state: &Term, size: Size) -> Cell {
    let side = size.side() as i64;
    if let Some(value) = state.as_int() {
        let fits = (1..=side).contains(&value);
        return if fits { Cell::Value(value as u8) } else { Cell::Empty };
    }
    let mut candidates = Candidates::NONE;
    let mut parts = vec![state];
    while let Some(part) = parts.pop() {
        let (low, high) = match part.as_compound() {
            Some(("..", [low, high])) => (low, high),
            Some((_, [left, right])) => {
                parts.extend([left, right]);
                continue;
            }
            _ => (part, part),
        };
        let values = low.as_int().unwrap_or(1).max(1)..=high.as_int().unwrap_or(side).min(side);
        candidates = values.fold(candidates, |so_far, value| so_far.with(value as u8));
    }
    match candidates {
        Candidates::NONE => Cell::Empty,
        _ => Cell::Marks(candidates),
    }
}

/// Of the first grid and the lists around it, the fullest that could be its puzzle.
fn givens(first: &Grid, others: &[Term]) -> Grid {
    let size = first.size();
    let listed = |term| picture(term).or_else(|| Grid::from_term(term, size).ok());
    let agrees = |(position, value)| first[position].value().is_none_or(|own| own == value);
    let could_be_puzzle =
        |grid: &Grid| grid.size() == size && !grid.is_full() && grid.values().all(agrees);
    let lists = others.iter().filter_map(listed).chain([first.clone()]);
    let fullest = (lists.filter(could_be_puzzle)).max_by_key(|grid| grid.values().count());
    fullest.map_or_else(|| Grid::new(size), |grid| grid.without_marks())
}
