% The clauses that a diagnosis may blame, as their author wrote them.
%
% A rule is rule(Neck, Head, Body), where the neck is :- or -->. It is ground, with '$VAR'(Name)
% for each variable. Changes are a list of Key-Rule, with the keys of library(trials), and with none
% for a rule that is dropped.

:- module(written_rules,
          [ with_rules/2,
            own_rule/2,
            rule_source/4,
            current_rule/3,
            version_of/2,
            probed_version/2,
            leaves/2,
            site_place/2,
            with_variables/3,
            named_variables/2,
            rule_term/2,
            rule_predicate/3,
            written_indicator/2,
            plain_goal/3,
            is_control/1
          ]).

:- use_module(library(phrasing)).
:- use_module(source_terms).
:- use_module(work_limits).

:- meta_predicate
    with_rules(1, 0).

:- dynamic
    stored/3,               % stored(Predicate, Number, Rule)
    source/5.               % source(Predicate, Number, Term, Layout, End)

most_clauses(1000).
most_bytes(10_000).

%!  with_rules(:IsOpen, :Goal) is semidet.
%   Runs Goal once, with a rule for each clause of the user's for which call(IsOpen, Key-Place).

with_rules(IsOpen, Goal) :-
    afresh(maplist(retractall, [stored(_, _, _), source(_, _, _, _, _)]),
           ( forall(open_clause(IsOpen, Key, Clause), ignore(store(Key, Clause))), Goal )).

open_clause(IsOpen, Predicate-Number, Clause) :-
    '$program_predicates'(Predicates),
    member(Predicate-user, Predicates),
    most_clauses(Most),
    '$source_clauses'(Predicate, Most, Clauses),
    nth1(Number, Clauses, Clause),
    Clause = clause(_, _, at(File, Start, End), _, _),
    most_bytes(Bytes),
    End - Start =< Bytes,
    call(IsOpen, (Predicate-Number)-at(File, Start, End)).

% The flag for double quotes may have changed since the clause was read.
store(Key, Clause) :-
    Clause = clause(Head, Body, Place, _, _),
    (   member(Quotes, [string, codes, chars, atom]),
        read_rule(Key, Place, Quotes, Term, Layout-End, Rule, OwnHead-OwnBody),
        OwnHead-OwnBody =@= Head-Body
    ->  true
    ;   read_rule(Key, Place, string, Term, Layout-End, Rule, OwnHead-_),
        OwnHead =@= Head
    ),
    Key = Predicate-Number,
    assertz(stored(Predicate, Number, Rule)),
    assertz(source(Predicate, Number, Term, Layout, End)).

read_rule(Key, Place, Quotes, Term, Layout, Rule, Head-Body) :-
    '$written'(Place, Quotes, Term, Names, Layout),
    maplist(name_variable, Names),
    term_variables(Term, Anonymous),
    maplist(=('$VAR'('_')), Anonymous),
    (   Term =.. [Neck, WrittenHead, WrittenBody],
        memberchk(Neck, [:-, -->])
    ->  Rule = rule(Neck, WrittenHead, WrittenBody)
    ;   Rule = rule(:-, Term, true)
    ),
    clause_of(Key, Rule, clause(Head, Body, _, _, _)).

name_variable(Name = '$VAR'(Name)).

%!  own_rule(?Key, -Rule) is nondet.
%   Rule is in the program as it stands.

own_rule(Predicate-Number, Rule) :-
    stored(Predicate, Number, Rule).

%!  rule_source(+Key, -Term, -Layout, -End) is semidet.
%   A layout is Place-Layouts, with one for each argument. End is just past the full stop.

rule_source(Predicate-Number, Term, Layout, End) :-
    once(source(Predicate, Number, Term, Layout, End)).

%!  current_rule(+Changes, ?Key, -Rule) is nondet.
%   Rule is in the program once Changes are made.

