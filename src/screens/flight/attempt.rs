//! One attempt at a level, and what is kept of it.

use std::sync::Arc;

use super::FlightPlan;
use crate::audio::Playing;
use crate::content::Level;
use crate::pilot::{Autopilot, Pilot};
use crate::profile::Score;
use crate::replay::Recorder;
use crate::screens::Game;
use crate::screens::keeper::{Ghost, Job};
use crate::screens::pace::Pace;
use crate::sim::{Event, Outcome, Setup, Sim, Start};
use crate::storage::LevelRef;
use crate::view::View;

pub struct Attempt {
    pub sim: Sim,
    pub view: View,
    pub pace: Pace,
    pub ghost: Ghost,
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
    pub fn new(game: &mut Game, plan: &FlightPlan, level: Arc<Level>, start: Start) -> Self {
        game.controls.forget_presses();
        let (start, score_id) =
            (Start { beat: start.beat.min(level.length), ..start }, plan.level.score_id(&level));
        let setup = game.options.setup(level.clone(), &game.library, start);
        let sim = Sim::new(Setup { seed: plan.seed, difficulty: plan.difficulty, ..setup });
        let is_earned = start.beat <= game.progress.value.reached(&score_id);
        let best = game.home.best_replay(&plan.level, plan.difficulty.name());
        Self {
            ghost: if plan.autopilot {
                Ghost::default()
            } else {
                game.keeper.ghost(best, &level, &game.library)
            },
            view: View::new(game.library.clone(), level, sim.snapshot()),
            recorder: Some(Recorder::new(&sim, &game.library)),
            autopilot: plan.autopilot.then(Autopilot::default),
            makes_progress: is_earned && !plan.autopilot && game.options.assets.overlay.is_none(),
            pace: Pace::default(),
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
        for _ in 0..self.pace.ticks(seconds * speed) {
            if self.sim.outcome().is_none() { self.tick(game) } else { self.view.coast() }
        }
        self.lead_music(game, speed);
    }

    /// `speed` is 0 in a pause.
    pub fn lead_music(&self, game: &Game, speed: f64) {
        game.audio.follow(Playing::run(
            &self.sim.setup().level,
            self.view.seen(),
            self.pace.share,
            speed,
        ));
    }

    fn tick(&mut self, game: &mut Game) {
        let input = match &mut self.autopilot {
            Some(autopilot) => autopilot.input(&self.sim),
            None => game.controls.take_input(self.sim.ship().position),
        };
        self.sim.step(input);
        let (seen, events) = (self.sim.snapshot(), self.sim.events());
        if let Some(recorder) = &mut self.recorder {
            recorder.record(input, &self.sim, &seen);
        }
        game.audio.answer(events, self.view.seen(), &seen);
        if let Some(((strength, milliseconds), pad)) =
            rumble(events).zip(game.controls.pad_to_rumble())
        {
            game.pads.rumble(pad, strength, milliseconds);
        }
        self.view.tick(seen, events);
    }

    /// The last checkpoint that has been passed.
    pub fn checkpoint(&self) -> Option<f64> {
        let beats = self.sim.setup().level.checkpoints.iter().map(|it| it.spot.beat);
        beats
            .filter(|beat| *beat > 0.0)
            .rfind(|beat| *beat <= self.sim.now().beat.min(self.sim.setup().level.length))
    }

    /// Keeps its replay, its progress and its score. Any later call does nothing.
    pub fn close(&mut self, game: &mut Game, plan: &FlightPlan) {
        let Some(recorder) = self.recorder.take() else { return };
        let (setup, report) = (self.sim.setup(), self.sim.report());
        let is_scored =
            self.makes_progress && setup.start == Start::default() && report.outcome.is_some();
        let score = (is_scored && report.score > 0).then(|| Score {
            name: game.settings.value.game.name.clone(),
            points: report.score,
            difficulty: setup.difficulty,
            rank: report.rank.map(|rank| format!("{rank:?}")),
            seed: setup.seed.to_string(),
            speed: self.slowest_speed,
            time: crate::platform::now().to_rfc3339_opts(chrono::SecondsFormat::Millis, true),
        });
        let (reached, is_cleared) = (self.checkpoint(), report.outcome == Some(Outcome::Cleared));
        if self.makes_progress && (reached.is_some() || is_cleared || score.is_some()) {
            game.change_progress(|progress| {
                progress.advance(&self.score_id, reached.unwrap_or(0.0), is_cleared);
                score.iter().for_each(|score| progress.add(&self.score_id, score));
            });
        }
        self.scored_at = score.map(|score| score.time);
        game.keeper.keep(Job {
            recorder,
            report,
            level: (!matches!(plan.level, LevelRef::Endless(_)) || plan.level.is_daily())
                .then(|| setup.level.clone()),
            asked: plan.record.clone(),
            last: (!plan.autopilot).then(|| game.home.last_replay()),
            best: is_scored.then(|| game.home.best_replay(&plan.level, plan.difficulty.name())),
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
