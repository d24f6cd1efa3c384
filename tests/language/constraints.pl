% Constraints over integers. These cases hold on SWI-Prolog too.

:- use_module(library(clpfd)).

factorial(0, 1).
factorial(N, Factorial) :-
    N #> 0,
    Previous #= N - 1,
    Factorial #= N * Smaller,
    factorial(Previous, Smaller).

grid_order(Options, Pairs) :-
    X in 1..3,
    Y in 1..2,
    findall(X-Y, labeling(Options, [X, Y]), Pairs).

% Domains.
case((X in 1..3 \/ 5 \/ 4..4 \/ 9..sup, fd_dom(X, D)), D == (1..5 \/ 9..sup)).
case((X in -5..500, X #\= 0, X #\= 200, fd_dom(X, D)), D == (-5.. -1 \/ 1..199 \/ 201..500)).
case((X in 1..9, X #\= 4, fd_inf(X, L), fd_sup(X, H), fd_size(X, S)), [L, H, S] == [1, 9, 8]).
case((fd_dom(_, D), fd_size(_, S), fd_dom(3, Three)), [D, S, Three] == [inf..sup, sup, 3..3]).
case((X in 1..5, X in 5..9), X == 5).
case((X #> 0, fd_var(X), \+ fd_var(_), \+ fd_var(1)), true).
case(_ in 3..1, fails).
case(_ in a, error(domain_error(clpfd_domain, a))).
case(_ in 1.._, error(instantiation_error)).
case(a in 1..3, error(type_error(integer, a))).
case((X #> 0, X = a), error(type_error(integer, a))).

% Arithmetic.
case(X #= 1 + 2 * 3, det(X == 7)).
case(10 #= 2 * X + 4, det(X == 3)).
case(2 * _ #= 2 * _ + 1, fails).
case(_ #= 1 // 0, fails).
case(_ #= 2 ^ (-1), fails).
case((A #= -7 // 2, B #= -7 div 2, C #= -7 mod 2, D #= -7 rem 2), [A, B, C, D] == [-3, -4, 1, -1]).
case((X * X #= 16, fd_dom(X, D)), D == (-4 \/ 4)).
case(2 ^ X #= 1024, X == 10).
case((X in 1 \/ 3 \/ 7, X + Y #= 10, fd_dom(Y, D)), D == (3 \/ 7 \/ 9)).
case((X in 0..20, X mod 3 #= 1, fd_dom(X, D)), D == 1..19).
case((X * _ #= 12, fd_dom(X, D)), D == (-12.. -1 \/ 1..12)).
case((X #= Y /\ 6, Y = 13), X == 4).
case(_ #= a, error(domain_error(clpfd_expression, a))).
case(_ #= 1.5, error(domain_error(clpfd_expression, 1.5))).

% A constraint that fails or throws while it is being posted leaves nothing behind.
case(((X in 1..3, Y in 1..3, 2 * abs(X - Y) #= 1, fail ; true), Z in 1..3, label([Z])),
     all(Z, [1, 2, 3])).
case((X in 1..2, ([X, 7] ins 1..1 ; true), Y in 1..2, label([X, Y])),
     all(X-Y, [1-1, 1-2, 2-1, 2-2])).
case((X in 1..2, catch(X * Y + a #= 1, _, true), Y in 3..4, label([X, Y])),
     all(X-Y, [1-3, 1-4, 2-3, 2-4])).

% Big integers.
case(X #= 2 ^ 100, X == 1267650600228229401496703205376).
case(3 * X + 1 #= 10 ^ 30, X == 333333333333333333333333333333).
case(factorial(25, F), F == 15511210043330985984000000).
case(factorial(N, 120), N == 5).
case((X #> 0, X #= 10 ^ 20), X == 100000000000000000000).
case((X #< 0, X #= 10 ^ 20), fails).
case((X #= A * B, A = 4000000000, B = 5000000000), X == 20000000000000000000).
case(((X + 1) ^ 2 #= 2 ^ 64, label([X])), all(X, [-4294967297, 4294967295])).
case(_ ^ 2 #= 2 ^ 65, fails).
case(X ^ 3 #= -(2 ^ 300), X =:= -(2 ^ 100)).
case((X * X #= 2 ^ 200, X #< 0), X =:= -(2 ^ 100)).
case((abs(X) #= 2 ^ 70, X #> 0), X =:= 2 ^ 70).
case(3 ^ X #= 9 ^ 50, X == 100).
case((X * Y #= 2 ^ 64, X = 4), Y =:= 2 ^ 62).
case((X * Y #= 2 ^ 64, [X, Y] ins 1..1000), fails).
case((X in 2..4, X ^ 100 #> 3 ^ 100 - 1, label([X])), all(X, [3, 4])).
case((X in 1..9, 2 ^ 70 mod X #= 4, label([X])), all(X, [5, 6])).
case(([X, Y] ins 0..3, X * 2 ^ 70 + Y #= 2 ^ 71 + 1, label([X, Y])), all(X-Y, [2-1])).
case((X #= Y + 2 ^ 200, Y = 1), X =:= 2 ^ 200 + 1).
case((X #> 2 ^ 100, X #< 2 ^ 99), fails).
case((X #> 2 ^ 200, X is 2 ^ 200), fails).
case((X #\= 2 ^ 100, X is 2 ^ 100), fails).
case((X #= 2 ^ 100 #<==> B, B = 1), X =:= 2 ^ 100).
case((X #> 0, X #= A + 1, Y #= B + 2, X = Y, X is 2 ^ 70), A - B =:= 1).
case((X #< 0, X is -(2 ^ 60)), true).

% Reification.
case((X #> 3 #<==> B, X = 7), B == 1).
case((X in 1..5, X #> 3 #<==> B, B = 0, fd_dom(X, D)), D == 1..3).
case((X in 1 \/ 5, X #= 3 #<==> B), B == 0).
case((X in 1..9, #\ X in 2..8, fd_dom(X, D)), D == (1 \/ 9)).
case((X in 0..5, X #< 1 #\/ X #> 4, label([X])), all(X, [0, 5])).
case((P #\ Q, P = 1), Q == 0).
case((_ // Y #= 1 #<==> B, Y = 0), B == 0).
case(foo #<==> _, error(domain_error(clpfd_reifiable_expression, foo))).

% Aliasing, copying and other attributes.
case((X in 1..5, Y in 3..9, X = Y, fd_dom(X, D)), D == 3..5).
case((X #\= Y, X = Y), fails).
case((X #< Y, X = Y), fails).
case((X #= Y #<==> B, X = Y), B == 1).
case((X + Y #= 10, X = Y), X == 5).
case((X in 1..3, Y #= X + 1, copy_term(X-Y, A-B), A = 2), (B == 3, var(Y))).
case((findall(X-Y, (X in 1..3, Y #= X * X), [A-B]), A = 3), B == 9).
case((X in 1..2, freeze(X, Y = woken), X #> 1), Y == woken).
case((freeze(Y, Z = woken), X in 1..2, X = Y, X #> 1), Z == woken).
case(([X, Y] ins 1..2, dif(X, Y), label([X, Y])), all(X-Y, [1-2, 2-1])).
case((X #> 2, copy_term(X, Y, Goals)), Goals == [clpfd:(Y in 3..sup)]).
case((X #< Y, copy_term(X-Y, A-B, Goals)), Goals == [clpfd:(A #=< B + -1)]).
case((X #= Y + 2, copy_term(X-Y, A-B, Goals)), Goals == [clpfd:(B + 2 #= A)]).

% Global constraints.
case(([X, Y] ins 1..2, Z in 1..3, all_different([X, Y, Z])), var(Z)).
case(([X, Y] ins 1..2, Z in 1..3, all_distinct([X, Y, Z])), Z == 3).
case(all_different([1, _, 1]), fails).
case(all_distinct([a]), error(type_error(integer, a))).
case(([X, Y] ins 0..5, sum([X, Y], #>=, 10)), X-Y == 5-5).
case(sum([_], foo, 1), error(domain_error(scalar_product_relation, foo))).
case((scalar_product([2, 3], [X, Y], #=, 7), [X, Y] ins 0..9), X-Y == 2-1).
case((element(I, [10, 20, 30], V), V #> 15, fd_dom(I, D)), D == 2..3).
case((tuples_in([[X, Y]], [[1, 2], [2, 3], [4, 3]]), Y = 3, fd_dom(X, D)), D == (2 \/ 4)).
case((Xs = [_, _, _], global_cardinality(Xs, [1-2, 3-_]), label(Xs)),
     all(Xs, [[1, 1, 3], [1, 3, 1], [3, 1, 1]])).
case((Xs = [_, _], global_cardinality(Xs, [1-1, 2-1], [cost(C, [[1, 5], [2, 9]])]), label(Xs)),
     all(C, [10, 7])).
case((Xs = [_, _, _], circuit(Xs), label(Xs)), all(Xs, [[2, 3, 1], [3, 1, 2]])).
case(([X, Y, Z] ins 1..3, chain([X, Y, Z], #>)), [X, Y, Z] == [3, 2, 1]).
case(chain([_, _], #\=), error(domain_error(chain_relation, #\=))).
case(([X, Y] ins 0..2, lex_chain([[1, 2], [X, Y], [2, 0]]), label([X, Y])), all(X-Y, [1-2, 2-0])).
case(([A, B] ins 0..2, serialized([A, B], [2, 1]), label([A, B])),
     all(A-B, [0-2, 1-0, 2-0, 2-1])).
case((S in 0..3, cumulative([task(1, 2, _, 2, a), task(S, 1, E, 1, b)], [limit(2)]), label([S])),
     all(S-E, [0-1, 3-4])).
case((X in 0..2, disjoint2([r(0, 2, 0, 2), r(X, 1, 1, 1)]), label([X])), all(X, [2])).
case((Xs = [_, _, _], automaton(Xs, [source(a), sink(b)], [arc(a, 0, a), arc(a, 1, b)])),
     Xs == [0, 0, 1]).
case(automaton([1, 0, 1], _, [1, 0, 1], [source(s), sink(s)],
               [arc(s, 0, s), arc(s, 1, s, [C + 1])], [C], [0], [Ones]),
     Ones == 2).
case((X in 1..2, Y in 3..4, zcompare(Order, X, Y)), Order == (<)).
case((zcompare(Order, X, 3), Order = (>), fd_dom(X, D)), D == 4..sup).
case(transpose([[1, 2, 3], [4, 5, 6]], Columns), det(Columns == [[1, 4], [2, 5], [3, 6]])).
case(transpose([[1], [2, 3]], _), fails).

% Labelling.
case(grid_order([], Pairs), Pairs == [1-1, 1-2, 2-1, 2-2, 3-1, 3-2]).
case(grid_order([down], Pairs), Pairs == [3-2, 3-1, 2-2, 2-1, 1-2, 1-1]).
case(grid_order([ff], Pairs), Pairs == [1-1, 2-1, 3-1, 1-2, 2-2, 3-2]).
case(grid_order([min], Pairs), Pairs == [1-1, 1-2, 2-1, 3-1, 2-2, 3-2]).
case(grid_order([min, enum], Pairs), Pairs == [1-1, 1-2, 2-1, 2-2, 3-1, 3-2]).
case(grid_order([max, down], Pairs), Pairs == [3-2, 3-1, 2-2, 2-1, 1-2, 1-1]).
case(grid_order([min, bisect], Pairs), Pairs == [1-1, 1-2, 2-1, 2-2, 3-1, 3-2]).
case(([X, Y, Z] ins 1..2, Y #\= Z, labeling([ffc], [X, Y, Z])), all(X-Y, [1-1, 2-1, 1-2, 2-2])).
case(([X, Y] ins 1..2, labeling([max(X + Y), min(Y)], [X, Y])), all(X-Y, [2-2, 2-1, 1-2, 1-1])).
case((X in 2 \/ 70, indomain(X)), all(X, [2, 70])).
case(label([1, 2]), det(true)).
case((X #> 0, label([X])), error(instantiation_error)).
case(label([a]), error(type_error(integer, a))).
case(labeling([foo], []), error(domain_error(labeling_option, foo))).
case(labeling([ff, ff], []), error(domain_error(nonrepeating_labeling_options, [ff, ff]))).
case(labeling([up, down], []), error(domain_error(consistent_labeling_options, [up, down]))).
case((X #= 1 #\/ 7 #= X #\/ X #= 3, label([X])), all(X, [1, 3, 7])).
case((X #= 1 #\/ Y #= 3, X = 2), Y == 3).
case((Next = [2, 3, _, _, _], circuit(Next), labeling([ff], Next)),
     all(Next, [[2, 3, 5, 1, 4], [2, 3, 4, 5, 1]])).

case((tuples_in([[X, Y]], [[1, 2], [2, 3]]) #<==> B, X = 1, Y = 2), B == 1).
case((tuples_in([[X, Y]], [[1, 2], [2, 3]]) #<==> B, X = 1, Y = 3), B == 0).
case((tuples_in([[X, Y]], [[1, 2], [2, 3]]) #<==> B, B = 1, label([X, Y])), all(X-Y, [1-2, 2-3])).
case((#\ tuples_in([[X, Y]], [[1, 2], [2, 3]]), X = 1, fd_dom(Y, D)), D == inf..1\/3..sup).
case(tuples_in([], [[1]]) #<==> B, B == 1).
case((X in 1..3\/7..9, findall(X, labeling([random_value(1)], [X]), L), msort(L, M)),
     (L \== M, M == [1, 2, 3, 7, 8, 9])).
case(([X, Y, Z] ins 1..3, X #< Y, findall(X-Y-Z, label([X, Y, Z]), All),
      findall(X-Y-Z, labeling([random_variable(5), random_value(2)], [X, Y, Z]), L)),
     msort(L, All)).
case((X in 1..99, setof(X, S^(between(1, 9, S), once(labeling([ff, random_value(S)], [X]))), L)),
     L = [_, _, _, _, _|_]).
case((X in 1..5, once(labeling([random_value(1), max(X)], [X]))), X == 5).
case((X in 1..5, labeling([random_value(a)], [X])), error(type_error(integer, a))).
