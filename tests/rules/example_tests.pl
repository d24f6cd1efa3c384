:- ensure_loaded('../../examples/queens').
:- ensure_loaded('../../examples/send_more').
:- ensure_loaded('../../examples/zebra').
:- ensure_loaded('../../examples/kenken').
:- use_module(support/checker).

:- begin_tests(examples).

test(eight_queens_have_92_placings, Count == 92) :-
    aggregate_all(count, queens(8, _), Count).

test(queens_are_drawn, Text == ". . Q .\nQ . . .\n. . . Q\n. Q . .\n") :-
    once(queens(4, Rows)),
    with_output_to(string(Text), print_queens(Rows)).

test(send_more_has_one_answer, all(Sum == [9567 + 1085 = 10652])) :-
    send_more(Sum).

test(the_japanese_owns_the_zebra, all(Drinker-Owner == [norwegian-japanese])) :-
    zebra(Drinker, Owner).

test(the_kenken_has_one_solution_which_meets_its_cages) :-
    cages(Cages),
    findall(Rows, kenken(6, Cages, Rows), [Solution]),
    grid_rows(Grid, Solution),
    valid_latin_square(6, Grid),
    forall(member(cage(Operation, Target, Positions), Cages),
           (   findall(Value, ( member(P, Positions), member(P/Value, Grid) ), Values),
               msort(Values, Ascending),
               result(Operation, Ascending, Result),
               Result =:= Target
           )).

result(sum, Values, Sum) :-
    sum_list(Values, Sum).
result(product, [], 1).
result(product, [Value|Values], Value * Product) :-
    result(product, Values, Product).
result(difference, [Low, High], High - Low).
result(quotient, [Low, High], High / Low).

:- end_tests(examples).
