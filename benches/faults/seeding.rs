//! Putting a fault into a program, by its text alone. This knows nothing of the table of edits.
//!
//! The programs have one goal to a line, and their tests come last.

use std::ops::Range;

use fastrand::Rng;
use itertools::Itertools;
use logos::Logos;

type Sow = fn(&Program, &mut Rng) -> Option<Faulty>;

/// The last five are of kinds that no one edit is meant to undo, though some happen to be.
pub const KINDS: &[(&str, Sow)] = &[
    ("another variable", |it, random| it.other_token(random, Token::Variable)),
    ("misspelt variable", |it, random| it.respelt(random, Token::Variable)),
    ("misspelt name", |it, random| it.respelt(random, Token::Name)),
    ("number off by one", |it, random| it.other_number(random, 1..2)),
    ("another operator", Program::other_operator),
    ("swapped arguments", Program::swapped_arguments),
    ("swapped goals", Program::swapped_goals),
    ("extra cut", |it, random| it.extra_goal(random, |_| Some("!".to_owned()))),
    ("foreign goal added", |it, random| it.extra_goal(random, |random| it.any_goal(random))),
    ("repeated clause", Program::repeated_clause),
    ("number far off", |it, random| it.other_number(random, 3..20)),
    ("foreign argument", Program::foreign_argument),
    ("goal replaced", Program::replaced_goal),
    ("goal dropped", Program::dropped_goal),
    ("clause dropped", Program::dropped_clause),
];

const OPERATORS: &[&[&str]] = &[
    &["<", "=<", ">", ">=", "=:=", "=\\="],
    &["+", "-", "*", "//", "mod"],
    &["is", "=", "==", "\\==", "\\="],
    &["#\\=", "#=", "#<"],
    &["|", ","],
];

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"\s+")]
enum Token {
    #[regex("[A-Z][A-Za-z0-9_]*")]
    Variable,
    #[regex("[a-z][A-Za-z0-9_]*")]
    Name,
    #[regex("[0-9]+")]
    Number,
    #[regex(r"[-+*/\\<>=:#.]+|[_|,;!(){}\[\]]")]
    Mark,
}

pub struct Faulty {
    pub text: String,
    /// The lines that count as right, and all those of their clauses, from one.
    pub lines: Vec<usize>,
    pub clause_lines: Vec<usize>,
}

#[derive(Clone)]
pub struct Program {
    lines: Vec<String>,
}

impl Program {
    pub fn read(text: &str) -> Program {
        Program { lines: text.lines().map(str::to_owned).collect() }
    }

    pub fn with_faults(&self, lines: Vec<usize>) -> Faulty {
        let mut clauses = self.clauses();
        clauses.retain(|clause| lines.iter().any(|line| clause.contains(&(line - 1))));
        let clause_lines = clauses.into_iter().flatten().map(|index| index + 1).collect();
        Faulty { text: self.lines.join("\n") + "\n", lines, clause_lines }
    }

    fn clauses(&self) -> Vec<Range<usize>> {
        let (mut clauses, mut start) = (Vec::new(), 0);
        let program = self.lines.iter().take_while(|line| !line.starts_with(":- begin_tests"));
        for (index, line) in program.enumerate() {
            if line.is_empty() || line.starts_with(":-") {
                start = index + 1;
            } else if line.ends_with('.') {
                clauses.push(std::mem::replace(&mut start, index + 1)..index + 1);
            }
        }
        clauses
    }

    fn clause_of(&self, line: usize) -> Range<usize> {
        self.clauses().into_iter().find(|clause| clause.contains(&line)).unwrap()
    }

    fn tokens(&self, lines: impl Iterator<Item = usize>) -> Vec<(Token, usize, Range<usize>)> {
        let of_line = |line: usize| {
            let tokens = Token::lexer(&self.lines[line]).spanned();
            tokens.map(move |(token, span)| (token.unwrap(), line, span))
        };
        lines.flat_map(of_line).collect()
    }

    fn all_tokens(&self) -> Vec<(Token, usize, Range<usize>)> {
        self.tokens(self.clauses().into_iter().flatten())
    }

    fn any_token(&self, random: &mut Rng, kind: Token) -> Option<(usize, Range<usize>)> {
        let tokens = self.all_tokens().into_iter().filter(|token| token.0 == kind);
        random.choice(tokens.collect_vec()).map(|(_, line, span)| (line, span))
    }

    fn replaced(&self, line: usize, span: Range<usize>, text: &str) -> Option<Faulty> {
        let mut changed = self.clone();
        changed.lines[line].replace_range(span, text);
        (changed.lines != self.lines).then(|| changed.with_faults(vec![line + 1]))
    }

    fn other_token(&self, random: &mut Rng, kind: Token) -> Option<Faulty> {
        let (line, span) = self.any_token(random, kind)?;
        let others = self.tokens(self.clause_of(line)).into_iter().filter(|it| it.0 == kind);
        let (_, other_line, other) = random.choice(others.collect_vec())?;
        self.replaced(line, span, &self.lines[other_line][other])
    }

    fn respelt(&self, random: &mut Rng, kind: Token) -> Option<Faulty> {
        let (line, span) = self.any_token(random, kind)?;
        self.replaced(line, span.end..span.end, &random.lowercase().to_string())
    }

    fn other_number(&self, random: &mut Rng, distance: Range<i64>) -> Option<Faulty> {
        let (line, span) = self.any_token(random, Token::Number)?;
        let old: i64 = self.lines[line][span.clone()].parse().ok()?;
        let new = old + random.i64(distance) * random.choice([1, -1])?;
        self.replaced(line, span, &new.abs().to_string())
    }

