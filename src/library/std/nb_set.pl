% Sets that keep their elements on backtracking.
%
% A set is nb_set(Tree). A tree is empty or node(Hash, Term, Left, Right), ordered by hash so
% that it stays shallow whatever the order of insertion.

:- module(nb_set, [empty_nb_set/1, add_nb_set/2, add_nb_set/3, nb_set_to_list/2, size_nb_set/2]).

%!  empty_nb_set(-Set) is det.
%   Set is a new set with no elements.

empty_nb_set(Set) :-
    duplicate_term(nb_set(empty), Set).

%!  add_nb_set(+Term, +Set) is det.
%   Adds a copy of Term to Set, unless a variant of it is there.

add_nb_set(Term, Set) :-
    add_nb_set(Term, Set, _).

%!  add_nb_set(+Term, +Set, ?IsNew) is semidet.
%   As add_nb_set/2, where IsNew says whether Term was missing; false only tests.

add_nb_set(Term, Set, IsNew) :-
    copy_term_nat(Term, Numbered),
    numbervars(Numbered, 0, _),
    term_hash(Numbered, Hash),
    add(Set, 1, Hash, Term, IsNew).

add(Parent, Slot, Hash, Term, IsNew) :-
    arg(Slot, Parent, Tree),
    (   Tree = node(StoredHash, Stored, _, _)
    ->  (   Hash < StoredHash
        ->  add(Tree, 3, Hash, Term, IsNew)
        ;   Term =@= Stored
        ->  IsNew = false
        ;   add(Tree, 4, Hash, Term, IsNew)
        )
    ;   IsNew = true,
        nb_setarg(Slot, Parent, node(Hash, Term, empty, empty))
    ).

%!  nb_set_to_list(+Set, -List) is det.
%   List is the elements of Set, in the standard order.

nb_set_to_list(nb_set(Tree), List) :-
    elements(Tree, Elements, []),
    sort(Elements, List).

elements(empty) -->
    [].
elements(node(_, Term, Left, Right)) -->
    [Term],
    elements(Left),
    elements(Right).

%!  size_nb_set(+Set, -Size) is det.
%   Set has Size elements.

size_nb_set(Set, Size) :-
    nb_set_to_list(Set, List),
    length(List, Size).
