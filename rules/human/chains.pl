% Two candidates are strongly linked if one of them must be true: they are all that is left of a
% cell, or of a value in a house. They are rivals if they cannot both be true. A chain joins strong
% links through rivals: if A is false then B is true, so C is false, so D is true. One of its two
% ends is therefore true, and any rival of both ends can go.
%
%   X-chain     keeps to a single value.
%   XY-chain    takes its strong links from cells with two candidates.
%   alternating inference chain   may use any link.
%
% A search spreads out from every link at once, a link at a time, so short chains are found first.
%
%     ?- explain(chained).

:- module(chains, []).

:- use_module(board).

% These are the ratings of the shortest chains. Longer ones are rated higher.
technique(x_chain, 6.5).
technique(xy_chain, 7.0).
technique(alternating_inference_chain, 7.0).

deduction(Technique, Board, eliminate(Victims), chain(Candidates), Reason) :-
    links(Technique, Board, Links),
    chain(Links, Chain),
    victims(Chain, Victims),
    foldl(prepend_ends, Chain, [], Candidates),
    is_set(Candidates),
    reason(Candidates, Reason).

% Each chain is also found from its other end, and one of the two is enough.
victims(Chain, Victims) :-
    Chain = [link(_, _, _-LastRivals, _)|_],
    last(Chain, link(_, _-FirstRivals, _, _)),
    FirstRivals @=< LastRivals,
    ord_intersection(FirstRivals, LastRivals, Victims),
    Victims \== [].

prepend_ends(link(_, False-_, True-_, _), Candidates, [False, True|Candidates]).


% Links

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
    findall(Position/Other, (member(Other, Values), Other \== Value), InCell),
    ord_union(InHouses, InCell, Rivals).
rivals(_, Board, Candidate, Rivals) :-
    rival_candidates(Board, Candidate, Rivals).

% Links has an argument link(Number, False-Rivals, True-Rivals, Next) for each strong link in each
% direction. Next are the numbers of the links that can follow it: those from a rival of True.
links(Technique, Board, Links) :-
    setof(False-True, strong_link(Technique, Board, False, True), Pairs),
    findall(False-Number, nth1(Number, Pairs, False-_), Numbered),
    group_pairs_by_key(Numbered, Groups),
    maplist(link_end(Technique, Board), Groups, Entries),
    list_to_assoc(Entries, Ends),
    foldl(link(Ends), Pairs, List, 1, _),
    Links =.. [links|List].

link_end(Technique, Board, Candidate-Leaving, Candidate-end(Rivals, Leaving)) :-
    rivals(Technique, Board, Candidate, Rivals).

link(Ends, False-True, link(Number, False-FalseRivals, True-TrueRivals, Next), Number, Later) :-
    get_assoc(False, Ends, end(FalseRivals, _)),
    get_assoc(True, Ends, end(TrueRivals, _)),
    findall(Follower,
            (   member(Rival, TrueRivals),
                Rival \== False,
                get_assoc(Rival, Ends, end(_, Leaving)),
                member(Follower, Leaving)
            ),
            Next),
    Later is Number + 1.


% The search

% Chain is a list of two or more links, the last one first. A search holds the chains of one length
% that start with one link, and a term with an argument for each link, bound once that is reached.
chain(Links, Chain) :-
    Links =.. [_|List],
    maplist(new_search(Links), List, Searches),
    longer_chain(Links, Searches, Chain).

new_search(Links, Link, search(Reached, [[Link]])) :-
    functor(Links, _, Count),
    functor(Reached, reached, Count),
    Link = link(Number, _, _, _),
    arg(Number, Reached, yes).

longer_chain(Links, Searches0, Chain) :-
    convlist(lengthen(Links), Searches0, Searches),
    Searches \== [],
    (   member(search(_, Chains), Searches),
        member(Chain, Chains)
    ;   longer_chain(Links, Searches, Chain)
    ).

lengthen(Links, search(Reached, Chains), search(Reached, Longer)) :-
    foldl(extensions(Links, Reached), Chains, Longer, []),
    Longer \== [].

extensions(Links, Reached, Chain, Longer, Rest) :-
    Chain = [link(_, _, _, Next)|_],
    extensions(Next, Links, Reached, Chain, Longer, Rest).

extensions([], _, _, _, Rest, Rest).
extensions([Number|Numbers], Links, Reached, Chain, Longer0, Rest) :-
    arg(Number, Reached, Mark),
    (   var(Mark)
    ->  Mark = yes,
        arg(Number, Links, Link),
        Longer0 = [[Link|Chain]|Longer]
    ;   Longer0 = Longer
    ),
    extensions(Numbers, Links, Reached, Chain, Longer, Rest).


% The sentence

reason([Start/First, Cell/Value|Others], because(Format, Parts)) :-
    last(Others, End/Last),
    consequences(Others, Phrases, Later),
    atomic_list_concat(["either ~w is ~w or ~w is ~w, for if ~w is not ~w then ~w is ~w"|Phrases],
                       Format),
    Parts = [Start, First, End, Last, Start, First, Cell, Value|Later].

consequences([], [], []).
consequences([Cell1/Value1, Cell2/Value2|Others], [", so ~w is not ~w and ~w is ~w"|Phrases],
             [Cell1, Value1, Cell2, Value2|Parts]) :-
    consequences(Others, Phrases, Parts).
