% DONALD + GERALD = ROBERT, as one equation.

:- use_module(library(clpfd)).

main :-
    findall(Letters, letters(Letters), All),
    write(All),
    nl.

letters(Letters) :-
    Letters = [D, O, N, A, L, G, E, R, B, T],
    Letters ins 0..9,
    all_different(Letters),
    D #> 0,
    G #> 0,
    100000*D + 10000*O + 1000*N + 100*A + 10*L + D
        + 100000*G + 10000*E + 1000*R + 100*A + 10*L + D
        #= 100000*R + 10000*O + 1000*B + 100*E + 10*R + T,
    label(Letters).
