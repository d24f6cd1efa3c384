//! A clause as the compiler sees it. Patterns and nesting are shallow, so walking them may recurse.

use super::{Comparison, InlineBuiltin, PredicateId, TypeTest};
use crate::syntax::Span;
use crate::term::{Cell, Functor, Record};

/// A variable's number within its clause.
pub type Variable = usize;

pub struct Shape {
    pub head: Vec<Pattern>,
    pub body: Vec<Goal>,
    pub variables: Vec<Usage>,
    /// The variable that holds the clause's cut barrier, if a cut follows a call.
    pub barrier: Option<Variable>,
    /// The most arguments that the head or any call has.
    pub widest: usize,
}

#[derive(Clone, Default)]
pub struct Usage {
    pub occurrences: usize,
    /// Whether it must outlive a call or a choice point, and so lives in the frame.
    pub permanent: bool,
    /// The argument register that it is first passed in.
    pub passed_in: Option<usize>,
}

pub enum Pattern {
    Variable(Variable),
    Constant(Cell),
    Float(f64),
    Compound(Functor, Vec<Pattern>),
    /// A string, a big integer, or a large ground term.
    Ground(Record),
    /// A large term, recorded as the first argument of a compound whose others are its variables.
    Template(Record, Vec<Variable>),
}

impl Pattern {
    pub fn mentions(&self, variable: Variable) -> bool {
        match self {
            Pattern::Variable(other) => *other == variable,
            Pattern::Constant(_) | Pattern::Float(_) | Pattern::Ground(_) => false,
            Pattern::Compound(_, args) => args.iter().any(|arg| arg.mentions(variable)),
            Pattern::Template(_, variables) => variables.contains(&variable),
        }
    }

    pub fn as_variable(&self) -> Option<Variable> {
        match *self {
            Pattern::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    pub fn as_compound(&self) -> Option<(Functor, &[Pattern])> {
        match self {
            Pattern::Compound(functor, args) => Some((*functor, args)),
            _ => None,
        }
    }

    /// The value, if this is an integer small enough to stand in an instruction.
    pub fn as_small_int(&self) -> Option<i32> {
        match self {
            Pattern::Constant(constant) => constant.as_int()?.try_into().ok(),
            _ => None,
        }
    }
}

pub struct Goal {
    pub action: Action,
    pub span: Option<Span>,
}

pub enum Action {
    Call(PredicateId, Vec<Pattern>),
    Inline(InlineBuiltin, Vec<Pattern>),
    Unify(Pattern, Pattern),
    Is(Pattern, Pattern),
    Test(Test),
    Cut(CutTo),
    Fail,
    /// Keeps the call before it from being a last call, as in `p :- q, true`.
    True,
    Branch(Branch),
}

/// A goal that binds nothing, so that its failure can be a jump.
pub enum Test {
    Numbers(Comparison, Pattern, Pattern),
    Terms(Comparison, Pattern, Pattern),
    Type(TypeTest, Pattern),
}

#[derive(Clone, Copy)]
pub enum CutTo {
    /// The barrier, still in its register.
    Neck,
    /// Just below the level in a variable.
    Level(Variable),
    /// Just above it: a cut inside a condition.
    Inside(Variable),
}

/// A chain of disjunctions and if-then-elses.
pub struct Branch {
    pub arms: Vec<Arm>,
    pub last: Vec<Goal>,
    /// The variables that occur in here and again afterwards, which every arm must leave set.
    pub escaping: Vec<Variable>,
}

pub struct Arm {
    pub kind: ArmKind,
    pub condition: Vec<Goal>,
    pub body: Vec<Goal>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ArmKind {
    /// The condition is all tests, so no choice point is needed.
    Tested,
    /// The condition runs under a choice point, whose level the variable holds.
    Committed(Variable),
    Soft(Variable),
    /// One side of a plain disjunction, with no condition.
    Open,
}
