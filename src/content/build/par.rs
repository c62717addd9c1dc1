//! Estimates the par of a level that does not state one.
//!
//! It adds up what a faultless run would score on the route that sets no flag: every enemy, gem and
//! wall, links as often as the teams allow, and the boss in half of its time. The bonuses for near
//! misses and for late and perfect swaps are left out, so that daring can make up for a miss.

use crate::content::format::{PickupKind, Team};
use crate::content::tuning::KILLS_PER_LINK;
use crate::content::{FlagSet, Level, Placement};

/// A par is rounded to this, so that it reads as a target.
const ROUNDING: f64 = 100.0;

/// Returns `None` if the level's tuning has no par.
pub fn estimate(level: &Level) -> Option<u64> {
    let tuning = &level.tuning;
    let share = tuning.par.as_ref()?.share;
    let score = &tuning.score;

    // Each chance to score has its placement, its points, and whether it is a kill.
    let walls = level.obstacles.iter().filter(|wall| wall.placement.team != Team::Neutral);
    let gems = level.pickups.iter().filter(|pickup| pickup.kind == PickupKind::Gem);
    let enemies = level.enemies.iter().map(|enemy| {
        let formation = if enemy.formation_size > 1 { score.formation.0 } else { 0 };
        (&enemy.placement, enemy.stats.score + formation / enemy.formation_size, true)
    });
    let mut chances: Vec<(&Placement, u32, bool)> = enemies
        .chain(walls.map(|wall| (&wall.placement, score.phase.0, false)))
        .chain(gems.map(|gem| (&gem.placement, score.gem.0, false)))
        .filter(|(it, ..)| it.beat <= level.length && it.condition.holds(FlagSet::default()))
        .collect();
    chances.sort_by(|(a, ..), (b, ..)| a.beat.total_cmp(&b.beat));

    let mut total = u64::from(tuning.normal.shield.0 * score.shield_left.0);
    let (mut chain, mut team_kills) = (0, 0);
    let multiplier =
        |chain: u32, kills: u32| u64::from(tuning.multiplier(chain, kills / KILLS_PER_LINK));
    for (placement, mut points, is_kill) in chances {
        let factor = multiplier(chain, team_kills);
        chain += 1;
        if is_kill && placement.team != Team::Neutral {
            team_kills += 1;
            if let Some(link) = tuning.link.as_ref().filter(|_| team_kills % KILLS_PER_LINK == 0) {
                points += link.points.0;
            }
        }
        total += u64::from(points) * factor;
    }

    if let Some(boss) = &level.boss {
        let quick_kill = tuning.quick_kill.as_ref();
        let per_damage = quick_kill.map_or(0, |it| it.boss_damage.0);
        for part in boss.parts.iter().filter(|part| part.vulnerable_phase.is_some()) {
            let points = part.stats.score + part.stats.health * per_damage;
            total += u64::from(points) * multiplier(chain, team_kills);
        }
        total += quick_kill.map_or(0, |it| u64::from(it.boss_time.0 / 2));
    }
    Some(((total as f64 * share / ROUNDING).round().max(1.0) * ROUNDING) as u64)
}
