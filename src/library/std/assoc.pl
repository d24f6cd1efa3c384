% Association lists: maps from keys to values, as AVL trees.
%
% A tree is t, or t(Key, Value, Lean, Left, Right), where Lean is <, - or > as the left
% side is deeper than, as deep as or shallower than the right.

:- module(assoc,
          [ empty_assoc/1, is_assoc/1, get_assoc/3, get_assoc/5, gen_assoc/3, put_assoc/4,
            list_to_assoc/2, ord_list_to_assoc/2, assoc_to_list/2, assoc_to_keys/2,
            assoc_to_values/2, min_assoc/3, max_assoc/3, map_assoc/2, map_assoc/3,
            del_assoc/4, del_min_assoc/4, del_max_assoc/4
          ]).

:- meta_predicate
    map_assoc(1, ?),
    map_assoc(2, ?, ?).

%!  empty_assoc(?Assoc) is semidet.
%   Assoc has no keys.

empty_assoc(t).

%!  is_assoc(@Term) is semidet.
%   Term is a balanced tree with its keys in order.

is_assoc(Term) :-
    depth(Term, _),
    assoc_to_keys(Term, Keys),
    is_ordset(Keys).

depth(Tree, Depth) :-
    nonvar(Tree),
    (   Tree = t(_, _, Lean, Left, Right)
    ->  depth(Left, LeftDepth),
        depth(Right, RightDepth),
        abs(LeftDepth - RightDepth) =< 1,
        lean(LeftDepth, RightDepth, Lean),
        Depth is max(LeftDepth, RightDepth) + 1
    ;   Tree == t,
        Depth = 0
    ).

lean(LeftDepth, RightDepth, Lean) :-
    (   LeftDepth > RightDepth
    ->  Lean = (<)
    ;   LeftDepth < RightDepth
    ->  Lean = (>)
    ;   Lean = (-)
    ).

require_assoc(Term) :-
    (   var(Term)
    ->  instantiation_error(Term)
    ;   Term = t(_, _, _, _, _)
    ->  true
    ;   Term == t
    ->  true
    ;   type_error(assoc, Term)
    ).

%!  get_assoc(+Key, +Assoc, -Value) is semidet.
%   Assoc maps Key to Value.

get_assoc(Key, Assoc, Value) :-
    require_assoc(Assoc),
    find(Assoc, Key, Value).

find(Assoc, Key, Value) :-
    '$assoc_find'(Assoc, Key, Value).

%!  get_assoc(+Key, +Assoc, ?Value, -NewAssoc, ?NewValue) is semidet.
%   Assoc maps Key to Value, and NewAssoc differs only in mapping it to NewValue.

get_assoc(Key, Assoc, Value, NewAssoc, NewValue) :-
    get_assoc(Key, Assoc, Value),
    put_assoc(Key, Assoc, NewValue, NewAssoc).

%!  gen_assoc(?Key, +Assoc, ?Value) is nondet.
%   Assoc maps Key to Value; the keys come in ascending order.

gen_assoc(Key, Assoc, Value) :-
    (   ground(Key)
    ->  get_assoc(Key, Assoc, Value)
    ;   require_assoc(Assoc),
        entry(Assoc, Key, Value)
    ).

entry(t(Here, Stored, _, Left, Right), Key, Value) :-
    (   entry(Left, Key, Value)
    ;   Key = Here,
        Value = Stored
    ;   entry(Right, Key, Value)
    ).

%!  put_assoc(+Key, +Assoc, +Value, -NewAssoc) is det.
%   NewAssoc is Assoc with Key mapped to Value.

put_assoc(Key, Assoc, Value, NewAssoc) :-
    require_assoc(Assoc),
    insert(Assoc, Key, Value, Tree, _),
    NewAssoc = Tree.

insert(t, Key, Value, t(Key, Value, -, t, t), changed).
insert(t(K, V, Lean, Left, Right), Key, Value, Tree, Depth) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  insert(Left, Key, Value, NewLeft, Below),
        after_growth(Below, <, t(K, V, Lean, NewLeft, Right), Tree, Depth)
    ;   Order == (>)
    ->  insert(Right, Key, Value, NewRight, Below),
        after_growth(Below, >, t(K, V, Lean, Left, NewRight), Tree, Depth)
    ;   Tree = t(K, Value, Lean, Left, Right),
        Depth = same
    ).

after_growth(same, _, Tree, Tree, same).
after_growth(changed, Side, Node, Tree, Depth) :-
    tilt(Side, Node, Tree),
    (   arg(3, Tree, -)
    ->  Depth = same
    ;   Depth = changed
    ).

