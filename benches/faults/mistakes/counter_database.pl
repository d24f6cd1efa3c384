:- dynamic stock/2.

restock(Item, More) :-
    stock(Item, Old), % fault
    New is Old + More,
    assertz(stock(Item, New)). % fault

:- begin_tests(counter_database).
test(once, [setup(assertz(stock(pen, 2))), cleanup(retractall(stock(_, _))), all(N == [5])]) :-
    once(restock(pen, 3)),
    stock(pen, N).
:- end_tests(counter_database).
