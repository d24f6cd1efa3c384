% Lists, the predicates that map over them, lambdas and pairs.

add(X, Y, Sum) :- Sum is X + Y.
add_product(X, Y, Before, After) :- After is Before + X * Y.
even(X) :- X mod 2 =:= 0.
half(X, Half) :- even(X), Half is X // 2.

case(member(X, [a, b]), all(X, [a, b])).
case(member(b, [a, b]), det(true)).
case(limit(2, member(a, L)), all(L, [[a|_], [_, a|_]])).
case(member(_/2/V, [1/1/a, 1/2/b, x, 2/2/c, f(1, 2)]), all(V, [b, c])).
case(member(1.5-V, [2.5-a, 1.5-b, "s"-c, _-d]), all(V, [b, d])).
case(limit(2, member(f(a), [g|T])), all(T, [[f(a)|_], [_, f(a)|_]])).
case((freeze(T, T = [b, a]), member(a, T)), all(T, [[b, a]])).
case((numlist(1, 2500, L), member(2500, L)), det(true)).
case((L = [b|L], call_with_inference_limit(member(a, L), 100, R)), R == inference_limit_exceeded).
case(memberchk(f(X), [g(1), f(2), f(3)]), det(X == 2)).
case(memberchk(a, L), L =@= [a|_]).
case(append([a], [b], L), det(L == [a, b])).
case(append(X, Y, [a, b]), all(X+Y, [[]+[a, b], [a]+[b], [a, b]+[]])).
case(append([[a], [], [b, c]], L), det(L == [a, b, c])).
case(append(foo, _), error(type_error(list, foo))).
case(select(X, [a, b], R), all(X-R, [a-[b], b-[a]])).
case(select(x, L, [a]), all(L, [[x, a], [a, x]])).
case(selectchk(a, [a, b, a], R), det(R == [b, a])).
case(select(a, [a, b, a], x, L), all(L, [[x, b, a], [a, b, x]])).
case(nextto(X, Y, [1, 2, 3]), all(X-Y, [1-2, 2-3])).
case(delete([a, f(_), b, f(c)], f(c), L), L == [a, b]).
case(nth0(1, [a, b, c], X), det(X == b)).
case(nth1(9, [a, b, c, d, e, f, g, h, i], X), det(X == i)).
case(nth1(I, [a, b, a], a), all(I, [1, 3])).
case(nth1(0, [a], _), fails).
case(nth1(2, L, x), L =@= [_, x|_]).
case(nth0(a, [a], _), error(type_error(integer, a))).
case(nth1(2, [a, b, c], X, R), X-R == b-[a, c]).
case(nth0(1, L, x, [a, b]), L == [a, x, b]).
case(nth1(I, [a, b], X, R), all(I-X-R, [1-a-[b], 2-b-[a]])).
case(last([a, b], X), det(X == b)).
case(last([], _), fails).
case(reverse([a, b, c], L), det(L == [c, b, a])).
case(reverse(L, [a, b]), all(L, [[b, a]])).
case(permutation([1, 2, 3], P), all(P, [[1,2,3], [1,3,2], [2,1,3], [2,3,1], [3,1,2], [3,2,1]])).
case(permutation(P, [1, 2]), all(P, [[1, 2], [2, 1]])).
case(flatten([a, [b, [X, []]], c], L), L == [a, b, X, c]).
case(clumped([a, a, b, a], L), L == [a-2, b-1, a-1]).
case(sum_list([1, 2.5], X), X == 3.5).
case(sumlist([], X), X == 0).
case(max_list([1, 3, 2], X), X == 3).
case(min_list([], _), fails).
case(max_member(X, [1, f(a), z]), X == f(a)).
case(min_member(X, [b, 2, a]), X == 2).
case(max_member(@>=, X, [2, 1, 3]), X == 1).
case(numlist(1, 3, L), det(L == [1, 2, 3])).
case(numlist(3, 1, _), fails).
case(numlist(1, _, _), error(instantiation_error)).
case(is_set([a, b, _, _]), true).
case(is_set([a, b, a]), fails).
case(list_to_set([b, X, a, b, X, Y], L), L == [b, X, a, Y]).
case(intersection([a, b, c], [c, a], L), det(L == [a, c])).
case(union([a, b], [c, a], L), det(L == [b, c, a])).
case(subtract([a, b, c, b], [b], L), det(L == [a, c])).
case(subset([c, a], [a, b, c]), det(true)).
case(subset([1/X], [2/a, 1/b, 1/c]), all(X, [b])).
case(same_length([a, b], L), L =@= [_, _]).
case(proper_length([a|_], _), fails).

case(maplist(even, [2, 4]), det(true)).
case(maplist(even, [2, 3]), fails).
case(maplist(succ, L, [2, 3]), L == [1, 2]).
case(maplist(add, [1, 2], [3, 4], L), det(L == [4, 6])).
case(maplist(add_product, [2], [3], [4], L), L == [10]).
case(maplist(member, L, [[a, b], [c, d]]), all(L, [[a, c], [a, d], [b, c], [b, d]])).
case(foldl(add, [1, 2, 3], 0, X), det(X == 6)).
case(foldl(add_product, [1, 2], [3, 4], 0, X), X == 11).
case(scanl(add, [1, 2, 3], 0, L), L == [0, 1, 3, 6]).
case(include(even, [1, 2, 3, 4], L), det(L == [2, 4])).
case(exclude(even, [1, 2, 3, 4], L), L == [1, 3]).
case(partition(even, [1, 2, 3], In, Out), In-Out == [2]-[1, 3]).
case(partition([X, O]>>compare(O, X, 2), [3, 2, 1], L, E, G), [L, E, G] == [[1], [2], [3]]).
case(convlist(half, [1, 2, 4], L), L == [1, 2]).

case(maplist([X, Y]>>(Y is X * X), [1, 2, 3], L), (L == [1, 4, 9], var(X))).
case((N = 10, maplist([X, Y]>>(Y is X + N), [1, 2], L)), L == [11, 12]).
case(maplist([X]>>(X = Y), [1, 2]), var(Y)).
case(maplist({Y}/[X]>>(X = Y), [A, B]), A-B == Y-Y).
case(foldl([X, A, B]>>(B is A * X), [2, 3], 1, P), P == 6).
case(call([X]>>atom_length(X), abc, N), N == 3).
case(call([X]>>member(X, [a, b]), Y), all(Y, [a, b])).
case(call(a>>true, 1), error(type_error(list, a))).

case(pairs_keys_values([a-1, b-2], K, V), K-V == [a, b]-[1, 2]).
case(pairs_keys_values(P, [a, b], [1, 2]), det(P == [a-1, b-2])).
case(pairs_keys([a-1], K), K == [a]).
case(pairs_values([a-1], V), V == [1]).
case(group_pairs_by_key([a-1, a-2, b-3], G), G == [a-[1, 2], b-[3]]).
case(transpose_pairs([a-2, b-1], T), T == [1-b, 2-a]).
case(map_list_to_pairs(atom_length, [abc, d], P), P == [3-abc, 1-d]).
