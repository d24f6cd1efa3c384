//! A tree as a graph for Graphviz, with a cluster around each side search.

use std::fmt::Write;

use itertools::Itertools;

use super::figure::{Figure, Kind, Shape};
use super::lines::Line;

const PREAMBLE: &str = r##"digraph search_tree {
  graph [ordering=out, nodesep=0.35, ranksep=0.3, pad=0.2, fontname="monospace", fontsize=11];
  node [shape=box, style="rounded,filled", fillcolor="#f6f8fa", color="#b7bfc8", height=0.3,
        fontname="monospace", fontsize=12];
  edge [arrowhead=none, color="#59636e", fontcolor="#0a50a1", fontname="monospace", fontsize=11];
"##;

pub fn write(figure: &Figure) -> String {
    let mut text = PREAMBLE.to_owned();
    write_nodes(&mut text, &figure.shapes);
    for (index, shape) in figure.shapes.iter().enumerate() {
        if let Some(parent) = shape.parent {
            let (label, style) = (edge_label(shape), edge_style(shape));
            _ = writeln!(text, r#"  n{parent} -> n{index} [label="{label}"{style}];"#);
        }
    }
    // A cluster would inherit the label if it came earlier.
    let key =
        figure.key_lines().map(|line| format!("\"{}\\l\"", escape(&line.text))).join("\n    + ");
    if !key.is_empty() {
        _ = writeln!(text, "  labeljust=l;\n  label=\"\\l\"\n    + {key};");
    }
    text + "}\n"
}

fn write_nodes(text: &mut String, shapes: &[Shape]) {
    // A cluster closes at the first shape whose parent comes before the cluster's root.
    let mut clusters: Vec<usize> = Vec::new();
    for (index, shape) in shapes.iter().enumerate() {
        while clusters.pop_if(|root| shape.parent < Some(*root)).is_some() {
            *text += "  }\n";
        }
        if shape.edge.is_side {
            clusters.push(index);
            _ = writeln!(text, "  subgraph cluster_{index} {{");
            *text += "  graph [style=\"rounded,dashed\", color=\"#8c82c4\"];\n";
        }
        let lines = shape.lines().into_iter().chain(shape.remark_lines());
        let label = lines.map(|line| escape(&line.text)).join("\\n");
        _ = writeln!(text, r#"  n{index} [label="{label}"{}];"#, node_style(shape.kind));
    }
    *text += &"  }\n".repeat(clusters.len());
}

fn node_style(kind: Kind) -> &'static str {
    match kind {
        Kind::Goals => "",
        Kind::Success => r##", fillcolor="#e2f7e6", color="#4aa564", fontcolor="#116329""##,
        Kind::Failure => r##", shape=plaintext, style="", fontcolor="#b3261e""##,
        Kind::Cut => r##", shape=plaintext, style="", fontcolor="#8a5300""##,
        Kind::More | Kind::Folded => r##", shape=plaintext, style="", fontcolor="#59636e""##,
    }
}

fn edge_label(shape: &Shape) -> String {
    let number = shape.edge.clause.map(|number| format!("({number})"));
    let texts = shape.edge.lines().into_iter().map(|Line { text, .. }| escape(&text));
    number.into_iter().chain(texts).map(|text| format!(" {text} \\l")).collect()
}

fn edge_style(shape: &Shape) -> &'static str {
    match shape.kind {
        _ if shape.edge.is_side => r##", style=dashed, color="#8c82c4""##,
        Kind::Cut => r##", style=dashed, color="#8a5300", arrowhead=teetee"##,
        Kind::More => ", style=dotted",
        _ => "",
    }
}

/// Graphviz reads entities even in a quoted label.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
