% A game that prints and reads. read/1 takes a term, so end each guess with a full stop.
%
%     ?- play(100).

play(Largest) :-
    random_between(1, Largest, Secret),
    format("I am thinking of a number from 1 to ~d.~n", [Largest]),
    ask(Secret, 1).

ask(Secret, Turn) :-
    format("Guess ~d: ", [Turn]),
    read(Guess),
    (   Guess == Secret
    ->  format("Right, in ~d.~n", [Turn])
    ;   Guess == end_of_file
    ->  format("~NIt was ~d.~n", [Secret])
    ;   reply(Guess, Secret, Reply),
        writeln(Reply),
        Next is Turn + 1,
        ask(Secret, Next)
    ).

reply(Guess, _, 'That is no whole number.') :-
    \+ integer(Guess).
reply(Guess, Secret, 'Higher.') :-
    integer(Guess),
    Guess < Secret.
reply(Guess, Secret, 'Lower.') :-
    integer(Guess),
    Guess > Secret.
