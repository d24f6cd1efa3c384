% Running a goal without keeping what it asserts or retracts.

:- module(snapshot, [restoring_database/1]).

:- meta_predicate
    restoring_database(0).

%!  restoring_database(:Goal) is semidet.
%   Runs Goal once, and then gives the program's dynamic predicates the clauses that they had.

restoring_database(Goal) :-
    setup_call_cleanup(findall(Head-Clauses, dynamic_clauses(Head, Clauses), Saved),
                       once(Goal),
                       forall(dynamic_clauses(Head, Clauses), restore(Head, Clauses, Saved))).

dynamic_clauses(Module:Head, Clauses) :-
    '$program_predicates'(Predicates),
    member((Module:Name/Arity)-_, Predicates),
    functor(Head, Name, Arity),
    predicate_property(Module:Head, dynamic),
    findall(Reference-(Head :- Body), clause(Module:Head, Body, Reference), Clauses).

% Clauses that are still there are left alone where possible, as they know their place in a file.
restore(Module:Head, Now, Saved) :-
    (   memberchk((Module:Head)-Earlier, Saved)
    ->  Before = Earlier
    ;   Before = []
    ),
    erase_newcomers(Now, Before, Missing),
    forall(member(_-Clause, Missing), assertz(Module:Clause)).

erase_newcomers([], Missing, Missing).
erase_newcomers([Reference-_|Now], Before, Missing) :-
    (   Before = [Reference-_|Later]
    ->  erase_newcomers(Now, Later, Missing)
    ;   erase(Reference),
        erase_newcomers(Now, Before, Missing)
    ).
