//! Going through stored clauses, for calls of dynamic and large predicates, and for `clause/2`
//! and `retract/1`. A scan sees the clauses as they were when it began.

use super::Machine;
use super::choice::Alternative;
use crate::compile::{Address, PredicateId};
use crate::program::{ClauseId, Code, Definition, Match, Reader, Search};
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
        let Some((search, found)) = self.first_clause(predicate) else {
            return Ok(false);
        };
        self.leave_choice_after(search, visit, found);
        Ok(self.unify_clause(visit, found.clause))
    }

    /// The clauses, as they are now, whose heads may unify with `head`.
    pub fn candidates(&mut self, predicate: PredicateId, head: Cell) -> Vec<ClauseId> {
        let args: Vec<Cell> =
            self.heap.args(head).iter().map(|&arg| self.heap.deref(arg)).collect();
        let search = self.program.search(predicate, self.heap.cells(), &args);
        let next = |after| self.program.next_match(search, self.heap.cells(), &args, after);
        let matches = std::iter::successors(next(None), |&found| next(Some(found)));
        matches.map(|found| found.clause).collect()
    }

    /// Whether a clause's head would unify with a goal, constraints aside.
    pub fn head_matches(&mut self, clause: ClauseId, goal: Cell) -> bool {
        let top = self.heap.top();
        let [head, _] = self.program.clause(clause).load(&mut self.heap);
        let matches = self.heap.supposing(goal, head, |_| ()).is_some();
        self.heap.truncate(top);
        matches
    }

    /// The term by which a program refers to a clause.
    pub fn clause_reference(&mut self, clause: ClauseId) -> Cell {
        let born = self.program.clause(clause).born;
        self.heap.term("$clause", &[Cell::int(clause.into()), Cell::int(born as i64)])
    }

    /// Erases every clause of a predicate, and leaves it undefined.
    pub fn abolish(&mut self, predicate: PredicateId) {
        self.program.erase_all(predicate);
        self.tidy(predicate);
        self.program.predicate_mut(predicate).file = None;
        self.program.set_definition(predicate, Definition::None);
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
                Some(Alternative::Scan(search, _)) if search.predicate == predicate => break,
                _ => readers.pop(),
            };
        }
    }

    #[inline(never)]
    pub(super) fn start_scan(&mut self, predicate: PredicateId, visit: Visit) -> Address {
        match self.first_clause(predicate) {
            Some((search, found)) => self.visit(search, visit, found),
            None => Code::FAIL,
        }
    }

    pub(super) fn resume_scan(&mut self, search: Search, visit: Visit) -> Address {
        let saved = self.scan_registers(search, visit);
        let [clause, position] = [saved, saved + 1].map(|at| self.stack.at(at).address() as u32);
        self.fuel -= 1;
        self.visit(search, visit, Match { clause, position })
    }

    #[inline]
    fn first_clause(&mut self, predicate: PredicateId) -> Option<(Search, Match)> {
        self.tidy(predicate);
        let args = self.stack.registers_mut(self.program.predicate(predicate).arity());
        args.iter_mut().for_each(|arg| *arg = self.heap.deref(*arg));
        let search = self.program.search(predicate, self.heap.cells(), args);
        Some((search, self.program.next_match(search, self.heap.cells(), args, None)?))
    }

    fn scan_registers(&self, search: Search, visit: Visit) -> usize {
        self.program.predicate(search.predicate).arity() + if visit == Visit::Call { 0 } else { 2 }
    }

    #[inline]
    fn visit(&mut self, search: Search, visit: Visit, found: Match) -> Address {
        let clause = found.clause;
        self.cut_barrier = self.choices.len();
        self.leave_choice_after(search, visit, found);
        let needs_code = self.program.clause(clause).is_rule || self.program.is_observed();
        if visit == Visit::Call && needs_code {
            self.program.clause_entry(clause, &mut self.heap)
        } else if self.unify_clause(visit, clause) {
            self.leave()
        } else {
            Code::FAIL
        }
    }

    /// Looks ahead, so that the last matching clause leaves no choice point.
    #[inline]
    fn leave_choice_after(&mut self, search: Search, visit: Visit, found: Match) {
        let args = self.stack.registers(self.program.predicate(search.predicate).arity());
        let Some(next) = self.program.next_match(search, self.heap.cells(), args, Some(found))
        else {
            return;
        };
        self.forget_finished_readers(search.predicate);
        let reader = Reader { level: self.choices.len(), generation: search.generation };
        self.program.predicate_mut(search.predicate).readers.push(reader);
        let registers = self.scan_registers(search, visit);
        self.stack.set_register(registers, Cell::int(next.clause.into()));
        self.stack.set_register(registers + 1, Cell::int(next.position.into()));
        self.push_choice(Alternative::Scan(search, visit), registers + 2);
    }

    #[inline]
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
    #[inline]
    fn unify_head(&mut self, id: ClauseId, arity: usize) -> Option<Cell> {
        let clause = self.program.clause(id);
        let (cells, first) = (clause.term.cells(), clause.argument_offset(0));
        let truth = Cell::from(true);
        if clause.is_flat {
            let mut args = self.stack.registers(arity).iter().zip(&cells[first..]);
            return args
                .all(|(&arg, &constant)| self.heap.unify_constant(arg, constant))
                .then_some(truth);
        }
        let base = self.heap.load_cells(cells);
        let body = if clause.is_rule { self.heap.arg(self.heap.get(base), 1) } else { truth };
        let mut args = self.stack.registers(arity).iter().zip(base + first..);
        let unified = args.all(|(&arg, address)| self.heap.unify(arg, self.heap.get(address)));
        self.note_growth();
        unified.then_some(body)
    }
}
