% Loading files. The loader reads and stores clauses by itself, and hands over a task whenever
% a goal has to run, since it cannot run Prolog from inside.

:- meta_predicate
    consult(:),
    reconsult(:),
    '[|]'(:, +),
    load_files(:),
    load_files(:, +),
    ensure_loaded(:),
    use_module(:),
    use_module(:, +).

%!  consult(:Files) is det.
%   Loads a file or a list of files. Loading a file again replaces its clauses.
%   The file user is what is typed next, up to Ctrl-D or a line that says end_of_file.
consult(Files) :-
    '$load'(Files, always, all).

%!  reconsult(:Files) is det.
%   The same as consult/1.
reconsult(Files) :-
    consult(Files).

[Module:File|Files] :-
    consult(Module:[File|Files]).

%!  load_files(:Files) is det.
%   The same as consult/1.
load_files(Files) :-
    consult(Files).

%!  load_files(:Files, +Options) is det.
%   Like consult/1. With if(not_loaded) or if(changed) it loads a file only once, with if(exists)
%   it passes over a missing one, and with imports(List) it is like use_module/2.
load_files(Files, Options) :-
    must_be(list, Options),
    forall(member(Option, Options), '$load_option'(Option)),
    option(if(Condition), Options, true),
    option(imports(Imports), Options, all),
    (   Condition == true
    ->  '$load'(Files, always, Imports)
    ;   Condition == exists
    ->  catch('$load'(Files, once, Imports), error(existence_error(source_sink, _), _), true)
    ;   '$load'(Files, once, Imports)
    ).

% Any other, such as stream(S), would change what is loaded.
'$load_option'(Option) :-
    (   nonvar(Option),
        memberchk(Option, [if(_), imports(_), silent(_), encoding(_), optimise(_), qcompile(_)])
    ->  true
    ;   domain_error(load_option, Option)
    ).

%!  ensure_loaded(:Files) is det.
%   Loads those of the files that are not loaded yet.
ensure_loaded(Files) :-
    '$load'(Files, once, all).

%!  use_module(:Files) is det.
%   Loads module files, unless they are loaded already, and imports what they export.
use_module(Files) :-
    '$load'(Files, once, all).

%!  use_module(:File, +Imports) is det.
%   Like use_module/1, but imports only a list of predicates, or except(List).
use_module(File, Imports) :-
    '$load'(File, once, Imports).

%!  make is det.
%   Loads again the files that have changed, or whose loading was cut short, and names them.
make :-
    '$outdated_files'(Files),
    forall(member(Name-File, Files),
           (   '$load'(File, always, all),
               format(user_error, '% Reloaded ~w~n', [Name])
           )).

'$load'(Qualified, When, Imports) :-
    strip_module(Qualified, Module, Files),
    (   is_list(Files)
    ->  '$load_each'(Files, Module, When, Imports)
    ;   Files == user
    ->  '$typed_lines'(Lines),
        atomic_list_concat(Lines, '\n', Text),
        '$load'(Module:'$typed'(Text), When, Imports)
    ;   '$load_begin'(Module:Files, When, Imports, Depth),
        '$load_rest'(Depth)
    ).

'$typed_lines'(Lines) :-
    read_line_to_string(user_input, Line),
    (   string(Line),
        \+ normalize_space(atom('end_of_file.'), Line)
    ->  Lines = [Line|More],
        '$typed_lines'(More)
    ;   Lines = []
    ).

'$load_each'([], _, _, _).
'$load_each'([File|Files], Module, When, Imports) :-
    '$load'(Module:File, When, Imports),
    '$load_each'(Files, Module, When, Imports).

% Finishes the loads that are nested deeper than Depth.
'$load_rest'(Depth) :-
    call_cleanup('$load_tasks'(Depth), '$load_abandon'(Depth)).

'$load_tasks'(Depth) :-
    repeat,
    (   '$load_next'(Depth, Task)
    ->  catch('$load_task'(Task), Ball, '$load_error'(Ball)),
        fail
    ;   !
    ).

'$load_task'(run(Goal)) :-
    (   call(Goal)
    ->  true
    ;   '$load_failed'(Goal)
    ).
'$load_task'(main(Goal)) :-
    (   current_prolog_flag(run_main, false)
    ->  true
    ;   catch(Goal, Ball, ('$load_error'(Ball), halt(2)))
    ->  halt(0)
    ;   '$load_failed'(Goal),
        halt(1)
    ).
'$load_task'(condition(Goal)) :-
    (   call(Goal)
    ->  '$load_take_branch'
    ;   true
    ).
'$load_task'(expand(Module, Term)) :-
    (   expansion:changed_by_hooks(Module, Term, Expansion)
    ->  '$load_instead'(Expansion)
    ;   true
    ).
