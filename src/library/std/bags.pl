% Collecting solutions, grouped by the values of a goal's free variables.

:- module(bags, [bagof/3, setof/3, (^)/2, findnsols/4, findnsols/5]).

:- meta_predicate
    bagof(?, ^, -),
    setof(?, ^, -),
    ^(?, 0),
    findnsols(+, ?, 0, -),
    findnsols(+, ?, 0, -, ?).

%!  bagof(?Template, :Goal, -Bag) is nondet.
%   Bag lists Template for the solutions of Goal, once for each binding of Goal's other variables.

bagof(Template, Quantified, Bag) :-
    require_open_list(Bag),
    unquantified(Quantified, Goal, Hidden),
    free_variables(Goal, Template-Hidden, Free),
    (   Free == []
    ->  findall(Template, Goal, Found),
        Found \== [],
        Bag = Found
    ;   findall(Free-Template, Goal, Pairs),
        align_variables(Pairs, _),
        keysort(Pairs, Sorted),
        group_pairs_by_key(Sorted, Groups),
        member(Free-Bag, Groups)
    ).

%!  setof(?Template, :Goal, -Set) is nondet.
%   As bagof/3, with each list sorted and without duplicates.

setof(Template, Goal, Set) :-
    require_open_list(Set),
    bagof(Template, Goal, Bag),
    sort(Bag, Set).

%!  ^(?Variables, :Goal) is nondet.
%   Calls Goal; in bagof/3 and setof/3, the solutions are not grouped by Variables.

_ ^ Goal :-
    call(Goal).

require_open_list(List) :-
    (   var(List)
    ->  true
    ;   must_be(list_or_partial_list, List)
    ).

unquantified(Quantified, Goal, Hidden) :-
    strip_module(Quantified, Module, Plain),
    (   nonvar(Plain),
        Plain = Variables^Inner
    ->  Hidden = [Variables|More],
        unquantified(Module:Inner, Goal, More)
    ;   Goal = Module:Plain,
        Hidden = []
    ).

free_variables(Goal, Bound, Free) :-
    term_variables(Bound, Known),
    term_variables(Known-Goal, All),
    append(Known, Free, All).

% Witnesses that are variants belong to one group. Drawing their variables from one
% list, in order, makes them identical, so that sorting brings them together.
align_variables([], _).
align_variables([Witness-_|Pairs], Shared) :-
    term_variables(Witness, Variables),
    append(Variables, _, Shared),
    align_variables(Pairs, Shared).

%!  findnsols(+Count, ?Template, :Goal, -Chunk) is nondet.
%   As findall/3, but gives the solutions Count at a time on backtracking.

findnsols(Count, Template, Goal, Chunk) :-
    findnsols(Count, Template, Goal, Chunk, []).

%!  findnsols(+Count, ?Template, :Goal, -Chunk, ?Tail) is nondet.
%   As findnsols/4, with each chunk ending in Tail.

findnsols(Count, Template, Goal, Chunk, Tail) :-
    must_be(nonneg, Count),
    (   Count =:= 0
    ->  Chunk = Tail
    ;   copy_term(Template-Goal, Item-Copy),
        chunk(Count, Item, Copy, Items),
        append(Items, Tail, Chunk)
    ).

% A table keeps the items across backtracking; numbering them keeps the duplicates.
chunk(Count, Item, Goal, Items) :-
    setup_call_cleanup('$table_new'(Found),
                       chunk(Count, Item, Goal, Found, Items),
                       '$table_drop'(Found)).

chunk(Count, Item, Goal, Found, Items) :-
    (   call_cleanup(Goal, Exhausted = true),
        '$table_size'(Found, Index),
        '$table_add'(Found, Index-Item, _, _),
        (   Exhausted == true
        ->  !
        ;   (Index + 1) mod Count =:= 0
        ),
        First is Index - Index mod Count
    ;   '$table_size'(Found, Size),
        First is Size - Size mod Count
    ),
    items_from(First, Found, Items).

items_from(Index, Found, Items) :-
    (   '$table_size'(Found, Index)
    ->  Items = []
    ;   '$table_get'(Found, Index, _-Item),
        Items = [Item|Rest],
        Next is Index + 1,
        items_from(Next, Found, Rest)
    ).
