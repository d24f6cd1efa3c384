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
pub use lines::wrap;

impl Tree {
    /// Draws the tree in a format that `search_tree/2` names. Text fits `width` columns.
    pub fn render(&self, format: &str, width: usize) -> String {
        match format {
            "svg" => svg::write(&Figure::of(self)),
            "dot" => dot::write(&Figure::of(self)),
            "latex" => latex::write(&Figure::of(self)),
            "json" => json::write(self) + "\n",
            _ => text::write(&Figure::of(self), width),
        }
    }
}

#[cfg(test)]
mod tests {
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
        for format in ["text", "svg", "dot", "latex", "json"] {
            assert!(tree.render(format, 80).contains("step(20000)"), "{format}");
        }
    }
}
