//! The language server, spoken to as an editor would. `.ci/editors` tries it with Neovim too.

use std::fs;
use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout};

use itertools::Itertools;
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::binary;

struct Editor {
    folder: TempDir,
    server: Child,
    output: BufReader<ChildStdout>,
    /// The diagnostics that have been published, oldest first.
    published: Vec<Value>,
}

impl Editor {
    fn start(arguments: &[&str], capabilities: Value, files: &[(&str, &str)]) -> Editor {
        let folder = tempfile::Builder::new().prefix("a b").tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let mut command = binary::command(arguments);
        command.env("HOME", folder.path()).env("XDG_CACHE_HOME", folder.path().join(".cache"));
        let mut server = command.spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Editor { folder, server, output, published: Vec::new() };
        let parameters = json!({ "rootUri": editor.uri(""), "capabilities": capabilities });
        editor.request("initialize", parameters).unwrap();
        editor
    }

    fn with(files: &[(&str, &str)]) -> Editor {
        Editor::start(&["lsp"], json!({}), files)
    }

    fn uri(&self, name: &str) -> String {
        let folder = self.folder.path().canonicalize().unwrap();
        format!("file://{}", folder.join(name).display()).replace(' ', "%20")
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn request(&mut self, method: &str, parameters: Value) -> Result<Value, (i32, String)> {
        self.send(Request::new(1.into(), method.into(), parameters));
        loop {
            match Message::read(&mut self.output).unwrap().unwrap() {
                Message::Response(it) => {
                    return it.response_result.map_err(|error| (error.code, error.message));
                }
                Message::Notification(notice) => self.published.push(notice.params),
                Message::Request(_) => panic!("the server asks nothing"),
            }
        }
    }

    fn notify(&mut self, method: &str, parameters: Value) {
        self.send(Notification::new(format!("textDocument/{method}"), parameters));
    }

    fn open(&mut self, name: &str, text: &str) {
        let uri = if name.contains(':') { name.to_owned() } else { self.uri(name) };
        let document = json!({ "uri": uri, "languageId": "prolog", "version": 1, "text": text });
        self.notify("didOpen", json!({ "textDocument": document }));
    }

    fn change(&mut self, name: &str, text: &str) {
        let document = json!({ "uri": self.uri(name), "version": 2 });
        let changes = json!([{ "text": text }]);
        self.notify("didChange", json!({ "textDocument": document, "contentChanges": changes }));
    }

    /// The latest diagnostics of a document, each as its range and its first line.
    fn diagnostics(&mut self, name: &str) -> Vec<String> {
        assert_eq!(self.request("unknown", json!({})).unwrap_err().0, -32601);
        let is_its = |it: &&Value| it["uri"].as_str().is_some_and(|uri| uri.ends_with(name));
        let latest = self.published.iter().rfind(is_its).unwrap();
        let describe = |it: &Value| {
            let message = it["message"].as_str().unwrap().lines().next().unwrap();
            format!("{} {message}", shown(&it["range"]))
        };
        latest["diagnostics"].as_array().unwrap().iter().map(describe).collect()
    }

    fn ask(&mut self, method: &str, name: &str, at: [u32; 2], mut more: Value) -> Value {
        let uri = if name.contains(':') { name.to_owned() } else { self.uri(name) };
        more["textDocument"] = json!({ "uri": uri });
        more["position"] = json!({ "line": at[0], "character": at[1] });
        let reply = self.request(&format!("textDocument/{method}"), more);
        reply.unwrap_or_else(|(_, message)| json!({ "error": message }))
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        _ = self.server.wait();
    }
}

fn shown(range: &Value) -> String {
    let ends = ["start", "end"].map(|end| (&range[end]["line"], &range[end]["character"]));
    ends.iter().map(|(line, column)| format!("{line}:{column}")).join("-")
}

fn located(location: &Value) -> String {
    let file = location["uri"].as_str().unwrap().rsplit('/').next().unwrap();
    format!("{file} {}", shown(&location["range"]))
}

const LIBRARY: (&str, &str) = (
    "lib.pl",
    ":- module(lib, [twice/2]).\n%! twice(+N, -M) is det.\n% M is 2*N.\ntwice(N, M) :- M is 2 * N.\n",
);
const MAIN: (&str, &str) = ("main.pl", ":- use_module(lib).\nmain :- twice(1, X), print(X).\n");

#[test]
fn diagnostics_follow_unsaved_text_into_the_files_that_import_it() {
    let mut editor = Editor::with(&[LIBRARY, MAIN]);
    editor.open(MAIN.0, MAIN.1);
    editor.open(LIBRARY.0, LIBRARY.1);
    assert_eq!(editor.diagnostics("main.pl"), [""; 0]);
    editor.change("lib.pl", ":- module(lib, []).\n:- halt.");
    assert_eq!(editor.diagnostics("main.pl"), ["1:8-1:19 unknown predicate twice/2"]);
    editor.notify("didClose", json!({ "textDocument": { "uri": editor.uri("lib.pl") } }));
    assert_eq!(editor.diagnostics("main.pl"), [""; 0]);
}

#[test]
fn columns_are_counted_as_agreed() {
    for (encodings, range) in [
        (json!([]), "1:12-1:13"),
        (json!(["utf-8"]), "1:15-1:16"),
        (json!(["utf-32"]), "1:11-1:12"),
    ] {
        let capabilities = json!({ "general": { "positionEncodings": encodings } });
        let mut editor = Editor::start(&["lsp", "--stdio"], capabilities, &[]);
        editor.open("untitled:1", "% a\r\np('😀é') :- q.\r\n");
        assert_eq!(editor.diagnostics("untitled:1"), [format!("{range} unknown predicate q/0")]);
        let column = range[2..4].parse().unwrap();
        let found = editor.ask("documentHighlight", "untitled:1", [1, column], json!({}));
        assert_eq!(shown(&found[0]["range"]), range);
    }
}

#[test]
fn bare_is_honoured() {
    let mut editor = Editor::start(&["lsp", "--bare"], json!({}), &[]);
    editor.open("a.pl", "p :- solve(9, _).");
    assert_eq!(editor.diagnostics("a.pl"), ["0:5-0:16 unknown predicate solve/2"]);
}

#[test]
fn a_part_of_a_program_is_read_with_the_file_that_loads_it() {
    let whole = ("whole.pl", "helper.\n:- consult(part).\n");
    let part = ("part.pl", "p :- helper, missing.\n");
    let mut editor = Editor::with(&[whole, part]);
    editor.open(part.0, part.1);
    assert_eq!(editor.diagnostics("part.pl"), ["0:13-0:20 unknown predicate missing/0"]);
    editor.open("whole.plt", ":- begin_tests(t).\ntest(a) :- helper.\n:- end_tests(t).\n");
    assert_eq!(editor.diagnostics("whole.plt"), [""; 0]);
}

#[test]
fn a_quick_fix_is_an_edit() {
    let mut editor = Editor::with(&[]);
    editor.open("a.pl", "q(Y).\np(X) :- X <= 1.");
    let range =
        json!({ "start": { "line": 1, "character": 0 }, "end": { "line": 1, "character": 0 } });
    let more = json!({ "range": range, "context": { "diagnostics": [] } });
    let actions = editor.ask("codeAction", "a.pl", [1, 0], more);
    assert_eq!(actions.as_array().unwrap().len(), 1);
    let edit = &actions[0]["edit"]["changes"][editor.uri("a.pl")][0];
    assert_eq!((&*shown(&edit["range"]), &edit["newText"]), ("1:10-1:12", &json!("=<")));
}

#[test]
fn hover_and_definition_cross_files() {
    let hover = json!({ "textDocument": { "hover": { "contentFormat": ["markdown"] } } });
    let mut editor = Editor::start(&["lsp"], hover, &[LIBRARY]);
    editor.open(MAIN.0, MAIN.1);
    let hover = editor.ask("hover", "main.pl", [1, 9], json!({}));
    let text = hover["contents"]["value"].as_str().unwrap();
    assert!(text.starts_with("```prolog\ntwice(+N, -M) is det.\n```\n\nM is 2\\*N."), "{text}");
    assert_eq!(located(&editor.ask("definition", "main.pl", [1, 9], json!({}))), "lib.pl 3:0-3:5");
}

#[test]
fn a_bundled_definition_opens_as_a_file_that_leads_on() {
    let mut editor = Editor::with(&[]);
    editor.open("a.pl", "p :- sudoku(9, s1, _).");
    let found = editor.ask("definition", "a.pl", [0, 6], json!({}));
    let uri = found["uri"].as_str().unwrap();
    let text = fs::read_to_string(uri.trim_start_matches("file://").replace("%20", " ")).unwrap();
    assert_eq!(text, include_str!("../../rules/backtrack.pl"));
    editor.open(uri, &text);
    assert_eq!(editor.diagnostics("backtrack.pl"), [""; 0]);
    let line = text.lines().position(|line| line.starts_with("    empty_grid(")).unwrap();
    let next = editor.ask("definition", uri, [line as u32, 5], json!({}));
    assert!(located(&next).starts_with("grid.pl "), "{next}");
}

#[test]
fn references_and_renaming_reach_files_that_are_not_open() {
    let unrelated = ("other.pl", "twice(a, b).\np :- twice(_, _).\n");
    let mut editor = Editor::with(&[LIBRARY, MAIN, unrelated]);
    editor.open(LIBRARY.0, LIBRARY.1);
    let context = json!({ "context": { "includeDeclaration": false } });
    let found = editor.ask("references", "lib.pl", [3, 0], context);
    let found = found.as_array().unwrap().iter().map(located).collect_vec();
    assert_eq!(found, ["lib.pl 0:16-0:21", "main.pl 1:8-1:13"]);

    let renamed = editor.ask("rename", "lib.pl", [3, 0], json!({ "newName": "double" }));
    let counts = ["lib.pl", "main.pl", "other.pl"]
        .map(|name| renamed["changes"][editor.uri(name)].as_array().map_or(0, Vec::len));
    assert_eq!(counts, [3, 1, 0]);
    let refused = editor.ask("rename", "lib.pl", [3, 0], json!({ "newName": "succ" }));
    assert_eq!(refused["error"], "there is already a predicate succ/2");
}

#[test]
fn completion_the_outline_and_colours_are_served() {
    let mut editor = Editor::with(&[]);
    editor.open("a.pl", "/* a\nb */ lemon(1).\np :- lemo");
    let items = editor.ask("completion", "a.pl", [2, 99], json!({}));
    assert_eq!(
        (&items[0]["label"], &*shown(&items[0]["textEdit"]["range"])),
        (&json!("lemon"), "2:5-2:9")
    );
    let symbols = editor.ask("documentSymbol", "a.pl", [0, 0], json!({}));
    assert_eq!(
        (&symbols[0]["name"], &*located(&symbols[0]["location"])),
        (&json!("lemon/1"), "a.pl 1:5-1:14")
    );
    let tokens = editor.ask("semanticTokens/full", "a.pl", [0, 0], json!({}));
    let first = json!([0, 0, 4, 0, 0, 1, 0, 4, 0, 0, 0, 5, 5, 7, 1]);
    assert_eq!(tokens["data"].as_array().unwrap()[..15], first.as_array().unwrap()[..]);
}

#[test]
fn bad_messages_are_survived_and_the_status_tells_of_a_shutdown() {
    let mut editor = Editor::with(&[]);
    let broken = r#"{"method":"x","params":"\ud800"}"#;
    let input = editor.server.stdin.as_mut().unwrap();
    write!(input, "Content-Length: {}\r\n\r\n{broken}", broken.len()).unwrap();
    editor.notify("didOpen", json!({}));
    assert_eq!(editor.request("textDocument/hover", json!(1)).unwrap_err().0, -32602);
    assert_eq!(editor.ask("hover", "closed.pl", [5, 5], json!({})), Value::Null);
    assert_eq!(editor.request("shutdown", Value::Null), Ok(Value::Null));
    editor.send(Notification::new("exit".into(), Value::Null));
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
    assert_eq!(binary::run(&["lsp"], "").0, 1);
}
