//! Builds a [`BossDef`] from a level's `[boss]` table, resolving the part names in its phases.

use std::sync::Arc;

use glam::dvec3;

use super::enemy::check_gun;
use super::expand::ExpandedThings;
use super::motion::{close_loop, resolve_motion};
use super::resolve::NameScope;
use crate::content::format::{
    BossPartTable, BossPhaseTable, BossTable, Located, Repeat, Team, Waypoint, WholeNumber,
};
use crate::content::reader::{Problems, Span};
use crate::content::{BossDef, BossPartDef, BossPhaseDef, CraftStats, Motion, PhaseThings};

/// Builds the boss, apart from the things of its phases, which are expanded with the level's.
pub fn build(
    table: &Located<BossTable>,
    scope: &NameScope<'_>,
    problems: &mut Problems,
) -> BossDef {
    let mut parts: Vec<BossPartDef> =
        table.part.iter().map(|(name, part)| build_part(name, part, scope, problems)).collect();
    attach_parts(table, &mut parts, problems);
    let phases = (0..table.phase.len())
        .map(|phase_index| build_phase(table, phase_index, &mut parts, problems))
        .collect();

    let has_joints = parts.iter().any(|part| part.parent.is_some() || part.lag_beats > 0.0);
    let has_keyframes =
        table.phase.iter().any(|phase| !phase.path.is_empty() || !phase.r#move.is_empty());
    BossDef {
        name: table.name.clone(),
        time_limit: table.time_limit,
        height: table.y,
        arrival: table.arrival,
        death: table.death,
        victory_look: table.victory_theme.as_ref().map(|it| scope.theme(it, problems).look.clone()),
        parts,
        phases,
        is_jointed: has_joints || has_keyframes,
        span: table.span,
    }
}

/// Returns, for each phase, the repeat that unrolls its loop for as long as the fight can last.
pub fn phase_loops(boss: &BossTable) -> Vec<Repeat> {
    let repeat_of = |phase: &Located<BossPhaseTable>| match phase.r#loop {
        Some(every) => {
            let count = WholeNumber((boss.time_limit / every).ceil() as u32);
            Repeat { count, every, ..Repeat::default() }
        }
        None => Repeat::default(),
    };
    boss.phase.iter().map(repeat_of).collect()
}

/// Keeps the things that a phase can have, and reports any other that a pattern has brought in.
pub fn phase_things(things: ExpandedThings, problems: &mut Problems) -> PhaseThings {
    let checkpoints = things.checkpoints.iter().map(|thing| (thing.placement, "a checkpoint"));
    let changes = things.speed_changes.iter().map(|thing| (thing.placement, "a change of speed"));
    for (placement, noun) in checkpoints.chain(changes) {
        let message = format!("a lesson or a boss phase cannot have {noun}");
        let span = placement.placed_by.unwrap_or(placement.span);
        problems.error(span, message, "place a pattern that has none");
    }
    PhaseThings {
        flyer_order: super::flyer_order(&things.enemies),
        obstacles: things.obstacles,
        enemies: things.enemies,
        pickups: things.pickups,
        scenery: things.scenery,
        terrain: things.terrain,
        cues: things.cues,
        bends: things.bends,
        camera_moves: things.camera_moves,
    }
}

/// Gives each part its parent, unless that would make a cycle.
fn attach_parts(boss: &BossTable, parts: &mut [BossPartDef], problems: &mut Problems) {
    for (index, table) in boss.part.values().enumerate() {
        let Some(name) = &table.parent else { continue };
        let Some(parent) = find_part(boss, name, name.span(), problems) else { continue };
        let mut ancestors = std::iter::successors(Some(parent), |&part| parts[part].parent);
        if ancestors.any(|ancestor| ancestor == index) {
            let help = "leave `parent` out of one part, which then hangs from the boss's centre";
            problems.error(name.span(), "this makes the part hang from itself", help);
        } else {
            parts[index].parent = Some(parent);
        }
    }
}

