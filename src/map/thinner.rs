//! Keeps the map of a huge level to a bounded size, by drawing only as many things as could be told
//! apart.

use svg::node::element::Text;

use super::row;
use super::shapes::{text, text_width};
use crate::content::reader::format_thousands;

/// A row has at most this many things of each kind, which is one for every two or three pixels.
const MAX_IN_A_ROW: usize = 500;
const NOTE_BASELINE: f64 = 14.0;

/// Thins out the things of one row.
#[derive(Default)]
pub struct Thinner {
    left_out: usize,
}

impl Thinner {
    /// Returns all of `things`, or an even sample if there are too many.
    pub fn thin_out<T>(&mut self, things: impl Iterator<Item = T>) -> Vec<T> {
        let all = Vec::from_iter(things);
        let count = all.len();
        let sample = Vec::from_iter(all.into_iter().step_by(count.div_ceil(MAX_IN_A_ROW).max(1)));
        self.left_out += count - sample.len();
        sample
    }

    /// Returns a note that says how many were left out, if any were.
    pub fn note(&self) -> Option<Text> {
        let note = format!("{} more are not drawn", format_thousands(self.left_out as u64));
        let x = row::WIDTH - text_width(&note);
        (self.left_out > 0).then(|| text(&note, x, NOTE_BASELINE).set("class", "note"))
    }
}
