//! A tree as nested JSON objects.

use serde_json::{Map, Value, json};

use crate::tools::tree::{Node, NodeId, Place, Tree};

enum Piece {
    Node(NodeId),
    Text(&'static str),
}

/// It is built as text, because `serde_json` recurses on the depth of a value.
pub fn write(tree: &Tree) -> String {
    if tree.nodes.is_empty() {
        return Value::Null.to_string();
    }
    let (mut text, mut pending) = (String::new(), vec![Piece::Node(0)]);
    while let Some(piece) = pending.pop() {
        match piece {
            Piece::Text(piece) => text += piece,
            Piece::Node(id) => {
                let node = &tree.nodes[id];
                text += &own_keys(node).to_string();
                // The object stays open for the nodes below it.
                text.pop();
                pending.push(Piece::Text("}"));
                push_array(&mut pending, r#","children":["#, &node.children);
                if !node.subtrees.is_empty() {
                    push_array(&mut pending, r#","subtrees":["#, &node.subtrees);
                }
            }
        }
    }
    text
}

fn push_array(pending: &mut Vec<Piece>, opening: &'static str, ids: &[NodeId]) {
    pending.push(Piece::Text("]"));
    for (index, &id) in ids.iter().enumerate().rev() {
        pending.push(Piece::Node(id));
        pending.extend((index > 0).then_some(Piece::Text(",")));
    }
    pending.push(Piece::Text(opening));
}

fn own_keys(node: &Node) -> Value {
    let clause = node.clause.as_ref().map(|clause| {
        let keys = [("number", Some(json!(clause.number))), ("text", Some(json!(clause.text)))];
        object(keys.into_iter().chain(place_keys(&clause.place)))
    });
    let list = |items: &[String]| (!items.is_empty()).then(|| json!(items));
    let keys = [
        ("goals", Some(json!(node.goals))),
        ("status", Some(json!(node.status.into_str()))),
        ("input", node.input.as_deref().map(Value::from)),
        ("clause", clause),
        ("branch", node.branch.as_deref().map(Value::from)),
        ("bindings", list(&node.bindings)),
        ("note", node.note.as_deref().map(Value::from)),
        ("answer", list(&node.answer)),
        ("folded", node.is_folded.then_some(json!(true))),
    ];
    object(keys.into_iter().chain(place_keys(&node.place)))
}

fn place_keys(place: &Option<Place>) -> [(&'static str, Option<Value>); 2] {
    let place = place.as_ref();
    [("file", place.map(|place| json!(place.file))), ("line", place.map(|place| json!(place.line)))]
}

/// An object with those of the keys that have a value.
fn object(keys: impl Iterator<Item = (&'static str, Option<Value>)>) -> Value {
    let present = keys.filter_map(|(key, value)| Some((key.to_owned(), value?)));
    Value::Object(present.collect::<Map<_, _>>())
}
