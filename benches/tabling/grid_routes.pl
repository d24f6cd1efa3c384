% Dynamic programming: many tables of one answer each.

:- table routes/3.

main :-
    routes(400, 400, Count),
    writeln(Count).

routes(X, Y, Count) :-
    (   X * Y =:= 0
    ->  Count = 1
    ;   Left is X - 1,
        Below is Y - 1,
        routes(Left, Y, FromLeft),
        routes(X, Below, FromBelow),
        Count is (FromLeft + FromBelow) mod 1000000007
    ).
