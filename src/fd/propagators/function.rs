//! A variable that is a non-linear function of one or two others.

use num_traits::{Signed, ToPrimitive};

use super::prelude::*;
use super::span::INFINITY;
use super::{absolute, extremum, implied, power, product, quotient, remainder};
use crate::fd::domain::{INF, SUP};
use crate::fd::operation::{NoResult, Operation};

/// `operation(x, y) = z`, which fails where the operation is undefined.
///
/// Each operation's file says how it narrows. The bitwise ones wait until both operands are known.
pub struct Function {
    operation: Operation,
    vars: [Var; 3],
}

impl Function {
    /// A unary operation takes its operand twice.
    pub fn new(operation: Operation, [x, y]: [Var; 2], z: Var) -> Function {
        let vars = [x, y, z];
        Function { operation, vars }
    }

    fn calculate(&self, space: &mut Space, x: i64, y: i64) -> Narrowed {
        const BITS: u64 = 126;
        let result = match self.operation.quick(x, y) {
            Some(result) => result.into(),
            None => match self.operation.exact(&x.into(), &y.into(), BITS, &|| Ok(())) {
                Ok(result) if result.is_negative() => result.to_i128().unwrap_or(-INFINITY),
                Ok(result) => result.to_i128().unwrap_or(INFINITY),
                Err(NoResult::Undefined) => return Err(Stop::Conflict),
                Err(NoResult::TooLarge | NoResult::Interrupted(_)) => {
                    // The sign is not known, but the result is far from anything finite.
                    let domain = space.domain(self.vars[2]);
                    return require(!domain.is_finite()).and(Err(Stop::Overflow));
                }
            },
        };
        space.keep_between(self.vars[2], result, result)
    }
}

impl Propagator for Function {
    fn vars(&self) -> &[Var] {
        &self.vars
    }

    fn watch(&self) -> Watch {
        Watch::Domain
    }

    fn propagate(&mut self, space: &mut Space) -> Narrowed<Status> {
        let vars = self.vars;
        if let (Some(x), Some(y)) = (space.value(vars[0]), space.value(vars[1])) {
            self.calculate(space, x, y)?;
            return Ok(Status::Entailed);
        }
        // These two leave their operand only the values that give a known result.
        let is_last_run = space.is_fixed(vars[2])
            && match self.operation {
                Operation::Absolute => true,
                Operation::Power => space.value(vars[1]).is_some_and(|exponent| exponent >= 0),
                _ => false,
            };
        match self.operation {
            Operation::Multiply => product::narrow(space, vars)?,
            Operation::Divide => quotient::narrow(space, vars, quotient::Rounding::ToZero)?,
            Operation::FloorDivide => quotient::narrow(space, vars, quotient::Rounding::Down)?,
            Operation::Modulo => remainder::narrow_mod(space, vars)?,
            Operation::Remainder => remainder::narrow_rem(space, vars)?,
            Operation::Power => power::narrow(space, vars)?,
            Operation::Absolute => absolute::narrow(space, vars[0], vars[2])?,
            Operation::Maximum => extremum::narrow(space, vars, 1)?,
            Operation::Minimum => extremum::narrow(space, vars, -1)?,
            _ => {}
        }
        Ok(Status::entailed_if(is_last_run))
    }

    fn goal(&self, terms: &mut Terms) -> Option<Cell> {
        let [x, y, z] = self.vars.map(|var| terms.var(var));
        let call = terms.term(self.operation.name(), &[x, y][..self.operation.arity()]);
        let is_infix = self.operation.arity() == 2
            && !matches!(self.operation, Operation::Minimum | Operation::Maximum);
        Some(terms.term("#=", &if is_infix { [call, z] } else { [z, call] }))
    }

    fn relax(&self, domains: &Domains, relaxation: &mut Relaxation) {
        implied::inequalities(self.operation, self.vars, domains, relaxation);
    }

    fn is_formula(&self) -> bool {
        true
    }

    fn is_calculation(&self, domains: &Domains) -> bool {
        let [x, y, z] = self.vars;
        let is_invertible = match self.operation {
            Operation::Multiply | Operation::Power => domains.is_known(x) || domains.is_known(y),
            Operation::Absolute => domains.bounds(x) != (INF, SUP),
            _ => false,
        };
        (domains.is_known(x) && domains.is_known(y)) || (is_invertible && domains.is_huge(z))
    }
}
