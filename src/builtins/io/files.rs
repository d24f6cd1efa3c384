//! Files and the environment, as far as the host lets a program see them.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::builtins::text::args::{text, unify_text};
use crate::io::FileInfo;
use crate::machine::{Builtin, Effect, Machine};
use crate::syntax::Quotes;
use crate::term::{Cell, Fault, Outcome};

pub const BUILTINS: &[Builtin] = &[
    Builtin::new("exists_file(+File)", "File exists and is not a directory.", |m| {
        Ok(info(m)?.is_some_and(|info| !info.is_directory))
    }),
    Builtin::new("exists_directory(+Directory)", "Directory exists.", |m| {
        Ok(info(m)?.is_some_and(|info| info.is_directory))
    }),
    Builtin::new(
        "access_file(+File, +Mode)",
        "File could be used in Mode: exist, read, write, append or none.",
        access_file,
    ),
    Builtin::new("size_file(+File, -Bytes)", "Bytes is the size of File.", size_file),
    Builtin::new(
        "time_file(+File, -Time)",
        "File last changed at Time, in seconds since 1970.",
        time_file,
    ),
    Builtin::new("delete_file(+File)", "Removes File.", delete_file).does(Effect::Other),
    Builtin::new(
        "directory_files(+Directory, -Names)",
        "Names is the sorted list of what Directory holds, with . and .. first.",
        directory_files,
    ),
    Builtin::new(
        "absolute_file_name(+File, -Absolute)",
        "Absolute is the full path of File.",
        absolute_file_name,
    ),
    Builtin::new("file_base_name(+Path, -Name)", "Name is Path without its directory.", |m| {
        path_part(m, |path| path.file_name().map_or(Path::new(""), Path::new))
    }),
    Builtin::new(
        "file_directory_name(+Path, -Directory)",
        "Directory is Path without its last part.",
        |m| path_part(m, directory_of),
    ),
    Builtin::new(
        "working_directory(-Old, +New)",
        "Relative paths started from Old, and from now on start from New, which may be Old.",
        working_directory,
    )
    .does(Effect::Other),
    Builtin::new(
        "tmp_file(+Label, -File)",
        "File is a new name for a scratch file, which is yours to create and delete.",
        tmp_file,
    )
    .does(Effect::Other),
    Builtin::new(
        "getenv(+Name, -Value)",
        "Value is that of the environment variable Name; fails if there is none.",
        getenv,
    ),
];

pub fn path(m: &Machine, term: Cell) -> Outcome<PathBuf> {
    Ok(text(m, term)?.into_owned().into())
}

/// The path that `name` stands for, and the whole of the file there.
pub fn read_file(m: &mut Machine, name: Cell) -> Outcome<(PathBuf, Vec<u8>)> {
    let path = path(m, name)?;
    let bytes = m.streams.host().read_file(&path).map_err(|error| {
        crate::io::size_fault(&error, &path.to_string_lossy())
            .unwrap_or_else(|| file_fault(&error, "open", "source_sink", name))
    })?;
    Ok((path, bytes))
}

/// The error for the host's failure to do `action` to a `file` of some `kind`.
pub fn file_fault(error: &io::Error, action: &str, kind: &str, file: Cell) -> Fault {
    match error.kind() {
        ErrorKind::NotFound => Fault::existence(kind, file),
        _ => Fault::permission(action, kind, file).because(error.to_string()),
    }
}

/// What is known about the file that the first argument names.
fn info(m: &mut Machine) -> Outcome<Option<FileInfo>> {
    let path = path(m, m.arg(0))?;
    Ok(m.streams.host().file_info(&path))
}

fn existing(m: &mut Machine) -> Outcome<FileInfo> {
    info(m)?.ok_or_else(|| Fault::existence("file", m.arg(0)))
}

fn directory_of(path: &Path) -> &Path {
    match path.parent() {
        None if path.has_root() => path,
        Some(parent) if parent != Path::new("") => parent,
        _ => Path::new("."),
    }
}

fn access_file(m: &mut Machine) -> Outcome {
    let [file, mode] = m.args();
    let (path, found) = (path(m, file)?, info(m)?);
    match m.heap.atom_text(mode) {
        Some("none") => Ok(true),
        Some("exist" | "read") => Ok(found.is_some()),
        Some("write" | "append") => {
            let holder = found.or_else(|| m.streams.host().file_info(directory_of(&path)));
            Ok(holder.is_some_and(|info| !info.is_read_only))
        }
        Some(_) => Err(Fault::domain("io_mode", mode)),
        None => Err(Fault::expected("atom", mode)),
    }
}

fn size_file(m: &mut Machine) -> Outcome {
    let size = existing(m)?.size;
    let size = m.heap.integer(size as i64);
    Ok(m.unify(m.arg(1), size))
}

fn time_file(m: &mut Machine) -> Outcome {
    let age = existing(m)?.modified.duration_since(std::time::UNIX_EPOCH);
    let time = m.heap.float(age.unwrap_or_default().as_secs_f64());
    Ok(m.unify(m.arg(1), time))
}

fn delete_file(m: &mut Machine) -> Outcome {
    let [file] = m.args();
    let path = path(m, file)?;
    (m.streams.host().remove_file(&path))
        .map_err(|error| file_fault(&error, "delete", "file", file))?;
    Ok(true)
}

fn directory_files(m: &mut Machine) -> Outcome {
    let [directory, names] = m.args();
    let path = path(m, directory)?;
    let mut entries = (m.streams.host().list_directory(&path))
        .map_err(|error| file_fault(&error, "read", "directory", directory))?;
    entries.sort();
    let found = entries.iter().filter_map(|entry| entry.file_name()?.to_str());
    let atoms = [".", ".."].into_iter().chain(found);
    let atoms: Vec<Cell> = atoms.map(|name| m.heap.atom(name)).collect();
    let list = m.heap.list(&atoms);
    Ok(m.unify(names, list))
}

fn absolute_file_name(m: &mut Machine) -> Outcome {
    let [file, absolute] = m.args();
    let path = path(m, file)?;
    let path = m.streams.host().canonical(&path);
    unify_text(m, absolute, Quotes::Atom, &path.to_string_lossy())
}

fn working_directory(m: &mut Machine) -> Outcome {
    let [old, new] = m.args();
    let present = m.streams.host().canonical(Path::new(".")).join("");
    if !unify_text(m, old, Quotes::Atom, &present.to_string_lossy())? {
        return Ok(false);
    }
    let new = m.heap.deref(new);
    let path = path(m, new)?;
    if path != present {
        (m.streams.host().change_directory(&path))
            .map_err(|error| file_fault(&error, "enter", "directory", new))?;
    }
    Ok(true)
}

fn path_part(m: &mut Machine, part: fn(&Path) -> &Path) -> Outcome {
    let [whole, target] = m.args();
    let path = path(m, whole)?;
    unify_text(m, target, Quotes::Atom, &part(&path).to_string_lossy())
}

fn tmp_file(m: &mut Machine) -> Outcome {
    let [label, file] = m.args();
    let label_text = text(m, label)?.into_owned();
    let path = (m.streams.host().temporary_path(&label_text))
        .map_err(|error| file_fault(&error, "create", "file", label))?;
    unify_text(m, file, Quotes::Atom, &path.to_string_lossy())
}

fn getenv(m: &mut Machine) -> Outcome {
    let [name, value] = m.args();
    let name = text(m, name)?.into_owned();
    let found = m.streams.host().variable(&name);
    found.map_or(Ok(false), |text| unify_text(m, value, Quotes::Atom, &text))
}
