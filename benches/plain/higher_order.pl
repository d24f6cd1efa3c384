% call/N, catch/3 and negation, in an inner loop.

main :-
    findall(N, between(1, 1000, N), List),
    forall(between(1, 1000, _), pipeline(List, _)),
    pipeline(List, Sum),
    write(Sum),
    nl.

pipeline(List, Sum) :-
    mapped(List, scaled(3), Scaled),
    mapped(Scaled, checked, Checked),
    folded(Checked, added, 0, Sum).

scaled(Factor, N, Product) :-
    Product is Factor * N.

checked(N, Result) :-
    catch(unless_round(N, Result), round(_), Result = 0).

unless_round(N, N) :-
    \+ N mod 100 =:= 0,
    !.
unless_round(N, _) :-
    throw(round(N)).

added(N, SoFar, Sum) :-
    Sum is SoFar + N.

mapped([], _, []).
mapped([Item|Items], Goal, [Result|Results]) :-
    call(Goal, Item, Result),
    mapped(Items, Goal, Results).

folded([], _, Result, Result).
folded([Item|Items], Goal, SoFar, Result) :-
    call(Goal, Item, SoFar, Next),
    folded(Items, Goal, Next, Result).
