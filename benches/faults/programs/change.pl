coin(10).
coin(5).
coin(2).

change(Amount, Coins) :-
    change(Amount, 10, Coins).

change(0, _, []).
change(Amount, Largest, [Coin|Coins]) :-
    coin(Coin),
    Coin =< Largest,
    Coin =< Amount,
    Left is Amount - Coin,
    change(Left, Coin, Coins).

ways(Amount, Count) :-
    findall(Coins, change(Amount, Coins), All),
    length(All, Count).

:- begin_tests(change).
test(nothing, all(C == [[]])) :- change(0, C).
test(impossible, fail) :- change(3, _).
test(nine, all(C == [[5, 2, 2]])) :- change(9, C).
test(ten, set(C == [[2, 2, 2, 2, 2], [5, 5], [10]])) :- change(10, C).
test(ways, N == 3) :- ways(12, N).
:- end_tests(change).
