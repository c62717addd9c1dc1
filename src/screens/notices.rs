//! Messages that are drawn over any screen: toasts, which fade away by themselves, and a banner
//! with the error in a file that failed to load.
//!
//! Over a menu they all go in a band at the top, and the menu makes room for that. Elsewhere toasts
//! go lower, where they cover neither the HUD nor the editor's toolbars.

use std::collections::BTreeSet;

use glam::{Vec4, vec2};

use super::style::*;
use crate::failure::Failure;
use crate::render::{Canvas, TextStyle};

/// A toast stays for this long, plus the time that it takes to read.
const MIN_TOAST_SECONDS: f64 = 2.0;
const CHARS_READ_PER_SECOND: f64 = 15.0;
const TOAST_FADE_SECONDS: f64 = 1.0;
/// With no menu, toasts start this fraction of the way down the window.
const FIRST_TOAST_FRACTION: f32 = 0.26;
const MAX_TOASTS: usize = 3;
const MAX_LINES_PER_TOAST: usize = 6;
const MAX_LINES_PER_PARAGRAPH: usize = 3;
const LINE_HEIGHT_EMS: f32 = 1.7;
/// Text keeps this far from each side, which is clear of a phone's back button.
const SIDE_MARGIN: f32 = 54.0;
/// A menu closes its distance to the band's edge at this rate, per second.
const MAKE_ROOM_RATE: f64 = 14.0;
const UNSAVED_PREFIX: &str = "Not saved: ";

#[derive(Default)]
pub struct Notices {
    /// Why the files under `--assets` failed to reload. It is shown in place of a level's error.
    pub asset_error: Option<Failure>,
    /// Why the level that was last chosen or saved failed to load.
    pub level_error: Option<Failure>,
    toasts: Vec<Toast>,
    /// What the toast about failed saves has named, for as long as it is shown.
    unsaved: BTreeSet<&'static str>,
    /// Whether a menu has been open in this frame.
    is_over_menu: bool,
    /// How high the band was when it was last drawn, and how much room a menu has made for it.
    band_height: f32,
    room_made: f32,
}

struct Toast {
    text: String,
    seconds_left: f64,
}

impl Notices {
    /// Shows `text` for a few seconds. It replaces any toast that differs only in its numbers.
    pub fn show_toast(&mut self, text: String) {
        let wording = |text: &str| text.replace(|it: char| it.is_ascii_digit(), "");
        self.toasts.retain(|toast| wording(&toast.text) != wording(&text));
        let seconds_left = MIN_TOAST_SECONDS + text.chars().count() as f64 / CHARS_READ_PER_SECOND;
        self.toasts.push(Toast { text, seconds_left });
        self.toasts.drain(..self.toasts.len().saturating_sub(MAX_TOASTS));
    }

    /// Says that `subject`, such as "the replay", could not be saved. One toast names all that has
    /// failed lately, and this returns its text.
    pub fn show_unsaved(&mut self, subject: &'static str, reason: &str) -> String {
        let is_about_saves = |toast: &mut Toast| toast.text.starts_with(UNSAVED_PREFIX);
        if self.toasts.extract_if(.., is_about_saves).count() == 0 {
            self.unsaved.clear();
        }
        self.unsaved.insert(subject);
        let subjects = Vec::from_iter(self.unsaved.iter().copied()).join(", ");
        let text = format!("{UNSAVED_PREFIX}{subjects} ({reason})");
        self.show_toast(text.clone());
        text
    }

    /// A menu calls this in each frame in which it is open.
    pub fn keep_above_menu(&mut self) {
        self.is_over_menu = true;
    }

    /// How much of the top of the canvas a menu has to leave free.
    pub fn height_above_menu(&self) -> f32 {
        self.room_made
    }

    /// Ages the toasts by `seconds`, and removes those that have expired.
    pub fn advance(&mut self, seconds: f64) {
        self.toasts.retain_mut(|toast| {
            toast.seconds_left -= seconds;
            toast.seconds_left > 0.0
        });
        let blend = (seconds * MAKE_ROOM_RATE).min(1.0) as f32;
        self.room_made += (self.band_height - self.room_made) * blend;
    }

