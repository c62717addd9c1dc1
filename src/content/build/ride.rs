//! Turns `[[bend]]` and `[[camera]]` tables into templates, and enforces their limits.

use std::ops::Range;

use glam::dvec3;

use super::expand::ExpandedThings;
use super::resolve::placement_at;
use super::templates::Template;
use crate::content::Placed;
use crate::content::format::{BendTable, CameraTable, Located};
use crate::content::reader::{Problems, format_thousands};
use crate::content::ride::{BendDef, CameraMoveDef, first_overcrowded};

/// How many bends a level may have, and also how many camera moves.
const MAX_COUNT: u32 = 20_000;
/// How many of either may be in progress at once. Each frame has to add up all that are.
const MAX_OVERLAP: usize = 16;

pub fn bend_template(table: &Located<BendTable>) -> Template<BendDef> {
    let bend = BendDef {
        duration_beats: table.over,
        turn: table.turn.to_radians(),
        climb: table.climb,
        roll: table.roll.to_radians(),
    };
    Template::single(bend, table.span, &table.repeat, placement_at(table.beat, 0.0, 0.0))
}

pub fn camera_move_template(table: &Located<CameraTable>) -> Template<CameraMoveDef> {
    let camera_move = CameraMoveDef {
        duration_beats: table.over,
        ease_in_beats: table.ease_in,
        ease_out_beats: table.ease_out,
        shot: table.shot,
        offset: dvec3(table.x, table.y, table.back),
        orbit: table.orbit.to_radians(),
        zoom: table.zoom,
        roll: table.roll.to_radians(),
        shake: table.shake,
    };
    Template::single(camera_move, table.span, &table.repeat, placement_at(table.beat, 0.0, 0.0))
}

/// Reports an error and returns `None` if there are too many bends or camera moves to index.
pub fn check_limits(things: &ExpandedThings, problems: &mut Problems) -> Option<()> {
    check_list(&things.bends, |bend| bend.duration_beats, "bends", problems)?;
    check_list(&things.camera_moves, |shot| shot.duration_beats, "camera moves", problems)
}

pub(super) fn check_list<T>(
    things: &[Placed<T>],
    duration_beats: impl Fn(&T) -> f64,
    plural_noun: &str,
    problems: &mut Problems,
) -> Option<()> {
    if let Some(extra) = things.get(MAX_COUNT as usize) {
        let limit = format_thousands(MAX_COUNT.into());
        let message = format!("the level has more than the limit of {limit} {plural_noun}");
        problems.error(extra.placement.span, message, "make fewer, or lower a repeat's `count`");
        return None;
    }
    let beats: Vec<Range<f64>> =
        things.iter().map(|thing| thing.placement.beats(duration_beats(thing))).collect();
    if let Some(index) = first_overcrowded(&beats, MAX_OVERLAP) {
        let beat = beats[index].start;
        let message =
            format!("more than the limit of {MAX_OVERLAP} {plural_noun} overlap at beat {beat:.2}");
        let help = "shorten their `over`, or spread them out with a larger `every`";
        problems.error(things[index].placement.span, message, help);
        return None;
    }
    Some(())
}
