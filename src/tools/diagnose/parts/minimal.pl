% Cutting a list down to a few items on which a test still holds.

:- module(minimal, [fewest/3, fewest_or_pair/3]).

:- meta_predicate
    fewest(+, 1, -),
    fewest_or_pair(+, 1, -).

%!  fewest(+Items, :Test, -Kept) is det.
%   call(Test, Kept) holds, as it does for Items, and no longer if any one of Kept is left out.
%   Large pieces are tried before small ones, and late items before early ones.

fewest(Items, Test, Kept) :-
    length(Items, Size),
    drop_pieces(Size, Items, Test, Kept).

drop_pieces(Size, Items, Test, Kept) :-
    reverse(Items, Backwards),
    sweep(Backwards, [], Size, Test, Left),
    (   Size =< 1
    ->  Kept = Left
    ;   length(Left, Length),
        Half is (min(Size, Length) + 1) // 2,
        drop_pieces(Half, Left, Test, Kept)
    ).

sweep([], Kept, _, _, Kept).
sweep([Item|Items], Later, Size, Test, Kept) :-
    length(Whole, Size),
    (   append(Whole, Rest, [Item|Items])
    ->  Piece = Whole
    ;   Piece = [Item|Items],
        Rest = []
    ),
    onto(Rest, Later, Without),
    (   \+ \+ call(Test, Without)
    ->  sweep(Rest, Later, Size, Test, Kept)
    ;   onto(Piece, Later, Needed),
        sweep(Rest, Needed, Size, Test, Kept)
    ).

onto(Backwards, Later, Joined) :-
    reverse(Backwards, Earlier),
    append(Earlier, Later, Joined).

%!  fewest_or_pair(+Numbers, :Test, -Kept) is det.
%   As fewest/3 on ascending Numbers, but looks further for just two. Dropping items one by one
%   can lose a plain clash, and keep a longer chain of reasons instead.

fewest_or_pair(Numbers, Test, Kept) :-
    fewest(Numbers, Test, Few),
    (   Few = [_, _, _|_],
        member(Culprit, Few),
        selectchk(Culprit, Numbers, Others),
        \+ call(Test, Others),
        member(Partner, Others),
        sort([Culprit, Partner], Pair),
        \+ \+ call(Test, Pair)
    ->  Kept = Pair
    ;   Kept = Few
    ).
