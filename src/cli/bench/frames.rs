//! Measures frame times and draw calls in three scenes: the baseline, the busiest part of the
//! busiest level, and a stress test with far more objects than any built-in level has.

use std::time::Duration;

use cpu_time::ThreadTime;
use macroquad::telemetry;
use macroquad::window::next_frame;
use serde::Serialize;

use super::busiest_run::BusiestRun;
use super::gl_work::{self, GlWork};
use super::timing::{Samples, WARM_UP_FRAMES, time_frames};
use crate::cli::options::CommandContext;
use crate::content::TICKS_PER_SECOND;
use crate::controls::Prompts;
use crate::failure::Failure;
use crate::render::{DrawOptions, Output, Renderer, take_draw_counts};
use crate::screens::{ReplayViewer, hud};
use crate::view::exhibits::stress_scene;

const STRESS_OBJECTS: u32 = 2000;
const STRESS_PARTICLES: u32 = 10_000;
/// Each frame advances by one tick, however long it takes, so every machine draws the same frames.
const SECONDS_PER_FRAME: f64 = 1.0 / TICKS_PER_SECOND;
const TABLE_COLUMNS: usize = 11;

/// The measurements of one scene. `--json` prints these fields.
#[derive(Serialize)]
pub struct FrameStats {
    /// The scene's name, which is `baseline`, `stress` or a level's id.
    scene: String,
    /// The median wall-clock time of a frame.
    pub median_ms: f64,
    /// The 99th percentile of the wall-clock time of a frame.
    p99_ms: f64,
    /// The median frame time divided by that of the baseline scene.
    #[serde(rename = "times_baseline")]
    ratio_to_baseline: f64,
    /// The main thread's CPU time, as a fraction of the wall-clock time.
    #[serde(rename = "main_thread_share")]
    main_thread_busy_fraction: f64,
    /// The median CPU time of a frame, summed over all threads. Other programs on the machine
    /// affect this less than they affect the wall-clock time.
    #[serde(rename = "processor_ms")]
    cpu_ms: f64,
    /// The median CPU time that a frame spends outside the renderer, on stepping the simulation
    /// and building the scene.
    #[serde(rename = "game_ms")]
    game_logic_ms: f64,
    /// The number of draw calls in one frame.
    draw_calls: usize,
    /// The number of triangles that are drawn in one frame.
    triangles: usize,
    /// The triangles that macroquad left out of that frame because a draw call was too large.
    dropped_triangles: usize,
    /// How many more materials macroquad has room for, after all the scenes have been drawn.
    free_materials: usize,
    /// The most memory that the process has used so far. It is known only on Linux.
    peak_memory_mb: Option<f64>,
    /// What one frame asks of the GPU. It too is known only on Linux.
    gl_work: Option<GlWork>,
}

