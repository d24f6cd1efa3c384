% Reporting what a goal or a whole run has cost.

:- module(statistics, [time/1, statistics/0]).

:- meta_predicate
    time(0).

%!  time(:Goal) is nondet.
%   Calls Goal, and prints on standard error the inferences and the time that each answer took.

time(Goal) :-
    reading(Start),
    Meter = since(Start),
    (   call_cleanup(catch(Goal, Error, report_and_throw(Meter, Error)), Exhausted = true),
        report(Meter),
        (   Exhausted == true
        ->  !
        ;   restart_on_redo(Meter)
        )
    ;   report(Meter),
        fail
    ).

reading(reading(Inferences, Cpu, Wall)) :-
    statistics(inferences, Inferences),
    statistics(cputime, Cpu),
    get_time(Wall).

restart_on_redo(_).
restart_on_redo(Meter) :-
    reading(Now),
    nb_setarg(1, Meter, Now),
    fail.

report_and_throw(Meter, Error) :-
    report(Meter),
    '$pass_on'(Error, _).

report(since(reading(Inferences0, Cpu0, Wall0))) :-
    reading(reading(Inferences1, Cpu1, Wall1)),
    Inferences is Inferences1 - Inferences0,
    Cpu is Cpu1 - Cpu0,
    Wall is Wall1 - Wall0,
    Load is min(100, round(100 * Cpu / max(Wall, 1.0e-6))),
    Lips is round(Inferences / max(Cpu, 1.0e-6)),
    format(user_error,
           "% ~D inferences, ~3f CPU in ~3f seconds (~d% CPU, ~d Lips)~n",
           [Inferences, Cpu, Wall, Load, Lips]).

%!  statistics is det.
%   Prints on standard error the time and the inferences used so far.

statistics :-
    reading(reading(Inferences, Cpu, _)),
    format(user_error, "% ~3f seconds cpu time for ~D inferences~n", [Cpu, Inferences]).
