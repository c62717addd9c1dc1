//! Checks the score: its breakdown, links, the multiplier, perfect swaps and a boss's bonuses.

use super::{Mismatch, Tick};
use crate::content::format::Team;
use crate::content::tuning::KILLS_PER_LINK;
use crate::sim::{BonusKind, Event, LinkSlots, Outcome, ScoreBreakdown};

pub(super) fn check(tick: &Tick<'_>) -> Result<(), Mismatch> {
    let (before, after) = (tick.score_before.breakdown, tick.score_after.breakdown);
    if total(after) != tick.after.score {
        let expected = format!("a breakdown that sums to {}", tick.after.score);
        return tick.violation(&expected, total(after));
    }

    let apart_from_boss = |points| ScoreBreakdown { boss: 0, boss_time: 0, clear: 0, ..points };
    if is_boss_only(tick) && apart_from_boss(after) != apart_from_boss(before) {
        return tick.violation("only the boss to score in its fight", format!("{after:?}"));
    }
    check_time_bonus(tick)?;
    check_links(tick)?;
    check_multiplier(tick)
}

fn total(breakdown: ScoreBreakdown) -> u64 {
    let ScoreBreakdown {
        enemies,
        boss,
        obstacles,
        phases,
        near_misses,
        late_swaps,
        formations,
        gems,
        clear,
        links,
        perfect_swaps,
        boss_time,
    } = breakdown;
    let for_shooting = enemies + boss + obstacles + formations + links + boss_time;
    for_shooting + phases + near_misses + late_swaps + perfect_swaps + gems + clear
}

fn is_boss_only(tick: &Tick<'_>) -> bool {
    tick.after.boss.is_some() && tick.level.tuning.quick_kill.is_some()
}

/// Checks that the time bonus is paid only for a beaten boss, in proportion to the time left.
fn check_time_bonus(tick: &Tick<'_>) -> Result<(), Mismatch> {
    let level = tick.level;
    let due = match (&level.boss, &level.tuning.quick_kill, tick.after.outcome) {
        (Some(boss), Some(rules), Some(Outcome::Cleared)) => {
            let time_used = (tick.beat - level.length) / boss.time_limit;
            f64::from(rules.boss_time.0) * (1.0 - time_used).max(0.0)
        }
        _ => 0.0,
    };
    let paid = tick.score_after.breakdown.boss_time;
    // The rules round down, and the two sums can fall on either side of a whole number.
    if paid.abs_diff(due as u64) > 1 {
        return tick.violation(&format!("a time bonus of {}", due as u64), paid);
    }
    Ok(())
}

/// Works out the link's slots and the links that count from this tick's kills and hits.
fn check_links(tick: &Tick<'_>) -> Result<(), Mismatch> {
    let tuning = &tick.level.tuning;
    let Some(rules) = &tuning.link else { return Ok(()) };
    let most_links = (tuning.score.top_multiplier.0 - 1) * rules.step.0;

    let mut slots = tick.before.link;
    let mut links = tick.score_before.link_progress;
    for event in tick.events {
        match *event {
            Event::Destroyed { id, .. } if !is_boss_only(tick) => {
                // The team of an enemy that came and went between two snapshots is not known.
                let Some(victim) = tick.entity(id) else { return Ok(()) };
                if tick.enemy(victim).is_none() || victim.team == Team::Neutral {
                    continue;
                }
                let kills = if slots.team == victim.team { slots.kills + 1 } else { 1 };
                slots = LinkSlots { team: victim.team, kills };
                if kills == KILLS_PER_LINK {
                    slots = LinkSlots::default();
                    links = (links + 1).min(most_links);
                }
            }
            Event::ShipHit { .. } => {
                links = links.saturating_sub(rules.lost_on_hit.0 * rules.step.0)
            }
            _ => {}
        }
    }

    if tick.after.link != slots {
        let expected = format!("the slots that the kills fill, {slots:?}");
        return tick.violation(&expected, format!("{:?}", tick.after.link));
    }
    if tick.score_after.link_progress != links {
        let expected = format!("{links} links to count, from the kills and hits");
        return tick.violation(&expected, tick.score_after.link_progress);
    }
    Ok(())
}

fn check_multiplier(tick: &Tick<'_>) -> Result<(), Mismatch> {
    let tuning = &tick.level.tuning;
    let chain_steps = tuning.score.chain_step.map_or(0, |step| tick.after.chain / step.0);
    let link_steps =
        tuning.link.as_ref().map_or(0, |it| tick.score_after.link_progress / it.step.0);
    let multiplier = (1 + chain_steps + link_steps).min(tuning.score.top_multiplier.0);
    if tick.after.multiplier != multiplier {
        return tick.violation(&format!("a multiplier of {multiplier}"), tick.after.multiplier);
    }
    Ok(())
}

/// Checks that each perfect swap is paid once, for a swap that was on the beat and not long ago.
#[derive(Default)]
pub(super) struct SwapTiming {
    /// The beat of the last swap, unless it has been paid for.
    unpaid_swap_beat: Option<f64>,
}

impl SwapTiming {
    pub fn check(&mut self, tick: &Tick<'_>) -> Result<(), Mismatch> {
        for event in tick.events {
            match event {
                Event::Swapped { .. } => self.unpaid_swap_beat = Some(tick.beat),
                Event::Bonus { kind: BonusKind::PerfectSwap, .. } => {
                    let swap_beat = self.unpaid_swap_beat.take();
                    if !swap_beat.is_some_and(|beat| is_perfect(tick, beat)) {
                        let actual = swap_beat.map(|beat| format!("a swap at beat {beat:.2}"));
                        let expected = "a perfect swap only on the beat";
                        return tick.violation(expected, actual.as_deref().unwrap_or("no swap"));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn is_perfect(tick: &Tick<'_>, swap_beat: f64) -> bool {
    let seconds_off = tick.level.track.tempo.seconds_between(swap_beat, swap_beat.round()).abs();
    let rules = tick.level.tuning.perfect_swap.as_ref();
    rules.is_some_and(|it| seconds_off <= it.window && tick.beat - swap_beat <= it.reach_beats)
}
