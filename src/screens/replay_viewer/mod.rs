//! The screen that plays a replay, with controls to pause it, seek in it and change its speed.

mod transport_bar;

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::card_area::{CardArea, CardScroll};
use super::menu::{MenuExit, MenuStack};
use super::style::*;
use super::timestep::FixedTimestep;
use super::window_canvas::WindowCanvas;
use super::{Game, Screen, TitleScreen, Transition, hud, pages, result_card};
use crate::audio::MusicState;
use crate::content::TICKS_PER_SECOND;
use crate::controls::{InputAction, MenuCommand, Prompts, TouchLayout};
use crate::failure::Failure;
use crate::render::{Canvas, Output};
use crate::replay::{Playback, Replay};
use crate::sim::RULES_VERSION;
use crate::view::View;
use transport_bar::{TransportBar, TransportText};

const SPEEDS: [f64; 6] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0];
const NORMAL_SPEED_INDEX: usize = 3;
/// How far one press of left or right seeks.
const SEEK_TICKS: u32 = (5.0 * TICKS_PER_SECOND) as u32;
/// A seek runs the view through this many ticks before its target, so that the particles and the
/// camera are as they would be had the replay been played to there.
const WARM_UP_TICKS: u32 = (1.5 * TICKS_PER_SECOND) as u32;
/// The playback controls are hidden after this long with no input.
const HIDE_CONTROLS_SECONDS: f64 = 4.0;
/// The result card replaces the HUD this long after the run ends.
const RESULT_DELAY_SECONDS: f32 = 1.0;

pub struct ReplayViewer {
    replay: Arc<Replay>,
    playback: Playback,
    view: View,
    timestep: FixedTimestep,
    /// An index into [`SPEEDS`].
    speed_index: usize,
    is_paused: bool,
    seconds_since_input: f64,
    /// Whether leaving the viewer opens the title screen. Otherwise it goes back to the screen that
    /// opened it, or quits the game if none did.
    returns_to_title: bool,
    is_of_last_flown_level: bool,
    /// The menu for racing the run or passing it on. The replay stands still while it is open.
    menus: Option<MenuStack>,
    result_scroll: CardScroll,
}

impl ReplayViewer {
    /// Opens `replay` at `start_beat`. The renderer uses the replay's own assets until the viewer
    /// is closed.
    pub fn new(game: &mut Game, replay: Arc<Replay>, start_beat: f64) -> Result<Self, Failure> {
        game.renderer.reload(replay.library.clone())?;
        if replay.rules_version() != RULES_VERSION {
            game.notices.show_toast(
                "This was flown under other rules, and is shown as it was recorded.".to_owned(),
            );
        }
        game.renderer.prepare_for(&replay.level);
        game.show_shader_errors(&replay.level.shaders.errors);
        let (playback, view) =
            Self::playback_at(&replay, replay.level.track.tick_at_beat(start_beat));
        let flown_text = game.last_flown_level.as_ref().map(|level| &level.source.text);
        Ok(Self {
            is_of_last_flown_level: flown_text == Some(&replay.level.source.text),
            replay,
            playback,
            view,
            timestep: FixedTimestep::default(),
            speed_index: NORMAL_SPEED_INDEX,
            is_paused: false,
            seconds_since_input: 0.0,
            returns_to_title: false,
            menus: None,
            result_scroll: CardScroll::default(),
        })
    }

    /// Makes the viewer go to the title screen when it is left, instead of quitting.
    pub fn returning_to_title(self) -> Self {
        Self { returns_to_title: true, ..self }
    }

    /// Plays `replay` from its start to `tick`, or to its end if that is sooner. Returns the
    /// playback, and a view that is ready to draw that tick.
    pub fn playback_at(replay: &Arc<Replay>, tick: u32) -> (Playback, View) {
        let tick = tick.min(replay.last_tick());
        let mut playback = Playback::new(replay.clone());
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
        // Dropping the fraction of a tick makes the same seek always give the same picture.
        self.timestep = FixedTimestep::default();
    }

    fn length_in_ticks(&self) -> u32 {
        self.replay.last_tick() - self.replay.first_tick()
    }

