colour(red).
colour(green).
colour(blue).

neighbours(A, B) :-
    colour(A),
    !, % fault
    colour(B),
    A \= B.

:- begin_tests(cut_too_early).
test(green, all(A == [red, blue])) :- neighbours(A, green).
test(same, fail) :- neighbours(red, red).
:- end_tests(cut_too_early).
