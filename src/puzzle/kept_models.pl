% Models that outlive a puzzle. A rule file asks for its model through reused/2. Once two puzzles
% in a row have asked for the same, the solver makes it before the next, and backtracks only so far.

:- module(kept_models, [reused/2]).

:- meta_predicate
    reused(1, ?).

:- '$no_effect'(reused/2).

%!  reused(:Maker, ?Model) is semidet.
%   Model is what call(Maker, Model) makes, which must be one model that depends on Maker alone.
%   When puzzle after puzzle asks for the same, gridlog solve makes it once and backtracks to it.
reused(Maker, Model) :-
    (   nb_current('$kept_model', Kept),
        Kept = kept(_, _)
    ->  take(Kept, Maker, Model)
    ;   call(Maker, Model)
    ).

% Whatever else this puzzle asks for is made afresh, or two of its grids would be one.
take(kept(Ready, Made), Maker, Model) :-
    b_setval('$kept_model', taken),
    (   Ready == Maker
    ->  Model = Made
    ;   note_miss(Maker),
        call(Maker, Model)
    ).

note_miss(Maker) :-
    (   nb_getval('$missed_model', once(Missed)),
        Missed == Maker
    ->  nb_setval('$missed_model', twice(Maker))
    ;   nb_setval('$missed_model', once(Maker))
    ).

% Succeeds once for each puzzle of a batch, for ever, with the model that is in demand at hand.
each_puzzle :-
    nb_setval('$missed_model', none),
    repeat,
    keep_model,
    until_another_is_wanted.

keep_model :-
    nb_getval('$missed_model', Missed),
    nb_setval('$missed_model', none),
    (   Missed = twice(Maker),
        b_setval('$kept_model', taken),
        call(Maker, Model)
    ->  b_setval('$kept_model', kept(Maker, Model))
    ;   b_setval('$kept_model', kept(nothing, _))
    ).

until_another_is_wanted :-
    repeat,
    (   nb_getval('$missed_model', twice(_))
    ->  !,
        fail
    ;   true
    ).
