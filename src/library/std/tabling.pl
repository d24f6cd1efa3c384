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

:- module(tabling, [(table)/1, abolish_all_tables/0, tnot/1]).

:- meta_predicate
    table(:),
    tnot(0).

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
    wrap(Module, Head, Head, Worker, tabled_call(Module:Head, Module:Worker, Kind)).
declare(Spec, Module, Kind) :-
    must_be(callable, Spec),
    Spec =.. [Name|Modes],
    split_arguments(Modes, Arguments, Inner, Moded, Values, Outputs),
    Head =.. [Name|Arguments],
    Variant =.. [Name|Inner],
    Call = moded_call(Module:Variant, Module:Worker, Kind, Moded, Values, Outputs),
    wrap(Module, Head, Variant, Worker, Call).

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
wrap(Module, Head, Variant, Worker, Call) :-
    functor(Head, Name, Arity),
    atom_concat(Name, ' tabled', Renamed),
    Variant =.. [_|Arguments],
    Worker =.. [Renamed|Arguments],
    retractall(Module:Head),
    assertz(Module:(Head :- tabling:Call)),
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
    ;   memberchk(Mode, [min, max, sum, first, -, last, lattice(_), po(_)])
    ->  Moded = [Mode|MoreModed],
        Values = [Seen|MoreValues],
        Outputs = [Argument|MoreOutputs],
        split_arguments(Modes, Arguments, Inner, MoreModed, MoreValues, MoreOutputs)
    ;   domain_error(tabled_mode, Mode)
    ).

%!  abolish_all_tables is det.
%   Forgets the answers of tabled predicates, as is needed when the facts beneath them change.

abolish_all_tables :-
    (   '$tabling_abolish'
    ->  true
    ;   permission_error(abolish, incomplete_table, all)
    ).

% The loader calls this when it has taken clauses away.
forget_outdated :-
    ignore('$tabling_abolish').

%!  tnot(:Goal) is semidet.
%   Goal, of a tabled predicate, has no answer. It is an error if Goal depends on its own negation.

tnot(Qualified) :-
    strip_module(Qualified, Module, Goal),
    must_be(callable, Goal),
    functor(Goal, Name, Arity),
    (   is_tabled(Module:Goal)
    ->  \+ call(Qualified)
    ;   permission_error(tnot, non_tabled_procedure, Name/Arity)
    ),
    (   '$tabling_ran_dry'
    ->  Advice = 'this goal depends on its own negation, and gridlog has no third truth value',
        throw(error(domain_error(stratified_program, Goal), context(tnot/1, Advice)))
    ;   true
    ).

is_tabled(Goal) :-
    \+ \+ ( catch(once(clause(Goal, Body)), error(permission_error(_, _, _), _), fail),
            subsumes_term(tabling:_, Body)
          ).

% Calling
%
% '$tabling_call'/4 succeeds once for each round that the table needs, and then once for reading
% it. An answer is stored as the values of the call's variables, which Key gathers.

tabled_call(Head, Worker, Kind) :-
    (   '$tabling_key'(Head, [], Key)
    ->  '$tabling_call'(Head, Kind, Table, IsRound),
        (   IsRound == true
        ->  round(Table, store(Worker, Key, Table))
        ;   '$tabling_answer'(Table, Key)
        )
    ;   copy_term_nat(Head-Worker, Plain-PlainWorker),
        tabled_call(Plain, PlainWorker, Kind),
        Head = Plain
    ).

% Fill adds its answers and fails, so this goes on only after an exception.
round(Table, Fill) :-
    catch(Fill, Error, true),
    '$tabling_abandon'(Table),
    '$pass_on'(Error, _).

store(Worker, Answer, Table) :-
    call(Worker),
    '$tabling_add'(Table, Answer),
    fail.

% Modes
%
% A table only grows, so an improved answer is added to it and the old one is hidden.

moded_call(Variant, Worker, Kind, Modes, Values, Outputs) :-
    (   '$tabling_key'(Variant, Values, Key)
    ->  '$tabling_call'(Variant, Kind, Table, IsRound),
        (   IsRound == false
        ->  '$tabling_answer'(Table, Key-Outputs)
        ;   memberchk(sum, Modes)
        ->  round(Table, store_totals(Worker, Modes, Key, Values, Table))
        ;   round(Table, store_best(Worker, Modes, Key, Values, Table))
        )
    ;   copy_term_nat(Variant-Worker-Values, Plain-PlainWorker-PlainValues),
        moded_call(Plain, PlainWorker, Kind, Modes, PlainValues, Outputs),
        Variant = Plain
    ).

plain_answer(Worker, Answer) :-
    call(Worker),
    (   term_attvars(Answer, [Constrained|_])
    ->  type_error(free_of_attvar, Constrained)
    ;   true
    ).

store_best(Module:Worker, Modes, Key, Values, Table) :-
    plain_answer(Module:Worker, Key-Values),
    (   '$tabling_best'(Table, Key, Key-Old)
    ->  combine_all(Modes, Module, Old, Values, New),
        New \=@= Old,
        is_progress(Modes, Table, Key-New)
    ;   New = Values
    ),
    '$tabling_replace'(Table, Key, Key-New),
    fail.

% Under last, a recursive table could swap two answers for ever.
is_progress(Modes, Table, Answer) :-
    (   memberchk(last, Modes)
    ->  '$tabling_note'(Table, '$seen'(Answer))
    ;   true
    ).

% Each round finds the same proofs again, so its totals replace those of the round before.
store_totals(Module:Worker, Modes, Key, Values, Table) :-
    findall(Key-Values, plain_answer(Module:Worker, Key-Values), Found),
    map_list_to_pairs(variant_key, Found, Keyed),
    keysort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Groups),
    member(_-[Key-First|Others], Groups),
    foldl(add_answer(Modes, Module), Others, First, Totals),
    \+ ( '$tabling_best'(Table, Key, Key-Old),
         Old =@= Totals
       ),
    '$tabling_replace'(Table, Key, Key-Totals),
    fail.

variant_key(Key-_, Ground) :-
    copy_term(Key, Ground),
    numbervars(Ground, 0, _).

add_answer(Modes, Module, _-Found, Old, New) :-
    combine_all(Modes, Module, Old, Found, New).

combine_all([], _, [], [], []).
combine_all([Mode|Modes], Module, [Old|Olds], [Found|Founds], [New|News]) :-
    once(combined(Mode, Module, Old, Found, New)),
    combine_all(Modes, Module, Olds, Founds, News).

combined(min, _, Old, Found, New) :-
    (   Found @< Old
    ->  New = Found
    ;   New = Old
    ).
combined(max, _, Old, Found, New) :-
    (   Found @> Old
    ->  New = Found
    ;   New = Old
    ).
combined(sum, _, Old, Found, New) :-
    New is Old + Found.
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
