% Unification, shown step by step.
%
% The steps are taken on a copy that has no constraints, so that showing them wakes no goal.

:- module(unify_steps, [unify_steps/2]).

:- use_module(library(equations)).
:- use_module(library(phrasing)).

most_steps(60).

% Only so many variables are given names, and are listed in the unifier.
most_variables(100).

equation_width(48).
deepest_indent(8).

%!  unify_steps(?Left, ?Right) is semidet.
%   Unifies Left and Right as =/2 does, and prints each equation that it solves on the way. It
%   ends with the unifier, or with the two subterms that clash.

unify_steps(Left, Right) :-
    variable_names(Left = Right, Names),
    \+ \+ ( copy_term_nat(Left-Right-Names, LeftCopy-RightCopy-NamesCopy),
            print_unification(LeftCopy, RightCopy, NamesCopy)
          ),
    (   Left = Right
    *-> true
    ;   print_constrained(Left, Right, Names),
        fail
    ).

% A variable that the query does not name gets a name here, so that every step calls it the same.
variable_names(Term, Names) :-
    term_variables(Term, Variables),
    most_variables(Most),
    first_items(Most, Variables, Shown),
    '$query_names'(Given),
    foldl(variable_name(Given), Shown, Names, 0, _).

first_items(Most, Items, First) :-
    (   length(First, Most),
        append(First, _, Items)
    ->  true
    ;   First = Items
    ).

variable_name(Given, Variable, Name = Variable, Number, Next) :-
    (   member(Name = Named, Given),
        Named == Variable
    ->  Next = Number
    ;   between(Number, inf, Free),
        format(atom(Name), "_~W", ['$VAR'(Free), [numbervars(true)]]),
        \+ memberchk(Name = _, Given)
    ->  Next is Free + 1
    ).

