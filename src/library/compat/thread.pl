% What programs written for threads and for tuned stacks need in order to run on one thread.

:- module(thread,
          [ (thread_local)/1, concurrent_maplist/2, concurrent_maplist/3, set_prolog_stack/2,
            trim_stacks/0
          ]).

:- meta_predicate
    thread_local(:),
    concurrent_maplist(1, ?),
    concurrent_maplist(2, ?, ?).

%!  thread_local(:Indicators) is det.
%   The same as dynamic/1, since an engine has one thread.

thread_local(Indicators) :-
    dynamic(Indicators).

%!  concurrent_maplist(:Goal, ?List) is semidet.
%   The first answer of maplist/2.

concurrent_maplist(Goal, List) :-
    once(maplist(Goal, List)).

%!  concurrent_maplist(:Goal, ?List1, ?List2) is semidet.
%   The first answer of maplist/3.

concurrent_maplist(Goal, List1, List2) :-
    once(maplist(Goal, List1, List2)).

%!  set_prolog_stack(+Stack, +Setting) is det.
%   Accepted, and has no effect: the stacks grow as needed, up to the memory limit.

set_prolog_stack(_, _).

%!  trim_stacks is det.
%   The same as garbage_collect/0.

trim_stacks :-
    garbage_collect.
