//! The protocol's positions and edits.

use std::ops::Range;

use lsp_types::{Position, TextEdit, Uri, WorkspaceEdit};

use crate::lines::Lines;

pub fn offset(lines: &Lines, position: Position) -> usize {
    lines.offset(position.line as usize, position.character as usize)
}

pub fn range(lines: &Lines, range: &Range<usize>) -> lsp_types::Range {
    let [start, end] = [range.start, range.end].map(|offset| {
        let (line, column) = lines.position(offset);
        Position::new(line as u32, column as u32)
    });
    lsp_types::Range { start, end }
}

#[expect(clippy::mutable_key_type, reason = "the protocol's own type has URIs for keys")]
pub fn workspace_edit(edits: impl Iterator<Item = (Uri, TextEdit)>) -> WorkspaceEdit {
    let changes = itertools::Itertools::into_group_map(edits);
    WorkspaceEdit::new(changes)
}