impl FrameStats {
    pub const TABLE_HEADER: [&str; TABLE_COLUMNS] = [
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

    pub const WORK_HEADER: [&str; 4] = ["in one frame", "pixels shaded", "uploaded", "GL calls"];

    pub fn work_row(&self) -> Option<[String; 4]> {
        let GlWork { pixels_shaded, bytes_uploaded, gl_calls } = self.gl_work?;
        Some([
            self.scene.clone(),
            format!("{:.2} million", pixels_shaded as f64 / 1e6),
            format!("{:.0} KB", bytes_uploaded as f64 / 1e3),
            gl_calls.to_string(),
        ])
    }

    pub fn table_row(&self) -> [String; TABLE_COLUMNS] {
        [
            self.scene.clone(),
            format!("{:.1} ms", self.median_ms),
            format!("{:.1} ms", self.p99_ms),
            format!("{:.2}", self.ratio_to_baseline),
            format!("{:.0}%", self.main_thread_busy_fraction * 100.0),
            format!("{:.1} ms", self.cpu_ms),
            format!("{:.2} ms", self.game_logic_ms),
            self.draw_calls.to_string(),
            self.triangles.to_string(),
            self.dropped_triangles.to_string(),
            self.peak_memory_mb.map_or("unknown".to_owned(), |size| format!("{size:.0} MB")),
        ]
    }
}

/// Times `frame_count` frames each of the baseline, the level and the stress test, and returns
/// their measurements in that order.
pub async fn measure(
    context: &CommandContext,
    busiest_run: &BusiestRun,
    frame_count: u32,
) -> Result<[FrameStats; 3], Failure> {
    let library = &context.library;
    let window = &Output::Window;
    let mut renderer = Renderer::new(library.clone(), context.picture_quality())?;
    let draw_options = DrawOptions::full(window, context.picture_quality());

    let blank_texture = Output::offscreen(window.size());
    let baseline = measure_scene("baseline", frame_count, || {
        renderer.blit(&blank_texture, window);
        Duration::ZERO
    })
    .await;
    // The texture is freed so that it does not count towards the other scenes' memory.
    drop(blank_texture);

    // The timed frames are centred on the run's busiest tick.
    let replay = &busiest_run.replay;
    renderer.prepare_for(&replay.level);
    let first_tick = busiest_run.busiest_tick.saturating_sub(WARM_UP_FRAMES + frame_count / 2);
    let (mut playback, mut view) = ReplayViewer::playback_at(replay, first_tick);
    let tick_fraction = 1.0;
    let setup = replay.setup();
    let level = measure_scene(&busiest_run.level_id, frame_count, || {
        let start = ThreadTime::now();
        match playback.step() {
            Some(events) => view.tick(playback.snapshot(), &events),
            // The run has ended before the last frame, so it starts again.
            None => (playback, view) = ReplayViewer::playback_at(replay, 0),
        }
        let scene = view.scene(tick_fraction, window.aspect());
        let game_logic_time = start.elapsed();

        renderer.begin_frame(SECONDS_PER_FRAME);
        renderer.draw(&scene, draw_options);
        renderer.draw_overlay(window, |canvas| {
            hud::draw(canvas, &view, &scene, tick_fraction, &setup, &Prompts::default())
        });
        game_logic_time
    })
    .await;

    let mut seconds = 0.0;
    let stress = measure_scene("stress", frame_count, || {
        seconds += SECONDS_PER_FRAME;
        let start = ThreadTime::now();
        let scene =
            stress_scene(library, STRESS_OBJECTS, STRESS_PARTICLES, seconds, window.aspect());
        let game_logic_time = start.elapsed();

        renderer.begin_frame(SECONDS_PER_FRAME);
        renderer.draw(&scene, draw_options);
        game_logic_time
    })
    .await;

    let baseline_ms = baseline.median_ms;
    Ok([baseline, level, stress].map(|stats| FrameStats {
        ratio_to_baseline: stats.median_ms / baseline_ms,
        free_materials: renderer.free_materials(),
        ..stats
    }))
}

/// Measures one scene. `draw` draws a frame, and returns the CPU time that it spent outside the
/// renderer. The caller fills in `ratio_to_baseline` and `free_materials`.
async fn measure_scene(
    name: &str,
    frame_count: u32,
    mut draw: impl FnMut() -> Duration,
) -> FrameStats {
    let mut game_logic_times = Samples::default();
    let times = time_frames("timing", frame_count, |frame_index| {
        let game_logic_time = draw();
        if frame_index >= WARM_UP_FRAMES {
            game_logic_times.push(game_logic_time);
        }
    })
    .await;
    // This is read before the capture below, which allocates memory of its own.
    let peak_memory_mb = peak_memory_mb();

    let gl_work = gl_work::count(async {
        draw();
        next_frame().await;
    })
    .await;

    // One more frame is drawn, untimed, to count its draw calls. macroquad starts its capture in
    // the frame after the request, and the renderer's own counts are reset at the same point.
    telemetry::capture_frame();
    next_frame().await;
    take_draw_counts();
    draw();
    next_frame().await;
    let macroquad_calls = telemetry::drawcalls();
    let macroquad_triangles: usize =
        macroquad_calls.iter().map(|call| call.indices_count / 3).sum();
    let renderer_counts = take_draw_counts();

    let main_thread_time = times.main_thread_cpu.total();
    FrameStats {
        scene: name.to_owned(),
        median_ms: times.wall_clock.median_ms(),
        p99_ms: times.wall_clock.quantile_ms(0.99),
        ratio_to_baseline: 1.0,
        main_thread_busy_fraction: main_thread_time.div_duration_f64(times.wall_clock.total()),
        cpu_ms: times.process_cpu.median_ms(),
        game_logic_ms: game_logic_times.median_ms(),
        draw_calls: macroquad_calls.len() + renderer_counts.direct_calls,
        triangles: macroquad_triangles + renderer_counts.direct_triangles,
        dropped_triangles: renderer_counts.queued_triangles.saturating_sub(macroquad_triangles),
        free_materials: 0,
        peak_memory_mb,
        gl_work,
    }
}

/// Returns the process's peak resident memory, which Linux reports as `VmHWM` (high-water mark).
fn peak_memory_mb() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let (_, after_label) = status.split_once("VmHWM:")?;
    let kibibytes: f64 = after_label.split_whitespace().next()?.parse().ok()?;
    let bytes = kibibytes * 1024.0;
    Some(bytes / 1e6)
}
