% Named counters that keep their values on backtracking.

:- module(flags, [flag/3, get_flag/2, set_flag/2, current_flag/1]).

:- dynamic value/2.

%!  flag(+Key, -Old, +New) is semidet.
%   The flag Key, at first 0, was Old and becomes New: an atom, or an expression's value.

flag(Key, Old, New) :-
    get_flag(Key, Old),
    (   atom(New)
    ->  Value = New
    ;   Value is New
    ),
    set_flag(Key, Value).

%!  get_flag(+Key, -Value) is det.
%   The flag Key has Value.

get_flag(Key, Value) :-
    flag_name(Key, Name),
    (   value(Name, Stored)
    ->  Value = Stored
    ;   Value = 0
    ).

%!  set_flag(+Key, +Value) is det.
%   Gives the flag Key a new Value.

set_flag(Key, Value) :-
    flag_name(Key, Name),
    retractall(value(Name, _)),
    assertz(value(Name, Value)).

%!  current_flag(?Key) is nondet.
%   The flag Key has been set.

current_flag(Key) :-
    value(Key, _).

% Of a compound key only the name and arity count.
flag_name(Key, Name) :-
    (   atomic(Key)
    ->  Name = Key
    ;   functor(Key, Functor, Arity),
        functor(Name, Functor, Arity)
    ).
