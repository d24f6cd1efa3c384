% List recursion: reverses a list the slow way, by appending at each step.

main :-
    findall(N, between(1, 30, N), List),
    forall(between(1, 60000, _), reversed(List, _)),
    reversed(List, Result),
    write(Result),
    nl.

reversed([], []).
reversed([Head|Tail], Result) :-
    reversed(Tail, Rest),
    joined(Rest, [Head], Result).

joined([], List, List).
joined([Head|Tail], List, [Head|Rest]) :-
    joined(Tail, List, Rest).
