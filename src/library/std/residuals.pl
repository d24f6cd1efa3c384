% The constraints on a term's variables, as goals.
%
% The module that an attribute is named after describes it with attribute_goals//1.

:- module(residuals, [copy_term/3, frozen/2]).

%!  copy_term(+Term, -Copy, -Goals) is det.
%   Copy is Term with fresh, unconstrained variables, and Goals would constrain them likewise.

copy_term(Term, Copy, Goals) :-
    term_attvars(Term, Variables),
    (   Variables == []
    ->  copy_term(Term, Copy),
        Goals = []
    ;   findall(Plain, described(Term, Variables, Plain), [Copy-Goals])
    ).

% This runs inside findall/3, which undoes whatever attribute_goals//1 binds.
described(Term, Variables, Plain) :-
    '$fd_residuals'(Variables, DomainGoals),
    foldl(variable_goals, Variables, OtherGoals, []),
    append(DomainGoals, OtherGoals, Goals),
    !,
    copy_term_nat(Term-Goals, Plain).

variable_goals(Variable) -->
    (   { get_attrs(Variable, Attributes) }
    ->  attributes_goals(Attributes, Variable)
    ;   []
    ).

attributes_goals([], _) -->
    [].
attributes_goals(att(Module, Value, Attributes), Variable) -->
    (   { current_predicate(Module:attribute_goals/3) },
        Module:attribute_goals(Variable)
    ->  []
    ;   [put_attr(Variable, Module, Value)]
    ),
    attributes_goals(Attributes, Variable).

%!  frozen(@Term, -Goal) is det.
%   Goal is the conjunction of the goals that wait on the variables of Term, or true.

frozen(Term, Goal) :-
    term_attvars(Term, Constrained),
    term_variables(Term-Constrained, Variables),
    copy_term(Variables, Copies, Goals),
    Copies = Variables,
    (   Goals == []
    ->  Goal = true
    ;   comma_list(Goal, Goals)
    ).
