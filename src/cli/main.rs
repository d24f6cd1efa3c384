//! The `gridlog` command: the REPL, and a file for each subcommand.

mod check;
mod explain;
mod generate;
mod grade;
mod init;
mod input;
mod junit;
mod lsp;
mod play;
mod repl;
mod rules;
mod screen;
mod setup;
mod solve;
mod test;
mod toplevel;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  gridlog                                  open the REPL, then type: sudoku(9, s1, S).
  gridlog family.pl                        load a program and ask about it
  gridlog family.pl -g main                run one goal and exit
  gridlog solve puzzles.txt                solve a file of puzzles, in any common format
  gridlog explain winged                   solve a puzzle step by step, as a person would
  gridlog generate --difficulty hard       make a new puzzle
  gridlog init lab                         write out the rule files for editing
  gridlog check family.pl                  look for mistakes without running anything";

/// A small, fast Prolog for teaching declarative solving.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    toplevel: toplevel::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Solve puzzles from files, by name, or pasted as an argument
    Solve(solve::Arguments),
    /// Solve puzzles as a person would, giving the reason for each step
    Explain(explain::Arguments),
    /// Make puzzles that have exactly one solution
    Generate(generate::Arguments),
    /// Solve a puzzle by hand, with candidates, hints and undo
    Play(play::Arguments),
    /// Report the mistakes in programs, without running their goals
    Check(check::Arguments),
    /// Run the unit tests in programs, and diagnose those that fail
    Test(test::Arguments),
    /// Mark a class's submissions against one file of tests
    Grade(grade::Arguments),
    /// Write out the bundled rules, puzzles and exercises for editing
    Init(init::Arguments),
    /// Serve editors with the Language Server Protocol, on standard input and output
    Lsp(lsp::Arguments),
    /// Print a completion script for a shell
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    // The status line and the boards need them even where there is no colour.
    setup::has_escape_sequences();
    setup::final_status(match parse_arguments() {
        Ok(arguments) => run(arguments).unwrap_or_else(|status| status),
        Err(reply) => print_usage(&reply),
    })
}

/// Options after a `#!` script that are not gridlog's own are taken to be the script's.
fn parse_arguments() -> Result<CommandLine, clap::Error> {
    CommandLine::try_parse().or_else(|error| {
        let mut words: Vec<_> = std::env::args_os().collect();
        if !words.get(1).is_some_and(|word| toplevel::is_script(word.as_ref())) {
            return Err(error);
        }
        words.insert(2, "--".into());
        CommandLine::try_parse_from(words)
    })
}

/// Prints the help, the version or a mistake in the arguments. Left to itself, clap would not
/// notice if that were lost.
fn print_usage(reply: &clap::Error) -> ExitCode {
    match reply.print() {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            setup::give_up(&format!("cannot write the output: {error}"))
        }
        _ => ExitCode::from(reply.exit_code() as u8),
    }
}

/// A command that gives up has said why, and its error is the status to exit with.
fn run(arguments: CommandLine) -> Result<ExitCode, ExitCode> {
    Ok(match arguments.command {
        None => toplevel::run(&arguments.toplevel),
        Some(Command::Solve(arguments)) => solve::run(&arguments)?,
        Some(Command::Explain(arguments)) => explain::run(&arguments)?,
        Some(Command::Generate(arguments)) => generate::run(&arguments)?,
        Some(Command::Play(arguments)) => play::run(&arguments)?,
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Test(arguments)) => test::run(&arguments),
        Some(Command::Grade(arguments)) => grade::run(&arguments),
        Some(Command::Init(arguments)) => init::run(&arguments),
        Some(Command::Lsp(arguments)) => lsp::run(&arguments),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut CommandLine::command(), "gridlog", &mut script);
            setup::print(&String::from_utf8_lossy(&script));
            ExitCode::SUCCESS
        }
    })
}
