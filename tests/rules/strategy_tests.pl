:- use_module(support/checker).

classic_strategy(Strategy) :-
    member(Strategy, [backtrack, eliminate, clp, human]).

solutions(Strategy, Base, Puzzle, Solutions) :-
    findall(Solution, sudoku(Strategy, Base, Puzzle, Solution), Found),
    msort(Found, Solutions).

:- begin_tests(strategies).

test(sudoku_3_solves_s1, First == [1, 7, 3, 4, 8, 5, 6, 9, 2]) :-
    once(sudoku(9, s1, Solution)),
    grid_rows(Solution, [First|_]).

test(each_classic_puzzle_has_one_valid_solution,
     forall(( classic_strategy(Strategy), member(Name, [s1, s2, s3]) ))) :-
    solutions(Strategy, 9, Name, [Solution]),
    valid_sudoku(3, 3, Solution),
    call(Name, Givens),
    keeps_givens(Givens, Solution).

test(there_are_288_grids_of_size_four, [forall(classic_strategy(Strategy)), Count == 288]) :-
    solutions(Strategy, 4, [], Grids),
    maplist(valid_sudoku(2, 2), Grids),
    sort(Grids, Grids),
    length(Grids, Count).

test(boxes_may_be_oblong, forall(classic_strategy(Strategy))) :-
    solutions(Strategy, 6, size6, [Solution]),
    valid_sudoku(2, 3, Solution).

test(clashing_givens_fail,
     [ forall(( classic_strategy(Strategy), member(Other, [9/1/5, 1/9/5, 2/2/5, 1/1/6]) )),
       fail
     ]) :-
    sudoku(Strategy, 9, [1/1/5, Other], _).

test(a_repeated_given_is_harmless, [forall(classic_strategy(Strategy)), Count == 72]) :-
    aggregate_all(count, sudoku(Strategy, 4, [1/1/2, 1/1/2], _), Count).

test(pencil_marks_restrict_a_cell, [forall(classic_strategy(Strategy)), Count == 144]) :-
    solutions(Strategy, 4, [2/3/[4, 1]], Grids),
    forall(member(Grid, Grids), ( memberchk(2/3/1, Grid) ; memberchk(2/3/4, Grid) )),
    length(Grids, Count).

test(a_blank_given_is_filled_in, [forall(classic_strategy(Strategy)), Value == 7]) :-
    s1(Givens),
    once(sudoku(Strategy, 9, [2/1/Value|Givens], _)).

test(a_wrong_solution_is_not_accepted, [forall(classic_strategy(Strategy)), fail]) :-
    grid_rows(Latin, [[1, 2, 3, 4], [2, 3, 4, 1], [3, 4, 1, 2], [4, 1, 2, 3]]),
    sudoku(Strategy, 4, [], Latin).

test(a_prime_size_is_an_error,
     [forall(classic_strategy(Strategy)), throws(error(domain_error(grid_size, 5), _))]) :-
    sudoku(Strategy, 5, [], _).

test(an_unknown_strategy_is_named, throws(error(existence_error(strategy, magic), _))) :-
    sudoku(magic, 9, s1, _).

:- end_tests(strategies).

:- begin_tests(backtrack).

test(possible_gives_the_values_that_no_house_holds, all(Value == [1, 7, 8, 9])) :-
    s1(Grid),
    possible(9, 1/1/Value, Grid).

test(a_filled_cell_can_only_be_itself, all(Value == [3])) :-
    s1(Grid),
    possible(9, 3/1/Value, Grid).

test(a_blank_cell_is_not_taken_for_a_filled_one, fail) :-
    possible(4, 1/1/3, [1/1/_, 1/4/3]).

test(solve_4_fills_only_the_cells_it_is_asked_to, Filled == [1/2/1, 1/3/2]) :-
    empty_grid(4, Grid),
    once(solve(4, 2, 4, Grid)),
    include(ground, Grid, Filled).

:- end_tests(backtrack).

:- begin_tests(eliminate).

test(selecting_crosses_out_the_row_column_and_box, Lost == [1/2, 1/3, 1/4, 2/1, 2/2, 3/1, 4/1]) :-
    candidate_grid(4, [], Start),
    select_value(4, 1/1/3, Start, Grid),
    memberchk(1/1/3, Grid),
    findall(Position, member(Position/[1, 2, 4], Grid), Lost).

test(selecting_an_impossible_value_empties_its_cell, Position == 4/1) :-
    candidate_grid(4, [1/1/3], Start),
    select_value(4, 4/1/3, Start, Grid),
    contradiction(Grid, Position).

