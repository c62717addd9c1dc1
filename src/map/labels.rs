//! The text around a row of the map: the projections' names at the left, the level's cues above,
//! and notes of checkpoints, changes of speed and the boss below.

use svg::Node;
use svg::node::element::Group;

use super::row::{self, MapRow, Projection};
use super::shapes::{text, text_width, truncate_to_width};
use super::thinner::Thinner;
use crate::content::Level;

// These two are measured down from the top of the row.
const CUE_BASELINE: f64 = 14.0;
const NOTE_BASELINE: f64 = 236.0;

/// A projection's name ends at this x coordinate, in the left margin.
const PROJECTION_NAME_X: f64 = -12.0;
/// Text looks centred on a line when its baseline is this far below it.
const CENTERED_BASELINE_OFFSET: f64 = 4.0;

/// The space between two labels on one line.
const LABEL_GAP: f64 = 8.0;
/// A label keeps this much of its width even when the next label is closer than that.
const MIN_LABEL_WIDTH: f64 = 80.0;
/// A label is left out if earlier ones have pushed it this far to the right of its beat.
const MAX_LABEL_SHIFT: f64 = 100.0;
/// A label is moved left if it would end beyond this x coordinate, in the right margin.
const PREFERRED_RIGHT_EDGE: f64 = row::WIDTH + 24.0;
/// A label that cannot move left is cut short at this x coordinate.
const MAX_RIGHT_EDGE: f64 = row::WIDTH + 32.0;

/// Speeds that differ by less than this many units a second count as the same.
const SPEED_TOLERANCE: f64 = 1e-6;
/// The speed counts as steady if it is the same a hundredth of a grid spacing later.
const PROBES_PER_GRID_SPACING: f64 = 100.0;

struct Label {
    beat: f64,
    text: String,
}

pub fn draw(level: &Level, row: &MapRow) -> Group {
    let mut labels = Group::new();
    for (projection, name) in [(Projection::Above, "ABOVE"), (Projection::Side, "SIDE")] {
        let [top, bottom] = projection.top_and_bottom();
        let baseline = (top + bottom) / 2.0 + CENTERED_BASELINE_OFFSET;
        labels.append(text(name, PROJECTION_NAME_X, baseline).set("class", "view"));
    }

    add_line_of_labels(&mut labels, row, cue_labels(level), CUE_BASELINE, "cue");

    // Checkpoints and the boss also get a dashed line across the corridor.
    let mut notes = checkpoint_and_boss_labels(level);
    for note in Thinner::default().thin_out(notes.iter().filter(|note| row.contains(note.beat))) {
        row.add_vertical_lines(&mut labels, note.beat, "gate");
    }
    notes.extend(speed_labels(level, row));
    notes.sort_by(|a, b| a.beat.total_cmp(&b.beat));
    add_line_of_labels(&mut labels, row, notes, NOTE_BASELINE, "note");
    labels
}

/// The text of each cue that has any, up to the boss fight.
fn cue_labels(level: &Level) -> Vec<Label> {
    let mut labels = Vec::new();
    for cue in level.cues.iter().filter(|cue| cue.placement.beat < level.length) {
        if let Some(cue_text) = cue.title.as_ref().or(cue.text.as_ref()) {
            labels.push(Label { beat: cue.placement.beat, text: format!("“{cue_text}”") });
        }
    }
    labels
}

fn checkpoint_and_boss_labels(level: &Level) -> Vec<Label> {
    let mut labels: Vec<Label> = level
        .checkpoints
        .iter()
        .map(|checkpoint| checkpoint.placement.beat)
        .filter(|&beat| beat <= level.length)
        .map(|beat| Label { beat, text: "checkpoint".to_owned() })
        .collect();
    if let Some(boss) = &level.boss {
        labels.push(Label { beat: level.length, text: format!("boss: {}", boss.name) });
    }
    labels
}

/// A label for the starting speed, and for each grid line at which the speed has settled at a new
/// value.
fn speed_labels(level: &Level, row: &MapRow) -> Vec<Label> {
    let spacing = row.grid_spacing();
    let mut labels = Vec::new();
    for beat in row.grid_beats().filter(|&beat| beat < level.length) {
        let speed = level.track.speed_at(beat);
        let difference_at = |other_beat: f64| (level.track.speed_at(other_beat) - speed).abs();
        let is_new = beat == 0.0 || difference_at(beat - spacing) > SPEED_TOLERANCE;
        let is_steady = difference_at(beat + spacing / PROBES_PER_GRID_SPACING) < SPEED_TOLERANCE;
        if is_new && is_steady {
            labels.push(Label { beat, text: format!("speed {speed:.0}") });
        }
    }
    labels
}

/// Lays out those of `labels` that belong to `row` on one line. They must be in order of beat.
///
/// A label that would run into the next is cut short, down to [`MIN_LABEL_WIDTH`]. Beyond that, it
/// pushes the next one to the right.
fn add_line_of_labels(
    parent: &mut Group,
    row: &MapRow,
    mut labels: Vec<Label>,
    baseline: f64,
    class: &str,
) {
    labels.retain(|label| row.contains(label.beat));
    let mut first_free_x = 0.0;
    for (index, label) in labels.iter().enumerate() {
        let beat_x = row.x_of(label.beat);
        let x = beat_x.min(PREFERRED_RIGHT_EDGE - text_width(&label.text)).max(first_free_x);
        if x >= beat_x + MAX_LABEL_SHIFT {
            continue;
        }

        let next_x = labels.get(index + 1).map_or(f64::MAX, |next| row.x_of(next.beat));
        let max_width = (next_x - x - LABEL_GAP).max(MIN_LABEL_WIDTH).min(MAX_RIGHT_EDGE - x);
        let shown_text = truncate_to_width(&label.text, max_width);
        parent.append(text(&shown_text, x, baseline).set("class", class));
        first_free_x = x + text_width(&shown_text) + LABEL_GAP;
    }
}
