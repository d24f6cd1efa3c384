//! The holes of a domain. Copies share them, so saving a domain and trimming it take no time
//! however many there are.

use std::ops::{self, Deref};
use std::sync::Arc;

use super::domain::Range;

/// Among so many holes, moving them all to make room for one more is quick.
const FEW: usize = 64;

/// A stretch of a shared list.
#[derive(Clone, Debug)]
pub struct Holes {
    list: Option<Arc<Vec<Range>>>,
    start: usize,
    end: usize,
}

impl Deref for Holes {
    type Target = [Range];

    #[inline]
    fn deref(&self) -> &[Range] {
        self.list.as_ref().map_or(&[], |list| &list[self.start..self.end])
    }
}

impl PartialEq for Holes {
    fn eq(&self, other: &Holes) -> bool {
        **self == **other
    }
}

impl Eq for Holes {}

impl FromIterator<Range> for Holes {
    fn from_iter<I: IntoIterator<Item = Range>>(holes: I) -> Holes {
        let list: Vec<Range> = holes.into_iter().collect();
        Holes { start: 0, end: list.len(), list: (!list.is_empty()).then(|| Arc::new(list)) }
    }
}

impl Holes {
    pub const NONE: Holes = Holes { list: None, start: 0, end: 0 };

    pub fn are_many(&self) -> bool {
        self.len() > FEW
    }

    pub fn keep(&mut self, kept: ops::Range<usize>) {
        (self.start, self.end) = (self.start + kept.start, self.start + kept.end);
    }

    /// Puts `new` in the place of some holes. It may have one more than they are.
    pub fn splice(&mut self, old: ops::Range<usize>, new: &[Range]) {
        let count = self.len();
        let Some(list) = self.list.as_mut().and_then(Arc::get_mut) else {
            *self = self[..old.start].iter().chain(new).chain(&self[old.end..]).copied().collect();
            return;
        };
        list.truncate(self.end);
        if count > FEW && old.start < count / 2 {
            // The holes before the change are the fewer, so it is they that move.
            if self.start == 0 {
                list.splice(..0, std::iter::repeat_n((0, 0), count));
                self.start = count;
            }
            let start = self.start + old.len() - new.len();
            list.copy_within(self.start..self.start + old.start, start);
            list[start + old.start..][..new.len()].copy_from_slice(new);
            self.start = start;
        } else {
            list.splice(self.start + old.start..self.start + old.end, new.iter().copied());
        }
        self.end = list.len();
    }
}
