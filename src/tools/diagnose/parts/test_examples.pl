% Unit tests as examples for a diagnosis.

:- module(test_examples, [test_examples/2, test_files/1, is_under_test/2]).

:- use_module(library(plunit), []).
:- use_module(library(plunit_judge), []).
:- use_module(guards).
:- use_module(trials).

most_instances(12).

%!  test_examples(+Verdicts, -Examples) is det.
%   Examples has a test(Name, Endings)-Example for each test that has run, and Verdicts a
%   verdict(File, Line, Status, Got) for each run of one. Copies must be standing in.

test_examples(Verdicts, Examples) :-
    findall(test(Name, Endings)-Example,
            (   unit_test(Module, UnitOptions, test(Name, File, Line, Options, Body, Names)),
                setof(Ending, ending(Verdicts, File, Line, Ending), Endings),
                \+ memberchk(blocked(_), Options),
                instance(Module, Options),
                append(UnitOptions, Options, All),
                test_example(Module, All, Body, Names, Example)
            ),
            Examples).

ending(Verdicts, File, Line, Ending) :-
    member(verdict(File, Line, Status, Got), Verdicts),
    Status \== skipped,
    (   member(Words, ["time limit", "memory", "never seem to end", "flood"]),
        sub_string(Got, _, _, _, Words)
    ->  Ending = endless
    ;   Ending = Status
    ).

unit_test(Module, Options, Test) :-
    plunit:unit(Unit, Options),
    atom_concat(plunit_, Unit, Module),
    plunit:stored_test(Module, Test).

instance(Module, Options) :-
    (   memberchk(forall(Generator), Options)
    ->  guarded_goal(Module, Generator, Guarded),
        most_instances(Most),
        attempt(findall(Generator, limit(Most, Guarded), All), 200_000, succeeded),
        member(Generator, All)
    ;   true
    ).

test_example(Module, Options, Body, Names, example(Module, Goal, Expectation, Names)) :-
    reverse(Options, Backwards),
    foldl(after_setup, Backwards, Body, Goal),
    convlist(plunit_judge:expectation, Options, Stated),
    expectation(Stated, Expectation).

after_setup(Option, Body, Goal) :-
    (   subsumes_term(setup(_), Option)
    ->  Option = setup(Setup),
        Goal = (once(Setup), Body)
    ;   Goal = Body
    ).

expectation(Stated, answers(Arrange, Comparison, Template, List)) :-
    memberchk(answers(Arrange, Check), Stated),
    !,
    Check =.. [Comparison, Template, List],
    is_list(List).
expectation(Stated, Expectation) :-
    member(Expectation, [fails, throws(_)]),
    memberchk(Expectation, Stated),
    !.
expectation(Stated, holds(Check)) :-
    maplist(arg(1), Stated, Checks),
    (   Checks == []
    ->  Check = true
    ;   comma_list(Check, Checks)
    ).

%!  test_files(-Files) is det.
%   Files hold tests and their helpers. A file with tests is the program if it has most of that.

test_files(Files) :-
    findall(File, unit_test(_, _, test(_, File, _, _, _, _)), Repeated),
    sort(Repeated, WithTests),
    '$program_predicates'(Predicates),
    findall(File,
            (   member(Predicate-user, Predicates),
                '$source_clauses'(Predicate, 1000, [clause(_, _, Place, _, _)|_]),
                is_under_test([], (Predicate-1)-Place),
                place_line(Place, File, _)
            ),
            Homes),
    exclude(is_among(WithTests), Homes, Elsewhere),
    include(is_test_file(Homes, Elsewhere), WithTests, Files).

is_among(Files, File) :-
    memberchk(File, Files).

is_test_file(Homes, Elsewhere, File) :-
    Elsewhere \== [],
    (   file_base_name(File, Name),
        member(Part, ['.plt', test, spec]),
        sub_atom(Name, _, _, _, Part)
    ->  true
    ;   occurrences_of_var(File, Homes, Own),
        length(Elsewhere, Others),
        Own =< Others
    ).

%!  is_under_test(+TestFiles, +Clause) is semidet.
%   The clause with this Key-Place is no part of the tests.

is_under_test(Files, ((Module:_)-_)-Place) :-
    \+ sub_atom(Module, 0, _, _, plunit_),
    place_line(Place, File, _),
    \+ memberchk(File, Files).
