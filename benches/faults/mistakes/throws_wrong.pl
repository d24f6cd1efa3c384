safe_root(X, _) :-
    X =< 0, % fault
    throw(negative(X)).
safe_root(X, R) :-
    R is sqrt(X).

:- begin_tests(throws_wrong).
test(negative, throws(negative(-4))) :- safe_root(-4, _).
test(zero, true(R =:= 0)) :- safe_root(0, R).
test(nine, true(R =:= 3)) :- safe_root(9, R).
:- end_tests(throws_wrong).
