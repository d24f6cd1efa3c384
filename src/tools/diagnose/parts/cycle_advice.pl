% What to do about a cycle of calls, which depends on the shape of the clauses that make it.

:- module(cycle_advice, [cycle_advice/2]).

:- use_module(library(phrasing)).
:- use_module(source_terms).

%!  cycle_advice(+Cycle, -Help) is det.
%   Help says how to end a cycle that library(endless) has found.

cycle_advice(cycle(Kind, Module, Steps), Help) :-
    Steps = [step(Goal, _, _)|Later],
    predicate_of(Module, Goal, Predicate),
    predicate_text(Goal, Name),
    (   lacks_base_case(Predicate)
    ->  format(string(Help), "every clause of ~w calls ~w again, so it needs a base case",
               [Name, Name])
    ;   convlist(site(Module, Steps), Later, Sites),
        member(site(clause(_, _, _, Names, _), _, Call, _), Sites),
        unworked_step(Call, Sum)
    ->  goal_text(Sum, Names, 30, Text),
        format(string(Help), "~w is passed on unevaluated, so it never becomes a number:~n\c
                              work it out with is/2 before the call", [Text])
    ;   Kind == growing
    ->  Help = "if this was meant to end, check that each call gets nearer to a base case,\n\c
                and that the recursive clause no longer applies once it is there"
    ;   convlist(site(Module, Steps), Later, Sites),
        once(remedy(Sites, Remedy)),
        once(table_advice(Sites, Name, Table)),
        format(string(Help), "~w~w", [Remedy, Table])
    ).

% A site is site(Clause, Before, Call, After): a call of the cycle, among the goals of its clause.
site(Module, Steps, step(Goal, Place, _), site(Clause, Before, Call, After)) :-
    member(step(Caller, _, _), Steps),
    predicate_of(Module, Caller, Predicate),
    predicate_clauses(Predicate, Clauses),
    member(Clause, Clauses),
    arg(5, Clause, Goals),
    append(Before, [Call-Place|After], Goals),
    same_predicate(Call, Goal).

remedy(Sites, "the arguments come back to values that they had before:\n\c
               keep a list of what has been visited, and pass over what is in it") :-
    member(site(Clause, Before, Call, _), Sites),
    passes_values(Clause, Before, Call).
remedy([site(clause(Head, _, _, _, _), _, Call, _)],
       "the recursive call has the very arguments of the head: one of them has to change") :-
    Call == Head.
remedy(Sites, Remedy) :-
    member(Site, Sites),
    built_argument(Site, Number),
    format(string(Remedy),
           "argument ~d is unbound, so ever larger terms are tried for it:~n\c
            bind it, or the length of its list, before the call", [Number]).
remedy(Sites, "put a goal that limits the numbers before the recursive call") :-
    member(Site, Sites),
    Site = site(_, _, _, [_]),
    counts(Site).
remedy(Sites, "reorder the goals so that the arguments change before the recursive call") :-
    member(site(Clause, _, Call, After), Sites),
    passes_values(Clause, After, Call).
remedy(_, "these calls only hand the same arguments round:\n\c
           give the facts a name of their own, and let the rules call that").

% A table ends a recursion only if it has finitely many answers.
table_advice(Sites, _, "") :-
    member(Site, Sites),
    (   built_argument(Site, _)
    ;   counts(Site)
    ;   Site = site(clause(Head, _, _, _, _), _, Call, _),
        Call == Head
    ).
table_advice(_, Name, Text) :-
    format(string(Text), ",~nor put `:- table ~w.` above its clauses", [Name]).

% Goals and Call share a variable that the head does not have.
passes_values(clause(Head, _, _, _, _), Goals, Call) :-
    term_variables(Call, Variables),
    member(Variable, Variables),
    \+ contains_var(Variable, Head),
    contains_var(Variable, Goals).

% The head wraps what the call gives back. The input of a grammar rule limits how often.
built_argument(site(Clause, _, Call, _), Number) :-
    Clause = clause(Head, _, _, _, _),
    \+ is_grammar_rule(Clause),
    same_predicate(Head, Call),
    compound(Head),
    arg(Number, Head, Whole),
    compound(Whole),
    arg(Number, Call, Part),
    var(Part),
    contains_var(Part, Whole).

counts(site(Clause, _, Call, After)) :-
    \+ is_grammar_rule(Clause),
    member(Goal-_, After),
    subsumes_term(_ is _, Goal),
    passes_values(Clause, [Goal], Call).
