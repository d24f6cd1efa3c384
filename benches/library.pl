% Single predicates and functions, each called often enough to outweigh starting.

%!  run(+Name) is semidet.
%   Runs one workload.
run(Name) :-
    workload(Name, Times, Goal),
    forall(between(1, Times, _), Goal).

workload(nth1, 2000000, nth1(80, List, _)) :-
    numlist(1, 100, List).
workload(get_assoc, 2000000, get_assoc(50, Assoc, _)) :-
    findall(N-N, between(1, 100, N), Pairs),
    list_to_assoc(Pairs, Assoc).
workload(spelling, 300000, respell(Atom)) :-
    sentence(Atom).
workload(pieces, 50000, forall(sub_atom(Atom, _, 1, _, _), true)) :-
    sentence(Atom).
workload(splitting, 200000, split(Atom)) :-
    sentence(Atom).
workload(case, 1000000, upcase_atom(Atom, _)) :-
    sentence(Atom).
workload(numbers, 1000000, (number_codes(12345, Codes), number_codes(_, Codes))).
workload(huge_product, 100, _ is Left * Right) :-
    huge(600000, Left, Right).
workload(huge_quotient, 30, _ is Product // Divisor) :-
    huge(600000, Left, Right),
    Product is Left * Right,
    Divisor is Right + 1.
workload(huge_digits, 20, atom_length(Left, _)) :-
    huge(600000, Left, _).
workload(huge_gcd, 50, _ is gcd(Left, Right)) :-
    huge(100000, Left, Right).

sentence('the quick brown fox, jumps over the lazy dog').

respell(Atom) :-
    atom_chars(Atom, Chars),
    atom_chars(_, Chars),
    atom_codes(Atom, Codes),
    atom_codes(_, Codes).

split(Atom) :-
    atomic_list_concat(_, ' ', Atom),
    split_string(Atom, " ", "", _).

huge(Power, Left, Right) :-
    Left is 3 ^ Power + 1,
    Right is 7 ^ (Power // 2) + 3.
