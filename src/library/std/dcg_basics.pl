% Grammar rules for the common pieces of text, over lists of character codes.
% Import them with use_module(library(dcg/basics)).

:- module(dcg_basics,
          [ white//0, whites//0, blank//0, blanks//0, nonblank//1, nonblanks//1,
            blanks_to_nl//0, string//1, string_without//2, eol//0, eos//0, remainder//1,
            alpha_to_lower//1, digit//1, digits//1, integer//1, float//1, number//1,
            xdigit//1, xdigits//1, xinteger//1, atom//1, prolog_var_name//1
          ]).

code_of_type(Type, Code) -->
    [Code],
    { nonvar(Code),
      code_type(Code, Type)
    }.

longest_run(Type, [Code|Codes]) -->
    code_of_type(Type, Code),
    !,
    longest_run(Type, Codes).
longest_run(_, []) -->
    [].

%!  white// is semidet.
%   A space or a tab.

white -->
    code_of_type(white, _).

%!  whites// is det.
%   All the spaces and tabs that come next.

whites -->
    longest_run(white, _).

%!  blank// is semidet.
%   One layout character, which may be a newline.

blank -->
    code_of_type(space, _).

%!  blanks// is det.
%   All the layout that comes next.

blanks -->
    longest_run(space, _).

%!  nonblank(?Code)// is semidet.
%   One visible character.

nonblank(Code) -->
    [Code],
    { code_type(Code, graph) }.

%!  nonblanks(-Codes)// is det.
%   All the visible characters that come next.

nonblanks(Codes) -->
    longest_run(graph, Codes).

%!  blanks_to_nl// is semidet.
%   Layout up to and including a newline, or up to the end of the input.

blanks_to_nl -->
    (   "\n"
    ->  []
    ;   blank
    ->  blanks_to_nl
    ;   eos
    ).

%!  string(-Codes)// is nondet.
%   Any characters, as few as possible at first.

string([]) -->
    [].
string([Code|Codes]) -->
    [Code],
    string(Codes).

%!  string_without(+Stops, -Codes)// is det.
%   All the characters up to the first of Stops, a string or a list of codes.

string_without(Stops, Codes) -->
    { string(Stops) },
    !,
    { string_codes(Stops, StopCodes) },
    string_without(StopCodes, Codes).
string_without(Stops, [Code|Codes]) -->
    [Code],
    { \+ memberchk(Code, Stops) },
    !,
    string_without(Stops, Codes).
string_without(_, []) -->
    [].

%!  eol// is semidet.
%   The end of a line or of the input.

eol -->
    (   "\n"
    ->  []
    ;   "\r\n"
    ->  []
    ;   eos
    ).

%!  eos// is semidet.
%   The end of the input.

eos([], []).

%!  remainder(-Codes)// is det.
%   All of the input that is left.

remainder(Codes, Codes, []).

%!  alpha_to_lower(?Lower)// is semidet.
%   A letter, whose lower case is the code Lower.

alpha_to_lower(Lower) -->
    [Code],
    (   { var(Code) }
    ->  { Code = Lower }
    ;   { code_type(Code, upper(Small)) }
    ->  { Lower = Small }
    ;   { code_type(Code, alpha),
          Lower = Code
        }
    ).

%!  digit(?Code)// is semidet.
%   One decimal digit.

digit(Code) -->
    [Code],
    { code_type(Code, digit) }.

%!  digits(?Codes)// is det.
%   All the decimal digits that come next.

digits([Code|Codes]) -->
    digit(Code),
    !,
    digits(Codes).
digits([]) -->
    [].

%!  integer(?Integer)// is semidet.
%   An integer, with or without a sign.

integer(Integer) -->
    (   { integer(Integer) }
    ->  atom(Integer)
    ;   signed_digits(Codes),
        { number_codes(Integer, Codes) }
    ).

signed_digits(Codes) -->
    (   "-"
    ->  { Codes = [0'-, First|Rest] }
    ;   "+"
    ->  { Codes = [First|Rest] }
    ;   { Codes = [First|Rest] }
    ),
    digit(First),
    digits(Rest).

%!  number(?Number)// is semidet.
%   An integer, or a float if a fraction or an exponent follows.

number(Number) -->
    (   { nonvar(Number) }
    ->  atom(Number)
    ;   signed_digits(Whole),
        fraction(Fraction),
        exponent(Exponent),
        { append([Whole, Fraction, Exponent], Codes),
          number_codes(Number, Codes)
        }
    ).

fraction([0'., First|Rest]) -->
    ".",
    digit(First),
    !,
    digits(Rest).
fraction([]) -->
    [].

exponent([0'e|Codes]) -->
    (   "e"
    ;   "E"
    ),
    signed_digits(Codes),
    !.
exponent([]) -->
    [].

%!  float(?Float)// is semidet.
%   A number, as a float.

float(Float) -->
    (   { float(Float) }
    ->  atom(Float)
    ;   number(Number),
        { Float is float(Number) }
    ).

%!  xdigit(-Weight)// is semidet.
%   One hexadecimal digit, whose value is Weight.

xdigit(Weight) -->
    [Code],
    { code_type(Code, xdigit(Weight)) }.

%!  xdigits(-Weights)// is det.
%   All the hexadecimal digits that come next.

xdigits([Weight|Weights]) -->
    xdigit(Weight),
    !,
    xdigits(Weights).
xdigits([]) -->
    [].

%!  xinteger(?Integer)// is semidet.
%   An integer in hexadecimal.

xinteger(Integer) -->
    (   { integer(Integer) }
    ->  formatted("~16r", Integer)
    ;   xdigit(First),
        xdigits(Rest),
        { foldl(shift_in, Rest, First, Integer) }
    ).

shift_in(Weight, Before, After) :-
    After is Before * 16 + Weight.

%!  atom(+Term)// is semidet.
%   The characters that write/1 prints for Term.

atom(Term) -->
    { nonvar(Term) },
    formatted("~w", Term).

formatted(Format, Argument, Codes, Rest) :-
    format(codes(Text), Format, [Argument]),
    append(Text, Rest, Codes).

%!  prolog_var_name(-Name)// is semidet.
%   The name of a Prolog variable, as an atom.

prolog_var_name(Name) -->
    (   code_of_type(upper, First)
    ->  []
    ;   "_",
        { First = 0'_ }
    ),
    longest_run(csym, Rest),
    { atom_codes(Name, [First|Rest]) }.
