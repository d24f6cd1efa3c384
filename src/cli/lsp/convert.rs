//! The protocol's positions and edits.

use std::ops::Range;

use gridlog::analysis::Lines;
use lsp_types::{Position, TextEdit, Uri, WorkspaceEdit};

pub fn offset(lines: &Lines, position: Position) -> usize {
    lines.offset(position.line as usize, position.character as usize)
}

pub fn range(lines: &Lines, range: &Range<usize>) -> lsp_types::Range {
    between(lines.ends(range))
}

pub fn between(ends: [(usize, usize); 2]) -> lsp_types::Range {
    let [start, end] = ends.map(|(line, column)| Position::new(line as u32, column as u32));
    lsp_types::Range { start, end }
}

#[expect(clippy::mutable_key_type, reason = "the protocol's own type has URIs for keys")]
pub fn workspace_edit(edits: impl Iterator<Item = (Uri, TextEdit)>) -> WorkspaceEdit {
    let changes = itertools::Itertools::into_group_map(edits);
    WorkspaceEdit::new(changes)
}
