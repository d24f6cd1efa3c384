expression(Value) -->
    term(First),
    more_terms(First, Value).

more_terms(SoFar, Value) -->
    [plus],
    term(Next),
    { Sum is SoFar + Next },
    more_terms(Sum, Value).
more_terms(Value, Value) -->
    [].

term(Value) -->
    factor(Left),
    [times],
    term(Right),
    { Value is Left * Right }.
term(Value) -->
    factor(Value).

factor(Value) -->
    [Value],
    { number(Value) }.
factor(Value) -->
    [open],
    expression(Value),
    [close].

:- begin_tests(calculator).
test(number, all(V == [7])) :- phrase(expression(V), [7]).
test(sum, all(V == [9])) :- phrase(expression(V), [1, plus, 3, plus, 5]).
test(product, all(V == [14])) :- phrase(expression(V), [2, plus, 3, times, 4]).
test(brackets, all(V == [20])) :- phrase(expression(V), [open, 2, plus, 3, close, times, 4]).
test(unfinished, fail) :- phrase(expression(_), [2, plus]).
:- end_tests(calculator).
