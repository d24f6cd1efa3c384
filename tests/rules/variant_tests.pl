:- use_module(support/checker).

% Each clue, with what it means in plain arithmetic. S is a full grid.
means(diagonal(falling), S, differ([1/1, 2/2, 3/3, 4/4], S)).
means(diagonal(rising), S, differ([1/4, 2/3, 3/2, 4/1], S)).
means(anti_knight, S, forall(apart(S, 1, 2, _, A, B), A =\= B)).
means(disjoint_groups, S,
      forall(( member(X/Y/V, S), member(X2/Y2/V, S), X/Y \== X2/Y2 ),
             \+ ( X mod 2 =:= X2 mod 2, Y mod 2 =:= Y2 mod 2 ))).
means(extra_region([2/2, 3/2, 2/3, 3/3]), S, differ([2/2, 3/2, 2/3, 3/3], S)).
means(cage([2/2, 3/3]), S, differ([2/2, 3/3], S)).
means(cage(7, [2/2, 3/2, 3/3]), S, ( subset([2/2/A, 3/2/B, 3/3/C], S), A + B + C =:= 7, A =\= C )).
means(little_killer(5, 0/4, [1/3, 2/2, 3/1]), S,
      ( subset([1/3/A, 2/2/B, 3/1/C], S), A + B + C =:= 5 )).
means(sandwich(5, 0/2), S, ( subset([1/2/A, 4/2/B], S), A * B =:= 4 )).
means(sandwich(0, 3/5), S, ( subset([3/Low/1, 3/High/4], S), abs(High - Low) =:= 1 )).
means(arrow([1/2], [1/2, 2/2, 3/3]), S, ( subset([1/2/A, 2/2/B, 3/3/C], S), A =:= B + C )).
means(arrow([2/1, 1/1], [2/1, 2/2, 3/2, 3/3, 4/3]), S,
      ( subset([1/1/T, 2/1/U, 2/2/A, 3/2/B, 3/3/C, 4/3/D], S), 10 * T + U =:= A + B + C + D )).
means(thermo([1/1, 2/2, 3/3]), S, ( subset([1/1/A, 2/2/B, 3/3/C], S), A < B, B < C )).
means(palindrome([1/2, 2/2, 3/3]), S, subset([1/2/A, 3/3/A], S)).
means(renban([2/2, 3/3, 4/3]), S,
      ( subset([2/2/A, 3/3/B, 4/3/C], S), msort([A, B, C], [L, M, H]), M =:= L + 1, H =:= M + 1 )).
means(whisper([1/1, 2/1, 2/2]), S,
      ( subset([1/1/A, 2/1/B, 2/2/C], S), abs(A - B) >= 2, abs(B - C) >= 2 )).
means(whisper(3, [1/1, 2/1]), S, ( subset([1/1/A, 2/1/B], S), abs(A - B) >= 3 )).
means(between_line([1/1, 2/2, 3/3]), S,
      ( subset([1/1/A, 2/2/B, 3/3/C], S), (B - A) * (B - C) < 0 )).
means(difference([1/1, 2/1]), S, ( subset([1/1/A, 2/1/B], S), abs(A - B) =:= 1 )).
means(difference(2, [1/1, 2/1]), S, ( subset([1/1/A, 2/1/B], S), abs(A - B) =:= 2 )).
means(ratio([1/1, 2/1]), S, ( subset([1/1/A, 2/1/B], S), ( A =:= 2 * B ; B =:= 2 * A ) )).
means(ratio(3, [1/1, 2/1]), S, ( subset([1/1/A, 2/1/B], S), A * B =:= 3 )).
means(xv(v, [1/1, 2/1]), S, ( subset([1/1/A, 2/1/B], S), A + B =:= 5 )).
means(negative(xv), S, forall(apart(S, 0, 1, _, A, B), A + B =\= 5)).
means(odd(2/3), S, ( memberchk(2/3/A, S), A mod 2 =:= 1 )).
means(even(2/3), S, ( memberchk(2/3/A, S), A mod 2 =:= 0 )).
means(maximum(1/2), S, ( subset([1/2/M, 1/1/A, 1/3/B, 2/2/C], S), M > max(A, max(B, C)) )).
means(minimum(1/1), S, ( subset([1/1/M, 1/2/A, 2/1/B], S), M < min(A, B) )).
means(quadruple([1, 2, 1], [2/2, 3/2, 2/3, 3/3]), S,
      ( subset([2/2/A, 3/2/B, 2/3/C, 3/3/D], S), msort([A, B, C, D], [1, 1, 2, _]) )).
