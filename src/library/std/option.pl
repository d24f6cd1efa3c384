% Lists of options, each written Name(Value) or Name = Value.

:- module(option, [option/2, option/3, select_option/3, select_option/4, merge_options/3]).

%!  option(?Option, +Options) is semidet.
%   Option, such as depth(D), is the first of its name in Options.

option(Option, Options) :-
    select_option(Option, Options, _).

%!  option(?Option, +Options, +Default) is semidet.
%   As option/2, with the value Default if Options has no such option.

option(Option, Options, Default) :-
    select_option(Option, Options, _, Default).

%!  select_option(?Option, +Options, -Rest) is semidet.
%   As option/2, where Rest is the other options.

select_option(Option, Options, Rest) :-
    select_named(Option, Options, Found, Rest),
    Option = Found.

%!  select_option(?Option, +Options, -Rest, +Default) is semidet.
%   As option/3, where Rest is the other options.

select_option(Option, Options, Rest, Default) :-
    (   select_named(Option, Options, Found, Others)
    ->  Option = Found,
        Rest = Others
    ;   arg(1, Option, Default),
        Rest = Options
    ).

select_named(Option, Options, Found, Rest) :-
    functor(Option, Name, Arity),
    must_be(list, Options),
    select(Written, Options, Rest),
    canonical(Written, Found),
    functor(Found, Name, Arity),
    !.

canonical(Written, Option) :-
    (   Written = (Name = Value),
        atom(Name)
    ->  Option =.. [Name, Value]
    ;   Option = Written
    ).

%!  merge_options(+New, +Old, -Merged) is det.
%   Merged is the options of New and those of Old that New does not set, sorted.

merge_options(New, Old, Merged) :-
    maplist(canonical, New, Winners),
    maplist(canonical, Old, Others),
    exclude(set_in(Winners), Others, Kept),
    append(Winners, Kept, All),
    sort(All, Merged).

set_in(Options, Option) :-
    select_named(Option, Options, _, _).
