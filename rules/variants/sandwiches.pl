% Sandwich sudoku: in sandwich(Sum, Outside), the values between the 1 and the largest value of a
% line make the sum. Outside is 0/Y for a row, and X/0 for a column.
%
% A sum whose terms are not yet known rules little out. So list the recipes instead: where the two
% crusts are, and which values fill them. Each recipe leaves few values for a cell, and each value
% of a cell leaves few recipes.
%
%     ?- sudoku(clp, 9, sandwich1, Solution).

:- module(sandwiches, []).

:- use_module(library(clpfd)).
:- use_module('../geometry').

clue_constraint(sandwich(Sum, Outside), puzzle(Base, _), sandwich(Base, Sum, Line)) :-
    line_facing(Base, Outside, Line).

sandwich(Base, Sum, Values) :-
    findall(Recipe, recipe(Base, Sum, Recipe), Recipes),
    numlist(1, Base, Places),
    maplist(follows(Base, Recipes, _Chosen), Places, Values).

recipe(Base, Sum, recipe(Low, High, Filling)) :-
    Most is Base - 1,
    between(0, Most, Count),
    distinct_terms(Count, 2, Most, Sum, Filling),
    between(1, Base, Low),
    between(1, Base, High),
    abs(High - Low) =:= Count + 1.

follows(Base, Recipes, Chosen, Place, Value) :-
    findall([Number, Allowed],
            (   nth1(Number, Recipes, Recipe),
                allows(Recipe, Base, Place, Allowed)
            ),
            Table),
    tuples_in([[Chosen, Value]], Table).

allows(recipe(Low, High, Filling), Base, Place, Value) :-
    (   Place =:= Low
    ->  Value = 1
    ;   Place =:= High
    ->  Value = Base
    ;   (Place - Low) * (Place - High) < 0
    ->  member(Value, Filling)
    ;   Most is Base - 1,
        between(2, Most, Value),
        \+ memberchk(Value, Filling)
    ).

clue_title(sandwich(Sum, _), Title) :-
    format(string(Title), "sandwich of ~w", [Sum]).

clue_shape(sandwich(Sum, Outside), _, label(Outside, Sum, 0.5)).
