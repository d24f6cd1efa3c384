% The judge's end of the line to the submission. A call of what the tests do not define comes here.
%
% Whatever comes back is data. Nothing in it is ever called here, but for a constraint of the
% library's, which can only narrow the answer that it came with.

:- module(remote_calls, []).

:- use_module(library(clpfd)).

route(_:in_submission(Goal)) :-
    !,
    ask(user:Goal).
route(Context:Goal) :-
    about_clauses(Goal, Subject, Qualified, Rebuilt),
    !,
    strip_module(Context:Subject, Module, Plain),
    (   subject_head(Goal, Plain, Head),
        is_submissions(Module:Head)
    ->  remote_module(Module, Remote),
        Qualified = Remote:Plain,
        ask(system:Rebuilt)
    ;   Qualified = Module:Plain,
        call(system:Rebuilt)
    ).
route(Module:Goal) :-
    remote_module(Module, Remote),
    ask(Remote:Goal).

% The builtins that work on a predicate's clauses go to the engine that has the predicate.
about_clauses(assert(Old), Old, New, assert(New)).
about_clauses(asserta(Old), Old, New, asserta(New)).
about_clauses(assertz(Old), Old, New, assertz(New)).
about_clauses(retract(Old), Old, New, retract(New)).
about_clauses(retractall(Old), Old, New, retractall(New)).
about_clauses(abolish(Old), Old, New, abolish(New)).
about_clauses(clause(Old, Body), Old, New, clause(New, Body)).
about_clauses(current_predicate(Old), Old, New, current_predicate(New)).
about_clauses(predicate_property(Old, Property), Old, New, predicate_property(New, Property)).

routed_builtins([in_submission/1|Indicators]) :-
    findall(Name/Arity, ( about_clauses(Goal, _, _, _), functor(Goal, Name, Arity) ), Indicators).

subject_head(Goal, Subject, Head) :-
    nonvar(Subject),
    (   memberchk(Goal, [abolish(_), current_predicate(_)])
    ->  Subject = Qualified/Arity,
        strip_module(Qualified, _, Name),
        atom(Name),
        (   integer(Arity)
        ->  functor(Head, Name, Arity)
        ;   Head = Name
        )
    ;   Subject = (Head :- _)
    ->  callable(Head)
    ;   Head = Subject
    ).

% In user, only the predicates that lead here are foreign.
is_submissions(Head) :-
    (   predicate_property(Head, foreign)
    ->  predicate_property(Head, implementation_module(user))
    ;   \+ predicate_property(Head, defined)
    ).

% The modules of the tests all stand for the submission's user.
remote_module(Module, Remote) :-
    (   current_module(Module)
    ->  Remote = user
    ;   Remote = Module
    ).

% An open goal is known by the count of choice points below it.
ask(Goal) :-
    term_variables(Goal, Variables),
    copy_term(Variables-Goal, Copies-Copy, Residuals),
    convlist(library_constraint, Residuals, Constraints),
    sort(Constraints, Sent),
    '$level'(Level),
    '$ask'(Level, goal(Copy, Copies, Sent), Reply),
    Copies = Variables,
    answers(Reply, Level, Variables, Sent).

answers(threw(Ball), _, _, _) :-
    throw(Ball).
answers(answer(Rank, Values, Residuals), Level, Variables, Sent) :-
    (   Rank == last
    ->  adopt(Values, Residuals, Variables, Sent)
    ;   (   adopt(Values, Residuals, Variables, Sent)
        ;   '$ask'(Level, redo, Reply),
            answers(Reply, Level, Variables, Sent)
        )
    ).

% The constraints that were sent come back with the answer, and would double with every goal.
adopt(Variables, Residuals, Variables, Sent) :-
    (   Residuals == []
    ->  true
    ;   convlist(safe_constraint, Residuals, Received),
        maplist(sort, [Received, Sent], [All, Known]),
        ord_subtract(All, Known, New),
        maplist(once, New)
    ).

% A delayed goal waits here, and then runs where it came from.
safe_constraint(Residual, Safe) :-
    strip_module(Residual, _, Goal),
    nonvar(Goal),
    (   Goal = freeze(Variable, Delayed)
    ->  Safe = freeze(Variable, ask(Delayed))
    ;   Goal = when(Condition, Delayed)
    ->  Safe = when(Condition, ask(Delayed))
    ;   library_constraint(Goal, Safe)
    ).

% These are what the library describes its constraints with. None takes a goal as an argument.
library_constraint(Residual, Goal) :-
    strip_module(Residual, _, Goal),
    compound(Goal),
    functor(Goal, Name, Arity),
    memberchk(Name/Arity,
              [ dif/2, (in)/2, (#=)/2, (#\=)/2, (#<)/2, (#=<)/2, (#>)/2, (#>=)/2,
                (#<==>)/2, (#==>)/2, (#\/)/2, (#/\)/2, (#\)/1, (#\)/2,
                all_different/1, all_distinct/1, circuit/1, cumulative/2, element/3,
                global_cardinality/2, lex_chain/1, tuples_in/2
              ]).
