% Short names for the commonest tests of code_type/2. Each takes a character or its code.

:- module(ctypes,
          [ is_alnum/1, is_alpha/1, is_digit/1, is_lower/1, is_upper/1, is_punct/1, is_space/1,
            to_lower/2, to_upper/2
          ]).

%!  is_alnum(?Code) is nondet.
%   Code is a letter or a digit.

is_alnum(Code) :-
    code_type(Code, alnum).

%!  is_alpha(?Code) is nondet.
%   Code is a letter, a digit or an underscore.

is_alpha(Code) :-
    code_type(Code, alpha).

%!  is_digit(?Code) is nondet.
%   Code is a decimal digit.

is_digit(Code) :-
    code_type(Code, digit).

%!  is_lower(?Code) is nondet.
%   Code is a lower-case letter.

is_lower(Code) :-
    code_type(Code, lower).

%!  is_upper(?Code) is nondet.
%   Code is an upper-case letter.

is_upper(Code) :-
    code_type(Code, upper).

%!  is_punct(?Code) is nondet.
%   Code is a punctuation mark.

is_punct(Code) :-
    code_type(Code, punct).

%!  is_space(?Code) is nondet.
%   Code is layout, such as a space or a newline.

is_space(Code) :-
    code_type(Code, space).

%!  to_lower(+Code, -Lower) is det.
%   Lower is Code in lower case.

to_lower(Code, Lower) :-
    (   code_type(Code, upper(Converted))
    ->  Lower = Converted
    ;   Lower = Code
    ).

%!  to_upper(+Code, -Upper) is det.
%   Upper is Code in upper case.

to_upper(Code, Upper) :-
    (   code_type(Code, lower(Converted))
    ->  Upper = Converted
    ;   Upper = Code
    ).
