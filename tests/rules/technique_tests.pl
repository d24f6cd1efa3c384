% Each position is an empty grid with a few candidates taken away, so that nothing but the pattern
% under test is in it. A near miss is the same position with one candidate more, or out of place.
%
%   X/Y/Given                   a value, or the only candidates of a cell
%   only(House, Value, Cells)   within House, Value is left in just these cells

position(Base, Edits, Grid) :-
    findall(X/Y/Given, member(X/Y/Given, Edits), Givens),
    findall(Position/Others,
            (   member(only(House, Value, Cells), Edits),
                house_positions(Base, House, Positions),
                member(Position, Positions),
                \+ memberchk(Position, Cells),
                numlist(1, Base, Values),
                selectchk(Value, Values, Others)
            ),
            Marks),
    append(Givens, Marks, Puzzle),
    candidate_grid(Base, Puzzle, Grid).

effects(Base, Technique, Edits, Effects) :-
    position(Base, Edits, Grid),
    findall(Effect, step(Grid, step(Technique, _, Effect, _, _)), Found),
    sort(Found, Effects).

% Each Xs-Ys-Values of a block stands for every candidate that can be made from them.
expected(place(Cell), place(Cell)).
expected(eliminate(Blocks), eliminate(Victims)) :-
    findall(X/Y/Value,
            (   member(Xs-Ys-Values, Blocks),
                member(X, Xs),
                member(Y, Ys),
                member(Value, Values)
            ),
            Found),
    sort(Found, Victims).

% case(Technique, Shared, Firing, NearMiss, Effect): the position is Shared and one of the edits.
case(last_value,
     [1/1/1, 2/1/2, 3/1/3, 4/1/4, 5/1/5, 6/1/6, 7/1/7],
     8/1/8, 8/1/[8, 9],
     place(9/1/9)).
case(hidden_single_in_box,
     [4/1/5, 7/2/5, 1/4/5],
     2/7/5, 2/7/6,
     place(3/3/5)).
case(hidden_single_in_line,
     [],
     only(column(4), 7, [4/6]), only(column(4), 7, [4/1, 4/6]),
     place(4/6/7)).
case(naked_single,
     [1/5/1, 2/5/2, 3/5/3, 5/1/4, 5/2/5, 5/3/6, 4/4/7],
     6/6/8, 7/6/8,
     place(5/5/9)).
case(pointing,
     [],
     only(box(1), 4, [1/2, 3/2]), only(box(1), 4, [1/2, 2/2, 3/3]),
     eliminate([[4, 5, 6, 7, 8, 9]-[2]-[4]])).
case(claiming,
     [],
     only(column(5), 8, [5/7, 5/9]), only(column(5), 8, [5/6, 5/7, 5/9]),
     eliminate([[4, 6]-[7, 8, 9]-[8]])).
case(naked_pair,
     [1/1/[3, 7]],
     5/1/[3, 7], 5/1/[3, 7, 8],
     eliminate([[2, 3, 4, 6, 7, 8, 9]-[1]-[3, 7]])).
case(naked_triple,
     [2/1/[1, 2], 2/4/[2, 3]],
     2/8/[1, 3], 2/8/[1, 4],
     eliminate([[2]-[2, 3, 5, 6, 7, 9]-[1, 2, 3]])).
case(naked_quad,
     [1/1/[1, 2], 2/2/[2, 3], 3/3/[3, 4]],
     1/3/[1, 2, 4], 1/3/[1, 2, 5],
     eliminate([[2, 3]-[1]-[1, 2, 3, 4], [1, 3]-[2]-[1, 2, 3, 4], [2]-[3]-[1, 2, 3, 4]])).
case(hidden_pair,
     [only(row(3), 1, [2/3, 8/3])],
     only(row(3), 2, [2/3, 8/3]), only(row(3), 2, [2/3, 5/3, 8/3]),
     eliminate([[2, 8]-[3]-[3, 4, 5, 6, 7, 8, 9]])).
case(hidden_triple,
     [only(row(1), 7, [1/1, 4/1]), only(row(1), 8, [4/1, 7/1])],
     only(row(1), 9, [1/1, 7/1]), only(row(1), 9, [1/1, 8/1]),
     eliminate([[1, 4, 7]-[1]-[1, 2, 3, 4, 5, 6]])).
case(hidden_quad,
     [ only(column(9), 1, [9/1, 9/4]), only(column(9), 2, [9/4, 9/7]),
       only(column(9), 3, [9/2, 9/7])
     ],
     only(column(9), 4, [9/1, 9/2, 9/7]), only(column(9), 4, [9/1, 9/2, 9/8]),
     eliminate([[9]-[1, 2, 4, 7]-[5, 6, 7, 8, 9]])).
case(x_wing,
     [only(row(2), 5, [3/2, 7/2])],
     only(row(6), 5, [3/6, 7/6]), only(row(6), 5, [3/6, 7/6, 8/6]),
     eliminate([[3, 7]-[1, 3, 4, 5, 7, 8, 9]-[5]])).
case(swordfish,
     [only(column(1), 6, [1/2, 1/5]), only(column(4), 6, [4/5, 4/8])],
     only(column(7), 6, [7/2, 7/8]), only(column(7), 6, [7/2, 7/9]),
     eliminate([[2, 3, 5, 6, 8, 9]-[2, 5, 8]-[6]])).
case(jellyfish,
     [only(row(1), 9, [1/1, 4/1]), only(row(4), 9, [4/4, 7/4]), only(row(7), 9, [2/7, 7/7])],
     only(row(5), 9, [1/5, 2/5, 7/5]), only(row(5), 9, [1/5, 2/5, 8/5]),
     eliminate([[1, 2, 4, 7]-[2, 3, 6, 8, 9]-[9]])).
