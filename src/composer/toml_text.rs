//! Writes the small pieces of TOML that a song's level is made of, in the style of the stages.

use std::fmt::Display;

use crate::content::reader::sanitize_for_terminal;

/// Returns text from a tag or a file's name as a TOML string of at most `max_chars` characters.
pub fn quoted(text: &str, max_chars: usize) -> String {
    let one_line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let text: String = sanitize_for_terminal(&one_line).chars().take(max_chars).collect();
    toml::Value::from(text).to_string()
}

/// Returns a time as "2:05".
pub fn clock_time(seconds: f64) -> String {
    let seconds = seconds.round() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A `[[place]]`, as an inline table.
#[derive(Clone, Default)]
pub struct Place {
    pub beat: i64,
    pub pattern: String,
    pub mirror: bool,
    pub swap_teams: bool,
    /// Any further keys, each with a comma before it.
    pub more: String,
}

impl Place {
    pub fn new(beat: i64, pattern: &str) -> Self {
        Self { beat, pattern: pattern.to_owned(), ..Self::default() }
    }

    /// Repeats the pattern, if `count` is more than 1. `alternating` names a key of a repeat that
    /// changes every second copy, such as `mirror`.
    pub fn repeated(mut self, count: i64, every: i64, alternating: Option<&str>) -> Self {
        if count > 1 {
            let alternating = alternating.map(|key| format!(", {key} = true")).unwrap_or_default();
            self.more += &format!(", repeat = {{ count = {count}, every = {every}{alternating} }}");
        }
        self
    }
}

impl Display for Place {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { beat, pattern, mirror, swap_teams, more } = self;
        let mirror = if *mirror { ", mirror = true" } else { "" };
        let swap_teams = if *swap_teams { ", swap_teams = true" } else { "" };
        write!(out, "{{ beat = {beat}, pattern = {pattern:?}{mirror}{swap_teams}{more} }}")
    }
}

/// Returns a key with a list of inline tables, or nothing if there are none.
pub fn list(key: &str, tables: &[impl Display]) -> String {
    match tables {
        [] => String::new(),
        [only] => format!("{key} = [{only}]\n"),
        _ => {
            let lines: String = tables.iter().map(|table| format!("    {table},\n")).collect();
            format!("{key} = [\n{lines}]\n")
        }
    }
}
