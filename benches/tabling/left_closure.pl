% Reachability by left recursion: one table with many answers.

:- table path/2.

main :-
    aggregate_all(count, path(_, _), Count),
    writeln(Count).

path(From, To) :-
    path(From, Via),
    edge(Via, To).
path(From, To) :-
    edge(From, To).

edge(From, To) :-
    between(1, 600, From),
    (   To is From mod 600 + 1
    ;   To is From * 7 mod 600 + 1
    ).