/// Builds a part that is not yet vulnerable in any phase.
fn build_part(
    name: &str,
    table: &Located<BossPartTable>,
    scope: &NameScope<'_>,
    problems: &mut Problems,
) -> BossPartDef {
    if table.armored && table.team == Team::Neutral && problems.is_intact(table.span) {
        let help = "give it a `team`, whose opposite can then harm it";
        problems.error(table.span, "nothing can harm an armored part that is neutral", help);
    }
    if table.armored && table.sealed {
        let message = "a part cannot be both `armored` and `sealed`";
        problems.error(table.span, message, "remove one of them");
    }
    scope.models.resolve(&table.model, "model", problems);
    BossPartDef {
        name: name.to_owned(),
        parent: None,
        lag_beats: table.lag,
        stats: CraftStats {
            model: scope.craft_model(&table.model),
            radius: table.radius,
            health: table.health.0,
            score: table.score.0,
        },
        offset: dvec3(table.x, table.y, table.behind),
        team: table.team,
        armored: table.armored,
        sealed: table.sealed,
        vulnerable_phase: None,
        span: table.span,
    }
}

/// Builds a phase, and marks the parts in its `destroy` list as vulnerable in it. Phases must be
/// built in order, so that each knows which parts the earlier ones have destroyed.
fn build_phase(
    boss: &BossTable,
    phase_index: usize,
    parts: &mut [BossPartDef],
    problems: &mut Problems,
) -> BossPhaseDef {
    let table = &boss.phase[phase_index];

    // The guns come first, because a part can carry one during the phase that destroys it.
    let mut guns = vec![None; parts.len()];
    for (name, gun) in &table.gun {
        if let Some(index) = find_surviving_part(boss, parts, name, gun.span, problems) {
            check_gun(gun, gun.span, problems);
            guns[index] = Some(gun.value.clone());
        }
    }
    // A part that is gone can still move, because others may hang from it.
    let mut moves = vec![Motion::default(); parts.len()];
    for (name, keyframes) in &table.r#move {
        if let Some(index) = find_part(boss, name, keyframes.span, problems) {
            moves[index].path = looped_path(table, &keyframes.0, problems);
        }
    }
    for name in &table.destroy {
        if let Some(index) = find_surviving_part(boss, parts, name, name.span(), problems) {
            parts[index].vulnerable_phase = Some(phase_index);
        }
    }

    BossPhaseDef {
        text: table.text.clone(),
        motion: Motion {
            slide: table.slide.clone(),
            orbit: table.orbit.clone(),
            path: looped_path(table, &table.path, problems),
        },
        spin: table.spin.to_radians(),
        swap_every: table.swap_every,
        guns,
        moves,
        loop_beats: table.r#loop,
        things: PhaseThings::default(),
        span: table.span,
    }
}

fn looped_path(
    phase: &BossPhaseTable,
    points: &[Located<Waypoint>],
    problems: &mut Problems,
) -> Arc<[Waypoint]> {
    let path = resolve_motion(None, None, points, problems).path;
    let Some(loop_beats) = phase.r#loop else { return path };
    for point in points.iter().filter(|point| !(0.0..loop_beats).contains(&point.beat)) {
        let help = format!(
            "give it a `beat` from 0 to less than {loop_beats}; \
             the path returns to its first point by itself"
        );
        problems.error(point.span, "this point lies outside the phase's `loop`", help);
    }
    close_loop(&path, loop_beats).into()
}

/// Returns the index of the part called `name`, or reports at `span` that there is none.
fn find_part(boss: &BossTable, name: &str, span: Span, problems: &mut Problems) -> Option<usize> {
    let index = boss.part.keys().position(|part_name| part_name == name);
    if index.is_none() {
        problems.unknown_name(span, "part", name, boss.part.keys().map(String::as_str));
    }
    index
}

/// Returns the index of the part called `name`. If there is no such part, or a phase has already
/// destroyed it, this reports an error at `span` instead.
fn find_surviving_part(
    boss: &BossTable,
    parts: &[BossPartDef],
    name: &str,
    span: Span,
    problems: &mut Problems,
) -> Option<usize> {
    let index = find_part(boss, name, span, problems)?;
    if let Some(phase_index) = parts[index].vulnerable_phase {
        let phase_number = phase_index + 1;
        let message = format!("the part `{name}` is already destroyed in phase {phase_number}");
        problems.error(span, message, "name a part that is still there");
        return None;
    }
    Some(index)
}
