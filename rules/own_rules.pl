% A file that only defines sudoku/3 does not say what its rules are, so they are found out by
% putting puzzles to it. The findings are clues like any other:
%
%     no_boxes                    some of its solutions repeat a value in a box.
%     apart(Pairs)                it has no solution in which such a pair of cells agree.
%     decided_by(Module, Clues)   there may be more to it, so Module has the last word.
%
%     ?- observed_clues(diagonal, 4, [], Clues).

:- module(own_rules,
          [ own_rules_module/1,
            ask_rules/4,
            answer_cells/2,
            ask_briefly/4,
            proper_solution/3,
            observed_clues/4,
            sample_solutions/3,
            keep_houses/3
          ]).

:- use_module(library(clpfd)).
:- use_module(grid).
:- use_module(clues).
:- use_module(clue_candidates).
:- use_module(geometry).
:- use_module(clp, []).

clue_constraint(apart(Pairs), _, A #\= B) :-
    member(A-B, Pairs).
clue_constraint(decided_by(_, _), _, true).

clue_title(apart(_), "rule file's pair").

clue_shape(apart(_), _, caption("The rule file keeps further cells apart.")).
clue_shape(decided_by(_, _), _, caption("The rule file has the last word.")).

%!  own_rules_module(-Module) is semidet.
%   Module has a sudoku/3 from a file of your own.
own_rules_module(Module) :-
    (   current_predicate(user:sudoku/3),
        (   predicate_property(user:sudoku(_, _, _), imported_from(Module))
        ->  true
        ;   Module = user
        )
    ;   current_predicate(Module:sudoku/3),
        \+ strategy:bundled(Module)
    ),
    \+ (   predicate_property(Module:sudoku(_, _, _), file(File)),
           sub_atom(File, 0, _, _, 'gridlog:')
       ),
    !.

%!  ask_rules(+Module, +Base, +Puzzle, -Solution) is nondet.
%   Solution is an answer of Module's sudoku/3, as answer_cells/2 puts it.
ask_rules(Module, Base, Puzzle, Solution) :-
    Module:sudoku(Base, Puzzle, Answer),
    answer_cells(Answer, Solution).

%!  answer_cells(+Answer, -Solution) is det.
%   Solution is the X/Y/Value of Answer in order. Answer may have any order, or be a list of rows.
answer_cells(Answer, Solution) :-
    (   Answer = [[_|_]|_]
    ->  grid_rows(Solution, Answer)
    ;   msort(Answer, Solution)
    ).

%!  ask_briefly(+Module, +Base, +Puzzle, -Verdict) is det.
%   Verdict is solution(Solution), none or error, or unknown if Module takes long.
ask_briefly(Module, Base, Puzzle, Verdict) :-
    Limit is 40 * Base ^ 4,
    Question = call_with_inference_limit(ask_rules(Module, Base, Puzzle, Solution), Limit, Result),
    findall(Result-Solution, once(catch(Question, error(_, _), Result = error)), Answers),
    (   Answers == []
    ->  Verdict = none
    ;   Answers = [Finished-Found],
        memberchk(Finished, [!, true])
    ->  Verdict = solution(Found)
    ;   Answers = [error-_]
    ->  Verdict = error
    ;   Verdict = unknown
    ).

%!  proper_solution(+Base, +Puzzle, -Solution) is nondet.
%   Solution completes Puzzle under its clues, or under the rules that have the last word on it.
proper_solution(Base, Puzzle, Solution) :-
    puzzle_parts(Base, Puzzle, Givens, Clues),
    (   memberchk(decided_by(Module, Own), Clues)
    ->  \+ memberchk(_/_/[], Givens),
        include(is_settled, Givens, Settled),
        append(Own, Settled, Question),
        distinct(Solution, ask_rules(Module, Base, Question, Solution)),
        agrees_with_givens(Givens, Solution)
    ;   clp:sudoku(Base, Puzzle, Solution)
    ).

is_settled(_/_/Value) :-
    integer(Value).

%!  observed_clues(+Module, +Base, +Puzzle, -Clues) is det.
%   Clues say what can be found out about the rules of Module. They include those clues of Puzzle
%   that Module seems to read as the other rule files do.
observed_clues(Module, Base, Puzzle, [decided_by(Module, Own)|Clues]) :-
    puzzle_parts(Base, Puzzle, Givens, Own),
    include(is_settled, Givens, Settled),
    append(Own, Settled, Question),
    findall(Solution, once(ask_rules(Module, Base, Question, Solution)), Answers),
    sample_solutions(Module, Base, Samples),
    append(Answers, Samples, Seen),
    include(holds_in(Answers, Base, Own), Own, Shared),
    observed_houses(Seen, Base, Shared, Boxes),
    append(Boxes, Shared, Known),
    plain_houses(Base, Known, Houses),
    findall(Loose, loose_pair(Base, Houses, Loose), Pairs),
    foldl(exclude_agreeing(Base), Seen, Pairs, Suspects),
    (   takes_blanks(Module, Base),
        pairs_apart(Suspects, Module, Base, 10, [Pair|Apart])
    ->  Clues = [apart([Pair|Apart])|Known]
    ;   Clues = Known
    ).

% Rules that fail on any blank would seem to keep every pair apart.
takes_blanks(Module, Base) :-
    ask_briefly(Module, Base, [1/1/_], solution(_)).

%!  sample_solutions(+Module, +Base, -Samples) is det.
%   Samples are a few solutions of Module's. One might keep a house by chance, but hardly all.
sample_solutions(Module, Base, Samples) :-
    findall(Solution,
            (   member(Given, [1/1/1, 1/1/Base, 2/1/Base, 1/2/2, 2/2/Base]),
                ask_briefly(Module, Base, [Given], solution(Solution))
            ),
            Samples).

holds_in(Solutions, Base, Clues, Clue) :-
    exclude(keeps_boxes_alone, Clues, Layout),
    \+ (   member(Solution, Solutions),
           append([Clue|Layout], Solution, Puzzle),
           catch(broken_rule(Base, Puzzle, _), error(_, _), true)
       ).

keeps_boxes_alone(Clue) :-
    keeps_boxes([Clue]).

observed_houses(Seen, Base, Clues, Boxes) :-
    (   member(Line, [row(_), column(_)]),
        \+ keep_houses(Seen, Base, Line)
    ->  Message = 'these rules let a row or a column repeat a value, so they can only solve',
        throw(error(domain_error(sudoku_rules, sudoku/3), context(_, Message)))
    ;   keeps_boxes(Clues),
        (   \+ has_boxes(Base)
        ;   \+ keep_houses(Seen, Base, box(_))
        )
    ->  Boxes = [no_boxes]
    ;   Boxes = []
    ).

%!  keep_houses(+Solutions, +Base, ?House) is semidet.
%   None of Solutions repeats a value in any house that matches House, such as box(_).
keep_houses(Solutions, Base, House) :-
    forall(house_positions(Base, House, Cells),
           maplist(is_distinct_in(Cells), Solutions)).

is_distinct_in(Cells, Solution) :-
    findall(Value, (member(Cell, Cells), memberchk(Cell/Value, Solution)), Values),
    is_set(Values).

% The pairs grow with the fourth power of the size.
loose_pair(Base, Houses, A-B) :-
    Base =< 12,
    empty_grid(Base, Grid),
    append(_, [A/_|Later], Grid),
    findall(Cell, (member(_-Cells, Houses), memberchk(A, Cells), member(Cell, Cells)), Peers),
    member(B/_, Later),
    \+ memberchk(B, Peers).

exclude_agreeing(Base, Solution, Pairs, Left) :-
    grid_index(Base, Solution, Index),
    exclude(agree(Index), Pairs, Left).

agree(Index, A-B) :-
    value_at(Index, A, Value),
    value_at(Index, B, Value).

% Each solution clears many pairs at once. Slow rules get only so much patience.
pairs_apart([A-B|Pairs], Module, Base, Patience, Apart) :-
    Patience > 0,
    !,
    ask_briefly(Module, Base, [A/Same, B/Same], Verdict),
    (   Verdict == none
    ->  Apart = [A-B|Later],
        pairs_apart(Pairs, Module, Base, Patience, Later)
    ;   Verdict = solution(Solution),
        exclude_agreeing(Base, Solution, [A-B], [])
    ->  exclude_agreeing(Base, Solution, Pairs, Left),
        pairs_apart(Left, Module, Base, Patience, Apart)
    ;   Less is Patience - 1,
        pairs_apart(Pairs, Module, Base, Less, Apart)
    ).
pairs_apart(_, _, _, _, []).
