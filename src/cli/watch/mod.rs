//! The terminal's live view, for `watch/1` and `solve --watch`.

mod live;
mod view;

use std::io::{self, IsTerminal};

use gridlog::Engine;

use live::Live;
pub use live::Quit;

pub fn has_screen() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Lets the engine show searches on the terminal, if there is one.
pub fn attach(engine: &mut Engine) -> Quit {
    let live = Live::new(engine.interrupter());
    let quit = live.quit();
    if has_screen() {
        engine.set_live_view(live);
    }
    quit
}
