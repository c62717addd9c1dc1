//! The replay viewer's timeline, with what is playing above it, the keys below it, and a button to
//! share the run beside it.

use glam::{Vec2, vec2};

use crate::controls::{InputAction, InputDevice, Prompts, TOUCH_TARGET_SIZE};
use crate::render::{Align, Canvas, TextStyle};
use crate::screens::style::*;

/// On a phone the bar covers this much of the bottom of the screen, where a thumb can reach it.
pub const HANDHELD_HEIGHT: f32 = 100.0;
const MAX_TIMELINE_WIDTH: f32 = 620.0;
const TIMELINE_HEIGHT: f32 = 6.0;
const GAP: f32 = 22.0;

pub struct TransportText {
    pub title: String,
    pub status: String,
    pub beat: f64,
    pub time: String,
}

#[derive(Clone, Copy)]
pub struct TransportBar {
    is_handheld: bool,
    timeline_center: Vec2,
    timeline_width: f32,
    share_size: Vec2,
}

impl TransportBar {
    pub fn new(canvas_size: Vec2, is_handheld: bool) -> Self {
        let share_size = vec2(if is_handheld { 76.0 } else { 124.0 }, TOUCH_TARGET_SIZE);
        let timeline_width = (canvas_size.x - share_size.x - 3.0 * GAP).min(MAX_TIMELINE_WIDTH);
        let timeline_center = if is_handheld {
            vec2((canvas_size.x - share_size.x - GAP) / 2.0, canvas_size.y - 46.0)
        } else {
            vec2(canvas_size.x / 2.0, 132.0)
        };
        Self { is_handheld, timeline_center, timeline_width, share_size }
    }

    fn share_center(self) -> Vec2 {
        self.timeline_center + vec2((self.timeline_width + self.share_size.x) / 2.0 + GAP, -6.0)
    }

    pub fn is_over_share_button(self, point: Vec2) -> bool {
        ((point - self.share_center()) / self.share_size).abs().max_element() <= 0.5
    }

    /// How far along the timeline `point` is, from 0 to 1, if it is over the timeline.
    pub fn fraction_at(self, point: Vec2) -> Option<f32> {
        let offset = (point - self.timeline_center) / vec2(self.timeline_width, TOUCH_TARGET_SIZE);
        (offset.abs().max_element() <= 0.5).then_some(offset.x + 0.5)
    }

    pub fn draw(
        self,
        canvas: &mut Canvas<'_>,
        text: &TransportText,
        played_fraction: f32,
        prompts: &Prompts,
    ) {
        let Self { timeline_center: center, timeline_width: width, .. } = self;
        if self.is_handheld {
            let top_left = vec2(0.0, canvas.size().y - HANDHELD_HEIGHT);
            canvas.gradient_rect(top_left, canvas.size(), [faded(NIGHT, 0.95); 2]);
        } else {
            draw_faded_line(
                canvas,
                center + vec2(0.0, 6.0),
                vec2(1300.0, 112.0),
                faded(NIGHT, 0.8),
            );
        }
        draw_meter(canvas, center, vec2(width, TIMELINE_HEIGHT), played_fraction, PINK);

        let title_style = label_style(12.0, ICE).centered();
        canvas.text_fitted(&text.title, center - vec2(0.0, 40.0), title_style, width);
        let tracking = if self.is_handheld { 0.03 } else { 0.2 };
        let style = TextStyle { tracking, ..TextStyle::new(12.0, WHITE) };
        canvas.text(&text.status, center + vec2(-width / 2.0, -20.0), style);
        let position = if width < MAX_TIMELINE_WIDTH {
            text.time.clone()
        } else {
            format!("BEAT {:.1}   {}", text.beat, text.time)
        };
        canvas.text(&position, center + vec2(width / 2.0, -20.0), style.aligned(Align::Right));

        let button = slanted_rect(self.share_center(), self.share_size - vec2(0.0, 12.0));
        canvas.polygon(&button, faded(PINK, 0.6));
        canvas.text("SHARE", self.share_center(), style.centered());
        draw_legend(canvas, vec2(canvas.size().x / 2.0, center.y + 28.0), prompts);
    }
}

fn draw_legend(canvas: &mut Canvas<'_>, center: Vec2, prompts: &Prompts) {
    if prompts.device == InputDevice::Touch {
        let text = "Tap to pause. Swipe across to seek, and up or down for the speed.";
        let style = TextStyle::new(11.0, MUTED).centered();
        return canvas.text_wrapped(text, center, style, canvas.size().x - 2.0 * GAP);
    }
    let [confirm, back] = prompts.confirm_and_back_labels();
    let restart = prompts.button_label_in_menu(InputAction::Restart);
    let share = prompts.button_label_in_menu(InputAction::Volley);
    let entries = [
        (confirm, "PAUSE"),
        ("< >", "SEEK"),
        ("UP DOWN", "SPEED"),
        (&restart, "RESTART"),
        (&share, "SHARE"),
        (back, "LEAVE"),
    ];
    draw_key_legend(canvas, center, Align::Center, &entries);
}
