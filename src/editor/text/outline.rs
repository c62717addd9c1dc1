//! A file's values as the game reads them, each with how and where it was written.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::Value as Json;
use toml_edit::{Item, TableLike, Value};

use super::path::{Path, Step};
use super::{line_start, spelling};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Form {
    Scalar(Json),
    /// `[a, b]`
    List,
    /// A list whose entries each have a `[[header]]`.
    Sections,
    /// A table under a header, or the top of the file.
    Section,
    /// `{ a = 1 }`
    Inline,
    /// The `a` of `a.b = 1`.
    Dotted,
    /// The `a` of `[a.b]`.
    Implied,
}

#[derive(Clone, Debug)]
pub struct Node {
    /// In lower case; empty in a list.
    pub(super) key: String,
    pub(super) form: Form,
    /// Its value, or its header.
    pub(super) span: Range<usize>,
    /// The start of its key, if it has one.
    pub(super) start: usize,
    /// The end of a table's last `key = value`.
    pub(super) last_value: Option<usize>,
    pub(super) spelled: Spelled,
    pub(super) children: Vec<Node>,
}

/// How something new inside a node has to be written.
#[derive(Clone, Debug, Default)]
pub(super) struct Spelled {
    /// Its keys from the top of the file, in their own letter case.
    pub header: String,
    /// The keys and dots that go before a key of a dotted table.
    pub prefix: String,
    /// Whether it is within braces or brackets, and so set off by commas.
    pub is_enclosed: bool,
}

pub struct Outline {
    pub text: Arc<str>,
    pub root: Node,
}

impl Outline {
    /// None unless it is TOML.
    pub fn parse(text: Arc<str>) -> Option<Self> {
        let document = toml_edit::Document::parse(&*text).ok()?;
        let root = Reader(&text)
            .table(document.as_table(), Node::new(Form::Section, Some(0..0), Spelled::default()));
        Some(Self { root, text })
    }

    pub fn get(&self, path: &Path) -> Option<&Node> {
        let (node, rest) = self.nearest(path);
        rest.is_empty().then_some(node)
    }

    /// Null if nothing is written there.
    pub fn value(&self, path: &Path) -> Json {
        self.get(path).map_or(Json::Null, Node::value)
    }

    /// The paths of a list's or a table's entries.
    pub fn entries(&self, path: &Path) -> Vec<Path> {
        self.get(path)
            .map_or_else(Vec::new, |node| node.entries(path).map(|(path, _)| path).collect())
    }

    /// The innermost value that is written at a byte of the text.
    pub fn path_at(&self, offset: usize) -> Option<Path> {
        self.root.path_at(&Path::default(), offset)
    }

    /// The deepest node on the way to `path`, and the steps that are left.
    pub(super) fn nearest<'p>(&self, path: &'p Path) -> (&Node, &'p [Step]) {
        let (mut node, mut rest) = (&self.root, path.steps());
        while let Some(child) = rest.first().and_then(|step| node.child(step)) {
            (node, rest) = (child, &rest[1..]);
        }
        (node, rest)
    }
}

impl Node {
    fn new(form: Form, span: Option<Range<usize>>, spelled: Spelled) -> Self {
        let span = span.unwrap_or_default();
        Self {
            key: String::new(),
            form,
            start: span.start,
            span,
            last_value: None,
            spelled,
            children: Vec::new(),
        }
    }

    /// Where its value or its header starts, which is how a loaded level refers to it.
    pub fn position(&self) -> usize {
        self.span.start
    }

    pub fn value(&self) -> Json {
        match &self.form {
            Form::Scalar(value) => value.clone(),
            Form::List | Form::Sections => self.children.iter().map(Self::value).collect(),
            _ => self.children.iter().map(|child| (child.key.clone(), child.value())).collect(),
        }
    }

    pub(super) fn is_list(&self) -> bool {
        matches!(self.form, Form::List | Form::Sections)
    }

    pub(super) fn is_table(&self) -> bool {
        !self.is_list() && !matches!(self.form, Form::Scalar(_))
    }

    /// The end of the last thing that is written in it, under whatever header.
    pub(super) fn end(&self) -> usize {
        let own = if matches!(self.form, Form::Sections) { 0 } else { self.span.end };
        self.children.iter().map(Self::end).fold(own, usize::max)
    }

    fn child(&self, step: &Step) -> Option<&Self> {
        match step {
            Step::Key(key) if self.is_table() => {
                self.children.iter().find(|child| child.key == *key)
            }
            Step::Index(index) if self.is_list() => self.children.get(*index),
            _ => None,
        }
    }

