% What GNU Prolog, SICStus and library(bounds) call the constraints of library(clpfd).

:- module(clpfd_spellings,
          [ (#<=>)/2, (#=>)/2, (#<=)/2, domain/3, count/4,
            fd_domain/2, fd_domain/3, fd_domain_bool/1, fd_all_different/1,
            fd_element/3, fd_element_var/3, fd_relation/2,
            fd_exactly/3, fd_atleast/3, fd_atmost/3, fd_cardinality/2,
            fd_labeling/1, fd_labeling/2, fd_labelingff/1, fd_minimize/2, fd_maximize/2,
            fd_min/2, fd_max/2, fd_set_vector_max/1
          ]).

:- use_module(library(clpfd)).

:- meta_predicate fd_minimize(0, ?), fd_maximize(0, ?).

%!  #<=>(?P, ?Q) is semidet.
%   Another name for #<==>.

P #<=> Q :-
    P #<==> Q.

%!  #=>(?P, ?Q) is semidet.
%   Another name for #==>.

P #=> Q :-
    P #==> Q.

%!  #<=(?P, ?Q) is semidet.
%   Another name for #<==.

P #<= Q :-
    P #<== Q.

%!  domain(+Vars, +Min, +Max) is semidet.
%   Each of Vars lies from Min to Max.

domain(Vars, Min, Max) :-
    Vars ins Min..Max.

%!  count(+Value, +Vars, +Relation, ?Count) is semidet.
%   The number of Vars that equal Value stands in Relation, such as #=, to Count.

count(Value, Vars, Relation, Count) :-
    must_be(list, Vars),
    maplist(equality_truth(Value), Vars, Truths),
    sum(Truths, Relation, Count).

equality_truth(Value, Var, Truth) :-
    Var #= Value #<==> Truth.

%!  fd_domain(?Vars, +Values) is semidet.
%   Vars, a variable or a list of them, are among the integers Values.

fd_domain(Vars, Values) :-
    must_be(list(integer), Values),
    foldl(widen, Values, 1..0, Domain),
    Vars in Domain.

widen(Value, Domain, Domain \/ Value).

%!  fd_domain(?Vars, +Min, +Max) is semidet.
%   Vars, a variable or a list of them, lie from Min to Max.

fd_domain(Vars, Min, Max) :-
    Vars in Min..Max.

%!  fd_domain_bool(?Vars) is semidet.
%   Vars, a variable or a list of them, are 0 or 1.

fd_domain_bool(Vars) :-
    Vars in 0..1.

%!  fd_all_different(+Vars) is semidet.
%   Another name for all_different/1.

fd_all_different(Vars) :-
    all_different(Vars).

%!  fd_element(?Index, +Items, ?Value) is semidet.
%   Another name for element/3.

fd_element(Index, Items, Value) :-
    element(Index, Items, Value).

%!  fd_element_var(?Index, +Items, ?Value) is semidet.
%   Another name for element/3.

fd_element_var(Index, Items, Value) :-
    element(Index, Items, Value).

%!  fd_relation(+Rows, ?Vars) is semidet.
%   The list Vars equals one of Rows.

fd_relation(Rows, Vars) :-
    tuples_in([Vars], Rows).

%!  fd_exactly(?Count, +Vars, +Value) is semidet.
%   Exactly Count of Vars equal Value.

fd_exactly(Count, Vars, Value) :-
    count(Value, Vars, #=, Count).

%!  fd_atleast(?Count, +Vars, +Value) is semidet.
%   At least Count of Vars equal Value.

fd_atleast(Count, Vars, Value) :-
    count(Value, Vars, #>=, Count).

%!  fd_atmost(?Count, +Vars, +Value) is semidet.
%   At most Count of Vars equal Value.

fd_atmost(Count, Vars, Value) :-
    count(Value, Vars, #=<, Count).

%!  fd_cardinality(+Constraints, ?Count) is semidet.
%   Exactly Count of Constraints hold.

fd_cardinality(Constraints, Count) :-
    must_be(list, Constraints),
    maplist(#<==>, Constraints, Truths),
    sum(Truths, #=, Count).

%!  fd_labeling(?Vars) is nondet.
%   Labels a variable, or a list of them.

fd_labeling(Vars) :-
    fd_labeling(Vars, []).

%!  fd_labelingff(?Vars) is nondet.
%   Labels a variable, or a list of them, the one with the fewest values first.

fd_labelingff(Vars) :-
    fd_labeling(Vars, [variable_method(ff)]).

%!  fd_labeling(?Vars, +Options) is nondet.
%   Options are variable_method(standard, ff, first_fail, most_constrained, smallest or largest)
%   and value_method(min, max or bisect).

fd_labeling(Vars, Options) :-
    must_be(list, Options),
    maplist(labeling_option, Options, Translated),
    (   (   var(Vars)
        ;   integer(Vars)
        )
    ->  List = [Vars]
    ;   List = Vars
    ),
    (   memberchk(bisect, Translated)
    ->  labeling(Translated, List)
    ;   labeling([enum|Translated], List)
    ).

labeling_option(Option, Translated) :-
    must_be(ground, Option),
    (   method(Option, Translated)
    ->  true
    ;   domain_error(fd_labeling_option, Option)
    ).

method(variable_method(standard), leftmost).
method(variable_method(ff), ff).
method(variable_method(first_fail), ff).
method(variable_method(most_constrained), ffc).
method(variable_method(smallest), min).
method(variable_method(largest), max).
method(value_method(min), up).
method(value_method(max), down).
method(value_method(bisect), bisect).

%!  fd_minimize(:Goal, ?Cost) is nondet.
%   The answers of Goal, which must give Cost a value, in which that value is least.

fd_minimize(Goal, Cost) :-
    clpfd:least_cost(Goal, Cost, Least),
    Cost = Least,
    call(Goal).

%!  fd_maximize(:Goal, ?Profit) is nondet.
%   The answers of Goal, which must give Profit a value, in which that value is greatest.

fd_maximize(Goal, Profit) :-
    Cost #= -Profit,
    fd_minimize(Goal, Cost).

%!  fd_min(+Var, -Least) is det.
%   Another name for fd_inf/2.

fd_min(Var, Least) :-
    fd_inf(Var, Least).

%!  fd_max(+Var, -Greatest) is det.
%   Another name for fd_sup/2.

fd_max(Var, Greatest) :-
    fd_sup(Var, Greatest).

%!  fd_set_vector_max(+Largest) is det.
%   Does nothing, as a domain here keeps holes among values of any size.

fd_set_vector_max(Largest) :-
    must_be(integer, Largest).
