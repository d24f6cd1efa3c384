% The mode min, which keeps one answer for each pair of places.

:- table distance(_, _, min).

main :-
    aggregate_all(sum(Distance), distance(_, _, Distance), Total),
    writeln(Total).

distance(From, To, Length) :-
    road(From, To, Length).
distance(From, To, Total) :-
    distance(From, Via, SoFar),
    road(Via, To, Length),
    Total is SoFar + Length.

road(From, To, Length) :-
    between(1, 200, From),
    member(Step, [1, 7, 31]),
    To is (From * Step) mod 200 + 1,
    Length is (From + Step) mod 9 + 1.
