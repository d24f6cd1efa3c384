//! What the live view looks like: the picture, what has just happened, the goal and the keys.

use crossterm::style::Stylize;
use gridlog::toplevel::Window;
use gridlog::toplevel::replay::Scene;
use gridlog::{grouped, printable};
use itertools::Itertools;

use crate::screen;

/// The lines under the picture that every window gets.
const TEXT_LINES: usize = 3;

/// A window with fewer columns has no room for every count and the goal's place.
const NARROW: usize = 64;

/// The scene in a window, above the pace and the keys.
pub fn render(scene: &Scene, window: Window, pace: &str, keys: &[(&str, &str)]) -> String {
    let Window { columns, lines, colour } = window;
    let room = lines.saturating_sub(TEXT_LINES);
    let picture = scene.picture(Window { columns, lines: room, colour });
    let mut shown = picture.lines().take(room).map(str::to_owned).collect_vec();
    let width = columns.min(shown.last().map_or(0, |it| it.chars().count()).max(78));

    let mut goal = &scene.goal;
    if !scene.has_board() {
        // The text keeps its place while the tree grows.
        shown.resize(room, String::new());
    } else if shown.len() + 2 <= room {
        shown.extend([legend(colour), scene.reason.clone()]);
    } else if !scene.reason.is_empty() {
        goal = &scene.reason;
    }
    let mut counts = scene.counts.iter().map(|&(name, it)| format!("{name} {}", grouped(it)));
    let (upper, lower) = match width < NARROW {
        true => (counts.next().unwrap_or_default(), counts.next_back().unwrap_or_default()),
        false => (counts.join("  "), printable(&scene.place)),
    };
    let key_line = screen::key_line(keys, width.saturating_sub(pace.len() + 2));
    shown.push(spread(&printable(&scene.caption), &upper, width));
    shown.push(spread(&printable(goal), &lower, width));
    shown.push(format!("{key_line}  {pace}"));
    shown.join("\n")
}

/// One line with a text at each end. The left one is cut if they do not both fit.
fn spread(left: &str, right: &str, width: usize) -> String {
    let room = width.saturating_sub(right.chars().count() + 2);
    let mut left = left.to_owned();
    if left.chars().count() > room {
        left = left.chars().take(room.saturating_sub(1)).collect();
        left.push('…');
    }
    format!("{left:room$}  {right}")
}

fn legend(colour: bool) -> String {
    if !colour {
        return "[given]  <guess>  deduced  ~undone~".to_owned();
    }
    let words = [
        "given".bold(),
        "guess".dark_yellow().bold(),
        "deduced".dark_cyan(),
        "undone".dark_red().crossed_out(),
    ];
    words.iter().join("  ")
}
