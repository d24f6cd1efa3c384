% If N things have only N options between them, and no two can share, those options are used up.
% That one idea is three families of techniques, each with N from 2 to 4:
%
%   naked subset    N cells of a house have only N values: no other cell there has those values.
%   hidden subset   N values have only N cells in a house: those cells have no other values.
%   fish            N rows have a value in only N columns: no other row has it in those columns.
%                   The same goes with rows and columns swapped.
%
%     ?- step(winged, step(hidden_pair, _, Effect, _, Text)).

:- module(subsets, []).

:- use_module(board).

technique(Technique, Rating) :-
    subset_technique(Technique, _, _, Rating).

subset_technique(naked_pair,    naked,  2, 3.0).
subset_technique(x_wing,        fish,   2, 3.2).
subset_technique(hidden_pair,   hidden, 2, 3.4).
subset_technique(naked_triple,  naked,  3, 3.6).
subset_technique(swordfish,     fish,   3, 3.8).
subset_technique(hidden_triple, hidden, 3, 4.0).
subset_technique(naked_quad,    naked,  4, 5.0).
subset_technique(jellyfish,     fish,   4, 5.2).
subset_technique(hidden_quad,   hidden, 4, 5.4).

deduction(Technique, Board, eliminate(Victims), Pattern, Reason) :-
    subset_technique(Technique, Family, Order, _),
    view(Family, Board, View, Choices),
    locked(Order, Choices, Things, Options, Others),
    candidates(View, Others, Options, Victims),
    Victims \== [],
    subtract(Choices, Others, Locked),
    candidates(View, Locked, Options, Pattern),
    reason(View, Things, Options, Reason).

% A view is one way to read part of the board as Choices, a list of Thing-Options.
view(naked, Board, cells_of(House), Choices) :-
    open_cells_in(Board, House, Cells),
    findall(Position-Values, member(Position/Values, Cells), Choices).
view(hidden, Board, values_of(House), Choices) :-
    open_cells_in(Board, House, _),
    findall(Value-Places, value_places(Board, House, Value, Places), Choices).
view(fish, Board, lines_with(Value), Choices) :-
    board_base(Board, Base),
    between(1, Base, Value),
    member(Line-Across, [row(_)-column(_), column(_)-row(_)]),
    findall(Line-Crossings, crossings(Board, Value, Line, Across, Crossings), Choices).

crossings(Board, Value, Line, Across, Crossings) :-
    value_places(Board, Line, Value, Places),
    findall(Across, (member(Place, Places), house_of(Board, Place, Across)), Crossings).

% The candidate that stands for a thing taking an option.
candidate(cells_of(_), Position, Value, Position/Value).
candidate(values_of(_), Value, Position, Position/Value).
candidate(lines_with(Value), row(Y), column(X), X/Y/Value).
candidate(lines_with(Value), column(X), row(Y), X/Y/Value).

reason(cells_of(House), Cells, Values,
       because("in ~w, ~w have only ~w between them", [House, Cells, Values])).
reason(values_of(House), Values, Cells,
       because("in ~w, ~w can only go in ~w", [House, Values, Cells])).
reason(lines_with(Value), Lines, Crossings,
       because("in ~w, ~w can only go in ~w", [Lines, Value, Crossings])).

% Order of the Choices, those for Things, have just as many Options in all. Others are the rest.
locked(Order, Choices, Things, Options, Others) :-
    include(has_few_options(Order), Choices, Few),
    length(Things, Order),
    pick(Things, Few, Order, [], Options),
    length(Options, Order),
    exclude(is_for(Things), Choices, Others).

has_few_options(Order, _-Options) :-
    length(Options, Count),
    between(2, Order, Count).

is_for(Things, Thing-_) :-
    memberchk(Thing, Things).

pick([], _, _, Options, Options).
pick([Thing|Things], Choices, Order, Options0, Options) :-
    append(_, [Thing-Own|Later], Choices),
    ord_union(Options0, Own, Options1),
    length(Options1, Count),
    Count =< Order,
    pick(Things, Later, Order, Options1, Options).

% The candidates by which any of Choices could take any of Options.
candidates(View, Choices, Options, Candidates) :-
    findall(Candidate,
            (   member(Thing-Own, Choices),
                member(Option, Own),
                memberchk(Option, Options),
                candidate(View, Thing, Option, Candidate)
            ),
            Candidates).
