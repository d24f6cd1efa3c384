//! Definitions, references and renaming, which reach across files.

use gridlog::analysis::{Analysis, Place};
use itertools::Itertools;
use lsp_server::ErrorCode;
use lsp_types::{
    DocumentHighlight, DocumentHighlightParams, GotoDefinitionParams, GotoDefinitionResponse,
    Location, PrepareRenameResponse, ReferenceParams, RenameParams, TextDocumentPositionParams,
    TextEdit, WorkspaceEdit,
};

use super::reading::View;
use super::{Reply, Server, convert, error, names};
use crate::lines::Lines;

fn failed(cause: impl ToString) -> lsp_server::ResponseError {
    error(ErrorCode::RequestFailed, cause)
}

impl Server {
    fn locations(&self, analysis: &Analysis, places: Vec<Place>) -> Reply<Vec<Location>> {
        let mut locations = Vec::new();
        for (file, places) in &places.iter().chunk_by(|place| &place.file) {
            let open = self.documents.named(file).map(|document| document.uri.clone());
            let uri = open.map_or_else(|| names::uri_for(file), Ok).map_err(failed)?;
            let lines = Lines::new(analysis.text(file).unwrap_or_default(), self.client.unit);
            let ranges = places.map(|place| convert::range(&lines, &place.range));
            locations.extend(ranges.map(|range| Location::new(uri.clone(), range)));
        }
        Ok(locations)
    }

    /// Asks `find` about the name at an offset, in the document's own program and in every other
    /// that has the same definition.
    fn in_every_program(
        &self,
        view: &View,
        offset: usize,
        find: impl Fn(&Analysis, &str, usize) -> Reply<Vec<Place>>,
    ) -> Reply<Vec<Location>> {
        let (own, name) = (view.analysis, &view.document.name);
        let mut found = self.locations(own, find(own, name, offset)?)?;
        // Only a predicate is described, and a variable is named in no other file.
        let described = own.hover(name, offset).zip(own.definition(name, offset));
        if let Some((hover, definition)) = described {
            let word = own.text(name).unwrap_or_default()[hover.range].trim_matches('\'');
            for other in self.documents.programs_with(word, view.document) {
                let (file, start) = (&definition.file, definition.range.start);
                if other.definition(file, start).as_ref() == Some(&definition) {
                    found.extend(self.locations(&other, find(&other, file, start)?)?);
                }
            }
        }
        let key =
            |it: &Location| (it.uri.to_string(), it.range.start.line, it.range.start.character);
        Ok(found.into_iter().unique_by(key).collect())
    }

    pub(super) fn definition(
        &self,
        parameters: GotoDefinitionParams,
    ) -> Reply<Option<GotoDefinitionResponse>> {
        let Some((view, offset)) = self.cursor(&parameters.text_document_position_params) else {
            return Ok(None);
        };
        let place = view.analysis.definition(&view.document.name, offset);
        Ok(self.locations(view.analysis, Vec::from_iter(place))?.pop().map(Into::into))
    }

    pub(super) fn references(&self, parameters: ReferenceParams) -> Reply<Option<Vec<Location>>> {
        let Some((view, offset)) = self.cursor(&parameters.text_document_position) else {
            return Ok(None);
        };
        let definition = view.analysis.definition(&view.document.name, offset);
        let left_out = definition.filter(|_| !parameters.context.include_declaration);
        let found = self.in_every_program(&view, offset, |analysis, file, offset| {
            let places = analysis.references(file, offset).into_iter();
            Ok(places.filter(|place| Some(place) != left_out.as_ref()).collect())
        });
        found.map(Some)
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
        let found = self.in_every_program(&view, offset, |analysis, file, offset| {
            let edits = analysis.rename(file, offset, name).map_err(failed)?;
            Ok(edits.into_iter().map(|edit| edit.place).collect())
        })?;
        let edits = found.into_iter().map(|it| (it.uri, TextEdit::new(it.range, name.clone())));
        Ok(Some(convert::workspace_edit(edits)))
    }
}
