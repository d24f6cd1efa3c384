% Pencil marks. Here a house is a list of X/Y/Candidates, as in 3/1/[2,5,8].
%
%     gridlog test exercises/6_elimination.pl

%!  strike(+Value, +House0, -House) is det.
%   House is House0 with Value crossed out of every cell. Look up delete/3.
strike(_Value, _House0, _House) :-
    fail.

%!  only_place(+House, -Cell) is nondet.
%   Cell is X/Y/Value, and no other cell of House has Value as a candidate. Puzzlers call this a
%   hidden single. select/3 gives a cell together with the others.
only_place(_House, _Cell) :-
    fail.


:- begin_tests(elimination).

test(a_value_is_struck_from_every_cell, House == [1/1/[1], 2/1/[3, 4], 3/1/[1, 3]]) :-
    strike(2, [1/1/[1, 2], 2/1/[2, 3, 4], 3/1/[1, 3]], House).

test(a_value_with_one_place_left_goes_there, all(Cell == [2/1/4])) :-
    only_place([1/1/[1, 2], 2/1/[2, 3, 4], 3/1/[1, 3], 4/1/[1, 2, 3]], Cell).

test(two_places_settle_nothing, fail) :-
    only_place([1/1/[1, 2], 2/1/[1, 2]], _).

:- end_tests(elimination).
