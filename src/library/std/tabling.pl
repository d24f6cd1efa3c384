% Tabling: remembering the answers to each call, so that left recursion ends and nothing is
% worked out twice.
%
% The first call of a goal runs its clauses to the end and stores the answers. A call that
% meets a variant of a goal under evaluation reads the answers found so far instead. Goals
% that depend on each other form a group, found as Tarjan finds strongly connected components.
% Its oldest goal, the leader, runs the group again until no reader has missed an answer.
%
% An answer keeps its constraints. A call is worked out without its own, which then sift the
% answers, so that the table is right for any other caller.

:- module(tabling, [(table)/1, abolish_all_tables/0]).

:- meta_predicate
    table(:).

:- dynamic
    goals/1,                % goals(Table): numbers the variants that have been called
    answers/2,              % answers(Goal, Table)
    complete/2,             % complete(Goal, Table)
    open/2,                 % open(Goal, Depth): has run in this round of its group
    drained/2,              % drained(Table, Size): a reader reached the end at this size
    best/3,                 % best(Key, Table, Index): the answer that stands, under a mode
    incremental/1,          % incremental(Goal): its table must follow changes to the facts
    up_to_date/1.           % up_to_date(Change): those tables know of this change

%!  table(:Predicates) is det.
%   Declares Name/Arity as tabled; a form like path(_, _, min) keeps only the best answers.
%   With `as incremental`, the tables follow changes to facts that are `dynamic as incremental`.

table(Qualified) :-
    declare(Qualified, user, lasting).

% Kind is lasting or incremental.
declare(Spec, _, _) :-
    var(Spec),
    !,
    instantiation_error(Spec).
declare(Module:Spec, _, Kind) :-
    !,
    declare(Spec, Module, Kind).
declare((First, Second), Module, Kind) :-
    !,
    declare(First, Module, Kind),
    declare(Second, Module, Kind).
declare(Spec as Options, Module, Outer) :-
    !,
    comma_list(Options, List),
    foldl(table_kind, List, Outer, Kind),
    declare(Spec, Module, Kind).
declare(Specs, Module, Kind) :-
    is_list(Specs),
    !,
    forall(member(Spec, Specs), declare(Spec, Module, Kind)).
declare(Spec, Module, Kind) :-
    (   Spec = _/_
    ;   Spec = _//_
    ),
    !,
    pi_head(Spec, Head),
    wrap(Kind, Module, Head, Head, Worker, tabled_call(Module:Head, Module:Worker)).
declare(Spec, Module, Kind) :-
    must_be(callable, Spec),
    Spec =.. [Name|Modes],
    split_arguments(Modes, Arguments, Inner, Moded, Values, Outputs),
    Head =.. [Name|Arguments],
    Variant =.. [Name|Inner],
    Call = moded_call(Module:Variant, Module:Worker, Moded, Values, Outputs),
    wrap(Kind, Module, Head, Variant, Worker, Call).

table_kind(Option, Before, Kind) :-
    must_be(nonvar, Option),
    (   memberchk(Option, [incremental, monotonic])
    ->  Kind = incremental
    ;   % These say how tables are kept, and change no answer.
        memberchk(Option, [variant, subsumptive, shared, private, opaque, lazy, eager])
    ->  Kind = Before
    ;   domain_error(table_option, Option)
    ).

% The clauses move to another name, for Worker to call, and Head gets Call in their place.
wrap(Kind, Module, Head, Variant, Worker, Call) :-
    functor(Head, Name, Arity),
    atom_concat(Name, ' tabled', Renamed),
    Variant =.. [_|Arguments],
    Worker =.. [Renamed|Arguments],
    (   Kind == incremental
    ->  Body = incremental_call(Module:Variant, Call)
    ;   Body = Call
    ),
    retractall(Module:Head),
    assertz(Module:(Head :- tabling:Body)),
    '$wrap'(Module:Name/Arity, Renamed),
    abolish_all_tables.

% The clauses see a fresh variable in place of each argument that has a mode.
split_arguments([], [], [], [], [], []).
split_arguments([Mode|Modes], [Argument|Arguments], [Seen|Inner], Moded, Values, Outputs) :-
    (   (   var(Mode)
        ;   memberchk(Mode, [index, +])
        )
    ->  Seen = Argument,
        split_arguments(Modes, Arguments, Inner, Moded, Values, Outputs)
    ;   memberchk(Mode, [min, max, first, -, last, lattice(_), po(_)])
    ->  Moded = [Mode|MoreModed],
        Values = [Seen|MoreValues],
        Outputs = [Argument|MoreOutputs],
        split_arguments(Modes, Arguments, Inner, MoreModed, MoreValues, MoreOutputs)
    ;   domain_error(tabled_mode, Mode)
    ).

