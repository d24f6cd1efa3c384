% Little killer: in little_killer(Sum, Outside, Cells), the values on a diagonal make the sum, and
% may repeat. Outside is where the sum is written, beyond the edge and in line with Cells.
%
%     ?- sudoku(clp, 4, [little_killer(3, 0/3, [1/2, 2/1])], Solution).

:- module(little_killers, []).

:- use_module(library(clpfd)).

clue_constraint(little_killer(Sum, _, Cells), _, sum(Cells, #=, Sum)).

clue_title(little_killer(Sum, _, _), Title) :-
    format(string(Title), "little killer of ~w", [Sum]).

clue_shape(little_killer(Sum, Outside, _), _, label(Outside, Sum, 0.42)).
clue_shape(little_killer(_, Outside, [First|_]), _, arrow([Tail, Head], black)) :-
    towards(Outside, First, 0.25, Tail),
    towards(Outside, First, 0.46, Head).

towards(X0/Y0, X1/Y1, Share, X/Y) :-
    X is X0 + Share * (X1 - X0),
    Y is Y0 + Share * (Y1 - Y0).
