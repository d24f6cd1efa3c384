% Trying the corrections of the usual mistakes, to see whether one makes the query succeed.

:- module(repairs, [repair_hints/2]).

:- use_module(library(phrasing)).
:- use_module(source_terms).
:- use_module(trials).

most_hints(2).

% Past so many different names, comparing each with each would take too long.
most_names(1500).

%!  repair_hints(+Version, -Hints) is det.
%   Each of Hints tells of one small change with which the query of Version succeeds.

repair_hints(Version, Hints) :-
    '$program_predicates'(Predicates),
    entered_clauses(lenient, Version, Entered),
    memberchk(query(Module)-Query, Version),
    findall((Predicate-Number)-Clause,
            (   member(Predicate-user, Predicates),
                predicate_clauses(Predicate, Clauses),
                nth1(Number, Clauses, Clause)
            ),
            Own),
    include(may_matter(Entered), Own, Tried),
    Used = [query(Module)-Query|Tried],
    most_hints(Most),
    (   member(Repair, [mistake(Used), spelling([query(Module)-Query|Own]), needless_cut(Used)]),
        findall(Hint, limit(Most, working_repair(Repair, Version, Hint)), Found),
        Found \== []
    ->  list_to_set(Found, Hints)
    ;   Hints = []
    ).

% A sum in a head may be the very reason that its clause was never entered.
may_matter(Entered, Key-clause(Head, Body, _, _, _)) :-
    (   memberchk(Key, Entered)
    ->  true
    ;   Body \== true,
        argument_hole(Head, Sum, _, _),
        is_sum(Sum)
    ).

working_repair(Repair, Version, Hint) :-
    call(Repair, Key, Mended, Hint),
    \+ is_denied(Key),
    changed(Version, Key, Mended, Changed),
    now_succeeds(Changed).

% Merely breaking a predicate makes its negation succeed, which mends nothing.
is_denied(Predicate-_) :-
    was_negated(Predicate).

% Mistakes within a clause

mistake(Used, Key, clause(NewHead, NewBody, Place, Names, []), Hint) :-
    member(Key-Clause, Used),
    has_time,
    Clause = clause(Head, Body, Place, Names, _),
    '$abridge'(Head-Body, _, true),
    mended(Clause, NewHead, NewBody, Goal, Format, Terms),
    goal_place(Clause, Goal, GoalPlace),
    where(GoalPlace, Where),
    goal_texts(Terms, Names, 40, Texts),
    append(Texts, [Where], Arguments),
    format(string(Hint), Format, Arguments).

mended(clause(Head, Body, _, _, _), Head, NewBody, Goal, Format, Terms) :-
    body_goal(Body, Goal, New, NewBody),
    mended_goal(Goal, New, Format, Terms).
mended(clause(Head, Body, _, _, _), Head, NewBody, First, Format, [First]) :-
    conjuncts(Body, Goals),
    include(is_unified_sum, Goals, [First, _|_]),
    maplist(evaluating, Goals, Evaluating),
    conjunction(Evaluating, NewBody),
    Format = "= does no arithmetic.\n\c
              The query succeeds with `is` in `~w` ~w, and in those like it.".
mended(clause(Head, Body, _, _, _), NewHead, (Body, Value is Sum), Head, Format, [Sum]) :-
    argument_hole(Head, Sum, Value, NewHead),
    is_sum(Sum),
    Format = "a head does not work out ~w.\n\c
              The query succeeds if is/2 does that in the body of the clause ~w.".
mended(clause(Head, Body, _, _, _), Head, NewBody, Test, Format, [Test]) :-
    conjuncts(Body, Goals),
    append(Before, [Test, Next|After], Goals),
    callable(Test),
    functor(Test, Name, _),
    memberchk(Name, [\+, not, \=, ==]),
    append([Before, [Next|After], [Test]], Reordered),
    conjunction(Reordered, NewBody),
    Format = "~w is tested before its variables have values.\n\c
              The query succeeds if that goal, ~w, comes last.".
