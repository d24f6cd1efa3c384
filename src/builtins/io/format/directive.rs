//! The grammar of format strings.

use nom::branch::alt;
use nom::bytes::complete::is_not;
use nom::character::complete::{anychar, char, usize};
use nom::combinator::{opt, value};
use nom::sequence::preceded;
use nom::{IResult, Parser};

/// What stands between a tilde and its letter.
#[derive(Clone, Copy)]
pub enum Parameter {
    Given(usize),
    /// `*`: the next argument gives it.
    Starred,
}

#[derive(Clone, Copy)]
pub enum Piece<'a> {
    Text(&'a str),
    Directive(Option<Parameter>, char),
    /// A tilde that the string ends too soon after.
    Unfinished,
}

fn piece(input: &str) -> IResult<&str, Piece<'_>, ()> {
    let parameter = alt((
        usize.map(Parameter::Given),
        preceded(char('`'), anychar).map(|fill| Parameter::Given(fill as usize)),
        value(Parameter::Starred, char('*')),
    ));
    // A colon asks for the locale's way of writing numbers, and there is only one here.
    let letter = preceded(opt(char(':')), anychar);
    alt((
        is_not("~").map(Piece::Text),
        (char('~'), opt(parameter), letter).map(|(_, size, letter)| Piece::Directive(size, letter)),
        value(Piece::Unfinished, char('~')),
    ))
    .parse(input)
}

pub fn pieces(mut format: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let (rest, piece) = piece(format).ok()?;
        format = rest;
        Some(piece)
    })
}
