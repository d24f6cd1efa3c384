factorial(0, 1).
factorial(N, F) :-
    N > 0,
    M is N - 1,
    factorial(M, G),
    F is N * G.

divisor(A, 0, A).
divisor(A, B, D) :-
    B > 0,
    R is A mod B,
    divisor(B, R, D).

digits(N, Digits) :-
    digits(N, [], Digits).

digits(N, Later, [N|Later]) :-
    N < 10.
digits(N, Later, Digits) :-
    N >= 10,
    Last is N mod 10,
    Front is N // 10,
    digits(Front, [Last|Later], Digits).

:- begin_tests(numbers).
test(zero, all(F == [1])) :- factorial(0, F).
test(five, all(F == [120])) :- factorial(5, F).
test(divisor, all(D == [6])) :- divisor(48, 18, D).
test(coprime, all(D == [1])) :- divisor(5, 9, D).
test(digit, all(D == [[9]])) :- digits(9, D).
test(digits, all(D == [[1, 0, 7]])) :- digits(107, D).
:- end_tests(numbers).
