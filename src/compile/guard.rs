//! What a look at the arguments can tell of a clause before it runs: that it is sure to fail, or
//! sure to reach its cut. Either way it needs no choice point.

use itertools::Itertools;

use super::Instruction::{self, Guard, GuardInt, GuardTerms, GuardType};
use super::shape::{Action, CutTo, Pattern, Shape, Test, Variable};
use super::{Assembler, Comparison, Key, Label, Probe, TypeTest};

/// Clauses with more arguments than this get no guards.
const MOST_ARGUMENTS: usize = 16;

/// A bit for each argument whose top a switch has found to match that in the head.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Matched(u32);

impl Matched {
    pub fn with(self, argument: u8) -> Matched {
        Matched(self.0 | 1 << argument)
    }

    pub fn has(self, argument: usize) -> bool {
        argument < MOST_ARGUMENTS && self.0 >> argument & 1 == 1
    }

    fn reaches(self, probe: Probe) -> bool {
        probe.part.is_none() || self.has(probe.argument.into())
    }
}

/// A clause's first goal, where that is a test of its arguments.
#[derive(Clone, Copy, PartialEq)]
pub enum LeadingTest {
    Numbers(Comparison, Probe, Probe),
    Int(Comparison, Probe, i32),
    Terms(Comparison, Probe, Probe),
    Type(TypeTest, Probe),
}

/// When a clause whose leading test holds is sure to reach its cut.
#[derive(Clone, Copy, PartialEq)]
pub enum Commit {
    Always,
    /// If this argument is a plain variable, which takes whatever the head has there.
    IfUnbound(u8),
}

enum Argument {
    Variable(Variable),
    /// A constant, or a compound of variables alone.
    Flat(Vec<Variable>),
    Nested,
}

#[derive(Default)]
pub struct Prospect {
    test: Option<LeadingTest>,
    /// The head, if nothing but the leading test stands between it and a cut.
    before_cut: Option<Vec<Argument>>,
}

impl Prospect {
    pub fn of(shape: &Shape) -> Prospect {
        if shape.head.len() > MOST_ARGUMENTS {
            return Prospect::default();
        }
        let test = LeadingTest::of(shape);
        let next = shape.body.get(usize::from(test.is_some()));
        let cuts = next.is_some_and(|goal| matches!(goal.action, Action::Cut(CutTo::Neck)));
        let before_cut = cuts.then(|| shape.head.iter().map(Argument::of).collect());
        Prospect { test, before_cut }
    }

    pub fn test(&self, matched: Matched) -> Option<LeadingTest> {
        self.test.filter(|test| match *test {
            LeadingTest::Numbers(_, left, right) | LeadingTest::Terms(_, left, right) => {
                matched.reaches(left) && matched.reaches(right)
            }
            LeadingTest::Int(_, probe, _) | LeadingTest::Type(_, probe) => matched.reaches(probe),
        })
    }

    /// Whether the leading test fails for an argument with this key, as `N > 0` does for zero.
    pub fn refuses(&self, argument: u8, key: Key) -> bool {
        let (Some(LeadingTest::Int(test, probe, bound)), Some(value)) =
            (self.test, key.cell().as_int())
        else {
            return false;
        };
        probe == Probe { argument, part: None } && !test.holds(value.cmp(&bound.into()))
    }

    /// Whether the clause reaches its cut whatever the other arguments are.
    pub fn is_sure(&self, matched: Matched) -> bool {
        self.test.is_none() && self.commit(matched) == Some(Commit::Always)
    }

    pub fn cuts_after_test(&self, matched: Matched) -> bool {
        self.before_cut.is_some() && self.test(matched).is_some()
    }

