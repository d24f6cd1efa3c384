% A breadth-first search spreads out from every link at once, one link at a time, so short chains
% are found before long ones. Each search marks the links that it has reached, and so finds just
% one chain to each.
%
%     ?- shortest_chain([joins(ab, a, [b]), joins(bc, b, [c]), joins(cd, c, [])], ab, cd, Chain).

:- module(chain_search, [shortest_chain/4]).

%!  shortest_chain(+Joins, ?First, ?Last, -Backwards) is nondet.
%   Backwards is a shortest chain of two or more links from First to Last, listed from Last.
%   Joins has a joins(Link, Entrance, Onwards) for each link, in the order of their entrances.
%   Any link whose entrance is among Onwards may follow Link.
shortest_chain(Joins, First, Last, Backwards) :-
    graph(Joins, Graph),
    functor(Graph, _, Count),
    numlist(1, Count, Numbers),
    maplist(new_search(Graph, Count), Numbers, Searches),
    longer_chain(Graph, Searches, First, chain(_, Backwards)),
    Backwards = [Last|_].

% Graph has an argument node(Link, Followers) for each link, and Followers are argument numbers.
graph(Joins, Graph) :-
    findall(Entrance-Number, nth1(Number, Joins, joins(_, Entrance, _)), Numbered),
    group_pairs_by_key(Numbered, Groups),
    list_to_assoc(Groups, Entered),
    maplist(node(Entered), Joins, Nodes),
    Graph =.. [graph|Nodes].

node(Entered, joins(Link, _, Onwards), node(Link, Followers)) :-
    findall(Follower,
            (   member(Entrance, Onwards),
                get_assoc(Entrance, Entered, Numbers),
                member(Follower, Numbers)
            ),
            Followers).

% A search holds the chains of one length that start with First, each with the links that can
% follow it. Reached has an argument for each link, which is bound once a chain gets there.
new_search(Graph, Count, Number, search(First, Reached, [chain(Followers, [First])])) :-
    arg(Number, Graph, node(First, Followers)),
    functor(Reached, reached, Count),
    arg(Number, Reached, yes).

longer_chain(Graph, Searches0, First, Chain) :-
    convlist(lengthen(Graph), Searches0, Searches),
    Searches \== [],
    (   member(search(First, _, Chains), Searches),
        member(Chain, Chains)
    ;   longer_chain(Graph, Searches, First, Chain)
    ).

lengthen(Graph, search(First, Reached, Chains), search(First, Reached, Longer)) :-
    foldl(extensions(Graph, Reached), Chains, Longer, []),
    Longer \== [].

extensions(Graph, Reached, chain(Followers, Links), Longer, Rest) :-
    extend(Followers, Graph, Reached, Links, Longer, Rest).

extend([], _, _, _, Rest, Rest).
extend([Number|Numbers], Graph, Reached, Links, Longer0, Rest) :-
    arg(Number, Reached, Mark),
    (   var(Mark)
    ->  Mark = yes,
        arg(Number, Graph, Node),
        Node = node(Link, Followers),
        Longer0 = [chain(Followers, [Link|Links])|Longer]
    ;   Longer0 = Longer
    ),
    extend(Numbers, Graph, Reached, Links, Longer, Rest).
