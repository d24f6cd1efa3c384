//! Loads any text as a program, runs it as a query, and draws every message.

#![no_main]

use gridlog::{Engine, Limits};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut engine = Engine::new();
    engine.set_limits(Limits {
        time: Some(std::time::Duration::from_millis(200)),
        inferences: Some(5000),
        memory: 16 << 20,
    });
    for diagnostic in engine.load_text("fuzz.pl", text).unwrap_or_default() {
        diagnostic.render(false);
    }
    if let Err(error) = engine.query(text).succeeds() {
        error.diagnostic().render(false);
    }
});
