% Testing early. queens/2 is right, but it places every queen before it checks any, and so it
% cannot finish a board of 12 within the test's allowance. See where the work goes:
%
%     ?- profile(queens(8, Rows)).
%
% Then rewrite it to check each queen as she is placed. select/3 takes one item out of a list.
%
%     gridlog test exercises/5_pruning.pl

%!  queens(+N, -Rows) is nondet.
%   Rows gives the row of the queen in each column of an N by N board. None attacks another.
queens(N, Rows) :-
    numlist(1, N, Free),
    permutation(Free, Rows),
    all_safe(Rows).

all_safe([]).
all_safe([Row|Others]) :-
    \+ attacks(Row, Others),
    all_safe(Others).

% A queen in Row shares a diagonal with one of Others, which stand in the columns next to her.
attacks(Row, Others) :-
    nth1(Distance, Others, Other),
    abs(Row - Other) =:= Distance.


:- begin_tests(pruning).

test(there_are_two_ways_to_place_four_queens, set(Rows == [[2, 4, 1, 3], [3, 1, 4, 2]])) :-
    queens(4, Rows).

test(twelve_queens_take_under_a_million_inferences, Outcome == !) :-
    call_with_inference_limit(once(queens(12, _)), 1_000_000, Outcome).

:- end_tests(pruning).