%!  abolish_all_tables is det.
%   Forgets the answers of tabled predicates, as is needed when the facts beneath them change.

abolish_all_tables :-
    (   is_evaluating
    ->  permission_error(abolish, incomplete_table, all)
    ;   forget_abandoned,
        forall(answers(Goal, _), forget(Goal)),
        retractall(incremental(_)),
        forall(retract(goals(Table)), '$table_drop'(Table))
    ).

% The loader calls this when it has taken clauses away.
forget_outdated :-
    (   is_evaluating
    ->  true
    ;   abolish_all_tables
    ).

% A query can be stopped between any two steps, so the table is the last to go.
forget(Goal) :-
    once(answers(Goal, Table)),
    retractall(complete(Goal, _)),
    retractall(drained(Table, _)),
    retractall(open(Goal, _)),
    retractall(answers(Goal, _)),
    retractall(best(_, Table, _)),
    '$table_drop'(Table).

is_evaluating :-
    nb_current('$evaluating', true).

% An interrupt or a limit ends a query without unwinding it, and leaves its tables half filled.
forget_abandoned :-
    (   is_evaluating
    ->  true
    ;   forall(open(Goal, _), forget(Goal)),
        nb_setval('$tabling', progress(0, 0, false))
    ).

% Calling

tabled_call(Head, Worker) :-
    term_variables(Head, Answer),
    (   term_attvars(Answer, [])
    ->  filled_table(Head, Table, store(Worker, Answer, Table), State),
        answer(State, Table, Answer)
    ;   copy_term_nat(Head-Worker, Plain-PlainWorker),
        tabled_call(Plain, PlainWorker),
        Head = Plain
    ).

incremental_call(Variant, Call) :-
    follow_changes,
    copy_term_nat(Variant, Plain),
    goal_number(Plain, Goal),
    (   incremental(Goal)
    ->  true
    ;   assertz(incremental(Goal))
    ),
    call(Call).

% A table that is being filled cannot be emptied, and waits for the next call.
follow_changes :-
    forget_abandoned,
    '$incremental_change'(Change),
    (   (   up_to_date(Change)
        ;   open(Goal, _),
            incremental(Goal)
        )
    ->  true
    ;   forall(retract(incremental(Goal)), ignore(forget(Goal))),
        retractall(up_to_date(_)),
        assertz(up_to_date(Change))
    ).

store(Worker, Answer, Table) :-
    call(Worker),
    '$table_add'(Table, Answer, _, _).

% Fill adds an answer to Table each time it succeeds.
filled_table(Head, Table, Fill, State) :-
    goal_number(Head, Goal),
    (   complete(Goal, Table)
    ->  State = complete
    ;   forget_abandoned,
        open(Goal, Depth)
    ->  once(answers(Goal, Table)),
        depend_on(Depth),
        State = open
    ;   answer_table(Goal, Table),
        evaluate(Goal, Table, Fill, State)
    ).

goal_number(Head, Goal) :-
    (   goals(Goals)
    ->  true
    ;   '$table_new'(Goals),
        assertz(goals(Goals))
    ),
    '$table_add'(Goals, Head, Goal, _).

answer_table(Goal, Table) :-
    (   answers(Goal, Table)
    ->  true
    ;   '$table_new'(Table),
        assertz(answers(Goal, Table))
    ).

answer(complete, Table, Answer) :-
    '$table_member'(Table, Answer).
answer(open, Table, Answer) :-
    growing_index(Table, 0, Index),
    '$table_get'(Table, Index, Answer).

% Answers that arrive during the reading are read too, which saves most rounds.
growing_index(Table, From, Index) :-
    '$table_size'(Table, Size),
    (   From < Size
    ->  (   Last is Size - 1,
            between(From, Last, Index)
        ;   growing_index(Table, Size, Index)
        )
    ;   \+ drained(Table, _),
        assertz(drained(Table, Size)),
        fail
    ).

% Evaluating
%
% The global progress(Depth, Oldest, Missed) has the number of open goals, the depth of the
% oldest one that the current evaluation has read, and whether a reader missed an answer.

