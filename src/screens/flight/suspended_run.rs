//! Lets a run outlive its page. A phone discards hidden tabs, and a page whose graphics have been
//! lost has to be loaded again.
//!
//! The run is kept as its replay, in storage that belongs to the tab. It is brought back by flying
//! the replay's inputs again, so its score and its replay are as if nothing had happened.

#![warn(dead_code, unused_imports)]

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::attempt::Attempt;
use super::{FlightPlan, FlightScreen, FlightStart};
use crate::content::reader::MAX_FILE_BYTES;
use crate::profile::CampaignRun;
use crate::replay::Replay;
use crate::screens::Game;
use crate::sim::{RULES_VERSION, RunSetup};
use crate::storage::{LevelRef, read_at_most, remove_file, write_atomically};

/// `web/page/files.js` keeps the files in this folder with the tab.
const REPLAY_PATH: &str = "tab/run.replay";
const DETAILS_PATH: &str = "tab/run.json";

/// What a replay does not say of its run.
#[derive(Serialize, Deserialize)]
struct RunDetails {
    score_id: String,
    /// A replay has no recorded song, so a level that is still in its file is loaded from there.
    level_file: Option<PathBuf>,
    campaign_run: CampaignRun,
    slowest_speed: f64,
}

pub fn forget() {
    for path in [DETAILS_PATH, REPLAY_PATH] {
        remove_file(Path::new(path)).ok();
    }
}

impl FlightScreen {
    /// Call this just after the replay so far has been saved. If the tab's storage refuses it, the
    /// run cannot be resumed, but its progress and its replay have been saved all the same.
    pub(super) fn suspend_run(&self) {
        let attempt = &self.attempt;
        let Some(bytes) = attempt.saved_run.get().filter(|_| !attempt.has_ended()) else { return };
        let details = RunDetails {
            score_id: attempt.score_id.clone(),
            level_file: self.plan.level_files().pop(),
            campaign_run: self.plan.campaign_run.clone(),
            slowest_speed: attempt.slowest_speed,
        };
        let details = serde_json::to_vec(&details).unwrap_or_default();
        let written = write_atomically(Path::new(REPLAY_PATH), bytes)
            .and_then(|()| write_atomically(Path::new(DETAILS_PATH), &details));
        if written.is_err() {
            forget();
        }
    }

    /// Returns the run that this tab was flying before its page was loaded again, paused.
    pub fn resume_suspended_run(game: &mut Game) -> Option<Self> {
        let details = read_at_most(Path::new(DETAILS_PATH), MAX_FILE_BYTES);
        let replay = Replay::open(Path::new(REPLAY_PATH), &game.library);
        // If resuming were to crash the game, the next load must not try again.
        forget();
        let details: RunDetails = serde_json::from_slice(&details.ok()?).ok()?;
        // The page may be a new version, under whose rules the same inputs would go elsewhere.
        let replay = replay.ok().filter(|replay| replay.rules_version() == RULES_VERSION)?;

        let from_file = details.level_file.map(LevelRef::File).and_then(|file| {
            let (level, _) = file.load(&game.library).ok()?;
            replay.is_run_of(&level).then_some((file, level))
        });
        let (level_ref, level) =
            from_file.unwrap_or_else(|| (replay.level_ref(&game.library), replay.level.clone()));
        let setup = RunSetup { level, ..replay.setup() };
        let start = FlightStart {
            beat: setup.start.beat,
            flags: replay.level.flag_names(setup.start.flags),
            boss_phase: setup.start.boss_phase,
        };
        let plan = FlightPlan {
            seed: setup.seed,
            difficulty: setup.difficulty,
            campaign_run: details.campaign_run,
            ..FlightPlan::for_player(game, level_ref, start)
        };
        let mut attempt = Attempt::with_setup(game, &plan, setup, details.score_id);
        attempt.slowest_speed = details.slowest_speed;
        for input in replay.inputs() {
            let snapshot = attempt.step(input);
            attempt.view.tick(snapshot, attempt.sim.events());
        }

        let watcher = plan.watch_level_file();
        let mut screen = Self::with_attempt(game, plan, attempt, watcher);
        screen.pause(game);
        Some(screen)
    }
}