    /// Applies this frame's input. Returns a transition if the player has left the viewer.
    fn handle_input(&mut self, game: &mut Game) -> Option<Transition> {
        let window = WindowCanvas::current(&game.controls);
        let pointer = window.pointer(&game.controls);
        let bar = TransportBar::new(window.size, window.is_handheld);
        let drag = game.controls.drag().y * window.units_per_point;
        self.result_scroll.drag(result_area(window), pointer, drag);

        let hovered_fraction = bar.fraction_at(pointer);
        let is_share_clicked = game.controls.menu_commands().contains(&MenuCommand::Click)
            && bar.is_over_share_button(pointer);
        if is_share_clicked || game.controls.was_pressed_in_menu(InputAction::Volley) {
            let page = pages::run_page_in_viewer(game, self.replay.clone());
            self.menus = Some(MenuStack::new(game, page));
            return None;
        }

        let mut is_scrubbing =
            game.controls.is_left_mouse_held() && game.controls.has_pointer_moved();
        for command in game.controls.menu_commands().to_vec() {
            match command {
                MenuCommand::Click if hovered_fraction.is_some() => is_scrubbing = true,
                MenuCommand::Confirm | MenuCommand::Click => self.is_paused = !self.is_paused,
                MenuCommand::Left => self.seek(self.playback.tick().saturating_sub(SEEK_TICKS)),
                MenuCommand::Right => self.seek(self.playback.tick() + SEEK_TICKS),
                MenuCommand::Up => self.speed_index = (self.speed_index + 1).min(SPEEDS.len() - 1),
                MenuCommand::Down => self.speed_index = self.speed_index.saturating_sub(1),
                MenuCommand::Back if self.returns_to_title => {
                    return Some(TitleScreen::transition(game));
                }
                MenuCommand::Back => return Some(Transition::Pop),
                _ => {}
            }
        }

        if game.controls.was_pressed_in_menu(InputAction::Restart) {
            self.seek(0);
        } else if is_scrubbing && let Some(fraction) = hovered_fraction {
            self.seek(self.replay.first_tick() + (self.length_in_ticks() as f32 * fraction) as u32);
        }
        None
    }

    /// Plays `seconds` of real time at the chosen speed, and keeps the music in step.
    fn advance(&mut self, game: &mut Game, seconds: f64) {
        let speed = if self.is_idle() { 0.0 } else { SPEEDS[self.speed_index] };
        for _ in 0..self.timestep.advance(seconds * speed) {
            match self.playback.step() {
                Some(events) => {
                    let snapshot = self.playback.snapshot();
                    let level = &self.replay.level;
                    game.audio.play_events(level, &events, self.view.snapshot(), &snapshot);
                    self.view.tick(snapshot, &events);
                }
                None if self.view.snapshot().outcome.is_some() => {
                    self.view.tick_after_end();
                    let view = &self.view;
                    game.audio.play_ending(view.level(), view.snapshot(), view.ticks_since_end());
                }
                // The player left this run before it ended, so there is nothing more to show.
                None => self.is_paused = true,
            }
        }
        let flown_level = game.last_flown_level.as_ref();
        let with_own_music = flown_level.filter(|_| self.is_of_last_flown_level);
        game.audio.sync_music(MusicState::for_run(
            with_own_music.unwrap_or(&self.replay.level),
            self.view.snapshot(),
            self.timestep.tick_fraction,
            speed,
        ));
    }

    fn draw_transport_bar(&self, canvas: &mut Canvas<'_>, window: WindowCanvas, prompts: &Prompts) {
        let played_ticks = self.playback.tick() - self.replay.first_tick();
        let format_ticks = |ticks: u32| format_duration(ticks / TICKS_PER_SECOND as u32);
        let text = TransportText {
            title: self.description().to_uppercase(),
            status: if self.is_paused {
                "PAUSED".to_owned()
            } else {
                format!("REPLAY ×{}", SPEEDS[self.speed_index])
            },
            beat: self.replay.level.track.beat_at_tick(self.playback.tick()),
            time: format!(
                "{} / {}",
                format_ticks(played_ticks),
                format_ticks(self.length_in_ticks())
            ),
        };
        let played_fraction = played_ticks as f32 / self.length_in_ticks().max(1) as f32;
        let bar = TransportBar::new(window.size, window.is_handheld);
        bar.draw(canvas, &text, played_fraction, prompts);
    }

