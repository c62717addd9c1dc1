//! A table of definitions that files refer to by name, and that the game refers to by index.

use std::collections::BTreeMap;
use std::ops::Deref;

use indexmap::IndexMap;

use super::format::{Located, NameRef};
use super::reader::Problems;

/// Named definitions, such as palettes or models, in the order in which they were added.
///
/// Redefining a name keeps its index, so a built-in definition has the same index in every level.
#[derive(Clone, Debug, PartialEq)]
pub struct Catalog<T>(IndexMap<String, T>);

impl<T> Default for Catalog<T> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

impl<T> Deref for Catalog<T> {
    type Target = IndexMap<String, T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> Catalog<T> {
    pub fn insert(&mut self, name: &str, item: T) {
        self.0.insert(name.to_owned(), item);
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Returns the index of a name that is known to exist, such as one that the game itself
    /// defines. An unknown name gives 0.
    pub fn builtin_index(&self, name: &str) -> usize {
        self.0.get_index_of(name).unwrap_or(0)
    }

    /// Returns the index of a name that was written in a file.
    ///
    /// An unknown name is reported as "unknown `noun`" and gives 0, so that loading can go on to
    /// find other mistakes.
    pub fn resolve(&self, name: &NameRef, noun: &str, problems: &mut Problems) -> usize {
        if let Some(index) = self.0.get_index_of(name.as_str()) {
            return index;
        }
        // An empty name stands in for one that validation has already reported.
        if !name.is_empty() {
            problems.unknown_name(name.span(), noun, name, self.names());
        }
        0
    }
}

impl<T: Clone> Catalog<T> {
    /// Adds a file's definitions, and reports the one that takes the catalog past `limit` entries.
    pub fn define_all(
        &mut self,
        tables: &BTreeMap<String, Located<T>>,
        limit: usize,
        plural_noun: &str,
        problems: &mut Problems,
    ) {
        for (name, table) in tables {
            self.insert(name, table.value.clone());
            if self.len() == limit + 1 {
                let message =
                    format!("more than the limit of {limit} {plural_noun}, built-in ones included");
                problems.error(table.span, message, "reuse or redefine one");
            }
        }
    }
}
