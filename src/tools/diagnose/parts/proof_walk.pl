% Walking down a wrong proof, asking of each step whether it should hold.
%
% A clause is at fault if it proves something wrong from premises that are all right.

:- module(proof_walk, [walk_proof/5]).

:- use_module(library(phrasing)).
:- use_module(source_terms).

%!  walk_proof(+Goal, +Names, -Place, -Reason, -Judged) is semidet.
%   The clause at Place is at fault for the answer of Goal. Judged has the replies, as goals and
%   \+ goals. Fails if the user gives up, or if no clause in a file is to blame.

walk_proof(Goal, Names, Place, Reason, Judged) :-
    findall(Found, once(walk(Goal, Names, Found)), [found(Place, Reason, Judged)]).

walk(Goal, Names, found(Place, Reason, Judged)) :-
    with_output_to(string(_), once(proofs:proof(Goal, Tree))),
    format("Say which steps of the proof should hold: y for yes, n for no, q to give up.~n"),
    Tree = proof(Proved, _, _),
    wrong_step(Tree, Names, [\+ Proved], Judged, proof(Wrong, clause(File, Line), Premises)),
    clause_at(Wrong, File, Line, Place),
    goal_text(Wrong, Names, 60, Text),
    (   Premises == []
    ->  format(string(Reason), "it says that `~w` holds", [Text])
    ;   format(string(Reason), "it proves `~w` from goals that are right", [Text])
    ).

wrong_step(Tree, Names, Known, Judged, Step) :-
    Tree = proof(_, _, Premises),
    first_wrong(Premises, Names, Known, Asked, Wrong),
    (   Wrong == none
    ->  Judged-Step = Asked-Tree
    ;   wrong_step(Wrong, Names, Asked, Judged, Step)
    ).

% The library is believed, but not what it calls.
first_wrong([], _, Known, Known, none).
first_wrong([Proof|Proofs], Names, Known, Judged, Wrong) :-
    Proof = proof(Goal, Reason, Below),
    (   Reason == built_in
    ->  append(Below, Proofs, Pending),
        first_wrong(Pending, Names, Known, Judged, Wrong)
    ;   member(Earlier, Known),
        Earlier =@= Goal
    ->  first_wrong(Proofs, Names, Known, Judged, Wrong)
    ;   reply(Goal, Names, Reply),
        (   Reply == y
        ->  first_wrong(Proofs, Names, [Goal|Known], Judged, Wrong)
        ;   Reply == n,
            Judged-Wrong = [\+ Goal|Known]-Proof
        )
    ).

reply(Goal, Names, Reply) :-
    goal_text(Goal, Names, 70, Text),
    format("  Should this hold: ~w", [Text]),
    '$tracer_command'(Typed),
    (   member(Reply-Word, [y-yes, n-no, q-quit]),
        memberchk(Typed, [Reply, Word])
    ->  true
    ;   reply(Goal, Names, Reply)
    ).

clause_at(Goal, File, Line, Place) :-
    functor(Goal, _, Arity),
    '$program_predicates'(Predicates),
    member((Module:Name/Arity)-user, Predicates),
    predicate_clauses(Module:Name/Arity, Clauses),
    member(clause(_, _, Place, _, _), Clauses),
    place_line(Place, File, Line).
