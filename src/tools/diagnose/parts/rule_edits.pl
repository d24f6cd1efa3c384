% The table of edits to a rule: its head and goals, their order, and goals that it lacks.
%
% The costs and the scope are as in library(term_edits). A reason is Format-Terms.

:- module(rule_edits, [head_edit/5, body_edit/5, added_goal/5, rule_scope/3, sequence/3]).

:- use_module(missing_goals).
:- use_module(oddities).
:- use_module(source_terms).
:- use_module(term_edits).
:- use_module(written_rules).

%!  rule_scope(+Rule, +Words, -Scope) is det.
%   Scope has what the edits of Rule may use.

rule_scope(Rule, Words, scope(Variables-Singletons, Terms, Words)) :-
    named_variables(Rule, Occurrences),
    list_to_set(Occurrences, Variables),
    singletons(Rule, Singletons),
    Rule = rule(_, Head, _),
    findall(Term, limit(8, ( inside(Head, Term, _, _), is_structure(Term) )), Terms).

%!  head_edit(+Scope, +Rule, -New, -Cost, -Reason) is nondet.
%   New has another head than Rule, and may differ in its body too.

head_edit(Scope, rule(Neck, Head, Body), rule(Neck, New, Body), Cost, changed(Head, New, Note)) :-
    argument_edit(Scope, data, Head, New, Own, Note),
    (   Note == swapped,
        \+ ( arg(_, Head, Argument), is_structure(Argument) )
    ->  Cost is Own + 1
    ;   Cost = Own
    ).
head_edit(Scope, rule(Neck, Head, Body), rule(Neck, New, NewBody), 5, missing(Guard)) :-
    fresh(Scope, 'Other', Other),
    inside(Head, '$VAR'('_'), Other, New),
    named_variables(Head, Repeated),
    sort(Repeated, Variables),
    member(Variable, Variables),
    member(Guard, [Variable \= Other, Other > Variable, Other < Variable]),
    goals(Neck, Body, Goals),
    plain_goal(Neck, Guard, Goal),
    sequence(Neck, [Goal|Goals], NewBody).
head_edit(Scope, rule(Neck, Head, Body), rule(Neck, New, NewBody), Cost, Reason) :-
    fresh(Scope, 'Value', Value),
    inside(Head, Sum, Value, New),
    is_arithmetic(Sum),
    goals(Neck, Body, Goals),
    (   plain_goal(Neck, Value is Sum, Goal),
        append(Goals, [Goal], NewGoals),
        sum_cost(Sum, Cost)
    ;   Sum = Variable + Step,
        Variable = '$VAR'(_),
        plain_goal(Neck, Variable is Value - Step, Goal),
        NewGoals = [Goal|Goals],
        Cost = 4
    ),
    sequence(Neck, NewGoals, NewBody),
    Reason = "a head does not work out ~w: that takes is/2 in the body"-[Sum].
head_edit(Scope, rule(Neck, Head, Body), New, 4.5, Reason) :-
    setof(Name, Other^Around^( inside(Head, Name, Other, Around), atom(Name), Name \== [] ), Names),
    member(Name, Names),
    occurrences_of_var(Name, Head-Body, Count),
    Count > 1,
    sub_atom(Name, 0, 1, _, Initial),
    sub_atom(Name, 1, _, 0, Rest),
    upcase_atom(Initial, Capital),
    Capital \== Initial,
    atom_concat(Capital, Rest, Model),
    fresh(Scope, Model, Variable),
    renamed(Name, Variable, rule(Neck, Head, Body), New),
    Reason = "~w is a constant, where a variable such as ~w is meant"-[Name, Variable].
head_edit(Scope, Rule, New, 5.2, "two of the loose variables here should be one"-[]) :-
    Scope = scope(_-Singletons, _, _),
    fresh(Scope, 'Same', Same),
    Loose = ['$VAR'('_')|Singletons],
    inside(Rule, One, Same, Half),
    memberchk(One, Loose),
    inside(Half, '$VAR'('_'), Same, New).
