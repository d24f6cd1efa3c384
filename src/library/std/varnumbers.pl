% Turning variables into '$VAR'(N) terms and back.

:- module(varnumbers, [numbervars/1, varnumbers/2]).

%!  numbervars(+Term) is det.
%   Binds the variables of Term to '$VAR'(0), '$VAR'(1) and so on, which print as A, B.

numbervars(Term) :-
    numbervars(Term, 0, _).

%!  varnumbers(+Term, -Copy) is det.
%   Copy is Term with a fresh variable for each different '$VAR'(N).

varnumbers(Term, Copy) :-
    mapsubterms(variable_for(_Known), Term, Copy).

variable_for(Known, '$VAR'(Number), Variable) :-
    integer(Number),
    memberchk(Number-Variable, Known).
