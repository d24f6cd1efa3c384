//! Gives a predicate its entry on the first call, compiling it if need be.

use std::num::NonZero;

use super::{ClauseId, Definition, MetaArgument, Program};
use crate::compile::{
    self, Address, Assembler, Candidate, ClauseTerm, Instruction, Label, Linker,
    MAX_COMPILED_CLAUSES, PredicateId,
};
use crate::term::{Atom, Functor, Heap, known};

impl Linker for Program {
    fn callee(&mut self, heap: &mut Heap, module: Atom, functor: Functor) -> PredicateId {
        self.mention(&mut heap.atoms, module, functor)
    }

    fn is_overridden(&self, module: Atom, functor: Functor) -> bool {
        self.resolve(module, functor) != self.lookup(known::SYSTEM, functor)
    }
}

impl Program {
    /// Drops a predicate's entry, so that the next call prepares it afresh.
    pub fn invalidate(&mut self, id: PredicateId) {
        let predicate = &mut self.predicates[id.0 as usize];
        if let Some(block) = predicate.block.take() {
            self.code.retire(block);
        }
        if !predicate.is_inside {
            self.code.replace(predicate.stub, Instruction::Prepare { predicate: id });
        }
        self.entries[id.0 as usize] = predicate.stub;
        if let Some(inside) = predicate.inside {
            self.invalidate(inside);
        }
    }

    /// Drops all compiled code, and all links but imports. What is running goes on as it was.
    pub fn invalidate_all(&mut self) {
        for id in self.predicate_ids() {
            if let Definition::Link { imported: false, .. } = self.predicate(id).definition {
                self.predicate_mut(id).definition = Definition::None;
            }
            self.invalidate_with_clauses(id);
        }
    }

    pub(super) fn invalidate_with_clauses(&mut self, id: PredicateId) {
        self.invalidate(id);
        for clause in self.predicates[id.0 as usize].clauses.ids() {
            if let Some(block) = self.clauses.get_mut(clause).block.take() {
                self.code.retire(block.get());
            }
        }
    }

    /// Makes the entry of a predicate and returns it. `None` if nothing loaded defines it.
    pub fn prepare(&mut self, predicate: PredicateId, heap: &mut Heap) -> Option<Address> {
        let own = self.predicate(predicate);
        let (module, functor, stub) = (own.module, own.functor, own.stub);
        if let Some(instruction) = self.diversion(predicate) {
            self.code.replace(stub, instruction);
            return Some(stub);
        }
        let instruction = match own.definition {
            _ if self.is_compiled_whole(predicate) => {
                self.entries[predicate.0 as usize] = self.compile_predicate(predicate, heap);
                return Some(self.entry(predicate));
            }
            Definition::Static if own.clause_count() == 0 => return Some(super::Code::FAIL),
            Definition::Static | Definition::Dynamic => Instruction::Scan { predicate },
            Definition::Builtin(builtin) => Instruction::Builtin { builtin, predicate },
            // The module may be a bundled one that has yet to load, and must not fall back on `user`.
            Definition::None if !self.is_declared(module) => return None,
            Definition::None | Definition::Link { .. } => {
                let target = self.resolve(module, functor)?;
                if self.follow(predicate) != target {
                    self.link(&mut heap.atoms, module, target, false);
                }
                self.forward(predicate, target)
            }
        };
        self.code.replace(stub, instruction);
        Some(stub)
    }

    pub(super) fn forward(&self, predicate: PredicateId, target: PredicateId) -> Instruction {
        let module = self.predicate(predicate).module;
        if let Definition::Builtin(builtin) = self.predicate(target).definition {
            return Instruction::Builtin { builtin, predicate };
        }
        Instruction::Forward {
            target,
            module,
            meta: self.qualified_arguments(target),
            from_user: !self.is_embedded(module),
        }
    }

    /// A bit for each argument that takes on the module of a caller from outside.
    pub fn qualified_arguments(&self, id: PredicateId) -> u32 {
        let arguments = self.predicate(id).meta.iter().flatten().zip(0..u32::BITS);
        let qualified =
            arguments.filter(|(argument, _)| !matches!(argument, MetaArgument::Plain(_)));
        qualified.map(|(_, position)| 1 << position).sum()
    }

    /// Whether its clauses become one block of code. Other predicates are scanned.
    pub fn is_compiled_whole(&self, id: PredicateId) -> bool {
        let predicate = self.predicate(id);
        predicate.definition == Definition::Static
            && (1..=MAX_COMPILED_CLAUSES).contains(&predicate.clause_count())
    }

    /// Returns the entry of its new block.
    pub(super) fn compile_predicate(&mut self, id: PredicateId, heap: &mut Heap) -> Address {
        let (assembler, entry) = self.assemble(id, heap);
        let (block, entry) = self.code.install(id, assembler, entry);
        self.predicate_mut(id).block = Some(block);
        entry
    }

    /// The code of all a predicate's clauses, and its entry.
    pub fn assemble(&mut self, id: PredicateId, heap: &mut Heap) -> (Assembler, Label) {
        let mut assembler = Assembler::default();
        let clauses: Vec<ClauseId> = self.clause_ids(id).collect();
        let candidates: Vec<Candidate> =
            clauses.into_iter().map(|clause| self.compile(clause, heap, &mut assembler)).collect();
        let predicate = self.predicate(id);
        let mut entry = compile::select(id, predicate.arity(), &candidates, &mut assembler);
        // A goal runs the same without its module, but a head may match on `Module:Term`.
        let mut arguments = predicate.meta.iter().flatten();
        if arguments.any(|&argument| argument == MetaArgument::Qualified(known::COLON))
            && !self.is_library(predicate.module)
        {
            entry = assembler.qualifying(predicate.module, self.qualified_arguments(id), entry);
        }
        (assembler, entry)
    }

    /// The code of one clause by itself, for a scan to run.
    #[inline]
    pub fn clause_entry(&mut self, id: ClauseId, heap: &mut Heap) -> Address {
        if let Some(block) = self.clause(id).block {
            return block.get();
        }
        let mut assembler = Assembler::default();
        let entry = self.compile(id, heap, &mut assembler).entry;
        let (block, _) = self.code.install(self.clause(id).predicate, assembler, entry);
        self.clauses.get_mut(id).block = NonZero::new(block);
        block
    }

    fn compile(&mut self, id: ClauseId, heap: &mut Heap, assembler: &mut Assembler) -> Candidate {
        let top = heap.top();
        let clause = self.clause(id);
        let (location, predicate) = (clause.location(), clause.predicate);
        let ([head, body], spans) = match self.observation_of(predicate) {
            Some(observation) => (observation.rewrite)(self, id, heap),
            None => (clause.load(heap), clause.detail().map_or([].into(), |it| it.goals.clone())),
        };
        let module = self.predicate(predicate).module;
        assembler.start_clause(
            location.map(|at| at.file),
            location.map(|at| at.span).unwrap_or_default(),
        );
        let term = ClauseTerm { head, body, module, spans: &spans };
        let candidate = compile::compile_clause(&term, heap, self, assembler);
        heap.truncate(top);
        candidate
    }
}
