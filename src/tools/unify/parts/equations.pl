% Unification as textbooks do it: by solving a list of equations, one at a time.
%
% An equation is equation(Left, Right, Depth, Outer). Outer holds the outermost of the equations
% that it was taken from, so that one which comes round again in cyclic terms is recognised.

:- module(equations,
          [ first_equations/3,
            rule_for/2,
            apply_rule/4,
            first_clash/2,
            clash_reason/3,
            clash_text/4
          ]).

:- use_module(library(phrasing)).

deepest_remembered(24).

% Terms that share subterms can stand for more equations than there is time for.
most_equations(500_000).

%!  first_equations(+Left, +Right, -Equations) is det.
%   Equations are what is to be solved for Left and Right to unify.

first_equations(Left, Right, [equation(Left, Right, 0, [])]).

%!  rule_for(+Equation, -Rule) is det.
%   Rule is identical, bind(Variable, Value), repeated, decompose or clash.

rule_for(equation(Left, Right, _, Outer), Rule) :-
    (   is_identical(Left, Right)
    ->  Rule = identical
    ;   var(Left)
    ->  Rule = bind(Left, Right)
    ;   var(Right)
    ->  Rule = bind(Right, Left)
    ;   \+ same_functor_as(Left, Right)
    ->  Rule = clash
    ;   member(OuterLeft = OuterRight, Outer),
        same_term(Left, OuterLeft),
        same_term(Right, OuterRight)
    ->  Rule = repeated
    ;   Rule = decompose
    ).

% Comparing compound terms in full at every level would take quadratic time.
is_identical(Left, Right) :-
    (   compound(Left)
    ->  same_term(Left, Right)
    ;   Left == Right
    ).

same_functor_as(Left, Right) :-
    compound(Left),
    compound(Right),
    compound_name_arity(Left, Name, Arity),
    compound_name_arity(Right, Name, Arity).

%!  apply_rule(+Rule, +Equation, +Later, -Equations) is semidet.
%   Equations are left to solve when Rule has dealt with Equation. Fails for a clash.

apply_rule(identical, _, Later, Later).
apply_rule(repeated, _, Later, Later).
apply_rule(bind(Value, Value), _, Later, Later).
apply_rule(decompose, equation(Left, Right, Depth, Outer), Later, Equations) :-
    deepest_remembered(Deepest),
    (   Depth < Deepest
    ->  Around = [Left = Right|Outer]
    ;   Around = Outer
    ),
    Deeper is Depth + 1,
    compound_name_arguments(Left, _, Lefts),
    compound_name_arguments(Right, _, Rights),
    foldl(argument_equation(Deeper, Around), Lefts, Rights, Equations, Later).

argument_equation(Depth, Outer, Left, Right, [equation(Left, Right, Depth, Outer)|Later], Later).

%!  first_clash(+Equations, -Clash) is semidet.
%   Solves Equations as far as Clash, which is Left = Right. Fails if it finds none in time.

first_clash(Equations, Clash) :-
    most_equations(Most),
    first_clash(Equations, Most, Clash).

first_clash([Equation|Later], Allowed, Clash) :-
    Allowed > 0,
    rule_for(Equation, Rule),
    (   apply_rule(Rule, Equation, Later, Equations)
    ->  Fewer is Allowed - 1,
        first_clash(Equations, Fewer, Clash)
    ;   Equation = equation(Left, Right, _, _),
        Clash = (Left = Right)
    ).

%!  clash_text(+Left, +Right, +Names, -Text) is semidet.
%   Text names the subterms that keep Left and Right from unifying. Constraints play no part.

clash_text(Left, Right, Names, Text) :-
    copy_term_nat(Left-Right-Names, LeftCopy-RightCopy-NamesCopy),
    LeftCopy \= RightCopy,
    include(names_variable, NamesCopy, Unbound),
    first_equations(LeftCopy, RightCopy, Equations),
    first_clash(Equations, One = Other),
    \+ memberchk('...', [One, Other]),      % It stands for what a shortened term has lost.
    goal_texts([One, Other], Unbound, 24, [OneText, OtherText]),
    clash_reason(One, Other, Reason),
    (   member(Name = Value, Unbound),
        member(Side-SideText, [One-OneText, Other-OtherText]),
        Value == Side
    ->  format(string(Subject), "once ~w = ~w, ~w", [Name, SideText, OneText])
    ;   Subject = OneText
    ),
    format(string(Text), "~w clashes with ~w: ~w", [Subject, OtherText, Reason]).

%!  clash_reason(+Left, +Right, -Reason) is det.
%   Reason says in a few words how two terms differ at the top.

clash_reason(Left, Right, Reason) :-
    term_kind(Left, LeftArticle, LeftKind),
    term_kind(Right, RightArticle, RightKind),
    (   msort([LeftKind, RightKind], ['empty list', list])
    ->  Reason = "one list ends before the other"
    ;   LeftKind \== RightKind
    ->  format(string(Reason), "~w ~w is not ~w ~w",
               [LeftArticle, LeftKind, RightArticle, RightKind])
    ;   atomic(Left)
    ->  format(string(Reason), "different ~ws", [LeftKind])
    ;   compound_name_arity(Left, LeftName, LeftArity),
        compound_name_arity(Right, RightName, RightArity),
        (   LeftName == RightName
        ->  What = arities
        ;   What = names
        ),
        format(string(Reason), "different ~w, ~q and ~q",
               [What, LeftName/LeftArity, RightName/RightArity])
    ).

term_kind(Term, Article, Kind) :-
    (   Term == []
    ->  Article-Kind = the-'empty list'
    ;   Term = [_|_]
    ->  Article-Kind = a-list
    ;   compound(Term)
    ->  Article-Kind = a-'compound term'
    ;   integer(Term)
    ->  Article-Kind = an-integer
    ;   float(Term)
    ->  Article-Kind = a-float
    ;   number(Term)
    ->  Article-Kind = a-fraction
    ;   string(Term)
    ->  Article-Kind = a-string
    ;   Article-Kind = an-atom
    ).
