% The shortest chains are common enough to have names of their own.
%
%   skyscraper        A value has two places in each of two parallel lines, and one place of each
%                     lies in the same crossing line. One of the other two holds the value.
%   two-string kite   The same with a row and a column, whose near places share a box.
%   W-wing            Two cells have the same two candidates. Were both the first, some house
%                     would have no place for it. So one of them is the second.
%
%     ?- step(chained, step(two_string_kite, _, Effect, _, Text)).

:- module(short_chains, []).

:- use_module(board).
:- use_module(chains, [chain_reason/3]).

% They are rated as the chains that they are.
technique(skyscraper, 6.5).
technique(two_string_kite, 6.5).
technique(w_wing, 7.0).

deduction(Technique, Board, eliminate(Victims), chain(Candidates), Reason) :-
    shape(Technique, Board, Candidates),
    is_set(Candidates),
    Candidates = [Start|_],
    last(Candidates, End),
    rival_candidates(Board, Start, StartRivals),
    rival_candidates(Board, End, EndRivals),
    ord_intersection(StartRivals, EndRivals, Victims),
    Victims \== [],
    chain_reason(Board, Candidates, Reason).

shape(skyscraper, Board, [Roof1/Value, Foot1/Value, Foot2/Value, Roof2/Value]) :-
    member(lines(First, Second, Ground),
           [lines(column(_), column(_), row(_)), lines(row(_), row(_), column(_))]),
    two_places(Board, First, Value, Roof1, Foot1),
    two_places(Board, Second, Value, Roof2, Foot2),
    First @< Second,
    share(Board, Ground, Foot1, Foot2),
    % With level roofs it is an X-wing.
    \+ cells_see(Board, Roof1, Roof2).
shape(two_string_kite, Board, [End1/Value, Knot1/Value, Knot2/Value, End2/Value]) :-
    two_places(Board, row(_), Value, End1, Knot1),
    two_places(Board, column(_), Value, End2, Knot2),
    share(Board, box(_), Knot1, Knot2).
shape(w_wing, Board, [Here/Value, Here/Link, Near/Link, Far/Link, There/Link, There/Value]) :-
    open_cell(Board, Here, [A, B]),
    open_cell(Board, There, [A, B]),
    Here @< There,
    select(Link, [A, B], [Value]),
    two_places(Board, _, Link, Near, Far),
    cells_see(Board, Here, Near),
    cells_see(Board, There, Far).

two_places(Board, House, Value, This, That) :-
    value_places(Board, House, Value, [A, B]),
    select(This, [A, B], [That]).

share(Board, House, Position, Other) :-
    house_of(Board, Position, House),
    house_of(Board, Other, House).
