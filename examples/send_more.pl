% SEND + MORE = MONEY, where each letter stands for a different digit and no number starts with 0.
%
%     ?- send_more(Sum).

:- use_module(library(clpfd)).

%!  send_more(-Sum) is nondet.
%   Sum is Send + More = Money, with each word as the number that it spells.
send_more(Send + More = Money) :-
    Letters = [S, E, N, D, M, O, R, Y],
    Letters ins 0..9,
    all_different(Letters),
    S #\= 0,
    M #\= 0,
                 1000*S + 100*E + 10*N + D
               + 1000*M + 100*O + 10*R + E
    #= 10000*M + 1000*O + 100*N + 10*E + Y,
    label(Letters),
    foldl(append_digit, [S, E, N, D], 0, Send),
    foldl(append_digit, [M, O, R, E], 0, More),
    foldl(append_digit, [M, O, N, E, Y], 0, Money).

append_digit(Digit, Number, Longer) :-
    Longer is Number * 10 + Digit.
