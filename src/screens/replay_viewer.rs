//! Watching a replay, with pause, speed and seeking.

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::style::*;
use super::timestep::FixedTimestep;
use super::{Game, Screen, TitleScreen, Transition, cards, hud};
use crate::audio::MusicState;
use crate::controls::{InputAction, InputDevice, MenuCommand, Prompts, TouchLayout};
use crate::failure::Failure;
use crate::render::{Align, Canvas, Output};
use crate::replay::{Playback, Replay};
use crate::sim::RULES_VERSION;
use crate::view::View;

const SPEEDS: [f64; 6] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0];
const SEEK_TICKS: u32 = 300;
/// After a seek, this much is played unseen, so that bursts and the camera are as they were.
const WARM_UP_TICKS: u32 = 90;
/// The controls go after this long untouched, and leave the picture clear.
const CONTROLS_SECONDS: f64 = 4.0;
const TIMELINE: Vec2 = vec2(620.0, 6.0);

pub struct ReplayViewer {
    replay: Arc<Replay>,
    playback: Playback,
    view: View,
    timestep: FixedTimestep,
    speed_index: usize,
    is_paused: bool,
    /// Seconds since the viewer last did anything.
    seconds_since_input: f64,
    returns_to_title: bool,
}

impl ReplayViewer {
    pub fn new(game: &mut Game, replay: Arc<Replay>, from_beat: f64) -> Result<Self, Failure> {
        game.renderer.reload(replay.library.clone())?;
        if replay.rules_version() != RULES_VERSION {
            game.notices.show_toast(
                "This was flown under other rules, and is shown as it was recorded.".to_owned(),
            );
        }
        let (playback, view) =
            Self::playback_at(&replay, replay.level.track.tick_at_beat(from_beat));
        Ok(Self {
            replay,
            playback,
            view,
            timestep: FixedTimestep::default(),
            speed_index: 3,
            is_paused: false,
            seconds_since_input: 0.0,
            returns_to_title: false,
        })
    }

    pub fn returning_to_title(self) -> Self {
        Self { returns_to_title: true, ..self }
    }

    /// The replay and its picture at `tick`, or at its end if that is sooner.
    pub fn playback_at(replay: &Arc<Replay>, tick: u32) -> (Playback, View) {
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
        (self.playback, self.view) = Self::playback_at(&self.replay, tick);
        // So that the same seek always gives the same picture.
        self.timestep = FixedTimestep::default();
    }

    fn timeline_center(canvas_size: Vec2) -> Vec2 {
        vec2(canvas_size.x / 2.0, 132.0)
    }

    fn draw_controls(&self, canvas: &mut Canvas<'_>, prompts: &Prompts) {
        let (center, first) = (Self::timeline_center(canvas.size()), self.replay.first_tick());
        let (played, length) = (self.playback.tick() - first, self.replay.last_tick() - first);
        let clock = |ticks: u32| format!("{}:{:02}", ticks / 3600, ticks / 60 % 60);
        draw_faded_line(canvas, center + vec2(0.0, 6.0), vec2(1300.0, 88.0), faded(NIGHT, 0.8));
        draw_meter(canvas, center, TIMELINE, played as f32 / length.max(1) as f32, PINK);
        let state = if self.is_paused {
            "PAUSED".to_owned()
        } else {
            format!("REPLAY ×{}", SPEEDS[self.speed_index])
        };
        canvas.text(&state, center + vec2(-TIMELINE.x / 2.0, -20.0), label_style(12.0, WHITE));
        let place = format!(
            "BEAT {:.1}   {} / {}",
            self.replay.level.track.beat_at_tick(self.playback.tick()),
            clock(played),
            clock(length)
        );
        canvas.text(
            &place,
            center + vec2(TIMELINE.x / 2.0, -20.0),
            label_style(12.0, WHITE).aligned(Align::Right),
        );
        let [confirm, back] = prompts.confirm_and_back_labels();
        let restart = prompts.button_label(InputAction::Restart);
        let keys = [
            (confirm, "PAUSE"),
            ("< >", "SEEK"),
            ("UP DOWN", "SPEED"),
            (&restart, "RESTART"),
            (back, "LEAVE"),
        ];
        let gestures = [(confirm, "PAUSE"), ("SWIPE < >", "SEEK"), ("SWIPE UP DOWN", "SPEED")];
        let entries = if prompts.device == InputDevice::Touch { &gestures[..] } else { &keys };
        draw_key_legend(canvas, center + vec2(0.0, 28.0), Align::Center, entries);
    }
}

