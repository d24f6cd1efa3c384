% All the edits that are worth trying on a program: to its rules, and to which rules it has.
%
% An edit is edit(Cost, Changes, Reason), and the first of its changes is the one to blame.

:- module(program_edits, [vocabulary/2, rule_edit/6, predicate_edit/5, variation/5]).

:- use_module(example_runs).
:- use_module(oddities).
:- use_module(rule_edits).
:- use_module(source_terms).
:- use_module(term_edits).
:- use_module(written_rules).

most_names(600).
most_near_words(16).
most_base_cases(300).

%!  vocabulary(+Changes, -Words) is det.
%   Words are what the program and the examples name: name(Name), common(Name) if that is used more
%   than once, wrapper(Name), functor(Indicator), predicate(Indicator), called(Name),
%   wanted(Constant) for one in an example, and constraints if any are used.

vocabulary(Changes, Words) :-
    findall(Word, word(Changes, Word), All),
    msort(All, Sorted),
    clumped(Sorted, Counts),
    most_names(Most),
    findall(Word,
            (   member(Word-_, Counts),
                Word \= name(_)
            ;   limit(Most, member(name(Name)-Count, Counts)),
                (   Word = name(Name)
                ;   Count > 1,
                    Word = common(Name)
                )
            ),
            Words).

