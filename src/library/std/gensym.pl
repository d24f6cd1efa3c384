% Making atoms that have not been made before.

:- module(gensym, [gensym/2, reset_gensym/1, reset_gensym/0]).

:- dynamic last_number/2.

%!  gensym(+Base, -Atom) is det.
%   Atom is Base followed by the next number for that Base, from 1.

gensym(Base, Atom) :-
    must_be(atomic, Base),
    (   retract(last_number(Base, Last))
    ->  Number is Last + 1
    ;   Number = 1
    ),
    assertz(last_number(Base, Number)),
    atom_concat(Base, Number, Atom).

%!  reset_gensym(+Base) is det.
%   Starts the numbers for Base from 1 again.

reset_gensym(Base) :-
    retractall(last_number(Base, _)).

%!  reset_gensym is det.
%   Starts the numbers for every base from 1 again.

reset_gensym :-
    reset_gensym(_).