depend_on(Depth) :-
    nb_getval('$tabling', Progress),
    arg(2, Progress, Before),
    Oldest is min(Before, Depth),
    nb_setarg(2, Progress, Oldest).

evaluate(Goal, Table, Fill, State) :-
    nb_getval('$tabling', progress(Depth, Oldest, Missed)),
    catch(rounds(Goal, Depth, Table, Fill, State), Error, true),
    (   nonvar(Error)
    ->  close_from(Depth, forget),
        nb_setval('$tabling', progress(Depth, Oldest, Missed)),
        '$pass_on'(Error, _)
    ;   State == complete
    ->  nb_setval('$tabling', progress(Depth, Oldest, Missed))
    ;   depend_on(Oldest),
        note_missed(Missed)
    ).

rounds(Goal, Depth, Table, Fill, State) :-
    round(Goal, Depth, Table, Fill),
    nb_getval('$tabling', progress(_, Oldest, Missed)),
    (   Oldest < Depth
    ->  State = open
    ;   Missed == true
    ->  close_from(Depth, keep),
        rounds(Goal, Depth, Table, Fill, State)
    ;   close_from(Depth, finish),
        State = complete
    ).

round(Goal, Depth, Table, Fill) :-
    Deeper is Depth + 1,
    nb_setval('$tabling', progress(Deeper, Depth, false)),
    assertz(open(Goal, Depth)),
    retractall(drained(Table, _)),
    forall((b_setval('$evaluating', true), Fill), true),
    '$table_size'(Table, Size),
    (   drained(Table, Seen),
        Seen < Size
    ->  note_missed(true)
    ;   true
    ).

note_missed(false).
note_missed(true) :-
    nb_getval('$tabling', Progress),
    nb_setarg(3, Progress, true).

close_from(Depth, Action) :-
    (   retract(open(Goal, Depth))
    ->  call(Action, Goal),
        Deeper is Depth + 1,
        close_from(Deeper, Action)
    ;   true
    ).

keep(_).

finish(Goal) :-
    once(answers(Goal, Table)),
    assertz(complete(Goal, Table)).

% Modes
%
% A table only grows, so an improved answer is added to it and the old one is hidden.

moded_call(Variant, Worker, Modes, Values, Outputs) :-
    term_variables(Values-Variant, Variables),
    (   term_attvars(Variables, [])
    ->  append(Values, Key, Variables),
        filled_table(Variant, Table, store_best(Worker, Modes, Key, Values, Table), State),
        answer(State, Table, Key-Outputs)
    ;   copy_term_nat(Variant-Worker-Values, Plain-PlainWorker-PlainValues),
        moded_call(Plain, PlainWorker, Modes, PlainValues, Outputs),
        Variant = Plain
    ).

store_best(Module:Worker, Modes, Key, Values, Table) :-
    call(Module:Worker),
    (   term_attvars(Key-Values, [Constrained|_])
    ->  type_error(free_of_attvar, Constrained)
    ;   true
    ),
    goal_number(key(Table, Key), KeyNumber),
    (   best(KeyNumber, Table, OldIndex)
    ->  '$table_get'(Table, OldIndex, _-Old),
        maplist(combine(Module), Modes, Old, Values, New),
        '$table_add'(Table, Key-New, Index, IsNew),
        IsNew == true,
        retractall(best(KeyNumber, Table, _)),
        '$table_hide'(Table, OldIndex)
    ;   '$table_add'(Table, Key-Values, Index, _)
    ),
    assertz(best(KeyNumber, Table, Index)).

combine(Module, Mode, Old, Found, New) :-
    once(combined(Mode, Module, Old, Found, New)).

combined(min, _, Old, Found, New) :-
    min_member(New, [Old, Found]).
combined(max, _, Old, Found, New) :-
    max_member(New, [Old, Found]).
combined(first, _, Old, _, Old).
combined(-, _, Old, _, Old).
combined(last, _, _, Found, Found).
combined(lattice(Join), Module, Old, Found, New) :-
    closure(Join, Name),
    call(Module:Name, Old, Found, New).
combined(po(Better), Module, Old, Found, New) :-
    closure(Better, Name),
    (   call(Module:Name, Old, Found)
    ->  New = Old
    ;   New = Found
    ).

closure(Spec, Name) :-
    (   Spec = Name/_
    ->  true
    ;   functor(Spec, Name, _)
    ).
