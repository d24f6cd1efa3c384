% Arithmetic, which happens only where you ask for it. To Prolog, 1 + 2 is a term like any other,
% until `is` or a comparison works it out.
%
%     ?- factorial(25, Product).
%     ?- Term = 1 + 2, Value is Term.
%     ?- total([3, 1, 4], Sum).
%     ?- between(1, 50, N), prime(N).

factorial(0, 1).
factorial(N, Product) :-
    N > 0,
    Less is N - 1,
    factorial(Less, Smaller),
    Product is N * Smaller.

% The second argument of total/3 carries the sum so far.
total(Numbers, Sum) :-
    total(Numbers, 0, Sum).

total([], Sum, Sum).
total([Number|Numbers], Before, Sum) :-
    After is Before + Number,
    total(Numbers, After, Sum).

% `\+ Goal` holds if there is no way to prove Goal.
prime(N) :-
    N >= 2,
    \+ has_divisor(N).

has_divisor(N) :-
    Largest is truncate(sqrt(N)),
    between(2, Largest, Divisor),
    N mod Divisor =:= 0.
