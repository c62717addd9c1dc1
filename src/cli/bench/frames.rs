//! Times frames in a real window.

use std::time::{Duration, Instant};

use cpu_time::{ProcessTime, ThreadTime};
use macroquad::telemetry;
use macroquad::window::next_frame;
use serde::Serialize;

use super::simulation::BusiestRun;
use crate::cli::options::CommandContext;
use crate::cli::output::progress_bar;
use crate::content::TICKS_PER_SECOND;
use crate::failure::Failure;
use crate::render::{DrawOptions, Output, Renderer, take_draw_counts};
use crate::screens::{ReplayViewer, hud};
use crate::view::exhibits::stress_scene;

/// Drivers compile a shader when it is first used.
pub const WARM_UP_FRAMES: u32 = 8;
const STRESS_OBJECTS: u32 = 2000;
const STRESS_PARTICLES: u32 = 10_000;

#[derive(Serialize)]
pub struct FrameStats {
    scene: String,
    pub median_ms: f64,
    p99_ms: f64,
    times_baseline: f64,
    /// The main thread's processor time, as a share of the frames' time.
    main_thread_share: f64,
    /// The median over all threads, which a busy machine disturbs less than it does the clock.
    processor_ms: f64,
    /// The median of the game's own work, drawing aside: the rules, the view and building the scene.
    game_ms: f64,
    /// In one frame.
    draw_calls: usize,
    triangles: usize,
    /// Handed to macroquad, but not drawn.
    dropped_triangles: usize,
    /// How many more materials macroquad has room for.
    free_materials: usize,
    /// Of the process so far; only Linux tells.
    peak_memory_mb: Option<f64>,
}

impl FrameStats {
    pub const HEADER: [&str; 11] = [
        "scene",
        "median",
        "99th",
        "× baseline",
        "main thread",
        "processor",
        "game",
        "draws",
        "triangles",
        "dropped",
        "peak memory",
    ];

    pub fn table_row(&self) -> [String; 11] {
        [
            self.scene.clone(),
            format!("{:.1} ms", self.median_ms),
            format!("{:.1} ms", self.p99_ms),
            format!("{:.2}", self.times_baseline),
            format!("{:.0}%", self.main_thread_share * 100.0),
            format!("{:.1} ms", self.processor_ms),
            format!("{:.2} ms", self.game_ms),
            self.draw_calls.to_string(),
            self.triangles.to_string(),
            self.dropped_triangles.to_string(),
            self.peak_memory_mb.map_or("unknown".to_owned(), |size| format!("{size:.0} MB")),
        ]
    }
}

pub async fn measure(
    context: &CommandContext,
    busiest: &BusiestRun,
    frames: u32,
) -> Result<Vec<FrameStats>, Failure> {
    let (library, window) = (&context.library, &Output::Window);
    let (mut renderer, frame) = (
        Renderer::new(library.clone(), context.picture_quality())?,
        DrawOptions::full(window, context.picture_quality()),
    );

    let picture = Output::offscreen(window.size());
    let baseline = time_frames("baseline", frames, || {
        renderer.blit(&picture, window);
        Duration::ZERO
    })
    .await;
    drop(picture);

    let replay = &busiest.replay;
    let first_tick = busiest.busiest_tick.saturating_sub(WARM_UP_FRAMES + frames / 2);
    let (mut playback, mut view) = ReplayViewer::playback_at(replay, first_tick);
    let level = time_frames(&busiest.id, frames, || {
        let started = ThreadTime::now();
        match playback.step() {
            Some(events) => view.tick(playback.snapshot(), &events),
            None => (playback, view) = ReplayViewer::playback_at(replay, 0),
        }
        let scene = view.scene(1.0, window.aspect());
        let own_work = started.elapsed();
        renderer.begin_frame(1.0 / TICKS_PER_SECOND);
        renderer.draw(&scene, frame);
        renderer.draw_overlay(window, |canvas| {
            hud::draw(canvas, &view, &scene, 1.0, replay.setup().max_shield(), &Default::default())
        });
        own_work
    })
    .await;

    let mut seconds = 0.0;
    let stress = time_frames("stress", frames, || {
        seconds += 1.0 / TICKS_PER_SECOND;
        let started = ThreadTime::now();
        let scene =
            stress_scene(library, STRESS_OBJECTS, STRESS_PARTICLES, seconds, window.aspect());
        let own_work = started.elapsed();
        renderer.begin_frame(1.0 / TICKS_PER_SECOND);
        renderer.draw(&scene, frame);
        own_work
    })
    .await;

    let unit = baseline.median_ms;
    Ok([baseline, level, stress]
        .map(|figures| FrameStats {
            times_baseline: figures.median_ms / unit,
            free_materials: renderer.free_materials(),
            ..figures
        })
        .into())
}

/// Each frame is timed from start to start, so its time includes showing it. `draw` returns the game's own share.
async fn time_frames(scene: &str, frames: u32, mut draw: impl FnMut() -> Duration) -> FrameStats {
    let (mut times, mut processor_times, mut busy) = (Vec::new(), Vec::new(), Duration::ZERO);
    let mut game_times = Vec::new();
    for number in progress_bar("timing", u64::from(WARM_UP_FRAMES + frames))
        .wrap_iter(0..WARM_UP_FRAMES + frames)
    {
        let (started, process, thread) = (Instant::now(), ProcessTime::now(), ThreadTime::now());
        let own_work = draw();
        next_frame().await;
        wait_for_gpu();
        if number >= WARM_UP_FRAMES {
            times.push(started.elapsed());
            processor_times.push(process.elapsed());
            game_times.push(own_work);
            busy += thread.elapsed();
        }
    }
    let peak_memory_mb = peak_memory_mb();

    telemetry::capture_frame();
    next_frame().await;
    take_draw_counts();
    draw();
    next_frame().await;
    let calls = telemetry::drawcalls();
    let counts = take_draw_counts();
    let triangles: usize = calls.iter().map(|call| call.indices_count / 3).sum();

    FrameStats {
        scene: scene.to_owned(),
        median_ms: percentile_ms(&mut times, 0.5),
        p99_ms: percentile_ms(&mut times, 0.99),
        times_baseline: 1.0,
        main_thread_share: busy.div_duration_f64(times.iter().sum()),
        processor_ms: percentile_ms(&mut processor_times, 0.5),
        game_ms: percentile_ms(&mut game_times, 0.5),
        draw_calls: calls.len() + counts.direct_calls,
        triangles: triangles + counts.direct_triangles,
        free_materials: 0,
        dropped_triangles: counts.queued_triangles.saturating_sub(triangles),
        peak_memory_mb,
    }
}

/// A GPU would otherwise still be at work on the frame.
pub fn wait_for_gpu() {
    // SAFETY: the benchmark runs on the window's thread.
    unsafe { macroquad::miniquad::gl::glFinish() };
}

pub fn percentile_ms(times: &mut [Duration], share: f64) -> f64 {
    times.sort();
    times[((times.len() - 1) as f64 * share).round() as usize].as_secs_f64() * 1000.0
}

fn peak_memory_mb() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}
