% Predicates of older Prologs that textbooks still use.

:- module(backcomp,
          [ apply/2, checklist/2, sublist/3, merge/3, merge_set/3, concat/3, concat_atom/2,
            concat_atom/3, string_to_atom/2, string_to_list/2, write_ln/1, display/1,
            sformat/2, sformat/3, atomic_concat/3, abolish/2, unknown/2, prolog_flag/2,
            otherwise/0, simple/1, on_exception/3, raise_exception/1
          ]).

:- meta_predicate
    apply(:, +),
    abolish(:, +),
    checklist(1, ?),
    sublist(1, +, -),
    on_exception(?, 0, 0).

%!  apply(:Goal, +Arguments) is nondet.
%   Calls Goal with the list Arguments added to its own.

apply(Goal, Arguments) :-
    Call =.. [call, Goal|Arguments],
    call(Call).

%!  checklist(:Goal, ?List) is nondet.
%   The older name of maplist/2.

checklist(Goal, List) :-
    maplist(Goal, List).

%!  sublist(:Test, +List, -Passed) is det.
%   The older name of include/3.

sublist(Test, List, Passed) :-
    include(Test, List, Passed).

%!  merge(+Sorted1, +Sorted2, -Merged) is det.
%   Merged is the elements of two sorted lists in order, duplicates included.

merge([], Bs, Bs).
merge([A|As], Bs, [Least|Merged]) :-
    (   Bs = [B|Rest],
        B @< A
    ->  Least = B,
        merge([A|As], Rest, Merged)
    ;   Least = A,
        merge(As, Bs, Merged)
    ).

%!  merge_set(+Set1, +Set2, -Union) is det.
%   The older name of ord_union/3.

merge_set(Set1, Set2, Union) :-
    ord_union(Set1, Set2, Union).

%!  concat(?Front, ?Back, ?Atom) is nondet.
%   The older name of atom_concat/3.

concat(Front, Back, Atom) :-
    atom_concat(Front, Back, Atom).

%!  concat_atom(+Parts, -Atom) is det.
%   The older name of atomic_list_concat/2.

concat_atom(Parts, Atom) :-
    atomic_list_concat(Parts, Atom).

%!  concat_atom(?Parts, +Separator, ?Atom) is det.
%   The older name of atomic_list_concat/3.

concat_atom(Parts, Separator, Atom) :-
    atomic_list_concat(Parts, Separator, Atom).

%!  string_to_atom(?String, ?Atom) is det.
%   The older form of atom_string/2.

string_to_atom(String, Atom) :-
    atom_string(Atom, String).

%!  string_to_list(?String, ?Codes) is det.
%   The older name of string_codes/2.

string_to_list(String, Codes) :-
    string_codes(String, Codes).

%!  write_ln(@Term) is det.
%   The older name of writeln/1.

write_ln(Term) :-
    writeln(Term).

%!  display(@Term) is det.
%   Prints Term with every operator written as an ordinary functor.

display(Term) :-
    write_term(Term, [quoted(true), ignore_ops(true)]).

%!  sformat(-String, +Format) is det.
%   String is what format/1 would print.

sformat(String, Format) :-
    sformat(String, Format, []).

%!  sformat(-String, +Format, +Arguments) is det.
%   String is what format/2 would print.

sformat(String, Format, Arguments) :-
    format(string(String), Format, Arguments).

%!  atomic_concat(+Front, +Back, -Atom) is det.
%   Atom is the text of Front followed by that of Back.

atomic_concat(Front, Back, Atom) :-
    atomic_list_concat([Front, Back], Atom).

%!  abolish(:Name, +Arity) is det.
%   The older form of abolish(Name/Arity).

abolish(Qualified, Arity) :-
    strip_module(Qualified, Module, Name),
    abolish(Module:Name/Arity).

%!  unknown(-Old, +New) is det.
%   Reads and sets the flag unknown, which says what calling an undefined predicate does.

unknown(Old, New) :-
    current_prolog_flag(unknown, Old),
    (   New == trace
    ->  set_prolog_flag(unknown, error)
    ;   set_prolog_flag(unknown, New)
    ).

%!  prolog_flag(?Flag, ?Value) is nondet.
%   The older name of current_prolog_flag/2.

prolog_flag(Flag, Value) :-
    current_prolog_flag(Flag, Value).

%!  otherwise is det.
%   Succeeds; it reads well as the last condition of an if-then-else.

otherwise.

%!  simple(@Term) is semidet.
%   Term is atomic or a variable.

simple(Term) :-
    \+ compound(Term).

%!  on_exception(?Pattern, :Goal, :Handler) is nondet.
%   The older form of catch/3.

on_exception(Pattern, Goal, Handler) :-
    catch(Goal, Pattern, Handler).

%!  raise_exception(+Ball) is det.
%   The older name of throw/1.

raise_exception(Ball) :-
    throw(Ball).
