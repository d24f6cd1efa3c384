% The text of a diagnosis: one suspect with its correction, and then the others.

:- module(suspect_report, [report/3, is_certain/1, print_lines/1]).

:- use_module(library(phrasing)).

%!  is_certain(+Diagnosis) is semidet.
%   It has a correction that several examples bear out, or that has no rival.

is_certain(diagnosis(Runs, [suspect(_, _, Fix)|Others], _)) :-
    Fix \== [],
    (   Runs = [_, _|_]
    ->  true
    ;   forall(member(Other, Others), arg(3, Other, Fix))
    ).

%!  report(+Diagnosis, +Subject, -Lines) is det.
%   Lines tell of Diagnosis, whose suspects are kept for the front end. See verified/2 for Subject.

report(Diagnosis, Subject, Lines) :-
    Diagnosis = diagnosis(_, Suspects, More),
    '$keep_suspects'(Suspects),
    once(phrase(suspect_lines(Diagnosis, Subject), Lines, More)).

suspect_lines(diagnosis(_, [], _), _) -->
    !.
suspect_lines(Diagnosis, Subject) -->
    { Diagnosis = diagnosis(_, [First|Others], _),
      First = suspect(_, _, Fix)
    },
    (   { is_certain(Diagnosis) }
    ->  []
    ;   { Fix == [] }
    ->  ["Nothing is certain, as no small correction was found."]
    ;   ["Nothing is certain from one example. More would tell the suspects apart."]
    ),
    suspect_line("Suspect", First),
    (   { '$diff'(Fix, Diff) }
    ->  { verified(Subject, Verified),
          format(string(Heading), "  With this correction, ~w:", [Verified]),
          split_string(Diff, "\n", "", Parts),
          append(Rows, [""], Parts),
          maplist(string_concat("    "), Rows, Indented)
        },
        [Heading],
        Indented
    ;   []
    ),
    foldl(other_line(Fix), Others).

other_line(Fix, Suspect) -->
    (   { Fix \== [], arg(3, Suspect, Fix) }
    ->  suspect_line("And", Suspect)
    ;   suspect_line("Or", Suspect)
    ).

suspect_line(Label, suspect(Place, Reason, _)) -->
    { place_name(Place, Name),
      format(string(Line), "~w: ~w: ~w.", [Label, Name, Reason])
    },
    [Line].

verified(example, "every example holds").
verified(goal, "the goal fails").
verified(query, "the goal succeeds").
verified(test, "every test passes").
verified(tried_test, "every test that could be tried again passes").

%!  print_lines(+Lines) is det.
%   Starts on a fresh line.

print_lines(Lines) :-
    format("~N"),
    maplist(writeln, Lines).
