% Collecting, aggregating and limiting the solutions of a goal.

age(peter, 7).
age(ann, 11).
age(pat, 8).
age(tom, 5).
age(mike, 11).

same_shape(1, f(_)).
same_shape(2, g(_)).
same_shape(3, f(_)).

case(findall(X, (X = 1 ; X = 2 ; X = 1), L), L == [1, 2, 1]).
case(findall(X + _, X = 1, L), L =@= [1 + _]).
case(findall(_, fail, L), L == []).
case(findall(X, (X = 2 ; X = 1), [1, 2]), fails).
case(findall(X, member(X, [1, 2]), L, T), L == [1, 2|T]).
case(findall(L, (member(N, [1, 2]), findall(X, between(1, N, X), L)), R), R == [[1], [1, 2]]).
case(findall(_, _, _), error(instantiation_error)).
case(findall(_, 4, _), error(type_error(callable, 4))).

case(bagof(X, (X = 2 ; X = 1), L), det(L == [2, 1])).
case(bagof(_, fail, _), fails).
case(bagof(N, age(N, A), L), all(A-L, [5-[tom], 7-[peter], 8-[pat], 11-[ann, mike]])).
case(bagof(N, A^age(N, A), L), all(L, [[peter, ann, pat, tom, mike]])).
case(bagof(X, (X = Y ; X = Z), L), L == [Y, Z]).
case(bagof(1, (Y = 1 ; Y = 2), L), all(Y-L, [1-[1], 2-[1]])).
case(bagof(f(X, Y), (X = a ; Y = b), L), L =@= [f(a, _), f(_, b)]).
case(bagof(X, (X = Y ; X = Z ; Y = 1), L), all(Y-Z-L, [A-B-[A, B], 1-_-[_]])).
case(bagof(N, same_shape(N, S), L), all(S-L, [f(_)-[1, 3], g(_)-[2]])).
case(bagof(X, Y^Z^member(X-Y-Z, [1-a-b, 2-c-d]), L), L == [1, 2]).
case(bagof(X, user:(Y^member(X-Y, [1-a, 2-b])), L), L == [1, 2]).
case((G = A^age(N, A), bagof(N, G, L)), length(L, 5)).
case(bagof(_, _, _), error(instantiation_error)).
case(bagof(_, _^_, _), error(instantiation_error)).
case(bagof(_, 1, _), error(type_error(callable, 1))).
case(setof(X, member(X, [2, 1, 2]), L), L == [1, 2]).
case(setof(X, member(X, [2, 1]), [2, 1]), fails).
case(setof(_, fail, _), fails).
case(setof(A-N, age(N, A), [Youngest|_]), Youngest == 5-tom).
case(setof(A, N^age(N, A), L), L == [5, 7, 8, 11]).
case(setof(A-L, setof(N, age(N, A), L), R), last(R, 11-[ann, mike])).
case(setof(X, member(X, [f(U, b), f(V, c)]), L), permutation(L, [f(U, b), f(V, c)])).

case(findnsols(2, X, between(1, 5, X), L), all(L, [[1, 2], [3, 4], [5]])).
case(findnsols(2, X, member(X, [a, a, b, b]), L), all(L, [[a, a], [b, b]])).
case(findnsols(2, _, fail, L), all(L, [[]])).

case(aggregate_all(count, age(_, _), N), det(N == 5)).
case(aggregate_all(count, fail, N), N == 0).
case(aggregate_all(sum(A * 2), age(_, A), S), S == 84).
case(aggregate_all(max(A), age(_, A), M), det(M == 11)).
case(aggregate_all(min(A + 1), age(_, A), M), M == 6).
case(aggregate_all(max(_), fail, _), fails).
case(aggregate_all(max(A, N), age(N, A), M), M == max(11, ann)).
case(aggregate_all(min(A, N), age(N, A), M), M == min(5, tom)).
case(aggregate_all(bag(A), age(_, A), L), L == [7, 11, 8, 5, 11]).
case(aggregate_all(set(A), age(_, A), L), L == [5, 7, 8, 11]).
case(aggregate_all(r(count, max(A)), age(_, A), R), R == r(5, 11)).
case(aggregate_all(count, A, age(_, A), N), N == 4).
case(aggregate_all(_, true, _), error(instantiation_error)).
case(aggregate(count, N^age(N, A), C), all(A-C, [5-1, 7-1, 8-1, 11-2])).
case(aggregate(max(A, N), age(N, A), M), M == max(11, ann)).
case(aggregate(count, fail, _), fails).
case(aggregate(sum(A), N, age(N, A), S), S == 42).
case(foreach(member(X, [1, 2]), member(X, [2, 1])), true).
case(foreach(member(X, [1, 2]), _ = X), fails).
case(foreach(member(X, [1, 1]), Y = X), Y == 1).

case(limit(2, between(1, inf, X)), all(X, [1, 2])).
case(limit(0, true), fails).
case(offset(3, age(N, _)), all(N, [tom, mike])).
case(call_nth(age(N, _), 2), det(N == ann)).
case(call_nth(member(X, [a, b]), N), all(N-X, [1-a, 2-b])).
case(distinct(member(X, [a, b, a])), all(X, [a, b])).
case(distinct(A, age(N, A)), all(N, [peter, ann, pat, tom])).
case(order_by([desc(A), desc(N)], age(N, A)), all(N, [mike, ann, pat, peter, tom])).
case(limit(1, order_by([asc(A)], age(N, A))), all(N, [tom])).
case(group_by(K, V, member(K-V, [b-1, a-2, b-3]), L), all(K-L, [a-[2], b-[1, 3]])).
