% A timetable gives each course an hour, so that no room is booked twice. The program that loads
% this file, timetable.rs, defines held_in(Course, Room) in Rust.
%
%     ?- timetable(3, Timetable).

:- use_module(library(clpfd)).

:- dynamic held_in/2.

%!  timetable(+Hours, -Timetable) is nondet.
%   Timetable is a list of Course-Hour, with hours from 1 to Hours.
timetable(Hours, Timetable) :-
    findall(Course-_, held_in(Course, _), Timetable),
    pairs_values(Timetable, Starts),
    Starts ins 1..Hours,
    setof(Room, Course^held_in(Course, Room), Rooms),
    maplist(booked_once(Timetable), Rooms),
    label(Starts).

booked_once(Timetable, Room) :-
    include(is_in(Room), Timetable, Bookings),
    pairs_values(Bookings, Starts),
    all_different(Starts).

is_in(Room, Course-_) :-
    held_in(Course, Room).