mended(clause(Head, Body, _, _, _), Head, NewBody, Left = Sum, Format, [Left is Sum]) :-
    conjuncts(Body, Goals),
    append(Before, [Goal, Next|After], Goals),
    subsumes_term(_ = _, Goal),
    Goal = (Left = Sum),
    is_sum(Sum),
    \+ mended_in_place(Head-Before, Sum),
    append([Before, [Next|After], [Left is Sum]], Reordered),
    conjunction(Reordered, NewBody),
    Format = "= does no arithmetic.\n\c
              The query succeeds with `~w` ~w, moved to the end of the clause.".
mended(clause(Head, Body, _, _, _), NewHead, NewBody, Goal, Format, [Twice, List]) :-
    head_or_goal(Head, Body, Goal, New, NewHead, NewBody),
    hole(Goal, List, Hole, New),
    is_list(List),
    List = [_, _, _|_],
    \+ is_tail(Goal, List),
    append(Before, [Twice|After], List),
    var(Twice),
    occurrences_of_var(Twice, Before, 1),
    term_variables(Head-Body, Others),
    member(Other, [_|Others]),
    occurrences_of_var(Other, List, 0),
    append(Before, [Other|After], Hole),
    Format = "~w appears twice in ~w ~w.\n\c
              The query succeeds with another variable for one of them.".

is_unified_sum(Goal) :-
    subsumes_term(_ = _, Goal),
    Goal = (Left = Sum),
    var(Left),
    is_sum(Sum).

evaluating(Goal, New) :-
    (   is_unified_sum(Goal)
    ->  Goal = (Left = Sum),
        New = (Left is Sum)
    ;   New = Goal
    ).

% Where all its variables have been met before, the sum can stay where it is.
mended_in_place(Earlier, Sum) :-
    term_variables(Earlier, Known),
    term_variables(Earlier-Sum, All),
    All == Known.

is_tail(Term, List) :-
    sub_term(Longer, Term),
    nonvar(Longer),
    Longer = [_|Tail],
    same_term(Tail, List).

mended_goal(Goal, New, Format, [New]) :-
    Goal =.. [Name, Left, Right],
    memberchk(Name, [=, ==]),
    (   is_arithmetic(Right),
        \+ compound(Left)
    ->  New = (Left is Right)
    ;   is_arithmetic(Left),
        \+ compound(Right)
    ->  New = (Right is Left)
    ;   is_arithmetic(Left)
    ->  New = (Left =:= Right)
    ),
    format(string(Format), "~w does no arithmetic.~~nThe query succeeds with `~~w` ~~w.", [Name]).
mended_goal(Left is Right, Right is Left, Format, [Right is Left]) :-
    is_arithmetic(Left),
    Format = "is/2 works out only its right side.~nThe query succeeds with `~w` ~w.".
mended_goal(Left == Right, Left = Right, Format, [Left = Right]) :-
    Format = "== never gives a variable a value.~nThe query succeeds with `~w` ~w.".
mended_goal(Goal, (Value is Sum, New), Format, [Sum]) :-
    argument_hole(Goal, Sum, Value, New),
    is_sum(Sum),
    functor(Goal, Name, _),
    \+ current_op(700, _, Name),
    Format = "~w is passed on as a term.~nThe query succeeds if is/2 works it out first ~w.".

head_or_goal(Head, Body, Head, NewHead, NewHead, Body).
head_or_goal(Head, Body, Goal, New, Head, NewBody) :-
    body_goal(Body, Goal, New, NewBody).

% New takes the place of Goal in NewBody.
body_goal(Body, Goal, New, NewBody) :-
    callable(Body),
    (   Body =.. [Name, Left, Right],
        memberchk(Name, [',', ;, ->, *->])
    ->  (   body_goal(Left, Goal, New, NewLeft),
            NewBody =.. [Name, NewLeft, Right]
        ;   body_goal(Right, Goal, New, NewRight),
            NewBody =.. [Name, Left, NewRight]
        )
    ;   Goal = Body,
        NewBody = New
    ).

