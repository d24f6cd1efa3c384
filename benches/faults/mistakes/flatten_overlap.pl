flat([], []).
flat([H|T], F) :-
    flat(H, FH),
    flat(T, FT),
    append(FH, FT, F).
flat(X, [X]). % fault

:- begin_tests(flatten_overlap).
test(nested, all(F == [[a, b, c]])) :- flat([a, [b, [c]]], F).
test(empty, all(F == [[]])) :- flat([], F).
:- end_tests(flatten_overlap).
