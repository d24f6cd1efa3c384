% Printing the clauses of predicates.

:- module(listing, [listing/0, listing/1, listing/2]).

:- meta_predicate
    listing(:),
    listing(:, +).

:- '$only_output'([listing/0, listing/1, listing/2]).

%!  listing is det.
%   Prints all of the user's predicates.

listing :-
    matching(_/_, user, Heads),
    maplist(list_predicate(user), Heads).

%!  listing(:What) is det.
%   Prints the clauses of Name, Name/Arity or Name//Arity, or of each of a list of these.

listing(Qualified) :-
    strip_module(Qualified, Module, What),
    must_be(nonvar, What),
    (   is_list(What)
    ->  forall(member(One, What), listing(Module:One))
    ;   indicator(What, Indicator),
        matching(Indicator, Module, Heads),
        Heads \== []
    ->  maplist(list_predicate(Module), Heads)
    ;   existence_error(procedure, What)
    ).

%!  listing(:What, +Options) is det.
%   The same as listing/1. The options have no effect.

listing(What, _) :-
    listing(What).

indicator(Name/Arity, Name/Arity) :-
    !.
indicator(Name//Written, Name/Arity) :-
    !,
    plus(Written, 2, Arity).
indicator(Head, Name/Arity) :-
    must_be(callable, Head),
    (   atom(Head)
    ->  Name = Head
    ;   functor(Head, Name, Arity)
    ).

matching(Name/Arity, Module, Heads) :-
    (   setof(Name/Arity, own(Module, Name, Arity), Indicators)
    ->  true
    ;   findall(Name/Arity, supplied(Module, Name, Arity), Indicators)
    ),
    maplist(pi_head, Indicators, Heads).

own(Module, Name, Arity) :-
    current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity),
    \+ predicate_property(Module:Head, imported_from(_)),
    % The host's own predicates have no clauses to show.
    \+ predicate_property(Module:Head, foreign),
    \+ sub_atom(Name, _, _, 0, ' tabled').

supplied(Module, Name, Arity) :-
    atom(Name),
    between(0, 10, Arity),
    functor(Head, Name, Arity),
    predicate_property(Module:Head, defined).

list_predicate(Context, Head) :-
    (   predicate_property(Context:Head, imported_from(Module))
    ->  true
    ;   Module = Context
    ),
    functor(Head, Name, Arity),
    (   predicate_property(Module:Head, built_in)
    ->  format("%   Built in: ~q~n", [Name/Arity])
    ;   list_declarations(Module:Head),
        current_output(Out),
        forall(source_clause(Module:Head, Body, Names),
               portray_clause(Out, (Head :- Body), [variable_names(Names)]))
    ),
    nl.

list_declarations(Predicate) :-
    findall(Line, declaration(Predicate, Line), Lines),
    forall(member(Keyword-Term, Lines), format(":- ~w ~q.~n", [Keyword, Term])),
    (   Lines == []
    ->  true
    ;   nl
    ).

declaration(Module:Head, Keyword-Name/Arity) :-
    functor(Head, Name, Arity),
    (   tabled(Module:Head, _)
    ->  Keyword = (table)
    ;   member(Keyword, [dynamic, multifile]),
        predicate_property(Module:Head, Keyword)
    ).
declaration(Predicate, (meta_predicate)-Modes) :-
    predicate_property(Predicate, meta_predicate(Modes)).

% The clauses of a tabled predicate are kept under another name.
tabled(Module:Head, Module:Worker) :-
    Head =.. [Name|Arguments],
    atom_concat(Name, ' tabled', Renamed),
    Worker =.. [Renamed|Arguments],
    current_predicate(Renamed, Module:Worker).

source_clause(Predicate, Body, Names) :-
    (   tabled(Predicate, Stored)
    ->  true
    ;   Stored = Predicate
    ),
    clause(Stored, _, Reference),
    '$clause_names'(Reference, Source, Body, Names),
    strip_module(Source, _, Head),
    Stored = _:Head.
