% Where constraints go beyond SWI-Prolog's, or stop short of them. Nothing is imported.

% Other systems' spellings.
case((fd_domain([X, Y], 1, 2), fd_all_different([X, Y]), fd_labeling([X, Y])),
     all(X-Y, [1-2, 2-1])).
case((fd_domain(X, [200, 3, 7]), fd_labeling(X, [value_method(max)])), all(X, [200, 7, 3])).
case((fd_domain_bool([X, Y]), fd_exactly(1, [X, Y], 1), fd_labelingff([X, Y])),
     all(X-Y, [0-1, 1-0])).
case((fd_domain(X, 1, 9), fd_cardinality([X #> 3, X #< 5], 2)), X == 4).
case((fd_domain([X, Y], 1, 5), X + Y #= 7, P #= X * Y, fd_maximize(fd_labeling([X, Y]), P)),
     all(X-Y, [3-4, 4-3])).
case(fd_labeling([], [foo]), error(domain_error(fd_labeling_option, foo))).
case((domain([X, Y], 0, 1), X #= 1 #<=> Y #= 0, labeling([first_fail], [X, Y])),
     all(X-Y, [0-1, 1-0])).
case((domain([X], 0, 9), count(3, [X, 3, 4], #=, 2)), X == 3).
case(#(X) #= 1 + 2, X == 3).

% No option is ignored.
case(global_cardinality([], [], [foo]), error(domain_error(global_cardinality_option, foo))).
case(global_cardinality([], [], [_]), error(instantiation_error)).
case(global_cardinality([1], [1-1], [cost(A, [[2]]), consistency(value), cost(B, [[3]])]),
     A-B == 2-3).

% Labelling by weight.
case((domain([X, Y], 1, 3), X #< Y, findall(X-Y, labeling([dom_wdeg], [X, Y]), L), msort(L, All)),
     All == [1-2, 1-3, 2-3]).
case((domain([X], 1, 1000000000), labeling([max(X)], [X])), X == 1000000000).

% Contradictions that moving bounds would take very long to find, or never would.
case(abs(Z) #< Z, fails).
case(abs(Z) #< -Z, fails).
case(max(X, _) #< X, fails).
case(min(X, _) #> X, fails).
case(X * X #< X, fails).
case((Y #= abs(Z), Y #< Z), fails).
case((domain([X, Y], 0, 1000000000000), X #< Y, Y #< X), fails).
case((length(Xs, 100), domain(Xs, 0, 1000000000000), chain(Xs, #<), Xs = [X|_], last(Xs, X)), fails).
case((X #> 0, Y #= X + 1, X #= Y + 1), fails).
case((X #> 0, 2 * X #< Y, Y #< X), fails).
case((X #> 0, Y #> 0, X * Y #< X), fails).
case((X #> 0, Y #> 0, X // Y #> X), fails).
case((X #> 0, Y #> 0, X mod Y #>= Y), fails).
case((X #>= 0, 2 ^ X #< X), fails).
case((X #> 0, 2 * X #= Y, Y #= 2 * _ + 1), fails).
case((X #> 0, X #< Y #<==> B, Y #< X #<==> B, B = 1), fails).
case((X #> 0, element(1, [X], Y), X #< Y), fails).

% One that is not found is left waiting, and still holds.
case((X #> 0, X mod 2 #= 0, X mod 2 #= 1), (var(X), \+ X = 1000000, \+ X = 1000001)).

% Limits.
case((X #>= 2 ^ 60 - 1, X #\= 2 ^ 60 - 1, X is 2 ^ 60), true).
case((X #> 2 ^ 100, X is 2 ^ 100 + 1), true).
case((X #> 2 ^ 40, Y #= X * X, X is 2 ^ 41), Y =:= 2 ^ 82).
case(domain([_], 0, 1267650600228229401496703205376), error(representation_error(clpfd_integer))).
case((all_different([X, _]), X #= 2 ^ 100), error(representation_error(clpfd_integer))).
case(_ ^ 100000 #= 3 ^ 100000 * 2, fails).
case(X ^ 100001 #= 3 ^ 100001, X == 3).
case((domain([X], 1, 9), X #< 2 ^ 100), var(X)).
case(_ #= 7 ^ (10 ^ 12), error(resource_error(memory))).
case((X = X + 1, catch(_ #= X, error(type_error(Type, _), _), true)), Type == acyclic_term).
case((numlist(1, 50000, Ns), sum([X|Ns], #=, 0)), X == -1250025000).
