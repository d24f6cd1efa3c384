% Ordered sets, association lists, heaps, graphs, options and random choices.

letters(Assoc) :-
    list_to_assoc([b-2, a-1, c-3], Assoc).

graph([a-[b, c], b-[d], c-[d], d-[]]).

% After each of many random changes, the tree is balanced and agrees with an ordered set.
assoc_follows_set(Seed) :-
    set_random(seed(Seed)),
    findall(Key, ( between(1, 300, _), random_between(1, 40, Key) ), Keys),
    empty_assoc(Empty),
    foldl(toggle, Keys, Empty-[], _).

toggle(Key, Assoc-Set, NewAssoc-NewSet) :-
    (   del_assoc(Key, Assoc, _, NewAssoc)
    ->  ord_selectchk(Key, Set, NewSet)
    ;   put_assoc(Key, Assoc, present, NewAssoc),
        ord_add_element(Set, Key, NewSet)
    ),
    is_assoc(NewAssoc),
    assoc_to_keys(NewAssoc, NewSet).

case(list_to_ord_set([b, a, b], S), S == [a, b]).
case(is_ordset([a, a]), fails).
case(ord_memberchk(b, [a, b]), det(true)).
case(ord_memberchk(_, [a, b]), fails).
case(ord_add_element([a, c], b, S), det(S == [a, b, c])).
case(ord_del_element([a, b], a, S), det(S == [b])).
case(ord_union([a, c], [b, c, d], S), det(S == [a, b, c, d])).
case(ord_union([[b], [a, c], []], S), S == [a, b, c]).
case(ord_union([a, b], [b, c], _, New), New == [c]).
case(ord_intersection([a, b, d], [b, c, d], S), det(S == [b, d])).
case(ord_intersection([[a, b], [b, c]], S), S == [b]).
case(ord_subtract([a, b, d], [b, c], S), det(S == [a, d])).
case(ord_symdiff([a, b], [b, c], S), S == [a, c]).
case(ord_subset([a, c], [a, b, c]), true).
case(ord_subset([a, d], [a, b, c]), fails).
case(ord_disjoint([a, c], [b, d]), true).

case((letters(A), get_assoc(b, A, V)), det(V == 2)).
case((letters(A), get_assoc(z, A, _)), fails).
case((letters(A), put_assoc(b, A, 9, B), assoc_to_list(B, L)), det(L == [a-1, b-9, c-3])).
case((letters(A), gen_assoc(K, A, V)), all(K-V, [a-1, b-2, c-3])).
case((letters(A), min_assoc(A, Min, _), max_assoc(A, Max, _)), Min-Max == a-c).
case((letters(A), del_min_assoc(A, K, _, B), assoc_to_keys(B, L)), K-L == a-[b, c]).
case((letters(A), del_max_assoc(A, K, _, B), assoc_to_keys(B, L)), K-L == c-[a, b]).
case((letters(A), map_assoc(succ, A, B), assoc_to_values(B, L)), L == [2, 3, 4]).
case(list_to_assoc([a-1, b-2], A), A == t(b, 2, <, t(a, 1, -, t, t), t)).
case(list_to_assoc([a-1, a-2], _), error(domain_error(unique_key_pairs, _))).
case(get_assoc(a, _, _), error(instantiation_error)).
case(get_assoc(a, foo, _), error(type_error(_, foo))).
case(assoc_follows_set(1), true).
case((rb_new(E), rb_insert(E, k, 1, T), rb_lookup(k, V, T)), V == 1).
case((list_to_rbtree([k-1], T), rb_insert_new(T, k, 2, _)), fails).
case((list_to_rbtree([b-1, a-2], T), rb_update(T, a, 3, U), rb_visit(U, L)), L == [a-3, b-1]).

case((list_to_heap([2-a, 1-b, 3-c, 1-d], H), heap_to_list(H, L)), L == [1-d, 1-b, 2-a, 3-c]).
case((empty_heap(E), add_to_heap(E, 5, x, H), get_from_heap(H, P, K, R)), P-K-R == 5-x-E).
case((empty_heap(E), get_from_heap(E, _, _, _)), fails).
case((list_to_heap([2-a, 1-b], H), delete_from_heap(H, P, a, R), heap_size(R, N)), P-N == 2-1).

case(vertices_edges_to_ugraph([z], [a-b], G), G == [a-[b], b-[], z-[]]).
case((graph(G), edges(G, E)), E == [a-b, a-c, b-d, c-d]).
case((graph(G), reachable(b, G, R)), R == [b, d]).
case((graph(G), top_sort(G, L)), L == [a, c, b, d]).
case(top_sort([a-[b], b-[a]], _), fails).
case((graph(G), transitive_closure(G, [First|_])), First == a-[b, c, d]).
case((graph(G), del_vertices(G, [b], H)), H == [a-[c], c-[d], d-[]]).
case(transpose_ugraph([a-[b], b-[]], G), G == [a-[], b-[a]]).

case(option(depth(D), [width(1), depth = 2]), D == 2).
case(option(depth(D), [], 5), D == 5).
case(select_option(a(X), [b(1), a(2)], R), X-R == 2-[b(1)]).
case(merge_options([a(1)], [b(2), a(3)], L), L == [a(1), b(2)]).

case((set_random(seed(7)), random(A), set_random(seed(7)), random(B)), A == B).
case(setof(X, N^(between(1, 300, N), random_between(1, 3, X)), L), L == [1, 2, 3]).
case(setof(X, N^(between(1, 300, N), random(1, 3, X)), L), L == [1, 2]).
case(random_member(X, [a, b]), memberchk(X, [a, b])).
case(random_member(_, []), fails).
case(random_permutation([a, b, c], P), msort(P, [a, b, c])).
case(random_select(X, [a, b, c], R), msort([X|R], [a, b, c])).
case(randseq(5, 5, L), msort(L, [1, 2, 3, 4, 5])).

case((empty_nb_set(S), forall(member(X, [b, a, b]), add_nb_set(X, S)), nb_set_to_list(S, L)),
     L == [a, b]).
case((empty_nb_set(S), add_nb_set(f(_), S, A), add_nb_set(f(_), S, B)), A-B == true-false).
case(rb_min(_, _, _), fails).
case(rb_max(_, _, _), fails).
