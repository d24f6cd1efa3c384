//! Each layer uses only those above it in `docs/architecture.md`, in Prolog as in Rust.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

struct Source {
    layer: usize,
    path: PathBuf,
    /// Without its comments.
    code: String,
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn layers() -> Vec<&'static str> {
    let manual = include_str!("../../docs/architecture.md");
    let table = manual.lines().skip_while(|line| !line.starts_with("| `src/`")).skip(2);
    table.map_while(|row| row.split('`').nth(1)).collect()
}

fn sources(extension: &str, comment: &str) -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = Vec::new();
    for (layer, name) in layers().into_iter().enumerate() {
        for path in files(&root.join(name)) {
            if path.extension().is_some_and(|own| own == extension) {
                let text = fs::read_to_string(&path).unwrap();
                let lines = text.lines().filter(|line| !line.trim_start().starts_with(comment));
                sources.push(Source { layer, path, code: lines.collect::<Vec<_>>().join("\n") });
            }
        }
    }
    sources
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The first segment of each path that starts at `crate::`, in an import or inline.
fn crate_paths(code: &str) -> Vec<&str> {
    let mut segments = Vec::new();
    for rest in code.split("crate::").skip(1) {
        let paths = match rest.strip_prefix('{') {
            Some(group) => group.split(';').next().unwrap().split(',').collect(),
            None => vec![rest],
        };
        segments
            .extend(paths.iter().filter_map(|path| path.trim().split(|c| !is_in_word(c)).next()));
    }
    segments
}

/// Whether Prolog text imports a module, or calls into it by name.
fn mentions(code: &str, module: &str) -> bool {
    let stands_alone = |(at, _)| !code[..at].ends_with(is_in_word);
    code.match_indices(&format!("{module}:")).any(stands_alone)
        || [format!("use_module({module}"), format!("use_module(library({module})")]
            .iter()
            .any(|import| code.split(import).skip(1).any(|rest| !rest.starts_with(is_in_word)))
}

/// Whether Rust names a Prolog module: in the text of a goal, or to a function that takes one.
fn names_module(code: &str, module: &str) -> bool {
    const TAKERS: [&str; 6] =
        ["intern", "pinned", "of_module", "open_call", "pass_query_to", "pass_query_with"];
    let is_goal = |rest: &str| rest.starts_with(|c: char| c.is_alphabetic() || "'({".contains(c));
    // Rust's own colons are doubled, or have a space after them.
    let qualifies = |(at, name): (usize, &str)| {
        !code[..at].ends_with(is_in_word) && is_goal(&code[at + name.len()..])
    };
    code.match_indices(&format!("{module}:")).any(qualifies)
        || TAKERS.iter().any(|taker| code.contains(&format!("{taker}(\"{module}\"")))
}

/// The names such as `$catch` that stand just after `opening`.
fn private_names<'a>(code: &'a str, opening: &str) -> Vec<&'a str> {
    let rests = code.split(opening).skip(1).filter_map(|rest| rest.strip_prefix('$'));
    rests.filter_map(|rest| rest.split(|c| !is_in_word(c)).next()).collect()
}

fn layer(name: &str) -> usize {
    layers().iter().position(|&layer| layer == name).unwrap()
}

/// Each bundled module with its layer. The rule files count as the puzzle's.
fn modules() -> Vec<(usize, String)> {
    let rules = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("rules"));
    let rules = rules.into_iter().map(|path| (layer("puzzle"), path));
    let bundled = sources("pl", "%").into_iter().map(|source| (source.layer, source.path));
    let name = |path: PathBuf| path.file_stem().unwrap().to_str().unwrap().to_owned();
    bundled.chain(rules).map(|(layer, path)| (layer, name(path))).collect()
}

#[test]
fn the_manual_lists_every_layer() {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap();
    assert_eq!(
        entries.filter(|entry| entry.as_ref().unwrap().path().is_dir()).count(),
        layers().len()
    );
}

#[test]
fn no_rust_uses_a_later_layer() {
    let layers = layers();
    let engine = layer("engine");
    // The binary is a crate of its own, so the compiler holds it to the public API.
    for source in sources("rs", "//").iter().filter(|source| layers[source.layer] != "cli") {
        let is_later = |name: &&str| {
            // What the crate exports by its own name is the engine's.
            let is_exported = name.starts_with(char::is_uppercase) && source.layer < engine;
            is_exported || layers[source.layer + 1..].contains(name)
        };
        let later = crate_paths(&source.code).into_iter().find(is_later);
        assert_eq!(later, None, "{} uses a later layer", source.path.display());
    }
}

#[test]
fn no_prolog_uses_a_later_layer_and_the_language_names_no_rule_file() {
    let sources = sources("pl", "%");
    for (layer, module) in modules() {
        for source in sources.iter().filter(|source| source.layer < layer) {
            assert!(!mentions(&source.code, &module), "{} uses {module}", source.path.display());
        }
    }
}

#[test]
fn no_rust_names_a_later_module_and_the_binary_names_none() {
    let (sources, cli) = (sources("rs", "//"), layer("cli"));
    for (layer, module) in modules() {
        for source in sources.iter().filter(|it| it.layer < layer || it.layer == cli) {
            let path = source.path.display();
            assert!(!names_module(&source.code, &module), "{path} names {module}");
        }
    }
}

/// The compiler and the machine hand work to `boot/` and to builtins, which every machine has.
#[test]
fn nothing_names_a_later_private_predicate_and_the_binary_names_none() {
    let (rust, prolog) = (sources("rs", "//"), sources("pl", "%"));
    let rows = rust.iter().map(|source| (source, "\"'"));
    let heads = prolog.iter().map(|source| (source, "\n'"));
    let (builtins, cli) = (layer("builtins"), layer("cli"));
    let mut homes = HashMap::new();
    for (source, opening) in rows.chain(heads) {
        for name in private_names(&source.code, opening) {
            let home = homes.entry(name).or_insert(source.layer);
            *home = source.layer.min(*home);
        }
    }
    assert_eq!((homes["interpret"], homes["decide"]), (builtins, layer("tools")));
    for source in rust.iter().chain(&prolog) {
        for name in ["\"", "'"].iter().flat_map(|quote| private_names(&source.code, quote)) {
            let is_later = homes.get(name).is_some_and(|&home| home > source.layer.max(builtins));
            assert!(!is_later && source.layer != cli, "{} names ${name}", source.path.display());
        }
    }
}

#[test]
fn the_checks_see_every_way_of_naming_a_layer() {
    let rust = "use crate::{a::B, c}; fn f() { crate::d::e(crate::F) }";
    assert_eq!(crate_paths(rust), ["a", "c", "d", "F"]);
    for prolog in [":- use_module(m).", ":- use_module(library(m), [p/1]).", "p :- m:q."] {
        assert!(mentions(prolog, "m"), "{prolog}");
    }
    assert!(!mentions(":- use_module(more). p :- term:q.", "m"));
    for rust in [r#"query("p, m:q(X)")"#, r#"atoms.intern("m")"#, r#"open_call("m", "p")"#] {
        assert!(names_module(rust, "m"), "{rust}");
    }
    assert!(!names_module(r#"fn f(m: m::T) { query("term:q") }"#, "m"));
    assert_eq!(private_names(r#"term("$p", "'$q'(+X)", "r")"#, "\""), ["p"]);
}
