//! `bindgen ENGINE.wasm FOLDER`: runs wasm-bindgen at the version that the lock file gives the
//! engine, which an installed command might not have.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, engine, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen ENGINE.wasm FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(engine).web(true)?.typescript(true).omit_default_module_path(true);
    Ok(bindgen.remove_name_section(true).generate(folder)?)
}
