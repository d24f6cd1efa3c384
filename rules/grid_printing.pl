% A grid is printed a row at a time, with || between its boxes and a line of = between its bands.
%
%     ?- print_su(s1).

:- module(grid_printing, [print_su/1]).

:- use_module(grid, [grid_rows/2, squarest_shape/3]).

%!  print_su(+Grid) is det.
%   Prints a grid of any size, or a puzzle by name, with _ for each cell that has no value yet.
print_su(Grid) :-
    must_be(nonvar, Grid),
    grid_rows(Grid, Rows),
    length(Rows, Base),
    squarest_shape(Base, Height, Width),
    atom_length(Base, Digits),
    maplist(row_text(Digits, Width), Rows, Lines),
    forall(nth0(Above, Lines, Line),
           print_line(Height, Above, Line)).

row_text(Digits, Width, Row, Text) :-
    maplist(value_text(Digits), Row, Values),
    box_texts(Values, Width, Boxes),
    atomic_list_concat(Boxes, ' || ', Text).

value_text(Digits, Value, Text) :-
    (   atomic(Value),
        Value \== []
    ->  Shown = Value
    ;   Shown = '_'
    ),
    format(atom(Text), '~t~w~*|', [Shown, Digits]).

box_texts([], _, []).
box_texts([Value|Values], Width, [Text|Texts]) :-
    length(InBox, Width),
    append(InBox, Others, [Value|Values]),
    atomic_list_concat(InBox, '  ', Text),
    box_texts(Others, Width, Texts).

print_line(Height, Above, Line) :-
    (   Height > 1,
        Above > 0,
        Above mod Height =:= 0
    ->  atom_length(Line, Length),
        format('=~*c~n', [Length, 0'=])
    ;   true
    ),
    writeln(Line).
