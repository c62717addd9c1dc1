//! A loaded lesson. Like a boss's phase, it begins when the one before it ends, and has things of
//! its own that are timed from then.

use super::PhaseThings;
use super::format::LessonGoal;
use super::reader::Span;

#[derive(Debug, PartialEq)]
pub struct LessonDef {
    pub text: Option<String>,
    /// What passes the lesson, or `None` if it just plays once.
    pub goal: Option<LessonGoal>,
    /// How many times the goal has to be met.
    pub count: u32,
    /// The beats after which the lesson ends, even if it has not been passed.
    pub time_limit: f64,
    pub things: PhaseThings,
    /// The lesson's table in the level's text.
    pub span: Span,
}
