% Dates. The cases name their time zone, or hold in any.

written(Format, Stamp, Text) :-
    stamp_date_time(Stamp, Date, 'UTC'),
    format_time(atom(Text), Format, Date).

case(stamp_date_time(0, D, 'UTC'), D == date(1970, 1, 1, 0, 0, 0.0, 0, 'UTC', -)).
case(stamp_date_time(1000000000.25, D, -3600), D == date(2001, 9, 9, 2, 46, 40.25, -3600, -, -)).
case(stamp_date_time(-1.0e11, D, 0), D == date(-1199, 2, 15, 14, 13, 20.0, 0, -, -)).
case(date_time_stamp(date(2024, 2, 30, 0, 0, 0, 0, -, -), S), S == 1709251200.0).
case(date_time_stamp(date(2024, 14, 1, 25, 0, 0.5, 3600, -, -), S), S == 1738461600.5).
case(date_time_stamp(foo, _), error(type_error(time, foo))).
case(forall(between(-400, 400, N),
            ( S is N * 86400 * 367, stamp_date_time(S, D, 0), date_time_stamp(D, T), T =:= S )),
     true).
case((date_time_stamp(date(2024, 7, 3), S), stamp_date_time(S, D, local)),
     D = date(2024, 7, 3, 0, 0, 0.0, _, _, _)).
case(date_time_value(time, date(2024, 2, 3, 4, 5, 6.0, 0, -, -), T), T == time(4, 5, 6.0)).
case(day_of_the_week(date(2024, 2, 4), D), D == 7).
case(date(date(Y, _, _)), integer(Y)).

case(written('%a %A %b %B|%c', 1000000000, T),
     T == 'Sun Sunday Sep September|Sun Sep  9 01:46:40 2001').
case(written('%C %d %D %e|%F %H %I %j %k %l %m %M', 1000000000, T),
     T == '20 09 09/09/01  9|2001-09-09 01 01 252  1  1 09 46').
case(written('%p %P %r %R %s %S %u %U %V %w %W %y %z %Z %%', 1000000000, T),
     T == 'AM am 01:46:40 AM 01:46 1000000000 40 7 36 36 0 36 01 +0000 UTC %').
case(written('%G-%V %I%p', 1609459200, T), T == '2020-53 12AM').
case(written('%f %3f %:z', 1000000000.75, T), T == '750000 750 +00:00').
case(format_time(current_output, "%FT%T%z", date(2024, 2, 3, 4, 5, 6.0, -3600, -, -)),
     prints("2024-02-03T04:05:06+0100")).
case(format_time(atom(T), '%F %A', date(2024, 2, 3)), T == '2024-02-03 Saturday').
case(written('%Q', 0, _), error(existence_error(format, '%Q'))).

case(parse_time('2024-02-03T04:05:06Z', S), S == 1706933106.0).
case(parse_time('2024-02-03T04:05:06.5+01:00', F, S), F-S == iso_8601-1706929506.5).
case(parse_time(foo, _), fails).
