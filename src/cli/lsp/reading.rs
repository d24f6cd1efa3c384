//! What helps with one document: hover, completion, the outline and colours.

use gridlog::analysis::{Analysis, BUNDLED_PREFIX, CompletionKind, Lines, SectionKind, TokenClass};
use itertools::Itertools;
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionItemLabelDetails, CompletionParams,
    CompletionResponse, DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse,
    Documentation, Hover, HoverContents, HoverParams, Location, MarkupContent, MarkupKind,
    SemanticToken, SemanticTokenModifier, SemanticTokenType, SemanticTokens, SemanticTokensLegend,
    SemanticTokensParams, SemanticTokensResult, SymbolInformation, SymbolKind,
    TextDocumentPositionParams, TextEdit, Uri,
};

use super::documents::Document;
use super::{Reply, Server, convert};

/// An open document and what is known of it.
pub struct View<'a> {
    pub document: &'a Document,
    pub analysis: &'a Analysis,
    pub lines: Lines<'a>,
}

/// The colour of each class, and the bits of its modifiers. The other classes have none.
const COLOURS: [(TokenClass, SemanticTokenType, u32); 10] = [
    (TokenClass::Comment, SemanticTokenType::COMMENT, 0),
    (TokenClass::Variable, SemanticTokenType::VARIABLE, 0),
    (TokenClass::Number, SemanticTokenType::NUMBER, 0),
    (TokenClass::String, SemanticTokenType::STRING, 0),
    (TokenClass::Atom, SemanticTokenType::ENUM_MEMBER, 0),
    (TokenClass::Operator, SemanticTokenType::OPERATOR, 0),
    (TokenClass::Control, SemanticTokenType::KEYWORD, 0),
    (TokenClass::Predicate, SemanticTokenType::FUNCTION, 0),
    (TokenClass::Head, SemanticTokenType::FUNCTION, 0b01),
    (TokenClass::Builtin, SemanticTokenType::FUNCTION, 0b10),
];

pub fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend {
        token_types: COLOURS.into_iter().map(|(_, kind, _)| kind).dedup().collect(),
        token_modifiers: vec![
            SemanticTokenModifier::DEFINITION,
            SemanticTokenModifier::DEFAULT_LIBRARY,
        ],
    }
}

/// Keeps a comment's own words from being read as Markdown.
fn escaped(text: &str) -> String {
    let is_markup = |character| "\\`*_[]<>#|~&".contains(character);
    text.chars().flat_map(|it| is_markup(it).then_some('\\').into_iter().chain([it])).collect()
}

