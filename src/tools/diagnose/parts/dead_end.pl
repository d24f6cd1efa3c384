% Describing the furthest point of a search: the goal that failed there, and why it did.

:- module(dead_end, [dead_end_rows/2]).

:- use_module(library(equations)).
:- use_module(library(phrasing)).
:- use_module(nearest).
:- use_module(purity).
:- use_module(source_terms).
:- use_module(work_limits).

width(76).

% For running a part of the failed goal again.
small_budget(2_000_000).

%!  dead_end_rows(+DeadEnd, -Rows) is det.
%   Rows are Label-Text, and tell of a dead end that watched_outcome/4 has found.

dead_end_rows(none, []).
dead_end_rows(dead_end(Failure, Caller, Path, Cut), Rows) :-
    Failure = failure(Goal, _, _, Place, Names, Domains),
    width(Width),
    (   Caller = caller(CallerGoal)
    ->  true
    ;   CallerGoal = true
    ),
    pairs_keys_values(Domains, Variables, Ranges),
    goal_texts([Goal, CallerGoal|Variables], Names, Width, [Text, CallerText|VariableTexts]),
    maplist(domain_text, VariableTexts, Ranges, DomainTexts),
    phrase(( path_row(Path),
             caller_row(Caller, CallerText),
             goal_rows(Goal, Place, Text),
             domain_row(DomainTexts),
             reason_rows(Failure),
             cut_row(Cut)
           ),
           Rows),
    !.

path_row(Path) -->
    (   { Path = [_, _|_] }
    ->  { maplist(predicate_name, Path, Names),
          shortened(Names, Shown),
          atomic_list_concat(Shown, ' > ', Text)
        },
        [through-Text]
    ;   []
    ).

predicate_name(_:Indicator, Text) :-
    format(string(Text), "~q", [Indicator]).

shortened(Names, Shown) :-
    (   Names = [First, _, _|_],
        append([_, _, _|_], [A, B, C], Names)
    ->  Shown = [First, "...", A, B, C]
    ;   Shown = Names
    ).

caller_row(none, _) -->
    [].
caller_row(caller(_), Text) -->
    ['in the call'-Text].

goal_rows(Goal, Place, Text) -->
    (   { Place = inside(Around),
          place_name(Around, Name),
          source_text(true, Around, Written)
        }
    ->  row(inside, "~w   at ~w", [Written, Name]),
        ['this failed'-Text]
    ;   { place_name(Place, Name) }
    ->  (   { source_text(Goal, Place, Written),
              \+ same_but_for_spaces(Written, Text)
            }
        ->  row('the goal', "~w   at ~w", [Written, Name]),
            ['failed as'-Text]
        ;   row('this failed', "~w   at ~w", [Text, Name])
        )
    ;   ['this failed'-Text]
    ).

same_but_for_spaces(One, Other) :-
    split_string(One, " ", "", OneParts),
    split_string(Other, " ", "", OtherParts),
    atomics_to_string(OneParts, Bare),
    atomics_to_string(OtherParts, Bare).

% The place of a negation is that of the first goal inside it.
source_text(Goal, Place, Text) :-
    '$place_text'(Place, Source),
    clipped(Source, Written),
    (   Goal = (\+ Inner)
    ->  \+ memberchk(Inner, [(_, _), (_ ; _), (_ -> _), \+ _]),
        string_concat("\\+ ", Written, Text)
    ;   Text = Written
    ).

clipped(Text, Clipped) :-
    (   sub_string(Text, 0, 60, Left, Start),
        Left > 4
    ->  string_concat(Start, " ...", Clipped)
    ;   Clipped = Text
    ).

domain_text(Variable, Domain, Text) :-
    range_text(Domain, Ranges),
    format(string(Whole), "~w in ~w", [Variable, Ranges]),
    clipped(Whole, Text).

% The operators of library(clpfd) may not be in force.
range_text(Domain, Text) :-
    (   Domain =.. [Operator, Left, Right]
    ->  range_text(Left, LeftText),
        range_text(Right, RightText),
        atomic_list_concat([LeftText, Operator, RightText], Text)
    ;   Text = Domain
    ).

domain_row([]) -->
    [].
domain_row([First|Others]) -->
    { atomic_list_concat([First|Others], ', ', Text) },
    [where-Text].

cut_row(Cut) -->
    (   { place_name(Cut, Name) }
    ->  { format(string(Text), "the cut at ~w, which ruled out any other way", [Name]) },
        [after-Text]
    ;   []
    ).

reason_rows(failure(Goal, Module, program, _, Names, _)) -->
    { predicate_of(Module, Goal, Predicate),
      predicate_text(Goal, Name)
    },
    (   { is_tabled(Predicate) }
    ->  [because-"its table holds no answer"]
    ;   { predicate_clauses(Predicate, Clauses) }
    ->  clause_rows(Clauses, Goal, Name, Names)
    ;   row(because, "none of the clauses of ~w matches", [Name])
    ).
