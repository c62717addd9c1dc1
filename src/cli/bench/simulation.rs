//! Times the rules, replays, the solver and the loader.

use std::sync::Arc;

use cpu_time::ThreadTime;
use serde::Serialize;

use crate::cli::options::CommandContext;
use crate::content::reader::SourceFile;
use crate::content::{TICKS_PER_SECOND, load_level};
use crate::failure::Failure;
use crate::pilot::{PilotKind, fly_to_end, solve};
use crate::replay::{Recorder, Replay, ReplayVerdict};
use crate::sim::Sim;

/// Things in the smaller of the two levels that show how time grows with size.
const SMALL_LEVEL_OBSTACLES: u32 = 2000;

/// The autopilot's run of the built-in level that has the most in sight on average.
pub struct BusiestRun {
    pub id: String,
    pub replay: Arc<Replay>,
    /// When the most is in sight.
    pub busiest_tick: u32,
    file: Vec<u8>,
    mean_entity_count: f64,
}

impl BusiestRun {
    pub fn find(context: &CommandContext) -> Result<Self, Failure> {
        let runs = context.library.level_ids().into_iter().map(|id| Self::fly(id, context));
        let busiest = runs
            .collect::<Result<Vec<_>, _>>()?
            .into_iter()
            .max_by(|a, b| a.mean_entity_count.total_cmp(&b.mean_entity_count));
        busiest.ok_or_else(|| Failure::CannotRun("there are no built-in levels".to_owned()))
    }

    fn fly(id: String, context: &CommandContext) -> Result<Self, Failure> {
        let setup = context.load_setup(id.as_ref())?;
        let mut counts = Vec::new();
        let inputs =
            fly_to_end(&mut Sim::new(setup.clone()), &mut *PilotKind::Auto.create(0), |sim| {
                counts.push(sim.snapshot().entities.len())
            });
        let file = Recorder::record_inputs(&setup, &inputs, &context.library)
            .map_err(Failure::CannotRun)?;
        Ok(Self {
            replay: Arc::new(Replay::read(&file, &context.library).map_err(Failure::CheckFailed)?),
            busiest_tick: (0..)
                .zip(&counts)
                .max_by_key(|(_, count)| **count)
                .map_or(0, |(tick, _)| tick),
            file,
            mean_entity_count: counts.iter().sum::<usize>() as f64 / counts.len() as f64,
            id,
        })
    }
}

#[derive(Serialize)]
pub struct SimulationStats {
    level: String,
    level_seconds: f64,
    verify_times_real_time: f64,
    replay_kb_a_minute: f64,
    solve_seconds: f64,
    /// How many times as long a level ten times the size takes.
    tenfold_load: f64,
    tenfold_play: f64,
}

impl SimulationStats {
    pub fn table_rows(&self) -> [[String; 2]; 5] {
        [
            ["busiest level".into(), format!("{}, {:.0} s", self.level, self.level_seconds)],
            [
                "reading and verifying its replay".into(),
                format!("{:.0} × real time", self.verify_times_real_time),
            ],
            ["its replay".into(), format!("{:.0} KB a minute", self.replay_kb_a_minute)],
            ["solving it".into(), format!("{:.2} s", self.solve_seconds)],
            [
                "a level ten times the size".into(),
                format!("{:.1} × to load, {:.1} × to play", self.tenfold_load, self.tenfold_play),
            ],
        ]
    }
}

pub fn measure(context: &CommandContext, busiest: &BusiestRun) -> Result<SimulationStats, Failure> {
    let replay = &busiest.replay;
    let level_seconds = f64::from(replay.last_tick()) / TICKS_PER_SECOND;
    let (verdict, verify_seconds) =
        best_of(5, || Replay::read(&busiest.file, &context.library).map(|it| it.verify(|_| {}).0));
    if verdict != Ok(ReplayVerdict::Matches) {
        return Err(Failure::CheckFailed(format!("the replay of {} does not verify", busiest.id)));
    }
    let [small, large] = [
        time_load_and_play(SMALL_LEVEL_OBSTACLES, context)?,
        time_load_and_play(10 * SMALL_LEVEL_OBSTACLES, context)?,
    ];
    Ok(SimulationStats {
        level: busiest.id.clone(),
        level_seconds,
        verify_times_real_time: level_seconds / verify_seconds,
        replay_kb_a_minute: busiest.file.len() as f64 / 1000.0 / (level_seconds / 60.0),
        solve_seconds: best_of(1, || solve(&replay.setup(), |_| {})).1,
        tenfold_load: large[0] / small[0],
        tenfold_play: large[1] / small[1],
    })
}

/// The result of `work`, and the least of its times in seconds of CPU time.
fn best_of<T>(tries: u32, mut work: impl FnMut() -> T) -> (T, f64) {
    let mut timed = || {
        let started = ThreadTime::now();
        (work(), started.elapsed().as_secs_f64())
    };
    let first = timed();
    (1..tries).map(|_| timed()).fold(first, |best, next| if next.1 < best.1 { next } else { best })
}

/// Seconds to load and to play a level of `things` obstacles, each written out.
fn time_load_and_play(things: u32, context: &CommandContext) -> Result<[f64; 2], Failure> {
    let tables = (0..things)
        .map(|index| format!("[[obstacle]]\nbeat = {}\nx = 8\n", 8.0 + f64::from(index) / 4.0));
    let source = SourceFile::new(
        "generated",
        &format!("name = 'Long'\nlength = {}\n{}", 8 + things / 4, tables.collect::<String>()),
    );
    let (loaded, load_seconds) = best_of(3, || load_level(&source, &context.library));
    let setup = context.setup(Arc::new(loaded?.0));
    let (_, play_seconds) = best_of(3, || {
        fly_to_end(&mut Sim::new(setup.clone()), &mut *PilotKind::Idle.create(0), |_| {})
    });
    Ok([load_seconds, play_seconds])
}
