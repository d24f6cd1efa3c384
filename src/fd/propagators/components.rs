//! The strongly connected components of a graph, by Tarjan's method without recursion.

/// A larger graph is not built, as one run on it would take too long and too much memory.
pub const MOST_ARCS: u64 = 1 << 22;

/// Gives each of `count` nodes a number, which it shares with just the nodes on a cycle with it.
pub fn components<'a>(count: usize, successors: impl Fn(usize) -> &'a [usize]) -> Vec<usize> {
    const NONE: usize = usize::MAX;
    let mut component = vec![NONE; count];
    // Where each node came in the search, and the earliest unfinished node that it reaches.
    let mut order = vec![NONE; count];
    let mut earliest = vec![NONE; count];
    let mut unfinished = Vec::new();
    let mut visited = 0;
    let mut path = Vec::new();
    for root in 0..count {
        if order[root] == NONE {
            path.push((root, successors(root).iter()));
        }
        while let Some((node, unexplored)) = path.last_mut() {
            let node = *node;
            if order[node] == NONE {
                (order[node], earliest[node]) = (visited, visited);
                visited += 1;
                unfinished.push(node);
            }
            match unexplored.next() {
                Some(&next) if order[next] == NONE => path.push((next, successors(next).iter())),
                Some(&next) if component[next] == NONE => {
                    earliest[node] = earliest[node].min(order[next]);
                }
                Some(_) => {}
                None => {
                    path.pop();
                    if earliest[node] == order[node] {
                        while let Some(last) = unfinished.pop_if(|last| order[*last] >= order[node])
                        {
                            component[last] = node;
                        }
                    } else if let Some(&(parent, _)) = path.last() {
                        earliest[parent] = earliest[parent].min(earliest[node]);
                    }
                }
            }
        }
    }
    component
}
