% A model answer to exercises/2_houses.pl.

box_of(Height-Width, X/Y, box(Across, Down)) :-
    Across is (X - 1) // Width,
    Down is (Y - 1) // Height.

box_values(Shape, Box, Puzzle, Values) :-
    findall(Value,
            (   member(Place/Value, Puzzle),
                box_of(Shape, Place, Box)
            ),
            Values).
