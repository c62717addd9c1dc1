//! The gallery: each effect on show, with its parameters to hand.

mod panel;
#[cfg(not(target_family = "wasm"))]
mod theme_file;

use crate::content::{AssetLibrary, Look, Theme};
use crate::controls::InputAction;
use crate::render::{Align, DrawOptions, Output, Renderer};
use crate::view::exhibits::Exhibit;

use super::style::{WHITE, faded, label_style};
use super::{Game, Screen, TitleScreen, Transition};

pub struct Gallery {
    exhibit: Exhibit,
    /// The theme that the look starts from; none for the effects' own defaults.
    base_theme: Option<String>,
    seconds: f64,
    is_playing: bool,
    is_comparing: bool,
    theme_name: String,
    /// What the panels take of the window, in pixels.
    panel_margins: [u32; 4],
    /// What came of the last save.
    save_status: String,
    is_leaving: bool,
    returns_to_title: bool,
}

pub fn exhibit_theme(library: &AssetLibrary, base: Option<&str>) -> Theme {
    let named = base.and_then(|name| library.themes.get(name));
    named.map_or_else(
        || Theme { look: library.effects.default_look(), palettes: library.palettes.clone() },
        |theme| Theme::clone(theme),
    )
}

/// When comparing, the left half has the effect turned off.
pub fn draw_exhibit(
    renderer: &mut Renderer,
    library: &AssetLibrary,
    exhibit: &Exhibit,
    seconds: f64,
    is_comparing: bool,
    frame: DrawOptions<'_>,
) {
    let output = frame.output;
    let scene = |is_on| exhibit.scene(library, seconds, output.aspect(), is_on);
    renderer.draw(&scene(!is_comparing), frame);
    if is_comparing {
        renderer.draw(&scene(true), DrawOptions { width_fraction: 0.5, ..frame });
        renderer.draw_overlay(output, |canvas| {
            let foot = canvas.size() * glam::vec2(0.5, 1.0);
            canvas.line(foot.with_y(0.0), foot, 1.5, faded(WHITE, 0.7));
            canvas.text(
                "OFF",
                foot + glam::vec2(-16.0, -30.0),
                label_style(22.0, WHITE).aligned(Align::Right),
            );
            canvas.text("ON", foot + glam::vec2(16.0, -30.0), label_style(22.0, WHITE));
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
        super::panels::set_up_egui();
        Self {
            exhibit,
            base_theme: base,
            seconds: time.unwrap_or(0.0),
            is_playing: time.is_none(),
            is_comparing,
            theme_name: "my-theme".to_owned(),
            panel_margins: [0; 4],
            save_status: String::new(),
            is_leaving: false,
            returns_to_title: false,
        }
    }

    pub fn from_title(game: &Game) -> Self {
        let theme = exhibit_theme(&game.library, Some("sunset"));
        let exhibit = Exhibit {
            effect: "grid".to_owned(),
            theme,
            overrides: Look::default(),
            is_bare: false,
        };
        Self {
            returns_to_title: true,
            ..Self::new(exhibit, Some("sunset".to_owned()), None, false)
        }
    }
}

impl Screen for Gallery {
    fn update(&mut self, game: &mut Game, seconds: f64) -> Transition {
        self.seconds += if self.is_playing { seconds } else { 0.0 };
        match self.is_leaving || game.controls.was_pressed(InputAction::Pause) {
            true if self.returns_to_title => TitleScreen::transition(game),
            true => Transition::Quit,
            false => Transition::Stay,
        }
    }

    fn draw(&mut self, game: &mut Game) {
        let output =
            if self.exhibit.is_bare { Output::Window } else { Output::Inset(self.panel_margins) };
        let frame = DrawOptions::full(&output, game.governor.settings());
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
        self.exhibit.theme = exhibit_theme(&game.library, self.base_theme.as_deref());
    }

    /// Opened by its own command, it may be watched from the editor in which a shader is being written.
    fn is_only_backdrop(&self) -> bool {
        self.returns_to_title
    }
}
