% Lambda expressions: [X, Y]>>Goal is a predicate of X and Y without a name.
%
% Each call works on a fresh copy of the expression. Variables that are to be shared with
% the surrounding clause go before a slash: {Total}/[X]>>Goal.

:- module(yall,
          [ (>>)/2, (>>)/3, (>>)/4, (>>)/5, (>>)/6, (>>)/7, (>>)/8,
            (/)/2, (/)/3, (/)/4, (/)/5
          ]).

:- meta_predicate
    >>(?, :),
    >>(?, :, ?),
    >>(?, :, ?, ?),
    >>(?, :, ?, ?, ?),
    >>(?, :, ?, ?, ?, ?),
    >>(?, :, ?, ?, ?, ?, ?),
    >>(?, :, ?, ?, ?, ?, ?, ?),
    /(?, 0),
    /(?, 1, ?),
    /(?, 2, ?, ?),
    /(?, 3, ?, ?, ?).

%!  >>(+Parameters, :Body) is nondet.
%   Calls a copy of Body, which has no parameters.

>>(Parameters, Body) :-
    call_lambda(Parameters, Body, []).

%!  >>(+Parameters, :Body, ?A) is nondet.
%   Calls a copy of Body with Parameters bound to A.

>>(Parameters, Body, A) :-
    call_lambda(Parameters, Body, [A]).

%!  >>(+Parameters, :Body, ?A, ?B) is nondet.
%   Calls a copy of Body with Parameters bound to A and B.

>>(Parameters, Body, A, B) :-
    call_lambda(Parameters, Body, [A, B]).

%!  >>(+Parameters, :Body, ?A, ?B, ?C) is nondet.
%   Calls a copy of Body with Parameters bound to A, B and C.

>>(Parameters, Body, A, B, C) :-
    call_lambda(Parameters, Body, [A, B, C]).

%!  >>(+Parameters, :Body, ?A, ?B, ?C, ?D) is nondet.
%   Calls a copy of Body with Parameters bound to A, B, C and D.

>>(Parameters, Body, A, B, C, D) :-
    call_lambda(Parameters, Body, [A, B, C, D]).

%!  >>(+Parameters, :Body, ?A, ?B, ?C, ?D, ?E) is nondet.
%   Calls a copy of Body with Parameters bound to A, B, C, D and E.

>>(Parameters, Body, A, B, C, D, E) :-
    call_lambda(Parameters, Body, [A, B, C, D, E]).

%!  >>(+Parameters, :Body, ?A, ?B, ?C, ?D, ?E, ?F) is nondet.
%   Calls a copy of Body with Parameters bound to A, B, C, D, E and F.

>>(Parameters, Body, A, B, C, D, E, F) :-
    call_lambda(Parameters, Body, [A, B, C, D, E, F]).

%!  /(+Shared, :Goal) is nondet.
%   Calls a copy of Goal that shares only the variables of Shared.

/(Shared, Goal) :-
    call_lambda(Shared/[], Goal, []).

%!  /(+Shared, :Goal, ?A) is nondet.
%   As (/)/2, adding A to the arguments of Goal.

/(Shared, Goal, A) :-
    call_lambda(Shared/[], Goal, [A]).

%!  /(+Shared, :Goal, ?A, ?B) is nondet.
%   As (/)/2, adding A and B to the arguments of Goal.

/(Shared, Goal, A, B) :-
    call_lambda(Shared/[], Goal, [A, B]).

%!  /(+Shared, :Goal, ?A, ?B, ?C) is nondet.
%   As (/)/2, adding A, B and C to the arguments of Goal.

/(Shared, Goal, A, B, C) :-
    call_lambda(Shared/[], Goal, [A, B, C]).

call_lambda(Head, Body, Arguments) :-
    (   nonvar(Head),
        Head = Shared/_
    ->  must_be(nonvar, Shared),
        copy_term_nat(Head-Body, Shared/Parameters-Goal)
    ;   copy_term_nat(Head-Body, Parameters-Goal)
    ),
    (   is_list(Parameters)
    ->  true
    ;   must_be(list, Parameters)
    ),
    bind(Parameters, Arguments, Head>>Body, Goal).

% Arguments beyond the parameters are added to the goal.
bind([], Arguments, _, Goal) :-
    (   Arguments == []
    ->  call(Goal)
    ;   Call =.. [call, Goal|Arguments],
        call(Call)
    ).
bind([Parameter|Parameters], Arguments, Lambda, Goal) :-
    (   Arguments = [Argument|Rest]
    ->  Parameter = Argument,
        bind(Parameters, Rest, Lambda, Goal)
    ;   domain_error(lambda_parameters, Lambda)
    ).
