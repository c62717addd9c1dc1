//! Entering a name or a number: typed, or picked from a grid with a pad, the mouse or a finger.

use glam::{Vec2, vec2};

use crate::audio::Sound;
use crate::controls::{InputDevice, MenuCommand, Prompts};
use crate::render::{Align, Canvas};
use crate::screens::Game;
use crate::screens::style::*;

const COLUMNS: usize = 13;
const CELL: Vec2 = vec2(60.0, 50.0);

pub struct TextPrompt {
    pub title: &'static str,
    /// The answer so far. The first letter that is entered replaces it.
    pub text: String,
    pub max_chars: usize,
    pub digits_only: bool,
    pub on_accept: Box<Accept>,
}

type Accept = dyn Fn(&mut Game, &str);

pub struct TextEntry {
    question: TextPrompt,
    is_untouched: bool,
    /// What each cell of the grid does.
    cells: Vec<MenuCommand>,
    chosen: usize,
}

impl TextEntry {
    pub fn new(question: TextPrompt) -> Self {
        let letters = if question.digits_only {
            "1234567890"
        } else {
            "ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890-"
        };
        let cells: Vec<MenuCommand> = letters
            .chars()
            .map(MenuCommand::Type)
            .chain([MenuCommand::Erase, MenuCommand::Confirm])
            .collect();
        Self { question, is_untouched: true, chosen: cells.len() - 1, cells }
    }

    pub fn summary(&self) -> String {
        format!("{}: {}", self.question.title, self.question.text)
    }

    fn cell_center(&self, size: Vec2, index: usize) -> Vec2 {
        let middle = (self.cells.len().min(COLUMNS) - 1) as f32 / 2.0;
        size / 2.0 + vec2((index % COLUMNS) as f32 - middle, 1.0 + (index / COLUMNS) as f32) * CELL
    }

    /// Gives itself back unless it has been answered or cancelled.
    pub fn update(mut self, game: &mut Game, pointer: Vec2, size: Vec2) -> Option<Self> {
        let count = self.cells.len();
        let hovered = (0..count)
            .find(|index| (pointer - self.cell_center(size, *index)).abs().cmple(CELL / 2.0).all());
        self.chosen = hovered.filter(|_| game.controls.has_pointer_moved()).unwrap_or(self.chosen);
        for command in game.controls.menu_commands().to_vec() {
            game.audio.play(Sound::Menu);
            let meant = match (command, hovered) {
                (MenuCommand::Click, Some(cell)) => self.cells[cell],
                (MenuCommand::Confirm, _) => self.cells[self.chosen],
                // After typing, Enter has to mean that it is done.
                (MenuCommand::Type(_), _) => {
                    self.chosen = count - 1;
                    command
                }
                _ => command,
            };
            match meant {
                MenuCommand::Left => self.chosen = (self.chosen + count - 1) % count,
                MenuCommand::Right => self.chosen = (self.chosen + 1) % count,
                MenuCommand::Up if count > COLUMNS => {
                    self.chosen = (self.chosen + count - COLUMNS) % count
                }
                MenuCommand::Down if count > COLUMNS => {
                    self.chosen = (self.chosen + COLUMNS) % count
                }
                MenuCommand::Type(letter) => self.add(letter),
                MenuCommand::Erase => (_, self.is_untouched) = (self.question.text.pop(), false),
                MenuCommand::Confirm if !self.question.text.trim().is_empty() => {
                    (self.question.on_accept)(game, self.question.text.trim());
                    return None;
                }
                MenuCommand::Back => return None,
                _ => {}
            }
        }
        Some(self)
    }

    fn add(&mut self, letter: char) {
        let TextPrompt { text, max_chars: most_letters, digits_only: is_number, .. } =
            &mut self.question;
        if letter.is_ascii_digit() || !*is_number {
            if std::mem::take(&mut self.is_untouched) {
                text.clear();
            }
            if text.chars().count() < *most_letters {
                text.push(letter);
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, prompts: &Prompts) {
        let (size, text) = (canvas.size(), &self.question.text);
        dim_screen(canvas, 0.85);
        canvas.text(
            self.question.title,
            size / 2.0 - vec2(0.0, 160.0),
            label_style(16.0, MUTED).centered(),
        );
        let style = heading_style(52.0, if self.is_untouched { MUTED } else { ICE }).centered();
        canvas.text_fitted(&format!("{text}_"), size / 2.0 - vec2(0.0, 85.0), style, 860.0);
        draw_faded_line(canvas, size / 2.0 - vec2(0.0, 35.0), vec2(900.0, 2.0), PINK);
        for (index, cell) in self.cells.iter().enumerate() {
            let (center, is_chosen) = (self.cell_center(size, index), index == self.chosen);
            canvas.polygon(
                &slanted_rect(center, CELL - 8.0),
                faded(PINK, if is_chosen { 0.8 } else { 0.12 }),
            );
            let (text, text_size) = match cell {
                MenuCommand::Type(letter) => (letter.to_string(), 20.0),
                MenuCommand::Erase => ("DEL".to_owned(), 13.0),
                _ => ("OK".to_owned(), 16.0),
            };
            canvas.text(
                &text,
                center,
                heading_style(text_size, if is_chosen { WHITE } else { MUTED }).centered(),
            );
        }
        if prompts.device == InputDevice::Touch {
            return;
        }
        let [confirm, back] = prompts.confirm_and_back_labels();
        let erase = if prompts.device == InputDevice::Pad { "X" } else { "BACKSPACE" };
        let entries = [(confirm, "CHOOSE"), (erase, "ERASE"), (back, "CANCEL")];
        draw_key_legend(canvas, size / 2.0 + vec2(0.0, 240.0), Align::Center, &entries);
    }
}
