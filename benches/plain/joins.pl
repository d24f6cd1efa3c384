% Joins over stored facts, looked up by each of their arguments.

:- dynamic(enrolled/2).
:- dynamic(teaches/2).

main :-
    forall(( between(1, 3000, Student), between(1, 4, Slot) ), enrol(Student, Slot)),
    forall(between(0, 499, Course), staff(Course)),
    findall(Count, ( between(0, 99, Teacher), meetings(Teacher, Count) ), Counts),
    total(Counts, 0, Total),
    write(Total),
    nl.

enrol(Student, Slot) :-
    Course is (Student * Slot * 37 + Slot * Slot) mod 500,
    assertz(enrolled(Student, Course)).

staff(Course) :-
    Teacher is Course * 7 mod 100,
    assertz(teaches(Teacher, Course)).

% How often a teacher's students sit in a class with a later student.
meetings(Teacher, Count) :-
    findall(Other,
            ( teaches(Teacher, Course),
              enrolled(Student, Course),
              enrolled(Student, Elsewhere),
              enrolled(Other, Elsewhere),
              Other > Student
            ),
            Others),
    length(Others, Count).

total([], Total, Total).
total([Count|Counts], SoFar, Total) :-
    Sum is SoFar + Count,
    total(Counts, Sum, Total).
