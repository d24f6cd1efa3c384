% Two candidates are strongly linked if one of them must be true: they are all that is left of a
% cell, or of a value in a house. They are rivals if they cannot both be true. A chain joins strong
% links through rivals: if A is false then B is true, so C is false, so D is true. One of its two
% ends is therefore true, and any rival of both ends can go.
%
%   X-chain     keeps to a single value.
%   XY-chain    takes its strong links from cells with two candidates.
%   alternating inference chain   may use any link.
%
%     ?- explain(chained).

:- module(chains, [chain_reason/3]).

:- use_module(board).
:- use_module(chain_search).

% These are the ratings of the shortest chains. Longer ones are rated higher.
technique(x_chain, 6.5).
technique(xy_chain, 7.0).
technique(alternating_inference_chain, 7.0).

deduction(Technique, Board, eliminate(Victims), chain(Candidates), Reason) :-
    links(Technique, Board, Links),
    shortest_chain(Links, First, Last, Backwards),
    victims(First, Last, Victims),
    foldl(prepend_candidates, Backwards, [], Candidates),
    is_set(Candidates),
    chain_reason(Board, Candidates, Reason).

% Each chain is also found from its other end, and one of the two is enough.
victims(link(_, _, StartRivals, _), link(_, _, _, EndRivals), Victims) :-
    StartRivals @=< EndRivals,
    ord_intersection(StartRivals, EndRivals, Victims),
    Victims \== [].

prepend_candidates(link(False, True, _, _), Candidates, [False, True|Candidates]).

% If the candidate False is false, then True is true.
strong_link(x_chain, Board, False, True) :-
    two_places(Board, False, True).
strong_link(xy_chain, Board, False, True) :-
    two_values(Board, False, True).
strong_link(alternating_inference_chain, Board, False, True) :-
    (   two_places(Board, False, True)
    ;   two_values(Board, False, True)
    ).

two_places(Board, Here/Value, There/Value) :-
    value_places(Board, _, Value, [A, B]),
    select(Here, [A, B], [There]).

two_values(Board, Position/This, Position/That) :-
    open_cell(Board, Position, [A, B]),
    select(This, [A, B], [That]).

rivals(alternating_inference_chain, Board, Position/Value, Rivals) :-
    !,
    rival_candidates(Board, Position/Value, InHouses),
    open_cell(Board, Position, Values),
    findall(Position/Other,
            (   member(Other, Values),
                Other \== Value
            ),
            InCell),
    ord_union(InHouses, InCell, Rivals).
rivals(_, Board, Candidate, Rivals) :-
    rival_candidates(Board, Candidate, Rivals).

% Each strong link, in each direction, is a link(False, True, FalseRivals, TrueRivals).
links(Technique, Board, Links) :-
    setof(False-True, strong_link(Technique, Board, False, True), Pairs),
    pairs_keys(Pairs, Keys),
    sort(Keys, Candidates),
    maplist(rivals(Technique, Board), Candidates, RivalSets),
    pairs_keys_values(Entries, Candidates, RivalSets),
    list_to_assoc(Entries, Rivals),
    maplist(link(Rivals), Pairs, Links).

% A chain enters a link at False. It goes on from any rival of True, but never straight back.
link(Rivals, False-True, joins(Link, False, Onwards)) :-
    Link = link(False, True, FalseRivals, TrueRivals),
    get_assoc(False, Rivals, FalseRivals),
    get_assoc(True, Rivals, TrueRivals),
    ord_del_element(TrueRivals, False, Onwards).

%!  chain_reason(+Board, +Candidates, -Reason) is det.
%   Reason says what the chain through Candidates proves, and then has a line for each strong link.
chain_reason(Board, [Start/First|Others], [Conclusion|Lines]) :-
    last(Others, End/Last),
    Conclusion = because("either ~w is ~w or ~w is ~w", [Start, First, End, Last]),
    link_lines([Start/First|Others], Board, suppose, Lines).

link_lines([], _, _, []).
link_lines([Here/This, There/That|Others], Board, Opening, [because(Format, Parts)|Lines]) :-
    (   Here == There
    ->  Format = "~w ~w is not ~w, so it is ~w: its only other candidate",
        Parts = [Opening, Here, This, That]
    ;   once(( house_of(Board, Here, House),
               value_places(Board, House, This, [A, B]),
               memberchk(There, [A, B])
             )),
        Format = "~w ~w is not ~w, so ~w is ~w: the only other place in ~w",
        Parts = [Opening, Here, This, There, That, House]
    ),
    link_lines(Others, Board, then, Lines).
