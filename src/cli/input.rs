//! The INPUT arguments of a command, as one stream of puzzles.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use gridlog::Engine;
use gridlog::puzzle::{Alphabet, Grid, Puzzle, ReadOptions, Reader, Size};
use gridlog::toplevel::named_puzzle;

/// The options that settle input which can be read in two ways.
#[derive(Clone, Copy, clap::Args)]
pub struct InputOptions {
    /// The side of every grid, where the input leaves it in doubt
    #[arg(long, value_parser = parse_side)]
    size: Option<Size>,

    /// How the values are spelt: 0-F, 1-9A-G, A-P, numbers, or any symbols in order
    #[arg(long, value_name = "ALPHABET")]
    symbols: Option<Alphabet>,
}

impl InputOptions {
    pub fn empty_puzzle(self) -> Puzzle {
        let mut puzzle = Puzzle::new(Grid::new(self.size.unwrap_or(Size::CLASSIC)));
        puzzle.alphabet = self.symbols.unwrap_or_default();
        puzzle
    }
}

pub fn parse_side(text: &str) -> Result<Size, String> {
    let side = text.parse().map_err(|_| "write a number such as 9")?;
    // A prime size is for the rules to refuse, as they may need no boxes.
    let size = if side < Size::MIN { Size::new(side) } else { Size::any(side) };
    size.map_err(|error| error.to_string())
}

/// A puzzle, or why there is none in its place.
pub struct Entry {
    /// Its place among all the input's puzzles, from 1.
    pub number: u64,
    origin: Arc<str>,
    line: Option<usize>,
    pub puzzle: Result<Puzzle, String>,
}

impl Entry {
    /// A line for standard error that begins with where the puzzle came from.
    pub fn message(&self, text: &str) -> String {
        match self.line {
            Some(line) => format!("{}:{line}: {text}", self.origin),
            None => format!("{}: {text}", self.origin),
        }
    }

    /// What to call the puzzle in a heading.
    pub fn title(&self) -> &str {
        let name = self.puzzle.as_ref().ok().and_then(|it| it.name.as_deref());
        name.unwrap_or(&self.origin)
    }

    /// The same for a page that others will see, and so without folders or `<argument>`.
    pub fn heading(&self) -> String {
        match &self.puzzle {
            Ok(Puzzle { name: Some(name), .. }) => name.clone(),
            Ok(puzzle) if self.origin.starts_with('<') => {
                format!("A {} puzzle", puzzle.grid.size())
            }
            _ => Path::new(&*self.origin).file_name().unwrap_or_default().display().to_string(),
        }
    }
}

enum Source {
    StandardInput,
    File,
    Pasted(String),
    Settled(Box<Result<Puzzle, String>>),
}

/// Files are opened one at a time, as their turn comes.
pub struct Inputs {
    /// A note for the first puzzle that has no clues.
    pub note_if_classic: Option<String>,
    options: ReadOptions,
    waiting: VecDeque<(Arc<str>, Source)>,
    open: Option<(Arc<str>, Reader<'static>)>,
    count: u64,
    /// The size of the input, if all of it is in ordinary files.
    total_bytes: Option<u64>,
    bytes_read: Arc<AtomicU64>,
}

impl Inputs {
    /// Each argument is a file, `-`, the name of a puzzle that `engine` knows, or a puzzle.
    /// None at all means standard input, unless that is a terminal.
    pub fn new(arguments: &[String], options: InputOptions, engine: &mut Engine) -> Inputs {
        let options = ReadOptions { size: options.size, symbols: options.symbols };
        let mut waiting: VecDeque<_> =
            (arguments.iter()).map(|argument| source(argument, options, engine)).collect();
        if arguments.is_empty() {
            waiting.push_back(match io::stdin().is_terminal() {
                true => settled("gridlog", "give a file, a puzzle's name or a puzzle"),
                false => source("-", options, engine),
            });
        }
        let length = |(origin, source): &(Arc<str>, Source)| match source {
            Source::File => Path::new(&**origin).metadata().ok().filter(|it| it.is_file()),
            _ => None,
        };
        Inputs {
            note_if_classic: None,
            total_bytes: waiting.iter().map(|it| Some(length(it)?.len())).sum(),
            options,
            waiting,
            open: None,
            count: 0,
            bytes_read: Arc::default(),
        }
    }

