% Making puzzles. Fill a grid at random, then dig: visit the cells in a random order, and empty
% each one unless that would let in a second solution. For a puzzle of a given difficulty, solve
% the result with the techniques of that level, giving a cell back wherever they get stuck.
% A variant's rules hold throughout, and clues such as cages are made up to fit the full grid.
%
%     ?- generate_puzzle(9, [seed(1), symmetry(rotational)], Puzzle), print_su(Puzzle).
%     ?- generate_puzzle(6, [seed(1), clues([anti_knight, killer])], Puzzle).

:- module(generate, [generate_puzzle/3]).

:- use_module(library(clpfd)).
:- use_module(grid).
:- use_module(clues).
:- use_module(dialect).
:- use_module(clp, [sudoku_model/2, variant_model/3, place_givens/3, complete_grid/3]).
:- use_module(own_rules, [observed_clues/4, ask_briefly/4]).
:- use_module(generate_by_asking).
:- use_module(eliminate, [candidate_grid/3, select_value/4, all_settled/1]).

%!  generate_puzzle(+Base, +Options, -Puzzle) is det.
%   Puzzle is a random puzzle with exactly one solution. Options are seed(Integer),
%   symmetry(none, rotational, quarter, mirror or diagonal), and difficulty(any, easy, medium,
%   hard or expert). clues(List) names rules such as anti_knight, and kinds of clues to make up,
%   such as killer. With rules(Module), the sudoku/3 of that module says what a solution is.
generate_puzzle(Base, Options, Puzzle) :-
    must_be(list, Options),
    choice(symmetry, Options, [none, rotational, quarter, mirror, diagonal], Symmetry),
    choice(difficulty, Options, [any, easy, medium, hard, expert], Difficulty),
    forall(member(seed(Seed), Options), set_random(seed(Seed))),
    option(clues(Wanted), Options, []),
    partition(can_be_invented, Wanted, Kinds, Clues),
    (   memberchk(rules(Module), Options)
    ->  Rules = asking(Module, Clues)
    ;   Rules = posting(Clues)
    ),
    (   findall(Made, once(attempt(Base, Rules, Kinds, Symmetry, Difficulty, Made)), [Found])
    ->  Puzzle = Found
    ;   format(atom(Message), 'no ~w puzzle of size ~d turned up: try another size or level',
               [Difficulty, Base]),
        Fault = domain_error(reachable_difficulty, Difficulty),
        throw(error(Fault, context(generate_puzzle/3, Message)))
    ).

% The first of the Allowed values is the default.
choice(Name, Options, Allowed, Value) :-
    Option =.. [Name, Value],
    (   memberchk(Option, Options)
    ->  must_be(oneof(Allowed), Value)
    ;   Allowed = [Value|_]
    ).

attempt(Base, Stated, Kinds, Symmetry, Difficulty, Puzzle) :-
    must_have_solutions(Base, laid_out(Stated, Base, Kinds, Rules)),
    between(1, 1000, _),
    must_have_solutions(Base, random_solution(Rules, Base, Solution)),
    maplist(invent_clues(Base, Solution), Kinds, Inventions),
    append(Inventions, Invented),
    orbits(Base, Symmetry, Solution, Orbits),
    dig_under(Rules, Invented, Base, Orbits, Clues, Dug),
    graded(Difficulty, Base, Rules, Clues, Orbits, Dug, Graded),
    msort(Graded, Givens),
    append(Clues, Givens, Puzzle).

must_have_solutions(Base, Goal) :-
    (   call(Goal)
    ->  true
    ;   Message = 'no grid of this size was found that keeps these rules',
        throw(error(domain_error(grid_size, Base), context(generate_puzzle/3, Message)))
    ).

% Random regions may have no solution, or none that is quickly found, and then others are tried.
laid_out(Stated, Base, Kinds, Rules) :-
    between(1, 100, _),
    maplist(invent_layout(Base), Kinds, Layouts),
    append(Layouts, Layout),
    (   Layout == []
    ->  !,
        with_layout(Stated, Base, [], Rules)
    ;   with_layout(Stated, Base, Layout, Rules),
        is_quickly_filled(Rules, Base)
    ).

