//! What `why_not` needs from Rust.

pub mod effects;
