% Which goals of the library may be tried again, and which may be reasoned about.

:- module(purity, [goal_class/3]).

%!  goal_class(+Module, +Goal, -Class) is det.
%   Class is pure if whatever fails stays failing when Goal knows more. It is effect(What) if Goal
%   changes the world, control(What) for a cut or a negation, and otherwise impure(What).

goal_class(Module, Goal, Class) :-
    functor(Goal, Name, Arity),
    (   Name \== with_output_to,
        '$has_effect'(Module:Goal)
    ->  format(string(What), "~q", [Name/Arity]),
        Class = effect(What)
    ;   is_pure(Name)
    ->  Class = pure
    ;   is_control(Name, What)
    ->  Class = control(What)
    ;   format(string(What), "~q", [Name/Arity]),
        Class = impure(What)
    ).

is_control(!, "the cut").
is_control(\+, "the negation").
is_control(not, "the negation").
is_control(\=, "the negation \\=").
is_control(\==, "the negation \\==").

% Those that need values raise an error without them, which is as good as not failing.
is_pure(Name) :-
    memberchk(Name, [ true, fail, false, =, dif, is, <, >, =<, >=, =:=, =\=, succ, plus, between,
                      call, maplist, foldl, phrase, >>, functor, arg, =..,
                      member, append, length, nth0, nth1, select, permutation, reverse, last,
                      nextto, same_length, numlist, sum_list, sumlist, max_list, min_list,
                      pairs_keys_values, pairs_keys, pairs_values, transpose,
                      atom_length, atom_chars, atom_codes, atom_concat, char_code, number_codes,
                      in, ins, all_different, all_distinct, sum, scalar_product, element,
                      tuples_in, circuit, indomain, label, labeling, chain, lex_chain, zcompare,
                      global_cardinality, domain, fd_domain, fd_all_different, fd_labeling
                    ]).
is_pure(Name) :-
    sub_atom(Name, 0, 1, _, #).
