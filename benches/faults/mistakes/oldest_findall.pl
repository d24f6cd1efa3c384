age(ann, 31).
age(bob, 45).
age(cy, 27).

oldest(Name) :-
    findall(Age, age(Name, _), Ages), % fault
    max_list(Ages, Most),
    age(Name, Most).

:- begin_tests(oldest_findall).
test(bob, all(N == [bob])) :- oldest(N).
:- end_tests(oldest_findall).
