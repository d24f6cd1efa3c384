% Saying what is not so. `\+ Goal` holds when Goal has no answer. It binds nothing, so it can
% only test a value that an earlier goal has proposed.
%
%     gridlog test exercises/3_negation.pl

%!  missing(+Base, +Values, ?Value) is nondet.
%   Value is a number from 1 to Base that is not among Values.
missing(_Base, _Values, _Value) :-
    fail.

%!  blank(+Base, +Puzzle, ?Place) is nondet.
%   Place is an X/Y in a Base by Base grid for which Puzzle gives no value.
blank(_Base, _Puzzle, _Place) :-
    fail.


:- begin_tests(negation).

test(missing_values_are_found_in_order, all(Value == [2, 4])) :-
    missing(4, [3, 1], Value).

test(a_full_house_misses_nothing, fail) :-
    missing(4, [4, 2, 3, 1], _).

test(a_missing_value_can_be_checked, nondet) :-
    missing(9, [1, 2, 3], 7).

test(the_blanks_are_the_places_without_a_given, set(Place == [1/2, 2/2, 3/1])) :-
    blank(3, [1/1/1, 2/1/2, 3/2/3, 1/3/2, 2/3/3, 3/3/1], Place).

:- end_tests(negation).
