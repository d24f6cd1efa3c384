% A model answer to exercises/6_elimination.pl.

strike(Value, House0, House) :-
    maplist(strike_in_cell(Value), House0, House).

strike_in_cell(Value, Place/Candidates0, Place/Candidates) :-
    delete(Candidates0, Value, Candidates).

only_place(House, Place/Value) :-
    select(Place/Candidates, House, Others),
    member(Value, Candidates),
    \+ has_candidate(Others, Value).

has_candidate(Cells, Value) :-
    member(_/Candidates, Cells),
    member(Value, Candidates).
