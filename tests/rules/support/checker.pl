% Judges solutions without any help from the rule files.

:- module(checker, [valid_sudoku/3, valid_latin_square/2, each_once/2, keeps_givens/2]).

%!  valid_sudoku(+Height, +Width, +Grid) is semidet.
%   Grid is a full sudoku whose boxes are Height rows by Width columns.
valid_sudoku(Height, Width, Grid) :-
    Base is Height * Width,
    valid_latin_square(Base, Grid),
    findall(Across/Down-Value,
            (   member(X/Y/Value, Grid),
                Across is (X - 1) // Width,
                Down is (Y - 1) // Height
            ),
            Boxes),
    no_repeats(Boxes).

%!  valid_latin_square(+Base, +Grid) is semidet.
%   Grid fills each position once, and repeats no value in a row or a column.
valid_latin_square(Base, Grid) :-
    Count is Base * Base,
    length(Grid, Count),
    forall(( member(X/Y/Value, Grid), member(Number, [X, Y, Value]) ),
           ( integer(Number), between(1, Base, Number) )),
    findall(X-Y, member(X/Y/_, Grid), Positions),
    findall(X-Value, member(X/_/Value, Grid), Columns),
    findall(Y-Value, member(_/Y/Value, Grid), Rows),
    maplist(no_repeats, [Positions, Columns, Rows]).

%!  each_once(+Positions, +Grid) is semidet.
%   The values of Grid at Positions all differ.
each_once(Positions, Grid) :-
    findall(Value, ( member(Position, Positions), member(Position/Value, Grid) ), Values),
    same_length(Positions, Values),
    no_repeats(Values).

%!  keeps_givens(+Clues, +Grid) is semidet.
%   Every X/Y/Value of Clues is in Grid.
keeps_givens(Clues, Grid) :-
    forall(member(X/Y/Value, Clues), memberchk(X/Y/Value, Grid)).

no_repeats(List) :-
    sort(List, Set),
    same_length(List, Set).
