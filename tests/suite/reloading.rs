//! Loading files again, and what one file's flags do to another.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use gridlog::{Access, Engine, Limits};
use tempfile::TempDir;

struct Project {
    folder: TempDir,
    engine: Engine,
    edits: u64,
}

impl Project {
    fn new() -> Project {
        let engine = Engine::with_access(Access { files: true, ..Access::default() });
        Project { folder: tempfile::tempdir().unwrap(), engine, edits: 0 }
    }

    /// Each edit gets a time of its own, however coarse the clock of the file system is.
    fn write(&mut self, name: &str, text: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::write(&path, text).unwrap();
        self.edits += 1;
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000 + 10 * self.edits);
        File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
        path
    }

    fn load(&mut self, name: &str, text: &str) -> PathBuf {
        let path = self.write(name, text);
        let diagnostics = self.engine.load_file(&path).unwrap();
        assert!(diagnostics.is_empty(), "{}", diagnostics[0]);
        path
    }

    fn holds(&mut self, goal: &str) {
        let outcome = self.engine.query(goal).succeeds();
        assert!(matches!(outcome, Ok(true)), "{goal}: {outcome:?}");
    }
}

#[test]
fn make_names_what_it_reloads() {
    let mut project = Project::new();
    project.load("same.pl", "same.");
    project.load("edited.pl", "version(1).");
    project.write("edited.pl", "version(2).");
    project.holds("make, findall(N, version(N), [2]), make");
    let said = project.engine.take_error_output();
    assert!(said.starts_with("% Reloaded ") && said.ends_with("edited.pl\n"), "{said}");
    assert_eq!(said.lines().count(), 1);
}

#[test]
fn a_load_that_was_cut_short_is_done_again() {
    for again in ["make", "ensure_loaded(File)"] {
        let mut project = Project::new();
        let path =
            project.write("slow.pl", "early. :- (nb_current(go, _) -> true ; repeat, fail). late.");
        project.engine.set_limits(Limits { inferences: Some(9999), ..Limits::default() });
        assert!(project.engine.load_file(&path).is_err());
        project.engine.set_limits(Limits::default());
        let query = project.engine.query(&format!("atom(File), nb_setval(go, 1), {again}, late"));
        assert!(
            query.bind("File", gridlog::Term::atom(path.to_str().unwrap())).succeeds().unwrap()
        );
    }
}

#[test]
fn make_warns_of_a_file_that_has_gone() {
    let mut project = Project::new();
    fs::remove_file(project.load("gone.pl", "kept.")).unwrap();
    project.holds("make, kept");
    assert!(project.engine.take_diagnostics()[0].to_string().contains("gone.pl no longer exists"));
}

#[test]
fn tables_follow_the_files() {
    let mut project = Project::new();
    project.load("facts.pl", "edge(1).");
    project
        .load("rules.pl", ":- table node/1, old/1, plain/1. node(X) :- edge(X). old(1). plain(1).");
    project.holds("node(1), findall(X, node(X), [1]), old(1), plain(1)");
    project.write("facts.pl", "edge(2).");
    project.holds("make, findall(X, node(X), [2])");
    project.write("rules.pl", "plain(2). plain(2).");
    project.holds("make, findall(X, plain(X), [2, 2])");
    project.holds("catch((old(_), fail), error(existence_error(procedure, old/1), _), true)");
}

#[test]
fn each_module_reads_quotes_in_its_own_way() {
    let mut project = Project::new();
    project.write(
        "inner.pl",
        r#":- module(inner, [inner/1]).
           inner("a").
           :- set_prolog_flag(double_quotes, chars).
           :- style_check(-singleton).
           inner("a")."#,
    );
    project.load(
        "outer.pl",
        r#":- set_prolog_flag(double_quotes, codes).
           :- use_module(inner).
           outer("a").
           :- begin_tests(quotes).
           test(string) :- string("a").
           :- set_prolog_flag(double_quotes, atom).
           :- end_tests(quotes).
           later("a")."#,
    );
    project.holds("findall(X, inner(X), [Text, [a]]), string(Text), outer([97]), later([97])");
    project.holds("current_prolog_flag(double_quotes, codes), run_tests");
    let warnings = project.engine.load_text("typo", "lonely(X).").unwrap();
    assert_eq!(warnings.len(), 1, "style_check/1 ends with its file");
}
