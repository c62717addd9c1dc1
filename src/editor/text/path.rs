//! The address of a value in a file. It outlasts edits, which a position in the text does not.

use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    /// In lower case.
    Key(String),
    Index(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path(Arc<[Step]>);

impl Path {
    /// A key at the top of the file.
    pub fn top(key: &str) -> Self {
        Self::default().key(key)
    }

    pub fn key(&self, key: &str) -> Self {
        self.then(&[Step::Key(key.to_lowercase())])
    }

    pub fn index(&self, index: usize) -> Self {
        self.then(&[Step::Index(index)])
    }

    pub fn join(&self, rest: &Self) -> Self {
        self.then(&rest.0)
    }

    pub fn depth(&self) -> usize {
        self.0.len()
    }

    /// Its first `depth` steps.
    pub fn cut(&self, depth: usize) -> Self {
        Self(self.0[..depth.min(self.depth())].into())
    }

    pub fn parent(&self) -> Self {
        self.cut(self.depth().saturating_sub(1))
    }

    /// Empty if that step is an index, or there is none.
    pub fn key_at(&self, position: usize) -> &str {
        match self.0.get(position) {
            Some(Step::Key(key)) => key,
            _ => "",
        }
    }

    /// As [`Self::key_at`], with 0 for the last step.
    pub fn key_from_end(&self, position: usize) -> &str {
        self.depth().checked_sub(position + 1).map_or("", |position| self.key_at(position))
    }

    pub(super) fn steps(&self) -> &[Step] {
        &self.0
    }

    fn then(&self, steps: &[Step]) -> Self {
        Self(self.0.iter().chain(steps).cloned().collect())
    }
}
