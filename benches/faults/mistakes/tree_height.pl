height(nil, 0).
height(t(L, _, R), H) :-
    height(L, HL),
    height(R, HR),
    max(HL, HR, M), % fault
    H is M + 1.

:- begin_tests(tree_height).
test(empty, H == 0) :- height(nil, H).
test(left, H == 2) :- height(t(t(nil, a, nil), b, nil), H).
:- end_tests(tree_height).
