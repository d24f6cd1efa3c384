//! Variables that all differ, kept so by matching them with values (Régin's method).
//!
//! Give every variable a value of its own, its mate, and draw an arrow from each mate to the
//! other values of its variable. A variable can move along an arrow only if the variables that it
//! displaces can move on, round a cycle or to a value that nobody has. Other arrows are removed.

use super::prelude::*;
use super::wide_matching;
use crate::fd::domain::{bits, is_single};

/// Domain consistent. It looks only at open variables, so an `AllDifferent` over the same
/// variables must be posted with it.
pub struct AllDistinct {
    vars: Vec<Var>,
    /// The last matching found. Backtracking leaves most of it valid, so it is only repaired.
    mates: Vec<i64>,
    is_part: bool,
}

impl AllDistinct {
    pub fn new(vars: Vec<Var>, is_part: bool) -> AllDistinct {
        let mates = vec![0; vars.len()];
        AllDistinct { vars, mates, is_part }
    }
}

impl Propagator for AllDistinct {
    fn vars(&self) -> &[Var] {
        &self.vars
    }

    fn watch(&self) -> Watch {
        Watch::Domain
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn propagate(&mut self, space: &mut Space) -> Narrowed<Status> {
        let (mut open, mut wide) = (0u64, false);
        for &var in self.vars.iter().rev() {
            let word = space.word(var);
            open = open << 1 | u64::from(!is_single(word));
            wide |= word == 0;
        }
        if wide || self.vars.len() > 64 {
            wide_matching::narrow(space, &self.vars, &mut self.mates)?;
        } else if open.count_ones() > 2 {
            self.narrow_words(space, open)?;
        }
        Ok(Status::Settled)
    }

    fn is_part(&self) -> bool {
        self.is_part
    }

    fn goal(&self, terms: &mut Terms) -> Option<Cell> {
        terms.domains.has_two_open(&self.vars).then(|| {
            let list = terms.list(&self.vars);
            terms.term("all_distinct", &[list])
        })
    }
}

/// A matching on values from 0 to 63, in which a set of values is a word.
struct Matching {
    /// The values that are some variable's mate.
    taken: u64,
    /// For each taken value, the position of its variable.
    owner: [u8; 64],
    /// For each taken value, the domain of its variable.
    arrows: [u64; 64],
}

impl AllDistinct {
    /// `open` has a bit for the position of each open variable.
    fn narrow_words(&mut self, space: &mut Space, open: u64) -> Narrowed {
        let mut matching = Matching { taken: 0, owner: [0; 64], arrows: [0; 64] };
        let (mut values, mut unmatched) = (0, 0);
        for position in bits(open) {
            let (word, mate) = (space.word(self.vars[position]), self.mates[position] & 63);
            values |= word;
            if word & !matching.taken & 1 << mate != 0 {
                matching.pair(position, word, mate as usize);
            } else {
                unmatched |= 1 << position;
            }
        }
        for position in bits(unmatched) {
            matching.augment(position, space.word(self.vars[position]), &mut self.mates)?;
        }

        let mut rest = values;
        let mut component = matching.reaching(values & !matching.taken, matching.taken);
        while component != values {
            for mate in bits(component & matching.taken) {
                if matching.arrows[mate] & !component != 0 {
                    space.keep_bits(self.vars[usize::from(matching.owner[mate])], component)?;
                }
            }
            rest &= !component;
            if rest == 0 {
                break;
            }
            let start = rest & rest.wrapping_neg();
            component = matching.reaching(start, matching.reached(start, rest));
        }
        Ok(())
    }
}

impl Matching {
    #[inline]
    fn pair(&mut self, position: usize, domain: u64, mate: usize) {
        self.taken |= 1 << mate;
        self.owner[mate] = position as u8;
        self.arrows[mate] = domain;
    }

    /// Finds a mate for a variable, moving as few others as possible.
    fn augment(&mut self, position: usize, domain: u64, mates: &mut [i64]) -> Narrowed {
        let mut came_from = [0u8; 64];
        let (mut seen, mut unexplored) = (domain, domain);
        while seen & !self.taken == 0 {
            let value = bits(unexplored).next().ok_or(Stop::Conflict)?;
            let new = self.arrows[value] & !seen;
            for next in bits(new) {
                came_from[next] = value as u8;
            }
            seen |= new;
            unexplored ^= new | 1 << value;
        }
        let mut vacant = (seen & !self.taken).trailing_zeros() as usize;
        while domain & 1 << vacant == 0 {
            let left = usize::from(came_from[vacant]);
            let mover = usize::from(self.owner[left]);
            self.pair(mover, self.arrows[left], vacant);
            mates[mover] = vacant as i64;
            vacant = left;
        }
        self.pair(position, domain, vacant);
        mates[position] = vacant as i64;
        Ok(())
    }

    /// The values in `within` that arrows lead to from `start`.
    #[inline]
    fn reached(&self, start: u64, within: u64) -> u64 {
        let (mut reached, mut explored) = (start, 0);
        while reached != explored && reached != within {
            let value = (reached & !explored).trailing_zeros() as usize % 64;
            explored |= 1 << value;
            reached |= self.arrows[value] & within;
        }
        reached
    }

    /// The values of `goal`, and those in `within` from which arrows lead to them.
    #[inline]
    fn reaching(&self, goal: u64, within: u64) -> u64 {
        let (mut reaching, mut before) = (goal, 0);
        while reaching != before {
            before = reaching;
            for value in bits(within & !reaching) {
                reaching |= u64::from(self.arrows[value] & reaching != 0) << value;
            }
        }
        reaching
    }
}
