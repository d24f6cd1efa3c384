% What the tests of an assignment demand of a program, besides its answers:
%
%     :- must_define(last/2).
%     :- must_not_use([reverse/2, library(clpfd)]).

:- module(requirements, [must_define/1, must_not_use/1, tests_provide/1, in_submission/1]).

:- dynamic declared/3.          % declared(Kind, Name/Arity, File)

%!  must_define(+Indicators) is det.
%   In a file of tests: the program has to define these predicates itself, without the library's
%   predicates of the same names.

must_define(Indicators) :-
    declare(required, Indicators).

%!  must_not_use(+Indicators) is det.
%   In a file of tests: the program may not call these predicates of the library. An item
%   library(Name) stands for all that the library exports.

must_not_use(Indicators) :-
    declare(forbidden, Indicators).

%!  tests_provide(+Indicators) is det.
%   In a file of tests: gridlog grade gives each submission a copy of these predicates.

tests_provide(Indicators) :-
    declare(provided, Indicators).

%!  in_submission(+Goal) is nondet.
%   In a test: runs Goal beside the program, which under gridlog grade has an engine of its own.

in_submission(Goal) :-
    call(user:Goal).

declare(Kind, Items) :-
    (   prolog_load_context(file, File)
    ->  true
    ;   File = none
    ),
    forall(indicator(Kind, Items, Indicator), assertz(declared(Kind, Indicator, File))).

indicator(Kind, Item, Indicator) :-
    must_be(nonvar, Item),
    (   is_list(Item)
    ->  member(One, Item),
        indicator(Kind, One, Indicator)
    ;   Item = (First, Rest)
    ->  indicator(Kind, [First, Rest], Indicator)
    ;   Item = library(Library),
        Kind == forbidden
    ->  use_module(user:library(Library), []),
        '$module_exports'(Library, Exports),
        member(Indicator, Exports)
    ;   plain_indicator(Item, Indicator)
    ->  must_be_known(Kind, Indicator)
    ;   type_error(predicate_indicator, Item)
    ).

plain_indicator(Name/Arity, Name/Arity) :-
    atom(Name),
    is_of_type(between(0, 255), Arity).
plain_indicator(Name//Written, Name/Arity) :-
    plain_indicator(Name/Written, _),
    Arity is Written + 2.

% A misspelt name would forbid nothing, and nobody would notice.
must_be_known(Kind, Name/Arity) :-
    functor(Head, Name, Arity),
    (   Kind == forbidden,
        \+ predicate_property(Head, defined)
    ->  throw(error(domain_error(library_predicate, Name/Arity), context(must_not_use/1, _)))
    ;   true
    ).

declarations(Kind, Indicators) :-
    findall(Indicator, declared(Kind, Indicator, _), All),
    sort(All, Indicators).

% Each breach is breach(Name/Arity, File, Line, Text), in a program that is loaded with its tests.
breaches(Breaches) :-
    declarations(required, Required),
    declarations(forbidden, Forbidden),
    findall(File, declared(_, _, File), TestFiles),
    '$breaches'(Required, Forbidden, TestFiles, Breaches).
