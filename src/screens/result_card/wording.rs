//! What the result card says about a run.

use crate::screens::par_meter::MARKED_RANKS;
use crate::screens::style::format_thousands;
use crate::sim::RunReport;

/// One source of points.
pub struct BreakdownLine {
    pub label: &'static str,
    /// How many times it was earned, or nothing if that is not counted.
    pub count: String,
    pub points: u64,
}

/// Points that a run could have had, and why it did not.
#[derive(Debug, PartialEq)]
pub struct PointsLeft {
    pub points: u64,
    pub reason: &'static str,
}

/// Lists the sources of points. A report does not say which rules its level has, so a rule that
/// only some levels have is listed if it earned or cost anything. A card with a par has less room,
/// and holds every line to that test.
pub fn breakdown(report: &RunReport) -> Vec<BreakdownLine> {
    let (earned, left) = (report.breakdown, report.points_left);
    let line = |label, count: Option<String>, points: u64, is_listed: bool| {
        let count = count.unwrap_or_default();
        (is_listed || points > 0).then_some(BreakdownLine { label, count, points })
    };
    let count = |number: u32| Some(number.to_string());
    let kills = Some(format!("{} / {}", report.kills, report.targets));
    let has_room = report.par.is_none();
    let lines = [
        line("ENEMIES", kills, earned.enemies, true),
        line("BOSS", None, earned.boss, false),
        line("LINKS", count(report.links), earned.links, left.links > 0),
        line("WALLS PHASED", count(report.phases), earned.phases, has_room),
        line(
            "PERFECT SWAPS",
            count(report.perfect_swaps),
            earned.perfect_swaps,
            left.perfect_swaps > 0,
        ),
        line("NEAR MISSES", count(report.near_misses), earned.near_misses, has_room),
        line("LATE SWAPS", None, earned.late_swaps, has_room),
        line("FORMATIONS", None, earned.formations, has_room),
        line("GEMS", None, earned.gems, has_room || left.gems > 0),
        line("WALLS BROKEN", None, earned.obstacles, has_room || left.obstacles > 0),
        line("TIME BONUS", None, earned.boss_time, left.boss_time > 0),
        line("SHIELDS LEFT", count(report.shield), earned.clear, true),
    ];
    lines.into_iter().flatten().collect()
}

/// Says what the next rank up needs.
pub fn next_rank(report: &RunReport, par: u64) -> String {
    if report.rank.is_none() {
        return "Clear the level to earn a rank.".to_owned();
    }
    match MARKED_RANKS.into_iter().find(|rank| report.score < rank.score_needed(par)) {
        Some(rank) => {
            let shortfall = format_thousands(rank.score_needed(par) - report.score);
            format!("Rank {rank:?} needs {shortfall} more.")
        }
        None if report.score == par => "Exactly par. There is no higher rank.".to_owned(),
        None => {
            format!("{} over par. There is no higher rank.", format_thousands(report.score - par))
        }
    }
}

/// Returns the kind of chance on which the run left the most points, if it left any.
pub fn most_points_left(report: &RunReport) -> Option<PointsLeft> {
    let left = report.points_left;
    let reasons = [
        (left.enemies, "Enemies got away."),
        (left.obstacles, "Walls that can be shot were left standing."),
        (left.gems, "Gems were not collected."),
        (left.clear, "Shields were lost."),
        (left.links, "Kills of the other team broke links."),
        (left.perfect_swaps, "Swaps before walls were off the beat."),
        (left.boss_time, "A quicker boss kill pays more."),
    ];
    let (points, reason) = reasons.into_iter().max_by_key(|(points, _)| *points)?;
    (points > 0).then_some(PointsLeft { points, reason })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{Rank, ScoreBreakdown};

    /// Each field is another power of two, so a sum shows which are in it.
    const EVERY_SOURCE: ScoreBreakdown = ScoreBreakdown {
        enemies: 1,
        boss: 2,
        obstacles: 4,
        phases: 8,
        near_misses: 16,
        late_swaps: 32,
        formations: 64,
        gems: 128,
        clear: 256,
        links: 512,
        perfect_swaps: 1024,
        boss_time: 2048,
    };

    fn labels(report: &RunReport) -> Vec<&'static str> {
        breakdown(report).iter().map(|line| line.label).collect()
    }

    #[test]
    fn the_lines_add_up_to_the_score() {
        for par in [None, Some(9000)] {
            let report = RunReport { breakdown: EVERY_SOURCE, par, ..RunReport::default() };
            assert_eq!(breakdown(&report).iter().map(|line| line.points).sum::<u64>(), 4095);
        }
    }

    #[test]
    fn a_rule_is_listed_only_if_the_run_met_it() {
        let plain = labels(&RunReport::default());
        assert_eq!(plain.len(), 8);
        assert!(!plain.iter().any(|it| ["LINKS", "PERFECT SWAPS", "TIME BONUS"].contains(it)));

        let points_left = ScoreBreakdown { perfect_swaps: 400, ..ScoreBreakdown::default() };
        let off_beat = RunReport { points_left, par: Some(9000), ..RunReport::default() };
        assert_eq!(labels(&off_beat), ["ENEMIES", "PERFECT SWAPS", "SHIELDS LEFT"]);
    }

    #[test]
    fn the_next_rank_is_the_first_that_the_score_falls_short_of() {
        const PAR: u64 = 10_000;
        for (score, expected) in [
            (0, "Rank B needs 5,000 more."),
            (5000, "Rank A needs 2,500 more."),
            (9999, "Rank S needs 1 more."),
            (10_000, "Exactly par. There is no higher rank."),
            (11_200, "1,200 over par. There is no higher rank."),
        ] {
            let rank = Some(Rank::for_score(score, PAR));
            assert_eq!(
                next_rank(&RunReport { score, rank, ..RunReport::default() }, PAR),
                expected
            );
        }
        let lost = RunReport { score: PAR, ..RunReport::default() };
        assert_eq!(next_rank(&lost, PAR), "Clear the level to earn a rank.");
    }

    #[test]
    fn the_largest_loss_is_named_and_a_faultless_run_has_none() {
        assert_eq!(most_points_left(&RunReport::default()), None);
        let points_left = ScoreBreakdown { gems: 5000, ..EVERY_SOURCE };
        assert_eq!(
            most_points_left(&RunReport { points_left, ..RunReport::default() }),
            Some(PointsLeft { points: 5000, reason: "Gems were not collected." })
        );
    }
}
