% The rule files are ordinary Prolog, and run on SWI-Prolog too. These are the three places where
% they use something that only gridlog has.
%
%     ?- cleverest_labeling(Options).

:- module(dialect, [cleverest_labeling/1, report_grid/2, reused/2]).

:- meta_predicate
    reused(1, ?).

%!  cleverest_labeling(-Options) is det.
%   Options make labeling/2 pick a variable with few values whose constraints have often failed.
%   SWI-Prolog keeps no count of failures, so there it is just the one with the fewest values.
cleverest_labeling(Options) :-
    (   on_swi
    ->  Options = [ff]
    ;   Options = [dom_wdeg]
    ).

%!  report_grid(+Why, +Grid) is det.
%   Shows a new position, reached by guess(X/Y/Value) or deduce, if anybody is watching.
report_grid(Why, Grid) :-
    (   on_swi
    ->  true
    ;   show_grid(Why, Grid)
    ).

%!  reused(:Maker, ?Model) is semidet.
%   Model is what call(Maker, Model) makes, which must be one model that depends on Maker alone.
%   When puzzle after puzzle asks for the same, gridlog solve makes it once and backtracks to it.
reused(Maker, Model) :-
    (   on_swi
    ->  call(Maker, Model)
    ;   kept_models:reused(Maker, Model)
    ).

on_swi :-
    current_prolog_flag(version_data, swi(_, _, _, _)).
