% Dates and times of day, on the Gregorian calendar.
%
% A stamp is the seconds since 1970 began in UTC, as get_time/1 gives them. A date is
% date(Year, Month, Day, Hour, Minute, Second, Offset, Zone, IsSummerTime), where Offset is how many
% seconds its clocks are behind UTC, or it is just date(Year, Month, Day).

:- module(date,
          [ stamp_date_time/3, date_time_stamp/2, date_time_value/3, day_of_the_week/2, date/1,
            parse_time/2, parse_time/3
          ]).

%!  stamp_date_time(+Stamp, -Date, +Zone) is det.
%   Date is the date/9 term for Stamp in Zone: local, 'UTC', or so many seconds behind UTC.

stamp_date_time(Stamp, Date, Zone) :-
    must_be(number, Stamp),
    must_be(nonvar, Zone),
    zone(Zone, Stamp, Offset, Name, IsSummerTime),
    Whole is floor(Stamp),
    divmod(Whole - Offset, 86400, Days, Seconds),
    calendar_day(Days, Year, Month, Day),
    Hour is Seconds // 3600,
    Minute is Seconds // 60 mod 60,
    Second is Seconds mod 60 + float(Stamp - Whole),
    Date = date(Year, Month, Day, Hour, Minute, Second, Offset, Name, IsSummerTime).

zone(Zone, Stamp, Offset, Name, IsSummerTime) :-
    (   integer(Zone)
    ->  [Offset, Name, IsSummerTime] = [Zone, -, -]
    ;   Zone == 'UTC'
    ->  [Offset, Name, IsSummerTime] = [0, 'UTC', -]
    ;   Zone == local
    ->  local_offset(Stamp, Offset),
        summer_time(Stamp, Offset, IsSummerTime),
        (   Offset =:= 0
        ->  Name = 'UTC'
        ;   Name = (-)
        )
    ;   domain_error(timezone, Zone)
    ).

local_offset(Stamp, Offset) :-
    '$utc_offset'(Stamp, Ahead),
    Offset is -Ahead.

% Clocks are on summer time if they are further behind in another season.
summer_time(Stamp, Offset, IsSummerTime) :-
    (   member(Days, [-182, -91, 91, 182]),
        local_offset(Stamp + Days * 86400, Other),
        Other > Offset
    ->  IsSummerTime = true
    ;   IsSummerTime = false
    ).

%!  date_time_stamp(+Date, -Stamp) is det.
%   Stamp is the time of Date, whose fields may overflow: day 32 of January is in February.
%   A date/3 term, or an unbound Offset, means local time.

date_time_stamp(Date, Stamp) :-
    must_be(nonvar, Date),
    (   Date = date(Year, Month, Day)
    ->  date_time_stamp(date(Year, Month, Day, 0, 0, 0, _, _, _), Stamp)
    ;   Date = date(Year, Month, Day, Hour, Minute, Second, Offset, Zone, _)
    ->  maplist(must_be(integer), [Year, Month, Day, Hour, Minute]),
        must_be(number, Second),
        day_number(Year, Month, Day, Days),
        Clock is ((Days * 24 + Hour) * 60 + Minute) * 60 + Second,
        (   nonvar(Offset)
        ->  must_be(integer, Offset)
        ;   Zone == 'UTC'
        ->  Offset = 0
        ;   local_offset(Clock, Guess),
            local_offset(Clock + Guess, Offset)
        ),
        Stamp is float(Clock + Offset)
    ;   type_error(time, Date)
    ).

% The days since 1970 began. Counting years from March puts each leap day at the end of one, and
% the months then have 153 days in every five.
day_number(Year, Month, Day, Days) :-
    divmod(12 * Year + Month - 3, 12, Years, Months),
    LeapDays is Years div 4 - Years div 100 + Years div 400,
    Days is 365 * Years + LeapDays + (153 * Months + 2) // 5 + Day - 719469.

% There are 4,800 months in 146,097 days, which gives the month to within one.
calendar_day(Days, Year, Month, Day) :-
    Guess is Days * 4800 div 146097,
    member(Error, [1, 0, -1]),
    divmod(1970 * 12 + Guess + Error, 12, Year, Months),
    Month is Months + 1,
    day_number(Year, Month, 1, First),
    First =< Days,
    !,
    Day is Days - First + 1.

