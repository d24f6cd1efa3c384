% Finding the faulty line, from examples of what should and should not hold.

:- module(diagnose, []).

tests_diagnosis(_, "") :-
    '$keep_suspects'([]).
