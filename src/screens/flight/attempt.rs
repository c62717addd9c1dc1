//! One attempt at a level. It feeds input to the simulation, passes each tick on to the view, the
//! sound and the recorder. `saving.rs` has its methods that write the results.

use std::sync::Arc;

use super::start::FlagLog;
use super::{FlightPlan, FlightStart};
use crate::audio::MusicState;
use crate::content::Level;
use crate::controls::{Controls, Prompts};
use crate::pilot::{Autopilot, Pilot};
use crate::profile::Earnings;
use crate::render::Canvas;
use crate::replay::Recorder;
use crate::screens::pages::remember_song;
use crate::screens::replay_store::{GhostPath, SavedRun};
use crate::screens::timestep::FixedTimestep;
use crate::screens::{Game, hud};
use crate::sim::{Event, Input, Outcome, RunSetup, Sim, Snapshot, StartPoint};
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
    pub saved_run: SavedRun,
    /// Whether a checkpoint or a boss has been reached since progress was last saved.
    pub(super) has_unsaved_progress: bool,
    /// The flags of the attempts that this one goes on from, if the level has been reloaded.
    pub flags_before_reload: FlagLog,
    /// The total of the stages before this one in a campaign run.
    carried_score: u64,
    /// This is `None` once the results have been saved.
    pub(super) recorder: Option<Recorder>,
    /// This is `None` if the player is flying.
    autopilot: Option<Autopilot>,
    /// Whether checkpoints and a clear are saved as the player's progress. They are not with the
    /// autopilot, with `--assets`, from a beat that the player has not yet reached, or with some
    /// of the boss skipped.
    pub(super) counts_as_progress: bool,
    /// The lowest game speed setting that any of the attempt was flown at.
    pub(super) slowest_speed: f64,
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
        let setup = RunSetup { seed: plan.seed, difficulty: plan.difficulty, ..setup };
        Self::with_setup(game, plan, setup, plan.level.score_id(&level))
    }

    /// `score_id` is fixed from the start, so a daily run that crosses midnight keeps its day.
    pub fn with_setup(
        game: &mut Game,
        plan: &FlightPlan,
        setup: RunSetup,
        score_id: String,
    ) -> Self {
        let (level, start) = (setup.level.clone(), setup.start);
        let sim = Sim::new(setup);
        let counts_as_progress = !plan.autopilot
            && game.options.assets.overlay_folder.is_none()
            && start.boss_phase == 0
            && start.beat <= game.progress.value.furthest_checkpoint(&score_id);

        game.renderer.prepare_for(&level);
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
            let best_run = game.best_run_file(&plan.level, &score_id, plan.difficulty);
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
            saved_run: SavedRun::default(),
            has_unsaved_progress: false,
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
        let snapshot = self.step(input);
        let events = self.sim.events();
        game.audio.play_events(self.level(), events, self.view.snapshot(), &snapshot);
        if let Some(rumble) = longest_rumble(events)
            && let Some(pad) = game.controls.pad_to_rumble()
        {
            game.gamepads.rumble(pad, rumble.strength, rumble.milliseconds);
        }
        self.view.tick(snapshot, events);
    }

    /// Runs and records one tick of the rules. The caller passes the result on to the view.
    pub(super) fn step(&mut self, input: Input) -> Snapshot {
        self.sim.step(input);
        let snapshot = self.sim.snapshot();
        if let Some(recorder) = &mut self.recorder {
            recorder.record(input, &self.sim, &snapshot);
        }
        let is_progress =
            |event: &Event| matches!(event, Event::Checkpoint { .. } | Event::PhaseBegan { .. });
        self.has_unsaved_progress |= self.sim.events().iter().any(is_progress);
        snapshot
    }

    pub fn draw_hud(&self, canvas: &mut Canvas<'_>, scene: &Scene, prompts: &Prompts) {
        let setup = self.sim.setup();
        hud::draw(canvas, &self.view, scene, self.timestep.tick_fraction, setup, prompts);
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
