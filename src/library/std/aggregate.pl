% Counting, summing and otherwise summarising the solutions of a goal.

:- module(aggregate, [aggregate_all/3, aggregate_all/4, aggregate/3, aggregate/4, foreach/2]).

:- meta_predicate
    aggregate_all(?, ^, -),
    aggregate_all(?, ?, ^, -),
    aggregate(?, ^, -),
    aggregate(?, ?, ^, -),
    foreach(0, 0).

%!  aggregate_all(+Summary, :Goal, -Result) is semidet.
%   Summarises all solutions by count, sum(X), max(X), min(X), max(X, Witness), bag(X) or set(X).

aggregate_all(Summary, Goal, Result) :-
    (   Summary == count
    ->  running_total(1, Goal, Result)
    ;   nonvar(Summary),
        Summary = sum(Amount)
    ->  running_total(Amount, Goal, Result)
    ;   sample(Summary, Sample),
        findall(Sample, Goal, Samples),
        summarise(Summary, Samples, Result)
    ).

% Counts and sums need no list of solutions, so they run in constant space.
running_total(Amount, Goal, Total) :-
    State = total(0),
    (   call(Goal),
        arg(1, State, Before),
        After is Before + Amount,
        nb_setarg(1, State, After),
        fail
    ;   arg(1, State, Total)
    ).

%!  aggregate_all(+Summary, ?Identity, :Goal, -Result) is semidet.
%   As aggregate_all/3, taking only once the solutions that agree on Identity and the values.

aggregate_all(Summary, Identity, Goal, Result) :-
    sample(Summary, Sample),
    findall(Identity-Sample, Goal, Found),
    sort(Found, Pairs),
    pairs_values(Pairs, Samples),
    summarise(Summary, Samples, Result).

%!  aggregate(+Summary, :Goal, -Result) is nondet.
%   As aggregate_all/3, once for each binding of Goal's other variables, like bagof/3.

aggregate(Summary, Goal, Result) :-
    sample(Summary, Sample),
    bagof(Sample, Goal, Samples),
    summarise(Summary, Samples, Result).

%!  aggregate(+Summary, ?Identity, :Goal, -Result) is nondet.
%   As aggregate_all/4, once for each binding of Goal's other variables, like setof/3.

aggregate(Summary, Identity, Goal, Result) :-
    sample(Summary, Sample),
    setof(Identity-Sample, Goal, Pairs),
    pairs_values(Pairs, Samples),
    summarise(Summary, Samples, Result).

% Sample is what Summary needs to keep of each solution.
sample(Summary, Sample) :-
    (   var(Summary)
    ->  instantiation_error(Summary)
    ;   simple_sample(Summary, Sample)
    ->  true
    ;   compound(Summary)
    ->  Summary =.. [_|Parts],
        maplist(sample, Parts, Sample)
    ;   domain_error(aggregate_template, Summary)
    ).

simple_sample(count, 1).
simple_sample(count(_), 1).
simple_sample(sum(X), X).
simple_sample(bag(X), X).
simple_sample(set(X), X).
simple_sample(max(X), X).
simple_sample(min(X), X).
simple_sample(max(X, Witness), X-Witness).
simple_sample(min(X, Witness), X-Witness).

summarise(Summary, Samples, Result) :-
    (   simple_sample(Summary, _)
    ->  simple_summary(Summary, Samples, Result)
    ;   Summary =.. [Name|Parts],
        summarise_columns(Parts, Samples, Results),
        Result =.. [Name|Results]
    ).

summarise_columns([], _, []).
summarise_columns([Part|Parts], Rows, [Result|Results]) :-
    maplist(first_and_rest, Rows, Column, Rests),
    summarise(Part, Column, Result),
    summarise_columns(Parts, Rests, Results).

first_and_rest([First|Rest], First, Rest).

simple_summary(count, Samples, Count) :-
    length(Samples, Count).
simple_summary(count(_), Samples, Count) :-
    length(Samples, Count).
simple_summary(sum(_), Samples, Sum) :-
    sum_list(Samples, Sum).
simple_summary(bag(_), Samples, Samples).
simple_summary(set(_), Samples, Set) :-
    sort(Samples, Set).
simple_summary(max(_), Samples, Max) :-
    max_list(Samples, Largest),
    Max is Largest.
simple_summary(min(_), Samples, Min) :-
    min_list(Samples, Smallest),
    Min is Smallest.
simple_summary(max(_, _), [First|Samples], max(Max, Witness)) :-
    foldl(keep_best(>), Samples, First, Largest-Witness),
    Max is Largest.
simple_summary(min(_, _), [First|Samples], min(Min, Witness)) :-
    foldl(keep_best(<), Samples, First, Smallest-Witness),
    Min is Smallest.

keep_best(Beats, Value-Witness, Record-Holder, Best) :-
    (   call(Beats, Value, Record)
    ->  Best = Value-Witness
    ;   Best = Record-Holder
    ).

%!  foreach(:Generator, :Goal) is nondet.
%   Goal holds for each solution of Generator; unlike with forall/2, its bindings are kept.

foreach(Generator, Goal) :-
    term_variables(Generator, Varying),
    term_variables(Varying-Goal, All),
    append(Varying, Shared, All),
    findall(Varying, Generator, Solutions),
    maplist(call_instance(Varying, Shared, Goal), Solutions).

call_instance(Varying, Shared, Goal, Solution) :-
    copy_term_nat(Varying-Shared-Goal, Solution-Shared-Instance),
    call(Instance).
