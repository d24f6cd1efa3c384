:- use_module(library(clpfd)).

queens(Size, Queens) :-
    length(Queens, Size),
    Queens ins 1..Size,
    all_safe(Queens),
    label(Queens).

all_safe([]).
all_safe([Queen|Others]) :-
    safe(Others, Queen, 1),
    all_safe(Others).

safe([], _, _).
safe([Other|Others], Queen, Distance) :-
    Queen #\= Other,
    Queen + Distance #\= Other,
    Queen - Distance #\= Other,
    Further is Distance + 1,
    safe(Others, Queen, Further).

:- begin_tests(queens).
test(one, all(Q == [[1]])) :- queens(1, Q).
test(three, fail) :- queens(3, _).
test(four, all(Q == [[2, 4, 1, 3], [3, 1, 4, 2]])) :- queens(4, Q).
test(given, all(Q == [[1, 3, 5, 2, 4], [1, 4, 2, 5, 3]])) :- Q = [1|_], queens(5, Q).
:- end_tests(queens).
