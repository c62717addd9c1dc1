//! Entering a name or a number: typed, or picked from a grid with a pad, the mouse or a finger.

use glam::{Vec2, vec2};

use crate::audio::Sound;
use crate::controls::{Command, Device, Prompts};
use crate::render::{Align, Canvas};
use crate::screens::Game;
use crate::screens::style::*;

const COLUMNS: usize = 13;
const CELL: Vec2 = vec2(60.0, 50.0);

pub struct Question {
    pub title: &'static str,
    /// The answer so far. The first letter that is entered replaces it.
    pub text: String,
    pub most_letters: usize,
    pub is_number: bool,
    pub accept: Box<Accept>,
}

type Accept = dyn Fn(&mut Game, &str);

pub struct Entry {
    question: Question,
    is_untouched: bool,
    /// What each cell of the grid does.
    cells: Vec<Command>,
    chosen: usize,
}

impl Entry {
    pub fn new(question: Question) -> Self {
        let letters =
            if question.is_number { "1234567890" } else { "ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890-" };
        let cells: Vec<Command> =
            letters.chars().map(Command::Type).chain([Command::Erase, Command::Confirm]).collect();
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
        for command in game.controls.commands().to_vec() {
            game.audio.play(Sound::Menu);
            let meant = match (command, hovered) {
                (Command::Click, Some(cell)) => self.cells[cell],
                (Command::Confirm, _) => self.cells[self.chosen],
                // After typing, Enter has to mean that it is done.
                (Command::Type(_), _) => {
                    self.chosen = count - 1;
                    command
                }
                _ => command,
            };
            match meant {
                Command::Left => self.chosen = (self.chosen + count - 1) % count,
                Command::Right => self.chosen = (self.chosen + 1) % count,
                Command::Up if count > COLUMNS => {
                    self.chosen = (self.chosen + count - COLUMNS) % count
                }
                Command::Down if count > COLUMNS => self.chosen = (self.chosen + COLUMNS) % count,
                Command::Type(letter) => self.add(letter),
                Command::Erase => (_, self.is_untouched) = (self.question.text.pop(), false),
                Command::Confirm if !self.question.text.trim().is_empty() => {
                    (self.question.accept)(game, self.question.text.trim());
                    return None;
                }
                Command::Back => return None,
                _ => {}
            }
        }
        Some(self)
    }

    fn add(&mut self, letter: char) {
        let Question { text, most_letters, is_number, .. } = &mut self.question;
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
        dim(canvas, 0.85);
        canvas.text(
            self.question.title,
            size / 2.0 - vec2(0.0, 160.0),
            label(16.0, MUTED).centered(),
        );
        let style = heading(52.0, if self.is_untouched { MUTED } else { ICE }).centered();
        canvas.text_within(&format!("{text}_"), size / 2.0 - vec2(0.0, 85.0), style, 860.0);
        rule(canvas, size / 2.0 - vec2(0.0, 35.0), vec2(900.0, 2.0), PINK);
        for (index, cell) in self.cells.iter().enumerate() {
            let (center, is_chosen) = (self.cell_center(size, index), index == self.chosen);
            canvas.polygon(
                &slab(center, CELL - 8.0),
                faded(PINK, if is_chosen { 0.8 } else { 0.12 }),
            );
            let (text, text_size) = match cell {
                Command::Type(letter) => (letter.to_string(), 20.0),
                Command::Erase => ("DEL".to_owned(), 13.0),
                _ => ("OK".to_owned(), 16.0),
            };
            canvas.text(
                &text,
                center,
                heading(text_size, if is_chosen { WHITE } else { MUTED }).centered(),
            );
        }
        if prompts.device == Device::Touch {
            return;
        }
        let [confirm, back] = prompts.confirm_and_back();
        let erase = if prompts.device == Device::Pad { "X" } else { "BACKSPACE" };
        let entries = [(confirm, "CHOOSE"), (erase, "ERASE"), (back, "CANCEL")];
        legend(canvas, size / 2.0 + vec2(0.0, 240.0), Align::Center, &entries);
    }
}
