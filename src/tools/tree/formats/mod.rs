//! The formats in which a tree is drawn, a file each.
//!
//! JSON gives the nodes as they are. The others draw a `figure`, so they agree on what is shown.
//! A tree may be thousands of nodes deep, so nothing here recurses.

mod dot;
mod figure;
mod json;
mod latex;
mod lines;
mod svg;
mod text;
mod tidy;

use super::Tree;
use figure::Figure;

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
    pub fn render(&self, format: Format, width: usize) -> String {
        match format {
            Format::Text => text::write(&Figure::of(self), width),
            Format::Svg => svg::write(&Figure::of(self)),
            Format::Dot => dot::write(&Figure::of(self)),
            Format::Latex => latex::write(&Figure::of(self)),
            Format::Json => self.to_json() + "\n",
        }
    }

    /// The root node as JSON on one line, or `null` if there is none.
    ///
    /// It is text because `serde_json` recurses on the depth of a value.
    pub fn to_json(&self) -> String {
        json::write(self)
    }
}

#[cfg(test)]
mod tests {
    use super::Format;
    use crate::tools::tree::{Node, Tree};

    #[test]
    fn every_format_draws_a_tree_that_is_too_deep_to_recurse_on() {
        const DEPTH: usize = 20_000;
        let node = |id: usize| {
            let below = Vec::from_iter((id < DEPTH).then_some(id + 1));
            let (children, subtrees) = if id % 7 == 3 { (vec![], below) } else { (below, vec![]) };
            let goals = vec![format!("step({id})")];
            Node { parent: id.checked_sub(1), goals, children, subtrees, ..Node::default() }
        };
        let tree = Tree { nodes: (0..=DEPTH).map(node).collect() };
        for format in [Format::Text, Format::Svg, Format::Dot, Format::Latex, Format::Json] {
            assert!(tree.render(format, 80).contains("step(20000)"), "{format:?}");
        }
    }
}
