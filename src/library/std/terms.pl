% Comparing and rewriting whole terms.

:- module(terms,
          [ variant/2, subsumes/2, subsumes_chk/2, same_functor/2, term_variables/3,
            term_singletons/2, nonground/2, mapargs/3, mapsubterms/3, foldsubterms/4,
            numbervars/4
          ]).

:- meta_predicate
    mapargs(2, ?, ?),
    mapsubterms(2, +, -),
    foldsubterms(3, +, +, -).

%!  variant(@Term1, @Term2) is semidet.
%   The terms differ at most in the names of their variables.

variant(Term1, Term2) :-
    Term1 =@= Term2.

%!  subsumes(?General, @Specific) is semidet.
%   Unifies the terms, if that binds nothing in Specific.

subsumes(General, Specific) :-
    subsumes_term(General, Specific),
    General = Specific.

%!  subsumes_chk(@General, @Specific) is semidet.
%   The older name of subsumes_term/2.

subsumes_chk(General, Specific) :-
    subsumes_term(General, Specific).

%!  same_functor(?Term1, ?Term2) is semidet.
%   The terms, one of which is bound, have the same name and arity.

same_functor(Term1, Term2) :-
    (   nonvar(Term1)
    ->  functor(Term1, Name, Arity),
        functor(Term2, Name, Arity)
    ;   functor(Term2, Name, Arity),
        functor(Term1, Name, Arity)
    ).

%!  term_variables(@Term, -Variables, ?Tail) is det.
%   As term_variables/2, with the list ending in Tail.

term_variables(Term, Variables, Tail) :-
    term_variables(Term, Found),
    append(Found, Tail, Variables).

%!  nonground(@Term, -Variable) is semidet.
%   Variable is the first variable in Term.

nonground(Term, Variable) :-
    term_variables(Term, [Variable|_]).

%!  term_singletons(@Term, -Singletons) is det.
%   Singletons is the variables that occur exactly once in Term.

term_singletons(Term, Singletons) :-
    (   cyclic_term(Term)
    ->  Singletons = []
    ;   occurrences(Term, Occurrences, []),
        msort(Occurrences, Sorted),
        clumped(Sorted, Counts),
        convlist(single, Counts, Singletons)
    ).

occurrences(Term) -->
    (   { var(Term) }
    ->  [Term]
    ;   { Term =.. [_|Arguments] },
        foldl(occurrences, Arguments)
    ).

single(Variable-1, Variable).

%!  numbervars(+Term, +Start, -End, +Options) is semidet.
%   As numbervars/3. The options are functor_name(Name), singletons(true) to name a variable that
%   occurs once '_', and attvar(Action), which is error, skip or bind.

numbervars(Term, Start, End, Options) :-
    must_be(integer, Start),
    must_be(list, Options),
    option(functor_name(Name), Options, '$VAR'),
    option(attvar(Action), Options, error),
    must_be(oneof([error, skip, bind]), Action),
    (   Action == error,
        \+ term_attvars(Term, [])
    ->  type_error(free_of_attvar, Term)
    ;   true
    ),
    (   option(singletons(true), Options)
    ->  term_singletons(Term, Singletons),
        variables_to_name(Action, Singletons, Anonymous),
        Blank =.. [Name, '_'],
        maplist(=(Blank), Anonymous)
    ;   true
    ),
    variables_to_name(Action, Term, Variables),
    foldl(number_variable(Name), Variables, Start, End).

variables_to_name(Action, Term, Variables) :-
    term_variables(Term, All),
    (   Action == skip
    ->  exclude(attvar, All, Variables)
    ;   Variables = All
    ).

number_variable(Name, Variable, Number, Next) :-
    Variable =.. [Name, Number],
    Next is Number + 1.

%!  mapargs(:Goal, ?Term1, ?Term2) is nondet.
%   The terms have the same functor, and Goal holds between their arguments.

mapargs(Goal, Term1, Term2) :-
    same_functor(Term1, Term2),
    Term1 =.. [_|Arguments1],
    Term2 =.. [_|Arguments2],
    maplist(Goal, Arguments1, Arguments2).

%!  mapsubterms(:Rewrite, +Term, -Rewritten) is det.
%   Replaces each outermost subterm for which call(Rewrite, Old, New) succeeds.

mapsubterms(Rewrite, Term, Rewritten) :-
    (   var(Term)
    ->  Rewritten = Term
    ;   call(Rewrite, Term, New)
    ->  Rewritten = New
    ;   mapargs(mapsubterms(Rewrite), Term, Rewritten)
    ).

%!  foldsubterms(:Goal, +Term, +Start, -End) is det.
%   Folds over each outermost subterm for which call(Goal, Subterm, Before, After) succeeds.

foldsubterms(Goal, Term, Start, End) :-
    (   call(Goal, Term, Start, After)
    ->  End = After
    ;   compound(Term)
    ->  Term =.. [_|Arguments],
        foldl(foldsubterms(Goal), Arguments, Start, End)
    ;   End = Start
    ).
