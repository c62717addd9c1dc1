//! Saves what an attempt has made: progress as it is made, and the score and the replay at the end.

use super::FlightPlan;
use super::attempt::Attempt;
use crate::profile::{Earnings, FlownAttempt, Score};
use crate::replay::Recorder;
use crate::screens::Game;
use crate::screens::replay_store::SaveRequest;
use crate::storage::{LevelRef, is_daily};

impl Attempt {
    /// Saves a checkpoint as soon as it has been passed, so that no crash can lose it.
    pub fn save_new_progress(&mut self, game: &mut Game, plan: &FlightPlan) {
        if std::mem::take(&mut self.has_unsaved_progress) {
            self.save_progress(game, plan, false);
        }
    }

    /// Saves the run so far as the last replay, and lets it go on.
    pub fn save_replay_so_far(&mut self, game: &Game, plan: &FlightPlan) {
        if let Some(recorder) = self.recorder.clone() {
            self.save_replay(game, plan, recorder, false);
        }
    }

    /// Saves the attempt's progress, score and replay. Any later call does nothing.
    pub fn save_results(&mut self, game: &mut Game, plan: &FlightPlan) {
        let Some(recorder) = self.recorder.take() else { return };
        #[cfg(target_family = "wasm")]
        super::suspended_run::forget();

        let is_whole = self.sim.setup().start.is_level_start() && self.has_ended();
        self.earnings = self.save_progress(game, plan, is_whole);
        self.save_replay(game, plan, recorder, self.counts_as_progress && is_whole);
    }

    /// The ending has nothing to win, and must not take the place of the last run's replay.
    fn is_ending(&self, game: &Game) -> bool {
        game.campaign.ending.as_ref() == Some(&self.score_id)
    }

    fn save_replay(&mut self, game: &Game, plan: &FlightPlan, recorder: Recorder, is_scored: bool) {
        if self.is_ending(game) && plan.record_path.is_none() {
            return;
        }
        let shares_best_with_other_seeds =
            matches!(plan.level, LevelRef::Endless(_)) && !is_daily(&self.score_id);
        self.saved_run = game.replay_store.save(SaveRequest {
            recorder,
            report: self.sim.report(),
            level: (!shares_best_with_other_seeds).then(|| self.level().clone()),
            library: game.library.clone(),
            record_path: plan.record_path.clone(),
            last_run_path: (!plan.autopilot).then(|| game.data_folder.last_replay_file()),
            best_run_path: is_scored
                .then(|| game.best_run_file(&plan.level, &self.score_id, plan.difficulty)),
        });
    }

    /// Writes the progress file, unless the attempt does not count or has nothing to add to it.
    fn save_progress(&self, game: &mut Game, plan: &FlightPlan, is_whole: bool) -> Earnings {
        if self.is_ending(game) {
            return Earnings::default();
        }
        let setup = self.sim.setup();
        // The boss can be practised once it has been reached, even if it has no checkpoint.
        let has_met_boss =
            setup.level.boss.is_some() && !self.sim.history().phases_begun.is_empty();
        let boss_beat = has_met_boss.then_some(setup.level.length);
        let flown = FlownAttempt {
            score_id: self.score_id.clone(),
            report: self.sim.report(),
            checkpoint_beat: boss_beat.or(self.last_checkpoint().map(|start| start.beat)),
            is_whole,
            campaign_run: plan.campaign_run.clone(),
            blank_score: Score {
                name: game.settings.value.game.name.clone(),
                difficulty: setup.difficulty,
                seed: setup.seed.to_string(),
                speed: self.slowest_speed,
                time: crate::platform::now().to_rfc3339_opts(chrono::SecondsFormat::Millis, true),
                ..Score::default()
            },
        };

        // A score is ranked against those that another window has set meanwhile too.
        game.progress.reload();
        let campaign = game.campaign.clone();
        let mut updated = game.progress.value.clone();
        let earnings = flown.record(&campaign, &mut updated);
        if !self.counts_as_progress {
            return Earnings { campaign_run: earnings.campaign_run, ..Earnings::default() };
        }
        if updated != game.progress.value {
            game.change_progress(move |progress| {
                flown.record(&campaign, progress);
            });
        }
        earnings
    }
}
