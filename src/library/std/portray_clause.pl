% Printing a clause in the conventional layout: a goal a line, with control constructs aligned.

:- module(portray_clause, [portray_clause/1, portray_clause/2, portray_clause/3]).

:- '$only_output'(portray_clause/1).

line_width(78).

%!  portray_clause(+Clause) is det.
%   Prints Clause as it would be written in a program, with its variables named A, B and so on.

portray_clause(Clause) :-
    current_output(Out),
    portray_clause(Out, Clause, []).

%!  portray_clause(+Stream, +Clause) is det.
%   As portray_clause/1, on Stream.

portray_clause(Out, Clause) :-
    portray_clause(Out, Clause, []).

%!  portray_clause(+Stream, +Clause, +Options) is det.
%   As portray_clause/2; the option variable_names(Bindings) chooses names for variables.

portray_clause(Out, Clause, Options) :-
    (   memberchk(variable_names(Bindings), Options)
    ->  true
    ;   Bindings = []
    ),
    copy_term_nat(Clause-Bindings, Copy-Names),
    name_variables(Copy, Names),
    phrase(sentence(Copy), Pieces),
    foldl(print_piece(Out), Pieces, 0, _).

% Naming

name_variables(Term, Names) :-
    maplist(apply_name, Names),
    term_singletons(Term, Singletons),
    maplist(=('$VAR'('_')), Singletons),
    term_variables(Term, Variables),
    foldl(give_unused_name(Names), Variables, 0, _).

apply_name(Name = Variable) :-
    ignore(Variable = '$VAR'(Name)).

give_unused_name(Names, Variable, Number, Next) :-
    format(atom(Name), "~p", ['$VAR'(Number)]),
    After is Number + 1,
    (   memberchk(Name = _, Names)
    ->  give_unused_name(Names, Variable, After, Next)
    ;   Variable = '$VAR'(Name),
        Next = After
    ).

% Layout
%
% The grammar gives a list of pieces: text, and line(Indent) to start a line.

sentence((Head :- true)) -->
    !,
    sentence(Head).
sentence(Rule) -->
    { rule(Rule, Head, Neck, Body) },
    !,
    term(Head, 1199),
    [Neck, line(4)],
    body(Body, 4),
    full_stop.
sentence((:- Body)) -->
    !,
    [":- "],
    body(Body, 3),
    full_stop.
sentence(Term) -->
    (   { is_control(Term) }
    ->  body(Term, 0)
    ;   term(Term, 1200)
    ),
    full_stop.

rule((Head :- Body), Head, " :-", Body).
rule((Head --> Body), Head, " -->", Body).
rule('=>'(Head, Body), Head, " =>", Body).

full_stop -->
    [stop, line(0)].

is_control((_, _)).
is_control(Goal) :-
    is_branching(Goal).

is_branching((_ ; _)).
is_branching((_ -> _)).
is_branching((_ *-> _)).

body((First, Rest), Indent) -->
    !,
    body(First, Indent),
    [",", line(Indent)],
    body(Rest, Indent).
body(Goal, Indent) -->
    { is_branching(Goal) },
    !,
    ["(   "],
    branches(Goal, Indent),
    [line(Indent), ")"].
body(\+ Goal, Indent) -->
    !,
    ["\\+ "],
    { Inner is Indent + 3 },
    goal_argument(Goal, Inner).
body(Goal, Indent) -->
    { argument_kinds(Goal, Kinds),
      needs_lines(Goal, Kinds, Indent)
    },
    !,
    { Goal =.. [Name|Arguments],
      text(Name, 1200, NameText),
      string_length(NameText, Length),
      Inner is Indent + Length + 1
    },
    [NameText, "("],
    arguments(Arguments, Kinds, Inner),
    [")"].
body(Goal, _) -->
    term(Goal, 999).

branches((Either ; Or), Indent) -->
    !,
    branch(Either, Indent),
    [line(Indent), ";   "],
    branches(Or, Indent).
branches(Goal, Indent) -->
    branch(Goal, Indent).

branch(Goal, Indent) -->
    { Inner is Indent + 4 },
    (   { conditional(Goal, If, Arrow, Then) }
    ->  body(If, Inner),
        [line(Indent), Arrow],
        body(Then, Inner)
    ;   body(Goal, Inner)
    ).

conditional((If -> Then), If, "->  ", Then).
conditional((If *-> Then), If, "*-> ", Then).

goal_argument((First, Rest), Indent) -->
    !,
    { Inner is Indent + 2 },
    ["( "],
    body((First, Rest), Inner),
    [line(Indent), ")"].
goal_argument(Goal, Indent) -->
    body(Goal, Indent).

% Kinds has 0 for each argument that is a goal. Operators and lists are never broken up.
argument_kinds(Goal, Kinds) :-
    compound(Goal),
    functor(Goal, Name, Arity),
    \+ memberchk(Name, ['[|]', {}, '$VAR']),
    \+ ( Arity =< 2, current_op(_, _, Name) ),
    (   predicate_property(user:Goal, meta_predicate(Declaration))
    ->  Declaration =.. [_|Kinds]
    ;   length(Kinds, Arity)
    ).

needs_lines(Goal, Kinds, _) :-
    nth1(Position, Kinds, Kind),
    Kind == 0,
    arg(Position, Goal, Argument),
    is_control(Argument).
needs_lines(Goal, _, Indent) :-
    text(Goal, 999, Text),
    string_length(Text, Length),
    line_width(Width),
    Indent + Length > Width.

arguments([Argument|Arguments], [Kind|Kinds], Indent) -->
    (   { Kind == 0 }
    ->  goal_argument(Argument, Indent)
    ;   term(Argument, 999)
    ),
    (   { Arguments == [] }
    ->  []
    ;   [",", line(Indent)],
        arguments(Arguments, Kinds, Indent)
    ).

term(Term, Priority) -->
    { text(Term, Priority, Text) },
    [Text].

text(Term, Priority, Text) :-
    Options = [quoted(true), numbervars(true), spacing(next_argument), priority(Priority)],
    format(string(Text), "~W", [Term, Options]).

% Printing

print_piece(Out, Piece, Previous, Piece) :-
    (   Piece = line(Indent)
    ->  nl(Out),
        tab(Out, Indent)
    ;   Piece \== stop
    ->  write(Out, Piece)
    ;   ends_in_symbol(Previous)
    ->  write(Out, ' .')
    ;   write(Out, '.')
    ).

ends_in_symbol(Text) :-
    sub_atom(Text, _, 1, 0, Last),
    sub_atom('+-*/\\^<>=~:.?@#&$', _, 1, _, Last).