reason_rows(failure(Goal, Module, library, _, Names, _)) -->
    (   { negated(Goal, Inner) }
    ->  proof_rows(Module:Inner, Names)
    ;   { failing_item(Goal, Module, Call) }
    ->  { (   Call =.. [>>, Parameters, Body|Arguments]
          ->  Shown =.. [call, Parameters>>Body|Arguments]
          ;   Shown = Call
          ),
          goal_text(Shown, Names, 66, Text)
        },
        row(because, "~w fails", [Text])
    ;   { Goal = (Left = Right),
          clash_text(Left, Right, Names, Text)
        }
    ->  [because-Text]
    ;   { plain_reason(Goal, Text) }
    ->  [because-Text]
    ;   { holds_unconstrained(Goal, Module) }
    ->  [because-"the constraints on its variables rule that out"]
    ;   { other_result(Goal, Module, Result) }
    ->  { goal_text(Result, Names, 56, Text) },
        row(because, "its last argument comes out as ~w", [Text])
    ;   []
    ).

row(Label, Format, Arguments) -->
    { format(string(Text), Format, Arguments) },
    [Label-Text].

is_tabled(Module:Name/Arity) :-
    atom_concat(Name, ' tabled', Worker),
    current_predicate(Module:Worker/Arity).

clause_rows([], _, Name, _) -->
    row(because, "~w has no clauses", [Name]).
clause_rows(Clauses, Goal, Name, Names) -->
    { nearest_clause(Goal, Names, Clauses, clause(Head, _, Place, HeadNames, _), Difference),
      goal_text(Head, HeadNames, 56, HeadText),
      place_label(Place, "   at ~w", Where)
    },
    row(because, "no clause of ~w matches", [Name]),
    row(nearest, "~w~w", [HeadText, Where]),
    [''-Difference].
clause_rows(_, Goal, Name, _) -->
    (   { ground(Goal) }
    ->  row(because, "no clause of ~w matched at that moment", [Name])
    ;   row(because, "no clause of ~w matched, given the constraints and clauses of the moment",
            [Name])
    ).

negated(\+ Goal, Goal).
negated(not(Goal), Goal).

% What a negation denies is proved again, so that its witness and its first reasons can be shown.
proof_rows(Goal, Names) -->
    (   { small_budget(Calls),
          bounded(proofs:proof(Goal, Tree), Calls, succeeded),
          Tree = proof(Proved, Reason, Below)
        }
    ->  { goal_text(Proved, Names, 60, Text) },
        (   { Reason = clause(File, Line) }
        ->  { line_name(File, Line, Name) },
            row(because, "~w holds, by ~w", [Text, Name]),
            support_row(Below, Names)
        ;   row(because, "~w holds", [Text])
        )
    ;   []
    ).

support_row([], _) -->
    [].
support_row([Proof|Proofs], Names) -->
    { maplist(arg(1), [Proof|Proofs], Goals),
      length(Goals, Count),
      Width is max(30, 76 // Count),
      goal_texts(Goals, Names, Width, Texts),
      shortened(Texts, Shown),
      atomic_list_concat(Shown, ', ', Text)
    },
    [since-Text].

% The goals that maplist/2 calls in the library pass no ports.
failing_item(Goal, Module, Call) :-
    Goal =.. [maplist, Closure, Items|Others],
    is_list(Items),
    callable(Closure),
    Closure =.. Start,
    nth1(Number, Items, Item),
    maplist(nth1(Number), Others, OtherItems),
    append(Start, [Item|OtherItems], Whole),
    Call =.. Whole,
    '$goal_kind'(Call, Module, library, _),
    goal_class(Module, Call, pure),
    small_budget(Calls),
    bounded(\+ \+ Module:Call, Calls, failed),
    !.

% The goal of a dead end is a copy that has no constraints.
holds_unconstrained(Goal, Module) :-
    \+ ground(Goal),
    \+ goal_class(Module, Goal, effect(_)),
    \+ predicate_property(Module:Goal, meta_predicate(_)),
    small_budget(Calls),
    bounded(\+ \+ Module:Goal, Calls, succeeded).

other_result(Goal, Module, Result) :-
    Goal =.. [Name|Arguments],
    \+ current_op(700, _, Name),
    \+ goal_class(Module, Goal, effect(_)),
    append([First|Inputs], [Wanted], Arguments),
    nonvar(Wanted),
    append([First|Inputs], [Result], Opened),
    Open =.. [Name|Opened],
    small_budget(Calls),
    bounded(findall(Result, limit(2, Module:Open), Results), Calls, succeeded),
    Results = [Result],
    ground(Result).

plain_reason(Left \= Right, Text) :-
    Left \== Right,
    Text = "\\= fails whenever its sides could still be made equal".
plain_reason(Left == Right, "== only compares, and never gives a variable a value") :-
    \+ Left \= Right.
plain_reason(Goal, Text) :-
    Goal =.. [Name, Left, Right],
    (   Name == is
    ->  number(Left),
        Format = "the right side comes to ~w",
        Values = [RightValue]
    ;   memberchk(Name, [<, >, =<, >=, =:=, =\=]),
        \+ maplist(number, [Left, Right]),
        Format = "its sides come to ~w and ~w",
        Values = [LeftValue, RightValue]
    ),
    catch(( LeftValue is Left, RightValue is Right ), error(_, _), fail),
    goal_texts(Values, [], 30, Texts),
    format(string(Text), Format, Texts).
plain_reason(Goal, "its list has the same variable twice") :-
    Goal =.. [Name, List],
    memberchk(Name, [all_different, all_distinct, fd_all_different]),
    is_list(List),
    include(var, List, Variables),
    \+ is_set(Variables).
plain_reason(Goal, "no choice of values meets all the constraints") :-
    functor(Goal, Name, _),
    memberchk(Name, [label, labeling, fd_labeling]).
