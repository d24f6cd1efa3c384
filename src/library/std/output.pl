% The parts of output that call goals, which a builtin cannot do.

:- module(output, [with_output_to/2, print/1, print/2]).

:- meta_predicate
    with_output_to(+, 0).

:- '$no_effect'(with_output_to/2).

%!  with_output_to(+Output, :Goal) is semidet.
%   Runs Goal once, with what it writes going into atom(A), string(S), codes(Cs) or chars(Cs).

with_output_to(Output, Goal) :-
    current_output(Previous),
    setup_call_cleanup(
        '$open_capture'(Output, Stream),
        ( set_output(Stream),
          once(Goal),
          '$captured'(Stream, Output)
        ),
        ( close(Stream, [force(true)]),
          restore_output(Previous)
        )).

restore_output(Stream) :-
    (   is_stream(Stream)
    ->  set_output(Stream)
    ;   true
    ).

%!  print(+Term) is det.
%   Writes Term as writeq/1 does, but for the parts on which your portray/1 succeeds.

print(Term) :-
    write_term(Term, [portray(true), quoted(true)]).

%!  print(+Stream, +Term) is det.
%   As print/1, to Stream.

print(Stream, Term) :-
    format(Stream, '~p', [Term]).

% write_term/3 comes here for the option portray(true), with its other options.
write_portrayed(Stream, Term, Options) :-
    select_option(variable_names(Names), Options, Others, []),
    (   acyclic_term(Term)
    ->  portrayed(Term, Outline, Texts, Names)
    ;   Outline = Term,
        Texts = Names
    ),
    write_term(Stream, Outline, [numbervars(true), variable_names(Texts)|Others]).

% Outline has a variable for each portrayed part, and the list names it by that part's text.
portrayed(Term, Outline) -->
    (   { nonvar(Term),
          with_output_to(atom(Text), user:portray(Term))
        }
    ->  [Text = Outline]
    ;   parts_portrayed(Term, Outline)
    ).

parts_portrayed(Term, Outline) -->
    (   { subsumes_term([_|_], Term) }
    ->  { Term = [Item|Items],
          Outline = [Shown|Rest]
        },
        portrayed(Item, Shown),
        parts_portrayed(Items, Rest)
    ;   { compound(Term) }
    ->  { Term =.. [Name|Arguments] },
        parts_portrayed(Arguments, Outlines),
        { Outline =.. [Name|Outlines] }
    ;   { Outline = Term }
    ).

%   format/3 comes here when it meets ~p or ~@. Letters holds each argument's directive.

format_calling(Output, Format, Letters, Module:Arguments) :-
    prepared(Arguments, Letters, Module, Prepared),
    '$format'(Output, Format, Prepared).

prepared([Argument|Arguments], [Letter|Letters], Module, [Text|Texts]) :-
    !,
    argument_text(Letter, Module:Argument, Text),
    prepared(Arguments, Letters, Module, Texts).
prepared(Surplus, _, _, Surplus).

argument_text(p, _:Term, Text) :-
    !,
    with_output_to(string(Text), print(Term)).
argument_text(@, Goal, Text) :-
    !,
    with_output_to(string(Text), \+ \+ Goal).
argument_text(_, _:Argument, Argument).
