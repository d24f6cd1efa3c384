% The table of edits within one head or goal.
%
% An edit has a cost, which is higher the more seldom people make the mistake that it undoes, and
% the more edits there are of its kind. Its note, if any, says what the mistake is.
%
% The scope is scope(Variables, Terms, Words): the variables and the compound arguments of the
% rule, and the words of vocabulary/2.

:- module(term_edits, [argument_edit/6, name_edit/6, note_text/2, opposite/2]).

:- use_module(oddities).
:- use_module(written_rules).

%!  argument_edit(+Scope, +Role, +Term, -New, -Cost, -Note) is nondet.
%   New is the head or goal Term with other arguments. Role is sum inside arithmetic, else data.

argument_edit(Scope, Role, Term, New, Cost, Note) :-
    compound(Term),
    Term \= '$VAR'(_),
    Term =.. [Name|Arguments],
    (   append(Before, [Argument|After], Arguments),
        role(Term, Before, Role, Inner),
        (   part_edit(Argument, Inner, Scope, Changed, Cost, Note)
        ;   argument_edit(Scope, Inner, Argument, Changed, Cost, Note)
        ),
        append(Before, [Changed|After], NewArguments)
    ;   \+ memberchk(Name, [+, *, =, \=, ==, \==, =:=, =\=, #=, #\=, min, max]),
        swapped(Arguments, NewArguments),
        Cost = 4.5,
        Note = swapped
    ),
    New =.. [Name|NewArguments].

role(Term, Before, Outer, Role) :-
    (   Term = (_ is _),
        Before == []
    ->  Role = data
    ;   evaluated_part(Term, _)
    ->  Role = sum
    ;   Role = Outer
    ).

swapped(Items, Swapped) :-
    append(Before, [One|Rest], Items),
    append(Between, [Other|After], Rest),
    One \== Other,
    append([Before, [Other|Between], [One|After]], Swapped).

part_edit('$VAR'(Name), Role, Scope, New, Cost, Note) :-
    !,
    variable_edit('$VAR'(Name), Role, Scope, New, Cost, Note).
part_edit(Term, Role, Scope, New, Cost, Note) :-
    (   atomic(Term)
    ->  constant_edit(Term, Role, Scope, New, Cost, Note)
    ;   compound_edit(Term, Role, Scope, New, Cost, Note)
    ).

% In a large rule, only a variable that occurs once is worth trying in every place. Of two such, the
% likelier to be misspelt is the one that no other rule has, or else the later.
variable_edit(Old, _, scope(Variables-Singletons, _, Words), New, Cost, none) :-
    (   length(Variables, Count),
        Count > 12,
        \+ memberchk(Old, Singletons)
    ->  member(New, Singletons)
    ;   member(New, Variables)
    ),
    New \== Old,
    (   memberchk(Old, Singletons),
        \+ memberchk(common(Old), Words),
        (   memberchk(common(New), Words)
        ;   append(_, [New|Later], Variables),
            memberchk(Old, Later)
        )
    ->  Cost = 4.5
    ;   Cost = 5
    ).
variable_edit(Old, data, scope(_-Singletons, _, _), '$VAR'('_'), 5.5, none) :-
    \+ memberchk(Old, ['$VAR'('_')|Singletons]).
variable_edit('$VAR'(Name), data, scope(_-Singletons, _, Words), New, Cost, capital) :-
    downcase_atom(Name, New),
    memberchk('$VAR'(Name), Singletons),
    memberchk(name(New), Words),
    Cost = 2.5.
variable_edit(Old, Role, scope(_-Singletons, _, Words), New, Cost, none) :-
    (   member(New-Least, [0-5.8, 1-6])
    ;   Role == data,
        (   New-Least = []-5.5
        ;   member(near(New), Words),
            \+ number(New),
            Least = 7
        )
    ),
    (   memberchk(Old, ['$VAR'('_')|Singletons])
    ->  Cost is Least - 1
    ;   Cost = Least
    ).
variable_edit(Old, Role, Scope, New, Cost, none) :-
    wrapped(Role, Old, Scope, New, Cost).

wrapped(data, Old, _, [Old], 5.5).
wrapped(data, Old, _, New, 6) :-
    member(New, [['$VAR'('_')|Old], [Old|'$VAR'('_')]]).
wrapped(data, Old, scope(Variables-_, _, _), New, 6.2) :-
    \+ length_over(Variables, 12),
    member(Other, Variables),
    Other \== Old,
    member(New, [[Other|Old], [Old|Other]]).
wrapped(data, Old, scope(_, _, Words), New, 6) :-
    member(wrapper(Name), Words),
    New =.. [Name, Old].
wrapped(data, Old, scope(_, Terms, _), New, Cost) :-
    member(New, Terms),
    (   arg(_, New, Old)
    ->  Cost = 4.6
    ;   Cost = 6.2
    ).
wrapped(sum, Old, scope(Variables-_, _, _), New, Cost) :-
    (   member(New, [Old + 1, Old - 1]),
        Cost = 5.5
    ;   \+ length_over(Variables, 12),
        member(Other, [2|Variables]),
        member(New, [Old + Other, Old - Other, Old * Other]),
        Cost = 7
    ;   member(New, [-Old, abs(Old)]),
        Cost = 7
    ).

length_over(List, Most) :-
    length(List, Length),
    Length > Most.

constant_edit(Old, _, scope(_, _, Words), New, Cost, none) :-
    number(Old),
    (   member(Sum-Cost, [Old + 1 - 4, Old - 1 - 4, 0 - 4.5, 1 - 4.5, 2 - 6, -Old - 6]),
        New is Sum
    ;   member(near(New), Words),
        number(New),
        Cost = 6.5
    ),
    New \== Old.
constant_edit(Old, data, _, New, 5.5, none) :-
    member(Old-New, [[]-0, []-1, 0-[], []-[[]], []-['$VAR'('_')]]).
constant_edit([], data, scope(Variables-_, _, _), [Item], 5.8, none) :-
    \+ length_over(Variables, 12),
    member(Item, Variables).
constant_edit(Old, data, scope(_, _, Words), New, Cost, Note) :-
    \+ number(Old),
    (   member(name(New), Words),
        respelling(Words, Old, New, Cost),
        Note = spelling
    ;   Old \== [],
        member(near(New), Words),
        \+ number(New),
        New \== Old,
        Cost-Note = 6.2-none
    ).
constant_edit(Old, data, _, New, 3, quotes) :-
    string(Old),
    (   atom_string(New, Old)
    ;   string_codes(Old, New)
    ;   string_chars(Old, New)
    ).
constant_edit(Old, Role, scope(Variables-_, _, _), New, Cost, Note) :-
    (   member(New, Variables),
        New = '$VAR'(Name),
        (   downcase_atom(Name, Old)
        ->  Cost-Note = 2.5-capital
        ;   \+ length_over(Variables, 12),
            Cost-Note = 5.8-none
        )
    ;   Role == data,
        New-Cost-Note = '$VAR'('_')-5.5-none
    ).

compound_edit([Head, Tail], data, _, [Head|Tail], 3, bar) :-
    memberchk(Tail, ['$VAR'(_), [], [_|_]]).
compound_edit([Head|'$VAR'(Tail)], data, _, [Head, '$VAR'(Tail)], 4.5, none).
compound_edit([Head|Tail], data, scope(Variables-_, _, _), [Head, Item|Tail], 8, none) :-
    \+ length_over(Variables, 12),
    member(Item, Variables).
compound_edit(Old, _, _, New, 5.2, none) :-
    arg(_, Old, New).
compound_edit(Old, _, scope(Variables-_, _, _), New, 6.5, none) :-
    \+ length_over(Variables, 12),
    member(New, [[], '$VAR'('_')|Variables]),
    \+ arg(_, Old, New).
compound_edit(Old, Role, Scope, New, Cost, none) :-
    memberchk(Old, [[_|_], _ + _, _ - _, _ * _, _ / _, _ // _]),
    wrapped(Role, Old, Scope, New, Least),
    New \= ['$VAR'('_')|_],
    Cost is Least + 0.7.
compound_edit(Old, Role, scope(_, _, Words), New, Cost, Note) :-
    Old =.. [Name|Arguments],
    (   Arguments = [_, _],
        related(Name, Other, Cost, Note)
    ;   Role == data,
        member(name(Other), Words),
        respelling(Words, Name, Other, Cost),
        Note = spelling
    ;   Role == data,
        Name \== '[|]',
        length(Arguments, Arity),
        member(functor(Other/Arity), Words),
        Other \== Name,
        Cost-Note = 6-none
    ),
    New =.. [Other|Arguments].
compound_edit(Old, sum, _, New, 4, brackets) :-
    Old =.. [Outer, Left, Right],
    (   Left =.. [Inner, First, Second],
        Part =.. [Outer, Second, Right],
        New =.. [Inner, First, Part]
    ;   Right =.. [Inner, First, Second],
        Part =.. [Outer, Left, First],
        New =.. [Inner, Part, Second]
    ).

% Of two names that look alike, it is the rare one that is wrong.
respelling(Words, Old, New, Cost) :-
    '$misspelling'(Old, New),
    (   memberchk(common(Old), Words)
    ->  Cost = 6
    ;   Cost = 2.5
    ).

%!  name_edit(+Scope, +Neck, +Goal, -New, -Cost, -Note) is nondet.
%   New calls another predicate than Goal does. The word unknown(Indicator) marks a mistake.

name_edit(scope(Variables-_, _, Words), Neck, Goal, New, Cost, Note) :-
    callable(Goal),
    \+ memberchk(Goal, ['$VAR'(_), [_|_], [], !]),
    Goal =.. [Name|Arguments],
    rule_predicate(Neck, Goal, Name/Arity),
    (   related(Name, Other, Least, Note),
        (   sub_atom(Other, 0, 1, _, #),
            \+ memberchk(constraints, Words)
        ->  Cost is Least + 4
        ;   Cost = Least
        ),
        NewArguments = Arguments
    ;   member(predicate(Other/Arity), Words),
        Other \== Name,
        NewArguments = Arguments,
        (   '$misspelling'(Name, Other)
        ->  Cost-Note = 4-none
        ;   \+ current_op(700, _, Name),
            Cost-Note = 5.5-none
        )
    ;   member(predicate(Name/OtherArity), Words),
        Other-Cost-Note = Name-6-arity,
        (   OtherArity =:= Arity - 1
        ->  select(_, Arguments, NewArguments)
        ;   OtherArity =:= Arity + 1,
            member(Extra, ['$VAR'('_'), [], 0, 1|Variables]),
            select(Extra, NewArguments, Arguments)
        )
    ),
    New =.. [Other|NewArguments].

related(Name, Other, Cost, Note) :-
    (   confused(Name, Other, Cost, Note)
    ;   family(Names, Cost),
        memberchk(Name, Names),
        member(Other, Names),
        Other \== Name,
        Note = none
    ).

confused(=, is, 3, arithmetic).
confused(=, =:=, 3.5, arithmetic).
confused(==, is, 3.2, arithmetic).
confused(==, =:=, 3.5, arithmetic).
confused(\=, =\=, 3.5, arithmetic).
confused(==, =, 3, binding).
confused(=:=, is, 3, binding).
confused(=:=, =, 3.8, binding).
confused(is, =, 3.2, none).
confused(Name, is, 5.5, none) :-
    memberchk(Name, [\=, \==, =\=]).
confused(is, #=, 4, none).
confused(=, #=, 3.2, arithmetic).
confused(\=, dif, 4.5, delay).
confused(\==, dif, 4.5, delay).
confused(/, //, 3.5, none).
confused(Name, Other, 3.5, none) :-
    member(Pair, [[<, =<], [>, >=], [#<, #=<], [#>, #>=], [@<, @=<], [@>, @>=]]),
    permutation(Pair, [Name, Other]).
confused(Name, Other, 3.8, none) :-
    memberchk(Name, [<, >, =<, >=, =\=, \=]),
    member(Mark, [#, @]),
    atom_concat(Mark, Name, Other),
    current_op(700, _, Other).

family([<, =<, >, >=, =:=, =\=], 4.4).
family([#<, #=<, #>, #>=, #=, #\=], 4.4).
family([@<, @=<, @>, @>=, \==, \=], 4.8).
family([=, ==, \=, \==, =:=, =\=, dif], 4.8).
family([+, -, *, /, //, mod], 4.4).
family([min, max], 4).
family([in, ins], 3).
family([#/\, #\/], 4.5).
family([member, memberchk], 4.5).
family([nth0, nth1], 3.5).
family([sort, msort, reverse, list_to_set], 4.5).
family([findall, bagof, setof], 4.5).
family([include, exclude], 4).
family([select, delete, subtract, append], 6).
family([max_list, min_list, sum_list, length, last], 5.5).
family([atom, atomic, number, integer, var, nonvar, is_list, compound], 5).
family([atom_chars, atom_codes], 4).
family([true, fail], 5).

%!  opposite(+Test, -Opposite) is semidet.
%   Opposite holds just when Test does not.

opposite(\+ Test, Test) :-
    !.
opposite(Test, Opposite) :-
    Test =.. [Name, Left, Right],
    member(Pair, [[<, >=], [>, =<], [=:=, =\=], [=, \=], [==, \==], [dif, =], [@<, @>=],
                  [@>, @=<], [#<, #>=], [#>, #=<], [#=, #\=], [is, =\=]]),
    permutation(Pair, [Name, Other]),
    !,
    Opposite =.. [Other, Left, Right].
opposite(Test, \+ Test) :-
    callable(Test),
    \+ memberchk(Test, [!, true, fail, '$VAR'(_)]).

%!  note_text(+Note, -Text) is semidet.
%   Text describes the mistake that an edit with this Note undoes.

note_text(arithmetic, "matching terms does no arithmetic").
note_text(binding, "a comparison never gives a variable a value").
note_text(delay, "dif/2 waits until its sides have values").
note_text(swapped, "two arguments are the wrong way round").
note_text(capital, "a capital letter makes a variable, and a small one a constant").
note_text(spelling, "a name is misspelt").
note_text(quotes, "double quotes make a string").
note_text(bar, "a bar comes before the rest of a list, and a comma before one more item").
note_text(brackets, "the operators group in another way").
note_text(conjunction, "several goals need brackets to be one argument").
note_text(no_else, "with no else branch, it fails whenever its test does").
note_text(arity, "the number of arguments is wrong").
