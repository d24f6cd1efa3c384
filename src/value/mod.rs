//! Numbers and text as Rust has them, apart from any heap.

mod number;
mod ratio;
pub mod text;

pub use number::Number;
pub use ratio::Ratio;
