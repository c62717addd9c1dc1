//! What is shown over any screen: the error in a file that was just saved, and passing notes.

use glam::vec2;

use super::style::*;
use crate::failure::Failure;
use crate::render::{Canvas, Text};

const NOTE_SECONDS: f64 = 4.0;
const LINE: f32 = 24.0;

#[derive(Default)]
pub struct Notices {
    pub in_assets: Option<Failure>,
    pub in_level: Option<Failure>,
    /// With the seconds that it has left.
    note: Option<(String, f64)>,
}

impl Notices {
    pub fn note(&mut self, text: String) {
        self.note = Some((text, NOTE_SECONDS));
    }

    pub fn advance(&mut self, seconds: f64, news: Option<String>) {
        self.note.take_if(|(_, left)| {
            *left -= seconds;
            *left <= 0.0
        });
        news.into_iter().for_each(|text| self.note(text));
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        let size = canvas.size();
        if let Some((text, left)) = &self.note {
            let style = Text::new(14.0, faded(WHITE, left.min(1.0) as f32)).centered();
            canvas.text_within(text, vec2(size.x / 2.0, 96.0), style, size.x - 2.0 * MARGIN);
        }
        let Some(failure) = self.in_assets.as_ref().or(self.in_level.as_ref()) else { return };
        let mut lines = Vec::new();
        for (text, color) in paragraphs(failure) {
            let style = Text { tracking: 0.03, ..Text::new(15.0, color) };
            lines
                .extend(canvas.wrap(&text, style, size.x - 2.0 * MARGIN).into_iter().take(3).map(|line| (line, style)));
        }
        let bottom = LINE * (lines.len() + 1) as f32;
        canvas.shade(vec2(0.0, 0.0), vec2(size.x, bottom), [faded(NIGHT, 0.93); 2]);
        canvas.shade(vec2(0.0, bottom), vec2(size.x, bottom + 3.0), [EMBER; 2]);
        for (index, (line, style)) in lines.into_iter().enumerate() {
            canvas.text(&line, vec2(MARGIN, LINE * (index + 1) as f32), style);
        }
    }
}

/// The first error in full. The terminal has them all.
fn paragraphs(failure: &Failure) -> Vec<(String, glam::Vec4)> {
    let Failure::Invalid(report) = failure else { return vec![(failure.to_string(), WHITE)] };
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