with_layout(asking(Module, Stated), _, Layout, asking(Module, Clues)) :-
    append(Layout, Stated, Clues).
with_layout(posting(Stated), Base, Layout, posting(Clues, Model)) :-
    append(Layout, Stated, Clues),
    model(Base, Clues, Model).

is_quickly_filled(asking(Module, Clues), Base) :-
    ask_briefly(Module, Base, Clues, solution(_)).
is_quickly_filled(posting(_, Model), Base) :-
    \+ \+ (   call_with_inference_limit(complete_grid(Base, [], Model), 100000, Result),
              Result \== inference_limit_exceeded
          ).

model(Base, Clues, Model) :-
    (   Clues == []
    ->  sudoku_model(Base, Model)
    ;   variant_model(Base, Clues, Model)
    ).


% A full grid

random_solution(asking(Module, Clues), Base, Solution) :-
    random_answer(Module, Base, Clues, Solution).
random_solution(posting(Clues, Model), Base, Solution) :-
    Count is 2 * Base,
    (   Clues == []
    ->  Filling = fill_at_random(Base, Count, Model)
    ;   Filling = fill_with_care(Base, Count, Model)
    ),
    findall(Model, once(Filling), [Solution]).

% Under tight rules an unlucky scatter takes ages to refute, so start again with a smaller one.
fill_with_care(Base, Count, Model) :-
    (   Count =:= 0
    ->  fill_at_random(Base, Count, Model)
    ;   call_with_inference_limit(fill_at_random(Base, Count, Model), 100000, Result),
        (   Result == inference_limit_exceeded
        ->  Fewer is Count * 3 // 4,
            fill_with_care(Base, Fewer, Model)
        ;   true
        )
    ).

% A scatter of cells get random values, and labelling does the rest.
fill_at_random(Base, Most, Model) :-
    term_variables(Model, Cells),
    random_permutation(Cells, Shuffled),
    length(Cells, Open),
    Count is min(Most, Open),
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

dig_under(asking(Module, Stated), Invented, Base, Orbits, Clues, Kept) :-
    append(Stated, Invented, Clues),
    dig_by_asking(Orbits, Module, Base, Clues, Kept).
dig_under(posting(Stated, Blank), Invented, Base, Orbits, Clues, Kept) :-
    append(Stated, Invented, Clues),
    (   Invented == []
    ->  Model = Blank
    ;   model(Base, Clues, Model)
    ),
    dig(Orbits, Base, Model, Kept).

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
% It stays too if the search runs long, as it may under a variant's rules.
could_differ(Base, Model, Position/Value) :-
    \+ \+ (   memberchk(Position/Cell, Model),
              Cell #\= Value,
              (   Base > 12
              ->  true
              ;   call_with_inference_limit(complete_grid(Base, [], Model), 1000000, _)
              )
          ).


% Difficulty

% The hardest step of a puzzle at Level is rated above Floor, and no technique above Ceiling is
% needed. The human rules are called by module, so that they load only when a level is asked for.
level(easy, 0, 1.5).
level(medium, 1.5, 2.8).
level(hard, 2.8, 5.4).
level(expert, 5.4, 7.9).

graded(any, _, _, _, _, Givens, Givens).
graded(Level, Base, Rules, Clues, Orbits, Dug, Givens) :-
    level(Level, Floor, Ceiling),
    known_to_solvers(Rules, Base, Clues, Dug, Known),
    start_grid(Base, Known, Dug, Start),
    cells_to_give_back(Start, Base, Orbits, Ceiling, Returned),
    append(Returned, Dug, Givens),
    start_grid(Base, Known, Givens, Eased),
    human:deduce_steps(Eased, Ceiling, Steps, End),
    all_settled(End),
    aggregate_all(max(Rating), member(step(_, Rating, _, _, _), Steps), Hardest),
    Hardest > Floor.

known_to_solvers(posting(_, _), _, Clues, _, Clues).
known_to_solvers(asking(Module, _), Base, Clues, Givens, Known) :-
    append(Clues, Givens, Puzzle),
    observed_clues(Module, Base, Puzzle, [decided_by(_, _)|Known]).

start_grid(Base, Clues, Givens, Grid) :-
    append(Clues, Givens, Puzzle),
    candidate_grid(Base, Puzzle, Grid).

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
