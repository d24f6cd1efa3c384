//! Random constraint models, one after another on one engine, against plain enumeration.
//!
//! `MODELS_SEED` and `MODELS_COUNT` in the environment choose other models, and more of them.

use std::fmt::{self, Display};
use std::time::Duration;

use fastrand::Rng;
use gridlog::{Engine, ErrorKind, Limits};
use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

const NAMES: [&str; 3] = ["X", "Y", "Z"];

type Values<'a> = &'a [i64];

enum Expression {
    Var(usize),
    Constant(BigInt),
    Unary(&'static str, Box<Expression>),
    Binary(&'static str, Box<[Expression; 2]>),
}

impl Expression {
    fn random(rng: &mut Rng, depth: u32) -> Expression {
        const BINARY: [&str; 14] =
            ["+", "+", "-", "-", "*", "*", "//", "div", "mod", "rem", "min", "max", "/\\", "xor"];
        if depth == 0 {
            return match rng.u8(..16) {
                0 => Expression::Constant(huge(rng)),
                1..5 => Expression::Constant(rng.i8(-4..=5).into()),
                _ => Expression::Var(rng.usize(..NAMES.len())),
            };
        }
        let part = |rng: &mut Rng| {
            let depth = rng.u32(..depth);
            Expression::random(rng, depth)
        };
        match rng.u8(..10) {
            0 | 1 => Expression::Unary(pick(rng, &["-", "abs", "abs", "\\"]), part(rng).into()),
            2 | 3 => {
                // A plain exponent keeps the results small enough to enumerate.
                let exponent = match rng.u8(..3) {
                    0 => Expression::Var(rng.usize(..NAMES.len())),
                    _ => Expression::Constant(pick(rng, &[-1, 0, 2, 2, 3, 4, 32, 41]).into()),
                };
                Expression::Binary(pick(rng, &["^", "^", "^", "<<"]), [part(rng), exponent].into())
            }
            _ => Expression::Binary(pick(rng, &BINARY), [part(rng), part(rng)].into()),
        }
    }

    /// `None` where it is undefined.
    fn value(&self, values: Values) -> Option<BigInt> {
        Some(match self {
            Expression::Var(index) => values[*index].into(),
            Expression::Constant(constant) => constant.clone(),
            Expression::Unary("-", operand) => -operand.value(values)?,
            Expression::Unary("abs", operand) => operand.value(values)?.abs(),
            Expression::Unary(_, operand) => !operand.value(values)?,
            Expression::Binary(name, operands) => {
                let (x, y) = (operands[0].value(values)?, operands[1].value(values)?);
                let places = || y.magnitude().to_u32().unwrap();
                match *name {
                    "//" | "div" | "mod" | "rem" if y.is_zero() => None?,
                    "^" if y.is_negative() && !x.magnitude().is_one() => None?,
                    "^" => x.pow(places()),
                    "<<" if y.is_negative() => x >> places(),
                    "<<" => x << places(),
                    "+" => x + y,
                    "-" => x - y,
                    "*" => x * y,
                    "//" => x / y,
                    "div" => x.div_floor(&y),
                    "mod" => x.mod_floor(&y),
                    "rem" => x % y,
                    "min" => x.min(y),
                    "max" => x.max(y),
                    "/\\" => x & y,
                    _ => x ^ y,
                }
            }
        })
    }
}

impl Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Expression::Var(index) => f.write_str(NAMES[*index]),
            Expression::Constant(constant) => write!(f, "{constant}"),
            Expression::Unary(name, operand) => write!(f, "{name}({operand})"),
            Expression::Binary(name, parts) => write!(f, "{name}({}, {})", parts[0], parts[1]),
        }
    }
}

