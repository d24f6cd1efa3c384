% Reachability by right recursion on a ring of two-way links: a deep group of tables.

:- table path/2.

main :-
    aggregate_all(count, path(1, _), Count),
    writeln(Count).

path(From, To) :-
    edge(From, To).
path(From, To) :-
    edge(From, Via),
    path(Via, To).

edge(From, To) :-
    To is From mod 600 + 1.
edge(From, To) :-
    From > 1,
    To is From - 1.
