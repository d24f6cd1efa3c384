//! Opening, choosing and closing streams.

use std::path::Path;

use super::args::{
    Content, Direction, any_stream, stream_and_args, stream_for, stream_number, stream_term,
};
use super::files::{file_fault, path};
use super::options::{Lacking, Setting, settings};
use crate::builtins::text::args::{text, unify_text};
use crate::io::{
    Buffering, Channel, Encoding, EofAction, Input, Output, Sink, Stream, StreamId, size_fault,
};
use crate::machine::{Builtin, Effect, Machine};
use crate::syntax::Quotes;
use crate::term::{Atom, Cell, Fault, Heap, Outcome};

pub const BUILTINS: &[Builtin] = &[
    Builtin::iso(
        "open(+File, +Mode, -Stream)",
        "Opens File as Stream, to read, write or append.",
        |m| open(m, Cell::NIL),
    )
    .does(Effect::Other),
    Builtin::iso(
        "open(+File, +Mode, -Stream, +Options)",
        "As open/3, with the options type, alias, eof_action, encoding, bom and buffer.",
        |m| open(m, m.arg(3)),
    )
    .does(Effect::Other),
    Builtin::new("open_string(+Text, -Stream)", "Stream reads from Text.", open_string)
        .does(Effect::Other),
    Builtin::new(
        "open_null_stream(-Stream)",
        "Stream discards what is written to it.",
        open_null_stream,
    )
    .does(Effect::Other),
    Builtin::iso("close(+Stream)", "Closes Stream.", |m| close(m, Cell::NIL)).does(Effect::Other),
    Builtin::iso(
        "close(+Stream, +Options)",
        "Closes Stream, ignoring errors with the option force(true).",
        |m| close(m, m.arg(1)),
    )
    .does(Effect::Other),
    Builtin::iso(
        "current_input(-Stream)",
        "Stream is where read/1 and get_char/1 read from.",
        |m| current(m, m.streams.current_input),
    ),
    Builtin::iso("current_output(-Stream)", "Stream is where write/1 and nl/0 write to.", |m| {
        current(m, m.streams.current_output)
    }),
    Builtin::iso("set_input(+Stream)", "Makes Stream the current input.", set_input)
        .does(Effect::Other),
    Builtin::iso("set_output(+Stream)", "Makes Stream the current output.", set_output)
        .does(Effect::Other),
    Builtin::iso(
        "flush_output",
        "Sends on what is waiting in the current output's buffer.",
        flush_output,
    ),
    Builtin::iso(
        "flush_output(+Stream)",
        "Sends on what is waiting in the buffer of Stream.",
        flush_output,
    ),
    Builtin::new(
        "set_stream(+Stream, +Property)",
        "Changes the alias, type, eof_action, encoding, buffer or line_position of Stream.",
        set_stream,
    )
    .does(Effect::Other),
    Builtin::new("is_stream(@Term)", "Term is an open stream or the alias of one.", |m| {
        Ok(any_stream(m, m.arg(0)).is_ok())
    }),
    Builtin::new(
        "prompt(-Old, +New)",
        "New replaces Old as the prompt of a program that reads from the terminal.",
        prompt,
    )
    .does(Effect::Other),
];

const LACKING: &Lacking = &[
    ("create", &[]),
    ("file_name", &[]),
    ("locale", &["default"]),
    ("newline", &["posix"]),
    ("record_position", &["true"]),
    ("representation_errors", &["error"]),
    ("timeout", &["infinite", "inf"]),
    ("tty", &[]),
    ("write_errors", &["error"]),
];

#[derive(PartialEq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
enum Type {
    Text,
    Binary,
}

/// What a list of options asks of a stream.
#[derive(Default)]
struct StreamOptions {
    aliases: Vec<Atom>,
    is_binary: Option<bool>,
    encoding: Option<Encoding>,
    has_mark: Option<bool>,
    eof_action: Option<EofAction>,
    buffering: Option<Buffering>,
    column: Option<usize>,
}

