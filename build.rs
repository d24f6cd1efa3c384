//! Lists the Prolog files to embed, so that adding one takes no change to any Rust.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let folders = ["src/library", "src/tools", "src/puzzle", "src/toplevel", "rules", "puzzles"];
    write_table("bundled.rs", &folders)?;
    write_table("exercises.rs", &["exercises"])
}

fn write_table(name: &str, folders: &[&str]) -> io::Result<()> {
    let mut table = String::from("&[\n");
    for folder in folders {
        println!("cargo::rerun-if-changed={folder}");
        for file in prolog_files(Path::new(folder))? {
            let path = file.to_string_lossy().replace('\\', "/");
            let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{path}\"))");
            _ = writeln!(table, "    Bundled {{ path: {path:?}, text: {text} }},");
        }
    }
    let output = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(output.join(name), table + "]\n")
}

/// The `.pl` files in and below a folder: its own first, and in the order of their names.
fn prolog_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(|entry| (entry.is_dir(), entry.clone()));
    let mut files = Vec::new();
    for entry in entries {
        if entry.is_dir() {
            files.extend(prolog_files(&entry)?);
        } else if entry.extension().is_some_and(|extension| extension == "pl") {
            files.push(entry);
        }
    }
    Ok(files)
}
