//! Starting an instrumented engine takes far longer than an input does, so inputs share one.

use std::cell::RefCell;
use std::time::Duration;

use gridlog::{Engine, Limits};

thread_local! {
    static SHARED: RefCell<(usize, Option<Engine>)> = const { RefCell::new((0, None)) };
}

/// Calls `action` with a sandboxed engine under tight limits, which has loaded `program`.
///
/// A fresh one after `lifetime` inputs keeps changed operators and flags from spoiling the rest.
pub fn with_engine(program: &str, lifetime: usize, action: impl FnOnce(&mut Engine)) {
    SHARED.with_borrow_mut(|(uses, engine)| {
        if uses.is_multiple_of(lifetime) {
            *engine = None;
        }
        *uses += 1;
        action(engine.get_or_insert_with(|| limited_engine(program)));
    });
}

fn limited_engine(program: &str) -> Engine {
    let mut engine = Engine::new();
    engine.load_text("setting.pl", program).expect("it loads");
    engine.set_limits(Limits {
        time: Some(Duration::from_millis(200)),
        inferences: Some(5000),
        memory: 16 << 20,
    });
    engine
}