means(clone([1/1, 2/1], [3/3, 4/3]), S, subset([1/1/A, 3/3/A, 2/1/B, 4/3/B], S)).

differ(Cells, Solution) :-
    each_once(Cells, Solution).

apart(Solution, Near, Far, X1/Y1-X2/Y2, A, B) :-
    member(X1/Y1/A, Solution),
    member(X2/Y2/B, Solution),
    abs(X1 - X2) =:= Near,
    abs(Y1 - Y2) =:= Far.
apart(Solution, Near, Far, X1/Y1-X2/Y2, A, B) :-
    member(X1/Y1/A, Solution),
    member(X2/Y2/B, Solution),
    abs(X1 - X2) =:= Far,
    abs(Y1 - Y2) =:= Near.

:- table small_grids/1.

small_grids(Grids) :-
    findall(Grid, sudoku(4, [], Grid), Grids).

solutions(Strategy, Base, Puzzle, Sorted) :-
    findall(Solution, sudoku(Strategy, Base, Puzzle, Solution), Solutions),
    msort(Solutions, Sorted).

allows(Base, Puzzle) :-
    once(sudoku(clp, Base, Puzzle, _)).

bundled(9, diagonal1).
bundled(9, jigsaw1).
bundled(9, killer1).
bundled(9, knight1).
bundled(9, thermo1).
bundled(9, arrow1).
bundled(9, sandwich1).
bundled(6, kropki1).

