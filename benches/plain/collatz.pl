% Integer arithmetic in if-then-else loops: the longest Collatz sequence below a bound.

main :-
    findall(Steps-Start, ( between(1, 60000, Start), steps(Start, 0, Steps) ), Pairs),
    longest(Pairs, 0-0, Best),
    write(Best),
    nl.

steps(N, Taken, Total) :-
    (   N =:= 1
    ->  Total = Taken
    ;   (   N mod 2 =:= 0
        ->  Next is N // 2
        ;   Next is 3 * N + 1
        ),
        More is Taken + 1,
        steps(Next, More, Total)
    ).

longest([], Best, Best).
longest([Pair|Pairs], SoFar, Best) :-
    (   Pair @> SoFar
    ->  longest(Pairs, Pair, Best)
    ;   longest(Pairs, SoFar, Best)
    ).
