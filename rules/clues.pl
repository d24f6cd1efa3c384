% A variant is stated once, as clauses that give a clue its meaning. A clue is any term that stands
% among the givens of a puzzle, such as anti_knight or thermo([1/1, 2/1, 3/1]). Define
%
%     clue_constraint(Clue, puzzle(Base, Clues), Goal)
%
% in any file and load it. Each answer is a Goal that must hold, in which X/Y stands for the value
% of that cell. called(Words, Goal) gives one a name of its own. The clauses below are optional,
% and the files in variants/ show them at work:
%
%     clue_shape(Clue, Base, Shape)                 how to draw it
%     clue_title(Clue, Title)                       what to call it in a sentence
%     clue_replaces_boxes(Clue)                     the boxes do not count
%     invented_layout(Kind, Base, Clues)            how to make some up for an empty grid
%     invented_clues(Kind, Base, Solution, Clues)   how to make some up that fit a full one
%     default_clue(Clue)                            the commands add it to every puzzle
%
%     ?- clue_constraints(4, [thermo([1/1, 2/1]), odd(3/3)], Constraints).
%     ?- sudoku(clp, 4, [anti_knight, thermo([1/1, 2/1, 3/1])], Solution).

:- module(clues,
          [ puzzle_parts/4,
            clue_constraints/3,
            post_constraint/1,
            impose_constraint/2,
            keeps_boxes/1,
            plain_houses/3,
            clue_shapes/3,
            clue_words/3,
            can_be_invented/1,
            invent_layout/3,
            invent_clues/4,
            default_clues/1,
            own_clue/1,
            has_own_variants/0
          ]).

:- use_module(library(clpfd)).
:- use_module(grid).
:- use_module(grid_checks).
:- use_module(geometry).

:- dynamic added_clue/1.

%!  puzzle_parts(+Base, +Puzzle, -Givens, -Clues) is det.
%   Givens are the X/Y/Value of Puzzle, checked to fit the grid, and Clues are the rest of it.
puzzle_parts(Base, Puzzle, Givens, Clues) :-
    puzzle_clues(Puzzle, Items),
    must_be_base(Base),
    sort_out(Items, Base, Givens, Clues).

% The first case is only a short cut past the last, for a batch has millions of plain givens.
sort_out([], _, [], []).
sort_out([Item|Items], Base, Cells0, Clues0) :-
    (   Item = X/Y/Value,
        integer(X),
        integer(Y),
        integer(Value),
        min(X, min(Y, Value)) >= 1,
        max(X, max(Y, Value)) =< Base
    ->  Cells0 = [Item|Cells],
        Clues0 = Clues
    ;   callable(Item),
        Item \= _/_
    ->  Cells0 = Cells,
        item_clues(Item, Base, Own),
        append(Own, Clues, Clues0)
    ;   must_be_given(Base, Item),
        Cells0 = [Item|Cells],
        Clues0 = Clues
    ),
    sort_out(Items, Base, Cells, Clues).

% A puzzle may state its size, and a grid of candidates carries its clues in one item.
item_clues(size(Base), Base, []) :-
    !.
item_clues(size(Size), Base, _) :-
    !,
    refuse(domain_error(grid_size, Base), 'the puzzle says that its size is ~w', [Size]).
item_clues(clues(Clues, _), _, Clues) :-
    !.
item_clues(Clue, _, [Clue]).

%!  clue_constraints(+Base, +Clues, -Constraints) is det.
%   Constraints has a constraint(Clue, Cells, Values, Goal) for each thing that a clue demands.
%   Goal is about the variables Values, which stand for the ordered set of X/Y in Cells.
clue_constraints(Base, Clues, Constraints) :-
    maplist(meaning(puzzle(Base, Clues)), Clues, Meanings),
    append(Meanings, All),
    partition(has_own_name, All, Derived, Stated),
    append(Stated, Derived, Constraints).

% What has a name of its own tends to follow from the rest, which make the plainer reasons.
has_own_name(constraint(called(_), _, _, _)).

meaning(Puzzle, Clue, Constraints) :-
    (   stated(Clue-Goal, clue_constraint(Clue, Puzzle, Goal), Module, Goals)
    ->  Puzzle = puzzle(Base, _),
        maplist(constraint(Base, Clue, Module), Goals, Constraints)
    ;   refuse(domain_error(known_clue, Clue),
               'no rule gives this clue a meaning: check it, or define clue_constraint/3', [])
    ).

