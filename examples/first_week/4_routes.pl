% Finding a way through a graph by backtracking. The search remembers where it has been, or it
% would walk in circles.
%
%     ?- route(harbour, castle, Stops, Minutes).
%     ?- quickest(harbour, castle, Stops, Minutes).
%     ?- route(harbour, island, Stops, Minutes).

% street(One, Other, Minutes)
street(harbour, market, 4).
street(harbour, park, 7).
street(market, park, 2).
street(market, school, 6).
street(park, castle, 9).
street(school, castle, 3).

next_to(One, Other, Minutes) :-
    street(One, Other, Minutes).
next_to(One, Other, Minutes) :-
    street(Other, One, Minutes).

route(Start, End, [Start|Stops], Minutes) :-
    walk(Start, End, [Start], Stops, Minutes).

walk(End, End, _, [], 0).
walk(Here, End, Visited, [Next|Stops], Minutes) :-
    next_to(Here, Next, First),
    \+ member(Next, Visited),
    walk(Next, End, [Next|Visited], Stops, Rest),
    Minutes is First + Rest.

quickest(Start, End, Stops, Minutes) :-
    aggregate_all(min(Time, Way), route(Start, End, Way, Time), min(Minutes, Stops)).
