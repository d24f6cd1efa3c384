% Rewriting a body so that a trial of it stops short of anything that would spoil the trial.
%
% A guard throws '$trial'(Reason) before any side effect. In a strict trial it does the same before
% a cut, a negation or any other goal that is not pure, so a strict trial that fails has used
% nothing but logic.

:- module(guards, [guarded_body/4, guarded_goal/3, set_strictness/1, stop/2, is_meant_for_tool/1]).

:- use_module(purity).
:- use_module(source_terms).

:- dynamic stops_at/1.

%!  set_strictness(+Strictness) is det.
%   Makes the trials that follow strict or lenient, or with control, strict about cuts and negation.

set_strictness(Strictness) :-
    retractall(stops_at(_)),
    forall(forbids(Strictness, Class), assertz(stops_at(Class))).

forbids(_, effect(_)).
forbids(control, control(_)).
forbids(strict, control(_)).
forbids(strict, impure(_)).

%!  guarded_goal(+Module, +Goal, -Guarded) is det.
%   Guarded is Goal, which is in no clause, with its module and its guards.

guarded_goal(Module, Goal, Module:Guarded) :-
    guarded_body(clause(true, Goal, none, [], []), Module, Goal, Guarded).

%!  guarded_body(+Clause, +Module, +Body, -Guarded) is det.
%   Guarded is Body, a part of Clause that runs in Module, with its guards.

guarded_body(_, Module, Goal, guards:guarded_call(Module:Goal)) :-
    (   var(Goal)
    ;   Goal = Other:_,
        var(Other)
    ),
    !.
guarded_body(_, _, '$dropped', true) :-
    !.
guarded_body(_, _, probes:Goal, probes:Goal) :-
    !.
guarded_body(_, _, tabling:Goal, (guards:stop(impure("tabling"), none), tabling:Goal)) :-
    !.
guarded_body(Clause, _, Module:Goal, Module:Guarded) :-
    !,
    guarded_body(Clause, Module, Goal, Guarded).
guarded_body(Clause, Module, Goal, Guarded) :-
    Goal =.. [Name, First, Second],
    memberchk(Name, [',', ;, '|', ->, *->]),
    !,
    guarded_body(Clause, Module, First, Left),
    guarded_body(Clause, Module, Second, Right),
    (   memberchk(Name, [->, *->])
    ->  goal_place(Clause, First, Place),
        Guarded =.. [Name, (guards:stop(impure("the if-then-else"), Place), Left), Right]
    ;   Guarded =.. [Name, Left, Right]
    ).
guarded_body(_, Module, Goal, Goal) :-
    (   \+ callable(Goal)
    ;   '$goal_kind'(Goal, Module, program, _)
    ),
    !.
guarded_body(Clause, Module, Goal, (guards:stop(impure(What), Place), Change)) :-
    Goal =.. [Action, Fact],
    memberchk(Action, [assert, asserta, assertz, retract, retractall]),
    !,
    format(string(What), "~w/1", [Action]),
    goal_place(Clause, Goal, Place),
    Change = trials:change_facts(Action, Module:Fact).
guarded_body(_, Module, Goal, trials:call_unknown(Module, Goal)) :-
    \+ predicate_property(Module:Goal, defined),
    !.
guarded_body(Clause, Module, Goal, Guarded) :-
    guarded_inside(Goal, Clause, Module, Inner),
    goal_class(Module, Goal, Class),
    (   Class == pure
    ->  Guarded = Inner
    ;   goal_place(Clause, Goal, Place),
        Guarded = (guards:stop(Class, Place), Inner)
    ).

% A recursion may come back through any number of these, and that has to count as inferences.
guarded_inside(Goal, _, _, (guards:modest([]), Goal)) :-
    memberchk(Goal, [_ = _, fail]),
    !.
guarded_inside(Goal, _, _, (guards:modest(Operands), Goal)) :-
    Goal =.. [Name, Left, Right],
    (   Name == is
    ->  term_variables(Right, Operands)
    ;   memberchk(Name, [<, >, =<, >=, =:=, =\=]),
        term_variables(Left-Right, Operands)
    ),
    !.
guarded_inside(Goal, _, _, catch(Goal, error(instantiation_error, Context), Excuse)) :-
    functor(Goal, Name, _),
    memberchk(Name, [all_different, all_distinct, fd_all_different]),
    !,
    Excuse = guards:excuse(error(instantiation_error, Context)).
guarded_inside(catch(Goal, Catcher, Recovery), Clause, Module, Guarded) :-
    !,
    guarded_body(Clause, Module, Goal, Tried),
    guarded_body(Clause, Module, Recovery, Recovered),
    Guarded = catch(Tried, Ball, (guards:caught(Ball, Catcher), Recovered)).
