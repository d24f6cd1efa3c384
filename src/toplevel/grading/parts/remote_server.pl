% The submission's end of the line to the judge: it takes goals, and gives their answers.
%
% A goal with answers left stays open, and later goals run on top of it. The judge backtracks in
% the same order, so it only ever asks to redo or to drop the newest.

:- module(remote_server, []).

serve :-
    serve(_).

% Answers goals until there is an Order about the open goal below them: redo or drop.
serve(Order) :-
    repeat,
    '$request'(Request),
    (   Request = goal(Goal, Variables, Constraints)
    ->  answer(( maplist(call, Constraints), Goal ), Variables),
        fail
    ;   !,
        Order = Request
    ).

answer(Goal, Variables) :-
    (   catch(give_answer(Goal, Variables, Rank), Ball, '$reply'(threw(Ball))),
        (   Rank == more
        ->  serve(Order),
            Order == drop
        ;   true
        )
    ->  true
    ;   '$reply'(failed)
    ).

give_answer(Goal, Variables, Rank) :-
    call_cleanup(Goal, IsExhausted = true),
    (   IsExhausted == true
    ->  Rank = last
    ;   Rank = more
    ),
    copy_term(Variables, Values, Constraints),
    (   acyclic_term(Values)
    ->  '$reply'(answer(Rank, Values, Constraints))
    ;   representation_error(acyclic_term)
    ).
