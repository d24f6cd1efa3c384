% Searches to time with a listener and without one. Each is long enough for starting up not to count.

%!  workload(?Name, ?Goal) is nondet.
%   Goal is the search that goes by Name.
workload(backtrack, backtrack:sudoku(9, s3, _)).
workload(eliminate, every_time(10, eliminate:sudoku(9, fiendish, _))).
workload(clp, every_time(100, clp:sudoku(9, fiendish, _))).
workload(queens, \+ ( queens(10, _), fail )).
workload(reverse, every_time(10000, reversed(List, _))) :-
    numlist(1, 30, List).

every_time(Times, Goal) :-
    forall(between(1, Times, _), Goal).

queens(Size, Queens) :-
    numlist(1, Size, Columns),
    placed(Columns, [], Queens).

placed([], Queens, Queens).
placed(Columns, Earlier, Queens) :-
    select(Column, Columns, Others),
    safe(Earlier, Column, 1),
    placed(Others, [Column|Earlier], Queens).

safe([], _, _).
safe([Other|Others], Column, Distance) :-
    abs(Other - Column) =\= Distance,
    Further is Distance + 1,
    safe(Others, Column, Further).

reversed([], []).
reversed([Head|Tail], Result) :-
    reversed(Tail, Rest),
    joined(Rest, [Head], Result).

joined([], List, List).
joined([Head|Tail], List, [Head|Rest]) :-
    joined(Tail, List, Rest).
