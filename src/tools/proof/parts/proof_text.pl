% Printing a proof tree, folded until it fits.
%
% A proof that is too long first loses the middle of its recursions and of its long runs of
% steps, and then its deepest levels.

:- module(proof_text, [layout_options/2, print_proof/3]).

:- use_module(library(phrasing)).

% Recursions and runs of steps up to this long are never folded.
longest_unfolded(4).

%!  layout_options(+Options, -Layout) is det.
%   Layout is what the Options of why/2 ask for.

layout_options(Options, layout(Lines, Depth, Width)) :-
    must_be(list, Options),
    maplist(check_option, Options),
    (   memberchk(full, Options)
    ->  option(width(Width), Options, 100_000),
        Lines = all
    ;   option(width(Width), Options, 96),
        option(lines(Lines), Options, 40)
    ),
    option(depth(Depth), Options, any).

check_option(Option) :-
    must_be(nonvar, Option),
    (   Option == full
    ->  true
    ;   memberchk(Option, [lines(Count), depth(Count), width(Count)])
    ->  must_be(positive_integer, Count)
    ;   throw(error(domain_error(proof_option, Option),
                    context(why/2, 'the options are lines(N), depth(N), width(N) and full')))
    ).

%!  print_proof(+Tree, +Names, +Layout) is det.
%   Prints Tree with a goal on each line, and beside it the clause that proved it.

print_proof(Tree, Names, layout(Most, Depth, Width)) :-
    (   Tree = proof(_, conjunction, Trees)
    ->  true
    ;   Trees = [Tree]
    ),
    once(fitting_rows(Trees, Most, Depth, Rows)),
    Room is Width - 24,
    maplist(row_text(Names, Room), Rows, Lines),
    foldl(wider(Room), Lines, 0, Column),
    format("~N"),
    maplist(print_line(Column), Lines),
    (   member(row(_, Content), Rows),
        Content \= goal(_, _, 0)
    ->  format("Parts are folded. why(Goal, [lines(200)]), [depth(N)] or [full] shows more.~n")
    ;   true
    ).

fitting_rows(Trees, all, Depth, Rows) :-
    !,
    rows(Trees, unfolded, Depth, inf, Rows).
fitting_rows(Trees, Most, Depth, Rows) :-
    rows(Trees, unfolded, Depth, Most, Rows).
fitting_rows(Trees, Most, any, Rows) :-
    !,
    rows(Trees, folded, 2, inf, Shallow),
    deepen(Trees, 3, Most, Shallow, Rows).
fitting_rows(Trees, _, Depth, Rows) :-
    rows(Trees, folded, Depth, inf, Rows).

deepen(Trees, Depth, Most, Shallower, Rows) :-
    (   Depth =< Most,
        rows(Trees, folded, Depth, Most, Deeper)
    ->  Next is Depth + 1,
        deepen(Trees, Next, Most, Deeper, Rows)
    ;   Rows = Shallower
    ).

% A row is row(Margin, Content), with the pieces of the margin from right to left. Content is
% goal(Goal, Reason, Hidden), where so many steps are hidden just below Goal, or note(Text).
% This fails as soon as there are more than Most rows.
rows(Trees, Folding, Depth, Most, Rows) :-
    foldl(top_rows(style(Folding, Depth)), Trees, Rows-Most, []-_).

top_rows(Style, Tree, Before, After) :-
    tree_rows(Tree, Style, 1, [], [], Before, After).

tree_rows(note(Text), _, _, Margin, _, Before, After) :-
    add_row(row(Margin, note(Text)), Before, After).
tree_rows(proof(Goal, Reason, All), Style, Level, Margin, Inner, Before, After) :-
    Style = style(Folding, Deepest),
    (   Level == Deepest
    ->  length(All, Hidden),
        add_row(row(Margin, goal(Goal, Reason, Hidden)), Before, After)
    ;   add_row(row(Margin, goal(Goal, Reason, 0)), Before, Middle),
        shown_below(Folding, Goal, All, Below),
        Next is Level + 1,
        branch_rows(Below, Style, Next, Inner, Middle, After)
    ).

branch_rows([], _, _, _, Rows, Rows).
branch_rows([Tree|Trees], Style, Level, Margin, Before, After) :-
    (   Trees == []
    ->  tree_rows(Tree, Style, Level, ["└─ "|Margin], ["   "|Margin], Before, After)
    ;   tree_rows(Tree, Style, Level, ["├─ "|Margin], ["│  "|Margin], Before, Middle),
        branch_rows(Trees, Style, Level, Margin, Middle, After)
    ).

