% What follows from one candidate by singles alone.
%
% A choice is a set of candidates of which exactly one is true: the values for a cell, or the places
% for a value in a house. A true candidate rules out the other options of its choices. A choice
% with one option left forces it, and a choice with none is a contradiction.
%
% Each candidate has a variable, which a trial binds to true or to false(Cause). Backtracking then
% wipes the board clean for the next trial.
%
%     ?- candidate_grid(9, s3, _G), grid_board(_G, _B), network(_B, _N), refutation(_N, 1/1/1, _, E).

:- module(consequences, [network/2, refutation/4]).

:- use_module(board).

%!  network(+Board, -Network) is det.
%   Network has Board's candidates, each with its choices, for refutation/4.
network(Board, network(Base, Nodes)) :-
    board_base(Board, Base),
    Count is Base ^ 3,
    functor(Nodes, nodes, Count),
    findall(Name-Candidates, choice(Board, Name, Candidates), Choices),
    foldl(file_choice(Base, Nodes), Choices, Filed, []),
    keysort(Filed, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(give_choices(Nodes), Groups).

choice(Board, value_for(Position), Candidates) :-
    open_cell(Board, Position, Values),
    findall(Position/Value, member(Value, Values), Candidates).
choice(Board, place_for(Value, House), Candidates) :-
    value_places(Board, House, Value, Positions),
    findall(Position/Value, member(Position, Positions), Candidates).

% A candidate is known by a number, and that argument of Nodes is node(Candidate, Truth, Choices).
% A choice is choice(Name, Options), where each option is Number-Truth.
file_choice(Base, Nodes, Name-Candidates, Filed, Rest) :-
    options(Candidates, Base, Nodes, choice(Name, Options), Options, Filed, Rest).

options([], _, _, _, [], Rest, Rest).
options([Candidate|Candidates], Base, Nodes, Choice, [Number-Truth|Options],
        [Number-Choice|Filed], Rest) :-
    candidate_number(Base, Candidate, Number),
    arg(Number, Nodes, node(Candidate, Truth, _)),
    options(Candidates, Base, Nodes, Choice, Options, Filed, Rest).

candidate_number(Base, X/Y/Value, Number) :-
    Number is ((Y - 1) * Base + X - 1) * Base + Value.

give_choices(Nodes, Number-Choices) :-
    arg(Number, Nodes, node(_, _, Choices)).

%!  refutation(+Network, +Candidate, -Singles, -Emptied) is semidet.
%   Were Candidate true, each single(Forced, Choice, Causes) of Singles would follow, and then
%   emptied(Choice, Causes) would have no option. A Choice is value_for(Position) or
%   place_for(Value, House), and Causes are the earlier candidates that rule out its other options.
%   It binds variables in Network, so backtrack before the next call.
refutation(network(Base, Nodes), Candidate, Singles, emptied(Name, Causes)) :-
    candidate_number(Base, Candidate, Number),
    follow([Number-supposed|Tail], Tail, Nodes, [], Placed, Emptied),
    Emptied = choice(Name, Options),
    causes(Options, Causes),
    needed_singles(Placed, Nodes, Causes, [], Singles).

% The queue has each forced candidate with the choice that forces it, and ends in the unbound Tail.
% Taking the oldest first finds the nearest contradiction. Placed is newest first.
follow(Queue, Tail0, Nodes, Placed0, Placed, Emptied) :-
    nonvar(Queue),
    Queue = [Number-Choice|Waiting],
    arg(Number, Nodes, node(Candidate, Truth, Choices)),
    (   Truth == true
    ->  follow(Waiting, Tail0, Nodes, Placed0, Placed, Emptied)
    ;   Truth = true,
        rule_out_rivals(Choices, false(Candidate), Losers, []),
        Placed1 = [Number-Choice|Placed0],
        review_losers(Losers, Nodes, Tail0, Tail, Emptied),
        (   nonvar(Emptied)
        ->  Placed = Placed1
        ;   follow(Waiting, Tail, Nodes, Placed1, Placed, Emptied)
        )
    ).

rule_out_rivals([], _, Losers, Losers).
rule_out_rivals([choice(_, Options)|Choices], False, Losers, Rest) :-
    rule_out(Options, False, Losers, Others),
    rule_out_rivals(Choices, False, Others, Rest).

rule_out([], _, Losers, Losers).
rule_out([Number-Truth|Options], False, Losers, Rest) :-
    (   var(Truth)
    ->  Truth = False,
        Losers = [Number|Others]
    ;   Losers = Others
    ),
    rule_out(Options, False, Others, Rest).

% Only the choices that have just lost an option can have anything new to say.
review_losers([], _, Tail, Tail, _).
review_losers([Number|Numbers], Nodes, Tail0, Tail, Emptied) :-
    arg(Number, Nodes, node(_, _, Choices)),
    review_choices(Choices, Tail0, Tail1, Emptied),
    review_losers(Numbers, Nodes, Tail1, Tail, Emptied).

review_choices([], Tail, Tail, _).
review_choices([Choice|Choices], Tail0, Tail, Emptied) :-
    Choice = choice(_, Options),
    options_left(Options, Left),
    (   Left = only(Number)
    ->  Tail0 = [Number-Choice|Tail1]
    ;   Left == none,
        var(Emptied)
    ->  Emptied = Choice,
        Tail0 = Tail1
    ;   Tail0 = Tail1
    ),
    review_choices(Choices, Tail1, Tail, Emptied).

% What is left of a choice: none, only(Number), or no_news if it is settled or still open.
options_left([], none).
options_left([Number-Truth|Options], Left) :-
    (   Truth == true
    ->  Left = no_news
    ;   nonvar(Truth)
    ->  options_left(Options, Left)
    ;   all_false(Options)
    ->  Left = only(Number)
    ;   Left = no_news
    ).

all_false([]).
all_false([_-Truth|Options]) :-
    compound(Truth),
    all_false(Options).

causes(Options, Causes) :-
    convlist(cause, Options, All),
    list_to_set(All, Causes).

cause(_-false(Cause), Cause).

% Going back from the contradiction, a single is kept only if something later rests on it.
needed_singles([_-supposed], _, _, Singles, Singles).
needed_singles([Number-choice(Name, Options)|Earlier], Nodes, Needed0, Later, Singles) :-
    arg(Number, Nodes, node(Candidate, _, _)),
    (   memberchk(Candidate, Needed0)
    ->  causes(Options, Causes),
        append(Causes, Needed0, Needed),
        needed_singles(Earlier, Nodes, Needed, [single(Candidate, Name, Causes)|Later], Singles)
    ;   needed_singles(Earlier, Nodes, Needed0, Later, Singles)
    ).
