% Labelling with the options random_variable(Seed) and random_value(Seed).
%
% The state of the generator is an argument, so a seed always gives the same order of answers, and
% the program's own random numbers are left alone.

:- module(clpfd_random, []).

:- use_module(library(clpfd)).

label_randomly(Strategy, Vars) :-
    '$fd_finite'(Vars),
    partition(compound, Strategy, Random, Plain),
    foldl(add_seed, Random, 0, State),
    label_from(Vars, Random-Plain, State).

add_seed(Option, Before, After) :-
    arg(1, Option, Seed),
    must_be(integer, Seed),
    After is 31 * Before + Seed.

label_from(Vars, Options, State0) :-
    term_variables(Vars, Open),
    (   Open == []
    ->  true
    ;   next_variable(Options, Open, Var, State0, State1),
        branch(Options, Var, State1, State2),
        label_from(Open, Options, State2)
    ).

next_variable(Random-Plain, Vars, Var) -->
    (   { memberchk(random_variable(_), Random) }
    ->  { length(Vars, Count) },
        random_below(Count, Index),
        { nth0(Index, Vars, Var) }
    ;   { '$fd_select'(Plain, Vars, Var) }
    ).

branch(Random-Plain, Var) -->
    (   { memberchk(random_value(_), Random) }
    ->  random_branch(Plain, Var)
    ;   { '$fd_label'(Plain, [Var]) }
    ).

random_branch(Plain, Var) -->
    { fd_size(Var, Size),
      fd_dom(Var, Domain)
    },
    random_below(Size, Index),
    { nth_value(Domain, Index, found(Value)) },
    (   { Var = Value }
    ;   { Var #\= Value },
        (   { var(Var),
              memberchk(enum, Plain)
            }
        ->  random_branch(Plain, Var)
        ;   []
        )
    ).

% Outcome is found(Value), or beyond(Index) with what is left of the index.
nth_value(Domain, Index, Outcome) :-
    (   Domain = Lower \/ Higher
    ->  nth_value(Lower, Index, Below),
        (   Below = beyond(Left)
        ->  nth_value(Higher, Left, Outcome)
        ;   Outcome = Below
        )
    ;   (   Domain = Low..High
        ->  true
        ;   Low-High = Domain-Domain
        ),
        Value is Low + Index,
        (   Value =< High
        ->  Outcome = found(Value)
        ;   Left is Value - High - 1,
            Outcome = beyond(Left)
        )
    ).

% A linear congruential generator. Its low bits are poor, so a number is made from its high ones,
% after a step that spreads out seeds which lie close together.
random_below(Limit, Number, State0, State) :-
    Stirred is State0 xor (State0 >> 29),
    State is (Stirred + 1) * 6364136223846793005 mod (1 << 64),
    Number is (State * Limit) >> 64.
