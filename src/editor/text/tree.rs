//! A TOML file as a tree of values, each of which knows where and in what syntax it is written.

use std::ops::Range;
use std::sync::Arc;

use serde_json::Value as Json;

use super::parse::parse_root;
use super::path::{PathSegment, TomlPath};

/// The syntax in which a node is written.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Syntax {
    /// A string, number, boolean or date.
    Scalar(Json),
    /// An array in brackets: `[a, b]`.
    InlineArray,
    /// An array whose entries each have a `[[header]]`.
    ArrayOfTables,
    /// A table under a header, or the root table.
    Section,
    /// A table in braces: `{ a = 1 }`.
    InlineTable,
    /// A table that exists through dotted keys, such as the `a` of `a.b = 1`.
    DottedTable,
    /// A table that is named only in the header of another, such as the `a` of `[a.b]`.
    ImplicitTable,
}

/// A value, table or array in a [`TomlTree`].
#[derive(Clone, Debug)]
pub struct TomlNode {
    /// The node's key in lower case. An entry of an array has an empty key.
    pub(super) key: String,
    pub(super) syntax: Syntax,
    /// The bytes of the node's value, or of its header if it is a section.
    pub(super) span: Range<usize>,
    /// Where the node's `key = value` starts. Without a key, this is the start of `span`.
    pub(super) start: usize,
    /// Where a table's last `key = value` ends, if it has any.
    pub(super) last_value_end: Option<usize>,
    pub(super) context: NodeContext,
    pub(super) children: Vec<TomlNode>,
}

/// What an edit needs to know of a node's surroundings to write inside it in the same style.
#[derive(Clone, Debug, Default)]
pub(super) struct NodeContext {
    /// The node's keys from the root, joined by dots, in the letter case that the file uses.
    pub header: String,
    /// The text, such as `slide.`, that goes before each key if the node is a dotted table.
    pub dotted_prefix: String,
    /// Whether the node is inside braces or brackets, where commas separate the entries.
    pub is_enclosed: bool,
}

/// A parsed TOML file, with its text. Like the game's own reader, it ignores the case of keys.
pub struct TomlTree {
    pub text: Arc<str>,
    root: TomlNode,
}

impl TomlTree {
    /// Returns `None` if the text is not valid TOML.
    pub fn parse(text: Arc<str>) -> Option<Self> {
        let root = parse_root(&text)?;
        Some(Self { text, root })
    }

    pub fn get(&self, path: &TomlPath) -> Option<&TomlNode> {
        let (node, missing) = self.deepest_existing(path);
        missing.is_empty().then_some(node)
    }

    /// The value at `path`, or null if nothing is written there.
    pub fn value(&self, path: &TomlPath) -> Json {
        self.get(path).map_or(Json::Null, TomlNode::value)
    }

    /// The paths of the entries of the array or table at `path`.
    pub fn child_paths(&self, path: &TomlPath) -> Vec<TomlPath> {
        let Some(node) = self.get(path) else { return Vec::new() };
        node.children_with_paths(path).map(|(child_path, _)| child_path).collect()
    }

    /// The path of the innermost value that is written at a byte offset.
    pub fn path_at(&self, offset: usize) -> Option<TomlPath> {
        self.root.path_at(&TomlPath::root(), offset)
    }

    /// Follows `path` as far as the file goes. Returns the node reached and the segments left over.
    pub(super) fn deepest_existing<'p>(
        &self,
        path: &'p TomlPath,
    ) -> (&TomlNode, &'p [PathSegment]) {
        let mut node = &self.root;
        let mut remaining = path.segments();
        while let Some(child) = remaining.first().and_then(|segment| node.child(segment)) {
            node = child;
            remaining = &remaining[1..];
        }
        (node, remaining)
    }
}

impl TomlNode {
    /// The byte offset of the node's value or header. A loaded level refers to a table by this.
    pub fn offset(&self) -> usize {
        self.span.start
    }

    pub fn value(&self) -> Json {
        match &self.syntax {
            Syntax::Scalar(value) => value.clone(),
            _ if self.is_array() => self.children.iter().map(Self::value).collect(),
            _ => self.children.iter().map(|child| (child.key.clone(), child.value())).collect(),
        }
    }

    pub(super) fn is_array(&self) -> bool {
        matches!(self.syntax, Syntax::InlineArray | Syntax::ArrayOfTables)
    }

    pub(super) fn is_table(&self) -> bool {
        !self.is_array() && !matches!(self.syntax, Syntax::Scalar(_))
    }

    /// Whether the node's span holds all of its value, so that it can be replaced in one piece.
    pub(super) fn is_inline_value(&self) -> bool {
        matches!(self.syntax, Syntax::Scalar(_) | Syntax::InlineArray | Syntax::InlineTable)
    }

    /// The text that goes before each of this table's keys. Only a dotted table has any.
    pub(super) fn key_prefix(&self) -> &str {
        if self.syntax == Syntax::DottedTable { &self.context.dotted_prefix } else { "" }
    }

    /// Whether commas separate this table's keys, rather than newlines.
    pub(super) fn has_comma_separated_keys(&self) -> bool {
        self.syntax == Syntax::InlineTable || self.context.is_enclosed
    }

    /// Where the node's last descendant ends, even if that is under a header of its own.
    pub(super) fn end(&self) -> usize {
        let own_end = if self.syntax == Syntax::ArrayOfTables { 0 } else { self.span.end };
        self.children.iter().map(Self::end).fold(own_end, usize::max)
    }

    fn child(&self, segment: &PathSegment) -> Option<&Self> {
        match segment {
            PathSegment::Key(key) if self.is_table() => {
                self.children.iter().find(|child| child.key == *key)
            }
            PathSegment::Index(index) if self.is_array() => self.children.get(*index),
            _ => None,
        }
    }

    /// Each child with its path, given that this node is at `path`.
    fn children_with_paths<'a>(
        &'a self,
        path: &'a TomlPath,
    ) -> impl Iterator<Item = (TomlPath, &'a Self)> {
        self.children.iter().enumerate().map(move |(index, child)| {
            let child_path = if self.is_array() { path.index(index) } else { path.key(&child.key) };
            (child_path, child)
        })
    }

    fn path_at(&self, own_path: &TomlPath, offset: usize) -> Option<TomlPath> {
        let contains_offset =
            self.syntax != Syntax::ArrayOfTables && (self.start..self.span.end).contains(&offset);
        self.children_with_paths(own_path)
            .find_map(|(child_path, child)| child.path_at(&child_path, offset))
            .or_else(|| contains_offset.then(|| own_path.clone()))
    }
}
