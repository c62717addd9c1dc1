//! One attempt at a level. It feeds input to the simulation, passes each tick on to the view, the
//! sound and the recorder, and saves the replay, progress and score at the end.

use std::sync::Arc;

use super::start::FlagLog;
use super::{FlightPlan, FlightStart};
use crate::audio::MusicState;
use crate::content::Level;
use crate::controls::{Controls, Prompts};
use crate::pilot::{Autopilot, Pilot};
use crate::profile::{Earnings, FlownAttempt, Score};
use crate::render::Canvas;
use crate::replay::Recorder;
use crate::screens::pages::remember_song;
use crate::screens::replay_store::{GhostPath, SaveRequest};
use crate::screens::timestep::FixedTimestep;
use crate::screens::{Game, hud};
use crate::sim::{Event, Outcome, RunReport, RunSetup, Sim, StartPoint};
use crate::storage::LevelRef;
use crate::view::View;
use crate::view::scene::Scene;

pub struct Attempt {
    pub sim: Sim,
    pub view: View,
    pub timestep: FixedTimestep,
    pub ghost_path: GhostPath,
    /// The key that the level's progress and scores are saved under.
    pub score_id: String,
    /// This is empty until the results are saved.
    pub earnings: Earnings,
    /// The flags of the attempts that this one goes on from, if the level has been reloaded.
    pub flags_before_reload: FlagLog,
    /// The total of the stages before this one in a campaign run.
    carried_score: u64,
    /// This is `None` once the results have been saved.
    recorder: Option<Recorder>,
    /// This is `None` if the player is flying.
    autopilot: Option<Autopilot>,
    /// Whether checkpoints and a clear are saved as the player's progress. They are not with the
    /// autopilot, with `--assets`, from a beat that the player has not yet reached, or with some
    /// of the boss skipped.
    counts_as_progress: bool,
    /// The lowest game speed setting that any of the attempt was flown at.
    slowest_speed: f64,
}

impl Attempt {
    pub fn new(game: &mut Game, plan: &FlightPlan, level: Arc<Level>, start: StartPoint) -> Self {
        game.controls.clear_pending_presses();
        let start = StartPoint {
            beat: start.beat.min(level.length),
            ship_type: if plan.autopilot { 0 } else { game.chosen_ship(&level) },
            gun_level: plan.campaign_run.gun_level,
            ..start
        };
        let setup = game.options.run_setup(level.clone(), start);
        let sim = Sim::new(RunSetup { seed: plan.seed, difficulty: plan.difficulty, ..setup });

        let score_id = plan.level.score_id(&level);
        let counts_as_progress = !plan.autopilot
            && game.options.assets.overlay_folder.is_none()
            && start.boss_phase == 0
            && start.beat <= game.progress.value.furthest_checkpoint(&score_id);

        game.last_flown_level = Some(level.clone());
        game.show_shader_errors(&level.shaders.errors);
        if let LevelRef::Song(song) = &plan.level
            && !plan.autopilot
        {
            remember_song(game, song, &level);
        }

        let ghost_path = if plan.autopilot {
            GhostPath::default()
        } else if let Some(rival) = &plan.rival {
            game.replay_store.ghost_of(rival.clone())
        } else {
            let best_run = game.data_folder.best_replay_file(&plan.level, plan.difficulty.name());
            game.replay_store.load_ghost(best_run, &level, &game.library)
        };

        let pilot = (!plan.autopilot).then(|| game.settings.value.game.name.clone());
        Self {
            view: View::new(game.library.clone(), level, sim.snapshot()),
            recorder: Some(Recorder::new(&sim, &game.library).with_pilot(pilot)),
            sim,
            timestep: FixedTimestep::default(),
            ghost_path,
            score_id,
            earnings: Earnings::default(),
            carried_score: plan.campaign_run.score,
            flags_before_reload: FlagLog::default(),
            autopilot: plan.autopilot.then(Autopilot::default),
            counts_as_progress,
            slowest_speed: 1.0,
        }
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.sim.setup().level
    }

    pub fn has_ended(&self) -> bool {
        self.sim.outcome().is_some()
    }

    /// Whether the run should stop because the window has lost the focus or the gamepad has been
    /// unplugged. The autopilot flies on, so that a designer can watch it while typing elsewhere.
    pub fn is_interrupted(&self, controls: &Controls) -> bool {
        controls.is_interrupted() && self.autopilot.is_none()
    }

    /// Advances by `seconds` of real time, scaled by the player's game speed setting.
    pub fn advance(&mut self, game: &mut Game, seconds: f64) {
        let speed = game.settings.value.game.speed;
        self.slowest_speed = self.slowest_speed.min(speed);
        for _ in 0..self.timestep.advance(seconds * speed) {
            if self.has_ended() {
                self.view.tick_after_end();
                let view = &self.view;
                game.audio.play_ending(view.level(), view.snapshot(), view.ticks_since_end());
            } else {
                self.tick(game);
            }
        }
        self.sync_music(game, speed);
    }