% Variants of this file's own.
clue_constraint(even_corners, puzzle(Base, _), Corner mod 2 #= 0) :-
    member(Corner, [1/1, Base/Base]).
clue_constraint(undecided, _, ( 1/1 #= 1 ; 1/1 #= 2 )).

:- begin_tests(meanings).

test(a_clue_allows_the_grids_that_keep_it, [forall(means(Clue, Grid, Test)), Found == Kept]) :-
    small_grids(Grids),
    findall(Grid, ( member(Grid, Grids), once(Test) ), Kept),
    length(Kept, Count),
    assertion(between(1, 287, Count)),
    solutions(clp, 4, [Clue], Found).

test(the_other_strategies_agree,
     [forall(( means(Clue, _, _), member(Strategy, [eliminate, human]) )), Found == Expected]) :-
    Puzzle = [Clue, 4/4/1, 3/4/2, 4/2/[2, 3]],
    solutions(clp, 4, Puzzle, Expected),
    solutions(Strategy, 4, Puzzle, Found).

test(every_clue_has_a_drawing_of_its_own, forall(means(Clue, _, _))) :-
    clue_shapes(4, [Clue], Shapes),
    functor(Clue, Name, _),
    \+ ( member(caption(Text), Shapes), sub_atom(Text, 0, _, _, Name) ).

test(a_king_attacks_across_the_corner_of_a_box) :-
    allows(9, [anti_king, 3/3/1, 4/5/1]),
    \+ allows(9, [anti_king, 3/3/1, 4/4/1]).

test(a_dot_lifts_the_negative_rules,
     forall(member(Rule-Value, [non_consecutive-5, negative(ratio)-8, negative(xv)-6]))) :-
    Givens = [1/1/4, 2/1/Value],
    \+ allows(9, [Rule|Givens]),
    memberchk(Value-Dot, [5-difference(Cells), 8-difference(4, Cells), 6-xv(x, Cells)]),
    Cells = [2/1, 1/1],
    allows(9, [Rule, Dot|Givens]).

test(two_maxima_may_touch) :-
    allows(4, [maximum(1/1), maximum(2/1)]).

test(a_renban_may_close_into_a_loop) :-
    allows(4, [renban([1/1, 2/1, 2/2, 1/2, 1/1])]).

test(without_boxes_the_grids_are_latin_squares, Count == 576) :-
    aggregate_all(count, sudoku(clp, 4, [no_boxes], _), Count).

test(the_sum_of_a_cage_may_be_the_question, Sum == 3) :-
    once(sudoku(killer, 4, [cage(Sum, [1/1, 2/1]), 1/1/1, 2/1/2], _)).

test(a_bundled_puzzle_has_one_solution, forall(bundled(Base, Name))) :-
    puzzle_clues(Name, Clues),
    (   Name == diagonal1
    ->  solutions(clp, Base, [diagonal|Clues], [_])
    ;   solutions(clp, Base, Clues, [_])
    ).

test(your_own_clue_combines_with_the_others, Count == 2) :-
    aggregate_all(count, sudoku(clp, 4, [even_corners, anti_knight, 1/1/2, 4/4/4], _), Count).

test(an_unknown_clue_is_named, throws(error(domain_error(known_clue, sandwich(3, 2/2)), _))) :-
    allows(4, [sandwich(3, 2/2)]).

test(a_mistyped_clue_is_named,
     [ forall(member(Clue, [thermo(foo), regions(3), cage(x, [1/1]), quadruple(3, [1/1])])),
       true(sub_atom(Message, 0, _, _, 'in the clue'))
     ]) :-
    catch(allows(4, [Clue]), error(_, context(_, Message)), true).

test(a_goal_may_not_leave_a_choice, throws(error(domain_error(constraint, undecided), _))) :-
    allows(4, [undecided]).

test(backtracking_refuses_a_clue, throws(error(type_error(cell, anti_knight), _))) :-
    sudoku(4, [anti_knight], _).

:- end_tests(meanings).


:- begin_tests(following_from_them).

test(a_generated_puzzle_is_proper_and_is_explained_soundly,
     forall(member(Base-Clues, [6-[killer], 6-[jigsaw], 5-[jigsaw], 6-[kropki], 6-[diagonal],
                                6-[anti_knight, killer], 4-[even_corners]]))) :-
    generate_puzzle(Base, [clues(Clues), seed(1)], Puzzle),
    solutions(eliminate, Base, Puzzle, [_]),
    puzzle_explanation(Base, Puzzle, all, explanation(_, _, Outcome)),
    assertion(Outcome == solved).

test(a_jigsaw_is_cut_into_other_shapes_than_boxes_or_rows, forall(member(Base, [5, 6]))) :-
    generate_puzzle(Base, [clues([jigsaw]), seed(1)], [regions(Map)|_]),
    sort(Map, Rows),
    length(Rows, Count),
    assertion(Count > 3),
    once(( member(Row, Rows), sort(Row, [_, _|_]) )).

test(rules_that_no_grid_keeps_are_an_error, throws(error(domain_error(grid_size, 4), _))) :-
    generate_puzzle(4, [clues([anti_king])], _).

test(a_step_names_its_clue, Text == Expected) :-
    once(step([cage(4, [1/1, 2/1]), 4/4/1], step(clue, _, _, _, Text))),
    Expected = "r1c1 and r1c2 cannot be 2 or 4: the cage of 4 at r1c1 leaves no room for those".

test(a_clue_outside_the_grid_is_named_by_what_it_faces, forall(member(Clue-Expected,
        [ sandwich(5, 0/2)-"the sandwich of 5 in row 2",
          sandwich(5, 3/5)-"the sandwich of 5 in column 3",
          little_killer(3, 0/3, [1/2, 2/1])-"the little killer of 3 at r2c1"
        ]))) :-
    clues:clue_words(4, Clue, Words),
    assertion(Words == Expected).

test(each_step_for_variants_has_its_use, forall(member(Technique-Puzzle-Struck,
        [ clue_and_house-[cage(3, [1/1, 2/1]), 4/4/1]-(3/1/1),
          trial-[anti_knight, 1/1/1, 2/1/2, 3/1/3, 4/4/_]-_,
          search-[decided_by(diagonal, []), 1/1/1, 4/4/_]-_
        ]))) :-
    once(( step(Puzzle, step(Technique, _, eliminate(Victims), _, _)), member(Struck, Victims) )),
    assertion(\+ proper_solution(4, [Struck|Puzzle], _)).

test(a_broken_rule_is_named, forall(member(Puzzle-Expected,
        [ [anti_knight, 1/1/1, 3/2/1]-"r1c1 and r2c3 both hold 1, against the anti-knight rule",
          [odd(4/4), 1/1/1, 2/2/1]-"r1c1 and r2c2 both hold 1 in box 1",
          [thermo([1/1, 2/1]), 1/1/4]-"the thermometer at r1c1 cannot hold"
        ]))) :-
    broken_rule(4, Puzzle, Words),
    assertion(Words == Expected).

test(the_pairs_that_a_strategy_keeps_apart_are_found_out, Count == 8) :-
    observed_clues(diagonal, 4, [], Clues),
    memberchk(apart(Pairs), Clues),
    aggregate_all(count, ( member(X1/Y1-X2/Y2, Pairs), on_one_diagonal(X1/Y1, X2/Y2) ), Count).

on_one_diagonal(X/X, Y/Y).
on_one_diagonal(X1/Y1, X2/Y2) :-
    X1 + Y1 =:= 5,
    X2 + Y2 =:= 5.

:- end_tests(following_from_them).
