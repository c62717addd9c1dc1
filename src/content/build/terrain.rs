//! Turns `[[terrain]]` tables into templates, and enforces their limits.

use super::resolve::{NameScope, placement_at};
use super::ride::check_list;
use super::templates::Template;
use crate::content::format::{Located, TerrainShape, TerrainSide, TerrainTable};
use crate::content::reader::Problems;
use crate::content::ride::{TerrainDef, first_overcrowded};
use crate::content::{Placed, TrackTimeline};

/// However short a stretch of terrain is, its two ends have to be drawn. So only this many may lie
/// within any [`NEARBY_DISTANCE`] units of track.
const MAX_NEARBY: usize = 64;
const NEARBY_DISTANCE: f64 = 500.0;

pub fn template(
    table: &Located<TerrainTable>,
    scope: &NameScope<'_>,
    problems: &mut Problems,
) -> Template<TerrainDef> {
    let (default_gap, default_height, default_preset) = match table.shape {
        TerrainShape::Cliffs => (16.0, 40.0, "stone"),
        TerrainShape::Tunnel => (18.0, 22.0, "plain"),
        TerrainShape::Hills => (16.0, 26.0, "plain"),
        TerrainShape::Mesa => (48.0, 200.0, "stone"),
    };
    let has_sides = matches!(table.shape, TerrainShape::Cliffs | TerrainShape::Hills);
    if !has_sides && table.side != TerrainSide::Both && problems.is_intact(table.span) {
        problems.error(table.span, "only cliffs and hills can be on one side", "remove `side`");
    }
    let terrain = TerrainDef {
        duration_beats: table.over,
        shape: table.shape,
        side: table.side,
        gap: table.gap.unwrap_or(default_gap),
        height: table.height.unwrap_or(default_height),
        roughness: table.roughness,
        palette: scope.palettes.resolve(&table.palette, "palette", problems),
        preset: match &table.preset {
            Some(name) => scope.presets.resolve(name, "preset", problems),
            None => scope.presets.builtin_index(default_preset),
        },
    };
    Template::single(terrain, table.span, &table.repeat, placement_at(table.beat, 0.0, 0.0))
}

/// Reports an error and returns `None` if there is too much terrain to index or to draw.
pub fn check_limits(
    terrain: &[Placed<TerrainDef>],
    track: &TrackTimeline,
    problems: &mut Problems,
) -> Option<()> {
    check_list(terrain, |stretch| stretch.duration_beats, "stretches of terrain", problems)?;

    let padded: Vec<_> = terrain
        .iter()
        .map(|stretch| stretch.distances(track))
        .map(|distances| distances.start..distances.end + NEARBY_DISTANCE)
        .collect();
    let Some(index) = first_overcrowded(&padded, MAX_NEARBY) else { return Some(()) };
    let placement = terrain[index].placement;
    let message = format!(
        "more than the limit of {MAX_NEARBY} stretches of terrain lie within {NEARBY_DISTANCE} \
         units of track at beat {:.2}",
        placement.beat
    );
    problems.error(placement.span, message, "use fewer, each with a longer `over`");
    None
}
