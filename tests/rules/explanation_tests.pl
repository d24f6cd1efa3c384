:- use_module(support/checker).

% A student's technique, in force only while extra/1 says what it claims.
:- dynamic extra/1.

technique(lucky_guess, 0.5) :-
    extra(_).

deduction(lucky_guess, _, Effect, [], because("~w felt right", [row(1)])) :-
    extra(Effect).

with_extra(Effect, Goal) :-
    setup_call_cleanup(assertz(extra(Effect)), Goal, retractall(extra(_))).

says(Goal, Words) :-
    with_output_to(string(Text), Goal),
    once(sub_string(Text, _, _, _, Words)).

sound(step(_, _, place(Cell), _, _), Solution) :-
    memberchk(Cell, Solution).
sound(step(_, _, eliminate(Victims), _, _), Solution) :-
    \+ ( member(Victim, Victims), memberchk(Victim, Solution) ).

follows(Board, single(Forced, Choice, Causes), Known, [Forced|Known]) :-
    options_left(Board, Choice, Causes, Known, [Forced]).

options_left(Board, Choice, Causes, Known, Left) :-
    subset(Causes, Known),
    findall(Option,
            (   consequences:choice(Board, Choice, Options),
                member(Option, Options),
                \+ ( member(Cause, Causes), excludes(Board, Cause, Option) )
            ),
            Left).

excludes(Board, Here/This, There/That) :-
    (   Here == There
    ->  This \== That
    ;   This == That,
        cells_see(Board, Here, There)
    ).

:- begin_tests(explanations).

test(steps_alone_reach_a_valid_solution,
     forall(member(Name-Height-Width, [s1-3-3, winged-3-3, chained-3-3, fiendish-3-3,
                                       size6-2-3, size8-2-4]))) :-
    Base is Height * Width,
    candidate_grid(Base, Name, Start),
    deduce_steps(Start, inf, _, End),
    valid_sudoku(Height, Width, End).

test(every_available_deduction_is_true_of_the_solution,
     forall(member(Name, [s3, winged, chained, fiendish]))) :-
    once(sudoku(clp, 9, Name, Solution)),
    candidate_grid(9, Name, Start),
    deduce_steps(Start, 1.2, _, Grid),
    findall(Step, step(Grid, Step), [First|Others]),
    forall(member(Step, [First|Others]), sound(Step, Solution)).

test(no_deduction_assumes_that_the_solution_is_unique) :-
    Puzzle = [1/1/1, 2/1/2, 3/2/1, 1/3/2],
    findall(Solution, sudoku(backtrack, 4, Puzzle, Solution), Solutions),
    Solutions = [_, _|_],
    findall(Step, step(Puzzle, Step), [First|Others]),
    forall(( member(Step, [First|Others]), member(Solution, Solutions) ), sound(Step, Solution)).

test(the_rating_is_that_of_the_hardest_step) :-
    says(explain(winged), "Solved. Rating 4.2 (XY-wing).").

test(a_harder_step_is_drawn_with_its_pattern) :-
    says(explain(winged), "[ ] the pattern   ( ) ruled out").

test(a_hint_is_one_step, Lines = [_, ""]) :-
    with_output_to(string(Text), hint(s1)),
    split_string(Text, "\n", "", Lines).

test(a_chain_is_named_on_its_first_line) :-
    says(explain(fiendish), "(forcing chain, 8.3)\n  suppose ").

% Each line must follow from the board and the cells that it names, and from nothing else.
test(a_forcing_chain_can_be_checked_line_by_line) :-
    candidate_grid(9, fiendish, Start),
    deduce_steps(Start, 5.4, _, Grid),
    grid_board(Grid, Board),
    network(Board, Network),
    findall(Position/Value-Singles-Emptied,
            (   open_cell(Board, Position, Values),
                member(Value, Values),
                refutation(Network, Position/Value, Singles, Emptied)
            ),
            [First|Others]),
    forall(member(Supposed-Singles-emptied(Choice, Causes), [First|Others]),
           (   foldl(follows(Board), Singles, [Supposed], Known),
               options_left(Board, Choice, Causes, Known, [])
           )).

test(an_expert_puzzle_needs_no_forcing_chain, true(End \== Solution)) :-
    generate:level(expert, _, Ceiling),
    candidate_grid(9, fiendish, Start),
    deduce_steps(Start, Ceiling, _, End),
    deduce_steps(End, inf, _, Solution).

test(no_solution_is_reported) :-
    says(explain([1/1/4, 2/1/4]), "has no solution").

test(several_solutions_are_reported) :-
    says(explain([1/1/4]), "has several solutions").

test(a_users_technique_shows_up) :-
    with_extra(place(1/1/1),
               says(explain(s1), "r1c1 is 1: row 1 felt right (lucky guess, 0.5)")).

test(a_users_wrong_step_is_caught, Steps-Technique == []-lucky_guess) :-
    with_extra(eliminate([1/1/1]), puzzle_explanation(9, s1, all, Explanation)),
    Explanation = explanation(_, Steps, unsound(step(Technique, _, _, _, _))).

test(a_malformed_effect_is_an_error, throws(error(domain_error(effect, remove(1)), _))) :-
    with_extra(remove(1), hint(s1)).

:- end_tests(explanations).
