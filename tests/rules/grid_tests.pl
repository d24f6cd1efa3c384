monday([1/1/1, 2/2/_, 4/4/3]).

tuesday(Givens) :-
    grid_rows(Givens, [[1, _, _, _], [_, _, _, _], [_, _, _, _], [_, _, _, 2]]).

printed_lines(Goal, Lines) :-
    with_output_to(string(Text), Goal),
    split_string(Text, "\n", "", Parts),
    once(append(Lines, [""], Parts)).

:- begin_tests(grid).

test(a_column_is_its_filled_cells, Column == [1/1/4, 1/3/2]) :-
    column(1/2, [1/1/4, 1/2/_, 1/3/2, 2/1/3], Column).

test(a_row_is_its_filled_cells, Row == [1/1/4, 2/1/3]) :-
    row(3/1, [1/1/4, 1/2/1, 2/1/3, 3/1/_], Row).

test(a_box_of_six_is_two_rows_by_three_columns, Box == [4/3/1, 6/4/2]) :-
    box(6, 5/4, [3/3/5, 4/2/6, 4/3/1, 5/3/_, 6/4/2, 6/5/3], Box).

test(boxes_are_as_square_as_the_size_allows,
     Shapes == [2-2, 2-3, 2-4, 3-3, 3-4, 4-4, 3-9, 6-6]) :-
    findall(Height-Width,
            ( member(Base, [4, 6, 8, 9, 12, 16, 27, 36]), box_shape(Base, Height, Width) ),
            Shapes).

test(a_prime_size_has_no_boxes, throws(error(domain_error(grid_size, 7), _))) :-
    box_shape(7, _, _).

test(a_huge_size_is_refused, throws(error(domain_error(grid_size, 1000000), _))) :-
    empty_grid(1000000, _).

test(boxes_are_numbered_in_reading_order, Positions == [1/3, 1/4, 2/3, 2/4, 3/3, 3/4]) :-
    house_positions(6, box(3), Positions).

test(a_box_holds_the_positions_with_its_number, forall(member(Base, [4, 6, 9, 12]))) :-
    box_shape(Base, Height, Width),
    forall(( house_positions(Base, box(Number), Positions), member(Position, Positions) ),
           box_number(Height-Width, Position, Number)).

test(rows_become_cells_column_by_column, Grid == [1/1/a, 1/2/c, 2/1/b, 2/2/d]) :-
    grid_rows(Grid, [[a, b], [c, d]]).

test(cells_become_rows_that_share_their_blanks, Rows == [[a, Blank], [c, d]]) :-
    grid_rows([1/1/a, 1/2/c, 2/1/Blank, 2/2/d], Rows).

test(a_short_row_is_named, throws(error(domain_error(grid_row, [3]), _))) :-
    grid_rows(_, [[1, 2], [3]]).

test(the_size_is_the_smallest_with_room_and_boxes, Bases == [4, 6, 9, 9]) :-
    maplist(grid_base, [[], [1/1/5], [1/1/[2, 9]], s1], Bases).

test(given_enumerates_by_matching, all(Y-Value == [4-2, 5-3, 9-5])) :-
    given(s1, 1/Y/Value).

test(a_users_fact_names_a_puzzle_and_blanks_are_not_given, all(Cell == [1/1/1, 4/4/3])) :-
    given(monday, Cell).

test(a_users_rule_names_a_puzzle, all(Cell == [1/1/1, 4/4/2])) :-
    given(tuesday, Cell).

test(other_names_are_errors_and_are_never_run,
     [ forall(member(Name, [nonesuch, halt, listing, print_su, explain])),
       throws(error(existence_error(puzzle, Name), _))
     ]) :-
    given(Name, _).

test(a_bad_given_is_named,
     [ forall(member(Given-Formal,
                     [ 10/1/1-domain_error(cell_position, 10/1/1),
                       1/0/1-domain_error(cell_position, 1/0/1),
                       1/1/0-domain_error(cell_value, 1/1/0),
                       1/1/a-domain_error(cell_value, 1/1/a),
                       1/1/[1, 10]-domain_error(cell_value, 1/1/[1, 10]),
                       five-type_error(cell, five)
                     ])),
       throws(error(Formal, _))
     ]) :-
    puzzle_givens(9, [Given], _).

test(print_su_rules_off_the_boxes_and_shows_blanks,
     Lines == ["1  _ || _  _", "_  _ || _  _", "=============", "_  _ || _  _", "_  _ || _  3"]) :-
    printed_lines(print_su(monday), Lines).

test(print_su_aligns_numbers_of_two_digits,
     First == " 1  12   _   _ ||  _   _   _   _ ||  _   _   _   _") :-
    printed_lines(print_su([1/1/1, 2/1/12]), [First|_]).

test(print_su_draws_no_boxes_on_a_square_of_prime_size, Lines == ["1  2", "2  1"]) :-
    printed_lines(print_su([1/1/1, 1/2/2, 2/1/2, 2/2/1]), Lines).

:- end_tests(grid).
