% The interface of the red-black tree library, over the balanced trees of the assoc module.
% Both give the same bounds, so one implementation serves.

:- module(rbtrees,
          [ rb_new/1, rb_empty/1, is_rbtree/1, rb_lookup/3, rb_in/3, rb_insert/4,
            rb_insert_new/4, rb_update/4, rb_update/5, rb_apply/4, rb_delete/3, rb_delete/4,
            rb_min/3, rb_max/3, rb_del_min/4, rb_del_max/4, rb_visit/2, rb_keys/2, rb_size/2,
            rb_map/3, rb_fold/4, list_to_rbtree/2, ord_list_to_rbtree/2
          ]).

:- meta_predicate
    rb_apply(+, +, 2, -),
    rb_map(+, 2, -),
    rb_fold(3, +, +, -).

%!  rb_new(-Tree) is det.
%   Tree is a new, empty tree.

rb_new(Tree) :-
    empty_assoc(Tree).

%!  rb_empty(?Tree) is semidet.
%   Tree has no keys.

rb_empty(Tree) :-
    empty_assoc(Tree).

%!  is_rbtree(@Term) is semidet.
%   Term is a well-formed tree.

is_rbtree(Term) :-
    is_assoc(Term).

%!  rb_lookup(+Key, -Value, +Tree) is semidet.
%   Tree maps Key to Value.

rb_lookup(Key, Value, Tree) :-
    get_assoc(Key, Tree, Value).

%!  rb_in(?Key, ?Value, +Tree) is nondet.
%   Tree maps Key to Value; the keys come in ascending order.

rb_in(Key, Value, Tree) :-
    gen_assoc(Key, Tree, Value).

%!  rb_insert(+Tree, +Key, ?Value, -NewTree) is det.
%   NewTree is Tree with Key mapped to Value.

rb_insert(Tree, Key, Value, NewTree) :-
    put_assoc(Key, Tree, Value, NewTree).

%!  rb_insert_new(+Tree, +Key, ?Value, -NewTree) is semidet.
%   As rb_insert/4, but fails if Tree has Key.

rb_insert_new(Tree, Key, Value, NewTree) :-
    \+ get_assoc(Key, Tree, _),
    put_assoc(Key, Tree, Value, NewTree).

%!  rb_update(+Tree, +Key, ?Value, -NewTree) is semidet.
%   As rb_insert/4, but fails unless Tree has Key.

rb_update(Tree, Key, Value, NewTree) :-
    get_assoc(Key, Tree, _, NewTree, Value).

%!  rb_update(+Tree, +Key, -Old, ?New, -NewTree) is semidet.
%   Tree maps Key to Old, and NewTree maps it to New instead.

rb_update(Tree, Key, Old, New, NewTree) :-
    get_assoc(Key, Tree, Old, NewTree, New).

%!  rb_apply(+Tree, +Key, :Goal, -NewTree) is semidet.
%   NewTree is Tree with the value of Key changed by call(Goal, Old, New).

rb_apply(Tree, Key, Goal, NewTree) :-
    get_assoc(Key, Tree, Old, NewTree, New),
    call(Goal, Old, New).

%!  rb_delete(+Tree, +Key, -NewTree) is semidet.
%   NewTree is Tree without Key.

rb_delete(Tree, Key, NewTree) :-
    del_assoc(Key, Tree, _, NewTree).

%!  rb_delete(+Tree, +Key, -Value, -NewTree) is semidet.
%   NewTree is Tree without Key, which it mapped to Value.

rb_delete(Tree, Key, Value, NewTree) :-
    del_assoc(Key, Tree, Value, NewTree).

%!  rb_min(+Tree, -Key, -Value) is semidet.
%   Key is the smallest key of Tree, which maps it to Value.

rb_min(Tree, Key, Value) :-
    min_assoc(Tree, Key, Value).

%!  rb_max(+Tree, -Key, -Value) is semidet.
%   Key is the largest key of Tree, which maps it to Value.

rb_max(Tree, Key, Value) :-
    max_assoc(Tree, Key, Value).

%!  rb_del_min(+Tree, -Key, -Value, -NewTree) is semidet.
%   NewTree is Tree without its smallest Key, which it maps to Value.

rb_del_min(Tree, Key, Value, NewTree) :-
    del_min_assoc(Tree, Key, Value, NewTree).

%!  rb_del_max(+Tree, -Key, -Value, -NewTree) is semidet.
%   NewTree is Tree without its largest Key, which it maps to Value.

rb_del_max(Tree, Key, Value, NewTree) :-
    del_max_assoc(Tree, Key, Value, NewTree).

%!  rb_visit(+Tree, -Pairs) is det.
%   Pairs is the Key-Value pairs of Tree in ascending order of key.

rb_visit(Tree, Pairs) :-
    assoc_to_list(Tree, Pairs).

%!  rb_keys(+Tree, -Keys) is det.
%   Keys is the keys of Tree in ascending order.

rb_keys(Tree, Keys) :-
    assoc_to_keys(Tree, Keys).

%!  rb_size(+Tree, -Size) is det.
%   Tree has Size keys.

rb_size(Tree, Size) :-
    assoc_to_list(Tree, Pairs),
    length(Pairs, Size).

%!  rb_map(+Tree, :Goal, -NewTree) is nondet.
%   NewTree has the keys of Tree, with values given by call(Goal, Old, New).

rb_map(Tree, Goal, NewTree) :-
    map_assoc(Goal, Tree, NewTree).

%!  rb_fold(:Goal, +Tree, +Start, -End) is nondet.
%   As foldl/4 over the Key-Value pairs of Tree.

rb_fold(Goal, Tree, Start, End) :-
    assoc_to_list(Tree, Pairs),
    foldl(Goal, Pairs, Start, End).

%!  list_to_rbtree(+Pairs, -Tree) is det.
%   Tree holds the Key-Value pairs of Pairs.

list_to_rbtree(Pairs, Tree) :-
    sort(1, @<, Pairs, Sorted),
    ord_list_to_assoc(Sorted, Tree).

%!  ord_list_to_rbtree(+Pairs, -Tree) is det.
%   As list_to_rbtree/2, for pairs that are in ascending order of key.

ord_list_to_rbtree(Pairs, Tree) :-
    ord_list_to_assoc(Pairs, Tree).
