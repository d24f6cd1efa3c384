% Assertions, and messages that can be switched on by topic.

:- module(debug, [assertion/1, debug/1, nodebug/1, debugging/1, debug/3]).

:- meta_predicate
    assertion(0).

:- dynamic enabled/1.

%!  assertion(:Goal) is det.
%   Throws an error unless Goal holds; binds nothing.

assertion(Goal) :-
    (   \+ catch(Goal, error(Cause, Context), assertion_failed(error(Cause, Context), Goal))
    ->  assertion_failed(fail, Goal)
    ;   true
    ).

assertion_failed(Reason, Goal) :-
    strip_module(Goal, _, Plain),
    format(string(Message), "the assertion ~p does not hold", [Plain]),
    throw(error(assertion_error(Reason, Goal), context(assertion/1, Message))).

%!  debug(+Topic) is det.
%   Switches on the messages of debug/3 about Topic.

debug(Topic) :-
    nodebug(Topic),
    assertz(enabled(Topic)).

%!  nodebug(+Topic) is det.
%   Switches off the messages about Topic.

nodebug(Topic) :-
    retractall(enabled(Topic)).

%!  debugging(?Topic) is nondet.
%   The messages about Topic are switched on.

debugging(Topic) :-
    enabled(Topic).

%!  debug(+Topic, +Format, +Arguments) is det.
%   Prints a line on standard error, as format/2 would, if Topic is switched on.

debug(Topic, Format, Arguments) :-
    (   \+ enabled(Topic)
    ->  true
    ;   format(string(Text), Format, Arguments),
        format(user_error, "% ~w~n", [Text])
    ).
