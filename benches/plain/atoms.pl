% Text: builds atoms from codes, takes them apart again, and looks for palindromes.

main :-
    findall(N, ( between(1, 150000, N), is_palindrome(N) ), Found),
    length(Found, Count),
    write(Count),
    nl.

is_palindrome(N) :-
    number_codes(N, Digits),
    atom_codes(Half, Digits),
    atom_concat(Half, '1', Word),
    atom_length(Word, Length),
    Last is Length - 1,
    sub_atom(Word, Last, 1, _, _),
    atom_chars(Word, Letters),
    mirrored(Letters, [], Letters).

mirrored([], Mirror, Mirror).
mirrored([Letter|Letters], SoFar, Mirror) :-
    mirrored(Letters, [Letter|SoFar], Mirror).
