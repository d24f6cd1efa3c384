//! Definitions, references and renaming, which reach across files.

use gridlog::toplevel;
use itertools::Itertools;
use lsp_server::ErrorCode;
use lsp_types::{
    DocumentHighlight, DocumentHighlightParams, GotoDefinitionParams, GotoDefinitionResponse,
    Location, PrepareRenameResponse, ReferenceParams, RenameParams, TextDocumentPositionParams,
    TextEdit, WorkspaceEdit,
};

use super::{Reply, Server, convert, error, names};

fn failed(cause: impl ToString) -> lsp_server::ResponseError {
    error(ErrorCode::RequestFailed, cause)
}

impl Server {
    fn location(&self, toplevel::Location { file, ends }: toplevel::Location) -> Reply<Location> {
        let open = self.documents.open.iter().find(|document| document.name == file);
        let uri = open.map_or_else(|| names::uri_for(&file), |document| Ok(document.uri.clone()));
        Ok(Location::new(uri.map_err(failed)?, convert::between(ends)))
    }

    pub(super) fn definition(
        &self,
        parameters: GotoDefinitionParams,
    ) -> Reply<Option<GotoDefinitionResponse>> {
        let Some((view, offset)) = self.cursor(&parameters.text_document_position_params) else {
            return Ok(None);
        };
        let found = self.documents.project.definition(&view.document.name, offset);
        found.map(|it| Ok(self.location(it)?.into())).transpose()
    }

    pub(super) fn references(&self, parameters: ReferenceParams) -> Reply<Option<Vec<Location>>> {
        let Some((view, offset)) = self.cursor(&parameters.text_document_position) else {
            return Ok(None);
        };
        let with_definition = parameters.context.include_declaration;
        let found = self.documents.project.references(&view.document.name, offset, with_definition);
        found.into_iter().map(|it| self.location(it)).try_collect().map(Some)
    }

    pub(super) fn highlights(
        &self,
        parameters: DocumentHighlightParams,
    ) -> Reply<Option<Vec<DocumentHighlight>>> {
        Ok(self.cursor(&parameters.text_document_position_params).map(|(view, offset)| {
            let places = view.analysis.references(&view.document.name, offset).into_iter();
            let here = places.filter(|place| place.file == view.document.name);
            let ranges = here.map(|place| convert::range(&view.lines, &place.range));
            ranges.map(|range| DocumentHighlight { range, kind: None }).collect()
        }))
    }

    pub(super) fn prepare_rename(
        &self,
        parameters: TextDocumentPositionParams,
    ) -> Reply<Option<PrepareRenameResponse>> {
        let Some((view, offset)) = self.cursor(&parameters) else {
            return Ok(None);
        };
        let range = view.analysis.renameable(&view.document.name, offset).map_err(failed)?;
        Ok(Some(PrepareRenameResponse::Range(convert::range(&view.lines, &range))))
    }

    pub(super) fn rename(&self, parameters: RenameParams) -> Reply<Option<WorkspaceEdit>> {
        let Some((view, offset)) = self.cursor(&parameters.text_document_position) else {
            return Ok(None);
        };
        let name = &parameters.new_name;
        let found = self.documents.project.rename(&view.document.name, offset, name);
        let found: Vec<_> =
            found.map_err(failed)?.into_iter().map(|it| self.location(it)).try_collect()?;
        let edits = found.into_iter().map(|it| (it.uri, TextEdit::new(it.range, name.clone())));
        Ok(Some(convert::workspace_edit(edits)))
    }
}
