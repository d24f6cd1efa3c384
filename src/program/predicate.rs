//! Predicates, and how a name in one module finds a definition in another.

use super::index::ClauseList;
use super::{FileId, Match, Program, Search};
use crate::compile::{Address, PredicateId};
use crate::term::{Atom, Atoms, Fault, Functor, Heap, Outcome, Record, known};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    None,
    Static,
    Dynamic,
    /// A row in the machine's table of builtins.
    Builtin(u32),
    /// Stands for a predicate of another module, whether imported or found on first call.
    Link {
        target: PredicateId,
        imported: bool,
    },
}

/// What `meta_predicate/1` says of one argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MetaArgument {
    /// A goal that lacks so many arguments.
    Goal(u8),
    /// Another term that belongs to a module: `:`, `^` or `//`.
    Qualified(Atom),
    Plain(Atom),
}

/// What a call does that backtracking will not undo, the mildest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    None,
    /// It changes one of its arguments for good.
    Argument,
    /// It writes to the current output.
    Output,
    /// It writes to its first argument: a stream, or a term such as `atom(A)`.
    Stream,
    /// It reads or changes anything else, such as the database, a file or a clock.
    Other,
}

/// A search of a predicate's clauses that left a choice point, and may yet go on.
#[derive(Clone, Copy)]
pub struct Reader {
    pub level: usize,
    pub search: Search,
    /// The clause that it tries next.
    pub next: Match,
}

pub struct Predicate {
    pub module: Atom,
    pub functor: Functor,
    pub definition: Definition,
    /// Programs may not redefine what the ISO standard defines.
    pub is_iso: bool,
    pub is_library: bool,
    /// Its clauses have internal names in them, so to programs it is like a builtin.
    pub is_private: bool,
    pub is_multifile: bool,
    pub is_discontiguous: bool,
    /// A change to its clauses outdates the tables that are declared incremental.
    pub is_incremental: bool,
    /// What a predicate of the library does to the world, once that is known.
    pub effect: Option<Effect>,
    pub meta: Option<Box<[MetaArgument]>>,
    /// The file that gave it its clauses.
    pub file: Option<FileId>,
    /// Oldest first. The newest may be gone: only the machine can tell.
    pub readers: Vec<Reader>,
    pub(super) clauses: ClauseList,
    /// An instruction of its own, which is the entry unless there is a `block`.
    pub(super) stub: Address,
    pub(super) block: Option<Address>,
    /// See `Program::inside`.
    pub(super) inside: Option<PredicateId>,
    pub(super) is_inside: bool,
}

impl Predicate {
    pub(super) fn new(module: Atom, functor: Functor, stub: Address) -> Predicate {
        Predicate {
            module,
            functor,
            definition: Definition::None,
            is_iso: false,
            is_library: module == known::SYSTEM,
            is_private: module == known::SYSTEM,
            is_multifile: false,
            is_discontiguous: false,
            is_incremental: false,
            effect: None,
            meta: None,
            file: None,
            readers: Vec::new(),
            clauses: ClauseList::default(),
            stub,
            block: None,
            inside: None,
            is_inside: false,
        }
    }

    pub fn arity(&self) -> usize {
        self.functor.arity as usize
    }

    pub fn clause_count(&self) -> usize {
        self.clauses.live
    }

    /// Whether it is made of clauses from outside the library.
    #[inline]
    pub fn is_program(&self) -> bool {
        !self.is_library && matches!(self.definition, Definition::Static | Definition::Dynamic)
    }

    /// Whether it has a definition of its own.
    pub fn is_defined(&self) -> bool {
        !matches!(self.definition, Definition::None | Definition::Link { .. })
    }
}

#[derive(Default)]
pub struct Module {
    pub exports: Vec<Functor>,
    /// The `op/3` terms of its export list.
    pub operators: Vec<Record>,
    pub file: Option<FileId>,
    /// A bundled module does not look in `user`, so no definition there can break it.
    pub is_bundled: bool,
    /// The module that it lies within and looks in before `user`, as a unit of tests does.
    pub outer: Option<Atom>,
}

impl Program {
    pub fn is_declared(&self, module: Atom) -> bool {
        matches!(module, known::USER | known::SYSTEM) || self.modules.contains_key(&module)
    }

    pub fn sees_user(&self, module: Atom) -> bool {
        module != known::SYSTEM
            && !self.modules.get(&module).is_some_and(|module| module.is_bundled)
    }

    /// Whether a module is the system's or the standard library's.
    pub fn is_library(&self, module: Atom) -> bool {
        let file = self.modules.get(&module).and_then(|module| module.file);
        module == known::SYSTEM || file.is_some_and(|file| self.files[file as usize].is_library)
    }

    /// Whether a module's text is gridlog's own, so that an error in it lies with its caller.
    pub fn is_embedded(&self, module: Atom) -> bool {
        let file = self.modules.get(&module).and_then(|module| module.file);
        module == known::SYSTEM || file.is_some_and(|file| self.files[file as usize].is_embedded)
    }

    /// The predicate at the end of any links.
    pub fn follow(&self, mut id: PredicateId) -> PredicateId {
        while let Definition::Link { target, .. } = self.predicate(id).definition {
            id = target;
        }
        id
    }

    /// The definition that a call in `module` reaches, among those that are loaded.
    pub fn resolve(&self, module: Atom, functor: Functor) -> Option<PredicateId> {
        let defined_in = |module| {
            let id = self.follow(self.lookup(module, functor)?);
            self.predicate(id).is_defined().then_some(id)
        };
        defined_in(module)
            .or_else(|| defined_in(self.modules.get(&module)?.outer?))
            .or_else(|| self.sees_user(module).then(|| defined_in(known::USER))?)
            .or_else(|| defined_in(known::SYSTEM))
    }

    /// Makes a predicate of another module known in `module`, unless it has one of its own.
    pub fn link(&mut self, atoms: &mut Atoms, module: Atom, target: PredicateId, imported: bool) {
        let target = self.follow(target);
        let id = self.mention(atoms, module, self.predicate(target).functor);
        if id != target && !self.predicate(id).is_defined() {
            self.set_definition(id, Definition::Link { target, imported });
        }
    }

    pub fn set_definition(&mut self, id: PredicateId, definition: Definition) {
        self.predicate_mut(id).definition = definition;
        self.invalidate(id);
    }

    /// The predicate that clauses or declarations for this name in `module` belong to, given the
    /// definition `kind` if it has none. Such a definition wins over the library's.
    pub fn claim(
        &mut self,
        heap: &mut Heap,
        module: Atom,
        functor: Functor,
        kind: Definition,
    ) -> Outcome<PredicateId> {
        if functor.arity as usize > crate::compile::MAX_ARITY {
            return Err(Fault::representation("max_procedure_arity"));
        }
        let id = self.mention(&mut heap.atoms, module, functor);
        if matches!(self.predicate(id).definition, Definition::Static | Definition::Dynamic) {
            return Ok(id);
        }
        let builtin = self.lookup(known::SYSTEM, functor).map(|id| self.predicate(id));
        if let Some(builtin) = builtin.filter(|builtin| builtin.is_defined()) {
            if builtin.is_iso || module == known::SYSTEM {
                let culprit = heap.indicator(functor);
                return Err(Fault::permission("modify", "static_procedure", culprit));
            }
            // The compiler may have opened up calls of the builtin.
            self.invalidate_all();
        }
        self.predicate_mut(id).is_library = self.is_library(module);
        self.set_definition(id, kind);
        Ok(id)
    }
}
