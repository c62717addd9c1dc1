//! Measures the work that draws nothing: verifying a replay, running the solver (which searches
//! for a route that takes no hits), and loading and simulating large levels.

use std::sync::Arc;

use cpu_time::ThreadTime;
use serde::Serialize;

use super::busiest_run::BusiestRun;
use crate::cli::options::CommandContext;
use crate::content::reader::SourceFile;
use crate::content::{TICKS_PER_SECOND, load_level};
use crate::failure::Failure;
use crate::pilot::{PilotKind, fly_to_end, solve};
use crate::replay::{Replay, ReplayVerdict};
use crate::sim::Sim;

/// Two levels are generated, to show how time grows with size. The smaller has this many obstacles.
const SMALL_LEVEL_OBSTACLES: u32 = 2000;
const LARGE_LEVEL_OBSTACLES: u32 = 10 * SMALL_LEVEL_OBSTACLES;
/// A generated level has its first obstacle at this beat.
const FIRST_OBSTACLE_BEAT: u32 = 8;
const OBSTACLES_PER_BEAT: u32 = 4;

// Each measurement is the fastest of this many attempts. The solver is too slow to repeat.
const VERIFY_ATTEMPTS: u32 = 5;
const GENERATED_LEVEL_ATTEMPTS: u32 = 3;
const SOLVE_ATTEMPTS: u32 = 1;

/// The measurements, which are all of CPU time or size. `--json` prints these fields.
#[derive(Serialize)]
pub struct SimulationStats {
    /// The id of the busiest built-in level, which the next four fields are about.
    #[serde(rename = "level")]
    level_id: String,
    /// How long the autopilot's run of the level lasts.
    level_seconds: f64,
    /// How many times faster than real time the run's replay is read and verified.
    verify_times_real_time: f64,
    #[serde(rename = "replay_kb_a_minute")]
    replay_kb_per_minute: f64,
    solve_seconds: f64,
    /// The built-in level that takes longest to solve for each minute that it lasts, and the time
    /// that three minutes of it take.
    slowest_level_to_solve: String,
    solve_seconds_in_three_minutes: f64,
    /// The time to load the large generated level, divided by the time for the small one. It is 10
    /// if the time grows linearly with size.
    #[serde(rename = "tenfold_load")]
    load_time_ratio: f64,
    /// The same ratio for the time to simulate each level from start to end.
    #[serde(rename = "tenfold_play")]
    play_time_ratio: f64,
}

impl SimulationStats {
    pub fn table_rows(&self) -> [[String; 2]; 6] {
        let Self { load_time_ratio, play_time_ratio, .. } = self;
        [
            ["busiest level".into(), format!("{}, {:.0} s", self.level_id, self.level_seconds)],
            [
                "reading and verifying its replay".into(),
                format!("{:.0} × real time", self.verify_times_real_time),
            ],
            ["its replay".into(), format!("{:.0} KB a minute", self.replay_kb_per_minute)],
            ["solving it".into(), format!("{:.2} s", self.solve_seconds)],
            [
                "solving three minutes of the slowest".into(),
                format!(
                    "{:.2} s, {}",
                    self.solve_seconds_in_three_minutes, self.slowest_level_to_solve
                ),
            ],
            [
                "a level ten times the size".into(),
                format!("{load_time_ratio:.1} × to load, {play_time_ratio:.1} × to play"),
            ],
        ]
    }
}