current_rule(Changes, Key, Rule) :-
    (   own_rule(Key, Rule),
        \+ memberchk(Key-_, Changes)
    ;   member(Key-Rule, Changes),
        Rule \== none
    ).

%!  rule_term(+Rule, -Term) is det.
%   Term is Rule as it would be written.

rule_term(rule(Neck, Head, Body), Term) :-
    (   Neck-Body == (:-)-true
    ->  Term = Head
    ;   Term =.. [Neck, Head, Body]
    ).

%!  rule_predicate(+Neck, +Goal, -Indicator) is det.
%   Indicator is the Name/Arity that Goal stands for in a rule with this Neck.

rule_predicate(Neck, Goal, Name/Arity) :-
    functor(Goal, Name, Written),
    (   Neck == (-->)
    ->  Arity is Written + 2
    ;   Arity = Written
    ).

%!  written_indicator(+Predicate, -Indicator) is semidet.
%   Indicator is Name/Arity as the rules of Predicate have it, or Name//Arity for a grammar.

written_indicator(Predicate, Indicator) :-
    once(own_rule(Predicate-_, rule(Neck, Head, _))),
    functor(Head, Name, Arity),
    (   Neck == (-->)
    ->  Indicator = Name//Arity
    ;   Indicator = Name/Arity
    ).

%!  with_variables(+Ground, ?Names, -Term) is det.
%   Term has real variables, and the open list Names has a Name = Variable for each.

with_variables(Ground, Names, Term) :-
    (   Ground = '$VAR'(Name)
    ->  (   Name == '_'
        ->  true
        ;   memberchk(Name = Term, Names)
        )
    ;   compound(Ground)
    ->  Ground =.. [Functor|Parts],
        each_with_variables(Parts, Names, Arguments),
        Term =.. [Functor|Arguments]
    ;   Term = Ground
    ).

each_with_variables([], _, []).
each_with_variables([Part|Parts], Names, [Argument|Arguments]) :-
    with_variables(Part, Names, Argument),
    each_with_variables(Parts, Names, Arguments).

%!  named_variables(+Ground, -Variables) is det.
%   Variables has each occurrence of a variable other than _, from left to right.

named_variables(Ground, Variables) :-
    occurrences([Ground], Variables).

occurrences([], []).
occurrences([Term|Terms], Variables) :-
    (   Term = '$VAR'(Name),
        Name \== '_'
    ->  Variables = [Term|More],
        occurrences(Terms, More)
    ;   Term =.. [_|Parts],
        append(Parts, Terms, Pending),
        occurrences(Pending, Variables)
    ).

% From rules to the clauses of a trial

%!  version_of(+Changes, -Version) is semidet.
%   Version is for install/1. Fails if a rule is none that could be loaded.

version_of(Changes, Version) :-
    foldl(version_part, Changes, Version, []).

version_part(Key-none, [Key-none|Rest], Rest) :-
    !.
version_part(Key-Rule, Version, Rest) :-
    clause_of(Key, Rule, Clause),
    arg(1, Clause, Head),
    functor(Head, Name, Arity),
    Key = (Module:Indicator)-_,
    (   Indicator == Name/Arity
    ->  Version = [Key-Clause|Rest]
    ;   position_among(Module:Name/Arity, Key, Number),
        Version = [Key-none, ((Module:Name/Arity)-Number)-Clause|Rest]
    ).

% A rule whose head is changed joins another predicate, at the place that it has in its file.
position_among(Predicate, Key, Position) :-
    rule_source(Key, _, Place-_, _),
    aggregate_all(count, ( source(Predicate, _, _, Other-_, _), Other @< Place ), Before),
    Key = _-Number,
    Position is Before + 0.5 + Number / 10_000.