enum Formula {
    Comparison(&'static str, Expression, Expression),
    Within(usize, i64, i64),
    Not(Box<Formula>),
    Connective(&'static str, Box<[Formula; 2]>),
}

impl Formula {
    fn random(rng: &mut Rng, depth: u32) -> Formula {
        const CONNECTIVES: [&str; 6] = ["#/\\", "#\\/", "#\\", "#==>", "#<==", "#<==>"];
        let part = |rng: &mut Rng| Formula::random(rng, depth - 1);
        match rng.u8(..12) {
            0 => Formula::Within(rng.usize(..NAMES.len()), rng.i64(-4..2), rng.i64(-1..5)),
            1 if depth > 0 => Formula::Not(part(rng).into()),
            2..6 if depth > 0 => {
                Formula::Connective(pick(rng, &CONNECTIVES), [part(rng), part(rng)].into())
            }
            _ => {
                let depths = [rng.u32(..4), rng.u32(..3)];
                let [left, mut right] = depths.map(|depth| Expression::random(rng, depth));
                // A value that the left side does take makes a large equation worth solving.
                if rng.u8(..3) == 0 {
                    let value = left.value(&NAMES.map(|_| rng.i64(-2..4)));
                    right = value.map_or(right, Expression::Constant);
                }
                let name = pick(rng, &["#=", "#=", "#\\=", "#<", "#=<", "#>", "#>="]);
                Formula::Comparison(name, left, right)
            }
        }
    }

    fn holds(&self, values: Values) -> bool {
        match self {
            Formula::Comparison(name, left, right) => {
                let sides = left.value(values).zip(right.value(values));
                sides.is_some_and(|(x, y)| match *name {
                    "#=" => x == y,
                    "#\\=" => x != y,
                    "#<" => x < y,
                    "#=<" => x <= y,
                    "#>" => x > y,
                    _ => x >= y,
                })
            }
            Formula::Within(index, low, high) => (*low..=*high).contains(&values[*index]),
            Formula::Not(part) => !part.holds(values),
            Formula::Connective(name, parts) => {
                let (p, q) = (parts[0].holds(values), parts[1].holds(values));
                match *name {
                    "#/\\" => p && q,
                    "#\\/" => p || q,
                    "#\\" => p != q,
                    "#==>" => !p || q,
                    "#<==" => p || !q,
                    _ => p == q,
                }
            }
        }
    }
}

impl Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Formula::Comparison(name, left, right) => write!(f, "{name}({left}, {right})"),
            Formula::Within(index, low, high) => write!(f, "{} in {low} .. {high}", NAMES[*index]),
            Formula::Not(part) => write!(f, "#\\({part})"),
            Formula::Connective(name, parts) => write!(f, "{name}({}, {})", parts[0], parts[1]),
        }
    }
}

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

/// A number near one of the sizes at which the representation changes.
fn huge(rng: &mut Rng) -> BigInt {
    let power = BigInt::one() << pick(rng, &[31, 59, 60, 62, 63, 64, 100, 124, 127, 200]);
    power * pick(rng, &[1, -1]) + rng.i8(-2..=2)
}

/// A goal, and what it says of the values.
type Goal = (String, Box<dyn Fn(Values) -> bool>);

fn random_goal(rng: &mut Rng) -> Goal {
    let [a, b] = [(); 2].map(|()| rng.usize(..NAMES.len()));
    let (one, other) = (NAMES[a], NAMES[b]);
    let formula = Formula::random(rng, 2);
    match rng.u8(..20) {
        0 => (format!("{one} = {other}"), Box::new(move |it| it[a] == it[b])),
        1 => (format!("dif({one}, {other})"), Box::new(move |it| it[a] != it[b])),
        2 => {
            let name = pick(rng, &["all_different", "all_distinct"]);
            (format!("{name}([X, Y, Z])"), Box::new(|it| it.iter().all_unique()))
        }
        3..8 => {
            // It goes wrong half way through being posted, so it says nothing.
            let goal = match rng.u8(..4) {
                0 => format!("({formula} #/\\ 2 * abs(X - Y) #= 1 ; true)"),
                1 => format!("({formula} #/\\ X * Y #= Z // 0 ; true)"),
                2 => format!("(catch({formula} #/\\ X * Z #= a, _, fail) ; true)"),
                _ => "([X, Y, 99] ins 0..1 ; true)".to_owned(),
            };
            (goal, Box::new(|_| true))
        }
        8..11 => {
            let goal = format!("{formula} #<==> B{0}, B{0} #= {one} mod 2", rng.u32(..));
            (goal, Box::new(move |it| formula.holds(it) == it[a].is_odd()))
        }
        _ => (formula.to_string(), Box::new(move |it| formula.holds(it))),
    }
}

/// A query that lists the solutions of a random model in `Found`, and what they should be.
fn random_model(rng: &mut Rng) -> (String, Vec<Vec<i64>>) {
    let domains = NAMES.map(|_| rng.i64(-4..=1)).map(|low| low..=low + rng.i64(1..=6));
    let (mut goals, tests): (Vec<_>, Vec<_>) = (0..rng.u8(1..4)).map(|_| random_goal(rng)).unzip();
    for (name, domain) in NAMES.iter().zip(&domains) {
        let position = if rng.bool() { 0 } else { rng.usize(..=goals.len()) };
        goals.insert(position, format!("{name} in {} .. {}", domain.start(), domain.end()));
    }
    let options = [
        pick(rng, &["leftmost", "ff", "ffc", "min", "max", "dom_wdeg"]),
        pick(rng, &["up", "down"]),
        pick(rng, &["step", "enum", "bisect"]),
    ];
    goals.push(match rng.u8(..5) {
        0 => "between(-4, 7, Y), between(-4, 7, X), indomain(Z)".to_owned(),
        _ => format!("labeling([{}], [X, Y, Z])", options.join(", ")),
    });
    let query = format!("findall([X, Y, Z], ({}), All), msort(All, Found)", goals.join(", "));
    let tuples = domains.into_iter().multi_cartesian_product();
    (query, tuples.filter(|tuple| tests.iter().all(|test| test(tuple))).collect())
}

fn constraint_engine() -> Engine {
    let mut engine = Engine::new();
    assert!(engine.query("use_module(library(clpfd))").succeeds().unwrap());
    engine
}

