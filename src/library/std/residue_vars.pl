% Finding the variables that a goal has left constrained, such as those of a goal that never woke.

:- module(residue_vars, [call_residue_vars/2]).

:- meta_predicate
    call_residue_vars(0, -).

%!  call_residue_vars(:Goal, -Vars) is nondet.
%   Runs Goal. Vars are the variables that it has constrained and that are still unbound, whether
%   or not they occur in Goal.

call_residue_vars(Goal, Vars) :-
    (   nb_current('$residues', Outer)
    ->  true
    ;   Outer = off
    ),
    fd_states(Before),
    % put_attr/3 adds its variable to this list.
    b_setval('$residues', []),
    call(Goal),
    b_getval('$residues', Noted),
    (   Outer == off
    ->  b_setval('$residues', off)
    ;   append(Noted, Outer, Both),
        b_setval('$residues', Both)
    ),
    fd_states(After),
    sort(Before, Old),
    ord_subtract(After, Old, Changed),
    pairs_keys(Changed, Narrowed),
    include(attvar, Noted, Waiting),
    append(Waiting, Narrowed, Found),
    sort(Found, Vars).

fd_states(States) :-
    '$fd_vars'(Vars),
    maplist(fd_state, Vars, Unsorted),
    sort(Unsorted, States).

fd_state(Var, Var-state(Domain, Degree)) :-
    '$fd_domain'(Var, Domain),
    '$fd_degree'(Var, Degree).