guarded_inside(Goal, _, Module, Guarded) :-
    Goal =.. [Name, First|Rest],
    (   Name == call
    ->  Guarded =.. [call, guards:guarded_call(Module:First)|Rest]
    ;   Name == apply
    ->  Guarded =.. [apply, guards:guarded_call(Module:First)|Rest]
    ;   Name == phrase
    ->  Guarded =.. [call, guards:guarded_phrase(Module:First)|Rest]
    ;   Name == (>>),
        Rest = [Body|Extra]
    ->  Guarded =.. [>>, First, guards:guarded_call(Module:Body)|Extra]
    ),
    !.
guarded_inside(Goal, Clause, Module, Guarded) :-
    predicate_property(Module:Goal, meta_predicate(Declared)),
    !,
    Goal =.. [Name|Arguments],
    Declared =.. [_|Modes],
    maplist(guarded_argument(Clause, Module), Modes, Arguments, Inner),
    Guarded =.. [Name|Inner].
guarded_inside(Goal, _, _, Goal).

guarded_argument(Clause, Module, Mode, Argument, Guarded) :-
    (   Mode == (^),
        nonvar(Argument),
        Argument = Variable^Goal
    ->  Guarded = Variable^Inner,
        guarded_argument(Clause, Module, ^, Goal, Inner)
    ;   memberchk(Mode, [0, ^])
    ->  guarded_body(Clause, Module, Argument, Guarded)
    ;   Mode == (//)
    ->  Guarded = guards:guarded_phrase(Module:Argument)
    ;   integer(Mode)
    ->  Guarded = guards:guarded_call(Module:Argument)
    ;   Guarded = Argument
    ).

% What the guarded code calls

%!  stop(+Class, +Place) is det.
%   Ends the trial, if it is too strict for a goal of this Class.

stop(Class, Place) :-
    (   stops_at(Class)
    ->  arg(1, Class, What),
        throw('$trial'(impure(What, Place)))
    ;   true
    ).

% A constraint on a list that has been generalised away says nothing, and can be passed over.
excuse(Error) :-
    (   stops_at(impure(_))
    ->  true
    ;   throw(Error)
    ).

% A loop that squares a number, or that doubles a sum without working it out, would take for ever
% over a handful of inferences.
modest([]).
modest([Operand|Operands]) :-
    (   (   compound(Operand)
        ->  \+ '$abridge'(Operand, _, true)
        ;   integer(Operand),
            abs(Operand) > 1_000_000,
            msb(abs(Operand)) > 10_000
        )
    ->  throw('$trial'(unfinished))
    ;   modest(Operands)
    ).

caught(Ball, Catcher) :-
    (   \+ is_meant_for_tool(Ball),
        Ball = Catcher
    ->  true
    ;   throw(Ball)
    ).

%!  is_meant_for_tool(+Ball) is semidet.
%   Ball ends a trial, and is none of the program's business.

is_meant_for_tool(Ball) :-
    subsumes_term('$trial'(_), Ball).

guarded_call(Closure) :-
    call_with(Closure, []).
guarded_call(Closure, A) :-
    call_with(Closure, [A]).
guarded_call(Closure, A, B) :-
    call_with(Closure, [A, B]).
guarded_call(Closure, A, B, C) :-
    call_with(Closure, [A, B, C]).
guarded_call(Closure, A, B, C, D) :-
    call_with(Closure, [A, B, C, D]).
guarded_call(Closure, A, B, C, D, E) :-
    call_with(Closure, [A, B, C, D, E]).
guarded_call(Closure, A, B, C, D, E, F) :-
    call_with(Closure, [A, B, C, D, E, F]).

call_with(Qualified, Extra) :-
    strip_module(Qualified, Module, Closure),
    must_be(callable, Closure),
    (   Closure = Other:_
    ->  must_be(atom, Other)
    ;   true
    ),
    Closure =.. Start,
    append(Start, Extra, Whole),
    Goal =.. Whole,
    guarded_goal(Module, Goal, Guarded),
    call(Guarded).

guarded_phrase(Grammar, List) :-
    guarded_phrase(Grammar, List, []).

guarded_phrase(Qualified, List, Rest) :-
    strip_module(Qualified, Module, Grammar),
    must_be(nonvar, Grammar),
    must_be(list_or_partial_list, List),
    dcg_translate_rule((rule --> {true}, Grammar), (rule(List, Rest) :- Body)),
    guarded_call(Module:Body).
