//! Uses a rule file and a Rust predicate together: `cargo run --example timetable`.
//!
//! Rust knows where each course is held, and `timetable.pl` knows what makes a timetable.

use gridlog::{Engine, Error, Term};

const COURSES: [(&str, &str); 5] = [
    ("logic", "room_a"),
    ("algebra", "room_a"),
    ("compilers", "room_b"),
    ("databases", "room_a"),
    ("graphics", "room_b"),
];

fn main() -> Result<(), Error> {
    let mut engine = Engine::new();
    for diagnostic in engine.load_text("timetable.pl", include_str!("timetable.pl"))? {
        eprintln!("{diagnostic}");
    }
    engine.define_many("held_in", 2, |_| {
        Ok(COURSES.map(|(course, room)| vec![Term::atom(course), Term::atom(room)]))
    })?;

    let query = engine.query("timetable(Hours, Timetable)").bind("Hours", 3);
    for answer in query.take(3) {
        println!("{}", answer?["Timetable"]);
    }
    Ok(())
}
