% N queens: put N queens on an N by N chessboard so that none attacks another. There is one queen
% in each column, so a solution is just the list of their rows.
%
%     ?- queens(8, Rows), print_queens(Rows).
%     ?- queens(6, Rows).

:- use_module(library(clpfd)).

%!  queens(+N, -Rows) is nondet.
%   Rows gives the row of the queen in each of N columns.
queens(N, Rows) :-
    length(Rows, N),
    Rows ins 1..N,
    peaceful(Rows),
    labeling([ff], Rows).

peaceful([]).
peaceful([Row|Rows]) :-
    out_of_reach(Rows, Row, 1),
    peaceful(Rows).

% A queen that is Distance columns away attacks her own row, and those Distance above and below.
out_of_reach([], _, _).
out_of_reach([Other|Others], Row, Distance) :-
    Row #\= Other,
    Row #\= Other + Distance,
    Row #\= Other - Distance,
    Further is Distance + 1,
    out_of_reach(Others, Row, Further).

%!  print_queens(+Rows) is det.
%   Draws the board, with Q for a queen.
print_queens(Rows) :-
    length(Rows, N),
    forall(between(1, N, Row),
           (   maplist(square(Row), Rows, Squares),
               atomic_list_concat(Squares, ' ', Line),
               writeln(Line)
           )).

square(Row, Queen, Square) :-
    (   Queen =:= Row
    ->  Square = 'Q'
    ;   Square = '.'
    ).