test(the_cascade_repeats_until_nothing_changes) :-
    candidate_grid(9, s1, Start),
    \+ all_settled(Start),
    cascade(9, Start, Grid),
    all_settled(Grid),
    valid_sudoku(3, 3, Grid).

test(the_cascade_stops_where_a_contradiction_arises, Position == 2/1) :-
    candidate_grid(4, [1/1/[1], 2/1/[1], 4/4/[2]], Start),
    cascade(4, Start, Grid),
    memberchk(4/4/[2], Grid),
    contradiction(Grid, Position).

test(the_guess_falls_on_the_fewest_candidates, Cell == 3/3/[2, 4]) :-
    candidate_grid(4, [1/1/[1, 2, 3], 3/3/[2, 4], 4/4/[1, 3]], Grid),
    fewest_candidates(Grid, Cell).

test(a_puzzle_that_needs_guesses_is_solved) :-
    solutions(eliminate, 9, fiendish, [Solution]),
    valid_sudoku(3, 3, Solution).

:- end_tests(eliminate).

:- begin_tests(clp).

test(each_named_puzzle_has_one_valid_solution,
     forall(member(Name-Height-Width,
                   [ size4-2-2, size6-2-3, size8-2-4, size12-3-4, size16-4-4,
                     winged-3-3, chained-3-3, fiendish-3-3
                   ]))) :-
    Base is Height * Width,
    grid_base(Name, Base),
    solutions(clp, Base, Name, [Solution]),
    valid_sudoku(Height, Width, Solution),
    call(Name, Givens),
    keeps_givens(Givens, Solution).

test(empty_grids_are_filled, forall(member(Height-Width, [2-4, 2-5, 3-4, 4-4, 3-9, 6-6]))) :-
    Base is Height * Width,
    once(sudoku(clp, Base, [], Solution)),
    valid_sudoku(Height, Width, Solution).

test(one_model_serves_many_puzzles, Reused == Fresh) :-
    sudoku_model(9, Grid),
    findall(Grid, ( member(Name, [s1, s3]), call(Name, Givens), complete_grid(9, Givens, Grid) ),
            Reused),
    findall(Solution, ( member(Name, [s1, s3]), sudoku(eliminate, 9, Name, Solution) ), Fresh).

:- end_tests(clp).

:- begin_tests(variants).

test(diagonal1_has_one_solution_with_distinct_diagonals) :-
    solutions(diagonal, 9, diagonal1, [Solution]),
    valid_sudoku(3, 3, Solution),
    diagonal1(Givens),
    keeps_givens(Givens, Solution),
    each_once([1/1, 2/2, 3/3, 4/4, 5/5, 6/6, 7/7, 8/8, 9/9], Solution),
    each_once([1/9, 2/8, 3/7, 4/6, 5/5, 6/4, 7/3, 8/2, 9/1], Solution).

test(there_are_48_diagonal_grids_of_size_four, Count == 48) :-
    aggregate_all(count, sudoku(diagonal, 4, [], _), Count).

test(jigsaw1_has_one_solution_with_distinct_regions) :-
    solutions(jigsaw, 9, jigsaw1, [Solution]),
    valid_latin_square(9, Solution),
    jigsaw1([regions(Map)|Givens]),
    keeps_givens(Givens, Solution),
    forall(bagof(X/Y, Row^( nth1(Y, Map, Row), nth1(X, Row, _Name) ), Region),
           each_once(Region, Solution)).

test(a_jigsaw_may_have_a_prime_size, Count == 12) :-
    Map = [[a, a, a], [b, b, b], [c, c, c]],
    aggregate_all(count, sudoku(jigsaw, 3, [regions(Map)], _), Count).

test(uneven_regions_are_an_error, throws(error(domain_error(jigsaw, _), _))) :-
    sudoku(jigsaw, 2, [regions([[a, a], [a, b]])], _).

test(killer1_has_one_solution_whose_cages_add_up) :-
    solutions(killer, 9, killer1, [Solution]),
    valid_sudoku(3, 3, Solution),
    killer1(Cages),
    forall(member(cage(Sum, Cage), Cages),
           (   each_once(Cage, Solution),
               aggregate_all(sum(V), ( member(P, Cage), member(P/V, Solution) ), Sum)
           )).

test(a_cage_outside_the_grid_is_an_error, throws(error(domain_error(cell_position, 5/1/_), _))) :-
    sudoku(killer, 4, [cage(3, [4/1, 5/1])], _).

:- end_tests(variants).