    /// Tells the music which beat the run is at, and how fast it is going. `speed` is 1 at full
    /// speed and 0 in a pause.
    pub fn sync_music(&self, game: &Game, speed: f64) {
        game.audio.sync_music(MusicState::for_run(
            self.level(),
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

        let snapshot = self.sim.snapshot();
        let events = self.sim.events();
        if let Some(recorder) = &mut self.recorder {
            recorder.record(input, &self.sim, &snapshot);
        }
        game.audio.play_events(self.level(), events, self.view.snapshot(), &snapshot);
        if let Some(rumble) = longest_rumble(events)
            && let Some(pad) = game.controls.pad_to_rumble()
        {
            game.gamepads.rumble(pad, rumble.strength, rumble.milliseconds);
        }
        self.view.tick(snapshot, events);
    }

    pub fn draw_hud(&self, canvas: &mut Canvas<'_>, scene: &Scene, prompts: &Prompts) {
        let max_shield = self.sim.setup().max_shield();
        hud::draw(canvas, &self.view, scene, self.timestep.tick_fraction, max_shield, prompts);
        if self.carried_score > 0 && self.level().has_hud {
            hud::draw_campaign_total(canvas, self.carried_score + self.view.snapshot().score);
        }
    }

    pub fn flag_log(&self) -> FlagLog {
        self.flags_before_reload.extended(self.level(), self.sim.history())
    }

    /// The last checkpoint that the ship has passed, with the flags that were set then.
    pub fn last_checkpoint(&self) -> Option<FlightStart> {
        self.flag_log().last_checkpoint(self.level(), self.sim.now().beat)
    }

    /// Saves the attempt's progress, score and replay. Any later call does nothing.
    pub fn save_results(&mut self, game: &mut Game, plan: &FlightPlan) {
        let Some(recorder) = self.recorder.take() else { return };
        // The ending has nothing to win, and must not take the place of the last run's replay.
        if game.campaign.ending.as_ref() == Some(&self.score_id) && plan.record_path.is_none() {
            return;
        }
        let report = self.sim.report();
        let is_whole = self.sim.setup().start.is_level_start() && self.has_ended();
        let is_scored = self.counts_as_progress && is_whole;
        self.earnings = self.save_progress(game, plan, &report, is_whole);

        let shares_best_with_other_seeds =
            matches!(plan.level, LevelRef::Endless(_)) && !plan.level.is_daily();
        game.replay_store.save(SaveRequest {
            recorder,
            report,
            level: (!shares_best_with_other_seeds).then(|| self.level().clone()),
            library: game.library.clone(),
            record_path: plan.record_path.clone(),
            last_run_path: (!plan.autopilot).then(|| game.data_folder.last_replay_file()),
            best_run_path: is_scored
                .then(|| game.data_folder.best_replay_file(&plan.level, plan.difficulty.name())),
        });
    }

    /// Writes the progress file, unless the attempt does not count or has nothing to add to it.
    fn save_progress(
        &self,
        game: &mut Game,
        plan: &FlightPlan,
        report: &RunReport,
        is_whole: bool,
    ) -> Earnings {
        let setup = self.sim.setup();
        // The boss can be practised once it has been reached, even if it has no checkpoint.
        let has_met_boss =
            setup.level.boss.is_some() && !self.sim.history().phases_begun.is_empty();
        let boss_beat = has_met_boss.then_some(setup.level.length);
        let flown = FlownAttempt {
            score_id: &self.score_id,
            report,
            checkpoint_beat: boss_beat.or(self.last_checkpoint().map(|start| start.beat)),
            is_whole,
            campaign_run: &plan.campaign_run,
            blank_score: Score {
                name: game.settings.value.game.name.clone(),
                difficulty: setup.difficulty,
                seed: setup.seed.to_string(),
                speed: self.slowest_speed,
                time: crate::platform::now().to_rfc3339_opts(chrono::SecondsFormat::Millis, true),
                ..Score::default()
            },
        };

        let campaign = game.campaign.clone();
        let mut updated = game.progress.value.clone();
        let earnings = flown.record(&campaign, &mut updated);
        if !self.counts_as_progress {
            return Earnings { campaign_run: earnings.campaign_run, ..Earnings::default() };
        }
        if updated != game.progress.value {
            game.change_progress(|progress| {
                flown.record(&campaign, progress);
            });
        }
        earnings
    }
}

/// A vibration of the gamepad.
struct Rumble {
    /// How hard the gamepad shakes, from 0 to 1.
    strength: f32,
    milliseconds: u32,
}

/// The longest of the rumbles that a tick's events call for, if they call for any.
fn longest_rumble(events: &[Event]) -> Option<Rumble> {
    let rumbles = events.iter().filter_map(|event| match event {
        Event::Ended { outcome: Outcome::Destroyed } => {
            Some(Rumble { strength: 1.0, milliseconds: 600 })
        }
        Event::ShipHit { .. } => Some(Rumble { strength: 1.0, milliseconds: 250 }),
        Event::PhaseBegan { .. } => Some(Rumble { strength: 0.6, milliseconds: 400 }),
        Event::VolleyFired => Some(Rumble { strength: 0.35, milliseconds: 150 }),
        _ => None,
    });
    rumbles.max_by_key(|rumble| rumble.milliseconds)
}
