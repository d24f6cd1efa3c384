//! Diagnostics and their quick fixes.

use gridlog::Severity;
use gridlog::analysis::Problem;
use itertools::Itertools;
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, CodeActionResponse,
    Diagnostic, DiagnosticSeverity, PublishDiagnosticsParams, TextEdit,
};

use super::documents::problems_in;
use super::{Reply, Server, convert};
use crate::lines::Lines;

fn diagnostic(lines: &Lines, problem: &Problem) -> Diagnostic {
    let range = problem.place.as_ref().map(|place| convert::range(lines, &place.range));
    Diagnostic {
        range: range.unwrap_or_default(),
        severity: Some(match problem.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            _ => DiagnosticSeverity::WARNING,
        }),
        source: Some("gridlog".to_owned()),
        message: [&problem.message].into_iter().chain(&problem.advice).join("\n- "),
        ..Diagnostic::default()
    }
}

impl Server {
    /// The diagnostics of each document that the editor has yet to be told of.
    pub(super) fn changed_diagnostics(&mut self) -> Vec<PublishDiagnosticsParams> {
        let changed = self.documents.open.iter().filter(|document| !document.is_published);
        let messages = changed.filter_map(|document| {
            let view = self.view(&document.uri)?;
            let problems = problems_in(view.analysis, &document.name);
            let diagnostics = problems.map(|problem| diagnostic(&view.lines, problem)).collect();
            let (uri, version) = (document.uri.clone(), Some(document.version));
            Some(PublishDiagnosticsParams { uri, diagnostics, version })
        });
        let messages = messages.collect();
        self.documents.open.iter_mut().for_each(|document| document.is_published = true);
        messages
    }

    /// The fixes for the problems on the lines of a range.
    pub(super) fn code_actions(
        &self,
        CodeActionParams { text_document, range, context, .. }: CodeActionParams,
    ) -> Reply<Option<CodeActionResponse>> {
        let is_wanted = context.only.is_none_or(|kinds| kinds.contains(&CodeActionKind::QUICKFIX));
        let Some(view) = self.view(&text_document.uri).filter(|_| is_wanted) else {
            return Ok(None);
        };
        let mut actions = Vec::new();
        for problem in problems_in(view.analysis, &view.document.name) {
            let diagnostic = diagnostic(&view.lines, problem);
            let marked = diagnostic.range;
            if marked.end.line < range.start.line || range.end.line < marked.start.line {
                continue;
            }
            actions.extend(problem.fixes.iter().map(|fix| {
                let edits = fix.edits.iter().map(|edit| {
                    let range = convert::range(&view.lines, &edit.place.range);
                    (text_document.uri.clone(), TextEdit::new(range, edit.text.clone()))
                });
                CodeActionOrCommand::CodeAction(CodeAction {
                    title: fix.title.clone(),
                    kind: Some(CodeActionKind::QUICKFIX),
                    diagnostics: Some(vec![diagnostic.clone()]),
                    edit: Some(convert::workspace_edit(edits)),
                    ..CodeAction::default()
                })
            }));
        }
        Ok(Some(actions))
    }
}
