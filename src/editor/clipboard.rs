//! Copies objects out of a level, and pastes them back at another beat.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::object_kind::is_in_top_level_array;
use super::session::Selection;
use super::{Draft, Edit, ObjectKind, TomlPath, round_off_noise};

/// Copies of the tables of some objects.
#[derive(Default)]
pub struct Clipboard {
    /// The tables, grouped by the path of the array that each came from.
    tables_by_array: BTreeMap<TomlPath, Vec<Json>>,
    /// The beat of the earliest object.
    pub(super) first_beat: f64,
}

impl Clipboard {
    /// Copies the selected objects, except for the boss and those inside a pattern. The beats of a
    /// pattern's objects count from the pattern's start, so they cannot be pasted at the cursor.
    pub fn copy(draft: &Draft, selection: &Selection) -> Self {
        Self::copy_including_patterns(draft, &top_level_objects(selection))
    }

    /// Copies all of the selected objects except the boss, its parts and its phases.
    pub(super) fn copy_including_patterns(draft: &Draft, selection: &Selection) -> Self {
        let mut tables_by_array = BTreeMap::<_, Vec<_>>::new();
        for path in selection {
            let table = draft.value(path);
            let kind = ObjectKind::from_path(path);
            if table.is_object() && kind.is_some_and(|kind| ObjectKind::IN_ARRAYS.contains(&kind)) {
                tables_by_array.entry(path.parent()).or_default().push(table);
            }
        }
        Self { tables_by_array, first_beat: draft.first_beat(selection) }
    }

    pub fn is_empty(&self) -> bool {
        self.tables_by_array.is_empty()
    }

    /// The edits that add the copies to the level, with the earliest of them at `beat`.
    pub fn paste(&self, beat: f64) -> Vec<Edit> {
        self.moved_to(beat).map(|(array, tables)| Edit::Append(array.clone(), tables)).collect()
    }

    /// Each array's path with its tables, whose beats are shifted so that the earliest is `beat`.
    pub(super) fn moved_to(&self, beat: f64) -> impl Iterator<Item = (&TomlPath, Vec<Json>)> {
        self.tables_by_array.iter().map(move |(array, tables)| {
            let mut tables = tables.clone();
            for table in &mut tables {
                let old_beat = table["beat"].as_f64().unwrap_or(0.0);
                table["beat"] = round_off_noise(old_beat - self.first_beat + beat).into();
            }
            (array, tables)
        })
    }
}

/// The selection without the boss or any object that is inside it or a pattern.
pub(super) fn top_level_objects(selection: &Selection) -> Selection {
    selection.iter().filter(|table| is_in_top_level_array(table)).cloned().collect()
}
