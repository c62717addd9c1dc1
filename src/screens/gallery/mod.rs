//! The gallery: each effect on show, with its parameters to hand.

mod panel;
#[cfg(not(target_family = "wasm"))]
mod theme_file;

use crate::content::{Library, Look, Theme};
use crate::controls::Action;
use crate::render::{Align, Frame, Output, Renderer};
use crate::view::exhibits::Exhibit;

use super::style::{WHITE, faded, label};
use super::{Game, Lobby, Screen, Step};

pub struct Gallery {
    exhibit: Exhibit,
    /// The theme that the look starts from; none for the effects' own defaults.
    base: Option<String>,
    seconds: f64,
    is_playing: bool,
    is_comparing: bool,
    save_as: String,
    /// What the panels take of the window, in pixels.
    margins: [u32; 4],
    /// What came of the last save.
    news: String,
    is_leaving: bool,
    returns_to_title: bool,
}

pub fn exhibit_theme(library: &Library, base: Option<&str>) -> Theme {
    let named = base.and_then(|name| library.themes.get(name));
    named.map_or_else(
        || Theme { look: library.effects.defaults(), palettes: library.palettes.clone() },
        |theme| Theme::clone(theme),
    )
}

/// When comparing, the left half has the effect turned off.
pub fn draw_exhibit(
    renderer: &mut Renderer,
    library: &Library,
    exhibit: &Exhibit,
    seconds: f64,
    is_comparing: bool,
    frame: Frame<'_>,
) {
    let output = frame.output;
    let scene = |is_on| exhibit.scene(library, seconds, output.aspect(), is_on);
    renderer.draw(&scene(!is_comparing), frame);
    if is_comparing {
        renderer.draw(&scene(true), Frame { share: 0.5, ..frame });
        renderer.overlay(output, |canvas| {
            let foot = canvas.size() * glam::vec2(0.5, 1.0);
            canvas.line(foot.with_y(0.0), foot, 1.5, faded(WHITE, 0.7));
            canvas.text(
                "OFF",
                foot + glam::vec2(-16.0, -30.0),
                label(22.0, WHITE).aligned(Align::Right),
            );
            canvas.text("ON", foot + glam::vec2(16.0, -30.0), label(22.0, WHITE));
        });
    }
}

impl Gallery {
    /// With a `time`, it starts stopped there.
    pub fn new(
        exhibit: Exhibit,
        base: Option<String>,
        time: Option<f64>,
        is_comparing: bool,
    ) -> Self {
        super::panels::prepare();
        Self {
            exhibit,
            base,
            seconds: time.unwrap_or(0.0),
            is_playing: time.is_none(),
            is_comparing,
            save_as: "my-theme".to_owned(),
            margins: [0; 4],
            news: String::new(),
            is_leaving: false,
            returns_to_title: false,
        }
    }

    pub fn from_title(game: &Game) -> Self {
        let theme = exhibit_theme(&game.library, Some("sunset"));
        let exhibit =
            Exhibit { effect: "grid".to_owned(), theme, held: Look::default(), is_bare: false };
        Self {
            returns_to_title: true,
            ..Self::new(exhibit, Some("sunset".to_owned()), None, false)
        }
    }
}

impl Screen for Gallery {
    fn update(&mut self, game: &mut Game, seconds: f64) -> Step {
        self.seconds += if self.is_playing { seconds } else { 0.0 };
        match self.is_leaving || game.controls.was_pressed(Action::Pause) {
            true if self.returns_to_title => Lobby::go(game),
            true => Step::Quit,
            false => Step::Stay,
        }
    }

    fn draw(&mut self, game: &mut Game) {
        let output =
            if self.exhibit.is_bare { Output::Window } else { Output::Within(self.margins) };
        let frame = Frame::whole(&output, game.governor.quality());
        draw_exhibit(
            &mut game.renderer,
            &game.library,
            &self.exhibit,
            self.seconds,
            self.is_comparing,
            frame,
        );
        if !self.exhibit.is_bare {
            egui_macroquad::ui(|context| panel::show(context, self, game));
            egui_macroquad::draw();
        }
    }

    fn summary(&self) -> String {
        format!("Gallery: {}", self.exhibit.effect)
    }

    fn reload(&mut self, game: &mut Game) {
        self.exhibit.theme = exhibit_theme(&game.library, self.base.as_deref());
    }

    /// Opened by its own command, it may be watched from the editor in which a shader is being written.
    fn only_waits(&self) -> bool {
        self.returns_to_title
    }
}
