//! A tidy layout for a tree whose nodes have sizes.
//!
//! Each subtree is laid out alone, and then put as near to its left sibling as their outlines
//! allow. A parent is centred over its children.

/// The least room between two subtrees.
const GAP: i64 = 20;

/// The room between a side search and its frame.
const PADDING: i64 = 10;

/// A slice of a node, which reaches so far to the left and to the right of the node's axis.
#[derive(Clone, Copy)]
pub struct Band {
    pub height: i64,
    pub left: i64,
    pub right: i64,
}

pub struct Block<'a> {
    /// From the top down.
    pub bands: [Band; 2],
    /// The height that is kept below it for the edges to its children.
    pub fan: i64,
    /// Each comes later than its parent, and those with frames come first.
    pub children: &'a [usize],
    /// Whether a frame goes around it and all that is below it.
    pub has_frame: bool,
}

/// Where a block goes.
#[derive(Clone, Copy, Default)]
pub struct Spot {
    pub axis: i64,
    pub top: i64,
    /// How far the whole subtree reaches from the axis, and how far down, with its frame.
    pub left: i64,
    pub right: i64,
    pub bottom: i64,
}

/// One side of a subtree's outline: how far out it reaches at each height.
#[derive(Default)]
struct Contour {
    /// Added to every reach, so that a contour moves in one step.
    offset: i64,
    /// The bottom and the reach of each stretch, the lowest first.
    stretches: Vec<(i64, i64)>,
}

#[derive(Default)]
struct Outline {
    left: Contour,
    right: Contour,
}

/// The root's axis and top are at zero.
pub fn lay_out(blocks: &[Block]) -> Vec<Spot> {
    let mut spots = vec![Spot::default(); blocks.len()];
    for (index, block) in blocks.iter().enumerate() {
        for &child in block.children {
            spots[child].top = spots[index].top + block.height() + block.fan;
        }
    }
    let mut outlines: Vec<Outline> = blocks.iter().map(|_| Outline::default()).collect();
    for index in (0..blocks.len()).rev() {
        let below = pack_children(blocks, index, &mut spots, &mut outlines);
        outlines[index] = crown(&blocks[index], index, &mut spots, below);
    }
    for (index, block) in blocks.iter().enumerate() {
        for &child in block.children {
            spots[child].axis += spots[index].axis;
        }
    }
    spots
}

/// Sets the axes of a block's children relative to its own, and gives their joint outline.
fn pack_children(
    blocks: &[Block],
    index: usize,
    spots: &mut [Spot],
    outlines: &mut [Outline],
) -> Outline {
    let (children, mut packed) = (blocks[index].children, Outline::default());
    for &child in children {
        let mut next = std::mem::take(&mut outlines[child]);
        spots[child].axis = packed.right.overlap(&next.left).map_or(0, |overlap| overlap + GAP);
        next.shift(spots[child].axis);
        packed =
            Outline { left: packed.left.over(next.left), right: next.right.over(packed.right) };
    }
    // The main line runs straight on, and side searches hang beside it.
    let first = children.iter().find(|&&child| !blocks[child].has_frame).or(children.first());
    if let (Some(&first), Some(&last)) = (first, children.last()) {
        let middle = (spots[first].axis + spots[last].axis) / 2;
        children.iter().for_each(|&child| spots[child].axis -= middle);
        packed.shift(-middle);
    }
    packed
}

/// Puts a block on top of its children's outline, and notes the extent of the whole.
fn crown(block: &Block, index: usize, spots: &mut [Spot], mut outline: Outline) -> Outline {
    let axes = || block.children.iter().map(|&child| spots[child].axis).chain([0]);
    let (left, right) = (-axes().min().unwrap_or(0), axes().max().unwrap_or(0));
    let fan = Band { height: block.fan, left, right };

    let mut spot = spots[index];
    spot.bottom = spot.top + block.height() + block.fan;
    let mut bottom = spot.bottom;
    for band in [&fan].into_iter().chain(block.bands.iter().rev()) {
        outline.push(bottom, band.left, band.right);
        (spot.left, spot.right) = (spot.left.max(band.left), spot.right.max(band.right));
        bottom -= band.height;
    }
    for child in block.children.iter().map(|&child| spots[child]) {
        spot.left = spot.left.max(child.left - child.axis);
        spot.right = spot.right.max(child.right + child.axis);
        spot.bottom = spot.bottom.max(child.bottom);
    }
    if block.has_frame {
        spot.left += PADDING;
        spot.right += PADDING;
        spot.bottom += PADDING;
        outline = Outline::default();
        outline.push(spot.bottom, spot.left, spot.right);
    }
    spots[index] = spot;
    outline
}

impl Block<'_> {
    pub fn height(&self) -> i64 {
        self.bands.iter().map(|band| band.height).sum()
    }
}

impl Outline {
    fn push(&mut self, bottom: i64, left: i64, right: i64) {
        self.left.push(bottom, left);
        self.right.push(bottom, right);
    }

    fn shift(&mut self, rightwards: i64) {
        self.left.offset -= rightwards;
        self.right.offset += rightwards;
    }
}

impl Contour {
    /// Adds a stretch at the top.
    fn push(&mut self, bottom: i64, reach: i64) {
        self.stretches.push((bottom, reach - self.offset));
    }

    fn top_down(&self) -> impl DoubleEndedIterator<Item = (i64, i64)> {
        self.stretches.iter().rev().map(|&(bottom, reach)| (bottom, reach + self.offset))
    }

    /// How far apart two facing contours must be for them only to touch.
    fn overlap(&self, facing: &Contour) -> Option<i64> {
        let (mut own, mut other) = (self.top_down().peekable(), facing.top_down().peekable());
        let mut most = None;
        while let (Some(&(own_end, own_reach)), Some(&(end, reach))) = (own.peek(), other.peek()) {
            most = most.max(Some(own_reach + reach));
            // Where both end together they still meet at a corner, so only one moves on.
            _ = if own_end <= end { own.next() } else { other.next() };
        }
        most
    }

    /// This contour, continued by whatever part of the one behind it reaches lower.
    fn over(self, mut behind: Contour) -> Contour {
        let Some(&(lowest, _)) = self.stretches.first() else {
            return behind;
        };
        behind.stretches.truncate(behind.stretches.partition_point(|&(end, _)| end > lowest));
        if behind.stretches.is_empty() {
            return self;
        }
        self.top_down().rev().for_each(|(bottom, reach)| behind.push(bottom, reach));
        behind
    }
}