    /// Whether the next puzzle can be had without waiting on a pipe.
    pub fn is_at_hand(&self) -> bool {
        (self.open.as_ref()).is_some_and(|(_, reader)| reader.buffered_bytes() > 0)
    }

    /// The share of the input that has been read, if its size is known.
    pub fn share_read(&self) -> Option<f64> {
        let unread = self.open.as_ref().map_or(0, |(_, reader)| reader.buffered_bytes());
        let read = self.bytes_read.load(Ordering::Relaxed).saturating_sub(unread as u64);
        Some(read as f64 / self.total_bytes?.max(1) as f64)
    }

    fn entry(
        &mut self,
        origin: Arc<str>,
        line: Option<usize>,
        mut puzzle: Result<Puzzle, String>,
    ) -> Entry {
        if let Ok(puzzle) = &mut puzzle
            && let Some(note) = self.note_if_classic.take_if(|_| puzzle.clues.is_empty())
        {
            puzzle.add_note(&note);
        }
        self.count += 1;
        Entry { number: self.count, origin, line, puzzle }
    }
}

impl Iterator for Inputs {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        loop {
            if let Some((origin, reader)) = &mut self.open {
                let origin = origin.clone();
                match reader.next() {
                    Some(Ok(puzzle)) => {
                        return Some(self.entry(origin, Some(puzzle.line), Ok(puzzle)));
                    }
                    Some(Err(error)) => {
                        return Some(self.entry(origin, error.line, Err(error.cause)));
                    }
                    None => self.open = None,
                }
            }
            let (origin, source) = self.waiting.pop_front()?;
            let reader = match source {
                Source::StandardInput => Reader::new(io::stdin(), self.options),
                Source::Pasted(text) => Reader::new(Cursor::new(text), self.options),
                Source::File => match File::open(&*origin) {
                    Ok(file) => Reader::new(Counted(file, self.bytes_read.clone()), self.options),
                    Err(error) => return Some(self.entry(origin, None, Err(error.to_string()))),
                },
                Source::Settled(puzzle) => return Some(self.entry(origin, None, *puzzle)),
            };
            self.open = Some((origin, reader));
        }
    }
}

/// A file that adds what is read from it to a total.
struct Counted(File, Arc<AtomicU64>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}

fn settled(origin: &str, cause: &str) -> (Arc<str>, Source) {
    (origin.into(), Source::Settled(Err(cause.to_owned()).into()))
}

fn source(argument: &str, options: ReadOptions, engine: &mut Engine) -> (Arc<str>, Source) {
    let count = |test: fn(&char) -> bool| argument.chars().filter(test).count();
    let is_name = argument.starts_with(char::is_lowercase)
        && count(|&c| !c.is_alphanumeric() && c != '_') == 0;
    let is_pasted = || {
        let mut reader = Reader::new(argument.as_bytes(), options);
        let cell_count = count(|c| c.is_ascii_digit() || ".\n".contains(*c));
        reader.any(|it| it.is_ok())
            || cell_count >= 12 && count(|c| c.is_alphabetic()) < 3
            || argument.contains(['\n', '['])
            || ["N4Ig", "://"].iter().any(|sign| argument.contains(sign))
    };
    let path = Path::new(argument);
    if argument == "-" {
        ("<stdin>".into(), Source::StandardInput)
    } else if path.exists() && !path.is_dir() {
        (argument.into(), Source::File)
    } else if let Some(puzzle) = is_name.then(|| named_puzzle(engine, argument, options)).flatten()
    {
        (argument.into(), Source::Settled(puzzle.into()))
    } else if path.is_dir() {
        settled(argument, "this is a folder: name the files in it")
    } else if is_pasted() {
        ("<argument>".into(), Source::Pasted(argument.to_owned()))
    } else if is_name {
        settled(argument, "there is no such file, and no puzzle of that name")
    } else {
        settled(argument, "there is no such file")
    }
}