impl Screen for ReplayViewer {
    fn update(&mut self, game: &mut Game, seconds: f64) -> Transition {
        let is_touched =
            !game.controls.menu_commands().is_empty() || game.controls.has_pointer_moved();
        self.seconds_since_input =
            if is_touched { 0.0 } else { self.seconds_since_input + seconds };
        let size = Canvas::size_for(Output::Window.size());
        let along = ((game.controls.pointer() * 0.5 + 0.5) * size - Self::timeline_center(size))
            / vec2(TIMELINE.x, 30.0);
        let is_on_timeline = along.abs().max_element() <= 0.5;
        let mut is_scrubbing =
            game.controls.is_left_mouse_held() && game.controls.has_pointer_moved();
        for command in game.controls.menu_commands().to_vec() {
            match command {
                MenuCommand::Click if is_on_timeline => is_scrubbing = true,
                MenuCommand::Confirm | MenuCommand::Click => self.is_paused = !self.is_paused,
                MenuCommand::Left => self.seek(self.playback.tick().saturating_sub(SEEK_TICKS)),
                MenuCommand::Right => self.seek(self.playback.tick() + SEEK_TICKS),
                MenuCommand::Up => self.speed_index = (self.speed_index + 1).min(SPEEDS.len() - 1),
                MenuCommand::Down => self.speed_index = self.speed_index.saturating_sub(1),
                MenuCommand::Back if self.returns_to_title => return TitleScreen::transition(game),
                MenuCommand::Back => return Transition::Quit,
                _ => {}
            }
        }
        if game.controls.was_pressed(InputAction::Restart) {
            self.seek(0);
        } else if is_scrubbing && is_on_timeline {
            let (first, last) = (self.replay.first_tick(), self.replay.last_tick());
            self.seek(first + ((last - first) as f32 * (along.x + 0.5)) as u32);
        }

        let speed = if self.is_paused { 0.0 } else { SPEEDS[self.speed_index] };
        for _ in 0..self.timestep.advance(seconds * speed) {
            match self.playback.step() {
                Some(events) => {
                    let seen = self.playback.snapshot();
                    game.audio.play_events(&events, self.view.snapshot(), &seen);
                    self.view.tick(seen, &events);
                }
                None if self.view.snapshot().outcome.is_some() => self.view.tick_after_end(),
                None => self.is_paused = true,
            }
        }
        game.audio.sync_music(MusicState::for_run(
            &self.replay.level,
            self.view.snapshot(),
            self.timestep.tick_fraction,
            speed,
        ));
        Transition::Stay
    }

    fn draw(&mut self, game: &mut Game) {
        self.view.comfort.clone_from(&game.settings.value.comfort);
        let (scene, prompts) = (
            self.view.scene(self.timestep.tick_fraction, Output::Window.aspect()),
            game.controls.prompts(),
        );
        game.draw_scene(&scene, &Output::Window);
        game.draw_overlay(|canvas| {
            let (replay, shown) = (&self.replay, self.view.seconds_since_end() - 1.0);
            if shown > 0.0 {
                let card = cards::run_result(
                    replay.report.clone(),
                    replay.level.name.clone(),
                    String::new(),
                );
                card(canvas, canvas.size() / 2.0 + vec2(0.0, 90.0), shown);
            } else {
                hud::draw(
                    canvas,
                    &self.view,
                    &scene,
                    self.timestep.tick_fraction,
                    replay.setup().max_shield(),
                    &prompts,
                );
            }
            if self.is_paused || shown > 0.0 || self.seconds_since_input < CONTROLS_SECONDS {
                self.draw_controls(canvas, &prompts);
            }
        });
    }

    /// A replay brings its own models and themes, and keeps the shaders that it was opened with.
    fn reload(&mut self, game: &mut Game) {
        game.renderer.reload(self.replay.library.clone()).ok();
    }

    fn close(&mut self, game: &mut Game) -> Result<(), Failure> {
        Ok(game.renderer.reload(game.library.clone())?)
    }

    fn summary(&self) -> String {
        format!(
            "Watching {}{}",
            self.replay.level.name,
            if self.is_paused { ", paused" } else { "" }
        )
    }

    fn touch_keys(&self) -> TouchLayout {
        TouchLayout::BackButton
    }

    fn is_idle(&self) -> bool {
        self.is_paused
    }

    fn is_only_backdrop(&self) -> bool {
        self.view.snapshot().outcome.is_some()
    }
}
