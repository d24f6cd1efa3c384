% Assert and retract: the sieve of Eratosthenes in the database, with a counter.

:- dynamic(candidate/1).
:- dynamic(primes/1).

main :-
    forall(between(1, 8, _), sieve(30000)),
    primes(Count),
    write(Count),
    nl.

sieve(Limit) :-
    retractall(primes(_)),
    assertz(primes(0)),
    forall(between(2, Limit, N), assertz(candidate(N))),
    sift(Limit).

sift(Limit) :-
    retract(candidate(Prime)),
    !,
    retract(primes(Count)),
    More is Count + 1,
    assertz(primes(More)),
    Most is Limit // Prime,
    forall(between(Prime, Most, Factor), strike(Prime, Factor)),
    sift(Limit).
sift(_).

strike(Prime, Factor) :-
    Multiple is Prime * Factor,
    retractall(candidate(Multiple)).
