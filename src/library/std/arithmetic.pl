% Arithmetic as relations.

:- module(arithmetic, [divmod/4, pow/3, abs/2, rational/3, arithmetic_function/1]).

%!  divmod(+Dividend, +Divisor, -Quotient, -Remainder) is det.
%   Quotient is Dividend div Divisor, and Remainder is Dividend mod Divisor.

divmod(Dividend, Divisor, Quotient, Remainder) :-
    Quotient is Dividend div Divisor,
    Remainder is Dividend mod Divisor.

%!  pow(+Base, +Exponent, -Power) is det.
%   Power is Base ** Exponent.

pow(Base, Exponent, Power) :-
    Power is Base ** Exponent.

%!  abs(+Number, -Size) is det.
%   Size is abs(Number).

abs(Number, Size) :-
    Size is abs(Number).

%!  rational(@Term, -Numerator, -Denominator) is semidet.
%   Term is an integer or a fraction, with these lowest terms.

rational(Term, Numerator, Denominator) :-
    rational(Term),
    Numerator is numerator(Term),
    Denominator is denominator(Term).

%!  arithmetic_function(+Indicator) is det.
%   Accepted so that programs load; is/2 does not learn the function, so call its predicate.

arithmetic_function(_).