head_edit(Scope, rule(:-, Head, true), rule(:-, New, true), 5.2, changed(Head, New, none)) :-
    fresh(Scope, 'Result', Result),
    select_argument(Head, Constant, Result, Half),
    atomic(Constant),
    select_argument(Half, '$VAR'('_'), Result, New).
head_edit(Scope, rule(Neck, Head, Body), rule(Neck, New, NewBody), Cost, Reason) :-
    Scope = scope(Variables-_, _, _),
    member(Variable, Variables),
    select_argument(Head, Variable, Copy, New),
    fresh(Scope, Variable, Copy),
    goals(Neck, Body, Goals),
    (   member(Step, [Variable + 1, Variable - 1]),
        plain_goal(Neck, Copy is Step, Goal),
        append(Goals, [Goal], NewGoals),
        Cost = 7,
        Reason = "the head should have ~w for ~w"-[Step, Variable]
    ;   named_variables(New, Others),
        (   append(_, [Variable|Later], Others),
            memberchk(Copy, Later)
        ->  Cost = 4
        ;   memberchk(Variable, Others),
            Cost = 4.4          % Results tend to come last.
        ),
        append(Before, [!|After], Goals),
        plain_goal(Neck, Copy = Variable, Goal),
        append(Before, [!, Goal|After], NewGoals),
        Reason = "the head binds ~w before the cut, so a given result gets past it"-[Variable]
    ),
    sequence(Neck, NewGoals, NewBody).
head_edit(Scope, rule(Neck, Head, Body), rule(Neck, NewHead, NewBody), 6, Reason) :-
    Scope = scope(Variables-_, _, _),
    leaves(rule(Neck, Head, Body), Leaves),
    member(_-Call, Leaves),
    same_predicate(Call, Head),
    compound(Call),
    arg(Number, Call, Built),
    is_structure(Built),
    member(Inner, Variables),
    arg(_, Built, Inner),
    arg(Number, Head, Inner),
    select_argument(Call, Built, Inner, NewCall),
    select_argument(Head, Result, Around, NewHead),
    Result = '$VAR'(_),
    select_argument(Built, Inner, Result, Around),
    once(inside(body(Body), Call, NewCall, body(NewBody))),
    Reason = near(Call, "~w belongs in the head, and not in the recursive call"-[Around]).

%!  body_edit(+Scope, +Rule, -New, -Cost, -Reason) is nondet.
%   New has another body than Rule.

body_edit(Scope, rule(Neck, Head, Body), rule(Neck, Head, NewBody), Cost, Reason) :-
    named_variables(Head, Known),
    nested_edit(change, Scope, Neck, Known, Body, NewBody, Cost, Reason).
body_edit(Scope, rule(Neck, Head, Body), New, Cost, Reason) :-
    goals(Neck, Body, Goals),
    append(Before, [Written|After], Goals),
    once(( plain_goal(Neck, Goal, Written) ; Goal = Written )),
    renaming_edit(Goal, Scope, Head-Before-After, NewHead-NewBefore-NewAfter, Middle, Cost, Reason),
    maplist(plain_goal(Neck), Middle, Wrapped),
    append([NewBefore, Wrapped, NewAfter], NewGoals),
    sequence(Neck, NewGoals, NewBody),
    New = rule(Neck, NewHead, NewBody).

%!  added_goal(+Scope, +Rule, -New, -Cost, -Reason) is nondet.
%   New has one more goal than Rule.

added_goal(Scope, rule(Neck, Head, Body), rule(Neck, Head, NewBody), Cost, Reason) :-
    named_variables(Head, Known),
    nested_edit(add, Scope, Neck, Known, Body, NewBody, Cost, Reason).

