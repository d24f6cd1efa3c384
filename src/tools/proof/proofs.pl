% Proof trees: which clause proved each goal, from which other goals.
%
% Each frame collects the proofs of the goals below it. Backtracking undoes that as it undoes
% bindings, so only the steps that led to the answer are left.

:- module(proofs, [why/1, why/2, proof/2]).

:- use_module(library(phrasing)).
:- use_module(library(proof_text)).

:- meta_predicate
    why(0),
    why(0, +),
    proof(0, -).

% The most calls to spend on finding out how one answer got into a table.
table_budget(2_000_000).

%!  why(:Goal) is nondet.
%   Runs Goal, and prints the proof of each answer, folded to fit a screen or so.

why(Goal) :-
    why(Goal, []).

%!  why(:Goal, +Options) is nondet.
%   As why/1, opened further by lines(Most), depth(Deepest), width(Columns) or full.

why(Goal, Options) :-
    layout_options(Options, Layout),
    (   proof(Goal, Tree)
    *-> '$query_names'(Names),
        print_proof(Tree, Names, Layout)
    ;   format("~NThere is no proof, as the goal fails. why_not/1 says why.~n"),
        fail
    ).

%!  proof(:Goal, -Tree) is nondet.
%   Tree is proof(Goal, Reason, Subproofs) for an answer. Reason is clause(File, Line),
%   asserted, built_in, tabled, or conjunction for a Goal of several goals.

proof(Qualified, Tree) :-
    proofs(Qualified, Recorded),
    maplist(finished([]), Recorded, Trees),
    (   Trees = [Only]
    ->  Tree = Only
    ;   strip_module(Qualified, _, Goal),
        Tree = proof(Goal, conjunction, Trees)
    ).

proofs(Goal, Proofs) :-
    Top = top([]),
    ports:observe(Goal, [exit, else], proofs:record(Top)),
    arg(1, Top, NewestFirst),
    reverse(NewestFirst, Proofs).

record(Top, exit, Frame) :-
    frame_kind(Frame, Kind),
    frame_goal(Frame, Goal),
    reason(Kind, Frame, Reason),
    frame_note(Frame, NewestFirst),
    reverse(NewestFirst, Below),
    frame_parent(Frame, Parent),
    add_proof(Top, Parent, proof(Goal, Reason, Below)).
record(Top, else(Test, _), Frame) :-
    add_proof(Top, Frame, proof(\+ Test, built_in, [])).

% The guesses of labelling are no steps of a proof, so they have no reason.
reason(library, _, built_in).
reason(program, Frame, Reason) :-
    (   frame_clause(Frame, Place, _)
    ->  (   place_line(Place, File, Line)
        ->  Reason = clause(File, Line)
        ;   Reason = asserted
        )
    ;   frame_module(Frame, Module),
        Reason = table(Module)
    ).

add_proof(Top, Frame, Proof) :-
    (   frame_kind(Frame, root)
    ->  arg(1, Top, Earlier),
        setarg(1, Top, [Proof|Earlier])
    ;   frame_note(Frame, Earlier),
        set_frame_note(Frame, [Proof|Earlier])
    ).

% A table keeps answers without their proofs, so each is proved again from the clauses, by a
% route that does not rely on the answers Above it.
finished(Above, proof(Goal, Reason, Recorded), Tree) :-
    (   Reason = table(Module)
    ->  \+ ( member(Other, Above),
             Other == Goal
           ),
        proved_again([Goal|Above], Module, Goal, Tree)
    ;   Tree = proof(Goal, Reason, Below),
        maplist(finished(Above), Recorded, Below)
    ).

proved_again([Goal], Module, Goal, Tree) :-
    !,
    table_budget(Budget),
    (   call_with_inference_limit(from_clauses([Goal], Module, Goal, Found), Budget, Result),
        Result \== inference_limit_exceeded
    ->  Tree = Found
    ;   Tree = proof(Goal, tabled, [])
    ).
proved_again(Above, Module, Goal, Tree) :-
    from_clauses(Above, Module, Goal, Tree).

from_clauses(Above, Module, Goal, proof(Goal, Reason, Below)) :-
    copy_term_nat(Goal, Answer),
    Answer =.. [Name|Arguments],
    atom_concat(Name, ' tabled', Renamed),
    Worker =.. [Renamed|Arguments],
    with_output_to(string(_),
                   ( proofs(Module:Worker, [proof(_, Reason, Recorded)]),
                     Answer =@= Goal,
                     Answer = Goal,
                     maplist(finished(Above), Recorded, Below)
                   )).
