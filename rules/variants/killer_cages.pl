% Killer sudoku: the values in a cage are distinct, and add up to its sum if it has one. The clues
% are cage(Sum, Cells) and cage(Cells). Such a puzzle seldom needs any ordinary givens.
%
%     ?- sudoku(clp, 9, killer1, Solution).
%     ?- generate_puzzle(6, [clues([killer]), seed(1)], Puzzle).

:- module(killer_cages, []).

:- use_module(library(clpfd)).
:- use_module('../grid').
:- use_module('../clues').
:- use_module('../geometry').

clue_constraint(cage(Cells), _, all_distinct(Cells)).
clue_constraint(cage(Sum, Cells), puzzle(Base, _), (all_distinct(Cells), makes(Base, Sum, Cells))).
clue_constraint(Cage, puzzle(Base, Clues), called(Words, Goal)) :-
    Cage = cage(_, _),
    memberchk(cage(Sum, Cells), Clues),
    Cage == cage(Sum, Cells),
    rule_of_45(Base, Clues, Words, Goal).

% A sum alone would allow 1 + 2 + 3 + 4 to include a 7. A table of the ways to make it does not.
makes(Base, Sum, Values) :-
    sum(Values, #=, Sum),
    length(Values, Count),
    (   integer(Sum),
        Base ^ Count =< 9 ^ 4
    ->  findall(Way, (distinct_terms(Count, 1, Base, Sum, Terms), permutation(Terms, Way)), Ways),
        tuples_in([Values], Ways)
    ;   true
    ).

% Nothing new is demanded here, but people and solvers both lean on it, so the first cage brings it
% along. A house adds up to 45 in a 9 by 9, so the cages within it leave a known sum for the rest.
rule_of_45(Base, Clues, Words, sum(Rest, #=, Left)) :-
    area(Base, Clues, Name, Area),
    findall(Sum-Cells, cage_within(Area, Clues, Sum, Cells), Within),
    pairs_keys_values(Within, Sums, Cages),
    append(Cages, Caged),
    is_set(Caged),
    subtract(Area, Caged, Rest),
    length(Rest, Count),
    Count > 0,
    Count =< Base // 2 + 1,
    length(Area, Size),
    sum_list(Sums, Used),
    Left is Size * (Base + 1) // 2 - Used,
    format(string(Words), "the ~d left over by the cages within ~w", [Left, Name]).

cage_within(Area, Clues, Sum, Cells) :-
    member(cage(Sum, Cells), Clues),
    integer(Sum),
    subset(Cells, Area).

area(Base, Clues, Name, Cells) :-
    plain_houses(Base, Clues, Houses),
    member(House-Cells, Houses),
    House =.. [Kind, Number],
    format(string(Name), "~w ~d", [Kind, Number]).
area(Base, _, Name, Cells) :-
    member(Kind-Cell-Line, [rows-(X/Y)-Y, columns-(X/Y)-X]),
    between(1, Base, First),
    between(1, 3, More),
    Last is First + More,
    Last =< Base,
    findall(Cell, (between(1, Base, X), between(1, Base, Y), between(First, Last, Line)), Cells),
    format(string(Name), "~w ~d to ~d", [Kind, First, Last]).

clue_title(cage(Sum, _), Title) :-
    format(string(Title), "cage of ~w", [Sum]).

clue_shape(cage(Cells), _, cage(Cells, "")).
clue_shape(cage(Sum, Cells), _, cage(Cells, Sum)).

invented_clues(killer, Base, Solution, Cages) :-
    random_permutation(Solution, Free),
    % Larger cages make harder puzzles.
    random_between(3, 6, Largest),
    cut_up(Free, Base, Largest, [], Pieces),
    maplist(cage_around, Pieces, Found),
    sort(2, @=<, Found, Cages).

% A cell that is left alone would be a given, so it joins a neighbouring piece if it can.
cut_up([], _, _, Pieces, Pieces).
cut_up([Seed|Free0], Base, Largest, Pieces0, Pieces) :-
    random_between(2, Largest, Size),
    grow(Size, Base, [Seed], Piece, Free0, Free),
    (   Piece = [_],
        select(Other, Pieces0, [Seed|Other], Joined),
        can_join(Base, Seed, Other)
    ->  Pieces1 = Joined
    ;   Pieces1 = [Piece|Pieces0]
    ),
    cut_up(Free, Base, Largest, Pieces1, Pieces).

grow(Size, Base, Piece0, Piece, Free0, Free) :-
    (   \+ length(Piece0, Size),
        select(Next, Free0, Free1),
        can_join(Base, Next, Piece0)
    ->  grow(Size, Base, [Next|Piece0], Piece, Free1, Free)
    ;   Piece = Piece0,
        Free = Free0
    ).

can_join(Base, Position/Value, Piece) :-
    \+ memberchk(_/Value, Piece),
    orthogonal_neighbour(Base, Position, Neighbour),
    memberchk(Neighbour/_, Piece).

cage_around(Piece, cage(Sum, Cells)) :-
    aggregate_all(sum(Value), member(_/Value, Piece), Sum),
    setof(Cell, Value^member(Cell/Value, Piece), Cells).
