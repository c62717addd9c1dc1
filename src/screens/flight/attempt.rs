//! One attempt at a level, and what is kept of it.

use std::sync::Arc;

use super::FlightPlan;
use crate::audio::MusicState;
use crate::content::Level;
use crate::pilot::{Autopilot, Pilot};
use crate::profile::Score;
use crate::replay::Recorder;
use crate::screens::Game;
use crate::screens::replay_store::{GhostPath, SaveRequest};
use crate::screens::timestep::FixedTimestep;
use crate::sim::{Event, Outcome, RunSetup, Sim, StartPoint};
use crate::storage::LevelRef;
use crate::view::View;

pub struct Attempt {
    pub sim: Sim,
    pub view: View,
    pub timestep: FixedTimestep,
    pub ghost_path: GhostPath,
    /// Taken when the attempt is closed.
    recorder: Option<Recorder>,
    autopilot: Option<Autopilot>,
    pub score_id: String,
    /// Whether it can clear the level and pass checkpoints for good.
    makes_progress: bool,
    slowest_speed: f64,
    /// The time on its score, once it has one.
    pub scored_at: Option<String>,
}

impl Attempt {
    pub fn new(game: &mut Game, plan: &FlightPlan, level: Arc<Level>, start: StartPoint) -> Self {
        game.controls.clear_pending_presses();
        let (start, score_id) = (
            StartPoint { beat: start.beat.min(level.length), ..start },
            plan.level.score_id(&level),
        );
        let setup = game.options.run_setup(level.clone(), &game.library, start);
        let sim = Sim::new(RunSetup { seed: plan.seed, difficulty: plan.difficulty, ..setup });
        let is_earned = start.beat <= game.progress.value.furthest_checkpoint(&score_id);
        let best = game.home.best_replay_file(&plan.level, plan.difficulty.name());
        Self {
            ghost_path: if plan.autopilot {
                GhostPath::default()
            } else {
                game.replay_store.load_ghost(best, &level, &game.library)
            },
            view: View::new(game.library.clone(), level, sim.snapshot()),
            recorder: Some(Recorder::new(&sim, &game.library)),
            autopilot: plan.autopilot.then(Autopilot::default),
            makes_progress: is_earned
                && !plan.autopilot
                && game.options.assets.overlay_folder.is_none(),
            timestep: FixedTimestep::default(),
            slowest_speed: 1.0,
            scored_at: None,
            score_id,
            sim,
        }
    }

    /// Real time, which the player's game speed slows.
    pub fn advance(&mut self, game: &mut Game, seconds: f64) {
        let speed = game.settings.value.game.speed;
        self.slowest_speed = self.slowest_speed.min(speed);
        for _ in 0..self.timestep.advance(seconds * speed) {
            if self.sim.outcome().is_none() { self.tick(game) } else { self.view.tick_after_end() }
        }
        self.sync_music(game, speed);
    }

    /// `speed` is 0 in a pause.
    pub fn sync_music(&self, game: &Game, speed: f64) {
        game.audio.sync_music(MusicState::for_run(
            &self.sim.setup().level,
            self.view.snapshot(),
            self.timestep.tick_fraction,
            speed,
        ));
    }

    fn tick(&mut self, game: &mut Game) {
        let input = match &mut self.autopilot {
            Some(autopilot) => autopilot.next_input(&self.sim),
            None => game.controls.take_input(self.sim.ship().position),
        };
        self.sim.step(input);
        let (seen, events) = (self.sim.snapshot(), self.sim.events());
        if let Some(recorder) = &mut self.recorder {
            recorder.record(input, &self.sim, &seen);
        }
        game.audio.play_events(events, self.view.snapshot(), &seen);
        if let Some(((strength, milliseconds), pad)) =
            rumble(events).zip(game.controls.pad_to_rumble())
        {
            game.pads.rumble(pad, strength, milliseconds);
        }
        self.view.tick(seen, events);
    }

    /// The last checkpoint that has been passed.
    pub fn last_checkpoint_beat(&self) -> Option<f64> {
        let beats = self.sim.setup().level.checkpoints.iter().map(|it| it.placement.beat);
        beats
            .filter(|beat| *beat > 0.0)
            .rfind(|beat| *beat <= self.sim.now().beat.min(self.sim.setup().level.length))
    }

    /// Keeps its replay, its progress and its score. Any later call does nothing.
    pub fn save_results(&mut self, game: &mut Game, plan: &FlightPlan) {
        let Some(recorder) = self.recorder.take() else { return };
        let (setup, report) = (self.sim.setup(), self.sim.report());
        let is_scored =
            self.makes_progress && setup.start == StartPoint::default() && report.outcome.is_some();
        let score = (is_scored && report.score > 0).then(|| Score {
            name: game.settings.value.game.name.clone(),
            points: report.score,
            difficulty: setup.difficulty,
            rank: report.rank.map(|rank| format!("{rank:?}")),
            seed: setup.seed.to_string(),
            speed: self.slowest_speed,
            time: crate::platform::now().to_rfc3339_opts(chrono::SecondsFormat::Millis, true),
        });
        let (reached, is_cleared) =
            (self.last_checkpoint_beat(), report.outcome == Some(Outcome::Cleared));
        if self.makes_progress && (reached.is_some() || is_cleared || score.is_some()) {
            game.change_progress(|progress| {
                progress.record_progress(&self.score_id, reached.unwrap_or(0.0), is_cleared);
                score.iter().for_each(|score| progress.add_score(&self.score_id, score));
            });
        }
        self.scored_at = score.map(|score| score.time);
        game.replay_store.save(SaveRequest {
            recorder,
            report,
            level: (!matches!(plan.level, LevelRef::Endless(_)) || plan.level.is_daily())
                .then(|| setup.level.clone()),
            record_path: plan.record_path.clone(),
            last_run_path: (!plan.autopilot).then(|| game.home.last_replay_file()),
            best_run_path: is_scored
                .then(|| game.home.best_replay_file(&plan.level, plan.difficulty.name())),
        });
    }
}

/// The strongest that a tick's events ask for: how hard, from 0 to 1, and for how many milliseconds.
fn rumble(events: &[Event]) -> Option<(f32, u32)> {
    let asked = events.iter().filter_map(|event| match event {
        Event::Ended { outcome: Outcome::Destroyed } => Some((1.0, 600)),
        Event::ShipHit { .. } => Some((1.0, 250)),
        Event::PhaseBegan { .. } => Some((0.6, 400)),
        Event::VolleyFired => Some((0.35, 150)),
        _ => None,
    });
    asked.max_by_key(|(_, milliseconds)| *milliseconds)
}
