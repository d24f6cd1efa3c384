% Walking terms with functor/3 and arg/3: counting, substituting and comparing by hand.

main :-
    formula(9, Formula),
    forall(between(1, 150, _), rework(Formula, _)),
    rework(Formula, Size),
    write(Size),
    nl.

rework(Formula, Size) :-
    substitute(Formula, x, g(y, 1), Changed),
    substitute(Changed, g(y, 1), x, Restored),
    alike(Formula, Restored),
    size(Changed, 0, Size).

formula(0, x) :-
    !.
formula(Depth, Formula) :-
    Below is Depth - 1,
    formula(Below, Part),
    Kind is Depth mod 3,
    shape(Kind, Part, Formula).

shape(0, Part, and(Part, not(Part))).
shape(1, Part, if(Part, 0, Part)).
shape(2, Part, [Part, z|Part]).

size(Term, Before, After) :-
    functor(Term, _, Arity),
    Counted is Before + 1,
    size_of_arguments(Arity, Term, Counted, After).

size_of_arguments(0, _, Size, Size) :-
    !.
size_of_arguments(Index, Term, Before, After) :-
    arg(Index, Term, Argument),
    size(Argument, Before, Between),
    Next is Index - 1,
    size_of_arguments(Next, Term, Between, After).

substitute(Term, Old, New, New) :-
    Term == Old,
    !.
substitute(Term, Old, New, Changed) :-
    functor(Term, Name, Arity),
    functor(Changed, Name, Arity),
    substitute_arguments(Arity, Term, Old, New, Changed).

substitute_arguments(0, _, _, _, _) :-
    !.
substitute_arguments(Index, Term, Old, New, Changed) :-
    arg(Index, Term, Argument),
    arg(Index, Changed, ChangedArgument),
    substitute(Argument, Old, New, ChangedArgument),
    Next is Index - 1,
    substitute_arguments(Next, Term, Old, New, Changed).

alike(One, Other) :-
    functor(One, Name, Arity),
    functor(Other, Name, Arity),
    alike_arguments(Arity, One, Other).

alike_arguments(0, _, _) :-
    !.
alike_arguments(Index, One, Other) :-
    arg(Index, One, Left),
    arg(Index, Other, Right),
    alike(Left, Right),
    Next is Index - 1,
    alike_arguments(Next, One, Other).
