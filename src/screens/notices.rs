//! Messages that are drawn over any screen: toasts, which fade away by themselves, and a banner
//! with the error in a file that failed to load.

use glam::{Vec4, vec2};

use super::style::*;
use crate::failure::Failure;
use crate::render::{Canvas, TextStyle};

/// A toast stays for this long, plus the time that it takes to read.
const MIN_TOAST_SECONDS: f64 = 2.0;
const CHARS_READ_PER_SECOND: f64 = 15.0;
const TOAST_FADE_SECONDS: f64 = 1.0;
const FIRST_TOAST_Y: f32 = 200.0;
const MAX_LINES_PER_TOAST: usize = 4;
const MAX_LINES_PER_PARAGRAPH: usize = 3;
const LINE_HEIGHT: f32 = 24.0;

#[derive(Default)]
pub struct Notices {
    /// Why the files under `--assets` failed to reload. It is shown in place of a level's error.
    pub asset_error: Option<Failure>,
    /// Why the level that was last chosen or saved failed to load.
    pub level_error: Option<Failure>,
    toasts: Vec<Toast>,
}

struct Toast {
    text: String,
    seconds_left: f64,
}

impl Notices {
    /// Shows `text` for a few seconds. It replaces any toast that starts with the same word, which
    /// is taken to be an older message on the same subject.
    pub fn show_toast(&mut self, text: String) {
        self.toasts.retain(|toast| first_word(&toast.text) != first_word(&text));
        let seconds_left = MIN_TOAST_SECONDS + text.chars().count() as f64 / CHARS_READ_PER_SECOND;
        self.toasts.push(Toast { text, seconds_left });
    }

    /// Ages the toasts by `seconds`, and removes those that have expired.
    pub fn advance(&mut self, seconds: f64) {
        self.toasts.retain_mut(|toast| {
            toast.seconds_left -= seconds;
            toast.seconds_left > 0.0
        });
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        self.draw_toasts(canvas);
        if let Some(failure) = self.asset_error.as_ref().or(self.level_error.as_ref()) {
            draw_error_banner(canvas, failure);
        }
    }

    fn draw_toasts(&self, canvas: &mut Canvas<'_>) {
        let max_width = canvas.size().x - 2.0 * MARGIN;
        let mut center = vec2(canvas.size().x / 2.0, FIRST_TOAST_Y);
        for toast in &self.toasts {
            let opacity = (toast.seconds_left / TOAST_FADE_SECONDS).min(1.0) as f32;
            let style = TextStyle::new(14.0, faded(WHITE, opacity)).centered();
            for line in canvas.wrap(&toast.text, style, max_width).iter().take(MAX_LINES_PER_TOAST)
            {
                let background_size = vec2(canvas.text_width(line, style) + 30.0, LINE_HEIGHT);
                canvas.polygon(&slanted_rect(center, background_size), faded(NIGHT, 0.9 * opacity));
                canvas.text(line, center, style);
                center.y += LINE_HEIGHT;
            }
        }
    }
}

fn first_word(text: &str) -> Option<&str> {
    text.split(' ').next()
}

/// Draws `failure` across the top of the window.
fn draw_error_banner(canvas: &mut Canvas<'_>, failure: &Failure) {
    let width = canvas.size().x;
    let mut lines = Vec::new();
    for (text, color) in error_paragraphs(failure) {
        let style = TextStyle { tracking: 0.03, ..TextStyle::new(15.0, color) };
        let wrapped = canvas.wrap(&text, style, width - 2.0 * MARGIN);
        lines.extend(wrapped.into_iter().take(MAX_LINES_PER_PARAGRAPH).map(|line| (line, style)));
    }

    let bottom = LINE_HEIGHT * (lines.len() + 1) as f32;
    canvas.gradient_rect(vec2(0.0, 0.0), vec2(width, bottom), [faded(NIGHT, 0.93); 2]);
    canvas.gradient_rect(vec2(0.0, bottom), vec2(width, bottom + 3.0), [EMBER; 2]);
    for (index, (line, style)) in lines.into_iter().enumerate() {
        canvas.text(&line, vec2(MARGIN, LINE_HEIGHT * (index + 1) as f32), style);
    }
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
