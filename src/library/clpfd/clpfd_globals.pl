% The constraints of library(clpfd) for ordering, counting, scheduling and automata.

:- module(clpfd_globals,
          [ chain/2, lex_chain/1, zcompare/3, global_cardinality/2, global_cardinality/3,
            cumulative/1, cumulative/2, serialized/2, disjoint2/1, automaton/3, automaton/8
          ]).

:- use_module(library(clpfd)).

%!  chain(+Vars, +Relation) is semidet.
%   Each of Vars stands in Relation (#=, #<, #=<, #> or #>=) to the next.

chain(Vars, Relation) :-
    must_be(list, Vars),
    must_be(nonvar, Relation),
    (   memberchk(Relation, [#=, #<, #=<, #>, #>=])
    ->  Vars ins inf..sup,
        each_neighbour(Vars, Relation)
    ;   domain_error(chain_relation, Relation)
    ).

each_neighbour([], _).
each_neighbour([First|Rest], Relation) :-
    foldl(neighbour(Relation), Rest, First, _).

neighbour(Relation, Next, Previous, Next) :-
    call(Relation, Previous, Next).

each_pair([], _).
each_pair([First|Rest], Relation) :-
    maplist(call(Relation, First), Rest),
    each_pair(Rest, Relation).

%!  lex_chain(+Lists) is semidet.
%   Lists, all of the same length, are in dictionary order. Neighbours may be equal.

lex_chain(Lists) :-
    must_be(list(list), Lists),
    each_neighbour(Lists, '$fd_lex').

%!  zcompare(?Order, ?X, ?Y) is semidet.
%   Order is <, = or >, as compare/3 would say of the integers X and Y once they are known.

zcompare(Order, X, Y) :-
    (   integer(X),
        integer(Y)
    ->  compare(Order, X, Y)
    ;   [X, Y] ins inf..sup,
        (   nonvar(Order)
        ->  ordered(Order, X, Y)
        ;   maplist(order_when_known(Order), [<, =, >], [X #< Y, X #= Y, X #> Y]),
            freeze(Order, ordered(Order, X, Y))
        )
    ).

order_when_known(Order, Candidate, Comparison) :-
    Comparison #<==> Truth,
    freeze(Truth, order_if(Truth, Candidate, Order)).

order_if(0, _, _).
order_if(1, Order, Order).

ordered(<, X, Y) :-
    X #< Y.
ordered(=, X, Y) :-
    X #= Y.
ordered(>, X, Y) :-
    X #> Y.

%!  global_cardinality(+Vars, +Pairs) is semidet.
%   Each of Vars is a Key of the Key-Count Pairs, and each Key occurs Count times.

global_cardinality(Vars, Pairs) :-
    must_be(list, Pairs),
    maplist(key_and_count, Pairs, Keys, Counts),
    (   is_set(Keys)
    ->  '$fd_cardinality'(Vars, Keys, Counts)
    ;   domain_error(gcc_unique_key_pairs, Pairs)
    ).

key_and_count(Pair, Key, Count) :-
    (   Pair = Key-Count
    ->  must_be(integer, Key)
    ;   domain_error(gcc_pair, Pair)
    ).

%!  global_cardinality(+Vars, +Pairs, +Options) is semidet.
%   With the option cost(Cost, Matrix), Cost sums each variable's row of Matrix at its key.
%   The option consistency(Level) is allowed, and cannot change the solutions.

global_cardinality(Vars, Pairs, Options) :-
    must_be(list, Options),
    global_cardinality(Vars, Pairs),
    maplist(cardinality_option(Vars, Pairs), Options).

cardinality_option(Vars, Pairs, Option) :-
    must_be(nonvar, Option),
    (   Option = cost(Cost, Matrix)
    ->  pairs_keys(Pairs, Keys),
        maplist(cost_of_key(Keys), Vars, Matrix, Costs),
        sum(Costs, #=, Cost)
    ;   Option = consistency(_)
    ->  true
    ;   domain_error(global_cardinality_option, Option)
    ).

cost_of_key(Keys, Var, Row, Cost) :-
    transpose([Keys, Row], Table),
    tuples_in([[Var, Cost]], Table).

%!  cumulative(+Tasks) is semidet.
%   As cumulative/2, with a limit of 1.

cumulative(Tasks) :-
    cumulative(Tasks, []).

%!  cumulative(+Tasks, +Options) is semidet.
%   Tasks, each task(Start, Duration, End, Use, Name), never use more than limit(Limit) at once.

cumulative(Tasks, Options) :-
    must_be(list, Tasks),
    must_be(list, Options),
    (   Options = []
    ->  Limit = 1
    ;   Options = [limit(Limit)]
    ->  must_be(integer, Limit)
    ;   domain_error(cumulative_options_empty_or_limit, Options)
    ),
    foldl(task_vars, Tasks, Vars, []),
    '$fd_cumulative'(Vars, Limit).

task_vars(Task, [Start, Duration, Use|Vars], Vars) :-
    (   Task = task(Start, Duration, End, Use, _)
    ->  End #= Start + Duration
    ;   type_error(task, Task)
    ).

%!  serialized(+Starts, +Durations) is semidet.
%   Tasks with these Starts and integer Durations do not overlap.

serialized(Starts, Durations) :-
    must_be(list(integer), Durations),
    Durations ins 0..sup,
    pairs_keys_values(Tasks, Starts, Durations),
    each_pair(Tasks, one_after_other).

one_after_other(Start1-Duration1, Start2-Duration2) :-
    Start1 + Duration1 #=< Start2 #\/ Start2 + Duration2 #=< Start1.

%!  disjoint2(+Rectangles) is semidet.
%   No two of Rectangles overlap. Each is a term of any name: Name(X, Width, Y, Height).

disjoint2(Rectangles) :-
    must_be(list, Rectangles),
    each_pair(Rectangles, side_by_side).

side_by_side(One, Other) :-
    One =.. [_, X1, Width1, Y1, Height1],
    Other =.. [_, X2, Width2, Y2, Height2],
    X1 + Width1 #=< X2 #\/ X2 + Width2 #=< X1 #\/ Y1 + Height1 #=< Y2 #\/ Y2 + Height2 #=< Y1.

%!  automaton(+Symbols, +Nodes, +Arcs) is semidet.
%   Symbols lead from a source(Node) to a sink(Node) of Nodes along arc(From, Symbol, To) Arcs.

automaton(Symbols, Nodes, Arcs) :-
    automaton(Symbols, _, Symbols, Nodes, Arcs, [], [], _).

%!  automaton(+Items, ?Template, +Symbols, +Nodes, +Arcs, +Counters, +Initial, ?Final) is semidet.
%   As automaton/3, with Counters that go from Initial to Final. An arc(From, Symbol, To, Updates)
%   sets them to the expressions Updates, in which Template stands for the current one of Items.

automaton(Items, Template, Symbols, Nodes, Arcs, Counters, Initial, Final) :-
    maplist(must_be(list), [Symbols, Nodes, Arcs, Counters, Initial]),
    (   var(Items)
    ->  Items = Symbols
    ;   true
    ),
    maplist(arc_parts(Counters), Arcs, Moves, Updates),
    findall(Name, node_name(Nodes, Moves, Name), Names0),
    sort(Names0, Names),
    findall(Row, arc_row(Moves, Names, Row), Rows),
    foldl(transition, Symbols, Taken, Tuples, First, Last),
    marked_node(source, Nodes, Names, First),
    marked_node(sink, Nodes, Names, Last),
    tuples_in(Tuples, Rows),
    foldl(update_counters(Template-Counters-Updates), Items, Taken, Initial, Final).

arc_parts(Counters, Arc, move(From, Symbol, To), Updates) :-
    (   Arc = arc(From, Symbol, To)
    ->  Updates = Counters
    ;   Arc = arc(From, Symbol, To, Updates)
    ->  true
    ;   domain_error(automaton_arc, Arc)
    ).

node_name(Nodes, _, Name) :-
    member(Node, Nodes),
    arg(1, Node, Name).
node_name(_, Moves, Name) :-
    member(move(From, _, To), Moves),
    member(Name, [From, To]).

% Nodes and arcs go by their positions, as a table holds only integers.
arc_row(Moves, Names, [FromNumber, Symbol, ToNumber, ArcNumber]) :-
    nth1(ArcNumber, Moves, move(From, Symbol, To)),
    once(nth1(FromNumber, Names, From)),
    once(nth1(ToNumber, Names, To)).

transition(Symbol, Arc, [From, Symbol, To, Arc], From, To).

marked_node(Mark, Nodes, Names, State) :-
    Node =.. [Mark, Name],
    findall([Number], (member(Node, Nodes), nth1(Number, Names, Name)), Rows),
    tuples_in([[State]], Rows).

update_counters(Pattern, Item, Arc, Before, After) :-
    copy_term_nat(Pattern, Item-Before-Updates),
    transpose(Updates, UpdatesByCounter),
    maplist(update_counter(Arc), UpdatesByCounter, After).

update_counter(Arc, Expressions, Value) :-
    maplist(#=, Candidates, Expressions),
    element(Arc, Candidates, Value).
