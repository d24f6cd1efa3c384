//! The table of open streams.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::path::PathBuf;

use super::{
    Encoding, EofAction, Host, Input, Output, Progress, Sink, bytes_as_text, check_size, size_fault,
};
use crate::term::{Atom, Atoms, Fault, Outcome};

const MAX_OPEN_STREAMS: usize = 4096;

/// What a program that reads from a terminal shows at the start of a line.
const DEFAULT_PROMPT: &str = "|: ";

/// The number of a stream. Numbers are not reused, so a closed stream stays closed.
pub type StreamId = usize;

/// The streams that are always open. Each one's value is its number.
#[derive(Clone, Copy)]
pub enum Standard {
    Input,
    Output,
    Error,
}

impl Standard {
    const ALL: [Standard; 3] = [Standard::Input, Standard::Output, Standard::Error];

    pub const fn id(self) -> StreamId {
        self as StreamId
    }

    fn alias(self) -> &'static str {
        ["user_input", "user_output", "user_error"][self.id()]
    }

    fn channel(self) -> Channel {
        match self {
            Standard::Input => Channel::Input(Input::new(String::new(), EofAction::Reset)),
            Standard::Output => Channel::Output(Output::new(Sink::StandardOutput)),
            Standard::Error => Channel::Output(Output::new(Sink::StandardError)),
        }
    }
}

pub enum Channel {
    Input(Input),
    Output(Output),
}

pub struct Stream {
    pub channel: Channel,
    pub file: Option<PathBuf>,
    pub is_binary: bool,
    pub encoding: Encoding,
}

impl Stream {
    pub fn progress(&self) -> Progress {
        match &self.channel {
            Channel::Input(input) => input.progress,
            Channel::Output(output) => output.progress,
        }
    }
}

impl From<Channel> for Stream {
    fn from(channel: Channel) -> Stream {
        Stream { channel, file: None, is_binary: false, encoding: Encoding::Text }
    }
}

/// The fault for a failure of the host to `read` or `write`.
fn io_fault(action: &str, error: &io::Error) -> Fault {
    Fault::other("io_error", &[action, "stream"], None).because(error.to_string())
}

fn read_fault(error: &io::Error) -> Fault {
    size_fault(error, "the input").unwrap_or_else(|| io_fault("read", error))
}

/// What came of asking for one key.
pub enum Key {
    Pressed(char),
    EndOfInput,
    /// The host gives only whole lines.
    NeedsEnter,
}

/// The streams of one engine, and its host.
pub struct Streams {
    host: Box<dyn Host>,
    table: BTreeMap<StreamId, Stream>,
    next_id: StreamId,
    /// The first three are those of the standard streams, though they may have been moved.
    aliases: Vec<(Atom, StreamId)>,
    pub current_input: StreamId,
    pub current_output: StreamId,
    pub prompt: String,
    /// Whether the terminal's last line holds a status, which must go before other text comes.
    has_status: bool,
    /// While a picture covers the console, what takes it away.
    uncover: Option<Box<dyn FnOnce() + Send>>,
    /// Lines for standard input, which come before the host's. An empty one is an end of input.
    pub given_lines: VecDeque<String>,
    /// Whether the running builtin has asked for a line that the host does not have yet.
    pub is_waiting: bool,
    /// Why the console could not be written to. A program cannot catch this and go on.
    console_error: Option<io::Error>,
}

impl Streams {
    pub fn new(host: Box<dyn Host>, atoms: &mut Atoms) -> Streams {
        let streams = Standard::ALL.map(|each| (each.id(), each.channel().into()));
        let aliases = Standard::ALL.map(|each| (atoms.pinned(each.alias()), each.id()));
        Streams {
            host,
            table: streams.into(),
            next_id: Standard::ALL.len(),
            aliases: aliases.into(),
            current_input: Standard::Input.id(),
            current_output: Standard::Output.id(),
            prompt: DEFAULT_PROMPT.into(),
            has_status: false,
            uncover: None,
            given_lines: VecDeque::new(),
            is_waiting: false,
            console_error: None,
        }
    }

    pub fn host(&mut self) -> &mut dyn Host {
        &mut *self.host
    }