    /// Names the level, the pilot, the difficulty and the score.
    fn description(&self) -> String {
        let replay = &self.replay;
        let difficulty = replay.setup().difficulty.name().to_owned();
        let score = format_thousands(replay.report.score);
        let parts =
            [Some(replay.level.name.clone()), replay.pilot(), Some(difficulty), Some(score)];
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
    }
}

/// Where the result goes, which is clear of the transport bar.
fn result_area(window: WindowCanvas) -> CardArea {
    if !window.is_handheld {
        return CardArea::Spread { center: window.size / 2.0 + vec2(0.0, 90.0) };
    }
    // An upright phone has its back button over the card's corner.
    let top = if window.size.x < window.size.y { 48.0 } else { 0.0 };
    let size = window.size - vec2(0.0, top + transport_bar::HANDHELD_HEIGHT);
    CardArea::Pane { top_left: Vec2::Y * top, size }
}

impl Screen for ReplayViewer {
    fn update(&mut self, game: &mut Game, seconds: f64) -> Transition {
        self.seconds_since_input += seconds;
        if !game.controls.menu_commands().is_empty() || game.controls.has_pointer_moved() {
            self.seconds_since_input = 0.0;
        }
        if let Some(menus) = &mut self.menus {
            match menus.update(game, seconds) {
                Some(MenuExit::Transition(transition)) => return transition,
                Some(_) => self.menus = None,
                None => {}
            }
        } else if let Some(transition) = self.handle_input(game) {
            return transition;
        }
        self.advance(game, seconds);
        Transition::Stay
    }

    fn draw(&mut self, game: &mut Game) {
        self.view.comfort.clone_from(&game.settings.value.comfort);
        let tick_fraction = self.timestep.tick_fraction;
        let scene = self.view.scene(tick_fraction, Output::Window.aspect());
        game.draw_scene(&scene, &Output::Window);

        if let Some(menus) = &self.menus {
            return game.draw_overlay(|canvas| menus.draw(canvas));
        }
        let prompts = game.controls.prompts();
        let window = WindowCanvas::current(&game.controls);
        let result_seconds = self.view.seconds_since_end() - RESULT_DELAY_SECONDS;
        let shows_result = result_seconds > 0.0;
        game.draw_overlay(|canvas| {
            if shows_result {
                let title = self.replay.level.name.clone();
                let card = result_card::run_result(
                    self.replay.report.clone(),
                    title,
                    String::new(),
                    Vec::new(),
                );
                self.result_scroll.draw(canvas, result_area(window), &card, result_seconds);
            } else {
                let setup = self.replay.setup();
                hud::draw(canvas, &self.view, &scene, tick_fraction, &setup, &prompts);
            }
            if self.is_paused || shows_result || self.seconds_since_input < HIDE_CONTROLS_SECONDS {
                self.draw_transport_bar(canvas, window, &prompts);
            }
        });
    }

    /// Puts the replay's assets back in the renderer. A replay brings its own models and themes,
    /// and keeps the shaders that it was opened with.
    fn reload(&mut self, game: &mut Game) {
        game.renderer.reload(self.replay.library.clone()).ok();
    }

    fn close(&mut self, game: &mut Game) -> Result<(), Failure> {
        Ok(game.renderer.reload(game.library.clone())?)
    }

    fn summary(&self) -> String {
        let status = if self.is_paused { ", paused" } else { "" };
        let watching = || format!("Watching {}{status}", self.description());
        self.menus.as_ref().map_or_else(watching, MenuStack::summary)
    }

    fn touch_keys(&self) -> TouchLayout {
        let shows_hud =
            self.menus.is_none() && self.view.seconds_since_end() <= RESULT_DELAY_SECONDS;
        if shows_hud { TouchLayout::BackButtonUnderHud } else { TouchLayout::BackButton }
    }

    fn is_idle(&self) -> bool {
        self.is_paused || self.menus.is_some()
    }

    fn is_only_backdrop(&self) -> bool {
        self.view.snapshot().outcome.is_some()
    }
}