% Known are the variables that come before Body.
nested_edit(Kind, Scope, Neck, Known, Body, NewBody, Cost, Reason) :-
    goals(Neck, Body, Goals),
    append(Before, Rest, Goals),
    named_variables(Known-Before, Repeated),
    sort(Repeated, Earlier),
    (   Kind == add,
        insertion(Scope, Neck, Earlier, Rest, Goal, Least),
        NewRest = [Goal|Rest],
        (   memberchk(Goal, [_ \= _, !])
        ->  length(Rest, Distance)
        ;   length(Before, Distance)
        ),
        Cost is Least + 0.1 * Distance,
        (   last(Before, Previous)
        ->  Reason = near(Previous, missing(Goal))
        ;   Reason = missing(Goal)
        )
    ;   Kind == change,
        sequence_edit(Rest, Scope, Neck, NewRest, Cost, Reason)
    ;   Rest = [Goal|After],
        NewRest = [New|After],
        (   inner_body(Neck, Goal, InnerNeck, Inner, NewInner, New),
            inner_known(Goal, Inner, Earlier, InnerKnown),
            nested_edit(Kind, Scope, InnerNeck, InnerKnown, Inner, NewInner, Cost, Reason)
        ;   Kind == change,
            goal_edit(Scope, Neck, Goal, New, Cost, Note),
            Reason = changed(Goal, New, Note)
        )
    ),
    append(Before, NewRest, NewGoals),
    sequence(Neck, NewGoals, NewBody).

inner_known(Goal, Inner, Earlier, Known) :-
    (   memberchk(Goal, [(If -> Inner ; _), (If -> Inner)])
    ->  Known = Earlier-If
    ;   Known = Earlier
    ).

inner_body(Neck, (If -> Then ; Else), Neck, Inner, New, (NewIf -> NewThen ; NewElse)) :-
    !,
    select(Inner, [If, Then, Else], New, [NewIf, NewThen, NewElse]).
inner_body(-->, {Inner}, :-, Inner, New, {New}) :-
    !.
inner_body(Neck, Goal, Neck, Inner, New, NewGoal) :-
    Goal =.. [Name|Arguments],
    same_length(Arguments, Modes),
    (   is_control(Goal)
    ->  Modes = [0, 0]
    ;   memberchk(Name-Modes, [ (\+)-[0], not-[0], once-[0], forall-[0, 0], (^)-[?, 0],
                                findall-[?, 0, ?], bagof-[?, 0, ?], setof-[?, 0, ?],
                                aggregate_all-[?, 0, ?], catch-[0, ?, 0], (>>)-[?, 0]
                              ])
    ),
    nth1(Number, Modes, 0),
    nth1(Number, Arguments, Inner, Others),
    nth1(Number, NewArguments, New, Others),
    NewGoal =.. [Name|NewArguments].

goal_edit(Scope, Neck, Goal, New, Cost, Note) :-
    \+ is_control(Goal),
    \+ memberchk(Goal, [{_}, \+ _, not(_), once(_), forall(_, _)]),
    (   inner_body(Neck, Goal, _, Inner, Hole, Hollow)
    ->  Hole = '$VAR'(goal),
        argument_edit(Scope, data, Hollow, Edited, Cost, Note),
        select_argument(Edited, Hole, Inner, New)
    ;   Neck == (-->),
        \+ callable(Goal)
    ->  argument_edit(Scope, data, terminals(Goal), terminals(Edited), Cost, Note),
        (   atom(Edited),
            Edited \== []
        ->  New = [Edited]
        ;   is_list(Edited),
            New = Edited
        )
    ;   argument_edit(Scope, data, Goal, New, Cost, Note)
    ).
goal_edit(Scope, Neck, Goal, New, Cost, Note) :-
    name_edit(Scope, Neck, Goal, New, Cost, Note).
goal_edit(_, :-, Goal, New, 5.5, none) :-
    \+ is_control(Goal),
    (   Goal = not(New)
    ;   opposite(Goal, New)
    ).
goal_edit(_, :-, Goal, once(Goal), 7.5, none) :-
    \+ evaluated_part(Goal, _),
    \+ memberchk(Goal, [!, \+ _, _ = _, _ \= _]).
