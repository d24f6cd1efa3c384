//! Finds every place where a program names a predicate, and which predicate that is.

use rustc_hash::FxHashMap;

use super::written::{Form, Part, Written};
use super::{GoalArgument, goal_argument};
use crate::compile::PredicateId;
use crate::library;
use crate::load::find_predicate;
use crate::machine::Machine;
use crate::program::MetaArgument;
use crate::syntax::Span;
use crate::term::{Atom, Functor, known};

/// Closures are followed through this many of the program's own predicates.
const MOST_ROUNDS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The head of a clause.
    Head,
    /// A goal, or a closure that will be called.
    Call,
    /// The head of a clause that the program adds as it runs, or that a student is to write.
    Asserted,
    /// Any other use, which needs no definition: in a declaration, say, or given to `retract/1`.
    Reference,
}

pub struct Mention {
    /// Indices of the clause, and of the term in it.
    pub clause: usize,
    pub part: usize,
    pub name: Span,
    pub role: Role,
    /// The module in which the name is looked up.
    pub module: Atom,
    pub functor: Functor,
    pub target: Option<PredicateId>,
}

/// What a term stands for, where it is.
#[derive(Clone, Copy)]
enum Usage {
    /// A goal that lacks so many arguments.
    Goal(usize),
    Grammar,
    /// The same as `Goal`, but not called.
    Head(usize),
    /// A clause, as `assertz/1` takes.
    Clause,
}

#[derive(Clone, Copy)]
struct Task<'a> {
    part: Part<'a>,
    module: Atom,
    usage: Usage,
    role: Role,
}

struct Walk<'a> {
    m: &'a mut Machine,
    clause: usize,
    /// The predicate that the clause belongs to.
    owner: Option<PredicateId>,
    pending: Vec<Task<'a>>,
    found: Vec<Mention>,
    /// The arguments that the program's own predicates call, with no declaration to say so.
    called_arguments: FxHashMap<(PredicateId, usize), Usage>,
}

/// The mentions, in the order of the clauses and then of the text.
pub(super) fn find(m: &mut Machine, clauses: &[Written]) -> Vec<Mention> {
    let mut walk = Walk {
        m,
        clause: 0,
        owner: None,
        pending: Vec::new(),
        found: Vec::new(),
        called_arguments: FxHashMap::default(),
    };
    for _ in 0..MOST_ROUNDS {
        let known = walk.called_arguments.len();
        walk.found.clear();
        clauses.iter().enumerate().for_each(|(index, clause)| walk.clause(index, clause));
        if walk.called_arguments.len() == known {
            break;
        }
    }
    walk.found.sort_by_key(|mention| (mention.clause, mention.name.start));
    walk.found.dedup_by_key(|mention| (mention.clause, mention.name.start));
    walk.found
}

impl<'a> Walk<'a> {
    fn clause(&mut self, index: usize, clause: &'a Written) {
        (self.clause, self.owner) = (index, None);
        let (module, usage) = (clause.module, Usage::Goal(0));
        let task = Task { part: clause.whole(), module, usage, role: Role::Call };
        let head_task = Task { role: Role::Head, ..task };
        match clause.form() {
            Form::Directive(goal) => self.directive(Task { part: goal, ..task }),
            Form::Fact(head) => self.push(head_task, head, Usage::Head(0)),
            Form::Rule { head, guard, body } => {
                guard.into_iter().chain([body]).for_each(|goal| self.push(task, goal, usage));
                self.push(head_task, head, Usage::Head(0));
            }
            Form::Grammar { head, body } => {
                self.push(task, body, Usage::Grammar);
                self.push(head_task, head, Usage::Head(2));
            }
        }
        while let Some(task) = self.pending.pop() {
            let (module, part) = task.part.strip_module(task.module);
            self.visit(Task { module, part, ..task });
        }
    }

    fn push(&mut self, outer: Task<'a>, part: Part<'a>, usage: Usage) {
        self.pending.push(Task { part, usage, ..outer });
    }

    fn directive(&mut self, task: Task<'a>) {
        match task.part.signature() {
            // The loader carries these out, and there may be no predicate of the name.
            Some(("module", 2) | ("include" | "encoding" | "reexport", 1)) => {
                self.indicators(Task { role: Role::Reference, ..task });
            }
            Some((name, _)) if name.starts_with('$') => {}
            _ => self.pending.push(task),
        }
    }

    fn visit(&mut self, task: Task<'a>) {
        let part = task.part;
        if part.variable().is_some() {
            return self.note_called_argument(task);
        }
        match (task.usage, part.signature()) {
            (_, None | Some((":", 2))) => {}
            (Usage::Goal(0), Some((",", 2)))
            | (Usage::Grammar, Some(("," | ";" | "|" | "->" | "*->", 2) | ("\\+", 1))) => {
                part.arguments().for_each(|inner| self.push(task, inner, task.usage));
            }
            (Usage::Grammar, Some(("{}", _))) => {
                part.arguments().for_each(|inner| self.push(task, inner, Usage::Goal(0)));
            }
            (Usage::Grammar, Some(("[|]", 2) | ("[]" | "!", 0))) => {}
            (Usage::Grammar, _) => self.goal(task, 2),
            (Usage::Goal(missing), _) => self.goal(task, missing),
            (Usage::Head(missing), _) => {
                let target = self.mention(task, part, missing);
                self.owner = if task.role == Role::Head { target } else { self.owner };
            }
            (Usage::Clause, _) => match part.unpack(":-") {
                Some([head, body]) => {
                    self.push(task, head, Usage::Head(0));
                    self.push(Task { role: Role::Reference, ..task }, body, Usage::Goal(0));
                }
                None => self.push(task, part, Usage::Head(0)),
            },
        }
    }

