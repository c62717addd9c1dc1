//! Expands repeats, formations and placed patterns into flat lists of things.

use glam::{DVec2, dvec2};

use super::templates::{LevelPattern, LevelPatterns, PatternUse, SpeedChange, Template};
use crate::content::format::{MAX_BEATS, Repeat};
use crate::content::reader::{Problems, Span, format_thousands};
use crate::content::ride::{BendDef, CameraMoveDef, TerrainDef};
use crate::content::{
    Condition, CueDef, EnemyDef, ObstacleDef, PickupDef, Placed, Placement, SceneryDef,
};

/// Every thing in a level. Each list is sorted by beat, and things on the same beat stay in the
/// order in which they were expanded. Their distances along the track are not filled in yet.
#[derive(Default)]
pub struct ExpandedThings {
    pub obstacles: Vec<Placed<ObstacleDef>>,
    pub enemies: Vec<Placed<EnemyDef>>,
    pub pickups: Vec<Placed<PickupDef>>,
    pub checkpoints: Vec<Placed<()>>,
    pub scenery: Vec<Placed<SceneryDef>>,
    pub terrain: Vec<Placed<TerrainDef>>,
    pub speed_changes: Vec<Placed<SpeedChange>>,
    pub cues: Vec<Placed<CueDef>>,
    pub bends: Vec<Placed<BendDef>>,
    pub camera_moves: Vec<Placed<CameraMoveDef>>,
}

impl ExpandedThings {
    fn sort_by_beat(&mut self) {
        fn sort<T>(things: &mut [Placed<T>]) {
            things.sort_by(|a, b| a.placement.beat.total_cmp(&b.placement.beat));
        }

        sort(&mut self.obstacles);
        sort(&mut self.enemies);
        sort(&mut self.pickups);
        sort(&mut self.checkpoints);
        sort(&mut self.scenery);
        sort(&mut self.terrain);
        sort(&mut self.speed_changes);
        sort(&mut self.cues);
        sort(&mut self.bends);
        sort(&mut self.camera_moves);
    }
}

/// Expands the top level of the file and each boss phase, with every pattern that they place.
///
/// `thing_counts` comes from [`super::limits::count_things`], which has also ruled out cycles.
pub fn expand(
    patterns: &LevelPatterns,
    thing_counts: &[u64],
    problems: &mut Problems,
) -> (ExpandedThings, Vec<ExpandedThings>) {
    // Empty patterns are never visited. They count as no things, so no limit would stop a level
    // from placing them billions of times.
    let nested_by_pattern: Vec<Vec<_>> = patterns
        .all
        .iter()
        .map(|pattern| {
            pattern.nested_patterns().filter(|(_, index)| thing_counts[*index] > 0).collect()
        })
        .collect();

    let mut copier = Copier::default();
    let mut expand_root = |root_index: usize, repeat: &Repeat| {
        let mut things = ExpandedThings::default();
        let repetitions = if thing_counts[root_index] > 0 { repeat.count.0 } else { 0 };
        let mut stack: Vec<_> = (0..repetitions)
            .rev()
            .map(|index| (root_index, PatternTransform::default().for_repetition(repeat, index)))
            .collect();
        while let Some((index, transform)) = stack.pop() {
            copier.copy_pattern(&patterns.all[index], transform, &mut things);

            // Nested patterns are pushed in reverse, so that they are popped in file order.
            for &(pattern_use, nested_index) in nested_by_pattern[index].iter().rev() {
                for repetition in (0..pattern_use.repeat.count.0).rev() {
                    let nested_transform = transform.for_nested_pattern(pattern_use, repetition);
                    stack.push((nested_index, nested_transform));
                }
            }
        }
        things.sort_by_beat();
        things
    };
    let top_level = expand_root(patterns.top_level_index(), &Repeat::default());
    let phases = patterns.phases().map(|(index, repeat)| expand_root(index, repeat)).collect();

    if let Some(placement) = copier.first_past_beat_limit {
        let limit = format_thousands(MAX_BEATS as u64);
        let beat = placement.beat;
        let message = format!("this reaches beat {beat}, past the limit of {limit} beats");
        let help = "lower its `beat`, or a repeat's `count` or `every`";
        problems.error(placement.placed_by.unwrap_or(placement.span), message, help);
    }
    (top_level, phases)
}

/// Maps placements within a pattern, or within one repetition of a repeat, to placements in the
/// level. The default changes nothing.
#[derive(Clone, Copy, Default)]
struct PatternTransform {
    beat_offset: f64,
    position_offset: DVec2,
    /// Radians that are added to each thing's own angle. Positions are not rotated.
    angle_offset: f64,
    mirrored: bool,
    swaps_teams: bool,
    /// The conditions of all the `[[place]]` tables that led to this pattern.
    condition: Condition,
    /// The outermost `[[place]]` table that led to this pattern.
    placed_by: Option<Span>,
}

