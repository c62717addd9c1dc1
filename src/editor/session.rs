//! A level being edited: its draft, its selection and its history.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::history::History;
use super::{Draft, Edit, Kind, Outline, Path, Piece};
use crate::content::AssetLibrary;

/// The tables of things.
pub type Selection = BTreeSet<Path>;

pub struct Session {
    pub draft: Arc<Draft>,
    pub selection: Selection,
    /// How things stood before the step that is still open. A drag, or typing in one field, is one step.
    before: Option<(Arc<Draft>, Selection)>,
    history: History<Selection>,
}

impl Session {
    pub fn new(draft: Draft) -> Self {
        Self {
            draft: Arc::new(draft),
            selection: Selection::new(),
            before: None,
            history: History::default(),
        }
    }

    pub fn is_selected(&self, piece: &Piece) -> bool {
        self.selection.contains(&piece.table) || self.selection.contains(piece.owner())
    }

    /// Adds `edits` to the open step, and says whether they fit the text. Things that they add become the selection.
    pub fn apply(&mut self, edits: &[Edit]) -> bool {
        self.apply_to(&self.draft.clone(), edits)
    }

    /// As [`Self::apply`], in place of all that has been done since `base`. So a thing that is dragged
    /// back to where it was leaves no trace.
    pub fn apply_to(&mut self, base: &Draft, edits: &[Edit]) -> bool {
        let Some(outline) = base.outline.as_ref().and_then(|outline| outline.edited(edits)) else {
            return false;
        };
        let added = edits.iter().flat_map(|edit| match edit {
            Edit::Append(list, items) => {
                outline.entries(list).into_iter().rev().take(items.len()).collect()
            }
            _ => Vec::new(),
        });
        let added: Selection = added.filter(|path| Kind::at(path).is_some()).collect();
        // Other things move up into the places of those that go.
        let removes_things =
            edits.iter().any(|edit| matches!(edit, Edit::Remove(it) if Kind::at(it).is_some()));
        if outline.text != self.draft.text {
            self.open_step();
            self.load(outline.text.clone(), Some(outline));
        }
        if removes_things || !added.is_empty() {
            self.selection = added;
        }
        true
    }

    /// `edits` as one step of their own.
    pub fn perform(&mut self, edits: &[Edit]) -> bool {
        self.end_step();
        let fits = self.apply(edits);
        self.end_step();
        fits
    }

    /// Replaces the whole text, as one step. What is selected stays so if its table is as it was.
    pub fn replace(&mut self, text: Arc<str>) {
        self.end_step();
        self.open_step();
        let old = self.draft.clone();
        self.load(text.clone(), Outline::parse(text));
        self.selection.retain(|path| self.draft.value(path) == old.value(path));
        self.end_step();
    }

    pub fn end_step(&mut self) {
        if let Some((draft, selection)) = self.before.take() {
            self.history.record(&draft.text, &self.draft.text, selection);
        }
    }

    /// Takes back the open step.
    pub fn cancel_step(&mut self) {
        if let Some(before) = self.before.take() {
            (self.draft, self.selection) = before;
        }
    }

    pub fn undo(&mut self) {
        self.travel(History::undo);
    }

    pub fn redo(&mut self) {
        self.travel(History::redo);
    }

    pub fn can_undo(&self) -> bool {
        self.before.is_some() || self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// The game's data files have changed. The last good level goes too, because it refers to the old ones.
    pub fn use_library(&mut self, library: Arc<AssetLibrary>) {
        self.end_step();
        if let Ok(draft) = Draft::open(self.draft.file.clone(), self.draft.text.clone(), library) {
            self.draft = Arc::new(draft);
        }
    }

    fn travel(
        &mut self,
        step: fn(&mut History<Selection>, &str, &mut Selection) -> Option<String>,
    ) {
        self.end_step();
        if let Some(text) =
            step(&mut self.history, &self.draft.text, &mut self.selection).map(Arc::<str>::from)
        {
            self.load(text.clone(), Outline::parse(text));
        }
    }

    fn open_step(&mut self) {
        self.before.get_or_insert_with(|| (self.draft.clone(), self.selection.clone()));
    }

    fn load(&mut self, text: Arc<str>, outline: Option<Outline>) {
        self.draft = Arc::new(self.draft.revised(text, outline));
        self.selection.retain(|path| self.draft.has(path));
    }
}