    /// The host, for its clocks.
    pub fn clocks(&self) -> &dyn Host {
        &*self.host
    }

    pub fn get(&self, id: StreamId) -> Option<&Stream> {
        self.table.get(&id)
    }

    pub fn get_mut(&mut self, id: StreamId) -> Option<&mut Stream> {
        self.table.get_mut(&id)
    }

    pub fn ids(&self) -> impl Iterator<Item = StreamId> {
        self.table.keys().copied()
    }

    pub fn open(&mut self, stream: Stream) -> Outcome<StreamId> {
        if self.table.len() >= MAX_OPEN_STREAMS {
            let detail = format!("at most {MAX_OPEN_STREAMS} streams can be open");
            return Err(Fault::resource("streams").because(detail));
        }
        let id = self.next_id;
        self.next_id += 1;
        self.table.insert(id, stream);
        Ok(id)
    }

    /// Flushes a stream and, unless it is a standard one, removes it.
    pub fn close(&mut self, id: StreamId) -> Outcome<()> {
        let flushed = self.flush(id);
        if id < Standard::ALL.len() {
            return flushed;
        }
        for standard in Standard::ALL {
            if self.standard(standard) == id {
                self.aliases[standard.id()].1 = standard.id();
            }
        }
        self.aliases.retain(|&(_, target)| target != id);
        if self.current_input == id {
            self.current_input = self.standard(Standard::Input);
        }
        if self.current_output == id {
            self.current_output = self.standard(Standard::Output);
        }
        self.table.remove(&id);
        flushed
    }

    /// The stream that `user_input`, `user_output` or `user_error` now names.
    pub fn standard(&self, standard: Standard) -> StreamId {
        self.aliases[standard.id()].1
    }

    pub fn aliased(&self, alias: Atom) -> Option<StreamId> {
        Some(self.aliases.iter().find(|entry| entry.0 == alias)?.1)
    }

    pub fn aliases_of(&self, id: StreamId) -> impl Iterator<Item = Atom> {
        let entries = self.aliases.iter().filter(move |entry| entry.1 == id);
        entries.map(|entry| entry.0)
    }

    pub fn set_alias(&mut self, alias: Atom, id: StreamId, atoms: &mut Atoms) {
        atoms.pin(alias);
        match self.aliases.iter_mut().find(|entry| entry.0 == alias) {
            Some(entry) => entry.1 = id,
            None => self.aliases.push((alias, id)),
        }
    }

    /// Points the standard aliases and the current streams back at the console.
    pub fn reset(&mut self) {
        for standard in Standard::ALL {
            self.aliases[standard.id()].1 = standard.id();
        }
        self.current_input = Standard::Input.id();
        self.current_output = Standard::Output.id();
    }

    /// The memory that the streams' text takes.
    pub fn bytes(&self) -> usize {
        let bytes = |stream: &Stream| match &stream.channel {
            Channel::Input(input) => input.bytes(),
            Channel::Output(output) => output.bytes(),
        };
        self.table.values().map(bytes).sum()
    }
}

/// Reading.
impl Streams {
    pub fn input(&mut self, id: StreamId) -> Outcome<&mut Input> {
        match self.table.get_mut(&id).map(|stream| &mut stream.channel) {
            Some(Channel::Input(input)) => Ok(input),
            _ => Err(io_fault("read", &io::ErrorKind::Unsupported.into())),
        }
    }

