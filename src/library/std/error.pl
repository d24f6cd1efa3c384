% Checking arguments, and throwing the standard error terms.

:- module(error,
          [ must_be/2, is_of_type/2, instantiation_error/1, uninstantiation_error/1,
            type_error/2, domain_error/2, existence_error/2, existence_error/3,
            permission_error/3, representation_error/1, resource_error/1, syntax_error/1
          ]).

% A program adds a type of its own with a clause for error:has_type/2.
:- multifile has_type/2.

%!  must_be(+Type, @Term) is det.
%   Throws an error unless Term has Type: integer, nonneg, list(atom), between(1, 9) and so on.

must_be(Type, Term) :-
    (   is_of_type(Type, Term)
    ->  true
    ;   reject(Type, Term)
    ).

reject(var, Term) :-
    !,
    uninstantiation_error(Term).
reject(Type, Term) :-
    element_type(Type, Element),
    !,
    reject_list(Type, Element, Term).
reject(list_or_partial_list, Term) :-
    !,
    type_error(list, Term).
reject(Type, Term) :-
    (   var(Term)
    ;   needs_ground(Type),
        \+ ground(Term)
    ),
    !,
    instantiation_error(Term).
reject(Type, Term) :-
    type_error(Type, Term).

element_type(list, any).
element_type(proper_list, any).
element_type(list(Element), Element).
element_type(list_of(Element), Element).
element_type(chars, char).
element_type(codes, code).

needs_ground(ground).
needs_ground(oneof(_)).

list_tail(List, Tail) :-
    '$skip_list'(_, List, Tail).

reject_list(Type, Element, Term) :-
    list_tail(Term, Tail),
    (   var(Tail)
    ->  instantiation_error(Term)
    ;   Tail == []
    ->  forall(member(Item, Term), must_be(Element, Item))
    ;   type_error(Type, Term)
    ).

%!  is_of_type(+Type, @Term) is semidet.
%   Term has Type, which is one of those that must_be/2 knows.

is_of_type(Type, Term) :-
    (   var(Type)
    ->  instantiation_error(Type)
    ;   has_type(Type, Term)
    ->  true
    ;   \+ clause(has_type(Type, _), _)
    ->  existence_error(type, Type)
    ).

has_type(any, _).
has_type(var, Term) :- var(Term).
has_type(nonvar, Term) :- nonvar(Term).
has_type(atom, Term) :- atom(Term).
has_type(symbol, Term) :- atom(Term).
has_type(atomic, Term) :- atomic(Term).
has_type(constant, Term) :- atomic(Term).
has_type(callable, Term) :- callable(Term).
has_type(compound, Term) :- compound(Term).
has_type(number, Term) :- number(Term).
has_type(integer, Term) :- integer(Term).
has_type(rational, Term) :- rational(Term).
has_type(float, Term) :- float(Term).
has_type(string, Term) :- string(Term).
has_type(ground, Term) :- ground(Term).
has_type(cyclic, Term) :- cyclic_term(Term).
has_type(acyclic, Term) :- \+ cyclic_term(Term).
has_type(stream, Term) :- is_stream(Term).
has_type(list, Term) :- is_list(Term).
has_type(proper_list, Term) :- is_list(Term).
has_type(chars, Term) :- has_type(list(char), Term).
has_type(codes, Term) :- has_type(list(code), Term).
has_type(boolean, Term) :- has_type(oneof([true, false]), Term).
has_type(list_of(Type), Term) :- has_type(list(Type), Term).
has_type(nonneg, Term) :-
    integer(Term),
    Term >= 0.
has_type(positive_integer, Term) :-
    integer(Term),
    Term > 0.
has_type(negative_integer, Term) :-
    integer(Term),
    Term < 0.
has_type(between(Low, High), Term) :-
    (   integer(Low),
        \+ float(High)
    ->  integer(Term)
    ;   number(Term)
    ),
    Term >= Low,
    (   High == infinite
    ->  true
    ;   Term =< High
    ).
has_type(oneof(Choices), Term) :-
    ground(Term),
    \+ \+ memberchk(Term, Choices).
has_type(char, Term) :-
    atom(Term),
    atom_length(Term, 1).
has_type(code, Term) :-
    has_type(between(0, 0x10FFFF), Term).
has_type(pair, Term) :-
    nonvar(Term),
    Term = _-_.
has_type(text, Term) :-
    (   atom(Term)
    ;   string(Term)
    ;   has_type(chars, Term)
    ;   has_type(codes, Term)
    ).
has_type(list(Type), Term) :-
    is_list(Term),
    all_have_type(Term, Type).
has_type(list_or_partial_list, Term) :-
    list_tail(Term, Tail),
    (   var(Tail)
    ;   Tail == []
    ).

all_have_type([], _).
all_have_type([Item|Items], Type) :-
    is_of_type(Type, Item),
    all_have_type(Items, Type).

%!  instantiation_error(@Culprit) is det.
%   Throws the error for an argument that is not bound enough.

instantiation_error(_) :-
    throw(error(instantiation_error, _)).

%!  uninstantiation_error(@Culprit) is det.
%   Throws the error for an argument that should have been unbound.

uninstantiation_error(Culprit) :-
    throw(error(uninstantiation_error(Culprit), _)).

%!  type_error(+Type, @Culprit) is det.
%   Throws the error for an argument of the wrong type.

type_error(Type, Culprit) :-
    throw(error(type_error(Type, Culprit), _)).

%!  domain_error(+Domain, @Culprit) is det.
%   Throws the error for an argument of the right type but with a wrong value.

domain_error(Domain, Culprit) :-
    throw(error(domain_error(Domain, Culprit), _)).

%!  existence_error(+Kind, @Culprit) is det.
%   Throws the error for something that does not exist.

existence_error(Kind, Culprit) :-
    throw(error(existence_error(Kind, Culprit), _)).

%!  existence_error(+Kind, @Culprit, @Place) is det.
%   Throws the error for something that does not exist in Place.

existence_error(Kind, Culprit, Place) :-
    throw(error(existence_error(Kind, Culprit, Place), _)).

%!  permission_error(+Action, +Kind, @Culprit) is det.
%   Throws the error for an action that is not allowed.

permission_error(Action, Kind, Culprit) :-
    throw(error(permission_error(Action, Kind, Culprit), _)).

%!  representation_error(+Limit) is det.
%   Throws the error for a value past a limit of the implementation.

representation_error(Limit) :-
    throw(error(representation_error(Limit), _)).

%!  resource_error(+Resource) is det.
%   Throws the error for running out of Resource.

resource_error(Resource) :-
    throw(error(resource_error(Resource), _)).

%!  syntax_error(+Cause) is det.
%   Throws the error for text that cannot be read.

syntax_error(Cause) :-
    throw(error(syntax_error(Cause), _)).