add_row(Row, [Row|Rows]-Room, Rows-Left) :-
    (   Room == inf
    ->  Left = inf
    ;   Room > 0,
        Left is Room - 1
    ).

% Folding

shown_below(unfolded, _, Below, Below).
shown_below(folded, Goal, All, Below) :-
    longest_unfolded(Longest),
    (   recursive_step(Goal, All, Before, Step, After),
        last_turn(Step, 0, Turns, Last),
        Turns >= Longest
    ->  predicate_text(Goal, Predicate),
        format(string(Text), "... ~D more calls of ~w, down to", [Turns, Predicate]),
        append(Before, [note(Text), Last|After], Below)
    ;   fold_runs(All, Below)
    ).

% Step is the one proof among Steps that is of the same predicate as Goal.
recursive_step(Goal, Steps, Before, Step, After) :-
    append(Before, [Step|After], Steps),
    is_about(Goal, Step),
    !,
    \+ ( member(Other, After),
         is_about(Goal, Other)
       ).

is_about(Goal, proof(Other, _, _)) :-
    functor(Goal, Name, Arity),
    functor(Other, Name, Arity).

last_turn(Tree, Passed, Turns, Last) :-
    Tree = proof(Goal, _, Below),
    (   recursive_step(Goal, Below, _, Step, _)
    ->  More is Passed + 1,
        last_turn(Step, More, Turns, Last)
    ;   Turns = Passed,
        Last = Tree
    ).

% Of many steps in a row of one predicate, as below maplist/2, the first and the last are kept.
fold_runs([], []).
fold_runs([First|Steps], [First|Folded]) :-
    First = proof(Goal, _, _),
    run(Steps, Goal, Run, Rest),
    length(Run, Length),
    longest_unfolded(Longest),
    (   Length >= Longest
    ->  last(Run, Last),
        Skipped is Length - 1,
        predicate_text(Goal, Predicate),
        format(string(Text), "... ~D more calls of ~w", [Skipped, Predicate]),
        Folded = [note(Text), Last|Later]
    ;   append(Run, Later, Folded)
    ),
    fold_runs(Rest, Later).

run(Steps, Goal, Run, Rest) :-
    (   Steps = [Step|Later],
        is_about(Goal, Step)
    ->  Run = [Step|More],
        run(Later, Goal, More, Rest)
    ;   Run = [],
        Rest = Steps
    ).

% Printing

row_text(Names, Room, row(Pieces, Content), Text-Remark) :-
    margin(Pieces, Margin),
    string_length(Margin, Indent),
    Width is max(48, Room - Indent),
    content_text(Content, Names, Width, Own, Remark),
    string_concat(Margin, Own, Text).

% Very deep lines keep only the end of their margin, behind their depth.
margin(Pieces, Margin) :-
    length(Nearest, 20),
    (   append(Nearest, [_|_], Pieces)
    ->  length(Pieces, Depth),
        format(string(Start), "(~d)", [Depth]),
        reverse(Nearest, Shown)
    ;   Start = "",
        reverse(Pieces, Shown)
    ),
    atomics_to_string([Start|Shown], Margin).

content_text(note(Text), _, _, Text, "").
content_text(goal(Goal, Reason, Hidden), Names, Width, Text, Remark) :-
    goal_text(Goal, Names, Width, Text),
    reason_text(Reason, Source),
    (   Hidden =:= 0
    ->  Remark = Source
    ;   Source == ""
    ->  format(string(Remark), "+~d", [Hidden])
    ;   format(string(Remark), "~w +~d", [Source, Hidden])
    ).

reason_text(clause(File, Line), Text) :-
    line_name(File, Line, Text).
reason_text(asserted, "asserted").
reason_text(tabled, "from its table").
reason_text(built_in, "").

wider(Room, Text-Remark, Before, Column) :-
    (   Remark == ""
    ->  Column = Before
    ;   string_length(Text, Length),
        Column is max(Before, min(Length, min(Room, 100)))
    ).

print_line(Column, Text-Remark) :-
    (   Remark == ""
    ->  format("~w~n", [Text])
    ;   format("~w~t~*|  ~w~n", [Text, Column, Remark])
    ).
