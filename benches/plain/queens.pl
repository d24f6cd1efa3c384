% Deep backtracking: every way to place eleven queens.

main :-
    findall(N, between(1, 11, N), Rows),
    findall(Queens, placed(Rows, [], Queens), All),
    length(All, Count),
    write(Count),
    nl.

placed([], Queens, Queens).
placed(Free, Placed, Queens) :-
    pick(Row, Free, Rest),
    is_safe(Placed, Row, 1),
    placed(Rest, [Row|Placed], Queens).

pick(Item, [Item|Rest], Rest).
pick(Item, [Other|Items], [Other|Rest]) :-
    pick(Item, Items, Rest).

is_safe([], _, _).
is_safe([Other|Others], Row, Distance) :-
    Row =\= Other + Distance,
    Row =\= Other - Distance,
    Further is Distance + 1,
    is_safe(Others, Row, Further).