% Side is the one that did not shrink.
after_shrinking(same, _, Tree, Tree, same).
after_shrinking(changed, Side, Node, Tree, Depth) :-
    tilt(Side, Node, Tree),
    (   arg(3, Tree, -)
    ->  Depth = changed
    ;   Depth = same
    ).

% Side of the node has become one level deeper against the other than its Lean says.
tilt(Side, t(K, V, Lean, Left, Right), Tree) :-
    (   Lean == (-)
    ->  Tree = t(K, V, Side, Left, Right)
    ;   Lean \== Side
    ->  Tree = t(K, V, -, Left, Right)
    ;   Side == (<)
    ->  Left = t(LK, LV, LeftLean, Outer, Inner),
        lift_left(LeftLean, LK, LV, Outer, Inner, K, V, Right, Tree)
    ;   Right = t(RK, RV, RightLean, Inner, Outer),
        lift_right(RightLean, K, V, Left, RK, RV, Inner, Outer, Tree)
    ).

% In the rotations, the keys K1, K2, K3 and the subtrees A, B, C, D are in ascending order.
lift_left(<, K1, V1, A, B, K2, V2, C, t(K1, V1, -, A, t(K2, V2, -, B, C))).
lift_left(-, K1, V1, A, B, K2, V2, C, t(K1, V1, >, A, t(K2, V2, <, B, C))).
lift_left(>, K1, V1, A, t(K2, V2, Lean, B, C), K3, V3, D, Tree) :-
    shared_lean(Lean, LeftLean, RightLean),
    Tree = t(K2, V2, -, t(K1, V1, LeftLean, A, B), t(K3, V3, RightLean, C, D)).

lift_right(>, K1, V1, A, K2, V2, B, C, t(K2, V2, -, t(K1, V1, -, A, B), C)).
lift_right(-, K1, V1, A, K2, V2, B, C, t(K2, V2, <, t(K1, V1, >, A, B), C)).
lift_right(<, K1, V1, A, K3, V3, t(K2, V2, Lean, B, C), D, Tree) :-
    shared_lean(Lean, LeftLean, RightLean),
    Tree = t(K2, V2, -, t(K1, V1, LeftLean, A, B), t(K3, V3, RightLean, C, D)).

shared_lean(<, -, >).
shared_lean(-, -, -).
shared_lean(>, <, -).

%!  del_assoc(+Key, +Assoc, ?Value, -NewAssoc) is semidet.
%   Assoc maps Key to Value, and NewAssoc is Assoc without Key.

del_assoc(Key, Assoc, Value, NewAssoc) :-
    require_assoc(Assoc),
    remove(Assoc, Key, Value, Tree, _),
    NewAssoc = Tree.

remove(t(K, V, Lean, Left, Right), Key, Value, Tree, Depth) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  remove(Left, Key, Value, NewLeft, Below),
        after_shrinking(Below, >, t(K, V, Lean, NewLeft, Right), Tree, Depth)
    ;   Order == (>)
    ->  remove(Right, Key, Value, NewRight, Below),
        after_shrinking(Below, <, t(K, V, Lean, Left, NewRight), Tree, Depth)
    ;   Value = V,
        join(Lean, Left, Right, Tree, Depth)
    ).

join(Lean, Left, Right, Tree, Depth) :-
    (   Left == t
    ->  Tree = Right,
        Depth = changed
    ;   remove_max(Left, K, V, NewLeft, Below),
        after_shrinking(Below, >, t(K, V, Lean, NewLeft, Right), Tree, Depth)
    ).

%!  del_min_assoc(+Assoc, ?Key, ?Value, -NewAssoc) is semidet.
%   NewAssoc is Assoc without its smallest Key, which it maps to Value.

del_min_assoc(Assoc, Key, Value, NewAssoc) :-
    remove_min(Assoc, Key, Value, Tree, _),
    NewAssoc = Tree.

remove_min(t(K, V, Lean, Left, Right), Key, Value, Tree, Depth) :-
    (   Left == t
    ->  Key-Value = K-V,
        Tree = Right,
        Depth = changed
    ;   remove_min(Left, Key, Value, NewLeft, Below),
        after_shrinking(Below, >, t(K, V, Lean, NewLeft, Right), Tree, Depth)
    ).

%!  del_max_assoc(+Assoc, ?Key, ?Value, -NewAssoc) is semidet.
%   NewAssoc is Assoc without its largest Key, which it maps to Value.

