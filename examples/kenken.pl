% KenKen: fill a square so that no row or column repeats a number, and the numbers in each cage
% make its target by its operation. Unlike a killer sudoku's, a cage may repeat a number.
%
%     ?- cages(_Cages), kenken(6, _Cages, Rows), maplist(writeln, Rows).

:- use_module(library(clpfd)).

%!  kenken(+Size, +Cages, -Rows) is nondet.
%   Rows is a Size by Size square that meets each cage(Operation, Target, Positions) of Cages.
kenken(Size, Cages, Rows) :-
    length(Rows, Size),
    maplist(same_length(Rows), Rows),
    append(Rows, Cells),
    Cells ins 1..Size,
    transpose(Rows, Columns),
    maplist(all_distinct, Rows),
    maplist(all_distinct, Columns),
    maplist(cage_holds(Rows), Cages),
    labeling([ff], Cells).

cage_holds(Rows, cage(Operation, Target, Positions)) :-
    maplist(number_at(Rows), Positions, Numbers),
    makes(Operation, Numbers, Target).

number_at(Rows, X/Y, Number) :-
    nth1(Y, Rows, Row),
    nth1(X, Row, Number).

makes(sum, Numbers, Target) :-
    sum(Numbers, #=, Target).
makes(product, Numbers, Target) :-
    foldl(times, Numbers, 1, Product),
    Product #= Target.
makes(difference, [A, B], Target) :-
    abs(A - B) #= Target.
makes(quotient, [A, B], Target) :-
    max(A, B) #= min(A, B) * Target.

times(Number, Product, Product * Number).

%!  cages(-Cages) is det.
%   A 6 by 6 puzzle with one solution. A position is Column/Row.
cages([
    cage(sum, 12, [1/1, 2/1, 3/1]),
    cage(quotient, 2, [4/1, 5/1]),
    cage(sum, 12, [6/1, 5/2, 6/2]),
    cage(difference, 1, [1/2, 1/3]),
    cage(quotient, 3, [2/2, 2/3]),
    cage(sum, 7, [3/2, 4/2, 3/3]),
    cage(sum, 14, [4/3, 5/3, 4/4]),
    cage(product, 60, [6/3, 5/4, 6/4]),
    cage(sum, 10, [1/4, 2/4, 2/5]),
    cage(product, 90, [3/4, 3/5, 3/6]),
    cage(product, 12, [1/5, 1/6, 2/6]),
    cage(sum, 6, [4/5, 5/5, 4/6]),
    cage(product, 48, [6/5, 5/6, 6/6])
]).
