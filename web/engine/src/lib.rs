//! gridlog's library as the playground's workers call it.
//!
//! Results cross to JavaScript as JSON, whose shapes `web/src/engine/types.js` describes.

mod analyst;
mod asked;
mod disk;
mod events;
mod host;
mod playing;
mod puzzle_data;
mod session;
mod slices;
mod solving;

use wasm_bindgen::prelude::*;

/// A panic would otherwise reach the page as a bare trap, without its cause.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// The text of a file that a person has opened, read as the command line would read it.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> Result<String, JsError> {
    Ok(std::io::read_to_string(gridlog::TextReader::new(bytes))?)
}
