% A grammar that both reads sentences and makes them up. A rule with `-->` describes a list, and
% phrase/2 applies it.
%
%     ?- phrase(sentence(Tree), [the, cat, sees, the, birds]).
%     ?- phrase(sentence(_), Words).
%     ?- phrase(sentence(_), [the, birds, sings]).

sentence(sentence(Subject, Action)) -->
    noun_phrase(Number, Subject),
    verb_phrase(Number, Action).

noun_phrase(Number, the(Noun)) -->
    [the, Noun],
    { noun(Noun, Number) }.

verb_phrase(Number, does(Verb)) -->
    [Verb],
    { verb(Verb, Number, alone) }.
verb_phrase(Number, does(Verb, Object)) -->
    [Verb],
    { verb(Verb, Number, with_object) },
    noun_phrase(_, Object).

noun(cat, singular).
noun(birds, plural).

verb(sings, singular, alone).
verb(sing, plural, alone).
verb(sees, singular, with_object).
verb(see, plural, with_object).
