band(Mark, a) :- Mark >= 70.
band(Mark, b) :- Mark >= 60. % fault
band(Mark, c) :- Mark < 60.

:- begin_tests(grade_bands).
test(top, all(B == [a])) :- band(85, B).
test(middle, all(B == [b])) :- band(65, B).
test(low, all(B == [c])) :- band(20, B).
:- end_tests(grade_bands).
