:- use_module(library(clpfd)).

farm(Hens, Cows) :- % fault
    [Hens, Cows] ins 1..20,
    Hens * Cows #= 12,
    Hens #> Cows. % fault

:- begin_tests(fd_no_label).
test(ways, set(H-C == [4-3, 6-2, 12-1])) :- farm(H, C).
:- end_tests(fd_no_label).
