% Kropki dots lie between two neighbours. A white one, difference([A, B]), says that their values
% differ by 1, and a black one, ratio([A, B]), that one is twice the other. Either may have another
% number as a first argument. Two clues speak of the neighbours that have no dot between them:
% with non_consecutive they do not differ by 1, and with negative(ratio) neither is twice the other.
%
%     ?- sudoku(clp, 6, kropki1, Solution).

:- module(kropki_dots, []).

:- use_module(library(clpfd)).
:- use_module('../geometry').

clue_constraint(Clue, puzzle(Base, _), pair(Base, Relation, A, B)) :-
    dot(Clue, Relation, [A, B]).
clue_constraint(Clue, puzzle(Base, Clues), Goal) :-
    negative(Clue, Relation),
    (   Goal = true
    ;   cells_apart(Base, 0, 1, A, B),
        \+ dotted(Clues, A, B),
        Goal = pair(Base, not(Relation), A, B)
    ).

dot(difference(Cells), difference(1), Cells).
dot(difference(Number, Cells), difference(Number), Cells).
dot(ratio(Cells), ratio(2), Cells).
dot(ratio(Number, Cells), ratio(Number), Cells).

negative(non_consecutive, difference(1)).
negative(negative(difference), difference(1)).
negative(negative(ratio), ratio(2)).

dotted(Clues, A, B) :-
    member(Clue, Clues),
    dot(Clue, _, Cells),
    msort(Cells, [A, B]).

% A table of the pairs that fit strikes out every value that has no partner left.
pair(Base, Relation, A, B) :-
    fitting_pairs(Base, Relation, Fits),
    tuples_in([[A, B]], Fits).

:- table fitting_pairs/3.

fitting_pairs(Base, Relation, Fits) :-
    findall([X, Y], (between(1, Base, X), between(1, Base, Y), fit(Relation, X, Y)), Fits).

fit(difference(Number), X, Y) :-
    abs(X - Y) =:= Number.
fit(ratio(Number), X, Y) :-
    max(X, Y) =:= Number * min(X, Y).
fit(not(Relation), X, Y) :-
    \+ fit(Relation, X, Y).

clue_title(Clue, Title) :-
    dot(Clue, Relation, _),
    look(Relation, Colour, _),
    format(string(Title), "~w dot", [Colour]).
clue_title(non_consecutive, "non-consecutive").
clue_title(negative(_), "missing dot").

clue_shape(Clue, _, dot(Cells, Colour, Label)) :-
    dot(Clue, Relation, Cells),
    look(Relation, Colour, Label).
clue_shape(Clue, _, caption("Neighbours without a dot are not consecutive.")) :-
    negative(Clue, difference(_)).
clue_shape(negative(ratio), _, caption("Of neighbours without a dot, neither is twice the other.")).

look(difference(Number), white, Label) :-
    label_unless(1, Number, Label).
look(ratio(Number), black, Label) :-
    label_unless(2, Number, Label).

label_unless(Usual, Number, Label) :-
    (   Number == Usual
    ->  Label = ""
    ;   Label = Number
    ).

invented_clues(kropki, Base, Solution, [non_consecutive, negative(ratio)|Dots]) :-
    findall(Dot,
            (   cells_apart(Base, 0, 1, A, B),
                subset([A/X, B/Y], Solution),
                once((   member(Dot, [difference([A, B]), ratio([A, B])]),
                         dot(Dot, Relation, _),
                         fit(Relation, X, Y)
                     ))
            ),
            Dots).
