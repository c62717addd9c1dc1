//! Finds the transitions, as WCAG defines them, in the colour of each cell of the picture.
//!
//! All colours here are in linear light, with channels from 0 to 1.

use glam::{Vec3, vec3};

/// A general transition changes the relative luminance by at least this much.
const MIN_LUMINANCE_CHANGE: f32 = 0.1;
/// The darker end of a general transition has a relative luminance below this.
const DARKER_LUMINANCE_LIMIT: f32 = 0.8;

/// A colour is a saturated red if R / (R + G + B) is at least this.
const SATURATED_RED_FRACTION: f32 = 0.8;
/// The standard measures redness as (R - G - B) times this, and takes negative values as zero.
const REDNESS_SCALE: f32 = 320.0;
/// A red transition changes the redness by more than this.
const REDNESS_CHANGE_LIMIT: f32 = 20.0;

pub fn relative_luminance(color: Vec3) -> f32 {
    color.dot(vec3(0.2126, 0.7152, 0.0722))
}

fn is_saturated_red(color: Vec3) -> bool {
    color.x > 0.0 && color.x / color.element_sum() >= SATURATED_RED_FRACTION
}

/// The two kinds of flash that the standard limits.
#[derive(Clone, Copy)]
pub enum FlashKind {
    /// A flash in luminance.
    General,
    /// A flash to or from a saturated red, by the working definition in WCAG 2.0 and 2.1.
    Red,
}

impl FlashKind {
    /// The quantity whose peaks and valleys make this kind of flash: luminance or redness.
    fn value(self, color: Vec3) -> f32 {
        match self {
            Self::General => relative_luminance(color),
            Self::Red => (color.x - color.y - color.z).max(0.0) * REDNESS_SCALE,
        }
    }

    /// Whether a change between the two colours, in either direction, counts as a transition.
    fn is_transition(self, valley: Vec3, peak: Vec3) -> bool {
        let change = self.value(peak) - self.value(valley);
        match self {
            Self::General => {
                change >= MIN_LUMINANCE_CHANGE && self.value(valley) < DARKER_LUMINANCE_LIMIT
            }
            Self::Red => {
                change > REDNESS_CHANGE_LIMIT
                    && (is_saturated_red(valley) || is_saturated_red(peak))
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Rise,
    Fall,
}

/// The transition, if any, that each cell makes in one frame.
pub type FrameTransitions = Vec<Option<Direction>>;

/// Takes the colour of each cell in each frame, and returns the transitions in each frame.
pub fn find_transitions(frames: &[Vec<Vec3>], kind: FlashKind) -> Vec<FrameTransitions> {
    let mut detectors: Vec<TransitionDetector> =
        frames[0].iter().map(|color| TransitionDetector::new(kind, *color)).collect();
    let mut transitions = Vec::new();
    for colors in frames {
        let cells = detectors.iter_mut().zip(colors);
        transitions.push(cells.map(|(detector, color)| detector.update(*color)).collect());
    }
    transitions
}

/// Follows one cell's colour from frame to frame. The transitions that it reports alternate in
/// direction, so a long climb is one rise however many steps it has.
struct TransitionDetector {
    kind: FlashKind,
    /// The colours with the lowest and the highest value since the last transition.
    valley: Vec3,
    peak: Vec3,
    last_direction: Option<Direction>,
}

impl TransitionDetector {
    fn new(kind: FlashKind, first_color: Vec3) -> Self {
        Self { kind, valley: first_color, peak: first_color, last_direction: None }
    }

    /// Takes the cell's colour in the next frame. Returns a transition in the first frame in which
    /// the change is large enough to count.
    fn update(&mut self, color: Vec3) -> Option<Direction> {
        let value = self.kind.value(color);
        if value < self.kind.value(self.valley) {
            self.valley = color;
        }
        if value > self.kind.value(self.peak) {
            self.peak = color;
        }

        let has_risen = self.kind.is_transition(self.valley, color);
        let has_fallen = self.kind.is_transition(color, self.peak);
        let direction = if has_risen && self.last_direction != Some(Direction::Rise) {
            Direction::Rise
        } else if has_fallen && self.last_direction != Some(Direction::Fall) {
            Direction::Fall
        } else {
            return None;
        };

        self.valley = color;
        self.peak = color;
        self.last_direction = Some(direction);
        Some(direction)
    }
}
