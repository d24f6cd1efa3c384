% A solution told step by step. The techniques never see the answer, but this file does: it makes
% sure that there is exactly one, and stops at any step that contradicts it, which is how a
% mistake in a new technique shows itself.
%
%     ?- explain(s3).
%     ?- hint(s1).

:- module(explanation,
          [ explain/1,
            hint/1,
            puzzle_explanation/4,
            print_explanation/1,
            print_summary/1
          ]).

:- use_module('../grid').
:- use_module('../eliminate', [candidate_grid/3, all_settled/1]).
:- use_module('../own_rules', [proper_solution/3]).
:- use_module('../human', [easiest_step/2, apply_step/3, deduce_steps/4]).
:- use_module(wording).
:- use_module(sketch).

%!  explain(+Puzzle) is det.
%   Prints how a person would solve Puzzle, a step at a time, and how hard that is.
explain(Puzzle) :-
    grid_base(Puzzle, Base),
    puzzle_explanation(Base, Puzzle, all, Explanation),
    print_explanation(Explanation).

%!  hint(+Puzzle) is det.
%   Prints the easiest next step in Puzzle, which may be a grid with candidates.
hint(Puzzle) :-
    grid_base(Puzzle, Base),
    puzzle_explanation(Base, Puzzle, next, Explanation),
    print_explanation(Explanation).

%!  puzzle_explanation(+Base, +Puzzle, +Extent, -Explanation) is det.
%   Explanation is explanation(Start, Steps, Outcome), with all the steps or just the next, as
%   Extent says. Start is the grid before them. Outcome is solved, stuck, hinted, no_solution,
%   several_solutions or unsound(Step).
puzzle_explanation(Base, Puzzle, Extent, explanation(Start, Steps, Outcome)) :-
    must_be(oneof([all, next]), Extent),
    candidate_grid(Base, Puzzle, Start),
    findall(Solution, limit(2, proper_solution(Base, Start, Solution)), Solutions),
    (   Solutions = [Solution]
    ->  steps(Extent, Start, Found, Ending),
        audit(Found, Solution, Ending, Steps, Outcome)
    ;   Steps = [],
        (   Solutions == []
        ->  Outcome = no_solution
        ;   Outcome = several_solutions
        )
    ).

steps(all, Start, Steps, Outcome) :-
    deduce_steps(Start, inf, Steps, End),
    ending(End, Outcome).
steps(next, Start, Steps, Outcome) :-
    (   easiest_step(Start, Step)
    ->  Steps = [Step],
        Outcome = hinted
    ;   Steps = [],
        ending(Start, Outcome)
    ).

ending(Grid, Outcome) :-
    (   all_settled(Grid)
    ->  Outcome = solved
    ;   Outcome = stuck
    ).

audit([], _, Outcome, [], Outcome).
audit([Step|Later], Solution, Ending, Steps, Outcome) :-
    Step = step(_, _, Effect, _, _),
    (   true_of(Effect, Solution)
    ->  Steps = [Step|Sound],
        audit(Later, Solution, Ending, Sound, Outcome)
    ;   Steps = [],
        Outcome = unsound(Step)
    ).

true_of(place(Cell), Solution) :-
    memberchk(Cell, Solution).
true_of(eliminate(Victims), Solution) :-
    intersection(Victims, Solution, []).

%!  print_explanation(+Explanation) is det.
%   Prints what puzzle_explanation/4 found, drawing the candidates for each step beyond a single.
print_explanation(explanation(Start, Steps, Outcome)) :-
    foldl(print_step, Steps, Start, End),
    print_outcome(Outcome, Steps, End).

print_step(Step, Grid0, Grid) :-
    Step = step(Technique, Rating, Effect, Pattern, Text),
    technique_title(Technique, Title),
    (   (   Effect = place(_),
            Pattern == []
        ;   Technique == clue
        )
    ->  format("~w (~w, ~1f)~n", [Text, Title, Rating])
    ;   split_string(Text, "\n", "", [Headline|Links]),
        format("~n~w (~w, ~1f)~n", [Headline, Title, Rating]),
        maplist(writeln, Links),
        print_candidates(Grid0, Pattern, Effect),
        nl
    ),
    apply_step(Step, Grid0, Grid).

print_outcome(hinted, _, _).
print_outcome(no_solution, _, _) :-
    writeln("This puzzle has no solution.").
print_outcome(several_solutions, _, _) :-
    writeln("This puzzle has several solutions, so no deductions can lead to one.").
print_outcome(solved, Steps, Grid) :-
    nl,
    print_candidates(Grid),
    print_tally(Steps),
    (   hardest(Steps, Rating, Title)
    ->  format("~nSolved. Rating ~1f (~w).~n", [Rating, Title])
    ;   format("~nThis puzzle is already solved.~n")
    ).
print_outcome(stuck, Steps, Grid) :-
    format("~nNo technique applies here, so the next move would be a guess.~n"),
    print_candidates(Grid),
    print_tally(Steps),
    (   hardest(Steps, Rating, Title)
    ->  format("~nNot solved. The hardest step so far is rated ~1f (~w).~n", [Rating, Title])
    ;   true
    ).
print_outcome(unsound(Step), _, Grid) :-
    print_step(Step, Grid, _),
    Step = step(Technique, _, _, _, _),
    format("That step is wrong: it contradicts the solution. Check the rules for ~q.~n",
           [Technique]).

%!  print_summary(+Explanation) is det.
%   Prints the outcome, the rating and the number of steps on one line.
print_summary(explanation(_, Steps, Outcome)) :-
    verdict(Outcome, Verdict),
    (   hardest(Steps, Rating, Title)
    ->  length(Steps, Count),
        format("~w, rating ~1f (~w), steps ~d~n", [Verdict, Rating, Title, Count])
    ;   writeln(Verdict)
    ).

verdict(solved, "solved").
verdict(stuck, "stuck").
verdict(hinted, "hint").
verdict(no_solution, "no solution").
verdict(several_solutions, "several solutions").
verdict(unsound(_), "wrong step").

hardest(Steps, Rating, Title) :-
    sort(2, @>=, Steps, [step(Technique, Rating, _, _, _)|_]),
    technique_title(Technique, Title).

print_tally([]).
print_tally([Step|Steps]) :-
    sort(2, @=<, [Step|Steps], Ordered),
    findall(Technique, member(step(Technique, _, _, _, _), Ordered), Used),
    list_to_set(Used, Techniques),
    nl,
    forall(member(Technique, Techniques),
           print_count(Technique, Used)).

print_count(Technique, Used) :-
    include(==(Technique), Used, Uses),
    length(Uses, Count),
    technique_title(Technique, Title),
    format("~t~d~4|  ~w~n", [Count, Title]).
