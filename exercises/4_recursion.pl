% Mending recursions. Each predicate below has one of the two mistakes that everybody makes.
% Run the tests, read why they fail, and mend the code. In the REPL, why_not/1 says the same:
%
%     ?- why_not(cell_count([1/1/4, 1/2/3], 2)).
%
%     gridlog test exercises/4_recursion.pl

%!  cell_count(+Cells, ?Count) is semidet.
%   There are Count Cells.
cell_count([], 0).
cell_count([_|Cells], Count) :-
    cell_count(Cells, Others),
    Count = Others + 1.

%!  cell_values(+Cells, ?Values) is semidet.
%   Values are the values of the X/Y/Value Cells, in the same order.
cell_values([_/_/Value|Cells], [Value|Values]) :-
    cell_values(Cells, Values).


:- begin_tests(recursion).

test(two_cells_count_as_two) :-
    cell_count([1/1/4, 1/2/3], 2).

test(the_values_keep_their_order, Values == [4, 3]) :-
    cell_values([1/1/4, 1/2/3], Values).

:- end_tests(recursion).
