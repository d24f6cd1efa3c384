% The constraints on a term that nb_setval/2 or nb_setarg/3 has stored.
%
% Backtracking takes them out of the store. Each variable of the term keeps them as an attribute,
% and posts them again when it is bound.

:- module(kept_constraints, []).

attr_unify_hook(Goals, _) :-
    maplist(call, Goals).

% The first variable speaks for all, unless the store still does.
attribute_goals(Variable) -->
    (   { get_attr(Variable, kept_constraints, Goals),
          term_variables(Goals, [First|_]),
          First == Variable,
          \+ fd_var(Variable)
        }
    ->  Goals
    ;   []
    ).
