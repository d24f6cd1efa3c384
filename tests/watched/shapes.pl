% The same puzzle, kept in the ways that students keep one. Its boxes are never its rows.

:- use_module(library(clpfd)).

flat :-
    Cells = [_, 2, _, _,  _, _, _, 1,  3, _, _, _,  _, _, 4, _],
    constrain(Cells),
    label(Cells).

% The boxes are the first square of lists that any goal is given.
blank :-
    Cells = [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P],
    houses([[A, B, E, F], [C, D, G, H], [I, J, M, N], [K, L, O, P]]),
    D = 3,
    constrain(Cells),
    label(Cells).

spread :-
    spread(_, 2, _, _,  _, _, _, 1,  3, _, _, _,  _, _, 4, _).

spread(A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P) :-
    houses([[A, E, I, M], [B, F, J, N], [C, G, K, O], [D, H, L, P]]),
    Cells = [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P],
    constrain(Cells),
    label(Cells).

constrain([A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P]) :-
    houses([[A, B, C, D], [E, F, G, H], [I, J, K, L], [M, N, O, P],
            [A, E, I, M], [B, F, J, N], [C, G, K, O], [D, H, L, P],
            [A, B, E, F], [C, D, G, H], [I, J, M, N], [K, L, O, P]]).

houses([]).
houses([House|Houses]) :-
    House ins 1..4,
    all_different(House),
    houses(Houses).

% Sixteen of something else.
shuffle(Numbers) :-
    length(Numbers, 16),
    numlist(1, 16, All),
    pick(Numbers, All).

pick([], []).
pick([Number|Numbers], All) :-
    select(Number, All, Rest),
    pick(Numbers, Rest).
