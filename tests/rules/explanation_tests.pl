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

:- begin_tests(explanations).

test(steps_alone_reach_a_valid_solution,
     forall(member(Name-Height-Width, [s1-3-3, winged-3-3, chained-3-3, size6-2-3, size8-2-4]))) :-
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

test(being_stuck_is_admitted) :-
    says(explain(fiendish), "No technique applies here").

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
