% Priority queues, as pairing heaps. The least priority in the standard order comes out first.
%
% A queue is heap(Tree, Size), where a tree is nil or t(Item, Priority, Subtrees).

:- module(heaps,
          [ empty_heap/1, singleton_heap/3, is_heap/1, add_to_heap/4, get_from_heap/4,
            min_of_heap/3, delete_from_heap/4, heap_size/2, merge_heaps/3, list_to_heap/2,
            heap_to_list/2
          ]).

%!  empty_heap(?Heap) is semidet.
%   Heap has no items.

empty_heap(heap(nil, 0)).

%!  singleton_heap(?Heap, ?Priority, ?Item) is semidet.
%   Heap has only Item, with Priority.

singleton_heap(heap(t(Item, Priority, []), 1), Priority, Item).

%!  is_heap(@Term) is semidet.
%   Term has the form of a heap.

is_heap(Term) :-
    subsumes_term(heap(_, _), Term),
    heap_size(Term, Size),
    integer(Size).

%!  heap_size(+Heap, -Size) is det.
%   Heap has Size items.

heap_size(heap(_, Size), Size).

%!  add_to_heap(+Heap, +Priority, ?Item, -Larger) is det.
%   Larger is Heap with Item added at Priority.

add_to_heap(Heap, Priority, Item, Larger) :-
    singleton_heap(Single, Priority, Item),
    merge_heaps(Heap, Single, Larger).

%!  merge_heaps(+Heap1, +Heap2, -Merged) is det.
%   Merged has the items of both heaps.

merge_heaps(heap(Tree1, Size1), heap(Tree2, Size2), heap(Tree, Size)) :-
    link(Tree1, Tree2, Tree),
    Size is Size1 + Size2.

link(nil, Tree, Tree) :-
    !.
link(Tree, nil, Tree) :-
    !.
link(Left, Right, Tree) :-
    Left = t(LeftItem, LeftPriority, BelowLeft),
    Right = t(RightItem, RightPriority, BelowRight),
    (   LeftPriority @< RightPriority
    ->  Tree = t(LeftItem, LeftPriority, [Right|BelowLeft])
    ;   Tree = t(RightItem, RightPriority, [Left|BelowRight])
    ).

%!  min_of_heap(+Heap, ?Priority, ?Item) is semidet.
%   Item has the least Priority in Heap.

min_of_heap(heap(t(Item, Priority, _), _), Priority, Item).

%!  get_from_heap(+Heap, ?Priority, ?Item, -Rest) is semidet.
%   Item has the least Priority in Heap, and Rest is the heap of the others.

get_from_heap(heap(t(Item, Priority, Subtrees), Size), Priority, Item, heap(Tree, Fewer)) :-
    link_in_pairs(Subtrees, Tree),
    Fewer is Size - 1.

link_in_pairs([], nil).
link_in_pairs([First|Others], Tree) :-
    (   Others = [Second|Rest]
    ->  link(First, Second, Pair),
        link_in_pairs(Rest, Linked),
        link(Pair, Linked, Tree)
    ;   Tree = First
    ).

%!  delete_from_heap(+Heap, -Priority, +Item, -Rest) is semidet.
%   Rest is Heap without Item, which had Priority.

delete_from_heap(Heap, Priority, Item, Rest) :-
    get_from_heap(Heap, Least, First, Others),
    (   Least-First = Priority-Item
    ->  Rest = Others
    ;   delete_from_heap(Others, Priority, Item, Fewer),
        add_to_heap(Fewer, Least, First, Rest)
    ).

%!  list_to_heap(+Pairs, -Heap) is det.
%   Heap has the Priority-Item pairs of Pairs.

list_to_heap(Pairs, Heap) :-
    empty_heap(Empty),
    foldl(add_pair, Pairs, Empty, Heap).

add_pair(Priority-Item, Heap, Larger) :-
    add_to_heap(Heap, Priority, Item, Larger).

%!  heap_to_list(+Heap, -Pairs) is det.
%   Pairs is the Priority-Item pairs of Heap, least priority first.

heap_to_list(Heap, Pairs) :-
    (   get_from_heap(Heap, Priority, Item, Rest)
    ->  Pairs = [Priority-Item|Later],
        heap_to_list(Rest, Later)
    ;   Pairs = []
    ).
