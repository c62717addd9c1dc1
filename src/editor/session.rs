//! The state of a level while it is edited: its current draft, the selection and the undo history.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::history::History;
use super::{Branch, Draft, Edit, ObjectInstance, ObjectKind, TomlPath, TomlTree};
use crate::content::AssetLibrary;

/// The paths of the tables of the selected objects.
pub type Selection = BTreeSet<TomlPath>;

/// Applies edits to a level and groups them into undo steps.
///
/// An undo step opens with its first edit and stays open until [`Self::end_undo_step`], so that a
/// whole drag, or everything that is typed into one field, is undone at once.
pub struct EditSession {
    pub draft: Arc<Draft>,
    pub selection: Selection,
    /// The draft and selection from before the open undo step, or `None` if no step is open.
    before_open_step: Option<(Arc<Draft>, Selection)>,
    history: History<Selection>,
}

impl EditSession {
    pub fn new(draft: Draft) -> Self {
        Self {
            draft: Arc::new(draft),
            selection: Selection::new(),
            before_open_step: None,
            history: History::default(),
        }
    }

    /// Whether the instance's object is selected, or the `[[place]]` that it came through.
    pub fn is_selected(&self, instance: &ObjectInstance) -> bool {
        self.selection.contains(&instance.table)
            || self.selection.contains(instance.top_level_table())
    }

    /// The selected instance that comes first on the track.
    pub fn first_selected_instance(&self) -> Option<&ObjectInstance> {
        self.draft.instances.iter().find(|instance| self.is_selected(instance))
    }

    /// Applies `edits` as part of the open undo step, and selects any objects that they add.
    /// Returns false, and changes nothing, if the edits cannot be made to the current text.
    pub fn apply(&mut self, edits: &[Edit]) -> bool {
        self.apply_to(&self.draft.clone(), edits)
    }

    /// Like [`Self::apply`], but edits `base` and discards every change made since it. A drag edits
    /// the draft that it started on, so dragging an object back restores the text exactly.
    pub fn apply_to(&mut self, base: &Draft, edits: &[Edit]) -> bool {
        let edits = &with_rival_keys_removed(edits);
        let Some(tree) = base.tree.as_ref().and_then(|tree| tree.with_edits(edits)) else {
            return false;
        };
        let added_objects = appended_objects(&tree, edits);
        if tree.text != self.draft.text {
            self.open_undo_step();
            self.set_draft(tree.text.clone(), Some(tree));
        }

        // Removing an object shifts the indices of later ones, so the old selection would be wrong.
        let removes_objects = edits.iter().any(
            |edit| matches!(edit, Edit::Remove(path) if ObjectKind::from_path(path).is_some()),
        );
        if removes_objects || !added_objects.is_empty() {
            self.selection = added_objects;
        }
        true
    }

    /// Like [`Self::apply`], but the edits make an undo step of their own.
    pub fn commit(&mut self, edits: &[Edit]) -> bool {
        self.end_undo_step();
        let was_applied = self.apply(edits);
        self.end_undo_step();
        was_applied
    }

    /// Replaces the whole text, as one undo step. Objects stay selected only if they are unchanged.
    pub fn replace_text(&mut self, text: Arc<str>) {
        self.end_undo_step();
        self.open_undo_step();
        let old_draft = self.draft.clone();
        self.parse_and_set_draft(text);
        self.selection.retain(|path| self.draft.value(path) == old_draft.value(path));
        self.end_undo_step();
    }

    /// Adds the open undo step, if there is one, to the history.
    pub fn end_undo_step(&mut self) {
        if let Some((old_draft, old_selection)) = self.before_open_step.take() {
            self.history.record(&old_draft.text, &self.draft.text, old_selection);
        }
    }

    /// Reverts the open undo step, if there is one, and leaves no trace of it in the history.
    pub fn cancel_undo_step(&mut self) {
        if let Some((old_draft, old_selection)) = self.before_open_step.take() {
            self.draft = old_draft;
            self.selection = old_selection;
        }
    }

    pub fn undo(&mut self) {
        self.end_undo_step();
        if let Some(text) = self.history.undo(&self.draft.text, &mut self.selection) {
            self.parse_and_set_draft(text.into());
        }
    }

    pub fn redo(&mut self) {
        self.end_undo_step();
        if let Some(text) = self.history.redo(&self.draft.text, &mut self.selection) {
            self.parse_and_set_draft(text.into());
        }
    }

    pub fn can_undo(&self) -> bool {
        self.before_open_step.is_some() || self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Shows other forks or another boss phase. That is not an edit, and is not undone.
    pub fn set_branch(&mut self, branch: Branch) {
        if branch != self.draft.branch {
            self.end_undo_step();
            self.draft = Arc::new(self.draft.with_branch(branch));
        }
    }

    /// Loads the text afresh after the game's data files have changed. The last level that loaded
    /// is not kept as a fallback, because it refers to the old library.
    pub fn set_library(&mut self, library: Arc<AssetLibrary>) {
        self.end_undo_step();
        if let Ok(draft) = Draft::open(self.draft.file.clone(), self.draft.text.clone(), library) {
            let branch = std::mem::replace(&mut self.draft, Arc::new(draft)).branch.clone();
            self.set_branch(branch);
        }
    }

    /// Loads the same text again, because one of the level's own files has changed.
    pub fn reload(&mut self) {
        self.parse_and_set_draft(self.draft.text.clone());
    }

    fn open_undo_step(&mut self) {
        self.before_open_step.get_or_insert_with(|| (self.draft.clone(), self.selection.clone()));
    }

    fn parse_and_set_draft(&mut self, text: Arc<str>) {
        self.set_draft(text.clone(), TomlTree::parse(text));
    }

    fn set_draft(&mut self, text: Arc<str>, tree: Option<TomlTree>) {
        self.draft = Arc::new(self.draft.with_text(text, tree));
        self.selection.retain(|path| self.draft.contains(path));
    }
}

/// Some values can be given under either of two keys, but not both. Setting one removes the other.
fn with_rival_keys_removed(edits: &[Edit]) -> Vec<Edit> {
    const RIVALS: [[&str; 2]; 2] =
        [["depth", "depth_beats"], ["music_offset", "music_offset_seconds"]];
    let removal_for = |edit: &Edit| {
        let Edit::Set(path, _) = edit else { return None };
        let pair = RIVALS.iter().find(|pair| pair.contains(&path.last_key()))?;
        let rival = pair.iter().find(|key| **key != path.last_key())?;
        Some(Edit::Remove(path.parent().key(rival)))
    };
    edits.iter().cloned().chain(edits.iter().filter_map(removal_for)).collect()
}

/// The paths of the objects that `edits` appended, in the `tree` that resulted from them.
fn appended_objects(tree: &TomlTree, edits: &[Edit]) -> Selection {
    let mut appended = Selection::new();
    for edit in edits {
        if let Edit::Append(array, items) = edit {
            appended.extend(tree.child_paths(array).into_iter().rev().take(items.len()));
        }
    }
    appended.retain(|path| ObjectKind::from_path(path).is_some());
    appended
}
