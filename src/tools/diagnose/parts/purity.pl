% Which goals of the library may be tried again, and which may be reasoned about.

:- module(purity, [goal_class/2]).

%!  goal_class(+Goal, -Class) is det.
%   Class is pure if whatever fails stays failing when Goal knows more. It is effect(What) if Goal
%   changes the world, control(What) for a cut or a negation, and otherwise impure(What).

goal_class(Goal, Class) :-
    functor(Goal, Name, Arity),
    (   has_effect(Name, Goal)
    ->  format(string(What), "~q", [Name/Arity]),
        Class = effect(What)
    ;   is_pure(Name, Goal)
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

is_output(Name) :-
    memberchk(Name, [ write, writeln, writeq, print, write_canonical, write_term, nl, tab,
                      put_char, format, portray_clause, listing
                    ]).

has_effect(Name, _) :-
    memberchk(Name, [ assert, asserta, assertz, retract, retractall, abolish, erase, recorda,
                      recordz, flag, set_flag, nb_setval, nb_setarg, nb_delete, gensym, op, dynamic,
                      set_prolog_flag, consult, ensure_loaded, use_module, make, '[|]',
                      open, close, see, seen, tell, told, set_input, set_output, delete_file,
                      read, read_term, get, get0, get_char, get_code, get_byte, get_single_char,
                      peek_char, peek_code, put_byte, read_line_to_string, read_line_to_codes,
                      read_string, readln, random, random_between, random_member, random_select,
                      random_permutation, maybe, set_random, sleep, time, statistics, get_time,
                      print_message, halt, abort, trace, watch, record, load_puzzles
                    ]).
% What goes to the current output can be thrown away, but not what goes to a stream.
has_effect(Name, Goal) :-
    is_output(Name),
    functor(Goal, _, Arity),
    (   memberchk(Name, [format, write_term])
    ->  Arity =:= 3
    ;   Name == nl
    ->  Arity =:= 1
    ;   Arity =:= 2
    ),
    arg(1, Goal, Target),
    \+ ( compound(Target),
         functor(Target, Form, _),
         memberchk(Form, [atom, string, codes, chars])
       ).

% Those that need values raise an error without them, which is as good as not failing.
is_pure(Name, _) :-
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
is_pure(Name, _) :-
    sub_atom(Name, 0, 1, _, #).
