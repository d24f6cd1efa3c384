% What the clues of a variant mean for pencil marks, all worked out from their constraints. Cells
% that a clue keeps distinct are peers, as those of a row are, and as many of them as a row has are
% a house. Beyond that, a candidate can go if some constraint cannot hold with it.
%
% A grid of candidates carries all this in a first item, clues(Clues, variant(...)).
%
%     ?- candidate_grid(4, [anti_knight], Grid), clue_peers(Grid, 1/1, Peers).
%     ?- candidate_grid(4, [cage(3, [1/1, 2/1])], Grid), narrowed_by_clues(Grid, Narrowed).

:- module(clue_candidates,
          [ with_clues/4,
            without_clues/2,
            has_clues/1,
            clue_peers/3,
            clue_house/3,
            grid_constraint/2,
            pencil_in/3,
            candidate_model/3,
            narrowed_by_clues/2,
            broken_rule/3
          ]).

:- use_module(library(clpfd)).
:- use_module(grid).
:- use_module(clues).

%!  with_clues(+Base, +Clues, +Cells, -Grid) is det.
%   Grid is the X/Y/Content of Cells under the rules of Clues.
with_clues(Base, [], Cells, Cells) :-
    !,
    box_shape(Base, _, _).
with_clues(Base, Clues, Cells, [clues(Clues, variant(Places, Constraints))|Cells]) :-
    clue_constraints(Base, Clues, Constraints),
    plain_houses(Base, Clues, Plain),
    findall(Clue-Group, distinct_group(Constraints, Clue, Group), Groups),
    include(is_house(Base), Groups, Full),
    foldl(named_house, Full, Own, 1, _),
    append(Plain, Own, Houses),
    append(Plain, Groups, Apart),
    empty_grid(Base, Blanks),
    maplist(place(Houses, Apart), Blanks, Entries),
    grid_index(Base, Entries, Places).

distinct_group(Constraints, Clue, Group) :-
    member(constraint(Clue, Cells, Values, _:Goal), Constraints),
    conjunct(Goal, Conjunct),
    keeps_distinct(Conjunct, Variables),
    is_list(Variables),
    maplist(var, Variables),
    Values = Cells,
    ground(Variables),
    sort(Variables, Group).

conjunct(Goal, Conjunct) :-
    (   Goal = (First, Rest)
    ->  (   conjunct(First, Conjunct)
        ;   conjunct(Rest, Conjunct)
        )
    ;   Conjunct = Goal
    ).

