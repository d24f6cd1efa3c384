//! Arithmetic: what `is/2` can evaluate. A function is one row in `integer`, `rational`
//! or `real`.

mod digits;
mod integer;
mod operator;
mod quick;
mod rational;
mod real;

use rustc_hash::FxHashMap;

pub use operator::Operator;
pub use quick::as_floats;

use crate::io::Host;
use crate::term::{Atoms, Cell, Deadline, Fault, Functor, Heap, Number, Outcome, View};

#[derive(Clone, Copy)]
enum Function {
    Constant(fn(&mut Evaluator) -> Outcome<Number>),
    Unary(fn(&mut Evaluator, Number) -> Outcome<Number>),
    Binary(fn(&mut Evaluator, Number, Number) -> Outcome<Number>),
    /// A function of one float.
    Real(fn(f64) -> f64),
}

enum Step {
    Evaluate(Cell),
    Apply(Functor, Function),
}

/// What arithmetic keeps between evaluations.
pub struct Arithmetic {
    functions: FxHashMap<Functor, Function>,
    pub random: fastrand::Rng,
    /// The flag `iso`, under which `/` and `**` always give floats.
    pub is_iso: bool,
    /// The flag `prefer_rationals`, under which `/` and negative powers of integers are exact.
    pub prefers_rationals: bool,
    steps: Vec<Step>,
    values: Vec<Number>,
}

impl Arithmetic {
    pub fn new(atoms: &mut Atoms, seed: u64) -> Arithmetic {
        let rows = integer::FUNCTIONS.iter().chain(rational::FUNCTIONS).chain(real::FUNCTIONS);
        let functions = rows.map(|&(name, function)| {
            let arity = match function {
                Function::Constant(_) => 0,
                Function::Unary(_) | Function::Real(_) => 1,
                Function::Binary(_) => 2,
            };
            (atoms.pinned(name).with_arity(arity), function)
        });
        Arithmetic {
            functions: functions.collect(),
            random: fastrand::Rng::with_seed(seed),
            is_iso: false,
            prefers_rationals: false,
            steps: Vec::new(),
            values: Vec::new(),
        }
    }

    pub fn is_function(&self, functor: Functor) -> bool {
        self.functions.contains_key(&functor)
    }

    pub fn functors(&self) -> impl Iterator<Item = Functor> {
        self.functions.keys().copied()
    }

    /// Whether a function of this name may give another value each time.
    pub fn is_unrepeatable(name: &str) -> bool {
        matches!(name, "random" | "random_float" | "cputime" | "realtime")
    }
}

/// Everything that an evaluation may touch.
pub struct Evaluator<'a> {
    pub state: &'a mut Arithmetic,
    pub heap: &'a mut Heap,
    pub host: &'a dyn Host,
    /// Refuses an integer of so many bytes before it is computed.
    pub afford: &'a dyn Fn(usize) -> Outcome<()>,
    pub deadline: Deadline<'a>,
}

impl Evaluator<'_> {
    pub fn evaluate(&mut self, expression: Cell) -> Outcome<Number> {
        let expression = self.heap.deref(expression);
        if let Some(number) = self.heap.as_number(expression) {
            return Ok(number);
        }
        if let Some(value) = operator::small_value(self.heap, expression) {
            return Ok(Number::Int(value));
        }
        self.state.values.clear();
        self.state.steps.clear();
        self.state.steps.push(Step::Evaluate(expression));
        let mut count: u16 = 0;
        while let Some(step) = self.state.steps.pop() {
            // An expression with shared parts may take exponential time.
            count = count.wrapping_add(1);
            if count == 0 {
                (self.deadline)()?;
            }
            match step {
                Step::Evaluate(term) => self.expand(self.heap.deref(term))?,
                Step::Apply(functor, function) => self.run(functor, function)?,
            }
            // Only a cycle can be deeper than the heap is long.
            if self.state.steps.len() > 2 * self.heap.top() {
                return Err(Fault::wrong_type("expression", expression).because("it is cyclic"));
            }
        }
        Ok(self.pop())
    }

    /// Applies a function to values that are already known.
    pub fn apply<const N: usize>(
        &mut self,
        functor: Functor,
        args: [Number; N],
    ) -> Outcome<Number> {
        let function = self.function(functor)?;
        self.state.values.extend(args);
        self.run(functor, function)?;
        Ok(self.pop())
    }

    fn expand(&mut self, term: Cell) -> Outcome<()> {
        let functor = match self.heap.view(term) {
            View::Var => return Err(Fault::instantiation()),
            View::Number(number) => {
                self.state.values.push(number);
                return Ok(());
            }
            View::String(text) => {
                let code = only_character(text).ok_or(Fault::wrong_type("character", term))?;
                self.state.values.push(code);
                return Ok(());
            }
            View::Compound(Functor::LIST) => return self.expand_list(term),
            View::Atom(name) => name.with_arity(0),
            View::Compound(functor) => functor,
        };
        let function = self.function(functor)?;
        self.state.steps.push(Step::Apply(functor, function));
        let args = self.heap.args(term).iter().rev();
        self.state.steps.extend(args.map(|&arg| Step::Evaluate(arg)));
        Ok(())
    }

    /// `[X]` is the code of the character X, as `"a"` once was a list.
    fn expand_list(&mut self, list: Cell) -> Outcome<()> {
        let (item, rest) = (self.heap.arg(list, 0), self.heap.arg(list, 1));
        if rest != Cell::NIL {
            return Err(Fault::wrong_type("[]", list).because("a list is not a number"));
        }
        let code = match self.heap.atom_text(item) {
            Some(text) => only_character(text),
            None => item.as_int().map(Number::Int),
        };
        let code = code.ok_or_else(|| Fault::expected("character", item))?;
        self.state.values.push(code);
        Ok(())
    }

    fn function(&mut self, functor: Functor) -> Outcome<Function> {
        match self.state.functions.get(&functor) {
            Some(&function) => Ok(function),
            None if Cell::atom(functor.name) == Cell::NIL => {
                Err(Fault::wrong_type("evaluable", Cell::NIL))
            }
            None => Err(Fault::wrong_type("evaluable", self.heap.indicator(functor))),
        }
    }

    /// Replaces a function's arguments, on top of the value stack, by its result.
    fn run(&mut self, functor: Functor, function: Function) -> Outcome<()> {
        let result = match function {
            Function::Constant(constant) => constant(self),
            Function::Real(real) => real::apply(real, &self.pop()),
            Function::Unary(unary) => {
                let value = self.pop();
                unary(self, value)
            }
            Function::Binary(binary) => {
                let (right, left) = (self.pop(), self.pop());
                binary(self, left, right)
            }
        };
        self.state.values.push(result.map_err(|fault| fault.raised_by(functor))?);
        Ok(())
    }

    fn pop(&mut self) -> Number {
        self.state.values.pop().expect("every step leaves a value")
    }

    fn wrong_type(&mut self, expected: &str, culprit: &Number) -> Fault {
        Fault::wrong_type(expected, self.heap.number(culprit))
    }
}

fn only_character(text: &str) -> Option<Number> {
    use itertools::Itertools;
    let character = text.chars().exactly_one().ok()?;
    Some(Number::Int(u32::from(character).into()))
}
