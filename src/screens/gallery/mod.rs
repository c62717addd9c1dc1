//! The gallery screen, in which the shader effects can be viewed and tuned one at a time.
//!
//! Each effect has an [`Exhibit`], a small scene that demonstrates it. Panels beside the exhibit
//! edit the effect's parameters, and can save the result as a theme: a named set of parameter
//! values and palettes that a level can use.

mod panel;
mod parameter_editor;
#[cfg(not(target_family = "wasm"))]
mod theme_file;

use glam::vec2;

use super::panels::set_up_egui;
use super::style::{WHITE, faded, label_style};
use super::{Game, Screen, TitleScreen, Transition};
use crate::content::{AssetLibrary, Look, Theme};
use crate::controls::InputAction;
use crate::render::{Align, Canvas, DrawOptions, Output, Renderer};
use crate::view::exhibits::Exhibit;

/// The theme that the gallery starts with when it is opened from the title screen.
const THEME_FROM_TITLE: &str = "sunset";
/// In a comparison, the effect is on in this fraction of the picture's width, at the right.
const COMPARISON_FRACTION: f32 = 0.5;

pub struct Gallery {
    exhibit: Exhibit,
    /// The name of the theme that supplies the values that the user has not overridden. With
    /// `None`, the effects' own defaults do.
    base_theme: Option<String>,
    /// The time in the exhibit's animation.
    animation_seconds: f64,
    is_animating: bool,
    /// Whether the picture is split, with the effect off at the left and on at the right.
    is_comparing: bool,
    /// The name that the user has typed for the theme to be saved.
    new_theme_name: String,
    /// How many pixels the panels cover at the window's left, right, top and bottom.
    panel_margins: [u32; 4],
    /// The message about the last attempt to save a theme. It is empty before the first.
    save_status: String,
    /// The Leave button is handled while drawing, so this carries its click to the next update.
    was_leave_clicked: bool,
    /// Whether leaving goes back to the title screen instead of quitting the game.
    returns_to_title: bool,
}

impl Gallery {
    /// The id of the effect that is shown first, unless the command line names another.
    pub const DEFAULT_EFFECT: &str = "grid";

    /// Opens the gallery on `exhibit`. If `paused_at_seconds` is given, the animation starts paused
    /// at that time.
    pub fn new(
        exhibit: Exhibit,
        base_theme: Option<String>,
        paused_at_seconds: Option<f64>,
        is_comparing: bool,
    ) -> Self {
        set_up_egui();
        Self {
            exhibit,
            base_theme,
            animation_seconds: paused_at_seconds.unwrap_or(0.0),
            is_animating: paused_at_seconds.is_none(),
            is_comparing,
            new_theme_name: "my-theme".to_owned(),
            panel_margins: [0; 4],
            save_status: String::new(),
            was_leave_clicked: false,
            returns_to_title: false,
        }
    }

    /// Opens the gallery from the title screen's menu, to which it will return.
    pub fn from_title(game: &Game) -> Self {
        let exhibit = Exhibit {
            effect: Self::DEFAULT_EFFECT.to_owned(),
            theme: exhibit_theme(&game.library, Some(THEME_FROM_TITLE)),
            overrides: Look::default(),
            is_bare: false,
        };
        let base_theme = Some(THEME_FROM_TITLE.to_owned());
        Self { returns_to_title: true, ..Self::new(exhibit, base_theme, None, false) }
    }
}

impl Screen for Gallery {
    fn update(&mut self, game: &mut Game, seconds: f64) -> Transition {
        if self.is_animating {
            self.animation_seconds += seconds;
        }
        let is_leaving = self.was_leave_clicked || game.controls.was_pressed(InputAction::Pause);
        if !is_leaving {
            Transition::Stay
        } else if self.returns_to_title {
            TitleScreen::transition(game)
        } else {
            Transition::Quit
        }
    }

    fn draw(&mut self, game: &mut Game) {
        let has_panels = !self.exhibit.is_bare;
        let output = if has_panels { Output::Inset(self.panel_margins) } else { Output::Window };
        draw_exhibit(
            &mut game.renderer,
            &game.library,
            &self.exhibit,
            self.animation_seconds,
            self.is_comparing,
            DrawOptions::full(&output, game.governor.settings()),
        );
        if has_panels {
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

    /// Someone who runs the `gallery` command may be watching it while they edit a shader in
    /// another window, so in that case it keeps its full frame rate without the focus.
    fn is_only_backdrop(&self) -> bool {
        self.returns_to_title
    }
}

/// Returns a copy of the theme called `name`. If there is no name or no such theme, it returns a
/// theme made of the effects' defaults and the library's palettes.
pub fn exhibit_theme(library: &AssetLibrary, name: Option<&str>) -> Theme {
    match name.and_then(|name| library.themes.get(name)) {
        Some(theme) => Theme::clone(theme),
        None => Theme { look: library.effects.default_look(), palettes: library.palettes.clone() },
    }
}

/// Draws `exhibit` as it is `seconds` into its animation. If `is_comparing` is set, the effect is
/// turned off in the left half of the picture.
pub fn draw_exhibit(
    renderer: &mut Renderer,
    library: &AssetLibrary,
    exhibit: &Exhibit,
    seconds: f64,
    is_comparing: bool,
    options: DrawOptions<'_>,
) {
    let output = options.output;
    let build_scene = |is_effect_on| exhibit.scene(library, seconds, output.aspect(), is_effect_on);
    if is_comparing {
        let right_half = DrawOptions { width_fraction: COMPARISON_FRACTION, ..options };
        renderer.draw(&build_scene(false), options);
        renderer.draw(&build_scene(true), right_half);
        renderer.draw_overlay(output, draw_comparison_divider);
    } else {
        renderer.draw(&build_scene(true), options);
    }
}

/// Draws the line between the two halves of a comparison, and a label at each side of it.
fn draw_comparison_divider(canvas: &mut Canvas<'_>) {
    let bottom = canvas.size() * vec2(1.0 - COMPARISON_FRACTION, 1.0);
    let top = bottom.with_y(0.0);
    let line_width = 1.5;
    canvas.line(top, bottom, line_width, faded(WHITE, 0.7));

    let style = label_style(22.0, WHITE);
    let label_offset = vec2(16.0, -30.0);
    canvas.text("OFF", bottom + label_offset.with_x(-label_offset.x), style.aligned(Align::Right));
    canvas.text("ON", bottom + label_offset, style);
}
