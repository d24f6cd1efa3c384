% Facts, rules and questions about a family. A name with a capital letter is a variable, `:-` reads
% as "if", and a comma as "and".
%
%     ?- parent(Who, emil).
%     ?- grandparent(astrid, Grandchild).
%     ?- sibling(clara, Other).
%     ?- ancestor(Ancestor, greta).
%     ?- grandparent(bruno, emil).

% parent(Parent, Child)
parent(astrid, bruno).
parent(astrid, clara).
parent(bruno, emil).
parent(dora, emil).
parent(clara, felix).
parent(emil, greta).

grandparent(Grandparent, Grandchild) :-
    parent(Grandparent, Parent),
    parent(Parent, Grandchild).

sibling(One, Other) :-
    parent(Parent, One),
    parent(Parent, Other),
    One \= Other.

% Two clauses are two ways to be an ancestor, and the second uses ancestor/2 itself.
ancestor(Ancestor, Person) :-
    parent(Ancestor, Person).
ancestor(Ancestor, Person) :-
    parent(Parent, Person),
    ancestor(Ancestor, Parent).
