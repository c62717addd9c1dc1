//! Watching a replay, with pause, speed and seeking.

use std::sync::Arc;

use glam::{Vec2, vec2};
use macroquad::input::{MouseButton, is_mouse_button_down};

use super::menu::pointer;
use super::pace::Pace;
use super::style::*;
use super::{Game, Screen, Step, Title, hud, results};
use crate::controls::Action;
use crate::failure::Failure;
use crate::render::{Align, Canvas, Output};
use crate::replay::{Playback, Replay};
use crate::sim::RULES_VERSION;
use crate::view::{View, ease};

const SPEEDS: [f64; 6] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0];
const SEEK_TICKS: u32 = 300;
/// After a seek, this much is played unseen, so that bursts and the camera are as they were.
const WARM_UP_TICKS: u32 = 90;
const TIMELINE: Vec2 = vec2(620.0, 6.0);
const KEYS: [(&str, &str); 4] = [("SPACE", "PAUSE"), ("< >", "SEEK"), ("UP DOWN", "SPEED"), ("ESC", "LEAVE")];

pub struct Theatre {
    replay: Arc<Replay>,
    playback: Playback,
    view: View,
    pace: Pace,
    speed: usize,
    is_paused: bool,
    returns_to_title: bool,
}

impl Theatre {
    pub fn new(game: &mut Game, replay: Arc<Replay>, from_beat: f64) -> Result<Self, Failure> {
        game.renderer.reload(replay.library.clone())?;
        if replay.rules() != RULES_VERSION {
            game.notices.note("This was flown under other rules, and is shown as it was recorded.".to_owned());
        }
        let (playback, view) = Self::wound_to(&replay, replay.level.track.tick_at(from_beat));
        Ok(Self { replay, playback, view, pace: Pace::default(), speed: 3, is_paused: false, returns_to_title: false })
    }

    pub fn of_last_run(game: &mut Game) -> Result<Self, Failure> {
        let replay = Replay::open(&game.home.last_replay(), &game.library)?;
        Ok(Self { returns_to_title: true, ..Self::new(game, Arc::new(replay), 0.0)? })
    }

    /// The replay and its picture at `tick`, or at its end if that is sooner.
    pub fn wound_to(replay: &Arc<Replay>, tick: u32) -> (Playback, View) {
        let (mut playback, tick) = (Playback::new(replay.clone()), tick.min(replay.last_tick()));
        while playback.tick() + WARM_UP_TICKS < tick && playback.step().is_some() {}
        let mut view = View::new(replay.library.clone(), replay.level.clone(), playback.snapshot());
        while playback.tick() < tick
            && let Some(events) = playback.step()
        {
            view.tick(playback.snapshot(), &events);
        }
        (playback, view)
    }

    fn seek(&mut self, tick: u32) {
        (self.playback, self.view) = Self::wound_to(&self.replay, tick);
    }

    fn timeline_center(canvas_size: Vec2) -> Vec2 {
        vec2(canvas_size.x / 2.0, canvas_size.y - 150.0)
    }

    fn draw_controls(&self, canvas: &mut Canvas<'_>) {
        let (center, first) = (Self::timeline_center(canvas.size()), self.replay.first_tick());
        let (played, length) = (self.playback.tick() - first, self.replay.last_tick() - first);
        let clock = |ticks: u32| format!("{}:{:02}", ticks / 3600, ticks / 60 % 60);
        rule(canvas, center + vec2(0.0, 6.0), vec2(1300.0, 88.0), faded(NIGHT, 0.8));
        meter(canvas, center, TIMELINE, played as f32 / length.max(1) as f32, PINK);
        let state = if self.is_paused { "PAUSED".to_owned() } else { format!("REPLAY ×{}", SPEEDS[self.speed]) };
        canvas.text(&state, center + vec2(-TIMELINE.x / 2.0, -20.0), label(12.0, WHITE));
        let place = format!(
            "BEAT {:.1}   {} / {}",
            self.replay.level.track.beat_at(self.playback.tick()),
            clock(played),
            clock(length)
        );
        canvas.text(&place, center + vec2(TIMELINE.x / 2.0, -20.0), label(12.0, WHITE).aligned(Align::Right));
        legend(canvas, center + vec2(0.0, 28.0), &KEYS);
    }
}

impl Screen for Theatre {
    fn update(&mut self, game: &mut Game, seconds: f64) -> Step {
        for action in game.controls.pressed().to_vec() {
            match action {
                Action::Fire | Action::Confirm => self.is_paused = !self.is_paused,
                Action::Left => self.seek(self.playback.tick().saturating_sub(SEEK_TICKS)),
                Action::Right => self.seek(self.playback.tick() + SEEK_TICKS),
                Action::Up => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
                Action::Down => self.speed = self.speed.saturating_sub(1),
                Action::Restart => self.seek(0),
                Action::Pause if self.returns_to_title => return Title::go(game),
                Action::Pause => return Step::Quit,
                _ => {}
            }
        }
        let along =
            (pointer() - Self::timeline_center(Canvas::size_for(Output::Window.size()))) / vec2(TIMELINE.x, 30.0);
        if is_mouse_button_down(MouseButton::Left) && along.abs().max_element() <= 0.5 {
            let (first, last) = (self.replay.first_tick(), self.replay.last_tick());
            self.seek(first + ((last - first) as f32 * (along.x + 0.5)) as u32);
        }

        for _ in 0..self.pace.ticks(if self.is_paused { 0.0 } else { seconds * SPEEDS[self.speed] }) {
            match self.playback.step() {
                Some(events) => {
                    let seen = self.playback.snapshot();
                    game.audio.answer(&events, self.view.seen(), &seen);
                    self.view.tick(seen, &events);
                }
                None if self.view.seen().outcome.is_some() => self.view.coast(),
                None => self.is_paused = true,
            }
        }
        Step::Stay
    }

    fn draw(&mut self, game: &mut Game) {
        let scene = self.view.scene(self.pace.share, Output::Window.aspect());
        game.draw_scene(&scene, &Output::Window);
        game.overlay(|canvas| {
            match ease(0.6, 1.0, self.view.aftermath()) {
                0.0 => hud::draw(canvas, &self.view, &scene, self.pace.share, self.replay.setup().full_shield()),
                shown => results::draw(canvas, &self.replay.report, shown),
            }
            self.draw_controls(canvas);
        });
    }

    /// A replay brings its own models and themes, and keeps the shaders that it was opened with.
    fn reload(&mut self, game: &mut Game) {
        game.renderer.reload(self.replay.library.clone()).ok();
    }

    fn close(&mut self, game: &mut Game) -> Result<(), Failure> {
        Ok(game.renderer.reload(game.library.clone())?)
    }

    fn is_idle(&self) -> bool {
        self.is_paused
    }
}