impl Server {
    pub(super) fn view(&self, uri: &Uri) -> Option<View<'_>> {
        let document = self.documents.get(uri)?;
        let analysis = self.documents.project.analysis(&document.name)?;
        let lines = Lines::new(analysis.text(&document.name)?, self.client.unit);
        Some(View { document, analysis, lines })
    }

    /// The same with the offset of a position.
    pub(super) fn cursor(&self, at: &TextDocumentPositionParams) -> Option<(View<'_>, usize)> {
        let view = self.view(&at.text_document.uri)?;
        let offset = convert::offset(&view.lines, at.position);
        Some((view, offset))
    }

    pub(super) fn hover(&self, parameters: HoverParams) -> Reply<Option<Hover>> {
        Ok(self.cursor(&parameters.text_document_position_params).and_then(|(view, offset)| {
            let hover = view.analysis.hover(&view.document.name, offset)?;
            let modes = hover.modes.join("\n");
            let file =
                hover.file.filter(|file| *file != view.document.name && *file != hover.title);
            let origin = match file.as_ref().map(|it| (it, it.strip_prefix(BUNDLED_PREFIX))) {
                Some((_, Some(path))) => format!("{}, in the bundled {path}", hover.title),
                Some((file, None)) => format!("{}, in {file}", hover.title),
                None => hover.title,
            };
            let (kind, parts) = if self.client.reads_markdown {
                let code =
                    if modes.is_empty() { modes } else { format!("```prolog\n{modes}\n```") };
                (MarkupKind::Markdown, [code, escaped(&hover.text), escaped(&origin)])
            } else {
                (MarkupKind::PlainText, [modes, hover.text, origin])
            };
            let value = parts.iter().filter(|part| !part.is_empty()).join("\n\n");
            let range = Some(convert::range(&view.lines, &hover.range));
            Some(Hover { contents: HoverContents::Markup(MarkupContent { kind, value }), range })
        }))
    }

    pub(super) fn completion(
        &self,
        parameters: CompletionParams,
    ) -> Reply<Option<CompletionResponse>> {
        let Some((view, offset)) = self.cursor(&parameters.text_document_position) else {
            return Ok(None);
        };
        let completions = view.analysis.completions(&view.document.name, offset);
        let range = convert::range(&view.lines, &completions.range);
        let filled = |text: String| (!text.is_empty()).then_some(text);
        let items = completions.items.into_iter().enumerate().map(|(rank, item)| CompletionItem {
            kind: Some(match item.kind {
                CompletionKind::Variable => CompletionItemKind::VARIABLE,
                CompletionKind::Atom => CompletionItemKind::CONSTANT,
                CompletionKind::Library => CompletionItemKind::MODULE,
                _ => CompletionItemKind::FUNCTION,
            }),
            label_details: item.arity.map(|arity| CompletionItemLabelDetails {
                detail: Some(format!("/{arity}")),
                description: None,
            }),
            detail: filled(item.detail),
            documentation: filled(item.text).map(Documentation::String),
            sort_text: Some(format!("{rank:06}")),
            text_edit: Some(TextEdit::new(range, item.name.clone()).into()),
            label: item.name,
            ..CompletionItem::default()
        });
        Ok(Some(CompletionResponse::Array(items.collect())))
    }

    #[expect(deprecated, reason = "the protocol's types cannot be built without such a field")]
    pub(super) fn symbols(
        &self,
        parameters: DocumentSymbolParams,
    ) -> Reply<Option<DocumentSymbolResponse>> {
        let Some(view) = self.view(&parameters.text_document.uri) else {
            return Ok(None);
        };
        let sections = view.analysis.outline(&view.document.name).into_iter();
        let symbols = sections.map(|section| DocumentSymbol {
            kind: match section.kind {
                SectionKind::Test => SymbolKind::EVENT,
                _ => SymbolKind::FUNCTION,
            },
            detail: (section.clauses > 1).then(|| format!("{} clauses", section.clauses)),
            range: convert::range(&view.lines, &section.range),
            selection_range: convert::range(&view.lines, &section.name),
            name: section.title,
            children: None,
            tags: None,
            deprecated: None,
        });
        let flatten = |DocumentSymbol { name, kind, range, tags, deprecated, .. }| {
            let location = Location::new(view.document.uri.clone(), range);
            SymbolInformation { name, kind, location, tags, deprecated, container_name: None }
        };
        Ok(Some(match self.client.nests_symbols {
            true => DocumentSymbolResponse::Nested(symbols.collect()),
            false => DocumentSymbolResponse::Flat(symbols.map(flatten).collect()),
        }))
    }

    pub(super) fn semantic_tokens(
        &self,
        parameters: SemanticTokensParams,
    ) -> Reply<Option<SemanticTokensResult>> {
        let Some(View { document, analysis, lines }) = self.view(&parameters.text_document.uri)
        else {
            return Ok(None);
        };
        let kinds = legend().token_types;
        // Each token is placed from the start of the one before, and keeps to one line.
        let (mut data, mut last_line, mut last_start) = (Vec::new(), 0, 0);
        for token in analysis.tokens(&document.name) {
            let Some((_, kind, modifiers)) = COLOURS.into_iter().find(|it| it.0 == token.class)
            else {
                continue;
            };
            for number in lines.line_of(token.range.start)..=lines.line_of(token.range.end) {
                let line = lines.line(number);
                let part = line.start.max(token.range.start)..line.end.min(token.range.end);
                if part.is_empty() {
                    continue;
                }
                data.push(SemanticToken {
                    delta_line: (number - last_line) as u32,
                    delta_start: lines.width(last_start.max(line.start)..part.start) as u32,
                    length: lines.width(part.clone()) as u32,
                    token_type: kinds.iter().take_while(|&other| *other != kind).count() as u32,
                    token_modifiers_bitset: modifiers,
                });
                (last_line, last_start) = (number, part.start);
            }
        }
        Ok(Some(SemanticTokens { result_id: None, data }.into()))
    }
}