    fn note_called_argument(&mut self, Task { part, usage, .. }: Task<'a>) {
        let is_it = |argument: Part| argument.variable() == part.variable();
        if let Usage::Goal(_) | Usage::Grammar = usage
            && let Some(owner) = self.owner
            && let Some(index) = part.clause.head().and_then(|it| it.arguments().position(is_it))
        {
            self.called_arguments.entry((owner, index)).or_insert(usage);
        }
    }

    fn goal(&mut self, task: Task<'a>, missing: usize) {
        let Some(id) = self.mention(task, task.part, missing) else {
            return;
        };
        let reference = Task { role: Role::Reference, ..task };
        for (index, part) in task.part.arguments().enumerate() {
            match (goal_argument(self.m, id, index), self.called_arguments.get(&(id, index))) {
                (Some(GoalArgument::Lacks(count)), _) => self.push(task, part, Usage::Goal(count)),
                (Some(GoalArgument::Grammar), _) => self.push(task, part, Usage::Grammar),
                (None, Some(&usage)) => self.push(reference, part, usage),
                (None, None) => {}
            }
        }
        if !self.m.program.predicate(id).is_program() {
            self.library_goal(task, id, missing);
        }
    }

    /// The library's ways of naming a predicate that no `meta_predicate/1` declaration can tell.
    fn library_goal(&mut self, task: Task<'a>, id: PredicateId, missing: usize) {
        let (mut arguments, reference) =
            (task.part.arguments(), Task { role: Role::Reference, ..task });
        let (Some((name, _)), Some(first)) = (task.part.signature(), arguments.next()) else {
            return;
        };
        match name {
            "assert" | "asserta" | "assertz" | "retractall" => {
                self.push(Task { role: Role::Asserted, ..task }, first, Usage::Clause);
            }
            "retract" | "clause" | "predicate_property" => {
                self.push(reference, first, Usage::Clause);
            }
            "must_define" => self.indicators(Task { role: Role::Asserted, ..task }),
            ">>" => {
                let parameters = first.unpack("/").map_or(first, |[_, parameters]| parameters);
                if let Some((parameters, body)) = parameters.items().zip(arguments.next()) {
                    let missing = (missing + arguments.count()).saturating_sub(parameters.len());
                    self.push(task, body, Usage::Goal(missing));
                }
            }
            "meta_predicate" | "table" => {
                self.indicators(reference);
                self.declared_heads(reference, first);
            }
            "dynamic" | "discontiguous" | "multifile" | "use_module" | "abolish"
            | "current_predicate" => self.indicators(reference),
            _ => {
                let modes = self.m.program.predicate(id).meta.as_deref().unwrap_or_default();
                if modes.contains(&MetaArgument::Qualified(known::COLON)) {
                    self.indicators(reference);
                }
            }
        }
    }

    /// The heads among the items of a declaration.
    fn declared_heads(&mut self, task: Task<'a>, items: Part<'a>) {
        let mut pending = vec![items];
        while let Some(item) = pending.pop() {
            match item.signature() {
                Some(("," | "[|]", 2)) => pending.extend(item.arguments()),
                Some(("as", 2)) => pending.extend(item.arguments().next()),
                Some(("/" | "//", 2) | ("[]", 0)) => {}
                _ => self.push(task, item, Usage::Head(0)),
            }
        }
    }

    /// Each `Name/Arity` and `Name//Arity` in a term.
    fn indicators(&mut self, task: Task<'a>) {
        for outer in task.part.subterms() {
            let (module, part) = outer.strip_module(task.module);
            let plain = part.unpack("/").map(|parts| (parts, 0));
            if let Some(([name, arity], hidden)) = plain.or(part.unpack("//").map(|it| (it, 2)))
                && let Some(arity) = arity.integer().and_then(|arity| u16::try_from(arity).ok())
                && let (module, name) = name.strip_module(module)
                && name.atom().is_some()
            {
                let task = Task { module, ..task };
                self.mention(task, name, usize::from(arity) + hidden);
            }
        }
    }

    /// Records that a term, with so many arguments added, names a predicate.
    fn mention(&mut self, task: Task<'a>, part: Part<'a>, added: usize) -> Option<PredicateId> {
        let (Task { module, role, .. }, written) = (task, part.functor()?);
        let functor = written.name.with_arity(written.arity as usize + added);
        let target = match role {
            Role::Call => {
                find_predicate(self.m, module, functor).or_else(|| self.internal(functor))
            }
            // Loading a rule file for a mere reference would warn that its rule is being used.
            Role::Reference if self.is_in_library(functor) => {
                find_predicate(self.m, module, functor)
            }
            _ => self.m.program.resolve(module, functor),
        };
        let (clause, name) = (self.clause, part.name_span());
        self.found.push(Mention { clause, part: part.index, name, role, module, functor, target });
        target
    }

    fn is_in_library(&mut self, functor: Functor) -> bool {
        library::autoloadable(self.m).get(&functor).is_some_and(|file| file.is_library())
    }

    /// The library's own files can be checked too, though they are then read as a program's.
    fn internal(&mut self, functor: Functor) -> Option<PredicateId> {
        let text = self.m.heap.atoms.shared_text(functor.name);
        let name = self.m.heap.atoms.system_name(&text);
        find_predicate(self.m, known::SYSTEM, Functor { name, ..functor })
    }
}
