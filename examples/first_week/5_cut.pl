% The cut, which throws choices away. Draw the search tree of each query to see which branches
% it prunes.
%
%     ?- meal(Starter, Main).
%     ?- first_starter_only(Starter, Main).
%     ?- larger(3, 2, Larger).

starter(soup).
starter(salad).

main_course(pie).
main_course(stew).

meal(Starter, Main) :-
    starter(Starter),
    main_course(Main).

% Choices before the cut are final. Those after it are not.
first_starter_only(Starter, Main) :-
    starter(Starter),
    !,
    main_course(Main).

% Larger is bound after the cut, so that larger(3, 2, 2) cannot reach the second clause.
larger(X, Y, Larger) :-
    X >= Y,
    !,
    Larger = X.
larger(_, Y, Y).