clause_of((_:Own/Arity)-_, Rule, clause(Head, Body, none, [], [])) :-
    with_variables(Rule, _, rule(Neck, WrittenHead, WrittenBody)),
    (   Neck == (-->)
    ->  catch(dcg_translate_rule((WrittenHead --> WrittenBody), Clause), error(_, _), fail),
        once(( Clause = (Plain :- Body) ; Clause-true = Plain-Body ))
    ;   Plain = WrittenHead,
        Body = WrittenBody
    ),
    callable(Plain),
    functor(Stored, Own, Arity),
    as_written(Stored, Written),
    (   same_predicate(Plain, Written)
    ->  Plain =.. [_|Arguments],
        Head =.. [Own|Arguments]
    ;   Head = Plain
    ).

% Goals and their sites

%!  is_control(+Body) is semidet.
%   Body joins two others.

is_control(Body) :-
    functor(Body, Name, 2),
    memberchk(Name, [',', ;, '|', ->, *->]).

%!  leaves(+Rule, -Leaves) is det.
%   Leaves has a Neck-Goal for each goal of the body. Inside braces, the neck is :-.

leaves(rule(Neck, _, Body), Leaves) :-
    leaves(Neck, Body, Leaves, []).

leaves(Neck, Body, Leaves, Rest) :-
    (   is_control(Body)
    ->  Body =.. [_, First, Second],
        leaves(Neck, First, Leaves, Middle),
        leaves(Neck, Second, Middle, Rest)
    ;   Neck-Body = (-->)-{Inner}
    ->  leaves(:-, Inner, Leaves, Rest)
    ;   Leaves = [Neck-Body|Rest]
    ).

%!  site_place(+Site, -Place) is semidet.
%   Place is where a site of library(probes) is written.

site_place(site(Key, Number), Place) :-
    own_rule(Key, rule(Neck, _, Body)),
    rule_source(Key, _, Whole-Parts, _),
    (   Number == 0
    ->  Place = Whole
    ;   integer(Number),
        Parts = [_, Layout],
        phrase(leaf_places(Neck, Body, Layout), Places),
        nth1(Number, Places, Place)
    ),
    !.

leaf_places(Neck, Body, Place-Parts) -->
    (   { is_control(Body) }
    ->  { Body =.. [_|Bodies] },
        foldl(leaf_places(Neck), Bodies, Parts)
    ;   { Neck-Body = (-->)-{Inner} }
    ->  foldl(leaf_places(:-), [Inner], Parts)
    ;   [Place]
    ).

%!  probed_version(+Changes, -Version) is semidet.
%   As version_of/2, with probes around every goal of every rule.

probed_version(Changes, Version) :-
    findall(Key-Probed,
            (   current_rule(Changes, Key, Rule),
                Rule \= rule(:-, _, true),
                probed_rule(Key, Rule, Probed)
            ),
            Rules),
    findall(Key-Rule, ( member(Key-Rule, Changes), \+ memberchk(Key-_, Rules) ), Others),
    append(Rules, Others, All),
    version_of(All, Version).

probed_rule(Key, rule(Neck, Head, Body), rule(Neck, Head, (Probed, Finish))) :-
    probed(Key, Neck, Body, Probed, 1, _),
    plain_goal(Neck, probes:finish(Key), Finish).

probed(Key, Neck, Body, Probed, Number, Next) :-
    (   is_control(Body)
    ->  Body =.. [Name|Bodies],
        foldl(probed(Key, Neck), Bodies, Parts, Number, Next),
        Probed =.. [Name|Parts]
    ;   Neck-Body = (-->)-{Inner}
    ->  Probed = {Part},
        probed(Key, :-, Inner, Part, Number, Next)
    ;   Next is Number + 1,
        plain_goal(Neck, probes:reach(site(Key, Number), Body, '$VAR'(Number)), Reach),
        plain_goal(Neck, probes:pass(site(Key, Number), '$VAR'(Number)), Pass),
        Probed = (Reach, Body, Pass)
    ).

%!  plain_goal(+Neck, ?Goal, ?Written) is semidet.
%   Written is how a rule with this Neck calls Goal.

plain_goal(:-, Goal, Goal).
plain_goal(-->, Goal, {Goal}).