    fn entries<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = (Path, &'a Self)> {
        let entries = self.children.iter().enumerate();
        entries.map(move |(index, child)| {
            (if self.is_list() { path.index(index) } else { path.key(&child.key) }, child)
        })
    }

    fn path_at(&self, path: &Path, offset: usize) -> Option<Path> {
        let is_here = self.form != Form::Sections && (self.start..self.span.end).contains(&offset);
        let inner = self.entries(path).find_map(|(path, child)| child.path_at(&path, offset));
        inner.or_else(|| is_here.then(|| path.clone()))
    }

    /// Keys that differ only in letter case are one key, and their lists are one list.
    fn adopt(&mut self, children: impl IntoIterator<Item = Self>) {
        if self.is_list() {
            self.children.extend(children);
            return self.children.sort_by_key(|child| child.start);
        }
        let mut by_key: IndexMap<String, Self> = IndexMap::new();
        for child in std::mem::take(&mut self.children).into_iter().chain(children) {
            match by_key.get_mut(&child.key) {
                Some(earlier) => earlier.adopt(child.children),
                None => drop(by_key.insert(child.key.clone(), child)),
            }
        }
        self.children = by_key.into_values().collect();
    }
}

struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn table(&self, table: &dyn TableLike, mut node: Node) -> Node {
        let is_enclosed = node.spelled.is_enclosed || node.form == Form::Inline;
        let prefix = if node.form == Form::Dotted { node.spelled.prefix.as_str() } else { "" };
        let mut children = Vec::new();
        for (key, item) in table.iter() {
            let (header, spelled) =
                (spelling::header(&node.spelled.header, [key]), spelling::key(key));
            let mut child = self
                .item(item, Spelled { header, prefix: format!("{prefix}{spelled}."), is_enclosed });
            child.key = key.to_lowercase();
            match child.form {
                Form::Dotted => node.last_value = node.last_value.max(child.last_value),
                Form::Scalar(_) | Form::List | Form::Inline => {
                    let key_start = table
                        .key(key)
                        .and_then(toml_edit::Key::span)
                        .map_or(child.start, |it| it.start);
                    child.start = self.statement_start(key_start, is_enclosed);
                    node.last_value = node.last_value.max(Some(child.span.end));
                }
                Form::Sections | Form::Section | Form::Implied => {}
            }
            children.push(child);
        }
        node.adopt(children);
        node
    }

    /// Back from a key, over any dotted keys before it.
    fn statement_start(&self, key_start: usize, is_enclosed: bool) -> usize {
        let before = &self.0[..key_start];
        let edge = match is_enclosed {
            true => before.rfind([',', '{', '\n']).map_or(0, |mark| mark + 1),
            false => line_start(self.0, key_start),
        };
        key_start - before[edge..].trim_start().len()
    }

    fn item(&self, item: &Item, spelled: Spelled) -> Node {
        match item {
            Item::Value(value) => self.value(value, spelled),
            Item::Table(table) => {
                let form = match (table.is_dotted(), table.is_implicit()) {
                    (true, _) => Form::Dotted,
                    (_, true) => Form::Implied,
                    _ => Form::Section,
                };
                self.table(table, Node::new(form, table.span(), spelled))
            }
            Item::ArrayOfTables(tables) => {
                let section = |table: &toml_edit::Table| {
                    self.table(table, Node::new(Form::Section, table.span(), spelled.clone()))
                };
                Node {
                    children: tables.iter().map(section).collect(),
                    ..Node::new(Form::Sections, None, spelled)
                }
            }
            Item::None => Node::new(Form::Implied, None, spelled),
        }
    }

    fn value(&self, value: &Value, spelled: Spelled) -> Node {
        let scalar = match value {
            Value::InlineTable(table) => {
                let form = if table.is_dotted() { Form::Dotted } else { Form::Inline };
                return self.table(table, Node::new(form, value.span(), spelled));
            }
            Value::Array(items) => {
                let entry =
                    |item| self.value(item, Spelled { is_enclosed: true, ..Spelled::default() });
                return Node {
                    children: items.iter().map(entry).collect(),
                    ..Node::new(Form::List, value.span(), spelled)
                };
            }
            Value::String(text) => text.value().as_str().into(),
            Value::Integer(number) => (*number.value() as f64).into(),
            // JSON has no NaN or infinity. As text they are still written, and still wrong.
            Value::Float(number) if !number.value().is_finite() => {
                number.value().to_string().into()
            }
            Value::Float(number) => (*number.value()).into(),
            Value::Boolean(truth) => (*truth.value()).into(),
            Value::Datetime(time) => time.value().to_string().into(),
        };
        Node::new(
            Form::Scalar(scalar),
            value.span(),
            Spelled { is_enclosed: spelled.is_enclosed, ..Spelled::default() },
        )
    }
}
