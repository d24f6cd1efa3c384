//! `gridlog init`: writes out the bundled rules, puzzles and exercises for editing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use gridlog::Bundled;

use crate::setup;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write them. Files that are already there are left as they are
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(arguments: &Arguments) -> ExitCode {
    for file in Bundled::rules().chain(Bundled::exercises()) {
        let path = arguments.folder.join(file.path);
        match write_new(&path, file.text) {
            Ok(true) => setup::print(&format!("wrote {}\n", path.display())),
            Ok(false) => setup::print(&format!("kept  {}\n", path.display())),
            Err(error) => {
                return setup::give_up(&format!("cannot write {}: {error}", path.display()));
            }
        };
    }
    let search = arguments.folder.join("rules").join("backtrack.pl");
    setup::print(&format!(
        "\nTry `gridlog {}`, edit that file, and type `make.`\n",
        search.display()
    ));
    ExitCode::SUCCESS
}

/// Returns false if the file exists already.
fn write_new(path: &Path, text: &str) -> io::Result<bool> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    match File::create_new(path) {
        Ok(mut file) => file.write_all(text.as_bytes()).map(|()| true),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(error),
    }
}