constraint(Base, Clue, Module, Clue-Stated, constraint(Name, Cells, Values, Module:Goal)) :-
    (   Stated = called(Words, Written)
    ->  Name = called(Words)
    ;   Name = Clue,
        Written = Stated
    ),
    phrase(cells_as_variables(Written, Goal), Mentions),
    keysort(Mentions, Sorted),
    group_pairs_by_key(Sorted, Groups),
    pairs_keys_values(Groups, Cells, Variables),
    maplist(all_the_same, Variables, Values),
    maplist(must_be_inside(Base, Clue), Cells),
    must_not_choose(Base, constraint(Clue, Cells, Values, Module:Goal)).

cells_as_variables(Term0, Term) -->
    (   { \+ compound(Term0) }
    ->  { Term = Term0 }
    ;   { Term0 = X/Y, integer(X), integer(Y) }
    ->  [X/Y-Term]
    ;   { Term0 =.. [Name|Arguments0] },
        foldl(cells_as_variables, Arguments0, Arguments),
        { Term =.. [Name|Arguments] }
    ).

all_the_same([Variable|Others], Variable) :-
    maplist(=(Variable), Others).

must_be_inside(Base, Clue, X/Y) :-
    (   is_inside(Base, X/Y)
    ->  true
    ;   refuse(domain_error(cell_position, X/Y/_),
               'columns and rows run from 1 to ~d, so ~q does not fit', [Base, Clue])
    ).

% A model is posted once and then searched, so a choice made while posting would lose solutions.
must_not_choose(Base, constraint(Clue, _, Values, Module:Goal)) :-
    (   \+ bundled_variant(Module),
        findall(way, limit(2, (Values ins 1..Base, Module:Goal)), [_, _])
    ->  refuse(domain_error(constraint, Clue),
               'its goal succeeds in several ways: join the cases with #\\/ instead', [])
    ;   true
    ).

%!  post_constraint(+Constraint) is semidet.
%   Posts one of the constraints of a clue.
post_constraint(constraint(Clue, _, _, Module:Goal)) :-
    on_behalf_of(Clue, Module, Goal).

% An error in a bundled variant comes from a mistyped clue. In a file of yours, its place says more.
on_behalf_of(Clue, Module, Goal) :-
    (   bundled_variant(Module)
    ->  catch(Module:Goal, error(Formal, Context), blame(Clue, Formal, Context))
    ;   call(Module:Goal)
    ).

blame(Clue, Formal, Context) :-
    (   memberchk(Formal, [type_error(_, _), domain_error(clpfd_expression, _)])
    ->  refuse(Formal, 'in the clue ~q', [Clue])
    ;   throw(error(Formal, Context))
    ).

%!  impose_constraint(+Index, +Constraint) is semidet.
%   Posts Constraint on the cells of the grid that grid_index/3 made Index from.
impose_constraint(Index, Constraint) :-
    Constraint = constraint(_, Positions, Values, _),
    maplist(value_at(Index), Positions, Values),
    post_constraint(Constraint).

%!  keeps_boxes(+Clues) is semidet.
%   None of Clues takes the place of the boxes.
keeps_boxes(Clues) :-
    \+ (   member(Clue, Clues),
           stated(yes, clue_replaces_boxes(Clue), _, _)
       ).

%!  plain_houses(+Base, +Clues, -Houses) is det.
%   Houses has a Name-Positions for each row and column, and for each box if Clues keep those.
plain_houses(Base, Clues, Houses) :-
    (   keeps_boxes(Clues)
    ->  Kinds = [row(_), column(_), box(_)]
    ;   Kinds = [row(_), column(_)]
    ),
    findall(House-Positions,
            (   member(House, Kinds),
                house_positions(Base, House, Positions)
            ),
            Houses).

%!  clue_shapes(+Base, +Clues, -Shapes) is det.
%   Shapes draw Clues. A clue that has no drawing is named in a caption. One that names cells also
%   gets a tip, which play shows at those cells.
clue_shapes(Base, Clues, Shapes) :-
    maplist(drawing(Base), Clues, Drawings),
    convlist(tip(Base), Clues, Tips),
    append([Tips|Drawings], Shapes).

tip(Base, Clue, tip(Cells, Text)) :-
    Clue \= apart(_),
    phrase(cells_as_variables(Clue, Pattern), Mentions),
    pairs_keys(Mentions, Places),
    (   Places = [Outside],
        line_facing(Base, Outside, Line)
    ->  include(is_inside(Base), Line, Cells)
    ;   include(is_inside(Base), Places, Cells)
    ),
    Cells \== [],
    maplist(name_the_cell, Mentions),
    format(string(Text), "~W", [Pattern, [spacing(next_argument)]]).

name_the_cell(X/Y-Name) :-
    format(atom(Name), "r~dc~d", [Y, X]).

drawing(Base, Clue, Shapes) :-
    (   catch(stated(Shape, clue_shape(Clue, Base, Shape), _, Found), error(_, _), fail)
    ->  Shapes = Found
    ;   format(string(Text), "~W", [Clue, [spacing(next_argument)]]),
        Shapes = [caption(Text)]
    ).

