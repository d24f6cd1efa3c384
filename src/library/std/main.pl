% The entry point of a script that defines main/1 and says :- initialization(main, main).

:- module(main, [main/0]).

%!  main is nondet.
%   Calls the program's main/1 with the list in the flag argv.

main :-
    current_prolog_flag(argv, Arguments),
    (   current_predicate(user:main/1)
    ->  user:main(Arguments)
    ;   throw(error(existence_error(procedure, main/0), main/0))
    ).
