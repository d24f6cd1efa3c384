% Integer relations that are not functions of is/2.

:- module(arithmetic, [divmod/4, arithmetic_function/1]).

%!  divmod(+Dividend, +Divisor, -Quotient, -Remainder) is det.
%   Quotient is Dividend div Divisor, and Remainder is Dividend mod Divisor.

divmod(Dividend, Divisor, Quotient, Remainder) :-
    Quotient is Dividend div Divisor,
    Remainder is Dividend mod Divisor.

%!  arithmetic_function(+Indicator) is det.
%   Accepted so that programs load; is/2 does not learn the function, so call its predicate.

arithmetic_function(_).
