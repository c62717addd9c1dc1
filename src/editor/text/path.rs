//! Paths to values in a TOML file, such as `obstacle[3].x`.

use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PathSegment {
    /// A table's key. It is stored in lower case, because level files ignore letter case.
    Key(String),
    /// An index into an array.
    Index(usize),
}

/// The keys and indices that lead from the root table to a value. Unlike a byte offset, a path
/// stays valid when the text around the value is edited.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TomlPath(Arc<[PathSegment]>);

impl TomlPath {
    /// The empty path, which stands for the root table.
    pub fn root() -> Self {
        Self::default()
    }

    /// The path of a key of the root table.
    pub fn top_level(key: &str) -> Self {
        Self::root().key(key)
    }

    /// This path with a key added to its end.
    pub fn key(&self, key: &str) -> Self {
        self.extended(&[PathSegment::Key(key.to_lowercase())])
    }

    /// This path with an array index added to its end.
    pub fn index(&self, index: usize) -> Self {
        self.extended(&[PathSegment::Index(index)])
    }

    pub fn join(&self, relative: &Self) -> Self {
        self.extended(&relative.0)
    }

    /// The number of segments.
    pub fn depth(&self) -> usize {
        self.0.len()
    }

    /// The path of the first `depth` segments.
    pub fn prefix(&self, depth: usize) -> Self {
        Self(self.0[..depth.min(self.depth())].into())
    }

    pub fn parent(&self) -> Self {
        self.prefix(self.depth().saturating_sub(1))
    }

    /// The key of the segment at `position`. It is empty if that segment is an index or is missing.
    pub fn key_at(&self, position: usize) -> &str {
        match self.0.get(position) {
            Some(PathSegment::Key(key)) => key,
            _ => "",
        }
    }

    /// The index of the segment at `position`, if it is one.
    pub fn index_at(&self, position: usize) -> Option<usize> {
        match self.0.get(position) {
            Some(PathSegment::Index(index)) => Some(*index),
            _ => None,
        }
    }

    /// Like [`Self::key_at`], but counts backwards: position 0 is the last segment.
    pub fn key_from_end(&self, position: usize) -> &str {
        self.depth().checked_sub(position + 1).map_or("", |position| self.key_at(position))
    }

    /// The key of the last segment. It is empty if the path ends in an index.
    pub fn last_key(&self) -> &str {
        self.key_from_end(0)
    }

    pub(super) fn segments(&self) -> &[PathSegment] {
        &self.0
    }

    fn extended(&self, segments: &[PathSegment]) -> Self {
        Self(self.0.iter().chain(segments).cloned().collect())
    }
}
