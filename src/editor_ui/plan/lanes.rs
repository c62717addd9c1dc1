//! The lanes above the track area: what each holds, which are shown, and how tall they are.

use egui_macroquad::egui::{Color32, Rangef};

use crate::editor::ObjectKind::{self, *};
use crate::editor::{Draft, ObjectInstance};
use crate::editor_ui::painting::NEUTRAL_TEAM_COLOR;
use crate::screens::panels::{PINK, SUCCESS};

pub const ROW_HEIGHT: f32 = 16.0;
/// The space above the first lane and below each lane.
const LANE_GAP: f32 = 2.0;
/// Bars that overlap go in different rows of their lane. Past this many, they cover each other.
const MAX_ROWS: usize = 3;
/// Bars that overlap by less than this many beats only touch, apart from a rounding error.
const OVERLAP_TOLERANCE: f64 = 1e-6;

const YELLOW: Color32 = Color32::from_rgb(255, 226, 110);
const BLUE: Color32 = Color32::from_rgb(130, 170, 255);
const TEAL: Color32 = Color32::from_rgb(70, 225, 215);
const SAND: Color32 = Color32::from_rgb(225, 165, 115);
const ROSE: Color32 = Color32::from_rgb(255, 140, 190);

/// The lanes, from the top. Every kind of object without a shape belongs to one.
pub const LANES: &[Lane] = &[
    lane("Bends", &[Bend], TEAL, &["turn", "climb", "roll"]),
    lane(
        "Camera",
        &[CameraMove],
        ROSE,
        &["shot", "orbit", "zoom", "back", "x", "y", "roll", "shake"],
    ),
    lane("Terrain", &[Terrain], SAND, &["shape", "side"]),
    lane("Speed", &[SpeedChange], YELLOW, &["speed"]),
    lane("Cues", &[Cue], BLUE, &["title", "text", "theme"]),
    lane("Patterns", &[PlacedPattern], NEUTRAL_TEAM_COLOR, &["pattern"]),
    lane("Phase", &[BossPhase], PINK, &["text"]),
    lane("Markers", &[Checkpoint, Boss], SUCCESS, &["name"]),
];

pub struct Lane {
    pub name: &'static str,
    pub kinds: &'static [ObjectKind],
    pub color: Color32,
    /// The keys whose values make up a bar's label, with the most telling first.
    pub label_keys: &'static [&'static str],
}

const fn lane(
    name: &'static str,
    kinds: &'static [ObjectKind],
    color: Color32,
    label_keys: &'static [&'static str],
) -> Lane {
    Lane { name, kinds, color, label_keys }
}

fn lane_index(kind: ObjectKind) -> Option<usize> {
    LANES.iter().position(|lane| lane.kinds.contains(&kind))
}

/// An instance's place in the lanes.
pub struct Slot<'a> {
    pub instance: &'a ObjectInstance,
    /// The index in [`LANES`].
    pub lane: usize,
    pub row: usize,
}

/// The state of each of [`LANES`].
#[derive(Clone, Copy, Default)]
pub struct Lanes {
    pub(super) is_hidden: [bool; LANES.len()],
    /// A lane that is hidden or empty has no rows, and takes no space.
    row_counts: [usize; LANES.len()],
}

impl Lanes {
    /// Stops hiding the lane that holds this kind of object.
    pub fn reveal(&mut self, kind: ObjectKind) {
        if let Some(lane) = lane_index(kind) {
            self.is_hidden[lane] = false;
        }
    }

    /// Gives each lane the rows that it needs anywhere in the level, so that scrolling the plan
    /// never changes its height.
    pub(super) fn fit_to(&mut self, draft: &Draft) {
        let row_counts = self.is_hidden.map(|is_hidden| if is_hidden { 0 } else { MAX_ROWS });
        let tallest = Self { row_counts, ..*self };
        self.row_counts.fill(0);
        for Slot { lane, row, .. } in tallest.slots(draft) {
            self.row_counts[lane] = self.row_counts[lane].max(row + 1);
        }
    }

    /// Lists, in order of beat, the instances in the lanes that are shown. Each is in the first row
    /// that is free, or else in the one that will be free soonest.
    pub(super) fn slots(self, draft: &Draft) -> impl Iterator<Item = Slot<'_>> {
        let mut free_from = [[f64::NEG_INFINITY; MAX_ROWS]; LANES.len()];
        draft.instances.iter().filter_map(move |instance| {
            let lane = lane_index(instance.kind)?;
            let rows = &mut free_from[lane][..self.row_counts[lane]];
            let beat = instance.placement.beat;
            let wait = |row: usize| (rows[row] - beat).max(0.0);
            let row = (0..rows.len()).min_by(|&a, &b| wait(a).total_cmp(&wait(b)))?;
            // An instance with no length still takes the beat that it is on.
            let end = (instance.end_beat - OVERLAP_TOLERANCE).max(beat + OVERLAP_TOLERANCE);
            rows[row] = rows[row].max(end);
            Some(Slot { instance, lane, row })
        })
    }

    /// The top and the bottom of a lane, in points below the ruler, or `None` if it is not shown.
    pub(super) fn extent(&self, lane: usize) -> Option<Rangef> {
        let top = self.height_of_first(lane);
        let row_count = self.row_counts[lane];
        (row_count > 0).then(|| Rangef::new(top, top + row_count as f32 * ROW_HEIGHT))
    }

    pub(super) fn height(&self) -> f32 {
        self.height_of_first(LANES.len())
    }

    fn height_of_first(&self, lane_count: usize) -> f32 {
        let shown = self.row_counts[..lane_count].iter().filter(|&&rows| rows > 0);
        LANE_GAP + shown.map(|&rows| rows as f32 * ROW_HEIGHT + LANE_GAP).sum::<f32>()
    }
}
