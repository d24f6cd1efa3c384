% Looking up the descriptions that are kept beside the definitions of predicates.

:- module(help, [help/0, help/1, apropos/1]).

%!  help is det.
%   Says how to find out about predicates.

help :-
    format("help(Name) or help(Name/Arity) describes a predicate.~n"),
    format("apropos(Word) lists the predicates whose name or description has Word in it.~n").

%!  help(+What) is det.
%   Prints the mode line and the description of the predicates Name or Name/Arity.

help(What) :-
    must_be(nonvar, What),
    entries(named(What), Entries),
    findall(Function, function(What, Function), Functions),
    (   Entries == [],
        Functions == []
    ->  format("No help for ~q. Try apropos(Word).~n", [What])
    ;   forall(member(Entry, Entries), print_entry(Entry, Entries)),
        forall(distinct(Own, own_rival(Entries, Own)),
               format("The ~q in force is the program's own.~n", [Own])),
        forall(member(Function, Functions),
               format("~q~n    A function that is/2 evaluates.~n", [Function]))
    ).

print_entry(Entry, Entries) :-
    Entry = doc(_, _, Mode, Text, _),
    origin(Entry, Entries, Origin),
    format("~w~w~n    ~w~n", [Mode, Origin, Text]).

% The file matters only where several define the same predicate.
origin(Entry, Entries, Origin) :-
    arg(5, Entry, File),
    (   \+ has_rival(Entry, Entries)
    ->  Origin = ""
    ;   is_in_force(Entry)
    ->  format(string(Origin), "  [~w, in force]", [File])
    ;   format(string(Origin), "  [~w]", [File])
    ).

has_rival(doc(Name, Arity, _, _, File), Entries) :-
    member(doc(Name, Arity, _, _, Other), Entries),
    Other \== File.

is_in_force(doc(Name, Arity, _, _, File)) :-
    functor(Head, Name, Arity),
    predicate_property(user:Head, implementation_module(Module)),
    file_base_name(File, Base),
    file_name_extension(Module, pl, Base).

own_rival(Entries, Name/Arity) :-
    member(doc(Name, Arity, _, _, _), Entries),
    functor(Head, Name, Arity),
    current_predicate(user:Name/Arity),
    predicate_property(user:Head, implementation_module(user)).

function(What, Name/Arity) :-
    (   What = Name/Arity
    ->  true
    ;   Name = What
    ),
    atom(Name),
    member(Arity, [0, 1, 2]),
    functor(Head, Name, Arity),
    current_arithmetic_function(Head).

%!  apropos(+Word) is det.
%   Prints a line for each predicate that has Word in its name or its description.

apropos(Word) :-
    downcase_atom(Word, Lower),
    entries(mentions(Lower), Entries),
    (   Entries == []
    ->  format("Nothing mentions ~w.~n", [Word])
    ;   forall(member(Entry, Entries), print_summary(Entry, Entries))
    ).

print_summary(Entry, Entries) :-
    Entry = doc(Name, Arity, _, Text, _),
    origin(Entry, Entries, Origin),
    format("~w/~w ~t~24|~w~w~n", [Name, Arity, Text, Origin]).

entries(Test, Entries) :-
    '$documentation'(All),
    include(Test, All, Found),
    sort(Found, Entries).

named(What, doc(Name, Arity, _, _, _)) :-
    (   What == Name
    ->  true
    ;   subsumes_term(What, Name/Arity)
    ->  true
    ;   Written is Arity - 2,
        subsumes_term(What, Name//Written)
    ).

mentions(Word, doc(Name, _, _, Text, _)) :-
    atomic_list_concat([Name, Text], ' ', Both),
    downcase_atom(Both, Lower),
    sub_atom(Lower, _, _, _, Word),
    !.
