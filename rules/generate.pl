% Making puzzles. Fill a grid at random, then dig: visit the cells in a random order, and empty
% each one unless that would let in a second solution. For a puzzle of a given difficulty, solve
% the result with the techniques of that level, giving a cell back wherever they get stuck.
%
%     ?- generate_puzzle(9, [seed(1), symmetry(rotational)], Puzzle), print_su(Puzzle).

:- module(generate, [generate_puzzle/3]).

:- use_module(library(clpfd)).
:- use_module(grid).
:- use_module(dialect).
:- use_module(clp, [sudoku_model/2, place_givens/3, complete_grid/3]).
:- use_module(eliminate, [candidate_grid/3, select_value/4, all_settled/1]).

%!  generate_puzzle(+Base, +Options, -Givens) is det.
%   Givens is a random puzzle with exactly one solution. Options are seed(Integer),
%   symmetry(none, rotational, quarter, mirror or diagonal), and difficulty(any, easy, medium,
%   hard or expert).
generate_puzzle(Base, Options, Givens) :-
    must_be(list, Options),
    choice(symmetry, Options, [none, rotational, quarter, mirror, diagonal], Symmetry),
    choice(difficulty, Options, [any, easy, medium, hard, expert], Difficulty),
    forall(member(seed(Seed), Options), set_random(seed(Seed))),
    (   findall(Puzzle, once(attempt(Base, Symmetry, Difficulty, Puzzle)), [Found])
    ->  Givens = Found
    ;   format(atom(Message), 'no ~w puzzle of size ~d turned up: try another size or level',
               [Difficulty, Base]),
        throw(error(domain_error(reachable_difficulty, Difficulty), context(generate_puzzle/3, Message)))
    ).

% The first of the Allowed values is the default.
choice(Name, Options, Allowed, Value) :-
    Option =.. [Name, Value],
    (   memberchk(Option, Options)
    ->  must_be(oneof(Allowed), Value)
    ;   Allowed = [Value|_]
    ).

attempt(Base, Symmetry, Difficulty, Givens) :-
    sudoku_model(Base, Model),
    between(1, 1000, _),
    random_solution(Base, Model, Solution),
    orbits(Base, Symmetry, Solution, Orbits),
    dig(Orbits, Base, Model, Dug),
    graded(Difficulty, Base, Orbits, Dug, Graded),
    msort(Graded, Givens).


% A full grid

random_solution(Base, Model, Solution) :-
    findall(Model, once(fill_at_random(Base, Model)), [Solution]).

% A scatter of cells get random values, and labelling does the rest.
fill_at_random(Base, Model) :-
    term_variables(Model, Cells),
    random_permutation(Cells, Shuffled),
    Count is 2 * Base,
    length(Scatter, Count),
    append(Scatter, _, Shuffled),
    maplist(random_value(Base), Scatter),
    cleverest_labeling(Options),
    labeling(Options, Cells).

random_value(Base, Cell) :-
    numlist(1, Base, Values),
    random_permutation(Values, Shuffled),
    member(Cell, Shuffled).


% Symmetry

% An orbit is a set of cells that the symmetry maps onto each other. They stay or go together.
orbits(Base, Symmetry, Solution, Orbits) :-
    grid_index(Base, Solution, Index),
    findall(Orbit,
            (   member(Position/_, Solution),
                setof(Cell, orbit_cell(Base, Symmetry, Index, Position, Cell), Orbit),
                Orbit = [Position/_|_]
            ),
            InOrder),
    random_permutation(InOrder, Orbits).

orbit_cell(Base, Symmetry, Index, X/Y, Image/Value) :-
    FarX is Base + 1 - X,
    FarY is Base + 1 - Y,
    images(Symmetry, X/Y, FarX/FarY, Images),
    member(Image, [X/Y|Images]),
    value_at(Index, Image, Value).

images(none, _, _, []).
images(rotational, _, Opposite, [Opposite]).
images(quarter, X/Y, FarX/FarY, [FarY/X, FarX/FarY, Y/FarX]).
images(mirror, _/Y, FarX/_, [FarX/Y]).
images(diagonal, X/Y, _, [Y/X]).


% Digging

% Kept are the cells of Orbits that must stay, given all that Model holds already. Each half is
% dug with the other one in place, which spares placing every given afresh for every test.
dig([Orbit], Base, Model, Kept) :-
    !,
    (   member(Cell, Orbit),
        could_differ(Base, Model, Cell)
    ->  Kept = Orbit
    ;   Kept = []
    ).
dig(Orbits, Base, Model, Kept) :-
    halves(Orbits, Front, Back),
    append(Back, Untried),
    dig_beside(Untried, Front, Base, Model, FrontKept),
    dig_beside(FrontKept, Back, Base, Model, BackKept),
    append(FrontKept, BackKept, Kept).

dig_beside(Givens, Orbits, Base, Model, Kept) :-
    findall(Cells,
            (   place_givens(Base, Givens, Model),
                dig(Orbits, Base, Model, Cells)
            ),
            [Kept]).

halves(List, Front, Back) :-
    length(List, Length),
    Half is Length // 2,
    length(Front, Half),
    append(Front, Back, List).

% On a large grid the search for a second solution can take hours, so there a cell stays unless the
% constraints alone rule its other values out. That costs a few more givens, never uniqueness.
could_differ(Base, Model, Position/Value) :-
    \+ \+ (   memberchk(Position/Cell, Model),
              Cell #\= Value,
              (   Base > 12
              ->  true
              ;   complete_grid(Base, [], Model)
              )
          ).


% Difficulty

% The hardest step of a puzzle at Level is rated above Floor, and no technique above Ceiling is
% needed. The human rules are called by module, so that they load only when a level is asked for.
level(easy, 0, 1.5).
level(medium, 1.5, 2.8).
level(hard, 2.8, 5.4).
level(expert, 5.4, 7.9).

graded(any, _, _, Givens, Givens).
graded(Level, Base, Orbits, Dug, Givens) :-
    level(Level, Floor, Ceiling),
    candidate_grid(Base, Dug, Start),
    cells_to_give_back(Start, Base, Orbits, Ceiling, Returned),
    append(Returned, Dug, Givens),
    candidate_grid(Base, Givens, Eased),
    human:deduce_steps(Eased, Ceiling, Steps, End),
    all_settled(End),
    aggregate_all(max(Rating), member(step(_, Rating, _, _, _), Steps), Hardest),
    Hardest > Floor.

cells_to_give_back(Grid0, Base, Orbits, Ceiling, Cells) :-
    human:deduce_steps(Grid0, Ceiling, _, Grid1),
    (   member(Orbit, Orbits),
        member(Position/_, Orbit),
        memberchk(Position/[_|_], Grid1)
    ->  foldl(select_value(Base), Orbit, Grid1, Grid2),
        append(Orbit, Later, Cells),
        cells_to_give_back(Grid2, Base, Orbits, Ceiling, Later)
    ;   Cells = []
    ).
