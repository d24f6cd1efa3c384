//! A small, fast, embeddable Prolog for teaching declarative solving.
//!
//! An [`Engine`] loads programs and answers queries. The standard library, constraints over
//! integers and the sudoku rule files are embedded, and load when they are first called.
//!
//! ```
//! use gridlog::Engine;
//!
//! let mut engine = Engine::new();
//! let answer = engine.query("sudoku(9, s1, S), member(2/1/Value, S)").next().unwrap()?;
//! assert_eq!(answer["Value"].as_int(), Some(7));
//! # Ok::<(), gridlog::Error>(())
//! ```

#![warn(missing_docs)]

// The layers, lowest first. Each imports only from those before it.
mod value;

mod term;

mod huge;

mod syntax;

mod io;

mod arith;

mod compile;

mod fd;

mod program;

mod machine;

mod library;

mod report;

mod load;

mod builtins;

mod tools;

mod engine;

pub mod puzzle;

pub mod toplevel;

pub use engine::{
    Answer, Engine, Error, ErrorKind, Interrupter, Limits, Query, Statistics, Term, Terms,
};
pub use io::{Access, FileInfo, Host, TextReader};
pub use num_bigint::BigInt;
pub use report::{Diagnostic, Severity};
pub use tools::analysis;

// For the binary alone.
#[doc(hidden)]
pub use library::Bundled;
#[doc(hidden)]
pub use report::{counted, grouped, printable};

// This joins the engine to the later layers, which it may not import.
impl Engine {
    /// An engine whose programs cannot reach files, the environment or the console. What they
    /// print is kept for [`take_output`](Engine::take_output).
    pub fn new() -> Engine {
        Engine::with_access(Access::default())
    }

    /// An engine whose programs may reach what `access` grants.
    ///
    /// ```
    /// use gridlog::{Access, Engine};
    ///
    /// let mut engine = Engine::with_access(Access { files: true, ..Access::default() });
    /// assert!(engine.query("load_puzzles('puzzles/easy.txt', Names)").succeeds()?);
    /// # Ok::<(), gridlog::Error>(())
    /// ```
    pub fn with_access(access: Access) -> Engine {
        Engine::boot(access).with_puzzles()
    }

    /// An engine that gets its console, files and clocks from `host`, and none from the operating
    /// system. In a browser, this is the only way to make one.
    pub fn with_host(host: impl Host + 'static) -> Engine {
        Engine::boot_on(host).with_puzzles()
    }

    fn with_puzzles(mut self) -> Engine {
        toplevel::replay::install(&mut self.machine);
        self.machine.install(&puzzle::READ_PUZZLES);
        self
    }
}

impl analysis::Workspace {
    /// Reads the program, and runs none of its goals.
    pub fn analyse(self) -> analysis::Analysis {
        self.analyse_on(|host| Engine::with_host(host).machine)
    }
}

/// Runs the examples in the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingManual;
