//! Playing at the keyboard.

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crossterm::event::KeyCode;
use gridlog::counted;
use gridlog::puzzle::{Candidates, Position, Style};
use gridlog::toplevel::Stop;
use gridlog::toplevel::game::{Game, Hint, Scene, State};

use super::animation::Animation;
use crate::screen::{Key, Screen};
use crate::setup;

const KEYS: [(&str, &str); 7] = [
    ("←↑↓→", "move"),
    ("u", "undo"),
    ("r", "redo"),
    ("h", "hint"),
    ("f", "finish by guessing"),
    ("s", "save"),
    ("q", "quit"),
];

enum Mode {
    Moving,
    /// The first digit of a value that may have two.
    Typing(char),
    Hinting(Hint),
    /// The name of the file to save to, so far.
    Naming(String),
    /// Saving would replace this file.
    Confirming(PathBuf),
}

struct Play<'a> {
    game: &'a mut Game,
    screen: Screen,
    mode: Mode,
    cursor: Position,
    message: String,
    culprit: Option<Position>,
    /// The file that the player has chosen, which may be replaced without asking.
    save_path: Option<PathBuf>,
    unused_key: Option<Key>,
}

pub fn play(game: &mut Game, save: Option<&Path>) -> io::Result<()> {
    game.rules.watch();
    let first_open = game.state().grid.iter().find(|it| it.1.value().is_none());
    let mut play = Play {
        cursor: first_open.map_or(Position { column: 1, row: 1 }, |(position, _)| position),
        message: welcome(game),
        game,
        screen: Screen::open()?,
        mode: Mode::Moving,
        culprit: None,
        save_path: save.map(Path::to_owned),
        unused_key: None,
    };
    loop {
        play.draw()?;
        let key = match play.unused_key.take() {
            Some(key) => Some(key),
            None => play.screen.key(None)?,
        };
        match key {
            Some(Key::Pressed(code)) if play.press(code).is_continue() => {}
            None | Some(Key::Resized) => {}
            Some(_) => return Ok(()),
        }
    }
}

fn welcome(game: &Game) -> String {
    let side = game.puzzle.grid.size().side() as u8;
    let (first, last) = (game.spell(1).to_uppercase(), game.spell(side).to_uppercase());
    let manner = match last.parse::<u8>() {
        Ok(_) => "",
        Err(_) => ", with letters as capitals",
    };
    let rules: String = game.puzzle.drawing.captions().map(|it| format!(" {it}")).collect();
    format!("Type a value from {first} to {last}{manner}.{rules}")
}