impl StreamOptions {
    fn read(heap: &Heap, options: &[Setting], domain: &str) -> Outcome<StreamOptions> {
        let mut asked = StreamOptions::default();
        for option in options {
            match &*option.name {
                "alias" => asked.aliases.push(crate::builtins::args::atom(option.value)?),
                "bom" => asked.has_mark = Some(option.truth(heap)?),
                "type" => asked.is_binary = Some(option.choice::<Type>(heap)? == Type::Binary),
                "encoding" => {
                    let encoding = Encoding::named(option.word(heap)?);
                    asked.encoding = Some(encoding.ok_or_else(|| option.bad_value())?);
                }
                "eof_action" => asked.eof_action = Some(option.choice(heap)?),
                "buffer" => asked.buffering = Some(option.choice(heap)?),
                "line_position" => {
                    let column = option.integer()?.try_into().ok().filter(|&it| it < 1 << 30);
                    asked.column = Some(column.ok_or_else(|| option.bad_value())?);
                }
                _ => option.pass_over(heap, domain, LACKING)?,
            }
        }
        let of_type = |is_binary| if is_binary { Encoding::Octet } else { Encoding::Text };
        asked.encoding = asked.encoding.or(asked.is_binary.map(of_type));
        Ok(asked)
    }

    fn apply(&self, m: &mut Machine, id: StreamId) {
        for &alias in &self.aliases {
            m.streams.set_alias(alias, id, &mut m.heap.atoms);
        }
        let Some(stream) = m.streams.get_mut(id) else { return };
        stream.is_binary = self.is_binary.unwrap_or(stream.is_binary);
        stream.encoding = self.encoding.unwrap_or(stream.encoding);
        let progress = match &mut stream.channel {
            Channel::Input(input) => {
                input.eof_action = self.eof_action.unwrap_or(input.eof_action);
                &mut input.progress
            }
            Channel::Output(output) => {
                output.buffering = self.buffering.unwrap_or(output.buffering);
                &mut output.progress
            }
        };
        progress.column = self.column.unwrap_or(progress.column);
    }

    /// Reads the whole of a file, which the program calls `name`.
    fn input(&self, m: &mut Machine, path: &Path, name: Cell) -> Outcome<Input> {
        let bytes = m.streams.host().read_file(path).map_err(|error| {
            size_fault(&error, &path.to_string_lossy())
                .unwrap_or_else(|| file_fault(&error, "open", "source_sink", name))
        })?;
        m.reserve(bytes.len())?;
        let encoding = self.encoding.unwrap_or(Encoding::Text);
        Ok(Input::new(encoding.decode(&bytes, self.has_mark.unwrap_or(true)), EofAction::EofCode))
    }
}

fn open(m: &mut Machine, options: Cell) -> Outcome {
    let [file, mode, handle] = m.args();
    let options = settings(&m.heap, options, "stream_option")?;
    let asked = StreamOptions::read(&m.heap, &options, "stream_option")?;
    let path = path(m, file)?;
    let mode_name = (m.heap.atom_text(mode)).ok_or_else(|| Fault::expected("atom", mode))?;
    if !handle.is_var() && handle.as_atom().is_none() {
        return Err(Fault::uninstantiation(handle));
    }
    let taken = |option: &&Setting| {
        let alias = option.value.as_atom().filter(|_| &*option.name == "alias");
        alias.is_some_and(|alias| m.streams.aliased(alias).is_some())
    };
    if let Some(option) = options.iter().find(taken) {
        return Err(Fault::permission("open", "source_sink", option.term));
    }
    let is_new_file = mode_name == "write";
    let fault = |error| file_fault(&error, "open", "source_sink", file);
    let channel = match mode_name {
        "read" => Channel::Input(asked.input(m, &path, file)?),
        "write" | "append" => {
            let appends = mode_name == "append";
            let file = (m.streams.host().create_file(&path, appends)).map_err(fault)?;
            let mut output = Output::new(Sink::File(file));
            output.appends = appends;
            Channel::Output(output)
        }
        _ => return Err(Fault::domain("io_mode", mode)),
    };
    let file = Some(m.streams.host().canonical(&path));
    let id = m.streams.open(Stream { file, ..channel.into() })?;
    asked.apply(m, id);
    let is_unicode = !asked.encoding.is_some_and(Encoding::is_single_byte);
    if asked.has_mark == Some(true) && is_new_file && is_unicode {
        m.streams.write(id, "\u{feff}")?;
        m.streams.start_line(id);
    }
    if let Some(alias) = handle.as_atom() {
        m.streams.set_alias(alias, id, &mut m.heap.atoms);
        return Ok(true);
    }
    Ok(unify_stream(m, handle, id))
}

