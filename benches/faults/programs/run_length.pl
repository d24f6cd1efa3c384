encode([], []).
encode([X|Xs], [X-Count|Runs]) :-
    run(X, Xs, 1, Count, Rest),
    encode(Rest, Runs).

run(X, [X|Xs], SoFar, Count, Rest) :-
    !,
    More is SoFar + 1,
    run(X, Xs, More, Count, Rest).
run(_, Rest, Count, Count, Rest).

decode([], []).
decode([_-0|Runs], Xs) :-
    decode(Runs, Xs).
decode([X-Count|Runs], [X|Xs]) :-
    Count > 0,
    Fewer is Count - 1,
    decode([X-Fewer|Runs], Xs).

:- begin_tests(run_length).
test(empty, all(R == [[]])) :- encode([], R).
test(single, all(R == [[a-1]])) :- encode([a], R).
test(runs, all(R == [[a-2, b-1, a-3]])) :- encode([a, a, b, a, a, a], R).
test(nothing, all(L == [[]])) :- decode([], L).
test(decode, all(L == [[x, x, y]])) :- decode([x-2, y-1], L).
:- end_tests(run_length).