%!  date_time_value(?Key, +Date, ?Value) is nondet.
%   Value is a part of a date/9 term: year, month, day, hour, minute, second, utc_offset,
%   time_zone, daylight_saving, date or time.

date_time_value(year, date(Year, _, _, _, _, _, _, _, _), Year).
date_time_value(month, date(_, Month, _, _, _, _, _, _, _), Month).
date_time_value(day, date(_, _, Day, _, _, _, _, _, _), Day).
date_time_value(hour, date(_, _, _, Hour, _, _, _, _, _), Hour).
date_time_value(minute, date(_, _, _, _, Minute, _, _, _, _), Minute).
date_time_value(second, date(_, _, _, _, _, Second, _, _, _), Second).
date_time_value(utc_offset, date(_, _, _, _, _, _, Offset, _, _), Offset).
date_time_value(time_zone, date(_, _, _, _, _, _, _, Zone, _), Zone) :-
    Zone \== (-).
date_time_value(daylight_saving, date(_, _, _, _, _, _, _, _, IsSummerTime), IsSummerTime) :-
    IsSummerTime \== (-).
date_time_value(date, date(Year, Month, Day, _, _, _, _, _, _), date(Year, Month, Day)).
date_time_value(time, date(_, _, _, Hour, Minute, Second, _, _, _), time(Hour, Minute, Second)).

%!  day_of_the_week(+Date, -Weekday) is det.
%   Weekday is 1 if date(Year, Month, Day) is a Monday, and so on to 7 for a Sunday.

day_of_the_week(date(Year, Month, Day), Weekday) :-
    day_number(Year, Month, Day, Days),
    Weekday is (Days + 3) mod 7 + 1.

%!  date(-Today) is det.
%   Today is date(Year, Month, Day), in local time.

date(Today) :-
    get_time(Now),
    stamp_date_time(Now, Date, local),
    date_time_value(date, Date, Today).

%!  parse_time(+Text, -Stamp) is semidet.
%   Text is a date of ISO 8601, such as 2024-02-03, 2024-02-03T04:05 or 20240203T040506+0100.

parse_time(Text, Stamp) :-
    parse_time(Text, iso_8601, Stamp).

%!  parse_time(+Text, ?Format, -Stamp) is semidet.
%   As parse_time/2. The only Format is iso_8601.

parse_time(Text, Format, Stamp) :-
    (   Format = iso_8601
    ->  atom_codes(Text, Codes),
        once(phrase(iso_date(Date), Codes)),
        date_time_stamp(Date, Stamp)
    ;   domain_error(time_format, Format)
    ).

iso_date(date(Year, Month, Day, Hour, Minute, Second, Offset, -, -)) -->
    digits(4, Year),
    field(`-`, Month),
    field(`-`, Day),
    (   ( `T` ; ` ` )
    ->  digits(2, Hour),
        field(`:`, Minute),
        seconds(Second),
        offset(Offset)
    ;   { [Hour, Minute, Second] = [0, 0, 0] }
    ).

field([Separator], Value) -->
    ( [Separator] ; [] ),
    digits(2, Value).

seconds(Second) -->
    field(`:`, Whole),
    (   `.`,
        { between(1, 9, Count) },
        digits(Count, Fraction),
        { Second is Whole + Fraction / 10 ** Count }
    ;   { Second = Whole }
    ).
seconds(0) -->
    [].

offset(0) -->
    `Z`.
offset(Offset) -->
    ( `+`, { Sign = -1 } ; `-`, { Sign = 1 } ),
    digits(2, Hours),
    ( field(`:`, Minutes) ; { Minutes = 0 } ),
    { Offset is Sign * (Hours * 60 + Minutes) * 60 }.
offset(_) -->
    [].

digits(Count, Value, Codes, Rest) :-
    length(Digits, Count),
    append(Digits, Rest, Codes),
    forall(member(Digit, Digits), between(0'0, 0'9, Digit)),
    number_codes(Value, Digits).
