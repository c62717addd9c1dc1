//! Builds a [`BossDef`] from a level's `[boss]` table, resolving the part names in its phases.

use glam::dvec3;

use crate::content::format::{BossPartTable, BossTable, Located, Team};
use crate::content::reader::{Problems, Span};
use crate::content::{AssetLibrary, BossDef, BossPartDef, BossPhaseDef, CraftStats, Motion};

pub fn build(
    table: &Located<BossTable>,
    library: &AssetLibrary,
    problems: &mut Problems,
) -> BossDef {
    let mut parts: Vec<BossPartDef> =
        table.part.values().map(|part| build_part(part, library, problems)).collect();
    let phases = (0..table.phase.len())
        .map(|phase_index| build_phase(table, phase_index, &mut parts, problems))
        .collect();

    BossDef {
        name: table.name.clone(),
        time_limit: table.time_limit,
        height: table.y,
        parts,
        phases,
        span: table.span,
    }
}

/// Builds a part that is not yet vulnerable in any phase.
fn build_part(
    table: &Located<BossPartTable>,
    library: &AssetLibrary,
    problems: &mut Problems,
) -> BossPartDef {
    if table.armored && table.team == Team::Neutral && problems.is_intact(table.span) {
        let help = "give it a `team`, whose opposite can then harm it";
        problems.error(table.span, "nothing can harm an armored part that is neutral", help);
    }
    BossPartDef {
        stats: CraftStats {
            model: library.models.resolve(&table.model, "model", problems),
            radius: table.radius,
            health: table.health.0,
            score: table.score.0,
        },
        offset: dvec3(table.x, table.y, table.behind),
        team: table.team,
        armored: table.armored,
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
            guns[index] = Some(gun.value.clone());
        }
    }
    for name in &table.destroy {
        if let Some(index) = find_surviving_part(boss, parts, name, name.span(), problems) {
            parts[index].vulnerable_phase = Some(phase_index);
        }
    }

    BossPhaseDef {
        text: table.text.clone(),
        motion: Motion { slide: table.slide.clone(), orbit: table.orbit.clone(), path: Vec::new() },
        spin: table.spin.to_radians(),
        swap_every: table.swap_every,
        guns,
    }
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
    let Some(index) = boss.part.keys().position(|part_name| part_name == name) else {
        problems.unknown_name(span, "part", name, boss.part.keys().map(String::as_str));
        return None;
    };
    if let Some(phase_index) = parts[index].vulnerable_phase {
        let phase_number = phase_index + 1;
        let message = format!("the part `{name}` is already destroyed in phase {phase_number}");
        problems.error(span, message, "name a part that is still there");
        return None;
    }
    Some(index)
}
