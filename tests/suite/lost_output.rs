//! Output that cannot be written: a full disk is an error, and a closed pipe is a quiet end.

use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, Stdio};

use crate::binary::{command, run};

fn full_disk() -> File {
    File::options().write(true).open("/dev/full").unwrap()
}

/// The exit status and the standard error.
fn ending(command: &mut Command, input: &str) -> (i32, String) {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

const ENDLESS: &str = "repeat, catch(writeln(x), _, true), fail";

#[test]
fn standard_output_on_a_full_disk_is_an_error_in_every_command() {
    let cases: [(&[&str], &str); 14] = [
        (&["-g", "write(x), nl"], ""),
        (&["-g", "write(x), fail"], ""),
        (&["-g", "write(x), halt"], ""),
        (&["-g", "catch((write(x), flush_output), _, true)"], ""),
        (&["-g", "call_cleanup(member(_, [a, b]), write(x))"], ""),
        (&["-g", ENDLESS], ""),
        (&[], "X = 1.\n"),
        (&["/dev/stdin"], ":- write(x).\n"),
        (&["generate", "--size=4"], ""),
        (&["explain", "1..3..2..3..2..4"], ""),
        (&["solve", "1..3..2..3..2..4"], ""),
        (&["play", "--size=4"], ""),
        (&["completions", "bash"], ""),
        (&["--help"], ""),
    ];
    for (arguments, input) in cases {
        let (status, errors) = ending(command(arguments).stdout(full_disk()), input);
        assert_eq!(status, 2, "{arguments:?}");
        assert!(errors.contains("cannot write"), "{arguments:?}: {errors}");
    }
}

#[test]
fn a_file_that_cannot_be_written_is_an_error_though_it_is_never_closed() {
    let write = "open('/dev/full', write, S), write(S, x)";
    for then in ["true", "fail", "halt", "throw(ball)", "close(S)"] {
        let (status, _, errors) = run(&["-g", &format!("{write}, {then}")], "");
        assert_eq!(status, 2, "{then}");
        assert!(errors.contains("cannot write /dev/full"), "{then}: {errors}");
    }
    assert_eq!(run(&[], &format!("{write}.\n")).0, 2);
    let handled = format!("{write}, catch(flush_output(S), error(io_error(write, _), _), true)");
    assert_eq!(run(&["-g", &handled], "").0, 0);
}

#[test]
fn lost_messages_show_in_the_exit_status() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("singleton.pl");
    fs::write(&program, "p(X).\n").unwrap();
    let program = program.to_str().unwrap();
    for arguments in [&[program, "-g", "true"][..], &["check", program]] {
        assert_eq!(ending(command(arguments).stderr(full_disk()), "").0, 2, "{arguments:?}");
    }
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let cases: [(&[&str], &str); 4] = [
        (&["-g", ENDLESS], ""),
        (&["-g", "write(x), nl"], ""),
        (&[], "repeat, writeln(x), fail.\n"),
        (&[], "between(1, inf, X).\n"),
    ];
    for (arguments, input) in cases {
        let (_, writer) = std::io::pipe().unwrap();
        let outcome = ending(command(arguments).stdout(Stdio::from(writer)), input);
        assert_eq!(outcome, (0, String::new()), "{arguments:?} {input}");
    }
}
