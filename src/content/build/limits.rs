//! The limits that keep any accepted level quick to load and to play.

use super::templates::Pattern;
use crate::content::Level;
use crate::content::format::MAX_THINGS;
use crate::content::reader::{Problems, Span};

pub const TOO_MANY_THINGS: &str = "the level has more than the limit of 200,000 things";
const MAX_NESTING: usize = 16;
const MAX_CROWD: usize = 5000;
const CROWD_STRETCH: f64 = 500.0;

/// What a pattern expands to.
#[derive(Clone, Copy, Default)]
struct Extent {
    things: u64,
    /// Levels of patterns below it.
    nesting: usize,
}

/// Refuses cycles, deep nesting and too many things, by counting and without expanding. Returns
/// the number of things in each pattern.
pub fn check_patterns(patterns: &[Pattern], problems: &mut Problems) -> Option<Vec<u64>> {
    let mut survey =
        Survey { patterns, known: vec![None; patterns.len()], open: Vec::new(), problems };
    let top = patterns.len() - 1;
    // From the top first, so that a problem is reported where the level meets it.
    survey.measure(top)?;
    let counts: Vec<u64> =
        (0..=top).map(|index| Some(survey.measure(index)?.things)).collect::<Option<_>>()?;
    if counts[top] <= u64::from(MAX_THINGS) {
        return Some(counts);
    }
    let places = patterns[top].places.iter().map(|place| {
        (
            place.span,
            place.definition.pattern.map_or(0, |inner| counts[inner].saturating_mul(place.count())),
        )
    });
    let (span, largest) = patterns[top].counts().chain(places).max_by_key(|(_, count)| *count)?;
    let share =
        if largest == u64::MAX { "too many to count".to_owned() } else { largest.to_string() };
    problems.error(
        span,
        TOO_MANY_THINGS,
        format!("this one makes the most ({share}); lower a `count`, remembering that nested repeats multiply"),
    );
    None
}

struct Survey<'a> {
    patterns: &'a [Pattern],
    known: Vec<Option<Extent>>,
    /// The patterns being measured, outermost first.
    open: Vec<usize>,
    problems: &'a mut Problems,
}

impl Survey<'_> {
    fn measure(&mut self, index: usize) -> Option<Extent> {
        if let Some(extent) = self.known[index] {
            return Some(extent);
        }
        let pattern = &self.patterns[index];
        let mut extent =
            Extent { things: pattern.counts().map(|(_, count)| count).sum(), nesting: 0 };
        self.open.push(index);
        for place in &pattern.places {
            let Some(inner) = place.definition.pattern else { continue };
            if let Some(start) = self.open.iter().position(|open| *open == inner) {
                let cycle = self.open[start..].iter().chain([&inner]);
                let names: Vec<&str> =
                    cycle.map(|index| self.patterns[*index].name.as_str()).collect();
                let message =
                    format!("patterns place each other in a cycle: {}", names.join(" → "));
                self.problems.error(
                    place.span,
                    message,
                    "remove this placement; use `repeat` to go round again",
                );
                return None;
            }
            let below = if self.open.len() > MAX_NESTING {
                Extent::default()
            } else {
                self.measure(inner)?
            };
            if self.open.len() + below.nesting > MAX_NESTING {
                let help = "place the innermost patterns from further out";
                self.problems.error(
                    place.span,
                    "patterns are nested more than the limit of 16 deep",
                    help,
                );
                return None;
            }
            extent.things =
                extent.things.saturating_add(below.things.saturating_mul(place.count()));
            extent.nesting = extent.nesting.max(below.nesting + 1);
        }
        self.open.pop();
        self.known[index] = Some(extent);
        Some(extent)
    }
}

/// Refuses a level with too many things in one stretch of track. A long obstacle, or an enemy
/// that holds, counts in every stretch that it reaches.
pub fn check_density(level: &Level, problems: &mut Problems) {
    let obstacles = level.obstacles.iter().map(|it| (&it.placement, it.end_distance()));
    let enemies = level.enemies.iter().map(|it| (&it.placement, it.end_distance(&level.track)));
    let points = (level.pickups.iter().map(|it| &it.placement))
        .chain(level.checkpoints.iter().map(|it| &it.placement))
        .chain(level.scenery.iter().map(|it| &it.placement))
        .chain(level.cues.iter().map(|it| &it.placement))
        .map(|spot| (spot, spot.distance));
    let (mut starts, mut ends): (Vec<(f64, f64, Span)>, Vec<f64>) = obstacles
        .chain(enemies)
        .chain(points)
        .map(|(spot, end)| ((spot.distance, spot.beat, spot.span), end))
        .unzip();
    starts.sort_by(|a, b| a.0.total_cmp(&b.0));
    ends.sort_by(f64::total_cmp);

    for (index, (distance, beat, span)) in starts.into_iter().enumerate() {
        let left_behind = ends.partition_point(|end| *end <= distance - CROWD_STRETCH);
        if index + 1 - left_behind > MAX_CROWD {
            let message = format!(
                "more than the limit of 5,000 things lie within 500 units of track, at beat {beat:.2}"
            );
            problems.error(span, message, "spread them out with a larger `every`, or make fewer");
            return;
        }
    }
}
