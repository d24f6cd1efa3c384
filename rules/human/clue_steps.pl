% The steps for any variant, which know nothing about it but its constraints. Each supposes that a
% candidate is true, and sees whether some part of the rules could still hold:
%
%   clue             one constraint of one clue.
%   clue and house   that, together with a house that crosses it.
%   trial            all the clues and houses, as far as they lead without another guess.
%   search           all of them, with any number of guesses. This is the last resort.
%
%     ?- step([cage(3, [1/1, 2/1]), 4/4/1], step(clue, _, Effect, _, Text)).

:- module(clue_steps, []).

:- use_module(library(clpfd)).
:- use_module('../clues').
:- use_module('../clue_candidates').
:- use_module('../own_rules', [proper_solution/3]).
:- use_module(board).

technique(clue, 2.4).
technique(clue_and_house, 4.5).
technique(trial, 9.0).
technique(search, 12.0).

deduction(Technique, Board, eliminate(Victims), Pattern, Reason) :-
    board_variant(Board, Grid),
    ruled_out(Technique, Board, Grid, Victims, Cells, Reason),
    findall(Cell/Value, (member(Cell, Cells), candidate(Board, Cell/Value)), Pattern).

ruled_out(clue, Board, Grid, Victims, Cells, Reason) :-
    grid_constraint(Grid, Constraint),
    Constraint = constraint(Clue, Cells, _, _),
    without_room(Board, Grid, Constraint, [], Victims),
    board_base(Board, Base),
    clue_words(Base, Clue, Words),
    pronoun(Victims, Them),
    Reason = because("~w leaves no room for ~w", [Words, Them]).
ruled_out(clue_and_house, Board, Grid, Victims, Cells, Reason) :-
    grid_constraint(Grid, Constraint),
    Constraint = constraint(Clue, Cells, _, _),
    open_cells_in(Board, House, Open),
    findall(Cell, member(Cell/_, Open), Crossing),
    ord_intersection(Cells, Crossing, [_, _|_]),
    without_room(Board, Grid, Constraint, Crossing, Victims),
    board_base(Board, Base),
    clue_words(Base, Clue, Words),
    pronoun(Victims, Them),
    Reason = because("~w and ~w together leave no room for ~w", [Words, House, Them]).
ruled_out(trial, Board, Grid, Victims, [Cell], Reason) :-
    board_base(Board, Base),
    findall(Found, once(failed_trials(Base, Board, Grid, Found)), [Victims]),
    Victims = [Cell/_|_],
    pronoun(Victims, Them),
    Reason = because("on trying ~w, the clues and houses lead to a cell with no value", [Them]).
ruled_out(search, Board, Grid, [Cell/Value], [Cell], Reason) :-
    board_base(Board, Base),
    tightest_first(Board, Cell),
    candidate(Board, Cell/Value),
    selectchk(Cell/_, Grid, Cell/Value, Supposed),
    \+ proper_solution(Base, Supposed, _),
    Reason = because("only a search shows it, by finding no solution with that", []).

candidate(Board, Cell/Value) :-
    open_cell(Board, Cell, Values),
    member(Value, Values).

pronoun(Victims, Words) :-
    (   Victims = [_]
    ->  Words = that
    ;   Words = those
    ).

% Victims cannot be true if Constraint holds and the cells of House differ.
without_room(Board, Grid, Constraint, House, [Victim|Victims]) :-
    Constraint = constraint(_, Cells, Values, _),
    ord_union(Cells, House, Scope),
    findall(Cell/Value,
            (   pencil_in(Grid, Scope, Variables),
                \+ ground(Variables),
                pairs_keys_values(Pairs, Scope, Variables),
                maplist(variable_of(Pairs), Cells, Values),
                maplist(variable_of(Pairs), House, Distinct),
                all_distinct(Distinct),
                peers_differ(Cells, Board, Pairs),
                post_constraint(Constraint),
                member(Cell-Variable, Pairs),
                candidate(Board, Cell/Value),
                \+ has_room(Variable, Value, Values)
            ),
            [Victim|Victims]).

variable_of(Pairs, Cell, Variable) :-
    memberchk(Cell-Variable, Pairs).

peers_differ([], _, _).
peers_differ([Cell|Cells], Board, Pairs) :-
    include(cells_see(Board, Cell), Cells, Peers),
    maplist(variable_of(Pairs), [Cell|Peers], [Variable|Others]),
    maplist(#\=(Variable), Others),
    peers_differ(Cells, Board, Pairs).

% A search that runs long is more than a person would do, so the candidate stays.
has_room(Value, Value, Values) :-
    call_with_inference_limit(labeling([ff], Values), 2000, _).

failed_trials(Base, Board, Grid, [Victim|Victims]) :-
    candidate_model(Base, Grid, Model),
    tightest_first(Board, Cell),
    memberchk(Cell/Variable, Model),
    findall(Cell/Value, (candidate(Board, Cell/Value), Variable \= Value), [Victim|Victims]).

tightest_first(Board, Cell) :-
    findall(Count-Open, (open_cell(Board, Open, Values), length(Values, Count)), Counted),
    keysort(Counted, Sorted),
    member(_-Cell, Sorted).
