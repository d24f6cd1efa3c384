% Making puzzles under rules that only define sudoku/3. There is no model to post and keep, so each
% question is a puzzle for those rules to solve. One that takes them long gets the safe answer.
%
%     ?- generate_puzzle(4, [rules(diagonal), seed(1)], Puzzle).

:- module(generate_by_asking, [random_answer/4, dig_by_asking/5]).

:- use_module(own_rules, [ask_rules/4, ask_briefly/4]).

%!  random_answer(+Module, +Base, +Clues, -Solution) is semidet.
%   Solution is a random full grid under the rules of Module and Clues.
random_answer(Module, Base, Clues, Solution) :-
    findall(First, once(ask_rules(Module, Base, Clues, First)), [Start]),
    random_permutation(Start, Shuffled),
    Count is 2 * Base,
    length(Scatter, Count),
    append(Scatter, _, Shuffled),
    foldl(try_a_value(Module, Base), Scatter, Clues-Start, _-Solution).

try_a_value(Module, Base, Position/_, Puzzle0-Solution0, Puzzle-Solution) :-
    random_between(1, Base, Value),
    (   ask_briefly(Module, Base, [Position/Value|Puzzle0], solution(Found))
    ->  Puzzle = [Position/Value|Puzzle0],
        Solution = Found
    ;   Puzzle = Puzzle0,
        Solution = Solution0
    ).

%!  dig_by_asking(+Orbits, +Module, +Base, +Clues, -Kept) is det.
%   Kept are the cells of Orbits, which make up a solution, that Module needs to find no other.
dig_by_asking(Orbits, Module, Base, Clues, Kept) :-
    append(Orbits, Cells),
    msort(Cells, Solution),
    foldl(try_without(Module, Base, Clues, Solution), Orbits, Solution, Kept).

try_without(Module, Base, Clues, Solution, Orbit, Givens0, Givens) :-
    ord_subtract(Givens0, Orbit, Fewer),
    append(Clues, Fewer, Puzzle),
    Limit is 200 * Base ^ 4,
    (   \+ call_with_inference_limit(has_another(Module, Base, Puzzle, Solution), Limit, _)
    ->  Givens = Fewer
    ;   Givens = Givens0
    ).

has_another(Module, Base, Puzzle, Solution) :-
    ask_rules(Module, Base, Puzzle, Other),
    Other \== Solution.
