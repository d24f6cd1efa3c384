//! A connective between two truths, with a third for the result.

use super::prelude::*;

/// Bit `2x + y` of a connective's number is its value for `x` and `y`. The shorter names are those
/// that SICStus uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(const_into_str)]
pub enum Connective {
    #[strum(to_string = "#/\\")]
    And = 0b1000,
    #[strum(to_string = "#\\/")]
    Or = 0b1110,
    #[strum(to_string = "#\\")]
    Xor = 0b0110,
    #[strum(to_string = "#==>", serialize = "#=>")]
    Implies = 0b1011,
    #[strum(to_string = "#<==>", serialize = "#<=>")]
    Equivalent = 0b1001,
}

/// `x connective y #<==> z`, over variables that are 0 or 1. Domain consistent.
pub struct Boolean {
    connective: Connective,
    vars: [Var; 3],
}

impl Boolean {
    pub fn new(connective: Connective, vars: [Var; 3]) -> Boolean {
        Boolean { connective, vars }
    }
}

impl Propagator for Boolean {
    fn vars(&self) -> &[Var] {
        &self.vars
    }

    fn watch(&self) -> Watch {
        Watch::Bounds
    }

    fn propagate(&mut self, space: &mut Space) -> Narrowed<Status> {
        // Sets of rows of the truth table: those in which each variable is 1.
        let ones = [0b1100, 0b1010, self.connective as u8];
        let mut rows = 0b1111;
        for (var, ones) in self.vars.into_iter().zip(ones) {
            rows &= match space.word(var) {
                0b01 => !ones,
                0b10 => ones,
                _ => !0,
            };
        }
        let mut combinations = 1;
        for (var, ones) in self.vars.into_iter().zip(ones) {
            let values = u64::from(rows & !ones != 0) | u64::from(rows & ones != 0) << 1;
            space.keep_bits(var, values)?;
            combinations *= values.count_ones();
        }
        Ok(Status::entailed_if(combinations == rows.count_ones()))
    }

    fn goal(&self, terms: &mut Terms) -> Option<Cell> {
        let [x, y, z] = self.vars.map(|var| terms.var(var));
        let formula = match self.connective {
            Connective::Xor if y == Cell::int(1) => terms.term("#\\", &[x]),
            connective => terms.term(connective.into_str(), &[x, y]),
        };
        Some(match z.as_int() {
            Some(1) => formula,
            _ => terms.term("#<==>", &[formula, z]),
        })
    }

    fn is_formula(&self) -> bool {
        true
    }
}
