% Puzzle files, read as `gridlog solve` reads them.

:- module(puzzle_files, [load_puzzles/1, load_puzzles/2]).

:- use_module(grid).

%!  load_puzzles(+File) is det.
%   Makes each puzzle in File available by name to sudoku/3 and given/2, and says what they are
%   called. A puzzle without a name of its own is named after the file: week, or week_1, week_2...
load_puzzles(File) :-
    load_puzzles(File, Names),
    length(Names, Count),
    (   Names = [Name]
    ->  format(user_error, '% Loaded the puzzle ~q.~n', [Name])
    ;   abridged(Names, Shown),
        atomic_list_concat(Shown, ', ', Text),
        format(user_error, '% Loaded ~D puzzles: ~w.~n', [Count, Text])
    ).

abridged(Names, Shown) :-
    (   Names = [A, B, C, _, _, _, _|_]
    ->  last(Names, Last),
        Shown = [A, B, C, '...', Last]
    ;   Shown = Names
    ).

%!  load_puzzles(+File, -Names) is det.
%   Like load_puzzles/1, but gives the Names in place of printing them.
load_puzzles(File, Names) :-
    '$read_puzzles'(File, Entries),
    (   memberchk(puzzle(_, _), Entries)
    ->  maplist(take_in, Entries),
        findall(Name, member(puzzle(Name, _), Entries), Names)
    ;   Entries = [problem(Text)|_],
        throw(error(domain_error(puzzle_file, File), context(load_puzzles/1, Text)))
    ).

take_in(puzzle(Name, Givens)) :-
    retractall(grid:puzzle(Name, _)),
    assertz(grid:puzzle(Name, Givens)).
take_in(problem(Text)) :-
    print_message(warning, format('~w', [Text])).
