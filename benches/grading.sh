#!/usr/bin/env bash
# Times `gridlog grade` on a class of 200 with 20 tests each. One submission in ten loops in every
# test, half of those until memory is full, and three in ten get some answers wrong.
#
#     benches/grading.sh [GRIDLOG [OPTION...]]
set -euo pipefail
gridlog=${1:-target/release/gridlog}
class=$(mktemp -d)
trap 'rm -r "$class"' EXIT

{
    echo ':- must_define(total/2).'
    echo ':- begin_tests(sums).'
    for n in $(seq 20); do
        echo "test(up_to_$n, Sum == $((n * (n + 1) / 2))) :- numlist(1, $n, L), total(L, Sum)."
    done
    echo ':- end_tests(sums).'
} > "$class/tests.pl"

for student in $(seq 200); do
    case $((student % 20)) in
        0) rule='total([X|Xs], Sum) :- total([X|Xs], Sum).' ;;
        10) rule='total([X|Xs], Sum) :- total([X|Xs], Rest), Sum is Rest + X.' ;;
        [1-6]) rule='total([X|Xs], Sum) :- total(Xs, Rest), Sum is Rest + X mod 10.' ;;
        *) rule='total([X|Xs], Sum) :- total(Xs, Rest), Sum is Rest + X.' ;;
    esac
    printf 'total([], 0).\n%s\n' "$rule" > "$class/student$student.pl"
done

time "$gridlog" grade "$class/tests.pl" "$class"/student*.pl --format csv "${@:2}" > "$class/marks"

marks=$(tail -n +2 "$class/marks" | cut -d, -f2 | sort -n | uniq -c | xargs)
if [ "$marks" != "20 0 60 9 120 20" ]; then
    echo "wrong marks, as pairs of a count and its points: $marks" >&2
    exit 1
fi
