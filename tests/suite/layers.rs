//! Imports run one way between the layers, in the order in which `docs/architecture.md` lists them.

use std::fs;
use std::path::{Path, PathBuf};

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

#[test]
fn no_layer_imports_from_a_later_one() {
    let manual = include_str!("../../docs/architecture.md");
    let table = manual.lines().skip_while(|line| !line.starts_with("| `src/`")).skip(2);
    let layers: Vec<&str> = table.map_while(|row| row.split('`').nth(1)).collect();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let folders =
        fs::read_dir(&source).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), layers.len(), "the manual lists every layer");

    // The binary is a crate of its own, so the compiler holds it to the public API.
    for (position, layer) in layers.iter().enumerate().filter(|(_, layer)| **layer != "cli") {
        for file in rust_files(&source.join(layer)) {
            let text = fs::read_to_string(&file).unwrap();
            let imports =
                text.split("use crate::").skip(1).filter_map(|rest| rest.split(';').next());
            for import in imports {
                let paths = import
                    .strip_prefix('{')
                    .map_or(vec![import], |group| group.split([',', '}']).collect());
                let mut first_segments =
                    paths.iter().filter_map(|path| path.trim().split("::").next());
                let later = first_segments.find(|name| layers[position + 1..].contains(name));
                assert_eq!(later, None, "{} imports from a later layer", file.display());
            }
        }
    }
}
