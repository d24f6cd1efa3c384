% Changing which solutions a goal gives, and in what order.

:- module(solution_sequences,
          [limit/2, offset/2, call_nth/2, distinct/1, distinct/2, order_by/2, group_by/4]).

:- meta_predicate
    limit(+, 0),
    offset(+, 0),
    call_nth(0, ?),
    distinct(0),
    distinct(?, 0),
    order_by(+, 0),
    group_by(?, ?, 0, -).

%!  limit(+Count, :Goal) is nondet.
%   Gives at most the first Count solutions of Goal.

limit(Count, Goal) :-
    (   Count == infinite
    ->  call(Goal)
    ;   Count > 0,
        numbered_solution(Goal, Number),
        (   Number >= Count
        ->  !
        ;   true
        )
    ).

%!  offset(+Count, :Goal) is nondet.
%   Gives the solutions of Goal after the first Count.

offset(Count, Goal) :-
    (   Count >= 0
    ->  numbered_solution(Goal, Number),
        Number > Count
    ;   domain_error(not_less_than_zero, Count)
    ).

%!  call_nth(:Goal, ?Nth) is nondet.
%   Gives the Nth solution of Goal, counting from 1.

call_nth(Goal, Nth) :-
    (   var(Nth)
    ->  numbered_solution(Goal, Nth)
    ;   must_be(integer, Nth),
        Nth < 1
    ->  domain_error(not_less_than_one, Nth)
    ;   once(numbered_solution(Goal, Nth))
    ).

numbered_solution(Goal, Number) :-
    State = seen(0),
    call(Goal),
    arg(1, State, Before),
    Now is Before + 1,
    nb_setarg(1, State, Now),
    Number = Now.

%!  distinct(:Goal) is nondet.
%   Gives the solutions of Goal, leaving out those that repeat an earlier one.

distinct(Goal) :-
    distinct(Goal, Goal).

%!  distinct(?Witness, :Goal) is nondet.
%   Gives the solutions of Goal that bind Witness in a new way.

distinct(Witness, Goal) :-
    term_variables(Witness, Variables),
    setup_call_cleanup('$table_new'(Seen),
                       new_solution(Goal, Variables, Seen),
                       '$table_drop'(Seen)).

new_solution(Goal, Variables, Seen) :-
    call(Goal),
    '$table_add'(Seen, Variables, _, IsNew),
    IsNew == true.

%!  order_by(+Keys, :Goal) is nondet.
%   Gives the solutions of Goal sorted by Keys, a list of asc(Term) and desc(Term).

order_by(Keys, Goal) :-
    must_be(list, Keys),
    maplist(key_order, Keys, Terms, Orders),
    term_variables(Goal, Variables),
    Row =.. [row, Variables|Terms],
    findall(Row, Goal, Rows),
    sort_by_columns(Orders, 2, Rows, Sorted),
    member(Row, Sorted).

key_order(Key, Term, Order) :-
    must_be(nonvar, Key),
    (   Key = asc(Term)
    ->  Order = (@=<)
    ;   Key = desc(Term)
    ->  Order = (@>=)
    ;   domain_error(order_specifier, Key)
    ).

% Sorting is stable, so the most significant column goes last.
sort_by_columns([], _, Rows, Rows).
sort_by_columns([Order|Orders], Column, Rows, Sorted) :-
    Next is Column + 1,
    sort_by_columns(Orders, Next, Rows, ByLater),
    sort(Column, Order, ByLater, Sorted).

%!  group_by(?By, ?Template, :Goal, -Bag) is nondet.
%   As bagof/3, grouping the solutions by the variables of By alone.

group_by(By, Template, Goal, Bag) :-
    term_variables(By, Grouping),
    term_variables(Grouping-Goal, All),
    append(Grouping, Others, All),
    bagof(Template, Others^Goal, Bag).
