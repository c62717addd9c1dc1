//! Ties a boss's phases to its parts.

use glam::dvec3;

use crate::content::format::{BossPhaseTable, BossTable, Located, NameRef, Team};
use crate::content::reader::Problems;
use crate::content::{AssetLibrary, BossDef, BossPartDef, BossPhaseDef, CraftStats, Motion};

pub fn build(
    table: &Located<BossTable>,
    library: &AssetLibrary,
    problems: &mut Problems,
) -> BossDef {
    let mut parts: Vec<BossPartDef> = Vec::new();
    for part in table.part.values() {
        if part.armored && part.team == Team::Neutral && problems.is_intact(part.span) {
            let help = "give it a `team`, whose opposite can then harm it";
            problems.error(part.span, "nothing can harm an armored part that is neutral", help);
        }
        parts.push(BossPartDef {
            stats: CraftStats {
                model: library.models.resolve(&part.model, "model", problems),
                radius: part.radius,
                health: part.health.0,
                score: part.score.0,
            },
            offset: dvec3(part.x, part.y, part.behind),
            team: part.team,
            armored: part.armored,
            vulnerable_phase: None,
            span: part.span,
        });
    }
    let phases = table.phase.iter().enumerate();
    let phases = phases
        .map(|(number, phase)| build_phase(number, phase, table, &mut parts, problems))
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

fn build_phase(
    number: usize,
    phase: &BossPhaseTable,
    boss: &BossTable,
    parts: &mut [BossPartDef],
    problems: &mut Problems,
) -> BossPhaseDef {
    let mut find = |name: &str, span, parts: &[BossPartDef]| {
        let Some(index) = boss.part.keys().position(|known| known == name) else {
            problems.unknown_name(span, "part", name, boss.part.keys().map(String::as_str));
            return None;
        };
        let Some(earlier) = parts[index].vulnerable_phase else {
            return Some(index);
        };
        let message = format!("the part `{name}` is already destroyed in phase {}", earlier + 1);
        problems.error(span, message, "name a part that is still there");
        None
    };
    let mut guns = vec![None; parts.len()];
    for (name, gun) in &phase.gun {
        if let Some(index) = find(name, gun.span, parts) {
            guns[index] = Some(gun.value.clone());
        }
    }
    for NameRef(name) in &phase.destroy {
        if let Some(index) = find(name, name.span, parts) {
            parts[index].vulnerable_phase = Some(number);
        }
    }
    BossPhaseDef {
        text: phase.text.clone(),
        motion: Motion { slide: phase.slide.clone(), orbit: phase.orbit.clone(), path: Vec::new() },
        spin: phase.spin.to_radians(),
        swap_every: phase.swap_every,
        guns,
    }
}
