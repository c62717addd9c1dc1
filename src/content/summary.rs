//! What a list says about a level, which can be read without loading the level.

use toml::de::{DeTable, DeValue};

use super::build::is_small_enough;
use super::reader::Problems;

/// A TOML file with no `name` or `length` is known by its other keys as a model, a score or a
/// theme. With each list of those is the key of a level that can name such a file.
const KEYS_OF_OTHER_FILES: [(&str, &[&str]); 3] = [
    ("model", &["part"]),
    ("music", &["section", "synth", "drum"]),
    ("theme", &["base", "look", "palette"]),
];
/// A level that lacks its `name` and `length` is still known by any of these.
const KEYS_OF_LEVELS: [&str; 6] = ["name", "length", "obstacle", "enemy", "scenery", "place"];
/// The text has not been validated, so it is cut to a length that any list can take.
const MAX_CHARS: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Credits {
    pub author: Option<String>,
    /// Who made the music.
    pub artist: Option<String>,
    pub about: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelSummary {
    /// This is `None` if the level has a mistake that hides its name.
    pub name: Option<String>,
    pub credits: Credits,
    /// Whether the file has a `length`, which every level must have and no other file does.
    pub has_length: bool,
}

impl LevelSummary {
    /// Returns `None` if `text` is plainly one of the other TOML files that lie beside levels. A
    /// file that cannot be made out counts as a level, so that its mistakes get reported.
    pub fn read(text: &str) -> Option<Self> {
        if !is_small_enough(text, &mut Problems::default()) {
            return Some(Self::default());
        }
        let (table, _errors) = DeTable::parse_recoverable(text);
        let table = table.get_ref();
        if naming_key(table).is_some() {
            return None;
        }

        let text_of = |key: &str| {
            let text = value_of(key, table)
                .and_then(DeValue::as_str)
                .filter(|it| !it.trim().is_empty())?;
            Some(text.chars().take(MAX_CHARS).collect())
        };
        let credits = Credits {
            author: text_of("author"),
            artist: text_of("artist"),
            about: text_of("about"),
        };
        Some(Self {
            name: text_of("name"),
            credits,
            has_length: value_of("length", table).is_some(),
        })
    }
}

/// If `text` is a model, a score or a theme, this returns the key with which a level names it.
pub fn key_that_names(text: &str) -> Option<&'static str> {
    is_small_enough(text, &mut Problems::default())
        .then(|| naming_key(DeTable::parse_recoverable(text).0.get_ref()))?
}

fn naming_key(table: &DeTable<'_>) -> Option<&'static str> {
    let has_any = |keys: &[&str]| keys.iter().any(|key| value_of(key, table).is_some());
    let (key, _) = KEYS_OF_OTHER_FILES.into_iter().find(|(_, keys)| has_any(keys))?;
    (!has_any(&KEYS_OF_LEVELS)).then_some(key)
}

fn value_of<'a, 'i>(key: &str, table: &'a DeTable<'i>) -> Option<&'a DeValue<'i>> {
    let entry = table.iter().find(|(written, _)| written.get_ref().eq_ignore_ascii_case(key));
    entry.map(|(_, value)| value.get_ref())
}
