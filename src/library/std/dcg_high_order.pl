% Grammar rules that take other rules as arguments.
% Import them with use_module(library(dcg/high_order)).

:- module(dcg_high_order,
          [sequence//2, sequence//3, sequence//5, optional//2, foreach//2, foreach//3]).

:- meta_predicate
    sequence(3, ?, ?, ?),
    sequence(3, //, ?, ?, ?),
    sequence(//, 3, //, //, ?, ?, ?),
    optional(//, //, ?, ?),
    foreach(0, //, ?, ?),
    foreach(0, //, //, ?, ?).

%!  sequence(:Element, ?Items)// is nondet.
%   Element for each of Items, as many as possible at first.

sequence(Element, [Item|Items]) -->
    call(Element, Item),
    sequence(Element, Items).
sequence(_, []) -->
    [].

%!  sequence(:Element, :Separator, ?Items)// is nondet.
%   Element for each of Items, with Separator between them. A Separator commits to the item
%   before it, and another must follow.

sequence(Element, Separator, Items) -->
    (   { Items = [Item|Later] },
        call(Element, Item)
    *-> (   { Later = [_|_] },
            phrase(Separator)
        ->  !,
            sequence(Element, Separator, Later)
        ;   { Later = [] }
        )
    ;   { Items = [] }
    ).

%!  sequence(:Open, :Element, :Separator, :Close, ?Items)// is semidet.
%   As sequence//3, between Open and Close.

sequence(Open, Element, Separator, Close, Items) -->
    phrase(Open),
    sequence(Element, Separator, Items),
    phrase(Close),
    !.

%!  optional(:Match, :Default)// is nondet.
%   Match if it applies, and otherwise Default.

optional(Match, Default) -->
    (   phrase(Match)
    ->  []
    ;   phrase(Default)
    ).

%!  foreach(:Generator, :Element)// is nondet.
%   Element for each solution of Generator.

foreach(Generator, Element) -->
    foreach(Generator, Element, []).

%!  foreach(:Generator, :Element, :Separator)// is nondet.
%   Element for each solution of Generator, with Separator between them.

foreach(Generator, Element, Separator) -->
    { findall(Element, Generator, Elements) },
    sequence(phrase, Separator, Elements).
