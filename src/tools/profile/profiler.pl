% Counting how often a run passes the ports of each predicate.

:- module(profiler, [profile/1]).

:- use_module(library(phrasing)).

:- meta_predicate
    profile(0).

% Of the program's own predicates, and of the library's.
most_rows(16, 6).

%!  profile(:Goal) is semidet.
%   Runs Goal once, and prints the calls, exits, redos and failures of each predicate.

profile(Goal) :-
    '$start_profile'(Handle),
    (   catch(ports:listen(Goal, Handle), Ball, print_and_throw(Handle, Ball))
    ->  print_profile(Handle)
    ;   print_profile(Handle),
        fail
    ).

print_and_throw(Handle, Ball) :-
    format("~NThe goal did not finish. These are the counts so far.~n"),
    print_profile(Handle),
    '$pass_on'(Ball, _).

print_profile(Handle) :-
    profile_table(Handle, Table),
    foldl(wider, Table, 9, Width),
    format("~Npredicate~t~*|~t~w~12+~t~w~12+~t~w~12+~t~w~12+~n",
           [Width, calls, exits, redos, failures]),
    forall(member(Name-Counts, Table),
           format("~w~t~*|~t~D~12+~t~D~12+~t~D~12+~t~D~12+~n", [Name, Width|Counts])).

profile_table(Handle, Table) :-
    '$end_profile'(Handle, Tally),
    partition(is_library, Tally, Library, Program),
    most_rows(MostProgram, MostLibrary),
    busiest(Program, MostProgram, "others", ProgramRows),
    busiest(Library, MostLibrary, "other built-ins", LibraryRows),
    append(ProgramRows, LibraryRows, Shown),
    foldl(add_row, Shown, [0, 0, 0, 0], Totals),
    append(Shown, ["total"-Totals], Table).

is_library((system:_)-_).

row(_, (system:'$guess'/0)-Counts, "(guesses in labeling)"-Counts) :-
    !.
row(Tally, (Module:Name/Arity)-Counts, Text-Counts) :-
    functor(Goal, Name, Arity),
    predicate_text(Goal, Plain),
    (   is_table_worker(Goal)
    ->  format(string(Text), "~w (filling its table)", [Plain])
    ;   Module \== user,
        member((Other:Name/Arity)-_, Tally),
        Other \== Module
    ->  format(string(Text), "~q:~w", [Module, Plain])
    ;   Text = Plain
    ).

work(_-[Calls, _, Redos, _], Work) :-
    Work is Calls + Redos.

add_row(_-Counts, Before, After) :-
    maplist(plus, Counts, Before, After).

busiest(Tally, Most, Noun, Shown) :-
    maplist(row(Tally), Tally, Unsorted),
    msort(Unsorted, ByName),
    map_list_to_pairs(work, ByName, Keyed),
    sort(1, @>=, Keyed, Sorted),
    pairs_values(Sorted, Rows),
    length(First, Most),
    (   append(First, Others, Rows),
        length(Others, Count),
        Count > 1
    ->  foldl(add_row, Others, [0, 0, 0, 0], Counts),
        format(string(Name), "(~d ~w)", [Count, Noun]),
        append(First, [Name-Counts], Shown)
    ;   Shown = Rows
    ).

wider(Name-_, Before, Width) :-
    string_length(Name, Length),
    Width is max(Before, Length).
