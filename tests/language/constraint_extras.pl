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

% Labelling by weight.
case((domain([X, Y], 1, 3), X #< Y, findall(X-Y, labeling([dom_wdeg], [X, Y]), L), msort(L, All)),
     All == [1-2, 1-3, 2-3]).
case((domain([X], 1, 1000000000), labeling([max(X)], [X])), X == 1000000000).

% Limits.
case(_ #> 2 ^ 100, error(representation_error(clpfd_integer))).
case((X #> 2 ^ 40, _ #= X * X), error(representation_error(clpfd_integer))).
case((domain([X], 1, 9), X #< 2 ^ 100), var(X)).
case(_ #= 7 ^ (10 ^ 12), error(resource_error(memory))).
case((X = X + 1, catch(_ #= X, error(type_error(Type, _), _), true)), Type == acyclic_term).
case((numlist(1, 50000, Ns), sum([X|Ns], #=, 0)), X == -1250025000).
