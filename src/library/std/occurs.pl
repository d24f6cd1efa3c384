% Finding and counting the subterms of a term.

:- module(occurs,
          [ sub_term/2, sub_var/2, contains_term/2, contains_var/2, free_of_term/2,
            free_of_var/2, occurrences_of_term/3, occurrences_of_var/3
          ]).

%!  sub_term(?Part, +Term) is nondet.
%   Part unifies with Term or with a term inside it.

sub_term(Term, Term).
sub_term(Part, Term) :-
    compound(Term),
    arg(_, Term, Argument),
    sub_term(Part, Argument).

identical_part(Part, Term) :-
    sub_term(Found, Term),
    Found == Part.

%!  sub_var(@Part, +Term) is semidet.
%   Part is identical to Term or to a term inside it.

sub_var(Part, Term) :-
    once(identical_part(Part, Term)).

%!  contains_term(?Part, +Term) is semidet.
%   Part unifies with some subterm of Term.

contains_term(Part, Term) :-
    once(sub_term(Part, Term)).

%!  contains_var(@Part, +Term) is semidet.
%   Another name for sub_var/2.

contains_var(Part, Term) :-
    sub_var(Part, Term).

%!  free_of_term(@Part, +Term) is semidet.
%   Part unifies with no subterm of Term.

free_of_term(Part, Term) :-
    \+ sub_term(Part, Term).

%!  free_of_var(@Part, +Term) is semidet.
%   Part is identical to no subterm of Term.

free_of_var(Part, Term) :-
    \+ identical_part(Part, Term).

%!  occurrences_of_term(@Part, +Term, -Count) is det.
%   Count subterms of Term unify with Part.

occurrences_of_term(Part, Term, Count) :-
    aggregate_all(count, sub_term(Part, Term), Count).

%!  occurrences_of_var(@Part, +Term, -Count) is det.
%   Count subterms of Term are identical to Part.

occurrences_of_var(Part, Term, Count) :-
    aggregate_all(count, identical_part(Part, Term), Count).