keeps_distinct(all_distinct(Values), Values).
keeps_distinct(all_different(Values), Values).
keeps_distinct(A #\= B, [A, B]).

is_house(Base, _-Cells) :-
    length(Cells, Base).

named_house(Clue-Cells, House-Cells, Region0, Region) :-
    (   keeps_boxes([Clue])
    ->  length(Cells, Base),
        clue_words(Base, Clue, Words),
        Cells = [X1/Y1|_],
        last(Cells, X2/Y2),
        format(string(Name), "the house from r~dc~d to r~dc~d (~w)", [Y1, X1, Y2, X2, Words]),
        House = extra(Name),
        Region = Region0
    ;   House = region(Region0),
        Region is Region0 + 1
    ).

place(Houses, Apart, Position/_, Position/place(Own, Peers)) :-
    findall(House, (member(House-Cells, Houses), memberchk(Position, Cells)), Own),
    findall(Cells, (member(_-Cells, Apart), memberchk(Position, Cells)), Groups),
    ord_union(Groups, Near),
    ord_del_element(Near, Position, Peers).

%!  has_clues(+Grid) is semidet.
%   Grid, a grid of candidates, is that of a variant.
has_clues([clues(_, _)|_]).

%!  without_clues(+Grid, -Cells) is det.
%   Cells are the X/Y/Content of Grid, a grid of candidates.
without_clues(Grid, Cells) :-
    (   Grid = [clues(_, _)|Rest]
    ->  Cells = Rest
    ;   Cells = Grid
    ).

%!  clue_peers(+Grid, +Position, -Peers) is semidet.
%   Peers is the ordered set of cells that must differ from Position. Fails if Grid has no clues.
clue_peers([clues(_, variant(Places, _))|_], Position, Peers) :-
    value_at(Places, Position, place(_, Peers)).

%!  clue_house(+Grid, +Position, ?House) is nondet.
%   House is one of those that Position lies in, in a Grid with clues.
clue_house([clues(_, variant(Places, _))|_], Position, House) :-
    value_at(Places, Position, place(Houses, _)),
    member(House, Houses).

%!  grid_constraint(+Grid, -Constraint) is nondet.
%   Constraint is one from the clues of Grid that says more than that two cells differ.
grid_constraint([clues(_, variant(_, Constraints))|_], Constraint) :-
    member(Constraint, Constraints),
    Constraint = constraint(_, [_|_], _, _:Goal),
    \+ (   Goal = (A #\= B),
           var(A),
           var(B)
       ).

%!  pencil_in(+Grid, +Positions, -Values) is semidet.
%   Values are those of Grid at Positions. An open cell gives a variable over its candidates.
pencil_in(Grid, Positions, Values) :-
    maplist(pencilled(Grid), Positions, Values).

pencilled(Grid, Position, Value) :-
    memberchk(Position/Content, Grid),
    (   Content = [Mark|Marks]
    ->  foldl(widen, Marks, Mark, Domain),
        Value in Domain
    ;   integer(Content),
        Value = Content
    ).

widen(Mark, Domain, Domain \/ Mark).

%!  candidate_model(+Base, +Grid, -Model) is semidet.
%   Model is Grid with a variable over the candidates of each open cell, under all its rules.
candidate_model(Base, Grid, Model) :-
    Grid = [clues(Clues, variant(_, Constraints))|Cells],
    empty_grid(Base, Model),
    maplist(pencilled_cell(Cells), Model),
    grid_index(Base, Model, Index),
    plain_houses(Base, Clues, Houses),
    maplist(house_differs(Index), Houses),
    maplist(impose_constraint(Index), Constraints).

pencilled_cell(Cells, Position/Value) :-
    pencilled(Cells, Position, Value).

house_differs(Index, _-Positions) :-
    maplist(value_at(Index), Positions, Values),
    all_distinct(Values).

%!  narrowed_by_clues(+Grid0, -Grid) is semidet.
%   Grid is Grid0 without the candidates that some constraint strikes out. Fails if there are none.
%   A constraint that cannot hold leaves one of its cells with no candidates.
narrowed_by_clues(Grid0, Grid) :-
    has_clues(Grid0),
    \+ memberchk(_/_/[], Grid0),
    findall(Cell, narrowed_cell(Grid0, Cell), [First|Others]),
    foldl(narrow, [First|Others], Grid0, Grid).

narrowed_cell(Grid, Position/Left) :-
    grid_constraint(Grid, Constraint),
    Constraint = constraint(_, Positions, Values, _),
    pencil_in(Grid, Positions, Values),
    (   post_constraint(Constraint)
    ->  pairs_keys_values(Pairs, Positions, Values),
        member(Position-Value, Pairs),
        memberchk(Position/Candidates, Grid),
        is_list(Candidates),
        fd_dom(Value, Domain),
        include(is_in(Domain), Candidates, Left),
        Left \== Candidates
    ;   last(Positions, Position),
        Left = []
    ).

is_in(Domain, Value) :-
    Value in Domain.

narrow(Position/Left, Grid0, Grid) :-
    selectchk(Position/Old, Grid0, Position/New, Grid),
    (   is_list(Old)
    ->  intersection(Old, Left, New)
    ;   New = []
    ).

%!  broken_rule(+Base, +Puzzle, -Words) is semidet.
%   The values that Puzzle gives break one of its rules, and Words say which.
broken_rule(Base, Puzzle, Words) :-
    puzzle_parts(Base, Puzzle, Givens, Clues),
    plain_houses(Base, Clues, Houses),
    clue_constraints(Base, Clues, Constraints),
    (   member(House-Cells, Houses),
        repeats(Givens, Cells, Clash)
    ->  House =.. [Kind, Number],
        format(string(Words), "~w in ~w ~d", [Clash, Kind, Number])
    ;   distinct_group(Constraints, Clue, Cells),
        repeats(Givens, Cells, Clash)
    ->  clue_words(Base, Clue, Name),
        format(string(Words), "~w, against ~w", [Clash, Name])
    ;   member(Constraint, Constraints),
        \+ could_hold(Base, Givens, Constraint)
    ->  arg(1, Constraint, Clue),
        clue_words(Base, Clue, Name),
        format(string(Words), "~w cannot hold", [Name])
    ).

repeats(Givens, Cells, Words) :-
    findall(Value-(Y/X), (member(X/Y, Cells), memberchk(X/Y/Value, Givens), integer(Value)), Held),
    msort(Held, Sorted),
    nextto(Value-(Y1/X1), Value-(Y2/X2), Sorted),
    format(string(Words), "r~dc~d and r~dc~d both hold ~d", [Y1, X1, Y2, X2, Value]).

could_hold(Base, Givens, Constraint) :-
    Constraint = constraint(_, Positions, Values, _),
    Values ins 1..Base,
    maplist(as_given(Givens), Positions, Values),
    post_constraint(Constraint).

as_given(Givens, Position, Value) :-
    (   memberchk(Position/Given, Givens),
        integer(Given)
    ->  Value = Given
    ;   true
    ).
