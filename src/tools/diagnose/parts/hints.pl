% The usual mistakes that a dead end looks like. Unlike a repair, a hint has not been tried.

:- module(hints, [dead_end_hints/3]).

:- use_module(library(phrasing)).
:- use_module(near_miss).
:- use_module(nearest).
:- use_module(source_terms).

%!  dead_end_hints(+DeadEnd, +Query, -Hints) is det.
%   Hints has the likeliest mistake, if any, behind a dead end that Query has reached.

dead_end_hints(DeadEnd, Query, Hints) :-
    findall(Hint, once(( stray_hint(DeadEnd, Query, Hint) ; hint(DeadEnd, Hint) )), Hints).

% The innermost comes first.
involved(dead_end(failure(Goal, Module, Kind, _, _, _), _, Path, _), Predicate) :-
    (   Kind == program,
        predicate_of(Module, Goal, Predicate)
    ;   reverse(Path, Callers),
        member(Predicate, Callers)
    ).

stray_hint(DeadEnd, Query, Hint) :-
    involved(DeadEnd, Predicate),
    near_miss(Predicate, Query, Stray, Place),
    place_name(Place, Where),
    Predicate = _:Meant,
    format(string(Hint), "nothing calls ~q, at ~w. Is it meant to be ~q?", [Stray, Where, Meant]).

hint(DeadEnd, Hint) :-
    DeadEnd = dead_end(failure(Goal, _, _, _, _, _), _, _, _),
    once(involved(DeadEnd, Predicate)),
    predicate_clauses(Predicate, Clauses),
    include(is_grammar_rule, Clauses, Rules),
    compound(Goal),
    arg(_, Goal, Input),
    subsumes_term([_|_], Input),
    Input = [Word|_],
    (   atom(Word)
    ;   string(Word)
    ),
    string_concat("\"", Word, Quoted),
    member(clause(_, _, Place, _, _), Rules),
    '$place_text'(Place, Source),
    sub_string(Source, _, _, _, Quoted),
    place_name(Place, Where),
    format(string(Hint),
           "the double quotes at ~w stand for character codes, but the list has ~q.~n\c
            To match that item, a grammar rule says [~q].", [Where, Word, Word]).
hint(dead_end(failure(Goal, Module, _, _, _, _), _, Path, _), Hint) :-
    predicate_of(Module, Goal, Own),
    member(Predicate, [Own|Path]),
    memberchk(Predicate, Path),
    lacks_base_case(Predicate),
    Predicate = _:Name,
    format(string(Hint), "every clause of ~q calls ~q again, so it needs a base case.",
           [Name, Name]).
hint(dead_end(failure(Left is _, _, _, Place, _, _), _, _, _), Hint) :-
    number(Left),
    '$place_text'(Place, Source),
    catch(term_string(Variable is Sum, Source), error(_, _), fail),
    var(Variable),
    occurrences_of_var(Variable, Sum, Count),
    Count > 0,
    Hint = "a variable never changes its value, so the result needs a new variable.".
hint(dead_end(failure(Goal, _, Kind, _, _, _), _, _, _), Hint) :-
    (   Kind == program
    ->  compound(Goal),
        arg(_, Goal, Sum),
        is_sum_of_numbers(Sum)
    ;   Goal =.. [Name, Left, Right],
        memberchk(Name, [=, ==]),
        permutation([Left, Right], [Other, Sum]),
        is_sum_of_numbers(Sum),
        (   number(Other)
        ;   is_sum_of_numbers(Other),
            catch(Other =:= Sum, error(_, _), fail)
        )
    ),
    goal_text(Sum, [], 30, Text),
    format(string(Hint), "~w is a term, not a number. Only is/2 and the comparisons work it out.",
           [Text]).
hint(dead_end(failure(Goal, Module, program, _, Names, _), caller(Caller), _, _), Hint) :-
    predicate_of(Module, Goal, Predicate),
    predicate_of(Module, Caller, Predicate),
    predicate_clauses(Predicate, Clauses),
    arg(Number, Goal, End),
    End == [],
    arg(Number, Caller, Before),
    Before \== [],
    \+ ( member(clause(Head, _, _, _, _), Clauses),
         arg(Number, Head, [])
       ),
    exclude(is_recursive, Clauses, Bases),
    base_case_hint(Bases, Caller, Names, Hint).

% Last is the last goal that had any list left, which is where a base case should have applied.
base_case_hint([], _, _, Hint) :-
    Hint = "the recursion has run out of list. If it should succeed there, add a base case for [].".
base_case_hint(Bases, Last, Names, Hint) :-
    (   nearest_clause(Last, Names, Bases, Base, Reason)
    ->  Verdict = "does not match"
    ;   member(Base, Bases),
        \+ Base \= clause(Last, _, _, _, _)
    ->  Verdict = "does not prove",
        Reason = "its head matches, but its body fails"
    ),
    Base = clause(Head, _, Place, HeadNames, _),
    place_name(Place, Where),
    goal_text(Head, HeadNames, 40, HeadText),
    goal_text(Last, Names, 40, LastText),
    format(string(Hint), "the list ran out, and the base case ~w at ~w~n~w ~w: ~w.",
           [HeadText, Where, Verdict, LastText, Reason]).

% X/Y/Value and Key-Value are data as often as not, so only + and * and "minus 1" count.
is_sum_of_numbers(Term) :-
    ground(Term),
    is_arithmetic(Term),
    (   Term = _ - Right
    ->  Right == 1
    ;   Term \= _ / _
    ).
