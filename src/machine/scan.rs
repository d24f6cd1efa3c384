//! Going through stored clauses, for calls of dynamic and large predicates, and for `clause/2`
//! and `retract/1`. A scan sees the clauses as they were when it began.

use super::Machine;
use super::choice::Alternative;
use crate::compile::{Address, PredicateId};
use crate::program::{ClauseId, Code, Reader};
use crate::term::{Cell, Outcome};

/// What to do with each clause whose head unifies with the argument registers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visit {
    Call,
    /// Unify its body and its reference with the two registers after the arguments.
    Read,
    /// Unify its body with the register after the arguments, and erase it.
    Retract,
}

impl Machine {
    /// Goes through the clauses that match `head` and `body`, as the running builtin.
    pub fn scan(
        &mut self,
        predicate: PredicateId,
        visit: Visit,
        [head, body, reference]: [Cell; 3],
    ) -> Outcome {
        let args = self.heap.args(head);
        let registers = self.stack.registers_mut(args.len() + 2);
        registers[..args.len()].copy_from_slice(args);
        registers[args.len()..].copy_from_slice(&[body, reference]);
        let first = self.first_clause(predicate, visit);
        Ok(first.is_some_and(|clause| self.unify_clause(visit, clause)))
    }

    /// The term by which a program refers to a clause.
    pub fn clause_reference(&mut self, clause: ClauseId) -> Cell {
        let born = self.program.clause(clause).born;
        self.heap.term("$clause", &[Cell::int(clause.into()), Cell::int(born as i64)])
    }

    /// Frees the predicate's erased clauses, as far as the scans under way allow.
    #[inline]
    pub fn tidy(&mut self, predicate: PredicateId) {
        self.forget_finished_readers(predicate);
        self.program.tidy(predicate);
    }

    #[inline]
    fn forget_finished_readers(&mut self, predicate: PredicateId) {
        let readers = &mut self.program.predicate_mut(predicate).readers;
        while let Some(reader) = readers.last() {
            match self.choices.get(reader.level).map(|choice| choice.alternative) {
                Some(Alternative::Scan(scanned, _)) if scanned == predicate => break,
                _ => readers.pop(),
            };
        }
    }

    #[inline(never)]
    pub(super) fn start_scan(&mut self, predicate: PredicateId, visit: Visit) -> Address {
        self.cut_barrier = self.choices.len();
        self.first_clause(predicate, visit).map_or(Code::FAIL, |clause| self.visit(visit, clause))
    }

    /// Finds the first match, and leaves a choice point if there is a second.
    #[inline]
    fn first_clause(&mut self, predicate: PredicateId, visit: Visit) -> Option<ClauseId> {
        self.tidy(predicate);
        let arity = self.program.predicate(predicate).arity();
        let args = self.stack.registers_mut(arity);
        args.iter_mut().for_each(|arg| *arg = self.heap.deref(*arg));
        let search = self.program.search(predicate, self.heap.cells(), args);
        let found = self.program.next_match(search, self.heap.cells(), args, None)?;
        if let Some(next) = self.program.next_match(search, self.heap.cells(), args, Some(found)) {
            let reader = Reader { level: self.choices.len(), search, next };
            self.program.predicate_mut(predicate).readers.push(reader);
            let saved = arity + if visit == Visit::Call { 0 } else { 2 };
            self.push_choice(Alternative::Scan(predicate, visit), saved);
        }
        Some(found.clause)
    }

    /// Takes the next match of the newest choice point, which goes if that is its last.
    pub(super) fn resume_scan(&mut self, predicate: PredicateId, visit: Visit) -> Address {
        self.forget_finished_readers(predicate);
        let own = self.program.predicate(predicate);
        let newest = own.readers.len() - 1;
        let Reader { level, search, next: found } = own.readers[newest];
        debug_assert_eq!(level + 1, self.choices.len());
        let args = self.stack.registers(own.arity());
        match self.program.next_match(search, self.heap.cells(), args, Some(found)) {
            Some(next) => self.program.predicate_mut(predicate).readers[newest].next = next,
            None => self.pop_choice(),
        }
        self.cut_barrier = level;
        self.fuel -= 1;
        self.visit(visit, found.clause)
    }

    #[inline(always)]
    fn visit(&mut self, visit: Visit, clause: ClauseId) -> Address {
        let needs_code = self.program.clause(clause).is_rule() || self.program.is_observed();
        if visit == Visit::Call && needs_code {
            self.program.clause_entry(clause, &mut self.heap)
        } else if self.unify_clause(visit, clause) {
            self.leave()
        } else {
            Code::FAIL
        }
    }

    #[inline(always)]
    fn unify_clause(&mut self, visit: Visit, id: ClauseId) -> bool {
        let arity = self.program.predicate(self.program.clause(id).predicate).arity();
        let Some(body) = self.unify_head(id, arity) else {
            return false;
        };
        if visit != Visit::Call && !self.heap.unify(self.stack.at(arity), body) {
            return false;
        }
        if visit == Visit::Retract {
            self.program.erase(id);
        } else if visit == Visit::Read && self.stack.at(arity + 1) != Cell::NIL {
            let reference = self.clause_reference(id);
            return self.heap.unify(self.stack.at(arity + 1), reference);
        }
        true
    }

    /// Unifies a clause's head with the registers, and returns its body.
    #[inline(always)]
    fn unify_head(&mut self, id: ClauseId, arity: usize) -> Option<Cell> {
        let clause = self.program.clause(id);
        let (cells, first) = (clause.term.cells(), clause.argument_offset(0));
        let truth = Cell::from(true);
        if clause.is_flat() {
            let mut args = self.stack.registers(arity).iter().zip(&cells[first..]);
            return args
                .all(|(&arg, &constant)| self.heap.unify_constant(arg, constant))
                .then_some(truth);
        }
        let base = self.heap.load_cells(cells);
        let body = if clause.is_rule() { self.heap.arg(self.heap.get(base), 1) } else { truth };
        let mut args = self.stack.registers(arity).iter().zip(base + first..);
        let unified = args.all(|(&arg, address)| self.heap.unify(arg, self.heap.get(address)));
        self.note_growth();
        unified.then_some(body)
    }
}
