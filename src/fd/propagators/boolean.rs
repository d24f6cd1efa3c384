//! A connective between two truths, with a third for the result.

use super::prelude::*;

/// Bit `2x + y` of a connective's number is its value for `x` and `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connective {
    And = 0b1000,
    Or = 0b1110,
    Xor = 0b0110,
    Implies = 0b1011,
    Equivalent = 0b1001,
}

impl Connective {
    const ALL: [Connective; 5] = [Self::And, Self::Or, Self::Xor, Self::Implies, Self::Equivalent];

    pub fn name(self) -> &'static str {
        match self {
            Connective::And => "#/\\",
            Connective::Or => "#\\/",
            Connective::Xor => "#\\",
            Connective::Implies => "#==>",
            Connective::Equivalent => "#<==>",
        }
    }

    /// Also knows the shorter names that SICStus uses.
    pub fn named(name: &str) -> Option<Connective> {
        let name = match name {
            "#=>" => "#==>",
            "#<=>" => "#<==>",
            name => name,
        };
        let is_named = |connective: &Connective| connective.name() == name;
        Connective::ALL.into_iter().find(is_named)
    }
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
            connective => terms.term(connective.name(), &[x, y]),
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
