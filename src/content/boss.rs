//! A loaded boss: its parts, its phases, and the things that each phase puts on the track.

use glam::DVec3;

use super::format::{BossArrival, BossDeathStyle, Gun, Team};
use super::reader::Span;
use super::ride::{BendDef, CameraMoveDef, TerrainDef};
use super::{
    CraftStats, CueDef, EnemyDef, Look, Motion, ObstacleDef, PickupDef, Placed, SceneryDef,
};

/// The definition of a boss: a group of parts that the player destroys in phases.
#[derive(Debug, PartialEq)]
pub struct BossDef {
    pub name: String,
    /// The number of beats that the fight may last before the run ends as a timeout.
    pub time_limit: f64,
    /// The height of the boss's centre above the ground.
    pub height: f64,
    pub arrival: BossArrival,
    pub death: BossDeathStyle,
    /// The look that the world fades to when the body bursts.
    pub victory_look: Option<Look>,
    pub parts: Vec<BossPartDef>,
    pub phases: Vec<BossPhaseDef>,
    /// Whether any part has a parent or a lag, or any phase has a path or keyframes. Such a boss
    /// starts each phase upright and on a whole beat. Any other is one rigid body, which carries on
    /// from wherever the last phase left it.
    pub is_jointed: bool,
    /// The `[boss]` table in the level's text.
    pub span: Span,
}

impl BossDef {
    /// Returns the part whose destruction is also the end of this one, if there is any.
    ///
    /// That is the part itself if a phase destroys it. Otherwise it falls with the part that it
    /// hangs from, as a hand does with its arm. A link of a chain only follows its parent, and
    /// outlives it.
    pub fn fatal_part_of(&self, part_index: usize) -> Option<usize> {
        let part = &self.parts[part_index];
        if part.vulnerable_phase.is_some() {
            return Some(part_index);
        }
        self.fatal_part_of(part.parent.filter(|_| part.lag_beats == 0.0)?)
    }

    /// Returns the phase that a part does not outlive, or `None` if it lasts for the whole fight.
    pub fn last_phase_of(&self, part_index: usize) -> Option<usize> {
        self.parts[self.fatal_part_of(part_index)?].vulnerable_phase
    }
}

#[derive(Debug, PartialEq)]
pub struct BossPartDef {
    pub name: String,
    pub stats: CraftStats,
    /// The index of the part that it hangs from, or `None` for the boss's centre. There are no
    /// cycles.
    pub parent: Option<usize>,
    /// How long ago its parent was in the pose that it hangs from.
    pub lag_beats: f64,
    /// The offset from its parent: x is right, y is up, and z is away from the player.
    pub offset: DVec3,
    pub team: Team,
    /// Whether only the opposite team's shots can harm the part.
    pub armored: bool,
    /// Whether only the volley can harm the part.
    pub sealed: bool,
    /// The index of the phase in which the part can be harmed, or `None` if it never can.
    pub vulnerable_phase: Option<usize>,
    /// The part's table in the level's text.
    pub span: Span,
}

/// How a boss behaves until the parts that are vulnerable in this phase are destroyed.
#[derive(Debug, PartialEq)]
pub struct BossPhaseDef {
    /// A line that is shown when the phase starts.
    pub text: Option<String>,
    /// The motion of the boss's centre, timed from the start of the phase.
    pub motion: Motion,
    /// The rate at which the parts circle the boss's centre, in radians per beat.
    pub spin: f64,
    /// The interval in beats at which every part changes to the opposite team.
    pub swap_every: Option<f64>,
    /// The gun that each part fires in this phase, in the order of [`BossDef::parts`].
    pub guns: Vec<Option<Gun>>,
    /// The keyframes of each part, in the same order. Those of a part that keeps still are empty.
    pub moves: Vec<Motion>,
    /// The beats after which the paths and the keyframes start again.
    pub loop_beats: Option<f64>,
    pub things: PhaseThings,
    /// The phase's table in the level's text.
    pub span: Span,
}

/// The things of one phase, with its loop unrolled as far as the boss's time limit. Each list is
/// sorted by beat.
///
/// Nobody knows when a phase will start, so the beats count from its first whole beat, and the
/// distances are not filled in. [`Placed::delayed`] gives a thing its place in a run.
#[derive(Debug, Default, PartialEq)]
pub struct PhaseThings {
    pub obstacles: Vec<Placed<ObstacleDef>>,
    pub enemies: Vec<Placed<EnemyDef>>,
    /// The indices of the flyers in `enemies`, in the order in which they appear.
    pub flyer_order: Vec<usize>,
    pub pickups: Vec<Placed<PickupDef>>,
    pub scenery: Vec<Placed<SceneryDef>>,
    pub terrain: Vec<Placed<TerrainDef>>,
    pub cues: Vec<Placed<CueDef>>,
    pub bends: Vec<Placed<BendDef>>,
    pub camera_moves: Vec<Placed<CameraMoveDef>>,
}
