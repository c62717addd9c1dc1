//! What is shown over any screen: the error in a file that was just saved, and passing notes.

use glam::vec2;

use super::style::*;
use crate::failure::Failure;
use crate::render::{Canvas, TextStyle};

const LETTERS_READ_A_SECOND: f64 = 15.0;
const LINE: f32 = 24.0;

#[derive(Default)]
pub struct Notices {
    pub asset_error: Option<Failure>,
    pub level_error: Option<Failure>,
    /// Each with the seconds that it has left.
    toasts: Vec<(String, f64)>,
}

impl Notices {
    /// It replaces any that starts with the same word, which is older news of the same thing.
    pub fn show_toast(&mut self, text: String) {
        self.toasts.retain(|(shown, _)| shown.split(' ').next() != text.split(' ').next());
        let seconds = 2.0 + text.chars().count() as f64 / LETTERS_READ_A_SECOND;
        self.toasts.push((text, seconds));
    }

    pub fn advance(&mut self, seconds: f64) {
        self.toasts.retain_mut(|(_, left)| {
            *left -= seconds;
            *left > 0.0
        });
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        let (size, mut y) = (canvas.size(), 200.0);
        for (text, left) in &self.toasts {
            let opacity = left.min(1.0) as f32;
            let style = TextStyle::new(14.0, faded(WHITE, opacity)).centered();
            for line in canvas.wrap(text, style, size.x - 2.0 * MARGIN).iter().take(4) {
                let width = canvas.text_width(line, style);
                canvas.polygon(
                    &slanted_rect(vec2(size.x / 2.0, y), vec2(width + 30.0, LINE)),
                    faded(NIGHT, 0.9 * opacity),
                );
                canvas.text(line, vec2(size.x / 2.0, y), style);
                y += LINE;
            }
        }
        let Some(failure) = self.asset_error.as_ref().or(self.level_error.as_ref()) else { return };
        let mut lines = Vec::new();
        for (text, color) in paragraphs(failure) {
            let style = TextStyle { tracking: 0.03, ..TextStyle::new(15.0, color) };
            lines.extend(
                canvas
                    .wrap(&text, style, size.x - 2.0 * MARGIN)
                    .into_iter()
                    .take(3)
                    .map(|line| (line, style)),
            );
        }
        let bottom = LINE * (lines.len() + 1) as f32;
        canvas.gradient_rect(vec2(0.0, 0.0), vec2(size.x, bottom), [faded(NIGHT, 0.93); 2]);
        canvas.gradient_rect(vec2(0.0, bottom), vec2(size.x, bottom + 3.0), [EMBER; 2]);
        for (index, (line, style)) in lines.into_iter().enumerate() {
            canvas.text(&line, vec2(MARGIN, LINE * (index + 1) as f32), style);
        }
    }
}

/// The first error in full. The terminal has them all.
fn paragraphs(failure: &Failure) -> Vec<(String, glam::Vec4)> {
    let Failure::InvalidFile(report) = failure else { return vec![(failure.to_string(), WHITE)] };
    let errors: Vec<_> = report.errors().collect();
    let Some(first) = errors.first() else { return Vec::new() };
    let others = match errors.len() - 1 + report.omitted {
        0 => String::new(),
        more => format!("  (and {more} more)"),
    };
    let paragraphs = [
        (format!("{}:{}:{}{others}", first.file, first.line, first.column), EMBER),
        (first.message.clone(), WHITE),
        (format!("      {}", first.source_line.trim()), ICE),
        (first.help.clone(), MUTED),
    ];
    paragraphs.map(|(text, color)| (text.replace('`', "'").replace('\t', " "), color)).into()
}
