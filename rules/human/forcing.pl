% Suppose that a candidate is true, and follow the singles that this forces. If they leave a cell
% with no value, or a value with no place in some house, the candidate is false.
%
% Every candidate is supposed in turn. Of each chain, only the singles that the contradiction rests
% on are kept, and the shortest chain comes first.
%
%     ?- once(step(chained, step(forcing_chain, _, Effect, _, Text))).

:- module(forcing, []).

:- use_module(board).
:- use_module(consequences).

% This is the rating of the shortest. Longer ones are rated higher.
technique(forcing_chain, 8.1).

deduction(forcing_chain, Board, eliminate([Supposed]), forced(Placed), Reason) :-
    network(Board, Network),
    findall(Length-refuted(Candidate, Singles, Emptied),
            (   open_cell(Board, Position, Values),
                member(Value, Values),
                Candidate = Position/Value,
                refutation(Network, Candidate, Singles, Emptied),
                length(Singles, Length)
            ),
            Refutations),
    keysort(Refutations, ShortestFirst),
    member(_-refuted(Supposed, Singles, Emptied), ShortestFirst),
    findall(Forced, member(single(Forced, _, _), Singles), Placed),
    reason(Supposed, Singles, Emptied, Reason).

reason(Position/Value, Singles, emptied(Choice, Causes), Reason) :-
    maplist(single_line, Singles, Lines),
    lack(Choice, Format, Parts),
    after(Causes, because(Format, Parts), because(FullFormat, FullParts)),
    string_concat("then there is ", FullFormat, Ending),
    string_concat("that would leave ", Format, Opening),
    append([ [because(Opening, Parts), because("suppose ~w is ~w", [Position, Value])],
             Lines,
             [because(Ending, FullParts)]
           ],
           Reason).

single_line(single(Position/Value, Choice, Causes), Line) :-
    (   Choice = place_for(_, House)
    ->  Why = because("then ~w is ~w: its only place in ~w", [Position, Value, House])
    ;   Why = because("then ~w is ~w: the only candidate left", [Position, Value])
    ),
    after(Causes, Why, Line).

lack(value_for(Position), "no value for ~w", [Position]).
lack(place_for(Value, House), "no place for ~w in ~w", [Value, House]).

% Causes are the earlier candidates of the chain that have ruled the other options out.
after(Causes, because(Format0, Parts0), because(Format, Parts)) :-
    findall(Position, member(Position/_, Causes), Positions),
    string_concat(Format0, ", after ~w", Format),
    append(Parts0, [Positions], Parts).