impl PatternTransform {
    fn apply_to_point(&self, local: DVec2) -> DVec2 {
        self.position_offset + if self.mirrored { dvec2(-local.x, local.y) } else { local }
    }

    fn apply(&self, local: &Placement) -> Placement {
        Placement {
            beat: self.beat_offset + local.beat,
            position: self.apply_to_point(local.position),
            angle: self.angle_offset + local.angle,
            mirrored: self.mirrored ^ local.mirrored,
            team: if self.swaps_teams { local.team.opposite() } else { local.team },
            placed_by: self.placed_by,
            ..*local
        }
    }

    /// Returns the transform for one repetition of `repeat`, counted from 0.
    fn for_repetition(self, repeat: &Repeat, repetition: u32) -> Self {
        let steps = f64::from(repetition);
        let is_odd = repetition % 2 == 1;
        let mut transform = Self {
            beat_offset: self.beat_offset + repeat.every * steps,
            angle_offset: self.angle_offset + repeat.turn.to_radians() * steps,
            mirrored: self.mirrored ^ (is_odd && repeat.mirror),
            swaps_teams: self.swaps_teams ^ (is_odd && repeat.swap_teams),
            ..self
        };
        // The new transform is applied to the step, so that a mirrored copy's `dx` is mirrored too.
        transform.position_offset = transform.apply_to_point(dvec2(repeat.dx, repeat.dy) * steps);
        transform
    }

    /// Returns the transform for the contents of a pattern, in one repetition of the `[[place]]`
    /// table that places it.
    fn for_nested_pattern(self, pattern_use: &Template<PatternUse>, repetition: u32) -> Self {
        let repeated = self.for_repetition(&pattern_use.repeat, repetition);
        let origin = repeated.apply(&(pattern_use.member_placement)(0));
        Self {
            beat_offset: origin.beat,
            position_offset: origin.position,
            angle_offset: origin.angle,
            mirrored: origin.mirrored,
            swaps_teams: repeated.swaps_teams ^ pattern_use.definition.swap_teams,
            condition: self.condition.and(pattern_use.condition),
            placed_by: self.placed_by.or(Some(pattern_use.span)),
        }
    }
}

/// Makes the copies that templates ask for.
#[derive(Default)]
struct Copier {
    /// The id that was given to the latest group. Every repetition of a template gets a new one.
    last_formation_id: u32,
    /// The first copy that landed after [`MAX_BEATS`], which is the only one to be reported.
    first_past_beat_limit: Option<Placement>,
}

impl Copier {
    /// Copies the pattern's own things, but not those of the patterns that it places.
    fn copy_pattern(
        &mut self,
        pattern: &LevelPattern,
        transform: PatternTransform,
        things: &mut ExpandedThings,
    ) {
        self.copy_templates(&pattern.obstacles, transform, &mut things.obstacles);
        self.copy_templates(&pattern.enemies, transform, &mut things.enemies);
        self.copy_templates(&pattern.pickups, transform, &mut things.pickups);
        self.copy_templates(&pattern.checkpoints, transform, &mut things.checkpoints);
        self.copy_templates(&pattern.scenery, transform, &mut things.scenery);
        self.copy_templates(&pattern.terrain, transform, &mut things.terrain);
        self.copy_templates(&pattern.speed_changes, transform, &mut things.speed_changes);
        self.copy_templates(&pattern.cues, transform, &mut things.cues);
        self.copy_templates(&pattern.bends, transform, &mut things.bends);
        self.copy_templates(&pattern.camera_moves, transform, &mut things.camera_moves);
    }

    fn copy_templates<T>(
        &mut self,
        templates: &[Template<T>],
        transform: PatternTransform,
        output: &mut Vec<Placed<T>>,
    ) {
        for template in templates {
            for repetition in 0..template.repeat.count.0 {
                let repeated = transform.for_repetition(&template.repeat, repetition);
                self.copy_members(template, repeated, output);
            }
        }
    }

    /// Copies the members of one repetition of a template.
    fn copy_members<T>(
        &mut self,
        template: &Template<T>,
        transform: PatternTransform,
        output: &mut Vec<Placed<T>>,
    ) {
        self.last_formation_id += 1;
        for member in 0..template.member_count {
            let local = (template.member_placement)(member);
            let placement = Placement {
                formation_id: self.last_formation_id,
                condition: transform.condition.and(template.condition),
                span: template.span,
                ..transform.apply(&local)
            };
            if placement.beat > MAX_BEATS {
                self.first_past_beat_limit.get_or_insert(placement);
            }
            output.push(Placed { placement, definition: template.definition.clone() });
        }
    }
}
