//! Starting an instrumented engine takes far longer than an input does, so inputs share one.

use std::cell::RefCell;
use std::time::Duration;

use gridlog::{Engine, Limits};

/// A fresh engine now and then keeps changed operators and flags from spoiling the later inputs.
const INPUTS_PER_ENGINE: usize = 100;

thread_local! {
    static SHARED: RefCell<(usize, Option<Engine>)> = const { RefCell::new((0, None)) };
}

/// Calls `action` with a sandboxed engine under tight limits, which has loaded `program`.
pub fn with_engine(program: &str, action: impl FnOnce(&mut Engine)) {
    SHARED.with_borrow_mut(|(uses, engine)| {
        if *uses % INPUTS_PER_ENGINE == 0 {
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
