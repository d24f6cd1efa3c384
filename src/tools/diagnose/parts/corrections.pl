% Searching for small corrections: edits are tried cheapest first, singly and then one on another.
%
% A state is state(Cost, Steps, Changes, Runs). Its steps are the edits that led to it, newest
% first, and its runs are those of library(version_runs).

:- module(corrections, [corrections/4]).

:- use_module(oddities).
:- use_module(program_edits).
:- use_module(trials).
:- use_module(version_runs).
:- use_module(work_limits).
:- use_module(written_rules).

:- dynamic
    found/4,                % found(Cost, Steps, Changes, Outcome): complete, or partial(Gain, _)
    seed/4,                 % seed(Promise, Cost, Steps, Changes): worth another edit
    unsettled/2,            % unsettled(Cost, Edit): it ran out of inferences
    seen/1,
    bound/1.                % bound(Cost): nothing dearer is worth trying

% In inferences, for each stage of the search.
share(listing, 2_000_000).
share(singles, 8_000_000).
share(patience, 1_500_000).
share(variations, 2_000_000).
share(pairs, 7_000_000).
share(pair, 1_500_000).
share(all, 14_000_000).

most_edits_of_a_rule(3500).
most_steps(4).

%!  corrections(+Runs, +Wishes, +Dearest, -Found) is det.
%   Found has a found(Cost, Steps, Changes, Outcome) for each correction up to the cost Dearest,
%   cheapest first, and for each edit that helps. Wishes are examples that had better stay true.

corrections(Runs, Wishes, Dearest, Found) :-
    State = state(0, [], [], Runs),
    Notes = [found(_, _, _, _), seed(_, _, _, _), unsettled(_, _), seen(_), bound(_)],
    afresh(maplist(retractall, Notes),
           (   assertz(bound(Dearest)),
               catch(stage(all, search(State, Wishes)), error(resource_error(_), _), true),
               findall(found(A, B, C, D), found(A, B, C, D), All)
           )),
    sort(1, @=<, All, Found).

search(State, Wishes) :-
    Search = search(State, Wishes, 1),
    stage(singles, try_edits(Search, State, single_edit)),
    stage(patience, be_patient(State, Wishes, 30, 60)),
    stage(variations, try_edits(Search, State, added_clause)),
    stage(pairs, grow_seeds(Search)),
    stage(patience, be_patient(State, Wishes, 500, 6)).

stage(Name, Goal) :-
    share(Name, Calls),
    with_budget(Calls, Goal).

% A correct program may do far more work than one that soon fails.
be_patient(State, Wishes, Patience, Most) :-
    findall(Cost-Edit, retract(unsettled(Cost, Edit)), Unsettled),
    keysort(Unsettled, Sorted),
    forall(limit(Most, ( member(Cost-Edit, Sorted), is_affordable(Cost) )),
           try_edit(search(State, Wishes, Patience), State, Edit)).

grow_seeds(Search) :-
    (   has_budget,
        aggregate_all(min(Promise, Cost-Steps-Changes), seed(Promise, Cost, Steps, Changes), Best),
        Best = min(Promise, Cost-Steps-Changes)
    ->  retractall(seed(Promise, Cost, Steps, _)),
        (   is_affordable(Cost + 3)
        ->  Search = search(state(_, _, _, First), _, _),
            stage(pair, ( later_runs(Changes, First, Runs),
                          try_edits(Search, state(Cost, Steps, Changes, Runs), single_edit)
                        ))
        ;   true
        ),
        grow_seeds(Search)
    ;   true
    ).

is_affordable(Cost) :-
    once(bound(Bound)),
    Cost =< Bound,
    has_budget.

% Which edits, and in what order

try_edits(Search, State, Source) :-
    State = state(Spent, _, Changes, _),
    vocabulary(Changes, Words),
    stage(listing,
          findall(Least-Edit,
                  (   call(Source, State, Words, Allowance, Edit),
                      arg(1, Edit, Cost),
                      dearest_edit(State, Dearest),
                      Cost - Allowance =< Dearest,
                      Least is Spent + max(1, Cost - Allowance)
                  ),
                  Edits)),
    keysort(Edits, Sorted),
    try_in_turn(Sorted, 1, Search, State).

