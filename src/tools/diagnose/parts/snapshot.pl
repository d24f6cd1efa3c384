% Running a goal without keeping what it asserts, retracts or stores.

:- module(snapshot, [restoring_database/1, database_state/1, restore_database/1]).

:- meta_predicate
    restoring_database(0).

%!  restoring_database(:Goal) is semidet.
%   Runs Goal once, and then puts the database back as it was.

restoring_database(Goal) :-
    setup_call_cleanup(database_state(State), once(Goal), restore_database(State)).

%!  database_state(-State) is det.
%   State holds the program's dynamic clauses, flags, records and global variables.

database_state(state(Predicates, Globals)) :-
    findall(Head-Clauses, dynamic_clauses(Head, Clauses), Predicates),
    findall(Name-Value, nb_current(Name, Value), Globals).

%!  restore_database(+State) is det.
%   Undoes the changes since database_state/1 gave State.

restore_database(state(Predicates, Globals)) :-
    forall(dynamic_clauses(Head, Clauses), restore(Head, Clauses, Predicates)),
    forall(( nb_current(Name, _), \+ memberchk(Name-_, Globals) ), nb_delete(Name)),
    forall(( member(Name-Value, Globals), \+ still_holds(Name, Value) ), nb_setval(Name, Value)).

still_holds(Name, Value) :-
    nb_current(Name, Now),
    copy_term_nat(Now, Plain),
    copy_term_nat(Value, Saved),
    Plain =@= Saved.

% These modules of the library keep their clauses on the program's behalf.
stored_predicate(Predicate) :-
    '$program_predicates'(Predicates),
    member(Predicate-_, Predicates).
stored_predicate(Module:Name/Arity) :-
    member(Module, [flags, gensym, records]),
    current_predicate(Module:Name/Arity).

dynamic_clauses(Module:Head, Clauses) :-
    stored_predicate(Module:Name/Arity),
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
