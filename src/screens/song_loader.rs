//! The screen that is shown while a level is being made from a song. It then starts the flight.

use glam::vec2;

use super::style::*;
use super::{FlightPlan, FlightScreen, FlightStart, Game, Screen, TitleScreen, Transition};
use crate::audio::MusicState;
use crate::composer::{ComposedLevel, SongJob, SongRequest};
use crate::content::music::Recording;
use crate::content::music::analysis::mean;
use crate::controls::{MenuCommand, TouchLayout};
use crate::failure::{Failure, print_error};
use crate::platform::Stopwatch;
use crate::render::Canvas;
use crate::storage::LevelRef;

pub const NO_BEAT_NOTE: &str = "no steady beat was found, so the level follows only the loudness";

/// Each frame gives the job this much time. A page has no other thread to do the work on.
const WORK_SECONDS_PER_FRAME: f64 = 0.06;
/// The progress is shown as a row of bars, which take the song's shape once it has been heard.
const BAR_COUNT: usize = 96;
const BARS_SIZE: glam::Vec2 = vec2(760.0, 130.0);
/// The height of a bar before then, and in a silence, as a fraction of the tallest.
const MIN_BAR_HEIGHT: f32 = 0.05;

pub struct SongLoader {
    request: SongRequest,
    job: SongJob,
    /// The song's loudness under each bar, from 0 to 1. It is empty until the song has been read.
    shape: Vec<f32>,
}

impl SongLoader {
    pub fn new(game: &Game, request: SongRequest) -> Result<Self, Failure> {
        let job = SongJob::start(request.clone(), game.library.clone())?;
        Ok(Self { request, job, shape: Vec::new() })
    }

    fn work(&mut self) -> Result<Option<ComposedLevel>, Failure> {
        let stopwatch = Stopwatch::start();
        while stopwatch.elapsed().as_secs_f64() < WORK_SECONDS_PER_FRAME {
            if let Some(composed) = self.job.advance()? {
                return Ok(Some(composed));
            }
        }
        if let Some(recording) = self.job.recording().filter(|_| self.shape.is_empty()) {
            self.shape = shape_of(recording);
        }
        Ok(None)
    }

    fn start_flight(&self, game: &mut Game, composed: ComposedLevel) -> Transition {
        if !composed.has_beat {
            game.notify(NO_BEAT_NOTE.to_owned());
        }
        let plan = FlightPlan {
            difficulty: self.request.difficulty,
            ..FlightPlan::for_player(game, LevelRef::Song(composed.song), FlightStart::default())
        };
        let watcher = plan.watch_level_file();
        Transition::SwitchTo(Box::new(FlightScreen::new(game, plan, composed.level, watcher)))
    }

    fn song_name(&self) -> String {
        let title = self.job.recording().and_then(|recording| recording.tags.title.clone());
        title.unwrap_or_else(|| {
            self.request.path.file_stem().unwrap_or_default().display().to_string()
        })
    }

    fn draw_progress(&self, canvas: &mut Canvas<'_>) {
        let center = canvas.size() / 2.0;
        let width = BARS_SIZE.x.min(canvas.size().x - 2.0 * MARGIN);
        draw_night_sky(canvas);
        let name: String = self.song_name().to_uppercase().chars().take(60).collect();
        // Everything is drawn closer together on a phone that is held sideways.
        let squeeze = (canvas.size().y / 480.0).min(1.0);
        let style = heading_style(if canvas.is_small() { 24.0 } else { 40.0 }, PINK).centered();
        canvas.text_fitted(&name, center - vec2(0.0, 140.0 * squeeze), style, width);

        let bar_width = width / BAR_COUNT as f32;
        for index in 0..BAR_COUNT {
            let fraction = (index as f32 + 0.5) / BAR_COUNT as f32;
            let height = self.shape.get(index).copied().unwrap_or_default().max(MIN_BAR_HEIGHT);
            let is_done = f64::from(fraction) < self.job.progress();
            let color = if is_done { ICE.lerp(PINK, fraction) } else { faded(MUTED, 0.3) };
            let position = center + vec2((fraction - 0.5) * width, 0.0);
            canvas.polygon(
                &slanted_rect(position, vec2(0.6 * bar_width, height * squeeze * BARS_SIZE.y)),
                color,
            );
        }
        let style = label_style(14.0, WHITE).centered();
        let activity = self.job.activity().to_uppercase();
        canvas.text_wrapped(&activity, center + vec2(0.0, 120.0 * squeeze), style, width);
    }
}

fn shape_of(recording: &Recording) -> Vec<f32> {
    let frames = &recording.features.frames;
    let bars = frames.chunks(frames.len().div_ceil(BAR_COUNT).max(1));
    let levels = Vec::from_iter(bars.map(|bar| mean(bar.iter().map(|frame| frame.level()))));
    let loudest = levels.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    levels.into_iter().map(|level| level / loudest).collect()
}

impl Screen for SongLoader {
    fn update(&mut self, game: &mut Game, _: f64) -> Transition {
        game.audio.sync_music(MusicState::for_title(&game.library).muffled());
        if game.controls.menu_commands().contains(&MenuCommand::Back) {
            return TitleScreen::transition(game);
        }
        match self.work() {
            Ok(None) => Transition::Stay,
            Ok(Some(composed)) => self.start_flight(game, composed),
            Err(failure) => {
                print_error(&failure);
                game.notices.level_error = Some(failure);
                TitleScreen::transition(game)
            }
        }
    }

    fn draw(&mut self, game: &mut Game) {
        game.draw_overlay(|canvas| self.draw_progress(canvas));
    }

    fn reload(&mut self, _: &mut Game) {}

    fn summary(&self) -> String {
        format!("Making a level from {}", self.song_name())
    }

    fn touch_keys(&self) -> TouchLayout {
        TouchLayout::BackButton
    }

    fn is_busy(&self) -> bool {
        true
    }
}
