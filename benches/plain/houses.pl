% Unification of structures under backtracking: the five houses, with the clues in a poor order.

main :-
    forall(between(1, 500, _), street(_)),
    street(Street),
    among(house(_, Owner, zebra, _, _), Street),
    write(Owner),
    nl.

street(Street) :-
    Street = [_, _, _, _, _],
    among(house(red, english, _, _, _), Street),
    among(house(_, spanish, dog, _, _), Street),
    among(house(green, _, _, coffee, _), Street),
    among(house(_, ukrainian, _, tea, _), Street),
    follows(house(ivory, _, _, _, _), house(green, _, _, _, _), Street),
    among(house(_, _, snails, _, chess), Street),
    among(house(yellow, _, _, _, golf), Street),
    Street = [_, _, house(_, _, _, milk, _), _, _],
    Street = [house(_, norwegian, _, _, _)|_],
    beside(house(_, _, _, _, tennis), house(_, _, fox, _, _), Street),
    beside(house(_, _, _, _, golf), house(_, _, horse, _, _), Street),
    among(house(_, _, _, juice, rugby), Street),
    among(house(_, japanese, _, _, judo), Street),
    beside(house(_, norwegian, _, _, _), house(blue, _, _, _, _), Street),
    among(house(_, _, zebra, _, _), Street).

among(House, [House|_]).
among(House, [_|Houses]) :-
    among(House, Houses).

follows(Left, Right, [Left, Right|_]).
follows(Left, Right, [_|Houses]) :-
    follows(Left, Right, Houses).

beside(One, Other, Street) :-
    follows(One, Other, Street).
beside(One, Other, Street) :-
    follows(Other, One, Street).