goal_edit(_, :-, Goal, New, 3, conjunction) :-
    Goal =.. [Name|Arguments],
    append(Before, [One, Other|Rest], Arguments),
    append(More, After, Rest),
    comma_list(Joined, [One, Other|More]),
    append(Before, [Joined|After], Fewer),
    New =.. [Name|Fewer],
    once(inner_body(:-, New, _, Joined, _, _)).
goal_edit(_, _, (If -> Then ; Else), (If -> Else ; Then), 5.2, none).
goal_edit(scope(Variables-_, _, _), :-, (If -> Then), (If -> Then ; Else), 4, no_else) :-
    (   Else = true
    ;   Then = (Result = _),
        member(Value, Variables),
        Else = (Result = Value)
    ).
goal_edit(_, _, (If, Then ; Or), (If -> Then ; Or), 5.5, none).
goal_edit(_, -->, Goal, New, 4, none) :-
    (   callable(Goal),
        \+ is_control(Goal),
        \+ memberchk(Goal, [{_}, [_|_], [], !, '$VAR'(_)]),
        (   New = {Goal}
        ;   atom(Goal),
            New = [Goal]
        )
    ;   member(Goal, [[New], {New}]),
        callable(New),
        New \= '$VAR'(_)
    ).

sequence_edit([Goal|After], _, _, After, Cost, "~w should not be there"-[Goal]) :-
    (   Goal == !
    ->  Cost = 3.8
    ;   Cost = 6
    ).
sequence_edit([Negation|Rest], _, _, New, 3.5, Reason) :-
    memberchk(Negation, [\+ _, not(_)]),
    append(Between, [Other|After], Rest),
    named_variables(Negation, Tested),
    named_variables(Other, Given),
    \+ intersection(Tested, Given, []),
    append(Between, [Other, Negation|After], New),
    Reason = "~w can only test a value, so it belongs after ~w"-[Negation, Other].
sequence_edit([Goal|Rest], _, _, New, Cost, Reason) :-
    append(Between, [Other|After], Rest),
    length(Between, Distance),
    Cost is 4.3 + 0.3 * min(Distance, 3),
    (   append(Between, [Other, Goal|After], New),
        Reason = "~w comes too early: it belongs after ~w"-[Goal, Other]
    ;   Between \== [],
        append([Other, Goal|Between], After, New),
        Reason = near(Other, "~w comes too late: it belongs before ~w"-[Other, Goal])
    ).
sequence_edit([(Either ; Or)|After], _, _, Goals, 5, near(Last, Reason)) :-
    Either \= (_ -> _),
    comma_list(Either, Firsts),
    append(Before, [Last], Firsts),
    comma_list(Or, [Next|Later]),
    (   append([Firsts, [Next|Later], After], Goals),
        Reason = "the semicolon after ~w should be a comma"-[Last]
    ;   Before \== [],
        append([Before, [(Last ; Next)|Later], After], Goals),
        Reason = "~w needs brackets, as a semicolon binds less tightly than a comma"-[(Last ; Next)]
    ).
sequence_edit([One, Other|After], _, _, [(One ; Other)|After], 7, Reason) :-
    Reason = "either ~w or ~w should do"-[One, Other].
sequence_edit([Goal|After], Scope, Neck, [Evaluation, New|After], Cost, Reason) :-
    is_structure(Goal),
    \+ inner_body(Neck, Goal, _, _, _, _),
    \+ evaluated_part(Goal, _),
    inside(Goal, Old, Value, New),
    (   is_arithmetic(Old)
    ->  Sum = Old,
        sum_cost(Sum, Cost),
        Reason = "~w is passed on unevaluated: it takes is/2 to work it out"-[Sum]
    ;   Old = '$VAR'(Name),
        Name \== '_',
        arg(_, Goal, Old),
        member(Sum, [Old + 1, Old - 1]),
        Cost = 6.8,
        Reason = "~w should get ~w for ~w"-[Goal, Sum, Old]
    ),
    fresh(Scope, Sum, Value),
    plain_goal(Neck, Value is Sum, Evaluation).