word(Changes, Word) :-
    current_rule(Changes, _, Rule),
    Rule = rule(Neck, Head, _),
    (   rule_predicate(Neck, Head, Indicator),
        Word = predicate(Indicator)
    ;   named_variables(Rule, Repeated),
        sort(Repeated, Variables),
        member(Variable, Variables),
        Word = name(Variable)
    ;   leaves(Rule, Leaves),
        member(_-Goal, [Neck-Head|Leaves]),
        (   functor(Goal, Name, 2),
            memberchk(Name, [in, ins, #=, #\=]),
            Word = constraints
        ;   Goal \== Head,
            functor(Goal, Name, _),
            \+ functor(Head, Name, _),
            Word = called(Name)
        ;   \+ evaluated_part(Goal, _),
            data_word(Goal, Word)
        )
    ).
word(_, Word) :-
    example(_, example(_, Goal, Expectation, _)),
    '$abridge'(Goal-Expectation, Short-Wanted, _),
    comma_list(Short, Goals),
    (   member(Part, Goals)
    ;   Wanted = holds(Part)
    ;   Wanted = answers(_, _, _, List),
        Part = answers(List)
    ),
    (   data_word(Part, Word)
    ;   callable(Part),
        functor(Part, Name, _),
        Word = called(Name)
    ;   constant_in(Part, Constant),
        Word = wanted(Constant)
    ).

data_word(Goal, Word) :-
    data_in(Goal, Term),
    (   atom(Term)
    ->  Word = name(Term)
    ;   compound(Term),
        Term \= [_|_],
        functor(Term, Name, Arity),
        \+ current_op(_, _, Name),
        (   member(Word, [name(Name), functor(Name/Arity)])
        ;   Arity =:= 1,
            Word = wrapper(Name)
        )
    ).

data_in(Goal, Term) :-
    compound(Goal),
    arg(_, Goal, Argument),
    nonvar(Argument),
    Argument \= '$VAR'(_),
    (   Term = Argument
    ;   data_in(Argument, Term)
    ).

constant_in(Goal, Constant) :-
    data_in(Goal, Constant),
    atomic(Constant),
    Constant \== [].

first(Most, Items, First) :-
    findall(Item, limit(Most, member(Item, Items)), First).

% Near words are the constants of the rule's predicate, and then those of the examples.
scope(Changes, Words, Key, Rule, Scope) :-
    Key = Predicate-_,
    findall(near(Constant),
            (   limit(30, current_rule(Changes, Predicate-_, Other)),
                leaves(Other, Leaves),
                arg(2, Other, Head),
                member(_-Goal, [_-Head|Leaves]),
                constant_in(Goal, Constant)
            ;   member(wanted(Constant), Words)
            ),
            Repeated),
    list_to_set(Repeated, All),
    most_near_words(Most),
    first(Most, All, Near),
    findall(guard(Guard), limit(8, sibling_guard(Changes, Key, Rule, Guard)), Guards),
    append([Near, Guards, Words], Own),
    rule_scope(Rule, Own, Scope).

% The opposite of a test in another clause, in the variables of this one.
sibling_guard(Changes, Predicate-Number, rule(_, Head, _), Guard) :-
    current_rule(Changes, Predicate-OtherNumber, Other),
    OtherNumber \== Number,
    Other = rule(_, OtherHead, _),
    leaves(Other, [(:-)-Test|_]),
    \+ same_predicate(Test, Head),
    opposite(Test, Opposite),
    with_variables(OtherHead-Opposite, _, Pattern-Guard),
    Pattern =.. [_|Patterns],
    Head =.. [_|Arguments],
    maplist([Own, Argument]>>ignore(Own = Argument), Patterns, Arguments),
    ground(Guard).

%!  rule_edit(+Changes, +Words, +Key, +Rule, +Use, -Edit) is nondet.
%   Edit changes Rule alone. Use is entered if its head has matched, else passed_over, or copied.

rule_edit(Changes, Words, Key, Rule, Use, edit(Cost, [Key-New], Reason)) :-
    scope(Changes, Words, Key, Rule, Scope),
    (   is_datum(Changes, Key, Rule)
    ->  Surcharge = 1.5
    ;   Surcharge = 0
    ),
    (   head_edit(Scope, Rule, New, Own, Reason)
    ;   Use \== passed_over,
        body_edit(Scope, Rule, New, Own, Reason)
    ;   Use == entered,
        added_goal(Scope, Rule, New, Own, Reason)
    ),
    New \== Rule,
    (   Own > 3
    ->  Cost is Own + Surcharge
    ;   Cost = Own
    ).

% But for their spelling, the facts of a table are seldom wrong.
is_datum(Changes, Predicate-_, Rule) :-
    Rule = rule(:-, _, true),
    named_variables(Rule, []),
    \+ ( limit(10, current_rule(Changes, Predicate-_, Other)), Other \= rule(_, _, true) ).

%!  predicate_edit(+Changes, +Words, +Predicate, +Calls, -Edit) is nondet.
%   Edit drops, moves or adds a clause of Predicate, some of whose Calls have been seen.

predicate_edit(Changes, _, Predicate, _, Edit) :-
    rules_of(Changes, Predicate, Rules),
    append(_, [Key-Rule|Later], Rules),
    (   Edit = edit(6.3, [Key-none], "this clause should not be there"-[])
    ;   member(Copy-Rule, Later),
        Edit = edit(4, [Copy-none], "this clause repeats an earlier one"-[])
    ;   Later = [NextKey-Next|_],
        \+ nth1(13, Rules, _),
        Edit = edit(5, [Key-Next, NextKey-Rule], "this clause should come after the next one"-[])
    ).
predicate_edit(Changes, _, Predicate, Calls, edit(Cost, [Key-New], lacks(Predicate))) :-
    rules_of(Changes, Predicate, Rules),
    Rules = [(_-First)-rule(Neck, Head, _)|_],
    last(Rules, (_-Last)-_),
    (   forall(member(_-Rule, Rules), Rule = rule(_, _, true)),
        Rules = [_, _|_]
    ->  member(Fact, Calls),
        ground(Fact),
        New = rule(:-, Fact, true),
        Position is Last + 0.5,
        Cost = 8.8
    ;   most_base_cases(Most),
        limit(Most, base_case(Neck, Head, Calls, New, Extra)),
        (   forall(member(_-Rule, Rules), calls_itself(Rule))
        ->  Least = 3
        ;   Least = 6
        ),
        member(Number-Order, [First - 0.5 - 0, Last + 0.5 - 0.2]),
        Position is Number,
        Cost is Least + Extra + Order
    ),
    Key = Predicate-Position,
    \+ memberchk(Key-_, Changes).
predicate_edit(Changes, _, Module:Name/Arity, _, Edit) :-
    setof(Stray, Number^Rule^current_rule(Changes, Stray-Number, Rule), Predicates),
    member(Module:Other/OtherArity, Predicates),
    Other/OtherArity \== Name/Arity,
    \+ is_used(Changes, Other/OtherArity),
    rules_of(Changes, Module:Other/OtherArity, Rules),
    renaming(Rules, Other/OtherArity, Name/Arity, Edit).

rules_of(Changes, Predicate, Rules) :-
    findall(Position-((Predicate-Number)-Rule),
            (   current_rule(Changes, Predicate-Number, Rule),
                Position is float(Number)
            ),
            Found),
    keysort(Found, Sorted),
    pairs_values(Sorted, Rules).

calls_itself(Rule) :-
    Rule = rule(_, Head, _),
    leaves(Rule, Leaves),
    member(_-Goal, Leaves),
    same_predicate(Goal, Head),
    !.

% Clauses that nothing calls may have strayed from the predicate that they were meant for.
is_used(Changes, Name/Arity) :-
    (   example(_, example(_, Whole, _, _)),
        '$abridge'(Whole, Body, _)
    ;   current_rule(Changes, (_:Caller)-_, rule(_, _, Body)),
        Caller \== Name/Arity
    ),
    sub_term(Goal, Body),
    callable(Goal),
    functor(Goal, Name, Given),
    (   Given =:= Arity
    ;   Given < Arity,
        \+ own_rule((_:Name/Given)-_, _)
    ),
    !.

renaming(Rules, Old/Arity, Name/Arity, edit(Cost, Changes, Reason)) :-
    (   '$misspelling'(Old, Name)
    ->  Cost = 2
    ;   Cost = 6
    ),
    findall(Key-New,
            ( member(Key-Rule, Rules), mapsubterms(rename(Old, Name), Rule, New) ),
            Changes),
    Reason = "nothing calls ~w, which should be ~w"-[Old/Arity, Name/Arity].
renaming([Key-rule(Neck, Head, Body)], Name/Old, Name/Arity, edit(2.5, [Key-New], Reason)) :-
    Head =.. [_|Arguments],
    (   Old =:= Arity + 1
    ->  select(_, Arguments, NewArguments)
    ;   Old =:= Arity - 1,
        named_variables(Head-Body, Repeated),
        sort(Repeated, Variables),
        member(Extra, ['$VAR'('_'), [], 0, 1|Variables]),
        select(Extra, NewArguments, Arguments)
    ),
    NewHead =.. [Name|NewArguments],
    New = rule(Neck, NewHead, Body),
    Reason = changed(Head, NewHead, arity).

rename(Old, Name, Term, Renamed) :-
    Term =.. [Old|Arguments],
    Renamed =.. [Name|Arguments].

% A base case matches one of the calls, and each of its arguments has a shape seen in them.
base_case(Neck, Model, Calls, rule(Neck, Head, Body), Cost) :-
    functor(Model, Name, Arity),
    Arity =< 6,
    findall(Shapes, ( between(1, Arity, Number), shapes(Calls, Number, Shapes) ), Choices),
    maplist(member, Picked, Choices),
    pairs_keys_values(Picked, Costs, Arguments),
    sum_list(Costs, Cost),
    Head =.. [Name|Arguments],
    (   Neck == (-->)
    ->  member(Body, [[], ['$VAR'('X')]])
    ;   Body = true,
        \+ maplist(==('$VAR'('_')), Arguments),
        with_variables(Head, _, Pattern),
        \+ \+ memberchk(Pattern, Calls)
    ),
    singletons(Head-Body, []).

shapes(Calls, Number, Shapes) :-
    findall(Cost-Shape,
            (   member(Cost-Shape, [0.3-'$VAR'('X'), 0.5-'$VAR'('_')])
            ;   member(Call, Calls),
                arg(Number, Call, Value),
                shape(Value, Shape, Cost)
            ),
            All),
    sort(All, Sorted),
    first(10, Sorted, Shapes).

shape(Value, Shape, Cost) :-
    X = '$VAR'('X'),
    Any = '$VAR'('_'),
    (   var(Value)
    ->  member(Shape-Cost, [[]-0, 0-0, 1-0.2, [X]-0.6, [[]]-0.8, '$VAR'('Rest')-0.8])
    ;   memberchk(Value, [[], 0])
    ->  Shape-Cost = Value-0
    ;   atomic(Value)
    ->  Shape = Value,
        (   Value == 1
        ->  Cost = 0.2
        ;   Cost = 1.5
        )
    ;   Value = [_|_]
    ->  member(Shape-Cost, [[X]-0.6, [Any]-0.6, [X|Any]-0.6, [X|'$VAR'('Rest')]-0.8])
    ;   Value =.. [Name|Arguments],
        same_length(Arguments, Anys),
        maplist(=(Any), Anys),
        select(_, Anys, X, Parts),
        Shape =.. [Name|Parts],
        Cost = 1
    ).

%!  variation(+Changes, +Words, +Key, +Rule, -Edit) is nondet.
%   Edit adds a clause that is like Rule, but for one edit and perhaps the opposite test.

variation(Changes, Words, Predicate-Number, Rule, edit(Cost, [Key-New], lacks(Predicate))) :-
    Position is Number + 0.5,
    Key = Predicate-Position,
    \+ memberchk(Key-_, Changes),
    Rule \= rule(:-, _, true),
    other_case(Rule, Case, Least),
    (   Case \== Rule,
        New-Cost = Case-Least
    ;   rule_edit(Changes, Words, Predicate-Number, Case, copied, edit(Own, [_-New], _)),
        Own =< 6.5,
        Cost is Least + Own / 2
    ).

other_case(Rule, Rule, 5.5).
other_case(rule(Neck, Head, Body), rule(Neck, Head, NewBody), 4.5) :-
    comma_list(Body, Goals),
    append(Before, [Test|After], Goals),
    \+ same_predicate(Test, Head),
    Test \= (_ is _),
    \+ Before = [_, _|_],
    (   After = [!|Later]
    ->  append(Before, Later, NewGoals)
    ;   Neck == (:-),
        opposite(Test, Opposite),
        append(Before, [Opposite|After], NewGoals)
    ),
    sequence(Neck, NewGoals, NewBody).
other_case(rule(:-, Head, Body), rule(:-, NewHead, (One \= Other, Body)), 4.5) :-
    Other = '$VAR'('Other'),
    \+ sub_term(Other, Head-Body),
    Head =.. [Name|Arguments],
    select([One|Tail], Arguments, [Other|Tail], NewArguments),
    NewHead =.. [Name|NewArguments],
    One = '$VAR'(_),
    sub_term(One, NewHead).
other_case(rule(:-, Head, _), rule(:-, Head, Call), 8) :-
    Head =.. [Name, One, Other],
    Call =.. [Name, Other, One].
