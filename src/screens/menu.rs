//! A column of choices, for keys and for the mouse.

use glam::{Vec2, vec2};
use macroquad::input::{MouseButton, is_mouse_button_pressed, mouse_position_local};

use super::Game;
use super::style::*;
use crate::audio::Sound;
use crate::controls::Action;
use crate::render::{Canvas, Output, Text};

const ROW: Vec2 = vec2(400.0, 44.0);

pub struct Menu<T> {
    items: Vec<(&'static str, T)>,
    chosen: usize,
    /// The first row's place, below the middle of the canvas.
    top: f32,
    pointer: Vec2,
}

/// Where the mouse is on the canvas.
pub fn pointer() -> Vec2 {
    (mouse_position_local() * 0.5 + 0.5) * Canvas::size_for(Output::Window.size())
}

impl<T: Copy> Menu<T> {
    pub fn new(top: f32, items: Vec<(&'static str, T)>) -> Self {
        Self { items, chosen: 0, top, pointer: pointer() }
    }

    fn row_center(&self, canvas_size: Vec2, index: usize) -> Vec2 {
        canvas_size / 2.0 + vec2(0.0, self.top + ROW.y * index as f32)
    }

    /// What was picked in this frame, if anything.
    pub fn update(&mut self, game: &Game) -> Option<T> {
        let (before, count, size) = (self.chosen, self.items.len(), Canvas::size_for(Output::Window.size()));
        let mut is_picked = false;
        for action in game.controls.pressed() {
            match action {
                Action::Up if !is_picked => self.chosen = (self.chosen + count - 1) % count,
                Action::Down if !is_picked => self.chosen = (self.chosen + 1) % count,
                Action::Confirm | Action::Fire => is_picked = true,
                _ => {}
            }
        }
        let (has_moved, is_clicked) = (
            std::mem::replace(&mut self.pointer, pointer()) != self.pointer,
            is_mouse_button_pressed(MouseButton::Left),
        );
        let hovered =
            (0..count).find(|index| (self.pointer - self.row_center(size, *index)).abs().cmple(ROW / 2.0).all());
        if let Some(index) = hovered.filter(|_| has_moved || is_clicked) {
            (self.chosen, is_picked) = (index, is_picked || is_clicked);
        }
        if is_picked || self.chosen != before {
            game.audio.play(Sound::Menu);
        }
        is_picked.then(|| self.items[self.chosen].1)
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        for (index, (text, _)) in self.items.iter().enumerate() {
            let center = self.row_center(canvas.size(), index);
            let style = if index == self.chosen {
                rule(canvas, center, vec2(ROW.x * 1.3, 36.0), faded(PINK, 0.75));
                for edge in [-18.0, 18.0] {
                    rule(canvas, center + vec2(0.0, edge), vec2(ROW.x * 1.3, 1.5), WHITE);
                }
                label(21.0, WHITE)
            } else {
                label(18.0, MUTED)
            };
            canvas.text(text, center, Text { slant: SLANT, ..style }.centered());
        }
    }
}
