% Goals that wait for variables, and attributes of one's own.

parity:attr_unify_hook(Parity, Value) :-
    (   integer(Value)
    ->  Value mod 2 =:= Parity
    ;   get_attr(Value, parity, Other)
    ->  Other == Parity
    ;   put_attr(Value, parity, Parity)
    ).

% A woken goal must run before the cut or the test that follows the binding.
bind_then_cut(1, cut) :- !.
bind_then_cut(_, passed).

bind_in_condition(X, Branch) :- ( X = 1 -> Branch = then ; Branch = else ).
bind_then_test(X, Y) :- X = 1, nonvar(Y).

all_apart([]).
all_apart([X|Xs]) :- maplist(dif(X), Xs), all_apart(Xs).

case(dif(a, b), det(true)).
case(dif(X, X), fails).
case((dif(X, a), X = a), fails).
case((dif(X, a), member(X, [a, b])), all(X, [b])).
case((dif(X, Y), X = Y), fails).
case((dif(X, Y), X = Z, Y = Z), fails).
case((dif(X, Y), X = f(A), Y = f(B), A = B), fails).
case((dif(f(X, Y), f(a, b)), X = a, Y = b), fails).
case((dif(f(X, Y), f(a, b)), X = c, Y = b), true).
case((dif(f(X, Y), f(Y, X)), X = 1, Y = 1), fails).
case((dif(X, a), X \= a), true).
case((dif(X, a), memberchk(X, [a, b])), X == b).
case((dif(X, a), copy_term(X, Y), Y = a), fails).
case((findall(X, dif(X, a), [Y]), Y = a), fails).
case((L = [_, _], all_apart(L), maplist(between(1, 2), L)), all(L, [[1, 2], [2, 1]])).
case((dif(X, a), dif(X, b), copy_term(X, Y, G)), G == [dif(Y, a), dif(Y, b)]).
case((dif(X, Y), copy_term(X-Y, A-B, G)), G == [dif(A, B)]).
case((dif(X-Y, a-b), X = a, copy_term(Y, B, G)), G == [dif(B, b)]).
case((dif(X-Y, a-b), X = c, copy_term(Y, _, G)), G == []).

case((freeze(X, write(woken)), write('first '), X = 1), prints("first woken")).
case((freeze(X, write(a)), freeze(X, write(b)), X = 1), prints("ab")).
case((freeze(X, write(a)), freeze(Y, write(a)), X = Y, write(-), Y = 1), prints("-aa")).
case(freeze(a, X = 1), X == 1).
case((freeze(X, member(Y, [a, b])), X = 1), all(Y, [a, b])).
case((freeze(X, throw(ball)), X = 1), throws(ball)).
case((freeze(X, fail), bind_then_cut(X, R)), R == passed).
case((freeze(X, fail), bind_in_condition(X, R)), R == else).
case((freeze(X, Y = 1), bind_then_test(X, Y)), true).
case((freeze(X, true), frozen(X, G)), G == freeze(X, user:true)).
case(frozen(_, G), G == true).

case((when(nonvar(X), Y = 1), X = a), Y == 1).
case((when(ground(X + Y), Z is X + Y), X = 1, var(Z), Y = 2), Z == 3).
case((when((nonvar(X) ; nonvar(Y)), write(once)), Y = 1, X = 1), prints("once")).
case((when((nonvar(X), nonvar(Y)), write(b)), X = 1, write(a), Y = 1), prints("ab")).
case((when(?=(X, Y), Z = known), X = Y), Z == known).
case((when(?=(X, Y), Z = known), X = a, var(Z), Y = b), Z == known).
case((when(nonvar(X), true), copy_term(X, Y, G)), G == [when(nonvar(Y), user:true)]).
case(when(_, true), error(instantiation_error)).
case(when(later, true), error(domain_error(when_condition, later))).

case((put_attr(X, parity, 0), member(X, [1, 2, 3, 4])), all(X, [2, 4])).
case((put_attr(X, parity, 0), put_attr(Y, parity, 1), X = Y), fails).
case((put_attr(X, parity, 0), del_attr(X, parity)), \+ attvar(X)).
case((put_attr(X, parity, 0), (put_attr(X, parity, 1), fail ; get_attr(X, parity, P))), P == 0).
case((put_attr(X, parity, 0), copy_term(X, Y, G)), G == [put_attr(Y, parity, 0)]).
case((put_attr(X, parity, 0), term_attvars(f(_, X), L)), L == [X]).

case((X #> 3, nb_setval(kept, X), fail ; nb_getval(kept, Y), Y = 1), fails).
case((X #> 3, nb_setval(kept, X), fail ; nb_getval(kept, Y), Y = 4), true).
case((Box = box(_), \+ \+ (X #< Y, nb_setarg(1, Box, X-Y)), Box = box(2-1)), fails).
case((X #> 3, dif(X, 5), recorda(kept, X), recorded(kept, Y), member(Y, [1, 5, 6])), all(Y, [6])).

case((call_residue_vars((freeze(X, true), freeze(_, true)), Vs), length(Vs, N)),
     (N == 2, member(V, Vs), V == X)).
case(call_residue_vars((freeze(X, true), X = 1), Vs), Vs == []).
case((freeze(_, true), call_residue_vars(true, Vs)), Vs == []).
case((freeze(X, true), call_residue_vars(freeze(X, fail), Vs)), Vs == [X]).
case((_ #> 1, call_residue_vars(X #> 3, Vs)), Vs == [X]).
case(call_residue_vars(call_residue_vars(dif(X, a), _), Vs), Vs == [X]).
case((dif([A, B, C], [D, E, F]), C = F, A = D, B = E), fails).
case((dif(f(A, B), f(C, D)), A = g(X), C = g(Y), B = D, X = Y), fails).
case((dif(f(A, B), f(a, b)), (B = c ; A = a, B = b ; A = a, B = d)), all(B, [c, d])).
case((when(ground(f(A, B)), W = w), A = g(C), B = 1, var(W), C = 2), W == w).
case((when(ground(f(A, B)), true), A = 1, copy_term(B, C, [G])), G = when(ground(f(1, C)), _)).
