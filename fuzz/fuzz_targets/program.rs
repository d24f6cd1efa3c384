//! Loads any text as a program, runs it as a query, and draws every message.

#![no_main]

mod reused;

libfuzzer_sys::fuzz_target!(|text: &str| {
    reused::with_engine("", 100, |engine| {
        for diagnostic in engine.load_text("fuzz.pl", text).unwrap_or_default() {
            diagnostic.render(false);
        }
        if let Err(error) = engine.query(text).succeeds() {
            error.diagnostic().render(false);
        }
    });
});
