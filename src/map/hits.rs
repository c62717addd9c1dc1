//! Draws a cross at each place where a pilot was hit.

use glam::{DVec2, dvec2};
use svg::node::element::{Group, Title};

use super::BOSS_BEATS;
use super::row::{MapRow, PROJECTIONS};
use super::shapes::{group, line};
use crate::content::reader::sanitize_for_terminal;

const HALF_SIZE: f64 = 5.0;

pub struct HitMark {
    pub beat: f64,
    pub position: DVec2,
    pub caption: String,
    /// Whether the pilot was not trying to avoid it. Such a cross is faint.
    pub is_expected: bool,
}

/// A boss fight is drawn shorter than it is, so its later hits are put near `end_beat`.
pub fn draw(hits: &[HitMark], row: &MapRow, end_beat: f64) -> Vec<Group> {
    let draw_one = |hit: &HitMark| {
        let beat = if hit.beat > end_beat { end_beat - BOSS_BEATS / 4.0 } else { hit.beat };
        let class = if hit.is_expected { "hit expected" } else { "hit" };
        let mut mark = group(class).add(Title::new(sanitize_for_terminal(&hit.caption)));
        for projection in PROJECTIONS {
            let center = dvec2(row.x_of(beat), projection.y_of(hit.position));
            for arm in [dvec2(HALF_SIZE, HALF_SIZE), dvec2(HALF_SIZE, -HALF_SIZE)] {
                mark = mark.add(line(center - arm, center + arm));
            }
        }
        row.overlaps(beat, beat).then_some(mark)
    };
    // The faint ones go first, so that they cover none of the others.
    let faint = hits.iter().filter(|hit| hit.is_expected);
    faint.chain(hits.iter().filter(|hit| !hit.is_expected)).filter_map(draw_one).collect()
}