fn check_models(mut engine: Engine, seed: u64, count: u64) {
    let setting = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    let mut rng = Rng::with_seed(seed + setting("MODELS_SEED").unwrap_or(0));
    let count = setting("MODELS_COUNT").unwrap_or(count);
    let mut solvable = 0;
    for _ in 0..count {
        let (query, solutions) = random_model(&mut rng);
        let answer = engine.query(&query).next().unwrap();
        let answer = answer.unwrap_or_else(|error| panic!("{query}\n{error}"));
        let expected = format!("{solutions:?}").replace(' ', "");
        assert_eq!(answer["Found"].to_string().replace(' ', ""), expected, "{query}");
        solvable += u64::from(!solutions.is_empty());
    }
    assert!(solvable > count / 3, "most models should have solutions");
}

#[test]
fn random_models_have_the_solutions_that_enumeration_finds() {
    check_models(constraint_engine(), 0, 600);
}

#[test]
fn random_models_survive_a_collection_at_every_call() {
    let mut engine = constraint_engine();
    assert!(engine.query("set_prolog_flag(gc_stress, true)").succeeds().unwrap());
    check_models(engine, 1 << 32, 200);
}

/// A billion steps of propagation, and more of labelling, none of which calls a predicate.
const LONG_GOALS: [&str; 3] = [
    "X in 0..1000000000, X mod 2 #= 0, nl, X mod 2 #= 1",
    "X in 0..1000000000, X mod 2 #= 0, X mod 2 #= R, nl, R = 1",
    "length(Xs, 20), Xs ins 1..19, all_different(Xs), nl, label(Xs)",
];

#[test]
fn propagation_and_labelling_give_way() {
    let mut engine = constraint_engine();
    // This one has few steps, but each adds a hole to the domains.
    let with_holes = "X #\\= 0, Y #= X + 1, nl, X #= Y + 1";
    for goal in LONG_GOALS.into_iter().chain([with_holes]) {
        let mut query = engine.query(goal);
        while query.take_output().is_empty() {
            query.advance(Duration::ZERO);
        }
        for _ in 0..4 {
            assert!(!query.advance(Duration::ZERO), "{goal}");
        }
        drop(query);
        assert!(engine.query("X in 1..3, X #> 2, X == 3").succeeds().unwrap());
    }
}

#[test]
fn propagation_and_labelling_obey_the_limits() {
    let mut engine = constraint_engine();
    engine.set_limits(Limits { time: Some(Duration::from_millis(20)), ..Limits::default() });
    for goal in LONG_GOALS {
        let error = engine.query(goal).succeeds().unwrap_err();
        assert_eq!(*error.kind(), ErrorKind::TimeLimit, "{goal}");
    }
}

#[test]
fn posting_obeys_the_limits() {
    let mut engine = constraint_engine();
    let program = "shared(_, Leaf, 0, Leaf) :- !.
        shared(Name, Leaf, Depth, Term) :-
            Less is Depth - 1, shared(Name, Leaf, Less, Part), Term =.. [Name, Part, Part].";
    engine.load_text("shared", program).unwrap();

    engine.set_limits(Limits { memory: 8 << 20, ..Limits::default() });
    for goal in [
        "shared(+, X, 50, Sum), Sum #= 1",
        "shared(max, X, 50, Greatest), Greatest #= 1",
        "shared(#==>, X #= 1, 50, Formula), #\\ Formula",
        "shared(+, X, 10, Sum), Sum * (1 << 8000000) #= Y",
        "numlist(1, 5000, Row), length(Rows, 5000), maplist(=(Row), Rows), tuples_in([], Rows)",
    ] {
        let caught = format!("catch(({goal}, fail), error(resource_error(memory), _), true)");
        assert!(engine.query(&caught).succeeds().unwrap(), "{goal}");
    }

    engine.set_limits(Limits { time: Some(Duration::from_millis(20)), ..Limits::default() });
    for goal in ["shared(-, 0, 50, Zero), Zero #= X", "shared(-, 7^5000000, 50, Zero), Zero #= X"] {
        let error = engine.query(goal).succeeds().unwrap_err();
        assert_eq!(*error.kind(), ErrorKind::TimeLimit, "{goal}");
    }

    engine.set_limits(Limits::default());
    for goal in ["shared(\\/, 3, 50, D), X in D", "shared(#\\/, X #= 3, 50, F), call(F)"] {
        assert!(engine.query(&format!("{goal}, X == 3")).succeeds().unwrap(), "{goal}");
    }
}

#[test]
fn pauses_and_collections_leave_a_long_propagation_as_it_was() {
    let mut engine = constraint_engine();
    let goal = "set_prolog_flag(gc_stress, true), X in 0..10000000000, B in 0..1, \
                freeze(B, write(first)), freeze(X, write(second)), \
                X mod 90001 #= B * 90000, X mod 90007 #= B * 90006, B = 1";
    let mut query = engine.query(goal);
    while !query.advance(Duration::ZERO) {}
    assert_eq!(query.next().unwrap().unwrap()["X"].as_int(), Some(90001 * 90007 - 1));
    assert_eq!(query.take_output(), "firstsecond");
}
