% A grammar of some two hundred rules, which finds every parse of an ambiguous sentence.

main :-
    Words = [the, old, farmer, that, likes, the, quiet, horses, sees, a, brave, sailor, with, the,
             small, ladders, near, the, dark, harbour, behind, a, tall, tower, in, the, shadow],
    forall(between(1, 6000, _), forall(sentence(_, Words, []), true)),
    findall(Tree, sentence(Tree, Words, []), Trees),
    length(Trees, Count),
    write(Count),
    nl.

sentence(sentence(Subject, Predicate)) -->
    noun_phrase(Number, Subject),
    verb_phrase(Number, Predicate).

noun_phrase(Number, phrase(Determiner, Adjectives, Noun, Modifiers)) -->
    determiner(Number, Determiner),
    adjectives(Adjectives),
    noun(Number, Noun),
    modifiers(Number, Modifiers).

adjectives([]) --> [].
adjectives([Adjective|More]) -->
    adjective(Adjective),
    adjectives(More).

modifiers(_, []) --> [].
modifiers(Number, [Place|More]) -->
    place(Place),
    modifiers(Number, More).
modifiers(Number, [that(Predicate)]) -->
    [that],
    verb_phrase(Number, Predicate).

verb_phrase(Number, does(Verb, Object, Places)) -->
    verb(Number, Verb),
    noun_phrase(_, Object),
    places(Places).

places([]) --> [].
places([Place|More]) -->
    place(Place),
    places(More).

place(at(Preposition, Object)) -->
    preposition(Preposition),
    noun_phrase(_, Object).

determiner(_, the) --> [the].
determiner(singular, a) --> [a].
determiner(plural, some) --> [some].

preposition(in) --> [in].
preposition(on) --> [on].
preposition(near) --> [near].
preposition(under) --> [under].
preposition(behind) --> [behind].
preposition(beside) --> [beside].
preposition(with) --> [with].
preposition(without) --> [without].
preposition(over) --> [over].
preposition(by) --> [by].

adjective(old) --> [old].
adjective(young) --> [young].
adjective(red) --> [red].
adjective(green) --> [green].
adjective(small) --> [small].
adjective(large) --> [large].
adjective(quiet) --> [quiet].
adjective(loud) --> [loud].
adjective(kind) --> [kind].
adjective(tall) --> [tall].
adjective(short) --> [short].
adjective(dark) --> [dark].
adjective(bright) --> [bright].
adjective(warm) --> [warm].
adjective(cold) --> [cold].
adjective(slow) --> [slow].
adjective(quick) --> [quick].
adjective(proud) --> [proud].
adjective(shy) --> [shy].
adjective(brave) --> [brave].
adjective(calm) --> [calm].
adjective(wild) --> [wild].
adjective(plain) --> [plain].
adjective(rich) --> [rich].
adjective(poor) --> [poor].

verb(singular, see) --> [sees].
verb(plural, see) --> [see].
verb(singular, like) --> [likes].
verb(plural, like) --> [like].
verb(singular, find) --> [finds].
verb(plural, find) --> [find].
verb(singular, follow) --> [follows].
verb(plural, follow) --> [follow].
verb(singular, paint) --> [paints].
verb(plural, paint) --> [paint].
verb(singular, call) --> [calls].
verb(plural, call) --> [call].
verb(singular, help) --> [helps].
verb(plural, help) --> [help].
verb(singular, lift) --> [lifts].
verb(plural, lift) --> [lift].
verb(singular, pull) --> [pulls].
verb(plural, pull) --> [pull].
verb(singular, want) --> [wants].
verb(plural, want) --> [want].
verb(singular, need) --> [needs].
verb(plural, need) --> [need].
verb(singular, visit) --> [visits].
verb(plural, visit) --> [visit].
verb(singular, open) --> [opens].
verb(plural, open) --> [open].
verb(singular, clean) --> [cleans].
verb(plural, clean) --> [clean].
verb(singular, greet) --> [greets].
verb(plural, greet) --> [greet].
verb(singular, hear) --> [hears].
verb(plural, hear) --> [hear].
verb(singular, meet) --> [meets].
verb(plural, meet) --> [meet].
verb(singular, draw) --> [draws].
verb(plural, draw) --> [draw].
verb(singular, sell) --> [sells].
verb(plural, sell) --> [sell].
verb(singular, hold) --> [holds].
verb(plural, hold) --> [hold].