pub fn measure(context: &CommandContext, run: &BusiestRun) -> Result<SimulationStats, Failure> {
    let (verdict, verify_seconds) = time_fastest(VERIFY_ATTEMPTS, || {
        let replay = Replay::read(&run.replay_bytes, &context.library).ok()?;
        let (verdict, _report) = replay.verify(|_| {});
        Some(verdict)
    });
    if verdict != Some(ReplayVerdict::Matches) {
        let message = format!("the replay of {} does not verify", run.level_id);
        return Err(Failure::CheckFailed(message));
    }

    let small_level = time_generated_level(SMALL_LEVEL_OBSTACLES, context)?;
    let large_level = time_generated_level(LARGE_LEVEL_OBSTACLES, context)?;
    let (_, solve_seconds) = time_fastest(SOLVE_ATTEMPTS, || solve(&run.replay.setup(), |_| {}));

    let (slowest_level_to_solve, solve_seconds_in_three_minutes) = slowest_to_solve(context)?;

    let level_seconds = f64::from(run.replay.last_tick()) / TICKS_PER_SECOND;
    let level_minutes = level_seconds / 60.0;
    let replay_kb = run.replay_bytes.len() as f64 / 1000.0;
    Ok(SimulationStats {
        level_id: run.level_id.clone(),
        level_seconds,
        verify_times_real_time: level_seconds / verify_seconds,
        replay_kb_per_minute: replay_kb / level_minutes,
        solve_seconds,
        slowest_level_to_solve,
        solve_seconds_in_three_minutes,
        load_time_ratio: large_level.load_seconds / small_level.load_seconds,
        play_time_ratio: large_level.play_seconds / small_level.play_seconds,
    })
}

fn slowest_to_solve(context: &CommandContext) -> Result<(String, f64), Failure> {
    const THREE_MINUTES_IN_TICKS: f64 = 180.0 * TICKS_PER_SECOND;

    let mut slowest = (String::new(), 0.0);
    for id in context.library.level_ids() {
        let setup = context.load_setup(id.as_ref())?;
        let (solution, seconds) = time_fastest(SOLVE_ATTEMPTS, || solve(&setup, |_| {}));
        if !solution.found_route() {
            return Err(Failure::CheckFailed(format!("the solver finds no route through {id}")));
        }
        let scaled = seconds * THREE_MINUTES_IN_TICKS / solution.inputs.len() as f64;
        if scaled > slowest.1 {
            slowest = (id, scaled);
        }
    }
    Ok(slowest)
}

/// Runs `work` once for each attempt. Returns the result and the CPU seconds of the fastest, which
/// is the one that other programs disturbed least.
fn time_fastest<T>(attempts: u32, mut work: impl FnMut() -> T) -> (T, f64) {
    let timed_attempts = (0..attempts).map(|_| {
        let start = ThreadTime::now();
        let result = work();
        (result, start.elapsed())
    });
    let (result, duration) =
        timed_attempts.min_by_key(|(_, duration)| *duration).expect("there is an attempt");
    (result, duration.as_secs_f64())
}

struct LevelTimes {
    load_seconds: f64,
    play_seconds: f64,
}

/// Times loading a generated level, and then simulating it to its end with no input.
fn time_generated_level(
    obstacle_count: u32,
    context: &CommandContext,
) -> Result<LevelTimes, Failure> {
    let source = SourceFile::new("generated", &generate_level_text(obstacle_count));
    let (loaded, load_seconds) =
        time_fastest(GENERATED_LEVEL_ATTEMPTS, || load_level(&source, &context.library));
    let (level, _warnings) = loaded?;

    let setup = context.setup(Arc::new(level));
    let pilot_seed = 0;
    let (_, play_seconds) = time_fastest(GENERATED_LEVEL_ATTEMPTS, || {
        fly_to_end(&mut Sim::new(setup.clone()), &mut *PilotKind::Idle.create(pilot_seed), |_| {})
    });
    Ok(LevelTimes { load_seconds, play_seconds })
}

/// Returns a level's TOML with a separate table for each obstacle, so that parsing is measured too.
/// The obstacles are off to one side, where they miss a ship that is not steered.
fn generate_level_text(obstacle_count: u32) -> String {
    let length_beats = FIRST_OBSTACLE_BEAT + obstacle_count / OBSTACLES_PER_BEAT;
    let mut text = format!("name = 'Long'\nlength = {length_beats}\n");
    for index in 0..obstacle_count {
        let beats_after_first = f64::from(index) / f64::from(OBSTACLES_PER_BEAT);
        let beat = f64::from(FIRST_OBSTACLE_BEAT) + beats_after_first;
        text += &format!("[[obstacle]]\nbeat = {beat}\nx = 8\n");
    }
    text
}
