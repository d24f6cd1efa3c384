//! Opening, choosing and closing streams.

use super::args::{
    CURRENT, Content, Direction, NAMED, Setting, any_stream, settings, stream_and_args, stream_for,
    stream_number, stream_term,
};
use super::files::{file_fault, path};
use crate::builtins::text::args::{text, unify_text};
use crate::io::{
    Channel, EofAction, Input, Output, Sink, Stream, StreamId, bytes_as_text, decode_text,
    size_fault,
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
        "As open/3, with the options type, alias, eof_action and encoding.",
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
        flush_output::<CURRENT>,
    ),
    Builtin::iso(
        "flush_output(+Stream)",
        "Sends on what is waiting in the buffer of Stream.",
        flush_output::<NAMED>,
    ),
    Builtin::new(
        "set_stream(+Stream, +Property)",
        "Changes the alias, type, eof_action or encoding of Stream.",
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

/// What a list of options asks of a stream.
#[derive(Default)]
struct Wishes {
    alias: Option<Atom>,
    is_binary: Option<bool>,
    is_single_byte: Option<bool>,
    eof_action: Option<EofAction>,
}

impl Wishes {
    /// Options that change nothing here, such as `buffer`, are accepted.
    fn read(heap: &Heap, options: &[Setting]) -> Outcome<Wishes> {
        let mut wishes = Wishes::default();
        for option in options {
            if !matches!(&*option.name, "alias" | "type" | "encoding" | "eof_action") {
                continue;
            }
            match (&*option.name, option.word(heap)?) {
                ("alias", _) => wishes.alias = option.value.as_atom(),
                ("type", kind @ ("text" | "binary")) => wishes.is_binary = Some(kind == "binary"),
                ("encoding", "utf8" | "text" | "default") => wishes.is_single_byte = Some(false),
                ("encoding", "octet" | "iso_latin_1" | "ascii") => {
                    wishes.is_single_byte = Some(true);
                }
                ("eof_action", "error") => wishes.eof_action = Some(EofAction::Error),
                ("eof_action", "eof_code") => wishes.eof_action = Some(EofAction::EofCode),
                ("eof_action", "reset") => wishes.eof_action = Some(EofAction::Reset),
                _ => return Err(option.bad_value()),
            }
        }
        wishes.is_single_byte = wishes.is_single_byte.or(wishes.is_binary);
        Ok(wishes)
    }

    fn grant(&self, m: &mut Machine, id: StreamId) {
        if let Some(alias) = self.alias {
            m.streams.set_alias(alias, id, &mut m.heap.atoms);
        }
        if let Some(stream) = m.streams.get_mut(id) {
            stream.is_binary = self.is_binary.unwrap_or(stream.is_binary);
            stream.is_single_byte = self.is_single_byte.unwrap_or(stream.is_single_byte);
            if let Channel::Input(input) = &mut stream.channel {
                input.eof_action = self.eof_action.unwrap_or(input.eof_action);
            }
        }
    }
}

fn open(m: &mut Machine, options: Cell) -> Outcome {
    let [file, mode, handle] = m.args();
    let options = settings(&m.heap, options, "stream_option")?;
    let wishes = Wishes::read(&m.heap, &options)?;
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
    let fault = |error| file_fault(&error, "open", "source_sink", file);
    let channel = match mode_name {
        "read" => {
            let bytes = m.streams.host().read_file(&path).map_err(|error| {
                size_fault(&error, &path.to_string_lossy()).unwrap_or_else(|| fault(error))
            })?;
            m.reserve(bytes.len())?;
            let text = match wishes.is_single_byte {
                Some(true) => bytes_as_text(&bytes),
                _ => decode_text(&bytes),
            };
            Channel::Input(Input::new(text, EofAction::EofCode))
        }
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
    wishes.grant(m, id);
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
        is_forced |= &*option.name == "force" && option.truth(&m.heap)?;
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

fn flush_output<const FORM: bool>(m: &mut Machine) -> Outcome {
    let (id, []) = stream_and_args::<FORM, 0>(m, Direction::Output, Content::Either)?;
    m.streams.flush(id)?;
    Ok(true)
}

fn set_stream(m: &mut Machine) -> Outcome {
    let [handle, property] = m.args();
    let id = any_stream(m, handle)?;
    let options = m.heap.list(&[property]);
    Wishes::read(&m.heap, &settings(&m.heap, options, "stream_property")?)?.grant(m, id);
    Ok(true)
}

fn prompt(m: &mut Machine) -> Outcome {
    let [old, new] = m.args();
    if !unify_text(m, old, Quotes::Atom, &m.streams.prompt.clone())? {
        return Ok(false);
    }
    m.streams.prompt = text(m, m.heap.deref(new))?.into_owned();
    Ok(true)
}