    pub fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let failure = self.asset_error.as_ref().or(self.level_error.as_ref());
        let banner_height = failure.map_or(0.0, |failure| draw_error_banner(canvas, failure));
        let is_over_menu = std::mem::take(&mut self.is_over_menu);
        let usual_top = if is_over_menu { 0.0 } else { canvas.size().y * FIRST_TOAST_FRACTION };
        let top = banner_height.max(usual_top);
        let height = banner_height + self.draw_toasts(canvas, top);
        // A menu keeps half of the canvas, whatever there is to say.
        self.band_height = height.min(canvas.size().y / 2.0);
    }

    /// Returns the height of the toasts.
    fn draw_toasts(&self, canvas: &mut Canvas<'_>, top: f32) -> f32 {
        const PADDING: f32 = 4.0;
        let max_width = canvas.size().x - 2.0 * SIDE_MARGIN;
        let size = text_size(canvas);
        let line_height = size * LINE_HEIGHT_EMS;
        let mut height = 0.0;
        for toast in &self.toasts {
            let opacity = (toast.seconds_left / TOAST_FADE_SECONDS).min(1.0) as f32;
            let style = TextStyle::new(size, faded(WHITE, opacity)).centered();
            for line in canvas.wrap(&toast.text, style, max_width).iter().take(MAX_LINES_PER_TOAST)
            {
                let center =
                    vec2(canvas.size().x / 2.0, top + PADDING + height + line_height / 2.0);
                let background_size = vec2(canvas.text_width(line, style) + 30.0, line_height);
                canvas.polygon(&slanted_rect(center, background_size), faded(NIGHT, 0.9 * opacity));
                canvas.text(line, center, style);
                height += line_height;
            }
            height += PADDING;
        }
        height
    }
}

fn text_size(canvas: &Canvas<'_>) -> f32 {
    if canvas.is_small() { 11.0 } else { 14.0 }
}

/// Draws `failure` across the top of the window, and returns the banner's height.
fn draw_error_banner(canvas: &mut Canvas<'_>, failure: &Failure) -> f32 {
    const EDGE_HEIGHT: f32 = 3.0;
    let width = canvas.size().x;
    let size = text_size(canvas);
    let mut lines = Vec::new();
    for (text, color) in error_paragraphs(failure) {
        let style = TextStyle { tracking: 0.03, ..TextStyle::new(size + 1.0, color) };
        let wrapped = canvas.wrap(&text, style, width - MARGIN - SIDE_MARGIN);
        lines.extend(wrapped.into_iter().take(MAX_LINES_PER_PARAGRAPH).map(|line| (line, style)));
    }

    let line_height = size * LINE_HEIGHT_EMS;
    let bottom = line_height * (lines.len() + 1) as f32;
    canvas.gradient_rect(vec2(0.0, 0.0), vec2(width, bottom), [faded(NIGHT, 0.93); 2]);
    canvas.gradient_rect(vec2(0.0, bottom), vec2(width, bottom + EDGE_HEIGHT), [EMBER; 2]);
    for (index, (line, style)) in lines.into_iter().enumerate() {
        canvas.text(&line, vec2(MARGIN, line_height * (index + 1) as f32), style);
    }
    bottom + EDGE_HEIGHT
}

/// The banner's paragraphs, each with its colour. They describe only a file's first error, because
/// all of its errors are printed in the terminal.
fn error_paragraphs(failure: &Failure) -> Vec<(String, Vec4)> {
    let Failure::InvalidFile(report) = failure else { return vec![(failure.to_string(), WHITE)] };
    let errors: Vec<_> = report.errors().collect();
    let Some(first) = errors.first() else { return Vec::new() };

    let more_errors = match errors.len() - 1 + report.omitted {
        0 => String::new(),
        count => format!("  (and {count} more)"),
    };
    let paragraphs = [
        (format!("{}:{}:{}{more_errors}", first.file, first.line, first.column), EMBER),
        (first.message.clone(), WHITE),
        (format!("      {}", first.source_line.trim()), ICE),
        (first.help.clone(), MUTED),
    ];
    paragraphs.map(|(text, color)| (text.replace('`', "'").replace('\t', " "), color)).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_toast_names_all_that_was_not_saved_until_it_has_gone() {
        let mut notices = Notices::default();
        notices.show_unsaved("your progress", "the disk is full");
        let text = notices.show_unsaved("the replay", "the disk is full");
        assert_eq!(text, "Not saved: the replay, your progress (the disk is full)");
        assert_eq!(notices.toasts.len(), 1);

        notices.advance(60.0);
        assert_eq!(notices.show_unsaved("the replay", "why"), "Not saved: the replay (why)");
    }
}
