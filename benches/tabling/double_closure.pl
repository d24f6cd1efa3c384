% Reachability by double recursion, on a graph with cycles: tables that all depend on each other.

:- table path/2.

main :-
    aggregate_all(count, path(_, _), Count),
    writeln(Count).

path(From, To) :-
    edge(From, To).
path(From, To) :-
    path(From, Via),
    path(Via, To).

edge(From, To) :-
    between(1, 120, From),
    To is From mod 120 + 1.
