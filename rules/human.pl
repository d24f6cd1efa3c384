% Solving as a person does: take the easiest deduction on the board, and look again. The
% techniques are in the folder human/, a family to a file. Each file defines two predicates:
%
%     technique(Name, Rating)
%     deduction(Name, Board, Effect, Pattern, because(Format, Parts))
%
% Effect is place(X/Y/Value) or eliminate(Candidates), and Pattern is the candidates that the
% argument rests on. Define the same two in a file of your own, load it, and it joins in.
%
%     ?- step(s1, Step).
%     ?- explain(s3).

:- module(human, [sudoku/3, step/2, easiest_step/2, apply_step/3, deduce_steps/4]).

:- use_module(grid).
:- use_module(clues).
:- use_module(dialect).
:- use_module(eliminate, [candidate_grid/3, select_value/4, contradiction/2, solve_by_guessing/3]).
:- use_module(human/board).
:- use_module(human/wording).
:- use_module(human/singles).
:- use_module(human/intersections).
:- use_module(human/subsets).
:- use_module(human/wings).
:- use_module(human/short_chains).
:- use_module(human/chains, []).
:- use_module(human/forcing).
:- use_module(human/clue_steps).

% family(Module): Module defines techniques.
:- multifile family/1.

family(singles).
family(intersections).
family(subsets).
family(wings).
family(short_chains).
family(chains).
family(forcing).
family(clue_steps).
family(user) :-
    current_predicate(user:technique/2),
    current_predicate(user:deduction/5).

%!  sudoku(+Base, +Puzzle, -Solution) is nondet.
%   Solution completes Puzzle. Techniques go as far as they can, and guessing does any rest.
sudoku(Base, Puzzle, Solution) :-
    puzzle_parts(Base, Puzzle, Givens, _),
    candidate_grid(Base, Puzzle, Start),
    report_grid(deduce, Start),
    deduce_steps(Start, inf, _, Stuck),
    solve_by_guessing(Base, Stuck, Solution),
    agrees_with_givens(Givens, Solution).

%!  step(+Puzzle, -Step) is nondet.
%   Step is a deduction to be made in Puzzle, which is a name, givens or a grid with candidates.
%   It is step(Technique, Rating, Effect, Pattern, Text), and the easier techniques come first.
step(Puzzle, Step) :-
    grid_base(Puzzle, Base),
    candidate_grid(Base, Puzzle, Grid),
    \+ contradiction(Grid, _),
    grid_board(Grid, Board),
    techniques(inf, Techniques),
    Step = step(Name, _, _, _, _),
    member(Technique, Techniques),
    Technique = technique(_, _, Name),
    technique_step(Technique, Board, Step).

%!  easiest_step(+Grid, -Step) is semidet.
%   Step is a deduction with the lowest rating in Grid, which is as candidate_grid/3 makes it.
easiest_step(Grid, Step) :-
    techniques(inf, Techniques),
    easiest_step(Techniques, Grid, Step).

easiest_step(Techniques, Grid, Step) :-
    \+ contradiction(Grid, _),
    grid_board(Grid, Board),
    easiest(Techniques, Board, Step).

% A long chain can be harder than a short one of a later kind, so those are asked as well.
easiest([Technique|Later], Board, Easiest) :-
    (   technique_step(Technique, Board, Step)
    ->  Step = step(_, Rating, _, _, _),
        (   include(starts_below(Rating), Later, Contenders),
            easiest(Contenders, Board, Other),
            Other = step(_, OtherRating, _, _, _),
            OtherRating < Rating
        ->  Easiest = Other
        ;   Easiest = Step
        )
    ;   easiest(Later, Board, Easiest)
    ).

starts_below(Limit, technique(Rating, _, _)) :-
    Rating < Limit.

%!  apply_step(+Step, +Grid0, -Grid) is det.
%   Grid is Grid0 after Step has placed its value or struck out its candidates.
apply_step(step(_, _, Effect, _, _), Grid0, Grid) :-
    apply_effect(Effect, Grid0, Grid).

apply_effect(place(Cell), Grid0, Grid) :-
    last(Grid0, Base/Base/_),
    select_value(Base, Cell, Grid0, Grid).
apply_effect(eliminate(Victims), Grid0, Grid) :-
    foldl(strike_out, Victims, Grid0, Grid).

strike_out(Position/Value, Grid0, Grid) :-
    selectchk(Position/Old, Grid0, Position/New, Grid),
    selectchk(Value, Old, New).

%!  deduce_steps(+Grid0, +Limit, -Steps, -Grid) is det.
%   Steps lead from Grid0 to Grid, where no technique rated Limit or less has anything to add.
deduce_steps(Grid0, Limit, Steps, Grid) :-
    techniques(Limit, Techniques),
    take_steps(Techniques, Grid0, Steps, Grid).

take_steps(Techniques, Grid0, Steps, Grid) :-
    (   easiest_step(Techniques, Grid0, Step)
    ->  Steps = [Step|Later],
        apply_step(Step, Grid0, Grid1),
        report_grid(deduce, Grid1),
        take_steps(Techniques, Grid1, Later, Grid)
    ;   Steps = [],
        Grid = Grid0
    ).

% The techniques up to a rating, easiest first.
techniques(Limit, Techniques) :-
    findall(technique(Rating, Family, Name),
            (   family(Family),
                Family:technique(Name, Rating),
                must_be(number, Rating),
                Rating =< Limit
            ),
            Found),
    sort(1, @=<, Found, Techniques).

technique_step(technique(Lowest, Family, Name), Board, Step) :-
    Family:deduction(Name, Board, Claim, Shape, Reason),
    news(Claim, Board, Effect),
    rating(Shape, Lowest, Pattern, Rating),
    step_sentence(Effect, Reason, Text),
    Step = step(Name, Rating, Effect, Pattern, Text).

% Only what changes the board counts, so a technique need not check, and none can loop.
news(Claim, Board, Effect) :-
    (   Claim = place(Cell),
        ground(Cell)
    ->  is_candidate(Board, Cell),
        Effect = Claim
    ;   Claim = eliminate(Victims),
        is_list(Victims),
        ground(Victims)
    ->  include(is_candidate(Board), Victims, Present),
        sort(Present, [First|Others]),
        Effect = eliminate([First|Others])
    ;   Message = 'a deduction is place(X/Y/Value) or eliminate([X/Y/Value, ...]), all known',
        throw(error(domain_error(effect, Claim), context(deduction/5, Message)))
    ).

is_candidate(Board, Position/Value) :-
    open_cell(Board, Position, Candidates),
    memberchk(Value, Candidates).

% A chain is rated by its length. In a forcing chain, each single counts with what it rules out.
rating(Shape, Lowest, Pattern, Rating) :-
    (   Shape = chain(Candidates)
    ->  Pattern = Shape,
        length(Candidates, Length)
    ;   Shape = forced(Pattern)
    ->  length(Pattern, Singles),
        Length is 2 * Singles + 2
    ;   Pattern = Shape,
        Length = 0
    ),
    include(>(Length), [4, 6, 8, 12, 16, 24, 32, 48, 64], Exceeded),
    length(Exceeded, Tenths),
    (   Tenths =:= 0
    ->  Rating is float(Lowest)
    ;   Rating is (round(Lowest * 10) + Tenths) / 10.0
    ).
