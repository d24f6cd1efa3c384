% A grid with its candidates as plain text, each column as wide as it needs to be.
%
%     ?- candidate_grid(9, s3, Grid), print_candidates(Grid).

:- module(sketch, [print_candidates/1, print_candidates/3]).

:- use_module('../grid').
:- use_module('../clues').
:- use_module(wording).

%!  print_candidates(+Grid) is det.
%   Prints Grid with the value or the candidates of each cell.
print_candidates(Grid) :-
    print_marked(Grid, []).

%!  print_candidates(+Grid, +Pattern, +Effect) is det.
%   Prints Grid, marking the candidates of a step's Pattern and those that its Effect changes.
print_candidates(Grid, Pattern, Effect) :-
    findall(Candidate-Format, mark(Pattern, Effect, Candidate, Format), Marks),
    print_marked(Grid, Marks),
    legend(Effect, Legend),
    writeln(Legend).

mark(_, place(Candidate), Candidate, "<~w>").
mark(_, eliminate(Victims), Candidate, "(~w)") :-
    member(Candidate, Victims).
mark(Pattern, _, Candidate, "[~w]") :-
    (   Pattern = chain(Candidates)
    ->  member(Candidate, Candidates)
    ;   member(Candidate, Pattern)
    ).

legend(place(_), "[ ] the pattern   < > placed").
legend(eliminate(_), "[ ] the pattern   ( ) ruled out").

print_marked(Position, Marks) :-
    grid_base(Position, Base),
    puzzle_parts(Base, Position, Grid, Clues),
    (   keeps_boxes(Clues)
    ->  box_shape(Base, Height, Width)
    ;   Height-Width = Base-Base
    ),
    maplist(cell_text(Base, Marks), Grid, Texts),
    maplist(pad(Texts), Texts, Padded),
    grid_rows(Padded, Rows),
    maplist(row_line(Width), Rows, Lines),
    Lines = [First|_],
    rule_under(First, Rule),
    forall(nth0(Above, Lines, Line),
           (   (   Above mod Height =:= 0
               ->  writeln(Rule)
               ;   true
               ),
               writeln(Line)
           )),
    writeln(Rule).

cell_text(Base, Marks, Position/Content, Position/Text) :-
    flatten([Content], Values),
    maplist(value_text(Marks, Position), Values, Texts),
    (   value_symbol(Base, Widest),
        atom_length(Widest, 1)
    ->  atomic_list_concat(Texts, Text)
    ;   atomic_list_concat(Texts, ',', Text)
    ).

value_text(Marks, Position, Value, Text) :-
    value_symbol(Value, Symbol),
    (   memberchk(Position/Value-Format, Marks)
    ->  format(atom(Text), Format, [Symbol])
    ;   Text = Symbol
    ).

pad(Texts, X/Y/Text, X/Y/Padded) :-
    aggregate_all(max(Length), (member(X/_/Other, Texts), atom_length(Other, Length)), Widest),
    format(atom(Padded), "~w~t~*|", [Text, Widest]).

row_line(_, [], '|').
row_line(Width, [Cell|Cells], Line) :-
    length(InBox, Width),
    append(InBox, Others, [Cell|Cells]),
    atomic_list_concat(InBox, '  ', Box),
    row_line(Width, Others, Rest),
    format(atom(Line), "| ~w ~w", [Box, Rest]).

rule_under(Line, Rule) :-
    atom_chars(Line, Characters),
    maplist(rule_character, Characters, Strokes),
    atom_chars(Rule, Strokes).

rule_character(Character, Stroke) :-
    (   Character == '|'
    ->  Stroke = (+)
    ;   Stroke = (-)
    ).
