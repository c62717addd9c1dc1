//! The dialog for entering a name or a number. The player types it, or picks its characters from
//! an on-screen keyboard with a gamepad, the mouse or a finger.

use glam::{Vec2, vec2};

use crate::audio::Sound;
use crate::controls::{InputDevice, MenuCommand, Prompts};
use crate::render::{Align, Canvas};
use crate::screens::Game;
use crate::screens::style::*;

const NUMBER_CHARACTERS: &str = "1234567890";
const NAME_CHARACTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890-";
const KEYS_PER_ROW: usize = 13;
/// The distance between the centres of neighbouring keys.
const KEY_SPACING: Vec2 = vec2(60.0, 50.0);
const KEY_GAP: f32 = 8.0;

/// What to ask the player for, and what to do with the answer.
pub struct TextPrompt {
    pub title: &'static str,
    /// The text that is shown at first. The first character that the player enters replaces it.
    pub initial_text: String,
    pub max_chars: usize,
    pub digits_only: bool,
    pub on_accept: AcceptHandler,
}

/// Receives the text that was entered, which is trimmed and never empty.
type AcceptHandler = Box<dyn Fn(&mut Game, &str)>;

/// An open [`TextPrompt`].
pub struct TextEntry {
    prompt: TextPrompt,
    text: String,
    /// Whether the player has added or erased anything yet.
    is_edited: bool,
    /// The on-screen keys, each as the command that it sends. The last two are DEL and OK.
    keys: Vec<MenuCommand>,
    selected_key: usize,
}

impl TextEntry {
    pub fn new(prompt: TextPrompt) -> Self {
        let characters = if prompt.digits_only { NUMBER_CHARACTERS } else { NAME_CHARACTERS };
        let mut keys: Vec<MenuCommand> = characters.chars().map(MenuCommand::Type).collect();
        keys.extend([MenuCommand::Erase, MenuCommand::Confirm]);
        let ok_key = keys.len() - 1;
        Self {
            text: prompt.initial_text.clone(),
            prompt,
            is_edited: false,
            keys,
            selected_key: ok_key,
        }
    }

    pub fn summary(&self) -> String {
        format!("{}: {}", self.prompt.title, self.text)
    }

    /// The keyboard is centred across the canvas, and starts one row below its middle.
    fn key_center(&self, canvas_size: Vec2, index: usize) -> Vec2 {
        let middle_column = (self.keys.len().min(KEYS_PER_ROW) - 1) as f32 / 2.0;
        let column = (index % KEYS_PER_ROW) as f32;
        let row = (index / KEYS_PER_ROW) as f32;
        canvas_size / 2.0 + vec2(column - middle_column, 1.0 + row) * KEY_SPACING
    }

    fn key_at(&self, point: Vec2, canvas_size: Vec2) -> Option<usize> {
        (0..self.keys.len()).find(|index| {
            let offset = point - self.key_center(canvas_size, *index);
            offset.abs().cmple(KEY_SPACING / 2.0).all()
        })
    }

    /// Handles this frame's input. Returns the dialog unless it has been accepted or cancelled.
    pub fn update(mut self, game: &mut Game, pointer: Vec2, canvas_size: Vec2) -> Option<Self> {
        let hovered_key = self.key_at(pointer, canvas_size);
        if game.controls.has_pointer_moved()
            && let Some(key) = hovered_key
        {
            self.selected_key = key;
        }

        let has_several_rows = self.keys.len() > KEYS_PER_ROW;
        for command in game.controls.menu_commands().to_vec() {
            game.audio.play(Sound::Menu);
            if let MenuCommand::Type(_) = command {
                // Selecting OK lets a player who is typing finish with Enter.
                self.selected_key = self.keys.len() - 1;
            }
            // A click or a confirmation presses an on-screen key, which sends its own command.
            let command = match (command, hovered_key) {
                (MenuCommand::Click, Some(key)) => self.keys[key],
                (MenuCommand::Confirm, _) => self.keys[self.selected_key],
                _ => command,
            };

            match command {
                MenuCommand::Left => self.move_selection(-1),
                MenuCommand::Right => self.move_selection(1),
                MenuCommand::Up if has_several_rows => {
                    self.move_selection(-(KEYS_PER_ROW as isize))
                }
                MenuCommand::Down if has_several_rows => self.move_selection(KEYS_PER_ROW as isize),
                MenuCommand::Type(character) => self.append(character),
                MenuCommand::Erase => {
                    self.text.pop();
                    self.is_edited = true;
                }
                MenuCommand::Confirm if !self.text.trim().is_empty() => {
                    (self.prompt.on_accept)(game, self.text.trim());
                    return None;
                }
                MenuCommand::Back => return None,
                _ => {}
            }
        }
        Some(self)
    }

    /// Moves the selection by `offset` keys, wrapping round at either end.
    fn move_selection(&mut self, offset: isize) {
        let key_count = self.keys.len() as isize;
        self.selected_key = (self.selected_key as isize + offset).rem_euclid(key_count) as usize;
    }

    fn append(&mut self, character: char) {
        if self.prompt.digits_only && !character.is_ascii_digit() {
            return;
        }
        if !self.is_edited {
            self.text.clear();
            self.is_edited = true;
        }
        if self.text.chars().count() < self.prompt.max_chars {
            self.text.push(character);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, prompts: &Prompts) {
        let center = canvas.size() / 2.0;
        dim_screen(canvas, 0.85);

        let title_style = label_style(16.0, MUTED).centered();
        canvas.text(self.prompt.title, center - vec2(0.0, 160.0), title_style);
        let text_with_caret = format!("{}_", self.text);
        let text_style = heading_style(52.0, if self.is_edited { ICE } else { MUTED }).centered();
        canvas.text_fitted(&text_with_caret, center - vec2(0.0, 85.0), text_style, 860.0);
        draw_faded_line(canvas, center - vec2(0.0, 35.0), vec2(900.0, 2.0), PINK);

        self.draw_keyboard(canvas);

        if prompts.device != InputDevice::Touch {
            let [confirm, back] = prompts.confirm_and_back_labels();
            let erase = if prompts.device == InputDevice::Pad { "X" } else { "BACKSPACE" };
            let entries = [(confirm, "CHOOSE"), (erase, "ERASE"), (back, "CANCEL")];
            draw_key_legend(canvas, center + vec2(0.0, 240.0), Align::Center, &entries);
        }
    }

    fn draw_keyboard(&self, canvas: &mut Canvas<'_>) {
        for (index, key) in self.keys.iter().enumerate() {
            let center = self.key_center(canvas.size(), index);
            let is_selected = index == self.selected_key;
            let fill = faded(PINK, if is_selected { 0.8 } else { 0.12 });
            canvas.polygon(&slanted_rect(center, KEY_SPACING - KEY_GAP), fill);

            let (label, text_size) = match key {
                MenuCommand::Type(character) => (character.to_string(), 20.0),
                MenuCommand::Erase => ("DEL".to_owned(), 13.0),
                _ => ("OK".to_owned(), 16.0),
            };
            let style = heading_style(text_size, if is_selected { WHITE } else { MUTED });
            canvas.text(&label, center, style.centered());
        }
    }
}
