% Constraints over integers. The propagators are native; this file gives them their names.
% Less common constraints are in clpfd_globals.pl, and other systems' names in clpfd_spellings.pl.

:- module(clpfd,
          [ op(760, yfx, #<==>), op(750, xfy, #==>), op(750, yfx, #<==),
            op(760, yfx, #<=>), op(750, xfy, #=>), op(750, yfx, #<=),
            op(740, yfx, #\/), op(730, yfx, #\), op(720, yfx, #/\), op(710, fy, #\),
            op(700, xfx, #=), op(700, xfx, #\=), op(700, xfx, #<), op(700, xfx, #=<),
            op(700, xfx, #>), op(700, xfx, #>=), op(700, xfx, in), op(700, xfx, ins),
            op(450, xfx, ..), op(150, fx, #),
            (#=)/2, (#\=)/2, (#<)/2, (#=<)/2, (#>)/2, (#>=)/2, (in)/2, (ins)/2,
            (#<==>)/2, (#==>)/2, (#<==)/2, (#\/)/2, (#\)/2, (#/\)/2, (#\)/1,
            all_different/1, all_distinct/1, sum/3, scalar_product/4, element/3, tuples_in/2,
            circuit/1, transpose/2, indomain/1, label/1, labeling/2,
            fd_var/1, fd_dom/2, fd_inf/2, fd_sup/2, fd_size/2, fd_degree/2
          ]).

%!  #=(?X, ?Y) is semidet.
%   The integer expressions X and Y are equal. Unlike is/2, either may hold unknowns.

X #= Y :-
    '$fd_equal'(X, Y).

%!  #\=(?X, ?Y) is semidet.
%   The integer expressions X and Y differ.

X #\= Y :-
    '$fd_unequal'(X, Y).

%!  #<(?X, ?Y) is semidet.
%   The integer expression X is less than Y.

X #< Y :-
    '$fd_less'(X, Y).

%!  #=<(?X, ?Y) is semidet.
%   The integer expression X is at most Y.

X #=< Y :-
    '$fd_at_most'(X, Y).

%!  #>(?X, ?Y) is semidet.
%   The integer expression X is greater than Y.

X #> Y :-
    '$fd_greater'(X, Y).

%!  #>=(?X, ?Y) is semidet.
%   The integer expression X is at least Y.

X #>= Y :-
    '$fd_at_least'(X, Y).

%!  in(?Var, +Domain) is semidet.
%   Var is an integer of Domain, such as 1..9, 0..sup or 1..3\/7. A list stands for its elements.

Var in Domain :-
    (   nonvar(Var),
        is_list(Var)
    ->  '$fd_ins'(Var, Domain)
    ;   '$fd_ins'([Var], Domain)
    ).

%!  ins(+Vars, +Domain) is semidet.
%   Each of Vars is an integer of Domain.

Vars ins Domain :-
    '$fd_ins'(Vars, Domain).

%!  #<==>(?P, ?Q) is semidet.
%   The constraints P and Q are both true or both false. A variable stands for a truth, 0 or 1.

P #<==> Q :-
    '$fd_formula'(P #<==> Q).

%!  #==>(?P, ?Q) is semidet.
%   If the constraint P holds, so does Q.

P #==> Q :-
    '$fd_formula'(P #==> Q).

%!  #<==(?P, ?Q) is semidet.
%   The constraint P holds if Q does.

P #<== Q :-
    '$fd_formula'(P #<== Q).

%!  #\/(?P, ?Q) is semidet.
%   At least one of the constraints P and Q holds.

P #\/ Q :-
    '$fd_formula'(P #\/ Q).

%!  #\(?P, ?Q) is semidet.
%   Exactly one of the constraints P and Q holds.

P #\ Q :-
    '$fd_formula'(P #\ Q).

%!  #/\(?P, ?Q) is semidet.
%   Both of the constraints P and Q hold.

P #/\ Q :-
    '$fd_formula'(P #/\ Q).

%!  #\(?P) is semidet.
%   The constraint P does not hold.

#\ P :-
    '$fd_formula'(#\ P).

%!  all_different(+Vars) is semidet.
%   No two of Vars are equal. Each value, once taken, is removed from the others.

all_different(Vars) :-
    '$fd_all_different'(Vars).

%!  all_distinct(+Vars) is semidet.
%   No two of Vars are equal. Removes every value that would leave too few for the others.

all_distinct(Vars) :-
    '$fd_all_distinct'(Vars).

%!  sum(+Vars, +Relation, ?Expression) is semidet.
%   The sum of Vars stands in Relation, such as #= or #<, to Expression.

sum(Vars, Relation, Expression) :-
    must_be(list, Vars),
    add_up(Vars, 0, Sum),
    relate(Relation, Sum, Expression).

add_up([], Sum, Sum).
add_up([Var|Vars], Sum0, Sum) :-
    add_up(Vars, Sum0 + #Var, Sum).

%!  scalar_product(+Factors, +Vars, +Relation, ?Expression) is semidet.
%   The sum of each of the integers Factors times its Var stands in Relation to Expression.

scalar_product(Factors, Vars, Relation, Expression) :-
    must_be(list(integer), Factors),
    must_be(list, Vars),
    add_products(Factors, Vars, 0, Sum),
    relate(Relation, Sum, Expression).

add_products([], [], Sum, Sum).
add_products([Factor|Factors], [Var|Vars], Sum0, Sum) :-
    add_products(Factors, Vars, Sum0 + Factor * #Var, Sum).

relate(Relation, Left, Right) :-
    (   var(Relation)
    ->  instantiation_error(Relation)
    ;   comparison(Relation)
    ->  call(Relation, Left, Right)
    ;   Advice = 'write a constraint such as #= or #<',
        throw(error(domain_error(scalar_product_relation, Relation), context(_, Advice)))
    ).

comparison(#=).
comparison(#\=).
comparison(#<).
comparison(#=<).
comparison(#>).
comparison(#>=).

%!  element(?Index, +Items, ?Value) is semidet.
%   Value is the element of Items at Index, counting from 1.

element(Index, Items, Value) :-
    '$fd_element'(Index, Items, Value).

%!  tuples_in(+Tuples, +Rows) is semidet.
%   Each of Tuples, a list of variables, equals one of Rows, a list of integers.

tuples_in(Tuples, Rows) :-
    '$fd_tuples'(Tuples, Rows).

%!  circuit(+Successors) is semidet.
%   Going from each position to the one that its element names visits them all in one tour.

circuit(Successors) :-
    '$fd_circuit'(Successors).

%!  transpose(+Rows, ?Columns) is semidet.
%   Columns are the columns of Rows, which are lists of the same length.

transpose(Rows, Columns) :-
    (   is_list(Rows),
        all_lists(Rows)
    ->  true
    ;   must_be(list(list), Rows)
    ),
    (   Rows = [First|_]
    ->  columns(First, Rows, Columns)
    ;   Columns = []
    ).

all_lists([]).
all_lists([Row|Rows]) :-
    is_list(Row),
    all_lists(Rows).

columns([], Rows, []) :-
    all_empty(Rows).
columns([_|More], Rows, [Column|Columns]) :-
    first_column(Rows, Column, Rests),
    columns(More, Rests, Columns).

all_empty([]).
all_empty([[]|Rows]) :-
    all_empty(Rows).

first_column([], [], []).
first_column([[First|Rest]|Rows], [First|Column], [Rest|Rests]) :-
    first_column(Rows, Column, Rests).

%!  indomain(?Var) is nondet.
%   Var is each value of its finite domain in turn, the least first.

indomain(Var) :-
    label([Var]).

%!  label(+Vars) is nondet.
%   Gives Vars values that satisfy the constraints, from left to right and the least first.

label(Vars) :-
    '$fd_label'([], Vars).

%!  labeling(+Options, +Vars) is nondet.
%   Gives Vars values that satisfy the constraints. Options choose the variable (leftmost, ff,
%   ffc, min, max, dom_wdeg, random_variable(Seed)), the order of values (up, down,
%   random_value(Seed)), the branching (step, enum, bisect), and what to put the answers in order
%   of (min(Expression), max(Expression)).

labeling(Options, Vars) :-
    (   is_list(Options)
    ->  true
    ;   must_be(list, Options)
    ),
    read_options(Options, Options, chosen(_, _, _), Strategy, Costs),
    (   Costs == []
    ->  search(Strategy, Vars)
    ;   '$fd_finite'(Vars),
        by_rising_costs(Costs, search(Strategy, Vars))
    ).

search(Strategy, Vars) :-
    (   (   memberchk(random_variable(_), Strategy)
        ;   memberchk(random_value(_), Strategy)
        )
    ->  clpfd_random:label_randomly(Strategy, Vars)
    ;   '$fd_label'(Strategy, Vars)
    ).

% Chosen has a slot for each kind of option, so that a second of its kind is noticed.
read_options([], _, _, [], []).
read_options([Option|Options], All, Chosen, Strategy, Costs) :-
    (   var(Option)
    ->  instantiation_error(Option)
    ;   option_meaning(Option, Kind, Meaning)
    ->  arg(Kind, Chosen, Slot),
        choose(Slot, Meaning, All),
        Strategy = [Meaning|Meanings],
        read_options(Options, All, Chosen, Meanings, Costs)
    ;   option_cost(Option, Cost)
    ->  Costs = [Cost|LaterCosts],
        read_options(Options, All, Chosen, Strategy, LaterCosts)
    ;   domain_error(labeling_option, Option)
    ).

option_meaning(leftmost, 1, leftmost).
option_meaning(ff, 1, ff).
option_meaning(first_fail, 1, ff).
option_meaning(ffc, 1, ffc).
option_meaning(most_constrained, 1, ffc).
option_meaning(min, 1, min).
option_meaning(max, 1, max).
option_meaning(dom_wdeg, 1, dom_wdeg).
option_meaning(random_variable(Seed), 1, random_variable(Seed)).
option_meaning(up, 2, up).
option_meaning(down, 2, down).
option_meaning(random_value(Seed), 2, random_value(Seed)).
option_meaning(step, 3, step).
option_meaning(enum, 3, enum).
option_meaning(bisect, 3, bisect).

option_cost(min(Expression), Expression).
option_cost(max(Expression), -Expression).

choose(Slot, Meaning, Options) :-
    (   var(Slot)
    ->  Slot = Meaning
    ;   Slot == Meaning
    ->  domain_error(nonrepeating_labeling_options, Options)
    ;   domain_error(consistent_labeling_options, Options)
    ).

% The answers of Search, in order of the first cost, then of the second, and so on.
by_rising_costs([], Search) :-
    call(Search).
by_rising_costs([Expression|Expressions], Search) :-
    Cost #= Expression,
    by_rising_cost(Cost, Expressions, Search).

by_rising_cost(Cost, Expressions, Search) :-
    least_cost(Search, Cost, Least),
    (   Cost = Least,
        by_rising_costs(Expressions, Search)
    ;   Cost #> Least,
        by_rising_cost(Cost, Expressions, Search)
    ).

% Branch and bound. The demanded improvement doubles while it is met, so that a wide range of
% costs is not walked down one at a time.
least_cost(Search, Cost, Least) :-
    first_cost(Search, Cost, First),
    improve(First, 1, Search, Cost, Least).

improve(Best, Step, Search, Cost, Least) :-
    (   first_cost((Cost #=< Best - Step, Search), Cost, Better)
    ->  Longer is 2 * Step,
        improve(Better, Longer, Search, Cost, Least)
    ;   Step > 1
    ->  improve(Best, 1, Search, Cost, Least)
    ;   Least = Best
    ).

first_cost(Search, Cost, First) :-
    findall(Cost, (once(Search), must_be(integer, Cost)), [First]).

%!  fd_var(@Term) is semidet.
%   Term is a variable that constraints have been put on.

fd_var(Term) :-
    '$fd_var'(Term).

%!  fd_dom(+Var, -Domain) is det.
%   Domain holds the values that are left for Var.

fd_dom(Var, Domain) :-
    '$fd_domain'(Var, Domain).

%!  fd_inf(+Var, -Least) is det.
%   Least is the least value left for Var, or inf.

fd_inf(Var, Least) :-
    '$fd_bounds'(Var, Least, _).

%!  fd_sup(+Var, -Greatest) is det.
%   Greatest is the greatest value left for Var, or sup.

fd_sup(Var, Greatest) :-
    '$fd_bounds'(Var, _, Greatest).

%!  fd_size(+Var, -Size) is det.
%   Size is the number of values left for Var, or sup.

fd_size(Var, Size) :-
    '$fd_size'(Var, Size).

%!  fd_degree(+Var, -Degree) is det.
%   Degree is the number of propagators that wait on Var.

fd_degree(Var, Degree) :-
    '$fd_degree'(Var, Degree).
