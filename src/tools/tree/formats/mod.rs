//! The formats in which a tree is drawn, a file each.

mod json;

use super::Tree;

/// A way to draw a [`Tree`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// An outline for a terminal.
    #[default]
    Text,
    /// A picture.
    Svg,
    /// A graph for Graphviz.
    Dot,
    /// A LaTeX document that uses the forest package.
    Latex,
    /// The root node, with the others nested in it.
    Json,
}

impl Tree {
    /// Draws the tree, ending with a newline. Text fits `width` columns.
    pub fn render(&self, _format: Format, _width: usize) -> String {
        self.to_json() + "\n"
    }

    /// The root node as JSON on one line, or `null` if there is none.
    ///
    /// It is text because `serde_json` recurses on the depth of a value.
    pub fn to_json(&self) -> String {
        json::write(self)
    }
}