%!  clue_words(+Base, +Clue, -Words) is det.
%   Words name Clue in a sentence, as in "the cage of 7 at r1c1" or "the anti knight rule".
clue_words(_, called(Words), Words) :-
    !.
clue_words(Base, Clue, Words) :-
    (   stated(Title, clue_title(Clue, Title), _, [Stated|_])
    ->  Name = Stated
    ;   functor(Clue, Functor, _),
        atomic_list_concat(Parts, '_', Functor),
        atomic_list_concat(Parts, ' ', Name)
    ),
    phrase(cells_as_variables(Clue, _), Mentions),
    (   member(X/Y-_, Mentions),
        is_inside(Base, X/Y)
    ->  format(string(Words), "the ~w at r~dc~d", [Name, Y, X])
    ;   Mentions = [X/Y-_|_],
        member(Line-Number, [row-Y, column-X]),
        between(1, Base, Number)
    ->  format(string(Words), "the ~w in ~w ~d", [Name, Line, Number])
    ;   format(string(Words), "the ~w rule", [Name])
    ).

%!  can_be_invented(+Kind) is semidet.
%   Some rule file knows how to make up clues of this Kind.
can_be_invented(Kind) :-
    member(Head, [invented_layout(Kind, _, _), invented_clues(Kind, _, _, _)]),
    inventor(Head, _),
    !.

inventor(Head, Module) :-
    variant_defining(Head, Module),
    \+ \+ clause(Module:Head, _).

%!  invent_layout(+Base, +Kind, -Clues) is semidet.
%   Clues are the random clues of a Kind, such as jigsaw, that come before the grid is filled.
invent_layout(Base, Kind, Clues) :-
    invent(invented_layout(Kind, Base, Clues), Clues).

%!  invent_clues(+Base, +Solution, +Kind, -Clues) is semidet.
%   Clues are the random clues of a Kind, such as killer, that are made to fit Solution.
invent_clues(Base, Solution, Kind, Clues) :-
    invent(invented_clues(Kind, Base, Solution, Clues), Clues).

invent(Head, Clues) :-
    (   inventor(Head, Module)
    ->  once(Module:Head)
    ;   Clues = []
    ).

%!  default_clues(-Clues) is det.
%   Clues are those that the loaded files, or the option --clue, want in every puzzle.
default_clues(Clues) :-
    findall(Clue,
            (   own_variant(default_clue(_), Module),
                Module:default_clue(Clue)
            ;   added_clue(Clue)
            ),
            Clues).

%!  own_clue(-Clue) is nondet.
%   A file of your own has a clause for Clue.
own_clue(Clue) :-
    Head = clue_constraint(Clue, _, _),
    own_variant(Head, Module),
    clause(Module:Head, _).

%!  has_own_variants is semidet.
%   Some file of your own, or a copy of a bundled one, has been loaded and speaks of clues.
has_own_variants :-
    member(Head, [clue_constraint(_, _, _), clue_shape(_, _, _), default_clue(_)]),
    variant_defining(Head, Module),
    \+ (   predicate_property(Module:Head, file(File)),
           sub_atom(File, 0, _, _, 'gridlog:')
       ),
    !.

% The first module with anything to say has the last word, and your own files are asked first.
stated(Template, Goal, Module, Answers) :-
    variant_defining(Goal, Module),
    arg(1, Goal, Clue),
    findall(Template, on_behalf_of(Clue, Module, Goal), Answers),
    Answers \== [],
    !.

variant_defining(Head, Module) :-
    own_variant(Head, Module).
variant_defining(Head, Module) :-
    bundled_variant(Module),
    predicate_property(Module:Head, number_of_clauses(_)).

own_variant(Head, Module) :-
    functor(Head, Name, Arity),
    current_module(Module),
    current_predicate(Module:Name/Arity),
    \+ bundled_variant(Module),
    \+ predicate_property(Module:Head, imported_from(_)).

bundled_variant(killer_cages).
bundled_variant(jigsaw_regions).
bundled_variant(diagonals).
bundled_variant(chess_moves).
bundled_variant(extra_regions).
bundled_variant(thermometers).
bundled_variant(arrows).
bundled_variant(kropki_dots).
bundled_variant(xv_sums).
bundled_variant(little_killers).
bundled_variant(sandwiches).
bundled_variant(palindromes).
bundled_variant(renban_lines).
bundled_variant(german_whispers).
bundled_variant(between_lines).
bundled_variant(odd_and_even).
bundled_variant(fortresses).
bundled_variant(quadruples).
bundled_variant(clones).
bundled_variant(own_rules).

refuse(Formal, Format, Arguments) :-
    format(atom(Message), Format, Arguments),
    throw(error(Formal, context(_, Message))).
