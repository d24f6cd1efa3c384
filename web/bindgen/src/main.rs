//! `bindgen ENGINE.wasm FOLDER`: runs wasm-bindgen at the version that the lock file gives the
//! engine, which an installed command might not have.

use std::cmp::Reverse;
use std::error::Error;

use walrus::{FunctionInfo, Module, ModuleConfig};
use wasm_bindgen_cli_support::Bindgen;

/// About this many functions have an index of one byte, after those that are imported.
const SHORT_INDICES: usize = 115;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, engine, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen ENGINE.wasm FOLDER".into());
    };
    let mut config = ModuleConfig::new();
    config.generate_name_section(false).function_order(order_for_gzip);
    let mut bindgen = Bindgen::new();
    bindgen.input_module("engine", config.parse_file(engine)?).web(true)?;
    Ok(bindgen.typescript(true).omit_default_module_path(true).generate(folder)?)
}

/// Gzip looks back only 32 KB. In the order of their names, the instances of a generic function lie
/// together, and the code shrinks by a twentieth.
fn order_for_gzip(module: &Module, functions: &mut [FunctionInfo]) {
    functions.sort_by_key(|function| Reverse(function.uses()));
    functions[SHORT_INDICES..].sort_by_key(|function| &module.funcs.get(function.id()).name);
}
