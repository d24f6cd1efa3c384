// Where the nodes of a tree go. Each layout gives the middle of every node that it shows.

/* exported tidyLayout, pathLayout */

const NODE_GAP = 8;

/**
 * The whole tree, with each subtree as close to its neighbour as their outlines allow.
 * @param {Branch[]} branches Parents come before their children.
 * @param {(branch: Branch) => number} widthOf
 */
function tidyLayout(branches, widthOf) {
  /** @type {Map<Branch, number[][]>} The left and the right edge of each level of a subtree. */
  const outlines = new Map();
  /** @type {Map<Branch, number>} */
  const places = new Map();
  for (const branch of branches.toReversed()) {
    /** @type {number[][]} */
    const levels = [];
    const offsets = branch.children.map((child) => {
      const own = outlines.get(child) ?? [];
      outlines.delete(child);
      const overlaps = own.slice(0, levels.length).map(([left], at) => levels[at][1] - left);
      const offset = levels.length > 0 ? Math.max(...overlaps) + NODE_GAP : 0;
      own.forEach(([left, right], at) => {
        levels[at] = [levels[at]?.[0] ?? left + offset, right + offset];
      });
      return offset;
    });
    const [middle, half] = [(offsets.at(-1) ?? 0) / 2, widthOf(branch) / 2];
    branch.children.forEach((child, at) => places.set(child, offsets[at] - middle));
    outlines.set(branch, [[-half, half], ...levels.map((edges) => edges.map((x) => x - middle))]);
  }
  for (const branch of branches) {
    const above = branch.parent ? places.get(branch.parent) : 0;
    places.set(branch, (places.get(branch) ?? 0) + (above ?? 0));
  }
  return places;
}

/**
 * A path and the alternatives to each node on it. Every row is centred, so nothing moves sideways
 * as the search goes up and down. A row that is too wide is shown a page at a time.
 * @param {Branch[]} path
 * @param {(branch: Branch) => number} widthOf
 * @param {number} room
 */
function pathLayout(path, widthOf, room) {
  const places = new Map([[path[0], 0]]);
  for (const [depth, { children }] of path.entries()) {
    const wanted = path[depth + 1] ?? children[0];
    /** @type {Branch[]} */
    let page = [];
    let width = 0;
    for (const child of children) {
      if (page.length > 0 && width + widthOf(child) > room) {
        if (page.includes(wanted)) {
          break;
        }
        [page, width] = [[], 0];
      }
      page.push(child);
      width += widthOf(child) + NODE_GAP;
    }
    let left = (NODE_GAP - width) / 2;
    for (const child of page) {
      places.set(child, left + widthOf(child) / 2);
      left += widthOf(child) + NODE_GAP;
    }
  }
  return places;
}