case(xy_wing,
     [1/1/[1, 2], 5/1/[1, 3]],
     2/3/[2, 3], 2/4/[2, 3],
     eliminate([[2, 3]-[1]-[3], [4, 5, 6]-[3]-[3]])).
case(xyz_wing,
     [1/1/[1, 2, 3], 5/1/[1, 3]],
     2/3/[2, 3], 1/5/[2, 3],
     eliminate([[2, 3]-[1]-[3]])).
case(skyscraper,
     [only(row(1), 4, [1/1, 7/1])],
     only(row(5), 4, [2/5, 7/5]), only(row(5), 4, [2/5, 8/5]),
     eliminate([[1]-[4, 6]-[4], [2]-[2, 3]-[4]])).
case(two_string_kite,
     [only(row(1), 4, [2/1, 7/1])],
     only(column(1), 4, [1/2, 1/8]), only(column(1), 4, [1/4, 1/8]),
     eliminate([[7]-[8]-[4]])).
case(w_wing,
     [1/1/[1, 2], only(row(9), 2, [1/9, 5/9])],
     5/5/[1, 2], 6/5/[1, 2],
     eliminate([[5]-[1]-[1], [1]-[5]-[1]])).
case(x_chain,
     [only(column(1), 4, [1/1, 1/7])],
     only(column(5), 4, [5/2, 5/7]), only(column(5), 4, [5/2, 5/4, 5/7]),
     eliminate([[4, 6]-[1]-[4], [2, 3]-[2]-[4]])).
case(xy_chain,
     [1/1/[1, 2], 5/1/[2, 3], 5/5/[3, 4]],
     8/5/[1, 4], 8/5/[1, 4, 5],
     eliminate([[8]-[1]-[1], [1]-[5]-[1]])).
case(alternating_inference_chain,
     [1/1/[1, 2], 5/5/[1, 2]],
     only(row(9), 2, [1/9, 5/9]), only(row(9), 2, [1/9, 5/9, 9/9]),
     eliminate([[5]-[1]-[1], [1]-[5]-[1]])).
case(forcing_chain,
     [1/1/[1, 2], 5/5/[1, 2], 6/2/[1, 2]],
     only(row(9), 2, [1/9, 5/9, 6/9]), only(row(9), 2, [1/9, 5/9, 6/9, 9/9]),
     eliminate([[5]-[1]-[1]])).

:- begin_tests(techniques).

test(every_technique_has_a_case, Untested == []) :-
    findall(Name,
            (   human:family(Family),
                % These need clues, and have their cases in variant_tests.pl.
                Family \== clue_steps,
                Family:technique(Name, _),
                \+ case(Name, _, _, _, _)
            ),
            Untested).

test(a_technique_fires_with_exactly_its_effect,
     [forall(case(Technique, Shared, Firing, _, Blocks)), Effects == [Effect]]) :-
    once(expected(Blocks, Effect)),
    effects(9, Technique, [Firing|Shared], Effects).

test(a_technique_does_not_fire_on_a_near_miss,
     [forall(case(Technique, Shared, _, NearMiss, _)), Effects == []]) :-
    effects(9, Technique, [NearMiss|Shared], Effects).

test(pointing_follows_oblong_boxes, Effects == [eliminate([4/3/6, 5/3/6, 6/3/6])]) :-
    effects(6, pointing, [only(box(3), 6, [1/3, 3/3])], Effects).

test(fish_swim_in_larger_grids, Count == 20) :-
    Edits = [only(row(1), 12, [1/1, 12/1]), only(row(12), 12, [1/12, 12/12])],
    effects(12, x_wing, Edits, [eliminate(Victims)]),
    length(Victims, Count).

test(a_longer_chain_is_rated_higher, Rating == 7.2) :-
    case(xy_chain, Shared, Firing, _, _),
    position(9, [Firing|Shared], Grid),
    easiest_step(Grid, step(xy_chain, Rating, _, _, _)).

test(a_short_chain_comes_before_a_long_one_of_an_earlier_kind,
     Technique-Rating == w_wing-7.1) :-
    case(xy_chain, Shared, Firing, _, _),
    Edits = [2/2/[7, 8], 6/6/[7, 8], only(row(9), 8, [2/9, 6/9]), Firing|Shared],
    position(9, Edits, Grid),
    easiest_step(Grid, step(Technique, Rating, _, _, _)).

test(a_step_reads_as_a_sentence,
     [ forall(member(Technique-Sentence,
                     [ hidden_single_in_box-"r3c3 is 5: the only place for 5 in box 1",
                       xyz_wing-"r1c2 and r1c3 cannot be 3: r1c1 is either 3 itself, or 1, \c
                                 so that r1c5 is 3, or 2, so that r3c2 is 3",
                       hidden_pair-"r3c2 and r3c8 cannot be 3, 4, 5, 6, 7, 8 or 9: in row 3, \c
                                    1 and 2 can only go in r3c2 and r3c8",
                       two_string_kite-"r8c7 cannot be 4: either r1c7 is 4 or r8c1 is 4\n  \c
                            suppose r1c7 is not 4, so r1c2 is 4: the only other place in row 1\n  \c
                            then r2c1 is not 4, so r8c1 is 4: the only other place in column 1"
                     ])),
       Text == Sentence
     ]) :-
    case(Technique, Shared, Firing, _, _),
    position(9, [Firing|Shared], Grid),
    once(step(Grid, step(Technique, _, _, _, Text))).

:- end_tests(techniques).
