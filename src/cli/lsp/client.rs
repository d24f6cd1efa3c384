//! What the editor can do, and what the server offers it.

use gridlog::analysis::Unit;
use lsp_types::{
    CodeActionProviderCapability, CompletionOptions, InitializeParams, InitializeResult,
    MarkupKind, OneOf, PositionEncodingKind, RenameOptions, SemanticTokensFullOptions,
    SemanticTokensOptions, ServerCapabilities, ServerInfo, TextDocumentSyncKind,
    TextDocumentSyncOptions,
};

pub struct Client {
    pub unit: Unit,
    pub reads_markdown: bool,
    pub nests_symbols: bool,
}

const ENCODINGS: [(PositionEncodingKind, Unit); 3] = [
    (PositionEncodingKind::UTF8, Unit::Byte),
    (PositionEncodingKind::UTF16, Unit::Utf16),
    (PositionEncodingKind::UTF32, Unit::Character),
];

impl Client {
    pub fn new(InitializeParams { capabilities, .. }: &InitializeParams) -> Client {
        let general = capabilities.general.iter();
        let mut encodings = general.flat_map(|general| general.position_encodings.iter().flatten());
        let known = |wanted| ENCODINGS.into_iter().find(|(encoding, _)| encoding == wanted);
        let text = capabilities.text_document.clone().unwrap_or_default();
        let formats = text.hover.and_then(|hover| hover.content_format).unwrap_or_default();
        let nests = text.document_symbol.and_then(|it| it.hierarchical_document_symbol_support);
        Client {
            unit: encodings.find_map(known).map_or(Unit::Utf16, |(_, unit)| unit),
            reads_markdown: formats.contains(&MarkupKind::Markdown),
            nests_symbols: nests.unwrap_or(false),
        }
    }

    pub fn offer(&self) -> InitializeResult {
        let encoding = ENCODINGS.into_iter().find(|&(_, unit)| unit == self.unit);
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::FULL),
            save: Some(true.into()),
            ..Default::default()
        };
        let tokens = SemanticTokensOptions {
            legend: super::reading::legend(),
            full: Some(SemanticTokensFullOptions::Bool(true)),
            ..Default::default()
        };
        let work_done_progress_options = Default::default();
        let rename = RenameOptions { prepare_provider: Some(true), work_done_progress_options };
        let capabilities = ServerCapabilities {
            position_encoding: encoding.map(|(encoding, _)| encoding),
            text_document_sync: Some(sync.into()),
            code_action_provider: Some(CodeActionProviderCapability::Simple(true)),
            completion_provider: Some(CompletionOptions::default()),
            definition_provider: Some(OneOf::Left(true)),
            document_highlight_provider: Some(OneOf::Left(true)),
            document_symbol_provider: Some(OneOf::Left(true)),
            hover_provider: Some(true.into()),
            references_provider: Some(OneOf::Left(true)),
            rename_provider: Some(OneOf::Right(rename)),
            semantic_tokens_provider: Some(tokens.into()),
            ..Default::default()
        };
        let version = Some(env!("CARGO_PKG_VERSION").to_owned());
        let server_info = Some(ServerInfo { name: "gridlog".to_owned(), version });
        InitializeResult { capabilities, server_info }
    }
}