% The code of the clauses that have been tried is freed only by a collection.
try_in_turn(Edits, Count, Search, State) :-
    (   Edits = [Least-Edit|Later],
        is_affordable(Least)
    ->  \+ \+ try_new_edit(Search, State, Edit),
        (   Count mod 200 =:= 0
        ->  garbage_collect
        ;   true
        ),
        Next is Count + 1,
        try_in_turn(Later, Next, Search, State)
    ;   true
    ).

% Among so many edits, a far-fetched one is likely to fit the examples by chance.
dearest_edit(state(_, Steps, _, _), Cost) :-
    (   Steps == []
    ->  Cost = 10.5
    ;   Cost = 6.6
    ).

% The allowance is how much cheaper an edit may turn out, for mending what is odd.
single_edit(State, Words, Allowance, Edit) :-
    State = state(Spent, _, Changes, _),
    suspect_rule(State, Key, Rule, Use, Doubt),
    oddness(Key, Rule, Oddness),
    Allowance is min(Oddness, 4.5),
    is_affordable(Spent + 2 - Allowance),
    most_edits_of_a_rule(Most),
    limit(Most, rule_edit(Changes, Words, Key, Rule, Use, edit(Own, Made, Reason))),
    Cost is Own + Doubt,
    Edit = edit(Cost, Made, Reason).
single_edit(state(_, _, Changes, Runs), Words, 0, edit(Cost, Made, Reason)) :-
    include(is_failing, Runs, Failing),
    setof(Predicate, wanted_predicate(Failing, Predicate), Predicates),
    member(Predicate, Predicates),
    has_budget,
    findall(Call, ( member(run(_, _, _, _, Record), Failing),
                    member(sample(Predicate, Call), Record)
                  ),
            Calls),
    predicate_edit(Changes, Words, Predicate, Calls, edit(Own, Made, Reason)),
    (   Made = [Key-none]
    ->  suspicion(Runs, reached(site(Key, 0)), Suspicion),
        Suspicion > 0,
        (   member(Run, Failing),
            has_surplus(Run)
        ->  Cost is Own - 1 - Suspicion
        ;   Cost is Own + 1 - Suspicion
        )
    ;   suspicion(Runs, called(Predicate), Suspicion),
        Cost is Own + 1 - Suspicion
    ).

has_surplus(run(_, differs(Found, [_|Wanted]), _, _, _)) :-
    append([_|Start], [_|_], Found),
    same_length(Start, Wanted),
    !.

added_clause(State, Words, 0, edit(Cost, Made, Reason)) :-
    State = state(_, _, Changes, Runs),
    Runs = [_, _|_],
    once(( member(run(_, differs(Found, Wanted), _, _, _), Runs),
           length(Found, Count),
           length(Wanted, More),
           Count < More
         )),
    suspect_rule(State, Key, Rule, _, _),
    is_affordable(5),
    variation(Changes, Words, Key, Rule, edit(Own, Made, Reason)),
    Key = Predicate-_,
    suspicion(Runs, called(Predicate), Suspicion),
    call_order(Runs, Predicate, Order),
    Cost is Own + 0.5 * (1 - Suspicion + min(Order, 3)).

% A new clause changes the meaning of all the callers of its predicate, so it had better have few.
call_order(Runs, Predicate, Order) :-
    member(run(_, Result, _, _, Record), Runs),
    Result \== passed,
    findall(Called, member(called(Called), Record), Predicates),
    nth0(Order, Predicates, Predicate),
    !.

wanted_predicate(Runs, Predicate) :-
    member(run(_, Result, _, _, Record), Runs),
    (   member(called(Predicate), Record)
    ;   Result = threw(error(existence_error(procedure, Unknown), _)),
        strip_module(Unknown, _, Qualified/Arity),
        strip_module(Qualified, _, Name),
        Predicate = user:Name/Arity
    ).

% The most suspect come first. Doubt is what the coverage adds to the cost of an edit.
suspect_rule(state(_, _, Changes, Runs), Key, Rule, Use, Doubt) :-
    findall(Doubt-Key-Rule-Use,
            (   current_rule(Changes, Key, Rule),
                Key = Predicate-_,
                suspicion(Runs, called(Predicate), Called),
                Called > 0,
                suspicion(Runs, reached(site(Key, 0)), Entered),
                (   Entered > 0
                ->  Use = entered,
                    Doubt is 1.5 * (1 - Entered)
                ;   Use = passed_over,
                    Doubt is 1.5 * (1 - 0.8 * Called)
                )
            ),
            Rules),
    msort(Rules, Sorted),
    member(Doubt-Key-Rule-Use, Sorted).