del_max_assoc(Assoc, Key, Value, NewAssoc) :-
    remove_max(Assoc, Key, Value, Tree, _),
    NewAssoc = Tree.

remove_max(t(K, V, Lean, Left, Right), Key, Value, Tree, Depth) :-
    (   Right == t
    ->  Key-Value = K-V,
        Tree = Left,
        Depth = changed
    ;   remove_max(Right, Key, Value, NewRight, Below),
        after_shrinking(Below, <, t(K, V, Lean, Left, NewRight), Tree, Depth)
    ).

%!  min_assoc(+Assoc, -Key, -Value) is semidet.
%   Key is the smallest key of Assoc, which maps it to Value.

min_assoc(Assoc, Key, Value) :-
    nonvar(Assoc),
    Assoc = t(K, V, _, Left, _),
    (   Left == t
    ->  Key-Value = K-V
    ;   min_assoc(Left, Key, Value)
    ).

%!  max_assoc(+Assoc, -Key, -Value) is semidet.
%   Key is the largest key of Assoc, which maps it to Value.

max_assoc(Assoc, Key, Value) :-
    nonvar(Assoc),
    Assoc = t(K, V, _, _, Right),
    (   Right == t
    ->  Key-Value = K-V
    ;   max_assoc(Right, Key, Value)
    ).

%!  list_to_assoc(+Pairs, -Assoc) is det.
%   Assoc holds the Key-Value pairs of Pairs, in which no key may occur twice.

list_to_assoc(Pairs, Assoc) :-
    keysort(Pairs, Sorted),
    (   ascending_to_assoc(Sorted, Tree)
    ->  Assoc = Tree
    ;   domain_error(unique_key_pairs, Pairs)
    ).

%!  ord_list_to_assoc(+Pairs, -Assoc) is det.
%   As list_to_assoc/2, for pairs that are in ascending order of key.

ord_list_to_assoc(Pairs, Assoc) :-
    (   ascending_to_assoc(Pairs, Tree)
    ->  Assoc = Tree
    ;   domain_error(key_ordered_pairs, Pairs)
    ).

ascending_to_assoc(Pairs, Tree) :-
    sort(1, @<, Pairs, Distinct),
    Distinct == Pairs,
    length(Pairs, Size),
    build(Size, Pairs, [], Tree, _).

build(0, Pairs, Pairs, t, 0) :-
    !.
build(Size, Pairs, Rest, t(Key, Value, Lean, Left, Right), Depth) :-
    LeftSize is Size // 2,
    RightSize is Size - LeftSize - 1,
    build(LeftSize, Pairs, [Key-Value|Later], Left, LeftDepth),
    build(RightSize, Later, Rest, Right, RightDepth),
    lean(LeftDepth, RightDepth, Lean),
    Depth is LeftDepth + 1.

%!  assoc_to_list(+Assoc, -Pairs) is det.
%   Pairs is the Key-Value pairs of Assoc in ascending order of key.

assoc_to_list(Assoc, Pairs) :-
    entries(Assoc, Pairs, []).

entries(t, Pairs, Pairs).
entries(t(Key, Value, _, Left, Right), Pairs, Tail) :-
    entries(Left, Pairs, [Key-Value|Later]),
    entries(Right, Later, Tail).

%!  assoc_to_keys(+Assoc, -Keys) is det.
%   Keys is the keys of Assoc in ascending order.

assoc_to_keys(Assoc, Keys) :-
    assoc_to_list(Assoc, Pairs),
    pairs_keys(Pairs, Keys).

%!  assoc_to_values(+Assoc, -Values) is det.
%   Values is the values of Assoc in ascending order of their keys.

assoc_to_values(Assoc, Values) :-
    assoc_to_list(Assoc, Pairs),
    pairs_values(Pairs, Values).

%!  map_assoc(:Test, +Assoc) is nondet.
%   Test holds for each value of Assoc.

map_assoc(Test, Assoc) :-
    assoc_to_values(Assoc, Values),
    maplist(Test, Values).

%!  map_assoc(:Goal, +Assoc, -Mapped) is nondet.
%   Mapped has the keys of Assoc, with values given by call(Goal, Old, New).

map_assoc(Goal, Assoc, Mapped) :-
    map_values(Assoc, Goal, Mapped).

map_values(t, _, t).
map_values(t(Key, Old, Lean, Left, Right), Goal, t(Key, New, Lean, NewLeft, NewRight)) :-
    map_values(Left, Goal, NewLeft),
    call(Goal, Old, New),
    map_values(Right, Goal, NewRight).
