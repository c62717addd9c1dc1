//! The component that follows a run through its level's lessons.

/// One entity has this, from when the first lesson begins.
#[derive(Clone, Copy, Debug)]
pub struct LessonProgress {
    /// The index of the current lesson. After the last, it is the number of lessons.
    pub index: usize,
    /// How many times the lesson's goal has been met.
    pub count: u32,
    /// The beat at which the lesson ends. Passing it brings that forward.
    pub end_beat: f64,
    /// How many walls the ship had flown through when the lesson began.
    pub walls_before: u32,
}
