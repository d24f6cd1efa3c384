% The zebra puzzle. Five houses stand in a row, each with its own colour, nationality, pet, drink
% and brand of cigarettes. From fourteen clues: who drinks water, and who owns the zebra?
%
% Each thing is a variable for the number of its house, so that a clue is an equation.
%
%     ?- zebra(Drinker, Owner).

:- use_module(library(clpfd)).

%!  zebra(-Drinker, -Owner) is nondet.
%   Drinker is the nationality of whoever drinks water, and Owner that of the zebra's owner.
zebra(Drinker, Owner) :-
    People = [English, Spanish, Ukrainian, Norwegian, Japanese],
    Kinds = [ People,
              [Red, Green, Ivory, Yellow, Blue],
              [Dog, Snails, Fox, Horse, Zebra],
              [Coffee, Tea, Milk, Juice, Water],
              [OldGold, Kools, Chesterfield, LuckyStrike, Parliament]
            ],
    append(Kinds, Houses),
    Houses ins 1..5,
    maplist(all_distinct, Kinds),
    English #= Red,
    Spanish #= Dog,
    Coffee #= Green,
    Ukrainian #= Tea,
    Green #= Ivory + 1,
    OldGold #= Snails,
    Kools #= Yellow,
    Milk #= 3,
    Norwegian #= 1,
    next_door(Chesterfield, Fox),
    next_door(Kools, Horse),
    LuckyStrike #= Juice,
    Japanese #= Parliament,
    next_door(Norwegian, Blue),
    label(Houses),
    pairs_keys_values(Residents, People, [english, spanish, ukrainian, norwegian, japanese]),
    memberchk(Water-Drinker, Residents),
    memberchk(Zebra-Owner, Residents).

next_door(House, Neighbour) :-
    abs(House - Neighbour) #= 1.