noun(singular, cat) --> [cat].
noun(plural, cat) --> [cats].
noun(singular, dog) --> [dog].
noun(plural, dog) --> [dogs].
noun(singular, bird) --> [bird].
noun(plural, bird) --> [birds].
noun(singular, horse) --> [horse].
noun(plural, horse) --> [horses].
noun(singular, farmer) --> [farmer].
noun(plural, farmer) --> [farmers].
noun(singular, baker) --> [baker].
noun(plural, baker) --> [bakers].
noun(singular, student) --> [student].
noun(plural, student) --> [students].
noun(singular, teacher) --> [teacher].
noun(plural, teacher) --> [teachers].
noun(singular, river) --> [river].
noun(plural, river) --> [rivers].
noun(singular, bridge) --> [bridge].
noun(plural, bridge) --> [bridges].
noun(singular, garden) --> [garden].
noun(plural, garden) --> [gardens].
noun(singular, window) --> [window].
noun(plural, window) --> [windows].
noun(singular, table) --> [table].
noun(plural, table) --> [tables].
noun(singular, letter) --> [letter].
noun(plural, letter) --> [letters].
noun(singular, book) --> [book].
noun(plural, book) --> [books].
noun(singular, house) --> [house].
noun(plural, house) --> [houses].
noun(singular, tree) --> [tree].
noun(plural, tree) --> [trees].
noun(singular, road) --> [road].
noun(plural, road) --> [roads].
noun(singular, field) --> [field].
noun(plural, field) --> [fields].
noun(singular, wall) --> [wall].
noun(plural, wall) --> [walls].
noun(singular, door) --> [door].
noun(plural, door) --> [doors].
noun(singular, lamp) --> [lamp].
noun(plural, lamp) --> [lamps].
noun(singular, boat) --> [boat].
noun(plural, boat) --> [boats].
noun(singular, train) --> [train].
noun(plural, train) --> [trains].
noun(singular, village) --> [village].
noun(plural, village) --> [villages].
noun(singular, market) --> [market].
noun(plural, market) --> [markets].
noun(singular, doctor) --> [doctor].
noun(plural, doctor) --> [doctors].
noun(singular, sailor) --> [sailor].
noun(plural, sailor) --> [sailors].
noun(singular, painter) --> [painter].
noun(plural, painter) --> [painters].
noun(singular, singer) --> [singer].
noun(plural, singer) --> [singers].
noun(singular, rabbit) --> [rabbit].
noun(plural, rabbit) --> [rabbits].
noun(singular, stone) --> [stone].
noun(plural, stone) --> [stones].
noun(singular, cloud) --> [cloud].
noun(plural, cloud) --> [clouds].
noun(singular, valley) --> [valley].
noun(plural, valley) --> [valleys].
noun(singular, forest) --> [forest].
noun(plural, forest) --> [forests].
noun(singular, castle) --> [castle].
noun(plural, castle) --> [castles].
noun(singular, tower) --> [tower].
noun(plural, tower) --> [towers].
noun(singular, kitchen) --> [kitchen].
noun(plural, kitchen) --> [kitchens].
noun(singular, bottle) --> [bottle].
noun(plural, bottle) --> [bottles].
noun(singular, basket) --> [basket].
noun(plural, basket) --> [baskets].
noun(singular, candle) --> [candle].
noun(plural, candle) --> [candles].
noun(singular, mirror) --> [mirror].
noun(plural, mirror) --> [mirrors].
noun(singular, pencil) --> [pencil].
noun(plural, pencil) --> [pencils].
noun(singular, ladder) --> [ladder].
noun(plural, ladder) --> [ladders].
noun(singular, engine) --> [engine].
noun(plural, engine) --> [engines].
noun(singular, island) --> [island].
noun(plural, island) --> [islands].
noun(singular, meadow) --> [meadow].
noun(plural, meadow) --> [meadows].
noun(singular, harbour) --> [harbour].
noun(plural, harbour) --> [harbours].
noun(singular, soldier) --> [soldier].
noun(plural, soldier) --> [soldiers].
noun(singular, neighbour) --> [neighbour].
noun(plural, neighbour) --> [neighbours].
noun(singular, blanket) --> [blanket].
noun(plural, blanket) --> [blankets].
noun(singular, picture) --> [picture].
noun(plural, picture) --> [pictures].
noun(singular, hammer) --> [hammer].
noun(plural, hammer) --> [hammers].
noun(singular, apple) --> [apple].
noun(plural, apple) --> [apples].
noun(singular, lemon) --> [lemon].
noun(plural, lemon) --> [lemons].
noun(singular, orange) --> [orange].
noun(plural, orange) --> [oranges].
noun(singular, carrot) --> [carrot].
noun(plural, carrot) --> [carrots].
noun(singular, button) --> [button].
noun(plural, button) --> [buttons].
noun(singular, ribbon) --> [ribbon].
noun(plural, ribbon) --> [ribbons].
noun(singular, shadow) --> [shadow].
noun(plural, shadow) --> [shadows].
