:- use_module(support/checker).

% Counted without constraints, which the generator itself relies on.
solution_count(Base, Givens, Count) :-
    aggregate_all(count, limit(2, sudoku(eliminate, Base, Givens, _)), Count).

% In a grid of size 6, a given at the first position calls for one at the second.
image(rotational, X/Y, 7 - X, 7 - Y).
image(quarter, X/Y, 7 - Y, X).
image(mirror, X/Y, 7 - X, Y).
image(diagonal, X/Y, Y, X).

:- begin_tests(generate).

test(a_puzzle_has_exactly_one_solution,
     [forall(( member(Base, [4, 6, 8, 9]), between(1, 3, Seed) )), Count == 1]) :-
    generate_puzzle(Base, [seed(Seed)], Givens),
    solution_count(Base, Givens, Count).

test(a_large_puzzle_has_exactly_one_solution) :-
    generate_puzzle(16, [seed(1)], Givens),
    findall(Solution, limit(2, sudoku(clp, 16, Givens, Solution)), [Only]),
    valid_sudoku(4, 4, Only),
    length(Givens, Count),
    Count < 128.

test(no_given_can_be_spared) :-
    generate_puzzle(6, [seed(4)], Givens),
    forall(select(_, Givens, Fewer), solution_count(6, Fewer, 2)).

test(the_seed_decides_the_puzzle) :-
    generate_puzzle(6, [seed(1)], First),
    generate_puzzle(6, [seed(2)], Other),
    generate_puzzle(6, [seed(1)], Again),
    First == Again,
    First \== Other.

test(the_givens_keep_the_symmetry, [forall(image(Symmetry, _, _, _)), Count == 1]) :-
    generate_puzzle(6, [seed(1), symmetry(Symmetry)], Givens),
    forall(( member(Position/_, Givens), image(Symmetry, Position, Column, Row) ),
           ( X is Column, Y is Row, memberchk(X/Y/_, Givens) )),
    solution_count(6, Givens, Count).

test(the_rating_lies_within_the_level,
     forall(member(Level-Low-High, [easy-1.0-1.5, medium-2.3-2.8, hard-3.0-5.4, expert-6.5-9]))) :-
    generate_puzzle(9, [seed(1), difficulty(Level)], Givens),
    puzzle_explanation(9, Givens, all, explanation(_, Steps, solved)),
    aggregate_all(max(Rating), member(step(_, Rating, _, _, _), Steps), Hardest),
    Hardest >= Low,
    Hardest =< High.

test(a_level_out_of_reach_is_an_error, throws(error(domain_error(reachable_difficulty, expert), _))) :-
    generate_puzzle(4, [seed(1), difficulty(expert)], _).

test(an_unknown_symmetry_is_an_error, throws(error(_, _))) :-
    generate_puzzle(4, [symmetry(spiral)], _).

:- end_tests(generate).
