//! Diagnostics and their quick fixes.

use gridlog::Severity;
use gridlog::analysis::{Lines, Problem};
use itertools::Itertools;
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, CodeActionResponse,
    Diagnostic, DiagnosticSeverity, PublishDiagnosticsParams, TextEdit,
};

use super::documents::Documents;
use super::{Reply, Server, convert};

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
    /// The diagnostics that the editor has yet to be told of. This comes before any request, so it
    /// is the first to ask for each analysis.
    pub(super) fn changed_diagnostics(&self) -> Vec<PublishDiagnosticsParams> {
        let Documents { open, project } = &self.documents;
        let changed = open.iter().filter(|document| !project.is_analysed(&document.name));
        let messages = changed.filter_map(|document| {
            let view = self.view(&document.uri)?;
            let problems = view.analysis.problems_in(&document.name);
            let diagnostics = problems.map(|problem| diagnostic(&view.lines, problem)).collect();
            let (uri, version) = (document.uri.clone(), Some(document.version));
            Some(PublishDiagnosticsParams { uri, diagnostics, version })
        });
        messages.collect()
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
        for problem in view.analysis.problems_in(&view.document.name) {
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
