% A box and a line cross in a few cells. If one of the two can only have some value where they
% cross, the other has it there as well, and so nowhere else. From box to line this is called
% pointing, and from line to box claiming.
%
%     ?- step(s3, step(pointing, _, Effect, _, Text)).

:- module(intersections, []).

:- use_module(board).

technique(pointing, 2.6).
technique(claiming, 2.8).

crossing(pointing, Box, Line) :-
    box_and_line(Box, Line).
crossing(claiming, Line, Box) :-
    box_and_line(Box, Line).

% A variant's own houses cross the others as boxes do.
box_and_line(box(_), row(_)).
box_and_line(box(_), column(_)).
box_and_line(region(_), row(_)).
box_and_line(region(_), column(_)).
box_and_line(extra(_), _).

deduction(Technique, Board, eliminate(Victims), Pattern, Reason) :-
    crossing(Technique, House, Crossed),
    value_places(Board, House, Value, Places),
    Places = [First, Second|_],
    house_of(Board, First, Crossed),
    house_of(Board, Second, Crossed),
    value_places(Board, Crossed, Value, CrossedPlaces),
    ord_subset(Places, CrossedPlaces),
    ord_subtract(CrossedPlaces, Places, Outside),
    Outside \== [],
    findall(Position/Value, member(Position, Outside), Victims),
    findall(Position/Value, member(Position, Places), Pattern),
    Reason = because("in ~w, every place for ~w is also in ~w", [House, Value, Crossed]).
