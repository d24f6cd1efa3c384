% The teaching tools as Toplevel::inspect runs them, with their results as terms.

:- module(inspect, []).

:- use_module(library(phrasing)).

most_proof_steps(5000).
goal_width(72).
seconds_for_profile(5).

% inspect(+Tool, +Goal, -Finding). The query's variables stay unbound, as no answer is shown.
inspect(Tool, Goal, Finding) :-
    findall(Found, once(finding(Tool, user:Goal, Found)), [Finding]).

finding(proof(Number), Goal, proof(Steps)) :-
    silently(call_nth(proof(Goal, Tree), Number)),
    proof_steps(Tree, Steps).
finding(why_wrong(Number), Goal, printed) :-
    silently(call_nth(Goal, Number)),
    why_wrong(Goal).
finding(why_not, Goal, printed) :-
    why_not(Goal).
finding(tree, Goal, tree(Svg)) :-
    with_output_to(string(Svg), search_tree(Goal, [format(svg)])).
finding(profile, Goal, profile(Table, Ending)) :-
    seconds_for_profile(Seconds),
    '$start_profile'(Handle),
    catch(( call_with_time_limit(Seconds, ignore(silently(ports:listen(Goal, Handle)))),
            Ending = complete
          ),
          time_limit_exceeded,
          Ending = cut_short),
    profiler:profile_table(Handle, Table).

% The person has seen the program's output already.
silently(Goal) :-
    with_output_to(string(_), Goal).

proof_steps(Tree, Steps) :-
    (   Tree = proof(_, conjunction, Trees)
    ->  true
    ;   Trees = [Tree]
    ),
    foldl(enqueue(none), Trees, Queue, End),
    level_by_level(Queue, End, 0, Goals, Texts, Steps),
    '$query_names'(Names),
    goal_width(Width),
    goal_texts(Goals, Names, Width, Texts).

enqueue(Parent, Tree, [Parent-Tree|End], End).

% Each step's text is left open, so that all the goals can be written with the same names.
level_by_level(Queue, End, Index, [], [], []) :-
    (   Queue == End
    ;   most_proof_steps(Index)
    ),
    !.
level_by_level([Parent-proof(Goal, Reason, Below)|Queue], End, Index,
               [Goal|Goals], [Text|Texts], [step(Parent, Text, Reason, Count)|Steps]) :-
    length(Below, Count),
    foldl(enqueue(Index), Below, End, NewEnd),
    Next is Index + 1,
    level_by_level(Queue, NewEnd, Next, Goals, Texts, Steps).
