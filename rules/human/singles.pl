% Singles are the only techniques that place a value: a cell has one candidate left, or a value
% has one place left in a house.
%
%     ?- step(s1, step(naked_single, _, Effect, _, Text)).

:- module(singles, []).

:- use_module(board).

technique(last_value, 1.0).
technique(hidden_single_in_box, 1.2).
technique(hidden_single_in_line, 1.5).
technique(naked_single, 2.3).

deduction(last_value, Board, place(Position/Value), [], Reason) :-
    open_cells_in(Board, House, [Position/[Value]]),
    Reason = because("the last empty cell in ~w", [House]).
deduction(hidden_single_in_box, Board, place(Cell), [], Reason) :-
    member(Box, [box(_), region(_)]),
    hidden_single(Board, Box, Cell, Reason).
deduction(hidden_single_in_line, Board, place(Cell), [], Reason) :-
    member(Line, [row(_), column(_), extra(_)]),
    hidden_single(Board, Line, Cell, Reason).
deduction(naked_single, Board, place(Position/Value), [], Reason) :-
    open_cell(Board, Position, [Value]),
    Reason = because("the only candidate left in that cell", []).

hidden_single(Board, House, Position/Value, Reason) :-
    value_places(Board, House, Value, [Position]),
    Reason = because("the only place for ~w in ~w", [Value, House]).
