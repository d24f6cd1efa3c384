//! A small, fast, embeddable Prolog for teaching declarative solving.