    /// Adds a line to a stream's unread text. False if there is no more.
    ///
    /// If the line has yet to come, the builtin that passes on the fault is run again from its
    /// start. So it must consume nothing until it has all that it needs.
    pub fn fill(&mut self, id: StreamId) -> Outcome {
        if id != Standard::Input.id() {
            return Ok(false);
        }
        check_size(self.input(id)?.unread().len() as u64).map_err(|error| read_fault(&error))?;
        self.uncover_console()?;
        self.show_status("");
        let is_interactive = self.host.is_interactive();
        if is_interactive && self.output_column() == 0 {
            self.write_output(&self.prompt.clone())?;
        }
        self.flush(Standard::Output.id())?;
        let is_single_byte = self.get(id).is_some_and(|stream| stream.encoding.is_single_byte());
        let line = match self.given_lines.pop_front() {
            Some(line) if is_single_byte => Ok(bytes_as_text(line.as_bytes())),
            Some(line) => Ok(line),
            None if is_single_byte => self.host.read_bytes().map(|bytes| bytes_as_text(&bytes)),
            None => self.host.read_line(),
        };
        self.is_waiting = matches!(&line, Err(error) if error.kind() == io::ErrorKind::WouldBlock);
        let line = line.map_err(|error| read_fault(&error))?;
        if is_interactive {
            // The user's Enter key has ended the console's line.
            self.start_line(Standard::Output.id());
        }
        self.input(id)?.append(&line);
        Ok(!line.is_empty())
    }

    /// Waits for one key. If it has yet to come, the builtin is run again, as after `fill`.
    pub fn read_key(&mut self) -> Outcome<Key> {
        if !self.given_lines.is_empty() {
            return Ok(Key::NeedsEnter);
        }
        let key = self.host.read_key();
        self.is_waiting = matches!(&key, Err(error) if error.kind() == io::ErrorKind::WouldBlock);
        match key {
            Ok(key) => Ok(key.map_or(Key::EndOfInput, Key::Pressed)),
            Err(error) if error.kind() == io::ErrorKind::Unsupported => Ok(Key::NeedsEnter),
            Err(error) => Err(read_fault(&error)),
        }
    }

    /// Hands over the text that a program has fetched from standard input but left unread.
    pub fn take_unread(&mut self) -> String {
        let input = self.input(Standard::Input.id());
        input.map_or(String::new(), |input| input.consume(input.unread().len()).to_owned())
    }
}

/// Writing.
impl Streams {
    /// Replaces the status line, unless the program has left a line of its own unfinished.
    pub fn show_status(&mut self, text: &str) {
        let has_room = self.output_column() == 0 && !self.is_covered();
        let is_wanted = !text.is_empty() && self.host.is_interactive() && has_room;
        if std::mem::replace(&mut self.has_status, is_wanted) || is_wanted {
            // A status is not worth an error.
            _ = self.host.write_error(format!("\r\x1b[K{text}").as_bytes());
        }
    }

    /// Holds back what is written to the console, which would be drawn over and then vanish.
    /// `uncover` is called when that ends, as it does if the program reads.
    pub fn cover_console(&mut self, uncover: impl FnOnce() + Send + 'static) {
        if !self.is_covered() {
            self.show_status("");
            // A failure is remembered, and ends the query.
            _ = self.flush(Standard::Output.id());
            self.swap_console([String::new(), String::new()].map(Sink::Memory));
            self.uncover = Some(Box::new(uncover));
        }
    }

    pub fn is_covered(&self) -> bool {
        self.uncover.is_some()
    }

    pub fn uncover_console(&mut self) -> Outcome<()> {
        let Some(uncover) = self.uncover.take() else {
            return Ok(());
        };
        uncover();
        let [output, errors] =
            [Standard::Output, Standard::Error].map(|it| self.take_text(it.id()));
        self.swap_console([Sink::StandardOutput, Sink::StandardError]);
        let written = self.host.write_output(output.as_bytes()).and_then(|()| self.host.flush());
        let written = written.and_then(|()| self.host.write_error(errors.as_bytes()));
        written.map_err(|error| self.write_fault(Standard::Output.id(), &error))
    }

    fn swap_console(&mut self, sinks: [Sink; 2]) {
        for (standard, sink) in [Standard::Output, Standard::Error].into_iter().zip(sinks) {
            if let Some(Stream { channel: Channel::Output(output), .. }) =
                self.get_mut(standard.id())
            {
                output.sink = sink;
            }
        }
    }

    pub fn write(&mut self, id: StreamId, text: &str) -> Outcome<()> {
        if self.has_status && id < Standard::ALL.len() {
            self.show_status("");
        }
        let Some(Stream { channel: Channel::Output(output), encoding, .. }) =
            self.table.get_mut(&id)
        else {
            return Err(io_fault("write", &io::ErrorKind::Unsupported.into()));
        };
        let bytes = encoding.encode(text).ok_or_else(|| Fault::representation("encoding"))?;
        let written = output.write(&mut *self.host, text, &bytes);
        written.map_err(|error| self.write_fault(id, &error))
    }