sequence_edit([Goal|After], Scope, :-, Goals, 4, Reason) :-
    is_structure(Goal),
    \+ inner_body(:-, Goal, _, _, _, _),
    inside(Goal, Function, Value, New),
    is_structure(Function),
    Function =.. [Name|Arguments],
    \+ current_arithmetic_function(Function),
    Scope = scope(Variables-_, _, Words),
    fresh(Scope, 'Value', Value),
    (   select(Value, CallArguments, Arguments)
    ;   select(Result, Arguments, Value, CallArguments),
        memberchk(Result, Variables)
    ),
    length(CallArguments, Arity),
    (   memberchk(predicate(Name/Arity), Words)
    ->  true
    ;   memberchk(Name/Arity, [length/2, append/3, reverse/2, last/2, sum_list/2])
    ),
    Call =.. [Name|CallArguments],
    Goals = [Call, New|After],
    Reason = "~w is no function: a predicate gives its result in an argument"-[Function].

% These edits change the goals around the one that they start from.
renaming_edit(Old is Sum, Scope, Head-Before-After, Around, [Goal], 3.5, Reason) :-
    named_variables(Sum, Used),
    memberchk(Old, Used),
    fresh(Scope, Old, New),
    (   Goal = (New is Sum),
        renamed(Old, New, After, NewAfter),
        Around = NewHead-Before-NewAfter,
        (   NewHead = Head
        ;   select_argument(Head, Old, New, NewHead)
        )
    ;   renamed(Old, New, Before-Sum, NewBefore-NewSum),
        Goal = (Old is NewSum),
        Around = Head-NewBefore-After
    ),
    Reason = "~w cannot change its value: the result needs a variable of its own"-[Old].
renaming_edit(Goal, _, Around, NewAround, [], 6.5, "~w should not be there"-[Goal]) :-
    named_variables(Goal, Repeated),
    sort(Repeated, Variables),
    \+ Variables = [_, _, _, _, _|_],
    select(Old, Variables, Others),
    member(New, Others),
    renamed(Old, New, Around, NewAround).
renaming_edit(append(Front, Back, Whole), _, Head-Before-After, Around, [Goal], 6, Reason) :-
    member(Goal, [append(Back, Whole, Front), append(Whole, Front, Back)]),
    Around = Head-Before-After,
    Reason = changed(append(Front, Back, Whole), Goal, none).

renamed(Old, New, Term, Renamed) :-
    (   Term == Old
    ->  Renamed = New
    ;   Term =.. [Name|Arguments],
        maplist(renamed(Old, New), Arguments, NewArguments),
        Renamed =.. [Name|NewArguments]
    ).

% Helpers

is_arithmetic(Term) :-
    is_structure(Term),
    current_arithmetic_function(Term).

sum_cost(Sum, Cost) :-
    (   is_sum(Sum)
    ->  Cost = 3.5
    ;   Cost = 4.3
    ).

% A new variable is named after the first one in Model, or after Model if that is a name.
fresh(scope(Variables-_, _, _), Model, '$VAR'(Name)) :-
    (   named_variables(Model, ['$VAR'(Stem)|_])
    ->  true
    ;   atom(Model)
    ->  Stem = Model
    ;   Stem = 'Value'
    ),
    (   Name = Stem
    ;   between(1, inf, Number),
        atom_concat(Stem, Number, Name)
    ),
    \+ memberchk('$VAR'(Name), Variables),
    !.

goals(Neck, Body, Goals) :-
    (   Neck-Body == (:-)-true
    ->  Goals = []
    ;   comma_list(Body, Goals)
    ).

%!  sequence(+Neck, +Goals, -Body) is det.
%   Body joins any number of Goals.

sequence(Neck, Goals, Body) :-
    (   Goals \== []
    ->  comma_list(Body, Goals)
    ;   Neck == (-->)
    ->  Body = []
    ;   Body = true
    ).
