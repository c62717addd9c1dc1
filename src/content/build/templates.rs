//! The intermediate form of a level, in which names are resolved but no copies are made yet.
//!
//! Each table becomes one [`Template`], however many copies it asks for. The size of this form
//! therefore follows the size of the file, and the copies can be counted before any is made.

use std::sync::Arc;

use crate::content::format::Repeat;
use crate::content::reader::Span;
use crate::content::ride::{BendDef, CameraMoveDef, TerrainDef};
use crate::content::{Condition, CueDef, EnemyDef, ObstacleDef, PickupDef, Placement, SceneryDef};

/// One table of a level file, ready to be copied onto the track.
///
/// Each repetition makes a group of one or more members: an enemy formation has several, scenery
/// on both sides of the track has two, and anything else has one.
pub struct Template<T> {
    pub definition: Arc<T>,
    /// The table in the level's text.
    pub span: Span,
    pub repeat: Repeat,
    pub condition: Condition,
    pub member_count: u32,
    /// Gives the placement of a member within its pattern, from the member's index. It is a
    /// function and not a list, so that a level that is over the limits uses no memory for members.
    pub member_placement: Box<dyn Fn(u32) -> Placement>,
}

impl<T> Template<T> {
    /// Creates a template with one member.
    pub fn single(definition: T, span: Span, repeat: &Repeat, placement: Placement) -> Self {
        Self::group(definition, span, repeat, 1, move |_| placement)
    }

    /// Creates a template with `member_count` members.
    pub fn group(
        definition: T,
        span: Span,
        repeat: &Repeat,
        member_count: u32,
        member_placement: impl Fn(u32) -> Placement + 'static,
    ) -> Self {
        Self {
            definition: Arc::new(definition),
            span,
            repeat: repeat.clone(),
            condition: Condition::default(),
            member_count,
            member_placement: Box::new(member_placement),
        }
    }

    /// Returns the number of copies that the template makes each time its pattern is placed.
    pub fn copy_count(&self) -> u64 {
        u64::from(self.repeat.count.0) * u64::from(self.member_count)
    }
}

/// The definition of a `[[place]]` table, which puts one pattern inside another.
pub struct PatternUse {
    /// An index into [`LevelPatterns::all`], or `None` if the table names an unknown pattern.
    pub pattern_index: Option<usize>,
    pub swap_teams: bool,
}

/// The definition of a `[[speed_change]]` table.
#[derive(Debug, PartialEq)]
pub struct SpeedChange {
    /// The new forward speed, in world units per second.
    pub speed: f64,
    pub duration_beats: f64,
}

/// The templates of one `[pattern.NAME]` table, of a boss phase, or of the top level of the file.
#[derive(Default)]
pub struct LevelPattern {
    /// The pattern's name, which is empty for a boss phase and for the top level.
    pub name: String,
    pub span: Span,
    pub obstacles: Vec<Template<ObstacleDef>>,
    pub enemies: Vec<Template<EnemyDef>>,
    pub pickups: Vec<Template<PickupDef>>,
    pub checkpoints: Vec<Template<()>>,
    pub scenery: Vec<Template<SceneryDef>>,
    pub terrain: Vec<Template<TerrainDef>>,
    pub speed_changes: Vec<Template<SpeedChange>>,
    pub cues: Vec<Template<CueDef>>,
    pub bends: Vec<Template<BendDef>>,
    pub camera_moves: Vec<Template<CameraMoveDef>>,
    pub pattern_uses: Vec<Template<PatternUse>>,
}

impl LevelPattern {
    /// Lists the span of each of the pattern's tables, with the number of things that the table
    /// makes. `[[place]]` tables are left out.
    pub fn direct_thing_counts(&self) -> impl Iterator<Item = (Span, u64)> {
        fn counts_of<T>(templates: &[Template<T>]) -> impl Iterator<Item = (Span, u64)> {
            templates.iter().map(|template| (template.span, template.copy_count()))
        }

        counts_of(&self.obstacles)
            .chain(counts_of(&self.enemies))
            .chain(counts_of(&self.pickups))
            .chain(counts_of(&self.checkpoints))
            .chain(counts_of(&self.scenery))
            .chain(counts_of(&self.terrain))
            .chain(counts_of(&self.speed_changes))
            .chain(counts_of(&self.cues))
            .chain(counts_of(&self.bends))
            .chain(counts_of(&self.camera_moves))
    }

    /// Lists the pattern's `[[place]]` tables, each with the index of the pattern that it places.
    /// Those that name an unknown pattern are left out.
    pub fn nested_patterns(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&Template<PatternUse>, usize)> {
        self.pattern_uses
            .iter()
            .filter_map(|template| Some((template, template.definition.pattern_index?)))
    }
}

/// All of a level's patterns.
pub struct LevelPatterns {
    /// The named patterns in order of name, then the boss's phases or the lessons, then the top
    /// level of the file.
    pub all: Vec<LevelPattern>,
    /// For each boss phase or lesson, the repeat that unrolls its loop.
    pub phase_loops: Vec<Repeat>,
}

impl LevelPatterns {
    /// Returns the index of the top level of the file, which is expanded like a pattern at beat 0.
    pub fn top_level_index(&self) -> usize {
        self.all.len() - 1
    }

    /// Lists the index of each boss phase's pattern, with the repeat that unrolls its loop.
    pub fn phases(&self) -> impl Iterator<Item = (usize, &Repeat)> {
        (self.named().len()..).zip(&self.phase_loops)
    }

    pub fn named(&self) -> &[LevelPattern] {
        &self.all[..self.top_level_index() - self.phase_loops.len()]
    }
}
