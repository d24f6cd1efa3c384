sentence --> subject(N), verb(_). % fault

subject(N) --> [the], noun(N).

noun(one) --> [dog].
noun(many) --> [dogs].

verb(one) --> [barks].
verb(many) --> [bark].

:- begin_tests(dcg_agreement).
test(one, nondet) :- phrase(sentence, [the, dog, barks]).
test(many, nondet) :- phrase(sentence, [the, dogs, bark]).
test(mixed, fail) :- phrase(sentence, [the, dog, bark]).
:- end_tests(dcg_agreement).
