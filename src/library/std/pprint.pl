% Printing a large term over several lines.

:- module(pprint, [print_term/2]).

%!  print_term(@Term, +Options) is det.
%   Prints Term, breaking up lists and compounds that pass right_margin(Column), by default 72.

print_term(Term, Options) :-
    option(right_margin(Margin), Options, 72),
    current_output(Current),
    option(output(Out), Options, Current),
    (   cyclic_term(Term)
    ->  print(Out, Term)
    ;   print_at(0, Term, Out, Margin)
    ).

print_at(Column, Term, Out, Margin) :-
    format(string(Text), "~W", [Term, [quoted(true), numbervars(true), priority(999)]]),
    string_length(Text, Length),
    (   Column + Length > Margin,
        bracketed(Term, Open, Parts, Close)
    ->  write(Out, Open),
        string_length(Open, Width),
        Inner is Column + Width,
        print_parts(Parts, Inner, Out, Margin),
        format(Out, "~n~*c~w", [Column, 0'\s, Close])
    ;   write(Out, Text)
    ).

bracketed(List, "[ ", List, "]") :-
    is_list(List),
    !,
    List \== [].
bracketed(Term, Open, Arguments, ")") :-
    compound(Term),
    Term =.. [Name|Arguments],
    Name \== '[|]',
    \+ current_op(_, _, Name),
    format(string(Open), "~q(", [Name]).

print_parts([Part|Parts], Column, Out, Margin) :-
    print_at(Column, Part, Out, Margin),
    (   Parts == []
    ->  true
    ;   format(Out, ",~n~*c", [Column, 0'\s]),
        print_parts(Parts, Column, Out, Margin)
    ).
