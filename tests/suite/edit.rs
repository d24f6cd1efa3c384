//! `edit/1`, with a script for an editor.

use std::fs;
use std::io::Write;
use std::path::Path;

use crate::binary;

/// Notes the line and the file that it is given, and adds a fact to the file.
const EDITOR: &str = "sh editor.sh";
const SCRIPT: &str = "echo \"opened $1 $(basename \"$2\")\"; echo 'added.' >> \"$2\"";

/// All that the REPL prints, in a folder that has `my file.pl`.
fn session(folder: &Path, editor: &str, arguments: &[&str], input: &str) -> String {
    fs::write(folder.join("editor.sh"), SCRIPT).unwrap();
    let program = ":- table t/1.\np(1).\n\np(1, 2).\nt(1).\ns --> [].\n";
    fs::write(folder.join("my file.pl"), program).unwrap();
    let mut command = binary::command(&[&["my file.pl"], arguments].concat());
    command.current_dir(folder).env_remove("VISUAL").env("EDITOR", editor);
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let ended = child.wait_with_output().unwrap();
    String::from_utf8([ended.stdout, ended.stderr].concat()).unwrap()
}

#[test]
fn the_editor_opens_at_the_definition_and_the_file_is_reloaded() {
    for (what, opened) in [
        ("p", "+2 my file.pl"),
        ("p/2", "+4 my file.pl"),
        ("t", "+5 my file.pl"),
        ("s//0", "+6 my file.pl"),
        ("'my file'", "+1 my file.pl"),
        ("'new.pl'", "+1 new.pl"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let printed = session(folder.path(), EDITOR, &[], &format!("edit({what}).\nadded.\n"));
        assert!(printed.starts_with(&format!("opened {opened}\ntrue.\ntrue.\n")), "{printed}");
    }
}

#[test]
fn a_bundled_rule_is_copied_only_by_consent_and_never_over_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("backtrack.pl");
    let declined = session(folder.path(), EDITOR, &[], "edit(sudoku).\nn\n");
    assert!(declined.contains("Write a copy to backtrack.pl") && !copy.exists(), "{declined}");

    let agreed = session(folder.path(), EDITOR, &[], "edit(sudoku/3).\ny\nbacktrack:added.\n");
    assert!(agreed.contains("true.\ntrue.\n% Loaded backtrack.pl"), "{agreed}");
    let again = session(folder.path(), EDITOR, &[], "edit(sudoku).\ny\n");
    assert!(again.contains("already here"), "{again}");
    let original = include_str!("../../rules/backtrack.pl");
    assert_eq!(fs::read_to_string(copy).unwrap(), format!("{original}added.\nadded.\n"));
}

#[test]
fn what_cannot_be_edited_gets_a_reason() {
    for (editor, arguments, what, expected) in [
        (EDITOR, &[][..], "nothing", "There is no predicate or file nothing"),
        (EDITOR, &[], "append/3", "part of the library"),
        (EDITOR, &[], "atom_length", "part of the library"),
        (EDITOR, &["--sandbox"], "p", "sandbox"),
        ("", &[], "p", "set the environment variable EDITOR"),
        ("false", &[], "p", "`false` ended with"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let printed = session(folder.path(), editor, arguments, &format!("edit({what}).\n"));
        assert!(printed.contains(expected) && !printed.contains("opened"), "{printed}");
    }
}
