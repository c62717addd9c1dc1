//! Draws a level's caption. A placeholder in it, such as `{swap}`, is drawn as the key
//! or button that the player has for that action.

use glam::vec2;

use super::style::*;
use crate::controls::Prompts;
use crate::render::{Canvas, TextStyle};

const MAX_LINE_WIDTH: f32 = 720.0;
const LINE_HEIGHT: f32 = 42.0;
/// The distance from the bottom of the canvas to the middle of the last line.
const BOTTOM_MARGIN: f32 = 112.0;
const KEY_TEXT_SIZE: f32 = 17.0;
/// The space on each side of a keycap.
const KEY_MARGIN: f32 = 3.0;

/// A part of a caption that is never broken across lines.
#[derive(Debug, PartialEq)]
enum CaptionSpan {
    Text(String),
    /// The label of a key or a button, which is drawn as a keycap.
    Key(String),
}

struct CaptionLine {
    /// Each span, with its distance from the line's left end.
    spans: Vec<(f32, CaptionSpan)>,
    width: f32,
}

/// The first line is at the height `top`. Without one, the caption is at the bottom of the canvas.
pub fn draw(
    canvas: &mut Canvas<'_>,
    text: &str,
    opacity: f32,
    top: Option<f32>,
    prompts: &Prompts,
) {
    let style = TextStyle { skew: SLANT, ..TextStyle::new(22.0, faded(WHITE, opacity)) };
    let max_width = MAX_LINE_WIDTH.min(canvas.size().x - 2.0 * MARGIN);
    let lines = wrap_spans(canvas, split_into_spans(text, prompts), style, max_width);
    let extra_height = LINE_HEIGHT * lines.len().saturating_sub(1) as f32;
    let top = top.unwrap_or(canvas.size().y - BOTTOM_MARGIN - extra_height);

    for (index, line) in lines.into_iter().enumerate() {
        let y = top + LINE_HEIGHT * index as f32;
        let center = vec2(canvas.size().x / 2.0, y);
        let background_size = vec2(line.width * 1.5 + 120.0, LINE_HEIGHT);
        draw_faded_line(canvas, center, background_size, faded(NIGHT, 0.8 * opacity));

        for (offset, span) in line.spans {
            let left = center + vec2(offset - line.width / 2.0, 0.0);
            match span {
                CaptionSpan::Text(text) => canvas.text_fitted(&text, left, style, max_width),
                CaptionSpan::Key(key) => {
                    draw_keycap(canvas, &key, left + vec2(KEY_MARGIN, 0.0), KEY_TEXT_SIZE, opacity)
                }
            }
        }
    }
}

/// Splits `text` after each space and around each placeholder. Braces that name no control are
/// left as text.
fn split_into_spans(text: &str, prompts: &Prompts) -> Vec<CaptionSpan> {
    let mut spans = Vec::new();
    for word in text.split_inclusive([' ', '}']) {
        if let Some((prefix, name)) = word.strip_suffix('}').and_then(|rest| rest.rsplit_once('{'))
            && let Some(key) = prompts.label_for_placeholder(name)
        {
            if !prefix.is_empty() {
                spans.push(CaptionSpan::Text(prefix.to_owned()));
            }
            spans.push(CaptionSpan::Key(key));
        } else {
            spans.push(CaptionSpan::Text(word.to_owned()));
        }
    }
    spans
}

fn wrap_spans(
    canvas: &mut Canvas<'_>,
    spans: Vec<CaptionSpan>,
    style: TextStyle,
    max_width: f32,
) -> Vec<CaptionLine> {
    let letter_spacing = style.tracking * style.size;
    let mut lines: Vec<CaptionLine> = Vec::new();
    for span in spans {
        let width = match &span {
            CaptionSpan::Text(text) => {
                (canvas.text_width(text, style) + letter_spacing).min(max_width)
            }
            CaptionSpan::Key(key) => keycap_width(canvas, key, KEY_TEXT_SIZE) + 2.0 * KEY_MARGIN,
        };
        match lines.last_mut() {
            Some(line) if line.width + width <= max_width => {
                line.spans.push((line.width, span));
                line.width += width;
            }
            _ => lines.push(CaptionLine { spans: vec![(0.0, span)], width }),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::controls::InputDevice;

    #[test]
    fn placeholders_become_the_active_devices_buttons_and_other_braces_stay() {
        let text = |text: &str| CaptionSpan::Text(text.to_owned());
        let key = |label: &str| CaptionSpan::Key(label.to_owned());

        let gamepad = Prompts { device: InputDevice::Pad, ..Prompts::default() };
        assert_eq!(
            split_into_spans("({Swap}) {x}", &gamepad),
            [text("("), key("A"), text(") "), text("{x}")]
        );
        let keyboard = Prompts::default();
        assert_eq!(split_into_spans("{steer}{fire}", &keyboard), [key("ARROWS"), key("Z")]);
    }
}
