sum(V) --> sum(A), [+], num(B), { V is A + B }. % fault
sum(V) --> num(V).

num(N) --> [N], { number(N) }.

:- begin_tests(dcg_left_sum).
test(one, all(V == [4])) :- phrase(sum(V), [4]).
test(three, all(V == [6])) :- phrase(sum(V), [1, +, 2, +, 3]).
:- end_tests(dcg_left_sum).