    pub fn commit(&self, matched: Matched) -> Option<Commit> {
        let head = self.before_cut.as_ref()?;
        if self.test(matched) != self.test {
            return None;
        }
        let matches_but_for = |output: Option<usize>| {
            let inputs = head.iter().enumerate().filter(|&(at, _)| Some(at) != output);
            let variables = inputs.map(|(at, argument)| match argument {
                Argument::Variable(variable) => Some(std::slice::from_ref(variable)),
                Argument::Flat(variables) if matched.has(at) => Some(&variables[..]),
                _ => None,
            });
            let variables: Option<Vec<_>> = variables.collect();
            variables.is_some_and(|all| all.into_iter().flatten().all_unique())
        };
        if matches_but_for(None) {
            return Some(Commit::Always);
        }
        let output = (0..head.len()).rfind(|&at| !matched.has(at) && matches_but_for(Some(at)))?;
        Some(Commit::IfUnbound(output as u8))
    }
}

impl Argument {
    fn of(pattern: &Pattern) -> Argument {
        match pattern {
            Pattern::Variable(variable) => Argument::Variable(*variable),
            Pattern::Constant(_) => Argument::Flat(Vec::new()),
            Pattern::Compound(_, parts) => {
                let variables: Option<_> = parts.iter().map(Pattern::as_variable).collect();
                variables.map_or(Argument::Nested, Argument::Flat)
            }
            _ => Argument::Nested,
        }
    }
}

impl LeadingTest {
    fn of(shape: &Shape) -> Option<LeadingTest> {
        let probe = |pattern: &Pattern| find(pattern.as_variable()?, &shape.head);
        match &shape.body.first()?.action {
            Action::Test(Test::Type(test, term)) => Some(LeadingTest::Type(*test, probe(term)?)),
            Action::Test(Test::Terms(test, left, right)) => {
                Some(LeadingTest::Terms(*test, probe(left)?, probe(right)?))
            }
            Action::Test(Test::Numbers(test, left, right)) => {
                Some(match (left.as_small_int(), right.as_small_int()) {
                    (_, Some(right)) => LeadingTest::Int(*test, probe(left)?, right),
                    (Some(left), _) => LeadingTest::Int(test.mirrored(), probe(right)?, left),
                    _ => LeadingTest::Numbers(*test, probe(left)?, probe(right)?),
                })
            }
            _ => None,
        }
    }

    pub fn excludes(self, other: LeadingTest) -> bool {
        use LeadingTest::{Int, Numbers, Terms};
        match (self, other) {
            (Numbers(one, a, b), Numbers(other, c, d)) | (Terms(one, a, b), Terms(other, c, d)) => {
                (a, b) == (c, d) && one.excludes(other)
                    || (a, b) == (d, c) && one.excludes(other.mirrored())
            }
            (Int(one, a, b), Int(other, c, d)) if (a, b) == (c, d) => one.excludes(other),
            _ => false,
        }
    }

    /// Appends the instruction that jumps if the test is sure to hold or to fail.
    pub fn emit(self, Label(holds): Label, Label(fails): Label, code: &mut Assembler) {
        let instruction: Instruction = match self {
            LeadingTest::Numbers(test, left, right) => Guard { test, left, right, holds, fails },
            LeadingTest::Int(test, left, right) => GuardInt { test, left, right, holds, fails },
            LeadingTest::Terms(test, left, right) => GuardTerms { test, left, right, holds, fails },
            LeadingTest::Type(test, from) => GuardType { test, from, holds, fails },
        };
        code.push(instruction);
    }
}

/// Where a variable is in the head, if it is an argument or lies just inside one.
fn find(variable: Variable, head: &[Pattern]) -> Option<Probe> {
    let position = |patterns: &[Pattern]| {
        let found = patterns.iter().position(|own| own.as_variable() == Some(variable))?;
        u8::try_from(found).ok()
    };
    if let Some(argument) = position(head) {
        return Some(Probe { argument, part: None });
    }
    head.iter().zip(0..).find_map(|(pattern, argument)| match pattern {
        Pattern::Compound(_, parts) => {
            let part = Some(std::num::NonZero::new(position(parts)?.checked_add(1)?)?);
            Some(Probe { argument, part })
        }
        _ => None,
    })
}
