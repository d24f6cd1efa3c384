% Clauses that have strayed from their predicate, by a mistake in its name or its arity.

:- module(near_miss, [near_miss/4]).

:- use_module(source_terms).

%!  near_miss(+Predicate, +Query, -Stray, -Place) is nondet.
%   The Name/Arity Stray, at Place, looks like Predicate, and no other clause nor Query calls it.

near_miss(Module:Meant, Query, Stray, Place) :-
    '$program_predicates'(Predicates),
    memberchk((Module:Meant)-user, Predicates),
    member((Module:Stray)-user, Predicates),
    predicate_looks_like(Stray, Meant),
    predicate_clauses(Module:Stray, Clauses),
    Clauses = [clause(_, _, Place, _, _)|_],
    \+ is_front_end(Stray, Clauses, Meant),
    '$abridge'(Query, Short, _),
    \+ mentions(Short, Stray),
    \+ is_called(Module:Stray, Predicates).

predicate_looks_like(Name/Arity, Meant/MeantArity) :-
    (   Name == Meant
    ->  Arity =\= MeantArity
    ;   Arity =:= MeantArity,
        '$misspelling'(Name, Meant)
    ).

% As reverse/2 is to a reverse/3 that has an accumulator: only queries need call it.
is_front_end(Name/_, [clause(Head, Body, _, _, _)], Name/Arity) :-
    Head =.. [_|Arguments],
    maplist(var, Arguments),
    mentions(Body, Name/Arity).

is_called(Module:Stray, Predicates) :-
    member(Caller-user, Predicates),
    Caller \== Module:Stray,
    predicate_clauses(Caller, Clauses),
    member(clause(_, Body, _, _, _), Clauses),
    mentions(Body, Stray).

% An argument, as of maplist/3 or phrase/2, may be a call that lacks some of its own arguments.
mentions(Body, Name/Arity) :-
    conjuncts(Body, Goals),
    member(Goal, Goals),
    callable(Goal),
    (   functor(Goal, Name, Arity)
    ;   compound(Goal),
        arg(_, Goal, Argument),
        sub_term(Closure, Argument),
        callable(Closure),
        functor(Closure, Name, Given),
        Given =< Arity
    ).
