//! A level's line of text, with the player's own keys in place of words such as `{swap}`.

use glam::vec2;

use super::style::*;
use crate::controls::Prompts;
use crate::render::{Canvas, TextStyle};

const WIDTH: f32 = 720.0;
const KEY_SIZE: f32 = 17.0;

#[derive(Debug, PartialEq)]
enum Piece {
    Words(String),
    Key(String),
}

/// Each piece ends at a place where a line may break, or at a key.
fn pieces(text: &str, prompts: &Prompts) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for word in text.split_inclusive([' ', '}']) {
        let braced = word.strip_suffix('}').and_then(|rest| rest.rsplit_once('{'));
        match braced.and_then(|(before, name)| Some((before, prompts.label_for_placeholder(name)?)))
        {
            Some(("", key)) => pieces.push(Piece::Key(key)),
            Some((before, key)) => {
                pieces.extend([Piece::Words(before.to_owned()), Piece::Key(key)])
            }
            None => pieces.push(Piece::Words(word.to_owned())),
        }
    }
    pieces
}

pub fn draw(canvas: &mut Canvas<'_>, text: &str, opacity: f32, prompts: &Prompts) {
    let style = TextStyle { skew: SLANT, ..TextStyle::new(22.0, faded(WHITE, opacity)) };
    let mut lines: Vec<(Vec<(f32, Piece)>, f32)> = Vec::new();
    for piece in pieces(text, prompts) {
        let width = match &piece {
            Piece::Words(words) => {
                (canvas.text_width(words, style) + style.tracking * style.size).min(WIDTH)
            }
            Piece::Key(key) => keycap_width(canvas, key, KEY_SIZE) + 6.0,
        };
        match lines.last_mut().filter(|(_, used)| used + width <= WIDTH) {
            Some((line, used)) => line.push((std::mem::replace(used, *used + width), piece)),
            None => lines.push((vec![(0.0, piece)], width)),
        }
    }
    for (row, (line, width)) in lines.into_iter().rev().enumerate() {
        let center = vec2(canvas.size().x / 2.0, canvas.size().y - 112.0 - 42.0 * row as f32);
        draw_faded_line(
            canvas,
            center,
            vec2(width * 1.5 + 120.0, 42.0),
            faded(NIGHT, 0.8 * opacity),
        );
        for (x, piece) in line {
            let at = center + vec2(x - width / 2.0, 0.0);
            match piece {
                Piece::Words(words) => canvas.text_fitted(&words, at, style, WIDTH),
                Piece::Key(key) => {
                    draw_keycap(canvas, &key, at + vec2(3.0, 0.0), KEY_SIZE, opacity)
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::controls::InputDevice;

    #[test]
    fn controls_become_the_devices_buttons_and_other_braces_stay() {
        let on_pad = Prompts { device: InputDevice::Pad, ..Prompts::default() };
        let (words, key) =
            (|it: &str| Piece::Words(it.to_owned()), |it: &str| Piece::Key(it.to_owned()));
        assert_eq!(
            pieces("({Swap}) {x}", &on_pad),
            [words("("), key("A"), words(") "), words("{x}")]
        );
        assert_eq!(pieces("{steer}{fire}", &Prompts::default()), [key("ARROWS"), key("Z")]);
    }
}
