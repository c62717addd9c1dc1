//! One row of the page: its two views, its beat lines and its labels.

use glam::{DVec2, dvec2};
use svg::Node;
use svg::node::element::{Group, Line};

use super::shapes::{line, rectangle, shortened, text, width_of};
use crate::content::{CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT, Level};

pub const WIDTH: f64 = 1408.0;
pub const HEIGHT: f64 = 258.0;
/// Pixels for each unit across or up the corridor.
pub const UNIT: f64 = 5.0;
const CUE_BASELINE: f64 = 14.0;
const NOTE_BASELINE: f64 = 236.0;

/// Flying to the right, the ship's right is down the page.
#[derive(Clone, Copy, PartialEq)]
pub enum Projection {
    Above,
    Side,
}

pub const PROJECTIONS: [Projection; 2] = [Projection::Above, Projection::Side];

impl Projection {
    /// Its top and bottom in the row.
    fn edges(self) -> [f64; 2] {
        match self {
            Self::Above => [40.0, 40.0 + 2.0 * CORRIDOR_HALF_WIDTH * UNIT],
            Self::Side => [170.0, 170.0 + CORRIDOR_HEIGHT * UNIT],
        }
    }

    /// What lies outside the corridor is drawn at its edge.
    pub fn y(self, point: DVec2) -> f64 {
        let [top, bottom] = self.edges();
        let units = if self == Self::Above {
            point.x + CORRIDOR_HALF_WIDTH
        } else {
            CORRIDOR_HEIGHT - point.y
        };
        (top + units * UNIT).clamp(top, bottom)
    }
}

pub struct MapRow {
    pub first: f64,
    pub beats: f64,
}

impl MapRow {
    pub fn x(&self, beat: f64) -> f64 {
        (beat - self.first) / self.beats * WIDTH
    }

    /// Whether any of a stretch of beats shows, with room for the sign that stands for it.
    pub fn shows(&self, from: f64, to: f64) -> bool {
        self.x(to) >= -16.0 && self.x(from) <= WIDTH + 16.0
    }

    fn holds(&self, beat: f64) -> bool {
        (0.0..WIDTH).contains(&self.x(beat))
    }

    fn across(&self, beat: f64, class: &str) -> [Line; 2] {
        PROJECTIONS.map(|view| {
            let [top, bottom] = view.edges().map(|y| dvec2(self.x(beat), y));
            line(top, bottom).set("class", class)
        })
    }

    /// The corridor up to the beat `end`, with 32 lines across a full row.
    pub fn ruler(&self, end: f64) -> Group {
        let mut ruler = Group::new();
        for [top, bottom] in PROJECTIONS.map(Projection::edges) {
            let corridor = rectangle(0.5, top, self.x(end).min(WIDTH), bottom - top);
            ruler.append(corridor.set("rx", 3).set("class", "corridor"));
        }
        let beats = (0..32).map(|index| (index, self.first + f64::from(index) * self.beats / 32.0));
        for (index, beat) in beats.take_while(|(_, beat)| *beat < end) {
            ruler = self
                .across(beat, if index % 4 == 0 { "bar" } else { "beat" })
                .into_iter()
                .fold(ruler, Group::add);
            if index % 4 == 0 {
                ruler.append(text(&beat.to_string(), self.x(beat), 33.0).set("class", "number"));
            }
        }
        ruler
    }

    /// Cues above the views, and below them checkpoints, changes of speed and the end.
    pub fn labels(&self, level: &Level) -> Group {
        let mut labels = Group::new();
        for (view, name) in PROJECTIONS.into_iter().zip(["ABOVE", "SIDE"]) {
            let [top, bottom] = view.edges();
            labels.append(text(name, -12.0, (top + bottom) / 2.0 + 4.0).set("class", "view"));
        }
        let cues = level.cues.iter().filter(|cue| cue.placement.beat < level.length);
        let cues =
            cues.filter_map(|cue| Some((cue.placement.beat, format!("“{}”", cue.text.as_ref()?))));
        self.write(&mut labels, cues.collect(), CUE_BASELINE, "cue");

        let checkpoints = level.checkpoints.iter().filter(|it| it.placement.beat <= level.length);
        let mut notes: Vec<_> =
            checkpoints.map(|it| (it.placement.beat, "checkpoint".to_owned())).collect();
        notes
            .extend(level.boss.as_ref().map(|boss| (level.length, format!("boss: {}", boss.name))));
        for (beat, _) in notes.iter().filter(|(beat, _)| self.holds(*beat)) {
            labels = self.across(*beat, "gate").into_iter().fold(labels, Group::add);
        }
        notes.extend(
            self.new_speeds(level).map(|(beat, speed)| (beat, format!("speed {speed:.0}"))),
        );
        notes.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.write(&mut labels, notes, NOTE_BASELINE, "note");
        labels
    }

    /// The beats at which the speed has come to rest at a new figure.
    fn new_speeds(&self, level: &Level) -> impl Iterator<Item = (f64, f64)> {
        let (track, step) = (&level.track, self.beats / 32.0);
        (0..32).map(move |index| self.first + f64::from(index) * step).filter_map(move |beat| {
            let speed = track.speed_at(beat);
            let is_new = beat == 0.0 || (track.speed_at(beat - step) - speed).abs() > 1e-6;
            let is_steady = (track.speed_at(beat + step / 100.0) - speed).abs() < 1e-6;
            (is_new && is_steady && beat < level.length).then_some((beat, speed))
        })
    }

    /// Writes labels on one line, in order. Each gives way to the next, but keeps its first letters.
    fn write(&self, into: &mut Group, mut labels: Vec<(f64, String)>, baseline: f64, class: &str) {
        labels.retain(|(beat, _)| self.holds(*beat));
        let mut free_from = f64::MIN;
        for (index, (beat, words)) in labels.iter().enumerate() {
            let x = self.x(*beat).min(WIDTH + 24.0 - width_of(words)).max(free_from).max(0.0);
            let next = labels.get(index + 1).map_or(f64::MAX, |(beat, _)| self.x(*beat));
            let words = shortened(words, (next - x - 8.0).max(80.0).min(WIDTH + 32.0 - x));
            if x < self.x(*beat) + 100.0 {
                into.append(text(&words, x, baseline).set("class", class));
                free_from = x + width_of(&words) + 8.0;
            }
        }
    }
}