argument_hole(Term, Argument, Hole, Around) :-
    Term =.. [Name|Arguments],
    append(Before, [Argument|After], Arguments),
    append(Before, [Hole|After], Changed),
    Around =.. [Name|Changed].

% In an argument, a slash is far more likely to hold data together than to divide.
is_sum(Term) :-
    is_arithmetic(Term),
    Term \= _ / _.

where(Place, Where) :-
    (   place_name(Place, Name)
    ->  string_concat("at ", Name, Where)
    ;   Where = "in the query"
    ).

needless_cut(Used, Key, clause(Head, NewBody, Place, Names, []), Hint) :-
    member(Key-Clause, Used),
    Clause = clause(Head, Body, Place, Names, _),
    \+ ( conjuncts(Body, Goals),
         member(Goal, Goals),
         memberchk(Goal, [fail, false])
       ),
    body_goal(Body, !, true, NewBody),
    goal_place(Clause, !, CutPlace),
    where(CutPlace, Where),
    format(string(Hint), "the cut ~w hides an answer: the query succeeds without it.", [Where]).

% Spelling
%
% A name is suspect if it is written only once, and looks like another.

spelling(Program, Key, Mended, Hint) :-
    findall(Name, ( member(_-Clause, Program), name_in(Clause, Name, _, _) ), Repeated),
    msort(Repeated, Sorted),
    clumped(Sorted, Counts),
    length(Counts, Different),
    most_names(Most),
    Different =< Most,
    member(Suspect-1, Counts),
    has_time,
    member(Meant-_, Counts),
    looks_like(Suspect, Meant),
    once(( member(Key-Clause, Program),
           name_in(Clause, Suspect, Meant, Mended)
         )),
    spelling_hint(Program, Counts, Clause, Suspect, Meant, Hint).

% Of two names that are each written once, either could be the wrong one.
spelling_hint(Program, Counts, Clause, Suspect, Meant, Hint) :-
    arg(3, Clause, Place),
    where(Place, Where),
    (   memberchk(Meant-1, Counts)
    ->  once(( member(_-Other, Program),
               name_in(Other, Meant, _, _)
             )),
        arg(3, Other, OtherPlace),
        where(OtherPlace, Elsewhere),
        msort([Where-Suspect, Elsewhere-Meant], [Where1-Name1, Where2-Name2]),
        format(string(Hint), "are ~q ~w and ~q ~w meant to be the same?~nThe query then succeeds.",
               [Name1, Where1, Name2, Where2])
    ;   format(string(Hint), "is ~q ~w meant to be ~q? The query then succeeds.",
               [Suspect, Where, Meant])
    ).

looks_like(One, Other) :-
    (   '$misspelling'(One, Other)
    ->  true
    ;   string(One),
        atom(Other)
    ->  atom_string(Other, One)
    ;   atom(One),
        string(Other),
        atom_string(One, Other)
    ).

% Name is an atom, a string or a functor among the arguments in Clause. Mended has Other instead.
name_in(clause(Head, Body, Place, Names, _), Name, Other, Mended) :-
    '$abridge'(Head-Body, _, true),
    Mended = clause(NewHead, NewBody, Place, Names, []),
    head_or_goal(Head, Body, Goal, New, NewHead, NewBody),
    hole(Goal, Part, Hole, New),
    renamed(Part, Name, Other, Hole).

renamed(Part, Name, Other, Renamed) :-
    (   compound(Part)
    ->  compound_name_arguments(Part, Name, Arguments),
        (   var(Other)
        ->  true
        ;   atom(Other),
            compound_name_arguments(Renamed, Other, Arguments)
        )
    ;   (   atom(Part)
        ;   string(Part)
        )
    ->  Name = Part,
        Renamed = Other
    ).
