% The recorded database: terms filed under keys. erase/1 removes one by its reference.

:- module(records,
          [ recorda/2, recorda/3, recordz/2, recordz/3, recorded/2, recorded/3, current_key/1,
            instance/2
          ]).

:- dynamic record/2.

%!  recorda(+Key, +Term) is det.
%   Files a copy of Term as the first under Key.

recorda(Key, Term) :-
    recorda(Key, Term, _).

%!  recorda(+Key, +Term, -Reference) is det.
%   As recorda/2, giving a Reference to the record.

recorda(Key, Term, Reference) :-
    record_clause(Key, Term, Clause),
    asserta(Clause, Reference).

%!  recordz(+Key, +Term) is det.
%   Files a copy of Term as the last under Key.

recordz(Key, Term) :-
    recordz(Key, Term, _).

%!  recordz(+Key, +Term, -Reference) is det.
%   As recordz/2, giving a Reference to the record.

recordz(Key, Term, Reference) :-
    record_clause(Key, Term, Clause),
    assertz(Clause, Reference).

%!  recorded(?Key, ?Term) is nondet.
%   Term is filed under Key.

recorded(Key, Term) :-
    record(Key, Term).

%!  recorded(?Key, ?Term, ?Reference) is nondet.
%   Term is filed under Key, in the record that Reference names.

recorded(Key, Term, Reference) :-
    clause(record(Key, Term), Constraints, Reference),
    call(Constraints).

%!  current_key(?Key) is nondet.
%   Some term is filed under Key.

current_key(Key) :-
    distinct(Key, record(Key, _)).

%!  instance(+Reference, -Term) is semidet.
%   Term is the record or the clause that Reference names.

instance(Reference, Term) :-
    must_be(nonvar, Reference),
    clause(Head, Body, Reference),
    (   clause_property(Reference, predicate(records:record/2))
    ->  Head = record(_, Term),
        call(Body)
    ;   Term = (Head :- Body)
    ).

% Of a compound key only the name and arity count. A clause keeps no constraints but as its body.
record_clause(Key, Term, (record(General, Copy) :- Body)) :-
    functor(Key, Name, Arity),
    functor(General, Name, Arity),
    (   term_attvars(Term, [])
    ->  Copy = Term,
        Body = true
    ;   copy_term(Term, Copy, Goals),
        Body = maplist(call, Goals)
    ).
