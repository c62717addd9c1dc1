//! Builds a level's lessons from its `[[lesson]]` tables.

use crate::content::format::{LessonTable, LevelFile, Located, Repeat, WholeNumber};
use crate::content::reader::Problems;
use crate::content::{LessonDef, PhaseThings};

/// Builds the lessons, apart from their things, which are expanded with the level's.
pub fn build(file: &LevelFile, problems: &mut Problems) -> Vec<LessonDef> {
    if let (Some(_), Some(first)) = (&file.boss, file.lesson.first()) {
        let help = "both begin at the level's `length`, so give each a level of its own";
        problems.error(first.span, "a level cannot have both lessons and a boss", help);
    }
    let build_one = |table: &Located<LessonTable>| LessonDef {
        text: table.text.clone(),
        goal: table.goal,
        count: table.count.0,
        time_limit: table.r#loop * f64::from(table.loop_count()),
        things: PhaseThings::default(),
        span: table.span,
    };
    file.lesson.iter().map(build_one).collect()
}

/// Returns, for each lesson, the repeat that unrolls its loop for as long as it can last.
pub fn loops(file: &LevelFile) -> impl Iterator<Item = Repeat> {
    file.lesson.iter().map(|table| Repeat {
        count: WholeNumber(table.loop_count()),
        every: table.r#loop,
        ..Repeat::default()
    })
}
