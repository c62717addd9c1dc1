//! A campaign run: stages that are cleared one after another with no restart. The score and the gun
//! are carried from each to the next.

use serde::{Deserialize, Serialize};

use crate::sim::{Outcome, Rank, RunReport};

/// The key that the totals of runs from the first stage are saved under.
pub const CAMPAIGN_SCORE_ID: &str = "campaign";

/// What a flight starts with. The default is that of a flight that follows no other.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CampaignRun {
    pub stages_cleared: usize,
    pub score: u64,
    /// The sum of the pars of the stages that have been flown.
    pub par: u64,
    pub gun_level: u32,
    /// The lowest game speed setting that any stage was flown at.
    pub slowest_speed: Option<f64>,
    /// The timestamp of the total that has been saved so far, which the next one replaces.
    pub score_time: Option<String>,
}

impl CampaignRun {
    /// Returns this run with one more stage added, which was flown at `speed`.
    pub fn after(&self, stage: &RunReport, speed: f64) -> Self {
        let is_cleared = stage.outcome == Some(Outcome::Cleared);
        Self {
            stages_cleared: self.stages_cleared + usize::from(is_cleared),
            score: self.score + stage.score,
            par: self.par + stage.par.unwrap_or(0),
            gun_level: stage.gun,
            slowest_speed: Some(self.slowest_speed.map_or(speed, |slowest| slowest.min(speed))),
            score_time: self.score_time.clone(),
        }
    }

    /// Returns the run's rank, which it has only once it has cleared all `stage_count` stages.
    pub fn rank(&self, stage_count: usize) -> Option<Rank> {
        (self.stages_cleared == stage_count).then(|| Rank::for_score(self.score, self.par))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_sums_its_stages_keeps_the_last_gun_and_is_ranked_only_when_whole() {
        let stage = |outcome, score, gun| RunReport {
            outcome: Some(outcome),
            score,
            gun,
            par: Some(1000),
            ..RunReport::default()
        };
        let first = CampaignRun::default().after(&stage(Outcome::Cleared, 1100, 3), 0.8);
        assert_eq!((first.score, first.gun_level, first.rank(2)), (1100, 3, None));

        let won = first.after(&stage(Outcome::Cleared, 500, 1), 1.0);
        assert_eq!((won.score, won.gun_level, won.rank(2)), (1600, 1, Some(Rank::A)));
        assert_eq!(won.slowest_speed, Some(0.8));
        assert_eq!(first.after(&stage(Outcome::Destroyed, 5000, 0), 1.0).rank(2), None);
    }
}
