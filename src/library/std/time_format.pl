% Writing dates in the notation of C's strftime, with English names.

:- module(time_format, [format_time/3, format_time/4]).

%!  format_time(+Output, +Format, +Time) is det.
%   Writes a stamp in local time, or a date term, to a stream or to atom(A), string(S) or codes(C).
%   Format is as for strftime, such as '%Y-%m-%d %H:%M:%S'. %3f is three digits of the second's
%   fraction, and %:z is the offset with a colon.

format_time(Output, Format, Time) :-
    (   number(Time)
    ->  stamp_date_time(Time, Date, local)
    ;   date_time_stamp(Time, Stamp),
        (   Time = date(_, _, _, _, _, _, Offset, Zone, _)
        ->  stamp_date_time(Stamp, date(Y, M, D, H, Min, S, _, _, _), Offset),
            Date = date(Y, M, D, H, Min, S, Offset, Zone, -)
        ;   stamp_date_time(Stamp, Date, local)
        )
    ),
    text_to_string(Format, String),
    string_chars(String, Chars),
    with_output_to(string(Text), write_time(Chars, Date)),
    format(Output, "~w", [Text]).

%!  format_time(+Output, +Format, +Time, +Locale) is det.
%   As format_time/3. The only Locale is posix.

format_time(Output, Format, Time, Locale) :-
    must_be(oneof([posix]), Locale),
    format_time(Output, Format, Time).

write_time([], _).
write_time([Char|Chars], Date) :-
    (   Char \== '%'
    ->  put_char(Char),
        Rest = Chars
    ;   phrase(directive(Date), Chars, Rest)
    ->  true
    ;   once(( Chars = [Letter|_] ; Letter = '' )),
        atom_concat('%', Letter, Unknown),
        existence_error(format, Unknown)
    ),
    write_time(Rest, Date).

directive(Date) -->
    [Letter],
    { shorthand(Letter, Format),
      string_chars(Format, Chars),
      write_time(Chars, Date)
    }.
directive(Date) -->
    [Letter],
    { number_field(Letter, Date, Value, Width, Padding),
      write_padded(Value, Width, Padding)
    }.
directive(Date) -->
    [Letter],
    { word_field(Letter, Date, Word),
      write(Word)
    }.
directive(Date) -->
    (   [z],
        { Separator = '' }
    ;   [:, z],
        { Separator = (:) }
    ),
    { date_time_value(utc_offset, Date, Offset),
      (   Offset > 0
      ->  write(-)
      ;   write(+)
      ),
      write_padded(abs(Offset) // 3600, 2, 0'0),
      write(Separator),
      write_padded(abs(Offset) // 60 mod 60, 2, 0'0)
    }.
directive(Date) -->
    (   [f],
        { Count = 6 }
    ;   [Digit, f],
        { char_type(Digit, digit(Count)) }
    ),
    { date_time_value(second, Date, Second),
      Scale is 10 ** Count,
      write_padded(min(Scale - 1, round(float_fractional_part(Second) * Scale)), Count, 0'0)
    }.

write_padded(Expression, Width, Padding) :-
    Value is Expression,
    format(string(Text), "~*t~d~*|", [Padding, Value, Width]),
    write(Text).

shorthand(c, "%a %b %e %T %Y").
shorthand(+, "%c").
shorthand('D', "%m/%d/%y").
shorthand('F', "%Y-%m-%d").
shorthand(h, "%b").
shorthand(n, "\n").
shorthand(r, "%I:%M:%S %p").
shorthand('R', "%H:%M").
shorthand(t, "\t").
shorthand('T', "%H:%M:%S").
shorthand(x, "%D").
shorthand('X', "%T").

number_field(Letter, Date, Value, Width, Padding) :-
    Date = date(Year, Month, Day, Hour, Minute, Second, _, _, _),
    day_of_the_week(date(Year, Month, Day), Weekday),
    day_of_the_year(Year, Month, Day, Ordinal),
    iso_week(Year, Ordinal, Weekday, WeekYear, Week),
    date_time_stamp(Date, Stamp),
    memberchk(field(Letter, Value, Width),
              [ field('C', Year div 100, 2), field('Y', Year, 1), field(y, Year mod 100, 2),
                field(m, Month, 2), field(d, Day, 2), field(e, Day, 2), field(j, Ordinal, 3),
                field('H', Hour, 2), field('I', (Hour - 1) mod 12 + 1, 2),
                field(k, Hour, 2), field(l, (Hour - 1) mod 12 + 1, 2),
                field('M', Minute, 2), field('S', floor(Second), 2), field(s, round(Stamp), 1),
                field(u, Weekday, 1), field(w, Weekday mod 7, 1),
                field('U', (Ordinal + 6 - Weekday mod 7) // 7, 2),
                field('W', (Ordinal + 7 - Weekday) // 7, 2),
                field('V', Week, 2), field('G', WeekYear, 1), field(g, WeekYear mod 100, 2)
              ]),
    (   memberchk(Letter, [e, k, l])
    ->  Padding = 0'\s
    ;   Padding = 0'0
    ).

day_of_the_year(Year, Month, Day, Ordinal) :-
    date:day_number(Year, Month, Day, Days),
    date:day_number(Year, 1, 0, Before),
    Ordinal is Days - Before.

% A week belongs to the year that has its Thursday.
iso_week(Year, Ordinal, Weekday, WeekYear, Week) :-
    date:day_number(Year, 1, Ordinal - Weekday + 4, Thursday),
    date:calendar_day(Thursday, WeekYear, Month, Day),
    day_of_the_year(WeekYear, Month, Day, Days),
    Week is (Days + 6) // 7.

word_field('%', _, '%').
word_field('A', date(Year, Month, Day, _, _, _, _, _, _), Name) :-
    day_of_the_week(date(Year, Month, Day), Weekday),
    nth1(Weekday, ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'],
         Name).
word_field('B', Date, Name) :-
    date_time_value(month, Date, Month),
    nth1(Month,
         [ 'January', 'February', 'March', 'April', 'May', 'June', 'July', 'August',
           'September', 'October', 'November', 'December'
         ],
         Name).
word_field(a, Date, Short) :-
    word_field('A', Date, Name),
    sub_atom(Name, 0, 3, _, Short).
word_field(b, Date, Short) :-
    word_field('B', Date, Name),
    sub_atom(Name, 0, 3, _, Short).
word_field(p, Date, Half) :-
    date_time_value(hour, Date, Hour),
    (   Hour < 12
    ->  Half = 'AM'
    ;   Half = 'PM'
    ).
word_field('P', Date, Half) :-
    word_field(p, Date, Upper),
    downcase_atom(Upper, Half).
word_field('Z', Date, Name) :-
    (   date_time_value(time_zone, Date, Name),
        atom(Name)
    ->  true
    ;   date_time_value(utc_offset, Date, 0)
    ->  Name = 'UTC'
    ;   format_time(atom(Name), '%z', Date)
    ).