print_unification(Left, Right, Names) :-
    (   acyclic_term(Left = Right),
        \+ Left \= Right,
        \+ unify_with_occurs_check(Left, Right)
    ->  MakesCycle = true
    ;   MakesCycle = false
    ),
    first_equations(Left, Right, Equations),
    most_steps(Most),
    steps(Equations, Most, Names, Steps, Unsolved),
    print_steps(Steps),
    print_outcome(Unsolved, Steps, Names),
    (   MakesCycle == true
    ->  format("Prolog makes no occurs check, so the result is a cyclic term.~n\c
                In logic there is no unifier, and unify_with_occurs_check/2 fails.~n")
    ;   true
    ).

% A step is step(Equation, Remark, Bindings), all as text, since later steps bind its variables.
steps(Equations, Allowed, Names, Steps, Unsolved) :-
    (   Equations = [Equation|Later],
        Allowed > 0
    ->  rule_for(Equation, Rule),
        step(Rule, Equation, Names, Step),
        Steps = [Step|Others],
        (   apply_rule(Rule, Equation, Later, Remaining)
        ->  Fewer is Allowed - 1,
            steps(Remaining, Fewer, Names, Others, Unsolved)
        ;   Others = [],
            Unsolved = clash(Equation)
        )
    ;   Steps = [],
        Unsolved = Equations
    ).

step(Rule, equation(Left, Right, Depth, _), Names, step(Text, Remark, Bindings)) :-
    deepest_indent(Deepest),
    Indent is 2 * min(Depth, Deepest),
    equation_width(Width),
    Room is Width - Indent,
    goal_text(Left = Right, Names, Room, Equation),
    format(string(Text), "~*c~w", [Indent, 0' , Equation]),
    remark(Rule, Left, Right, Names, Remark, Bindings).

remark(identical, _, _, _, "the same already", []).
remark(repeated, _, _, _, "met before, inside itself", []).
remark(clash, Left, Right, _, Remark, []) :-
    clash_reason(Left, Right, Reason),
    string_concat("clash: ", Reason, Remark).
remark(decompose, Left, _, _, Remark, []) :-
    (   Left = [_|_]
    ->  Remark = "both lists: unify heads and tails"
    ;   compound_name_arity(Left, Name, Arity),
        format(string(Remark), "both ~q: unify the arguments", [Name/Arity])
    ).
remark(bind(One, Other), _, _, Names, Remark, [Binding]) :-
    bound_and_value(One, Other, Names, Variable, Value),
    goal_text(Variable, Names, 30, Name),
    binding_text(Names, Name = Value, Binding),
    (   var(Value)
    ->  goal_text(Value, Names, 30, Alias),
        format(string(Remark), "bind ~w to ~w", [Name, Alias])
    ;   term_variables(Value, Inside),
        contains_var(Variable, Inside)
    ->  format(string(Remark), "bind ~w, though it occurs in its value", [Name])
    ;   format(string(Remark), "bind ~w", [Name])
    ).

% Two variables that are made one go by the earlier name, so it is the later that is bound.
bound_and_value(One, Other, Names, Variable, Value) :-
    (   var(Other),
        once(( member(_ = First, Names),
               ( First == One ; First == Other )
             )),
        First == One
    ->  Variable-Value = Other-One
    ;   Variable-Value = One-Other
    ).

% The value is written as a side of an equation, which gives it any brackets that it needs.
binding_text(Names, Name = Value, Text) :-
    goal_text(x = Value, Names, 60, Equation),
    string_concat("x", Rest, Equation),
    string_concat(Name, Rest, Text).

print_steps(Steps) :-
    aggregate_all(max(Length), ( member(step(Text, _, _), Steps), string_length(Text, Length) ),
                  Widest),
    Column is Widest + 7,
    forall(nth1(Number, Steps, step(Text, Remark, _)),
           format("~N~t~d.~3| ~w~t~*|~w~n", [Number, Text, Column, Remark])).

print_outcome(clash(equation(Left, Right, _, _)), _, Names) :-
    print_clash(Left = Right, Names).
print_outcome([], Steps, Names) :-
    (   cyclic_term(Names),
        findall(Binding, member(step(_, _, [Binding]), Steps), Bindings)
    ->  print_unifier(Bindings)     % As they were made, since the values have no end.
    ;   print_values(Names)
    ).
print_outcome([Equation|Later], _, Names) :-
    format("    ... the further steps are not shown~n"),
    (   maplist(solve, [Equation|Later])
    ->  print_values(Names)
    ;   first_clash([Equation|Later], Clash)
    ->  print_clash(Clash, Names)
    ;   format("No unifier: the terms clash, too far inside to say where.~n")
    ).

solve(equation(Term, Term, _, _)).

print_clash(Left = Right, Names) :-
    goal_texts([Left, Right], Names, 30, Texts),
    format("No unifier: ~w clashes with ~w.~n", Texts).

print_values(Names) :-
    include(is_bound(Names), Names, Bound),
    maplist(binding_text(Names), Bound, Bindings),
    most_variables(Most),
    (   length(Names, Most)
    ->  append(Bindings, ["..."], Shown)
    ;   Shown = Bindings
    ),
    print_unifier(Shown).

is_bound(Names, Name = Value) :-
    (   var(Value)
    ->  once(( member(First = Variable, Names),
               Variable == Value
             )),
        First \== Name
    ;   true
    ).

print_unifier(Bindings) :-
    atomic_list_concat(Bindings, ', ', Text),
    (   Bindings == []
    ->  format("Unifier: {}, as the terms are the same.~n")
    ;   atom_length(Text, Length),
        Length =< 68
    ->  format("Unifier: {~w}~n", [Text])
    ;   atomic_list_concat(Bindings, ',\n          ', Lines),
        format("Unifier: {~w}~n", [Lines])
    ).

% The terms do not unify, so if their plain copies do, the constraints are to blame.
print_constrained(Left, Right, Names) :-
    copy_term_nat(Left-Right, LeftCopy-RightCopy),
    (   LeftCopy = RightCopy
    ->  findall(Name, ( member(Name = Variable, Names), attvar(Variable) ), Constrained),
        (   Constrained == []
        ->  Text = 'the variables'
        ;   atomic_list_concat(Constrained, ', ', Text)
        ),
        format("But the constraints on ~w rule that out.~n", [Text])
    ;   true
    ).