pub fn unify_stream(m: &mut Machine, target: Cell, id: StreamId) -> bool {
    let term = stream_term(&mut m.heap, id);
    m.unify(target, term)
}

fn open_string(m: &mut Machine) -> Outcome {
    let [source, handle] = m.args();
    let input = Input::new(text(m, source)?.into_owned(), EofAction::EofCode);
    m.reserve(input.unread().len())?;
    let id = m.streams.open(Channel::Input(input).into())?;
    Ok(unify_stream(m, handle, id))
}

fn open_null_stream(m: &mut Machine) -> Outcome {
    let output = Output::new(Sink::File(Box::new(std::io::sink())));
    let id = m.streams.open(Channel::Output(output).into())?;
    Ok(unify_stream(m, m.arg(0), id))
}

fn close(m: &mut Machine, options: Cell) -> Outcome {
    let mut is_forced = false;
    for option in settings(&m.heap, options, "close_option")? {
        match &*option.name {
            "force" => is_forced = option.truth(&m.heap)?,
            _ => option.pass_over(&m.heap, "close_option", &[])?,
        }
    }
    match any_stream(m, m.arg(0)).and_then(|id| m.streams.close(id)) {
        Err(fault) if !is_forced => Err(fault),
        _ => Ok(true),
    }
}

fn current(m: &mut Machine, id: StreamId) -> Outcome {
    let [handle] = m.args();
    if handle.is_var() {
        return Ok(unify_stream(m, handle, id));
    }
    match any_stream(m, handle) {
        Ok(named) => Ok(named == id),
        Err(_) if stream_number(&m.heap, handle).is_some() => Ok(false),
        Err(fault) => Err(fault),
    }
}

fn set_input(m: &mut Machine) -> Outcome {
    m.streams.current_input = stream_for(m, Some(m.arg(0)), Direction::Input, Content::Either)?;
    Ok(true)
}

fn set_output(m: &mut Machine) -> Outcome {
    m.streams.current_output = stream_for(m, Some(m.arg(0)), Direction::Output, Content::Either)?;
    Ok(true)
}

fn flush_output(m: &mut Machine) -> Outcome {
    let (id, []) = stream_and_args(m, Direction::Output, Content::Either)?;
    m.streams.flush(id)?;
    Ok(true)
}

fn set_stream(m: &mut Machine) -> Outcome {
    let [handle, property] = m.args();
    let id = any_stream(m, handle)?;
    let options = m.heap.list(&[property]);
    let options = settings(&m.heap, options, "stream_property")?;
    let asked = StreamOptions::read(&m.heap, &options, "stream_property")?;
    if asked.has_mark.is_some() {
        return Err(options[0].unsupported("stream_property"));
    }
    if let Some(encoding) = asked.encoding {
        decode_again(m, id, encoding, &asked)?;
    }
    asked.apply(m, id);
    Ok(true)
}

/// A file is decoded as it is opened, so a change of encoding must start again from its bytes.
fn decode_again(
    m: &mut Machine,
    id: StreamId,
    encoding: Encoding,
    asked: &StreamOptions,
) -> Outcome<()> {
    let Some(Stream { channel: Channel::Input(input), file, encoding: old, .. }) =
        m.streams.get(id)
    else {
        return Ok(());
    };
    let is_alike = old.is_single_byte() == encoding.is_single_byte();
    match file.clone().filter(|_| input.progress.bytes == 0) {
        _ if *old == encoding => {}
        Some(path) => {
            let eof_action = input.eof_action;
            let mut fresh = asked.input(m, &path, m.arg(0))?;
            fresh.eof_action = eof_action;
            *m.streams.input(id)? = fresh;
        }
        None if is_alike || input.unread().is_ascii() => {}
        None => {
            let detail = "the text that is left has been decoded already: give open/4 the option";
            return Err(Fault::permission("set_encoding", "stream", m.arg(0)).because(detail));
        }
    }
    Ok(())
}

fn prompt(m: &mut Machine) -> Outcome {
    let [old, new] = m.args();
    if !unify_text(m, old, Quotes::Atom, &m.streams.prompt.clone())? {
        return Ok(false);
    }
    m.streams.prompt = text(m, m.heap.deref(new))?.into_owned();
    Ok(true)
}
