//! Adds what an attempt has earned to the player's progress: checkpoints, a clear, medals, its
//! score, and the total of the campaign run that it is part of.

use super::{CAMPAIGN_SCORE_ID, CampaignRun, Progress, Score, medals};
use crate::content::{Campaign, Reward};
use crate::sim::{Outcome, Rank, RunReport};

pub struct FlownAttempt {
    pub score_id: String,
    pub report: RunReport,
    /// The beat of the furthest checkpoint that it passed.
    pub checkpoint_beat: Option<f64>,
    /// Whether it began at the level's start and has ended, which a score and a medal need.
    pub is_whole: bool,
    /// The campaign run up to its start.
    pub campaign_run: CampaignRun,
    /// Who flew it, when and how. The points and the rank are left for this module to fill in.
    pub blank_score: Score,
}

/// What the result menu has to tell the player.
#[derive(Clone, Default)]
pub struct Earnings {
    /// The timestamp of the score that was set, which identifies that score.
    pub score_time: Option<String>,
    /// The names of the medals that the player did not have before.
    pub new_medals: Vec<String>,
    pub new_rewards: Vec<Reward>,
    /// The campaign run with this attempt added, or the default if it cannot be part of one.
    pub campaign_run: CampaignRun,
}

impl FlownAttempt {
    pub fn record(&self, campaign: &Campaign, progress: &mut Progress) -> Earnings {
        let (id, report) = (&self.score_id, &self.report);
        let is_cleared = report.outcome == Some(Outcome::Cleared);
        if is_cleared || self.checkpoint_beat.is_some() {
            progress.record_progress(id, self.checkpoint_beat.unwrap_or(0.0), is_cleared);
        }
        let mut earnings = Earnings::default();
        if !self.is_whole {
            return earnings;
        }
        if report.score > 0 {
            progress.add_score(id, &self.score(report.score, report.rank));
            earnings.score_time = Some(self.blank_score.time.clone());
        }

        let rewards = campaign.unlocks.iter().map(|unlock| unlock.reward.clone());
        earnings.new_rewards = rewards
            .filter(|it| medals::medals_to_unlock(it, campaign, progress).is_some())
            .collect();
        for medal in campaign.medals_of(id) {
            if medals::is_earned(medal, report) && !progress.has_medal(id, &medal.name) {
                progress.add_medal(id, &medal.name);
                earnings.new_medals.push(medal.name.clone());
            }
        }
        earnings
            .new_rewards
            .retain(|it| medals::medals_to_unlock(it, campaign, progress).is_none());

        earnings.campaign_run = self.extend_campaign_run(campaign, progress);
        earnings
    }

    /// A run that began at the first stage has its total saved after each later one, so that
    /// nothing is lost if the player stops between two.
    fn extend_campaign_run(&self, campaign: &Campaign, progress: &mut Progress) -> CampaignRun {
        // The tutorial, whose index is 0, is no part of a run.
        let Some(stage_number @ 1..) = campaign.stage_index(&self.score_id) else {
            return CampaignRun::default();
        };
        let mut run = self.campaign_run.after(&self.report, self.blank_score.speed);
        if stage_number > 1 && self.campaign_run.stages_cleared == stage_number - 1 {
            let total = Score {
                speed: run.slowest_speed.unwrap_or(1.0),
                ..self.score(run.score, run.rank(campaign.run_length()))
            };
            if let Some(earlier_time) = run.score_time.replace(total.time.clone()) {
                progress.remove_score(CAMPAIGN_SCORE_ID, &earlier_time);
            }
            progress.add_score(CAMPAIGN_SCORE_ID, &total);
        }
        run
    }

    fn score(&self, points: u64, rank: Option<Rank>) -> Score {
        Score { points, rank: rank.map(|rank| format!("{rank:?}")), ..self.blank_score.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::load_campaign;
    use crate::content::tuning::Difficulty;
    use crate::testing::builtin_library;

    /// Records a clear of each stage from `first`, with all that any of its medals could ask for.
    fn clear_stages(first: usize, is_whole: bool, progress: &mut Progress) -> Vec<Earnings> {
        let campaign = load_campaign(&builtin_library()).unwrap();
        let mut all: Vec<Earnings> = Vec::new();
        for stage in &campaign.stages[first..] {
            let report = RunReport {
                outcome: Some(Outcome::Cleared),
                score: 1000,
                par: Some(1000),
                links: 999,
                perfect_swaps: 999,
                flags: stage.medals.iter().filter_map(|medal| medal.flag.clone()).collect(),
                ..RunReport::default()
            };
            let attempt = FlownAttempt {
                score_id: stage.id.clone(),
                report,
                checkpoint_beat: None,
                is_whole,
                campaign_run: all.last().cloned().unwrap_or_default().campaign_run,
                blank_score: Score { time: stage.id.clone(), ..Score::default() },
            };
            all.push(attempt.record(&campaign, progress));
        }
        all
    }

    #[test]
    fn a_whole_campaign_leaves_one_ranked_total_and_earns_each_medal_and_reward_once() {
        let mut progress = Progress::default();
        let earnings = clear_stages(0, true, &mut progress);
        let totals = progress.scores(CAMPAIGN_SCORE_ID, Difficulty::Normal);
        assert_eq!(
            (totals.len(), totals[0].points, totals[0].rank.as_deref()),
            (1, 6000, Some("S"))
        );
        assert_eq!(earnings.iter().flat_map(|it| &it.new_medals).count(), 18);
        assert_eq!(earnings.iter().flat_map(|it| &it.new_rewards).count(), 5);

        let again = clear_stages(0, true, &mut progress);
        assert!(again.iter().all(|it| it.new_medals.is_empty() && it.new_rewards.is_empty()));
    }

    #[test]
    fn a_run_from_a_later_stage_carries_its_total_but_does_not_save_it() {
        let mut progress = Progress::default();
        let earnings = clear_stages(2, true, &mut progress);
        assert_eq!(earnings.last().unwrap().campaign_run.score, 5000);
        assert!(progress.scores(CAMPAIGN_SCORE_ID, Difficulty::Normal).is_empty());
    }

    #[test]
    fn a_clear_from_a_checkpoint_counts_but_earns_nothing() {
        let mut progress = Progress::default();
        let earnings = clear_stages(1, false, &mut progress);
        assert!(progress.is_cleared("eclipse"));
        assert!(earnings.iter().all(|it| it.new_medals.is_empty() && it.score_time.is_none()));
    }
}
