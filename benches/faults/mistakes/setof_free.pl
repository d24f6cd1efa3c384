wrote(austen, emma, 1815).
wrote(austen, persuasion, 1817).
wrote(eliot, romola, 1863).

titles(Author, Titles) :-
    setof(Title, wrote(Author, Title, _Year), Titles). % fault

:- begin_tests(setof_free).
test(austen, all(T == [[emma, persuasion]])) :- titles(austen, T).
test(eliot, all(T == [[romola]])) :- titles(eliot, T).
:- end_tests(setof_free).
