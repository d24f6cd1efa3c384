% What looks odd in a rule. None of it proves a fault, but a correction that removes something odd
% is likelier to be the right one, and one that brings it in is less so.

:- module(oddities,
          [oddity/5, oddness/3, singletons/2, is_sum/1, evaluated_part/2, is_known/3]).

:- use_module(written_rules).

%!  oddness(+Key, +Rule, -Oddness) is det.
%   Oddness adds up the weights of all that is odd in Rule, on the scale of the costs of edits.

oddness(_, none, 0) :-
    !.
oddness(Key, Rule, Oddness) :-
    findall(Weight, oddity(Key, Rule, _, Weight, _), Weights),
    sum_list(Weights, Oddness).

%!  oddity(+Key, +Rule, -Number, -Weight, -Reason) is nondet.
%   The goal with this Number, or the head for 0, is odd. Reason is Format-Terms.

oddity((Module:_)-_, Rule, Number, Weight, Reason) :-
    Rule = rule(Neck, Head, _),
    leaves(Rule, Leaves),
    singletons(Rule, Singletons),
    append(Before, [Own-Goal|After], [Neck-Head|Leaves]),
    length(Before, Number),
    (   Singletons \== [],
        named_variables(Goal, Variables),
        member(Variable, Singletons),
        memberchk(Variable, Variables),
        Weight is 1.1 + 0.2 * sign(Number),
        Reason = "~w occurs only once in its clause"-[Variable]
    ;   once(odd_goal(Before, Own, Goal, After, Module, Weight, Reason))
    ).

odd_goal([], _, Head, [_-First|_], _, 1.5, "a head does not work out ~w"-[Sum]) :-
    First \== true,
    compound(Head),
    arg(_, Head, Sum),
    is_sum(Sum).
odd_goal([_|_], Neck, Goal, _, Module, 3, "nothing defines ~w"-[Indicator]) :-
    \+ is_known(Module, Neck, Goal),
    rule_predicate(Neck, Goal, Indicator).
odd_goal([_-Head|_], _, Head, _, _, 3, "~w calls itself with the same arguments"-[Head]) :-
    compound(Head).
odd_goal([Head|Before], :-, Goal, After, _, Weight, Reason) :-
    odd_test(Goal, [Head|Before], After, Weight, Reason).
odd_goal([_|_], _, Goal, _, _, 1.5, "~w stays a term, as only arithmetic works it out"-[Sum]) :-
    compound(Goal),
    \+ evaluated_part(Goal, _),
    arg(_, Goal, Sum),
    is_sum(Sum).

odd_test(Goal, _, _, 3, "~w has the same on both sides"-[Goal]) :-
    Goal =.. [Name, Side, Side],
    current_op(700, _, Name).
odd_test(Left is Sum, _, _, 3, "~w cannot get a new value, so ~w cannot hold"-[Left, Goal]) :-
    Goal = (Left is Sum),
    named_variables(Sum, Variables),
    memberchk(Left, Variables).
odd_test(Left is _, _, _, 3, "is/2 does not work out its left side, ~w"-[Left]) :-
    compound(Left),
    Left \= '$VAR'(_).
odd_test(Goal, Before, _, 3, "~w has no value yet in ~w"-[Variable, Goal]) :-
    \+ is_constraint(Goal),
    evaluated_part(Goal, Sum),
    sub_term(Variable, Sum),
    Variable = '$VAR'(_),
    \+ occurs_in(Before, Variable).
odd_test(Goal, _, _, 3, "~w is no arithmetic"-[Part]) :-
    \+ is_constraint(Goal),
    evaluated_part(Goal, Sum),
    unevaluable(Sum, Part).
odd_test(Goal, Before, After, 2, "~w is tested before it has a value"-[Variable]) :-
    functor(Goal, Name, _),
    memberchk(Name, [\=, ==, \==, \+, not]),
    named_variables(Goal, Variables),
    member(Variable, Variables),
    \+ occurs_in(Before, Variable),
    occurs_in(After, Variable).

occurs_in(Term, Variable) :-
    named_variables(Term, Variables),
    memberchk(Variable, Variables).

unevaluable(Sum, Part) :-
    callable(Sum),
    Sum \= '$VAR'(_),
    (   current_arithmetic_function(Sum)
    ->  compound(Sum),
        arg(_, Sum, Operand),
        unevaluable(Operand, Part)
    ;   Part = Sum
    ).

is_constraint(Goal) :-
    functor(Goal, Name, _),
    sub_atom(Name, 0, 1, _, #).

%!  evaluated_part(+Goal, -Sum) is nondet.
%   Goal takes Sum as arithmetic.

evaluated_part(Goal, Sum) :-
    Goal =.. [Name, Left, Right],
    (   Name == is
    ->  Sum = Right
    ;   memberchk(Name, [<, >, =<, >=, =:=, =\=, #=, #\=, #<, #>, #=<, #>=]),
        member(Sum, [Left, Right])
    ).

%!  is_sum(+Term) is semidet.
%   Term is arithmetic, and unlike X-Y or X/Y is seldom meant as data.

is_sum(Term) :-
    Term =.. [Name, Left, Right],
    (   memberchk(Name, [+, *, //, mod])
    ->  true
    ;   memberchk(Name, [-, /]),
        number(Right),
        \+ number(Left)
    ),
    \+ unevaluable(Term, _).

%!  singletons(+Rule, -Variables) is det.
%   Variables occur once in Rule, and their names do not say that this is meant.

singletons(Rule, Variables) :-
    named_variables(Rule, All),
    msort(All, Sorted),
    clumped(Sorted, Counts),
    findall('$VAR'(Name),
            (   member('$VAR'(Name)-1, Counts),
                \+ sub_atom(Name, 0, 1, _, '_')
            ),
            Variables).

%!  is_known(+Module, +Neck, +Goal) is semidet.
%   Goal, in a rule with this Neck, is no call of an undefined predicate.

is_known(Module, Neck, Goal) :-
    (   (   \+ callable(Goal)
        ;   memberchk(Goal, ['$VAR'(_), _:_, !, \+ _])
        ;   Neck == (-->),
            is_list(Goal)
        )
    ->  true
    ;   rule_predicate(Neck, Goal, Name/Arity),
        functor(Call, Name, Arity),
        predicate_property(Module:Call, defined)
    ).
