//! `gridlog lsp`: the Language Server Protocol, on standard input and output.

mod client;
mod convert;
mod documents;
mod names;
mod navigation;
mod problems;
mod reading;

use std::io::{self, ErrorKind};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};

use lsp_server::{ErrorCode, Message, Notification, Request, Response, ResponseError};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Exit, LogMessage, Notification as NotificationKind, PublishDiagnostics,
};
use lsp_types::request::{self, Request as RequestKind};
use lsp_types::{InitializeParams, LogMessageParams, MessageType, PublishDiagnosticsParams};
use serde_json::Value;

use crate::setup;
use client::Client;
use documents::Documents;

#[derive(clap::Args)]
pub struct Arguments {
    /// Leave the bundled sudoku rules and puzzles out, unless a file imports them
    #[arg(long)]
    bare: bool,

    /// Use standard input and output, as the server always does. Some editors pass this
    #[arg(long)]
    stdio: bool,
}

type Reply<T> = Result<T, ResponseError>;

fn error(code: ErrorCode, message: impl ToString) -> ResponseError {
    ResponseError { code: code as i32, message: message.to_string(), data: None }
}

struct Server {
    client: Client,
    documents: Documents,
}

enum Stage {
    Starting,
    Serving(Server),
    ShutDown,
}

pub fn run(arguments: &Arguments) -> ExitCode {
    match serve(&incoming(), arguments) {
        Ok(Stage::ShutDown) => ExitCode::SUCCESS,
        // The protocol asks for this status when the client leaves without a shutdown.
        Ok(_) => ExitCode::from(setup::FAILURE),
        Err(error) => setup::give_up(&format!("cannot talk to the editor: {error}")),
    }
}

/// A thread reads ahead, so that changes which come in a burst are analysed once.
fn incoming() -> Receiver<io::Result<Message>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        let mut messages = std::iter::from_fn(|| Message::read(&mut input).transpose());
        _ = messages.try_for_each(|message| sender.send(message).map_err(drop));
    });
    receiver
}

fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

fn notify<N: NotificationKind>(parameters: N::Params) -> io::Result<()> {
    send(Notification::new(N::METHOD.to_owned(), parameters))
}

fn log(fault: impl ToString) -> io::Result<()> {
    let message = fault.to_string().chars().take(300).collect();
    notify::<LogMessage>(LogMessageParams { typ: MessageType::ERROR, message })
}

fn serve(incoming: &Receiver<io::Result<Message>>, arguments: &Arguments) -> io::Result<Stage> {
    let mut stage = Stage::Starting;
    loop {
        let waiting = incoming.try_recv().ok();
        let is_change = matches!(&waiting, Some(Ok(Message::Notification(next)))
            if next.method == DidChangeTextDocument::METHOD);
        if let (Stage::Serving(server), false) = (&mut stage, is_change) {
            server.changed_diagnostics().into_iter().try_for_each(notify::<PublishDiagnostics>)?;
        }
        match (waiting.or_else(|| incoming.recv().ok()), &mut stage) {
            (None, _) => return Ok(stage),
            // Each change carries the whole text, so the next one makes up for one that is lost.
            (Some(Err(fault)), _) if fault.kind() == ErrorKind::InvalidData => log(fault)?,
            (Some(Err(fault)), _) => return Err(fault),
            (Some(Ok(Message::Request(Request { id, method, params }))), stage) => {
                send(Response { id, response_result: stage.answer(&method, params, arguments) })?;
            }
            (Some(Ok(Message::Notification(notice))), _) if notice.method == Exit::METHOD => {
                return Ok(stage);
            }
            (Some(Ok(Message::Notification(notice))), Stage::Serving(server)) => {
                match server.take_notice(notice) {
                    Ok(cleared) => {
                        cleared.into_iter().try_for_each(notify::<PublishDiagnostics>)?
                    }
                    Err(fault) => log(fault)?,
                }
            }
            (Some(Ok(_)), _) => {}
        }
    }
}

impl Stage {
    fn answer(&mut self, method: &str, parameters: Value, arguments: &Arguments) -> Reply<Value> {
        match (&mut *self, method) {
            (Stage::Starting, request::Initialize::METHOD) => {
                call::<request::Initialize>(parameters, |parameters: InitializeParams| {
                    let client = Client::new(&parameters);
                    let result = client.offer();
                    let documents = Documents::new(&parameters, client.unit, arguments.bare);
                    *self = Stage::Serving(Server { client, documents });
                    Ok(result)
                })
            }
            (Stage::Starting, _) => Err(error(ErrorCode::ServerNotInitialized, "initialize first")),
            (Stage::Serving(_), request::Shutdown::METHOD) => {
                *self = Stage::ShutDown;
                Ok(Value::Null)
            }
            (Stage::Serving(server), _) => server.answer(method, parameters),
            (Stage::ShutDown, _) => {
                Err(error(ErrorCode::InvalidRequest, "the server is shut down"))
            }
        }
    }
}

fn call<R: RequestKind>(
    parameters: Value,
    handler: impl FnOnce(R::Params) -> Reply<R::Result>,
) -> Reply<Value> {
    let parameters = serde_json::from_value(parameters);
    let result = handler(parameters.map_err(|fault| error(ErrorCode::InvalidParams, fault))?)?;
    serde_json::to_value(result).map_err(|fault| error(ErrorCode::InternalError, fault))
}

impl Server {
    fn answer(&self, method: &str, parameters: Value) -> Reply<Value> {
        macro_rules! route {
            ($($kind:ident => $handler:ident,)*) => {
                match method {
                    $(request::$kind::METHOD => {
                        call::<request::$kind>(parameters, |it| self.$handler(it))
                    })*
                    _ => Err(error(ErrorCode::MethodNotFound, format!("no method {method}"))),
                }
            };
        }
        route! {
            CodeActionRequest => code_actions,
            Completion => completion,
            DocumentHighlightRequest => highlights,
            DocumentSymbolRequest => symbols,
            GotoDefinition => definition,
            HoverRequest => hover,
            PrepareRenameRequest => prepare_rename,
            References => references,
            Rename => rename,
            SemanticTokensFullRequest => semantic_tokens,
        }
    }

    /// For a document that is closed, gives the message that clears its diagnostics.
    fn take_notice(
        &mut self,
        Notification { method, params }: Notification,
    ) -> serde_json::Result<Option<PublishDiagnosticsParams>> {
        fn read<N: NotificationKind>(parameters: Value) -> serde_json::Result<N::Params> {
            serde_json::from_value(parameters)
        }
        match &*method {
            DidOpenTextDocument::METHOD => {
                self.documents.open(read::<DidOpenTextDocument>(params)?.text_document);
            }
            DidChangeTextDocument::METHOD => {
                self.documents.change(read::<DidChangeTextDocument>(params)?);
            }
            DidCloseTextDocument::METHOD => {
                let uri = read::<DidCloseTextDocument>(params)?.text_document.uri;
                self.documents.close(&uri);
                return Ok(Some(PublishDiagnosticsParams::new(uri, Vec::new(), None)));
            }
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => {
                self.documents.project.forget()
            }
            _ => {}
        }
        Ok(None)
    }
}