    fn other_operator(&self, random: &mut Rng) -> Option<Faulty> {
        let family = |(_, line, span): (Token, usize, Range<usize>)| {
            let text = &self.lines[line][span.clone()];
            let family = OPERATORS.iter().find(|family| text != "," && family.contains(&text))?;
            Some((line, span, *family))
        };
        let operators = self.all_tokens().into_iter().filter_map(family).collect_vec();
        let (line, span, family) = random.choice(operators)?;
        self.replaced(line, span, random.choice(family)?)
    }

    /// The arguments of the first head or call on a line.
    fn arguments(&self, line: usize) -> Vec<Range<usize>> {
        let (mut arguments, mut depth, mut start) = (Vec::new(), 0, 0);
        for (at, character) in self.lines[line].char_indices() {
            match (character, depth) {
                ('(', 0) => start = at + 1,
                (',', 1) => arguments.push(std::mem::replace(&mut start, at + 2)..at),
                (')', 1) => return [arguments, vec![start..at; 1]].concat(),
                _ => {}
            }
            depth += i32::from("([".contains(character)) - i32::from(")]".contains(character));
        }
        Vec::new()
    }

    fn any_line(&self, random: &mut Rng) -> Option<usize> {
        random.choice(self.clauses().into_iter().flatten().collect_vec())
    }

    fn swapped_arguments(&self, random: &mut Rng) -> Option<Faulty> {
        let line = self.any_line(random)?;
        let pairs = self.arguments(line).into_iter().array_combinations().collect_vec();
        let ([one, other], text) = (random.choice(pairs)?, &self.lines[line]);
        let swapped = [other.clone(), one.end..other.start, one.clone()].map(|span| &text[span]);
        self.replaced(line, one.start..other.end, &swapped.concat())
    }

    fn foreign_argument(&self, random: &mut Rng) -> Option<Faulty> {
        let (line, other) = (self.any_line(random)?, self.any_line(random)?);
        let text = &self.lines[other][random.choice(self.arguments(other))?];
        self.replaced(line, random.choice(self.arguments(line))?, text)
    }

    /// A line with one goal of a clause's conjunction, and where that goal is on it.
    fn goals(&self) -> Vec<(usize, Range<usize>)> {
        let is_goal = |text: &str| {
            text.starts_with("    ") && !text[4..].starts_with([' ', '(', ')', ';', '-'])
        };
        let lines = self.clauses().into_iter().flatten().filter(|&it| is_goal(&self.lines[it]));
        lines.map(|line| (line, 4..self.lines[line].len() - 1)).collect()
    }

    fn any_goal(&self, random: &mut Rng) -> Option<String> {
        random.choice(self.goals()).map(|(line, span)| self.lines[line][span].to_owned())
    }

    fn replaced_goal(&self, random: &mut Rng) -> Option<Faulty> {
        let (line, span) = random.choice(self.goals())?;
        self.replaced(line, span, &self.any_goal(random)?)
    }

    fn swapped_goals(&self, random: &mut Rng) -> Option<Faulty> {
        let pairs = self.goals().into_iter().tuple_windows().filter(|(a, b)| a.0 + 1 == b.0);
        let ((first, one), (second, other)) = random.choice(pairs.collect_vec())?;
        let mut changed = self.clone();
        changed.lines[first].replace_range(one.clone(), &self.lines[second][other.clone()]);
        changed.lines[second].replace_range(other, &self.lines[first][one]);
        Some(changed.with_faults(vec![first + 1, second + 1]))
    }

    fn extra_goal(
        &self,
        random: &mut Rng,
        goal: impl Fn(&mut Rng) -> Option<String>,
    ) -> Option<Faulty> {
        let (line, _) = random.choice(self.goals())?;
        let mut changed = self.clone();
        changed.lines.insert(line, format!("    {},", goal(random)?));
        Some(changed.with_faults(vec![line + 1]))
    }

    /// The lines on both sides of the gap count as right.
    fn dropped_goal(&self, random: &mut Rng) -> Option<Faulty> {
        let (line, _) = random.choice(self.goals())?;
        let mut changed = self.clone();
        if !changed.lines.remove(line).ends_with('.') {
            return Some(changed.with_faults(vec![line, line + 1]));
        }
        let before = changed.lines[line - 1].trim_end_matches([',', ':', '-', '>', ' ']);
        changed.lines[line - 1] = format!("{before}.");
        Some(changed.with_faults(vec![line]))
    }

    /// The head of either copy counts as right.
    fn repeated_clause(&self, random: &mut Rng) -> Option<Faulty> {
        let clause = random.choice(self.clauses())?;
        let mut changed = self.clone();
        changed.lines.splice(clause.end..clause.end, self.lines[clause.clone()].to_vec());
        Some(changed.with_faults(vec![clause.start + 1, clause.end + 1]))
    }

    /// The first line of what is left of the predicate counts as right.
    fn dropped_clause(&self, random: &mut Rng) -> Option<Faulty> {
        let name = |program: &Program, line: usize| {
            let name = program.lines[line].split('(').next().map(str::to_owned);
            (name, program.arguments(line).len())
        };
        let clause = random.choice(self.clauses())?;
        let mut changed = self.clone();
        changed.lines.drain(clause.clone());
        let mut others = changed.clauses().into_iter();
        let first = others.find(|it| name(&changed, it.start) == name(self, clause.start))?;
        Some(changed.with_faults(vec![first.start + 1]))
    }
}