% Trying one

try_new_edit(Search, State, Edit) :-
    State = state(_, _, Earlier, _),
    Edit = edit(_, Made, _),
    foldl(with_change, Made, Earlier, Changes),
    maplist(term_hash, [Changes, again(Changes)], [High, Low]),
    Hash is High << 24 + Low,
    (   seen(Hash)
    ->  true
    ;   assertz(seen(Hash)),
        try_edit(Search, State, Edit)
    ).

with_change(Key-Rule, Earlier, Changes) :-
    changed(Earlier, Key, Rule, Unsorted),
    keysort(Unsorted, Changes).

try_edit(Search, State, Edit) :-
    State = state(_, _, Earlier, Runs),
    Edit = edit(_, Made, _),
    foldl(with_change, Made, Earlier, Changes),
    arg(3, Search, Patience),
    rerun(Changes, Made, Runs, Patience, Outcome),
    (   Outcome = better(Results)
    ->  judge(Search, State, Edit, Changes, Results)
    ;   note_miss(Outcome, State, Edit, Changes)
    ).

% An edit that shows no gain may be half of a correction, if it mends something odd.
note_miss(Outcome, State, Edit, Changes) :-
    State = state(_, Steps, _, _),
    Edit = edit(Own, [Key-_|_], _),
    (   Steps == [],
        Outcome == unfinished,
        Own < 8
    ->  full_cost(State, Edit, Cost),
        assertz(unsettled(Cost, Edit))
    ;   true
    ),
    (   Steps \= [_, _|_],
        Own < 5.6,
        is_odd(State, Key),
        full_cost(State, Edit, Full),
        arg(1, State, Spent),
        Full - Spent < Own - 1
    ->  assertz(seed(Full, Full, [Edit|Steps], Changes))
    ;   true
    ).

is_odd(state(_, _, Changes, _), Key) :-
    once(current_rule(Changes, Key, Rule)),
    once(oddity(Key, Rule, _, _, _)).

full_cost(state(Spent, _, Earlier, _), edit(Own, Made, _), Cost) :-
    foldl(add_oddness(Earlier), Made, 0, Change),
    Cost is Spent + max(0.7 + 0.2 * Own, Own + max(Change, -4.5)).

% What goes with a dropped rule or goal has not been mended.
add_oddness(Earlier, Key-Rule, Before, After) :-
    oddness(Key, Rule, New),
    (   Rule \== none,
        current_rule(Earlier, Key, OldRule)
    ->  oddness(Key, OldRule, Old)
    ;   Old = 0
    ),
    After is Before + New - Old.

judge(Search, State, Edit, Changes, Results) :-
    Search = search(state(_, _, _, First), Wishes, _),
    State = state(_, Earlier, _, _),
    Steps = [Edit|Earlier],
    full_cost(State, Edit, Cost),
    (   forall(member(_-Closeness, Results), Closeness =:= 1)
    ->  waste(Changes, First, Wishes, Waste),
        Total is Cost + Waste,
        assertz(found(Total, Steps, Changes, complete)),
        lower_bound(Cost + min(Waste, 3) + 1.5)
    ;   gain(First, Results, Gain),
        mended(First, Results, Mended),
        assertz(found(Cost, Steps, Changes, partial(Gain, Mended))),
        keep_seed(Cost, Gain, Steps, Changes, Results),
        (   Earlier == [],
            Mended > 0,
            memberchk(_-0, Results)
        ->  Promise is Cost - 3,
            assertz(unsettled(Promise, Edit))
        ;   true
        )
    ).

lower_bound(Cost) :-
    once(bound(Old)),
    New is min(Old, Cost),
    asserta(bound(New)).

% Of the edits to one rule that have the same effect, only the first few are built on.
keep_seed(Cost, Gain, Steps, Changes, Results) :-
    length(Steps, Count),
    most_steps(Most),
    pairs_keys(Changes, Keys),
    term_hash(Keys-Results, Hash),
    Promise is Cost - 9 * Gain,
    (   Count < Most,
        \+ ( seen(like(Hash, Other)), Other =< Promise )
    ->  assertz(seen(like(Hash, Promise))),
        assertz(seed(Promise, Cost, Steps, Changes))
    ;   true
    ).