    /// Adds what could not be written to the host's error.
    fn named_error(&self, id: StreamId, error: &io::Error) -> io::Error {
        let file = self.get(id).and_then(|stream| stream.file.as_ref());
        let name = file.map_or("the output".into(), |path| path.to_string_lossy());
        io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
    }

    fn write_fault(&mut self, id: StreamId, error: &io::Error) -> Fault {
        let error = self.named_error(id, error);
        let fault = io_fault("write", &error);
        let ends_the_run = match error.kind() {
            // Too much output is waiting to be taken, which the program can mend by stopping.
            io::ErrorKind::OutOfMemory => false,
            // That nobody reads the messages is no reason to hold back the answers.
            io::ErrorKind::BrokenPipe => id == Standard::Output.id(),
            _ => id < Standard::ALL.len(),
        };
        if ends_the_run {
            self.console_error = Some(error);
        }
        fault
    }

    pub fn is_console_broken(&self) -> bool {
        self.console_error.is_some()
    }

    pub fn write_output(&mut self, text: &str) -> Outcome<()> {
        self.write(self.standard(Standard::Output), text)
    }

    pub fn write_error(&mut self, text: &str) -> Outcome<()> {
        self.write(self.standard(Standard::Error), text)
    }

    pub fn is_in_memory(&self, id: StreamId) -> bool {
        let channel = self.get(id).map(|stream| &stream.channel);
        matches!(channel, Some(Channel::Output(output)) if matches!(output.sink, Sink::Memory(_)))
    }

    /// Empties a stream in memory, and returns what it held.
    pub fn take_text(&mut self, id: StreamId) -> String {
        match self.get_mut(id).map(|stream| &mut stream.channel) {
            Some(Channel::Output(Output { sink: Sink::Memory(text), .. })) => std::mem::take(text),
            _ => String::new(),
        }
    }

    pub fn column(&self, id: StreamId) -> usize {
        self.get(id).map_or(0, |stream| stream.progress().column)
    }

    /// The column of `user_output`, which is zero at the start of a line.
    pub fn output_column(&self) -> usize {
        self.column(self.standard(Standard::Output))
    }

    /// Counts an output stream's columns from zero again.
    pub fn start_line(&mut self, id: StreamId) {
        if let Some(stream) = self.get_mut(id)
            && let Channel::Output(output) = &mut stream.channel
        {
            output.progress.column = 0;
        }
    }

    pub fn flush(&mut self, id: StreamId) -> Outcome<()> {
        self.send_on(id).map_err(|error| self.write_fault(id, &error))
    }

    fn send_on(&mut self, id: StreamId) -> io::Result<()> {
        match self.table.get_mut(&id).map(|stream| &mut stream.channel) {
            Some(Channel::Output(output)) => output.flush(&mut *self.host),
            _ => Ok(()),
        }
    }

    /// Flushes the streams that have been written to since they were last flushed.
    pub fn flush_pending(&mut self) -> Outcome<()> {
        self.pending().into_iter().try_for_each(|id| self.flush(id))
    }

    fn pending(&self) -> Vec<StreamId> {
        let is_pending =
            |stream: &Stream| matches!(&stream.channel, Channel::Output(it) if it.needs_flush);
        self.table.iter().filter(|(_, stream)| is_pending(stream)).map(|(&id, _)| id).collect()
    }

    /// Flushes every stream, and tells of output that was lost with no exception to say so.
    pub fn take_write_error(&mut self) -> Option<io::Error> {
        let console_error = self.console_error.take();
        let errors = self.pending().into_iter().filter_map(|id| {
            let error = self.send_on(id).err()?;
            Some(self.named_error(id, &error))
        });
        // A closed pipe matters least, since nobody wanted what it lost.
        errors.chain(console_error).min_by_key(|error| error.kind() == io::ErrorKind::BrokenPipe)
    }
}
