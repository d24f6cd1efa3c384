% What the commands ask of the rule files about a puzzle, apart from solving it.

:- module(puzzle_driver, []).

% A kind of clue that is made up for new puzzles means nothing by itself.
defaults(Clues) :-
    clues:default_clues(Wanted),
    exclude(clues:can_be_invented, Wanted, Clues).

% Rules that refuse the two givens alone refuse any puzzle with them. Some rules never look at their
% givens, and search for ages, so those are judged by the solutions that they find.
is_clash(Module, Base, Givens, House) :-
    own_rules:ask_briefly(Module, Base, Givens, Verdict),
    (   Verdict == none
    ->  % They might be refused for lying in one region. Only a small grid is quick to sample.
        (   House = box(_),
            Base =< 12
        ->  own_rules:sample_solutions(Module, Base, Samples),
            own_rules:keep_houses(Samples, Base, House)
        ;   true
        )
    ;   Verdict == unknown,
        own_rules:sample_solutions(Module, Base, [Sample|Samples]),
        own_rules:keep_houses([Sample|Samples], Base, House)
    ).

takes_marks(Module, Base) :-
    member(Size, [4, Base]),
    numlist(1, Size, Values),
    own_rules:ask_briefly(Module, Size, [1/1/Values], solution([1/1/Value|_])),
    integer(Value),
    !.

overlooks_clues(Module, Base) :-
    own_rules:ask_briefly(Module, Base, [a_clue_that_no_rule_defines], Verdict),
    Verdict \== error.

new_puzzle(Base, Options0, Puzzle) :-
    clues:default_clues(Clues),
    (   own_rules:own_rules_module(Module),
        Module \== human
    ->  Options = [rules(Module), clues(Clues)|Options0]
    ;   Options = [clues(Clues)|Options0]
    ),
    once(generate:generate_puzzle(Base, Options, Puzzle)),
    (   keeps_to(Options, Base, Puzzle)
    ->  true
    ;   Message = 'this generate.pl does not obey other rules or clues: leave it out',
        throw(error(domain_error(generate_option, Options), context(_, Message)))
    ).

% A copy of generate.pl may be older than these options.
keeps_to(Options, Base, Puzzle) :-
    (   memberchk(clues([_|_]), Options)
    ->  clues:puzzle_parts(Base, Puzzle, _, [_|_])
    ;   true
    ),
    forall(memberchk(rules(Module), Options),
           findall(S, limit(2, distinct(S, own_rules:ask_rules(Module, Base, Puzzle, S))), [_])).

% What watch/1 and record/2 draw on the board, if their goal names a puzzle with clues.
goal_shapes(Goal, Base, Shapes) :-
    strip_module(Goal, _, Plain),
    nonvar(Plain),
    (   Plain = (First, Rest)
    ->  (   goal_shapes(First, Base, Shapes)
        ->  true
        ;   goal_shapes(Rest, Base, Shapes)
        )
    ;   (   Plain = sudoku(Base, Puzzle, _)
        ;   Plain = sudoku(_, Base, Puzzle, _)
        ),
        catch(clues:puzzle_parts(Base, Puzzle, _, [Clue|Clues]), error(_, _), fail),
        clues:clue_shapes(Base, [Clue|Clues], Shapes)
    ).
