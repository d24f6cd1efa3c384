% Floating-point arithmetic: counts the points of a grid that lie in the Mandelbrot set.

main :-
    findall(X-Y, ( between(0, 249, X), between(0, 249, Y), is_inside(X, Y) ), Points),
    length(Points, Count),
    write(Count),
    nl.

is_inside(X, Y) :-
    Real is X / 100.0 - 2.0,
    Imaginary is Y / 100.0 - 1.25,
    stays(100, 0.0, 0.0, Real, Imaginary).

stays(0, _, _, _, _) :-
    !.
stays(Steps, A, B, Real, Imaginary) :-
    A * A + B * B < 4.0,
    NextA is A * A - B * B + Real,
    NextB is 2.0 * A * B + Imaginary,
    Left is Steps - 1,
    stays(Left, NextA, NextB, Real, Imaginary).
