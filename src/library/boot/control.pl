% The control predicates that are written in Prolog. The compiler opens up most calls of
% negation, once/1, findall/3 and their like, so these serve the calls that it cannot see.

:- meta_predicate
    \+(0),
    not(0),
    once(0),
    ignore(0),
    forall(0, 0),
    findall(?, 0, -),
    findall(?, 0, -, ?),
    catch(0, ?, 0),
    catch_with_backtrace(0, ?, 0),
    setup_call_cleanup(0, 0, 0),
    call_cleanup(0, 0),
    call_with_time_limit(+, 0),
    call_with_inference_limit(0, +, -),
    phrase(//, ?),
    phrase(//, ?, ?).

:- '$iso'([(\+)/1, once/1, repeat/0, findall/3, catch/3]).

%!  \+(:Goal) is semidet.
%   Goal has no answer.
\+ Goal :-
    \+ call(Goal).

%!  not(:Goal) is semidet.
%   Goal has no answer. The older name of \+.
not(Goal) :-
    \+ call(Goal).

%!  once(:Goal) is semidet.
%   Gives the first answer of Goal and no other.
once(Goal) :-
    call(Goal),
    !.

%!  ignore(:Goal) is det.
%   Gives the first answer of Goal, and succeeds even if there is none.
ignore(Goal) :-
    call(Goal),
    !.
ignore(_).

%!  forall(:Condition, :Action) is semidet.
%   Action holds for every answer of Condition.
forall(Condition, Action) :-
    \+ ( call(Condition),
         \+ call(Action)
       ).

%!  repeat is multi.
%   Succeeds again whenever it is backtracked into.
repeat.
repeat :-
    repeat.

%!  findall(?Template, :Goal, -List) is det.
%   List has a copy of Template for each answer of Goal.
findall(Template, Goal, List) :-
    findall(Template, Goal, List, []).

%!  findall(?Template, :Goal, -List, ?Tail) is det.
%   List has a copy of Template for each answer of Goal, and ends in Tail.
findall(Template, Goal, List, Tail) :-
    '$bag_open',
    \+ ( call(Goal),
         '$bag_add'(Template)
       ),
    '$bag_close'(List, Tail).

%!  catch(:Goal, ?Catcher, :Recovery) is nondet.
%   Runs Goal. If that throws a ball that unifies with Catcher, runs Recovery in its place.
catch(Goal, Catcher, Recovery) :-
    '$catch'(State),
    (   integer(State)
    ->  call(Goal),
        '$release'(State)
    ;   State = thrown(Catcher, _)
    ->  call(Recovery)
    ;   State = thrown(Ball, _),
        '$pass_on'(Ball, _)
    ).

%!  catch_with_backtrace(:Goal, ?Catcher, :Recovery) is nondet.
%   The same as catch/3.
catch_with_backtrace(Goal, Catcher, Recovery) :-
    catch(Goal, Catcher, Recovery).

%!  setup_call_cleanup(:Setup, :Goal, :Cleanup) is nondet.
%   Runs Setup once and then Goal, and runs Cleanup as soon as Goal has ended in any way.
setup_call_cleanup(Setup, Goal, Cleanup) :-
    once(Setup),
    '$protect'(State, Cleanup),
    (   integer(State)
    ->  call(Goal),
        '$release'(State)
    ;   State = thrown(Ball, Target)
    ->  catch('$cleanup'(Cleanup), _, true),
        '$pass_on'(Ball, Target)
    ;   '$cleanup'(Cleanup),
        fail
    ).

'$cleanup'(Goal) :-
    ignore(Goal).

%!  call_cleanup(:Goal, :Cleanup) is nondet.
%   Runs Goal, and runs Cleanup as soon as Goal has ended in any way.
call_cleanup(Goal, Cleanup) :-
    setup_call_cleanup(true, Goal, Cleanup).

%!  call_with_time_limit(+Seconds, :Goal) is semidet.
%   Runs Goal once, and throws time_limit_exceeded if that takes longer than Seconds.
call_with_time_limit(Seconds, Goal) :-
    '$level'(Outside),
    Inside is Outside + 1,
    call_cleanup(( '$alarm'(seconds(Seconds), time_limit_exceeded),
                   once(Goal)
                 ),
                 '$cancel_alarms'(Inside)).

%!  call_with_inference_limit(:Goal, +Limit, -Result) is nondet.
%   Runs Goal with at most Limit calls for each answer. Result is inference_limit_exceeded if
%   they ran out, ! for a last answer, and else true.
call_with_inference_limit(Goal, Limit, Result) :-
    '$level'(Outside),
    Inside is Outside + 1,
    Ball = inference_limit_exceeded(Inside),
    catch('$within_limit'(Goal, Limit, Inside, Outcome), Thrown, '$cancel_alarms'(Inside)),
    (   var(Thrown)
    ->  Result = Outcome
    ;   Thrown == Ball
    ->  Result = inference_limit_exceeded
    ;   '$pass_on'(Thrown, _)
    ).

'$within_limit'(Goal, Limit, Inside, Outcome) :-
    Ball = inference_limit_exceeded(Inside),
    (   '$level'(Before),
        '$alarm'(inferences(Limit), Ball)
    ;   '$cancel_alarms'(Inside),
        fail
    ),
    call(Goal),
    '$cancel_alarms'(Inside),
    '$level'(After),
    (   Before == After
    ->  !,
        Outcome = !
    ;   Outcome = true
    ;   '$alarm'(inferences(Limit), Ball),
        fail
    ).

%!  phrase(:Grammar, ?List) is nondet.
%   The grammar body describes the whole of List.
phrase(Grammar, List) :-
    phrase(Grammar, List, []).

%!  phrase(:Grammar, ?List, ?Rest) is nondet.
%   The grammar body describes List up to its tail Rest.
phrase(Grammar, List, Rest) :-
    '$phrase'(Grammar, List, Rest).

% halt/1 goes on as this for as long as at_halt/1 has left goals.
'$halt_after'(Goal, Status) :-
    catch(ignore(Goal), Ball, '$load_error'(Ball)),
    halt(Status).

% call/1 runs a control construct through these. Cut is the level that a cut goes back to.

'$and'(First, Second, Module, Cut) :-
    '$interpret'(First, Module, Cut),
    '$interpret'(Second, Module, Cut).

'$or'(First, _, Module, Cut) :-
    '$interpret'(First, Module, Cut).
'$or'(_, Second, Module, Cut) :-
    '$interpret'(Second, Module, Cut).

'$if'(Condition, Then, Else, Module, Cut) :-
    (   '$interpret'(Condition, Module, here)
    ->  '$interpret'(Then, Module, Cut)
    ;   '$interpret'(Else, Module, Cut)
    ).

'$soft_if'(Condition, Then, Else, Module, Cut) :-
    (   '$interpret'(Condition, Module, here)
    *-> '$interpret'(Then, Module, Cut)
    ;   '$interpret'(Else, Module, Cut)
    ).

% The machine calls these when attributed variables have been bound.

'$call_each'([]).
'$call_each'([Goal|Goals]) :-
    call(Goal),
    '$call_each'(Goals).

'$unify_hooks'([], _).
'$unify_hooks'(att(Module, Attribute, Rest), Value) :-
    call(Module:attr_unify_hook, Attribute, Value),
    '$unify_hooks'(Rest, Value).

% Builtins go on as these when the hooks of attributed variables have a say.

'$member_once'(Item, [Head|Tail]) :-
    (   Item = Head
    ->  true
    ;   memberchk(Item, Tail)
    ).

'$not_unifiable'(Left, Right) :-
    \+ Left = Right.

% A query of the host. Residuals is [] or, if constraints are left, a copy of the variables
% together with the goals that stand for those constraints.
'$query'(Goal, Variables, Residuals) :-
    call(user:Goal),
    (   term_attvars(Variables, [])
    ->  Residuals = []
    ;   copy_term(Variables, Copy, Goals),
        Residuals = Copy-Goals
    ).