impl Play<'_> {
    fn draw(&mut self) -> io::Result<()> {
        let (cancel, enter) = (("Esc", "cancel"), |action| ("Enter", action));
        let (message, keys) = match &self.mode {
            Mode::Moving => (self.remark(), KEYS.to_vec()),
            Mode::Typing(digit) => {
                (format!("{} = {digit}_", self.cursor), vec![enter("done"), cancel])
            }
            Mode::Hinting(hint) => {
                let sentence = hint.step.sentence.trim_end_matches('.');
                (
                    format!("Hint ({}): {sentence}.", hint.technique),
                    vec![enter("take this step"), cancel],
                )
            }
            Mode::Naming(name) => (
                format!("Save as [{}]: {name}_", self.usual_path().display()),
                vec![enter("save"), cancel],
            ),
            Mode::Confirming(path) => {
                (format!("{} exists. Replace it?", path.display()), vec![("y", "yes"), ("n", "no")])
            }
        };
        let styles = self.culprit.map(|position| (position, Style::Conflict));
        let hint = match &self.mode {
            Mode::Hinting(hint) => Some(&hint.step),
            _ => None,
        };
        let scene = Scene {
            puzzle: &self.game.puzzle,
            state: self.game.state(),
            cursor: Some(self.cursor).filter(|_| hint.is_none()),
            styles: styles.as_slice(),
            hint,
            message: &message,
        };
        super::draw(&mut self.screen, &scene, &keys)
    }

    /// The last key's message, or else what there is to say about the position.
    fn remark(&self) -> String {
        let state = self.game.state();
        match state.contradictions().next() {
            _ if !self.message.is_empty() => self.message.clone(),
            Some(cell) => format!("Contradiction: no value is left for {cell}. Press u to undo."),
            None if state.grid.is_full() => "Solved!".to_owned(),
            None => self.game.puzzle.drawing.clues_at(self.cursor).collect::<Vec<_>>().join("; "),
        }
    }

    fn press(&mut self, code: KeyCode) -> ControlFlow<()> {
        self.message.clear();
        self.culprit = None;
        match (std::mem::replace(&mut self.mode, Mode::Moving), code) {
            (_, KeyCode::Esc) | (Mode::Typing(_), KeyCode::Backspace) => {}
            (Mode::Typing(first), KeyCode::Char(second @ '0'..='9')) => {
                self.enter(&format!("{first}{second}"));
            }
            (Mode::Typing(digit), _) => {
                self.enter(&digit.to_string());
                if let KeyCode::Left | KeyCode::Right | KeyCode::Up | KeyCode::Down = code {
                    return self.command(code);
                }
            }
            (Mode::Hinting(hint), KeyCode::Enter | KeyCode::Char('h' | '?')) => {
                let (grid, entered) = (hint.after, self.game.state().entered.clone());
                self.game.move_to(State { grid, entered });
            }
            (Mode::Naming(name), _) => self.edit_name(name, code),
            (Mode::Confirming(path), KeyCode::Char('y' | 'Y')) => self.save(path),
            (Mode::Confirming(_), _) => self.mode = Mode::Naming(String::new()),
            (Mode::Moving | Mode::Hinting(..), _) => return self.command(code),
        }
        ControlFlow::Continue(())
    }

    fn command(&mut self, code: KeyCode) -> ControlFlow<()> {
        match code {
            KeyCode::Left => self.move_by(-1, 0),
            KeyCode::Right => self.move_by(1, 0),
            KeyCode::Up => self.move_by(0, -1),
            KeyCode::Down => self.move_by(0, 1),
            KeyCode::Char('q') => return ControlFlow::Break(()),
            KeyCode::Char('u') | KeyCode::Backspace => {
                let has_moved = self.game.undo();
                self.say_unless(has_moved, "There is nothing to undo.");
            }
            KeyCode::Char('r') => {
                let has_moved = self.game.redo();
                self.say_unless(has_moved, "There is nothing to redo.");
            }
            KeyCode::Char('s') => self.mode = Mode::Naming(String::new()),
            KeyCode::Char(_) if self.is_over() => {}
            KeyCode::Char('h' | '?') => self.hint(),
            KeyCode::Char('f') => self.finish(),
            KeyCode::Char(symbol) if self.starts_a_longer_value(symbol) => {
                self.mode = Mode::Typing(symbol);
            }
            KeyCode::Char(symbol) => self.enter(&symbol.to_string()),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn say_unless(&mut self, is_fine: bool, message: &str) {
        if !is_fine {
            self.message = message.to_owned();
        }
    }

    /// Whether the position is solved or contradictory, as its remark then says.
    fn is_over(&self) -> bool {
        let state = self.game.state();
        state.grid.is_full() || state.contradictions().next().is_some()
    }

    fn move_by(&mut self, across: i8, down: i8) {
        let side = self.game.puzzle.grid.size().side() as i8;
        let wrapped = |place: u8, step: i8| (place as i8 - 1 + step).rem_euclid(side) as u8 + 1;
        self.cursor = Position {
            column: wrapped(self.cursor.column, across),
            row: wrapped(self.cursor.row, down),
        };
    }

    fn starts_a_longer_value(&self, digit: char) -> bool {
        let values = Candidates::all(self.game.puzzle.grid.size()).iter();
        let mut spellings = values.map(|value| self.game.spell(value));
        spellings.any(|spelling| spelling.len() > 1 && spelling.starts_with(digit))
    }

    fn enter(&mut self, word: &str) {
        let Some(value) = self.game.value_of(word) else {
            self.message = format!("\"{word}\" is not a value. {}", welcome(self.game));
            return;
        };
        match self.game.with_entry(self.cursor, value) {
            Ok(state) => {
                let mut animation = Animation::brief(&mut self.screen, &self.game.puzzle, &state);
                let outcome = self.game.cascade_from(state, &mut |it| animation.show(it));
                self.unused_key = animation.unused_key;
                self.message = outcome.err().map(|error| error.to_string()).unwrap_or_default();
            }
            Err(refusal) => (self.message, self.culprit) = (refusal.reason + ".", refusal.culprit),
        }
    }

    fn hint(&mut self) {
        let state = self.game.state().clone();
        let mut animation = Animation::brief(&mut self.screen, &self.game.puzzle, &state);
        let outcome = self.game.rules.hint(&state.grid, &mut |_| animation.show(None));
        self.unused_key = animation.unused_key;
        match outcome {
            Ok(hint) => self.mode = Mode::Hinting(hint),
            Err(Stop::NoMore) => {
                self.message = "No technique applies here. Try a value, or press f.".into()
            }
            Err(error) => self.message = error.to_string(),
        }
    }

    fn finish(&mut self) {
        let state = self.game.state().clone();
        let mut animation = Animation::lengthy(&mut self.screen, &self.game.puzzle, &state);
        let outcome = self.game.rules.finish(&state.grid, &mut |it| animation.show(it));
        let guesses = counted(animation.guesses.count, "guess");
        self.message = match outcome {
            Ok(grid) => {
                self.game.move_to(State { grid, ..state });
                match self.game.rules.is_variant() {
                    true => "Solved by the constraints.".to_owned(),
                    false => format!("Solved, with {guesses}."),
                }
            }
            Err(Stop::NoMore) => "There is no solution from here. Press u to undo.".to_owned(),
            Err(stop) if stop.is_interrupt() => format!("Stopped after {guesses}."),
            Err(error) => error.to_string(),
        };
    }

    fn usual_path(&self) -> PathBuf {
        self.save_path.clone().unwrap_or_else(|| "sudoku.txt".into())
    }

    fn edit_name(&mut self, mut name: String, code: KeyCode) {
        match code {
            KeyCode::Enter => {
                let path = if name.is_empty() { self.usual_path() } else { name.into() };
                match path.exists() && self.save_path.as_ref() != Some(&path) {
                    true => self.mode = Mode::Confirming(path),
                    false => self.save(path),
                }
                return;
            }
            KeyCode::Backspace => _ = name.pop(),
            KeyCode::Char(character) => name.push(character),
            _ => {}
        }
        self.mode = Mode::Naming(name);
    }

    fn save(&mut self, path: PathBuf) {
        match setup::write_file(&path, &self.game.to_text()) {
            Ok(()) => {
                self.message = format!("Saved to {}.", path.display());
                self.save_path = Some(path);
            }
            Err(cause) => self.message = cause,
        }
    }
}
