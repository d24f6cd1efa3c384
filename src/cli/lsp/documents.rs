//! The editor's open documents, by which the project's texts are known to it.

use gridlog::analysis::Unit;
use gridlog::toplevel::Project;
use itertools::Itertools;
use lsp_types::{DidChangeTextDocumentParams, InitializeParams, TextDocumentItem, Uri};

use super::names;

pub struct Document {
    pub uri: Uri,
    /// What the project calls it.
    pub name: String,
    pub version: i32,
}

pub struct Documents {
    pub open: Vec<Document>,
    pub project: Project,
}

impl Documents {
    pub fn new(parameters: &InitializeParams, unit: Unit, is_bare: bool) -> Documents {
        let folders = parameters.workspace_folders.iter().flatten().map(|folder| &folder.uri);
        #[expect(deprecated, reason = "older editors send only this")]
        let folders = folders.chain(&parameters.root_uri).filter_map(names::path_of).unique();
        Documents { open: Vec::new(), project: Project::new(folders.collect(), unit, is_bare) }
    }

    pub fn get(&self, uri: &Uri) -> Option<&Document> {
        self.open.iter().find(|document| document.uri == *uri)
    }

    pub fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        self.close(&uri);
        let name = names::name_of(&uri);
        self.project.open(&name, text);
        self.open.push(Document { uri, name, version });
    }

    pub fn close(&mut self, uri: &Uri) {
        self.open.retain(|document| document.uri != *uri);
        self.project.close(&names::name_of(uri));
    }

    pub fn change(&mut self, parameters: DidChangeTextDocumentParams) {
        let uri = &parameters.text_document.uri;
        let Some(document) = self.open.iter_mut().find(|document| document.uri == *uri) else {
            return;
        };
        document.version = parameters.text_document.version;
        for change in parameters.content_changes {
            let ends = change.range.map(|range| {
                [range.start, range.end].map(|at| (at.line as usize, at.character as usize))
            });
            self.project.change(&document.name, ends, &change.text);
        }
    }
}
