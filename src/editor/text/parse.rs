//! Builds the nodes of a [`super::TomlTree`] from toml_edit's document.

use std::ops::Range;

use indexmap::IndexMap;
use toml_edit::{Item, TableLike, Value};

use super::formatting::{format_dotted_keys, format_key};
use super::line_start;
use super::tree::{NodeContext, Syntax, TomlNode};

/// Parses the root table. Returns `None` if the text is not valid TOML.
pub(super) fn parse_root(text: &str) -> Option<TomlNode> {
    let document = toml_edit::Document::parse(text).ok()?;
    let root = empty_node(Syntax::Section, Some(0..0), NodeContext::default());
    Some(fill_table(text, document.as_table(), root))
}

fn empty_node(syntax: Syntax, span: Option<Range<usize>>, context: NodeContext) -> TomlNode {
    let span = span.unwrap_or_default();
    TomlNode {
        key: String::new(),
        syntax,
        start: span.start,
        span,
        last_value_end: None,
        context,
        children: Vec::new(),
    }
}

/// Gives `node` a child for each entry of `table`.
fn fill_table(text: &str, table: &dyn TableLike, mut node: TomlNode) -> TomlNode {
    let is_enclosed = node.has_comma_separated_keys();
    let mut children = Vec::new();
    for (key, item) in table.iter() {
        let context = NodeContext {
            header: format_dotted_keys(&node.context.header, &[key]),
            dotted_prefix: format!("{}{}.", node.key_prefix(), format_key(key)),
            is_enclosed,
        };
        let mut child = item_node(text, item, context);
        child.key = key.to_lowercase();

        if child.syntax == Syntax::DottedTable {
            node.last_value_end = node.last_value_end.max(child.last_value_end);
        } else if child.is_inline_value() {
            let key_span = table.key(key).and_then(toml_edit::Key::span);
            let key_start = key_span.map_or(child.start, |span| span.start);
            child.start = statement_start(text, key_start, is_enclosed);
            node.last_value_end = node.last_value_end.max(Some(child.span.end));
        }
        children.push(child);
    }
    merge_children(&mut node, children);
    node
}

/// Finds where a `key = value` starts, given its last key. For `a.b = 1` that is at the `a`.
fn statement_start(text: &str, key_start: usize, is_enclosed: bool) -> usize {
    let before_key = &text[..key_start];
    let after_separator = if is_enclosed {
        before_key.rfind([',', '{', '\n']).map_or(0, |separator| separator + 1)
    } else {
        line_start(text, key_start)
    };
    key_start - before_key[after_separator..].trim_start().len()
}

/// Adds children to `node`. Keys that differ only in letter case become one key, so the entries of
/// `[[cue]]` and `[[CUE]]` become one array, in the order in which they are written.
fn merge_children(node: &mut TomlNode, new_children: Vec<TomlNode>) {
    node.children.extend(new_children);
    if node.is_array() {
        node.children.sort_by_key(|child| child.start);
        return;
    }

    let mut by_key: IndexMap<String, TomlNode> = IndexMap::new();
    for child in std::mem::take(&mut node.children) {
        if let Some(earlier) = by_key.get_mut(&child.key) {
            merge_children(earlier, child.children);
        } else {
            by_key.insert(child.key.clone(), child);
        }
    }
    node.children = by_key.into_values().collect();
}

fn item_node(text: &str, item: &Item, context: NodeContext) -> TomlNode {
    match item {
        Item::Value(value) => value_node(text, value, context),
        Item::Table(table) => {
            let syntax = if table.is_dotted() {
                Syntax::DottedTable
            } else if table.is_implicit() {
                Syntax::ImplicitTable
            } else {
                Syntax::Section
            };
            fill_table(text, table, empty_node(syntax, table.span(), context))
        }
        Item::ArrayOfTables(tables) => {
            let mut array = empty_node(Syntax::ArrayOfTables, None, context.clone());
            for table in tables {
                let section = empty_node(Syntax::Section, table.span(), context.clone());
                array.children.push(fill_table(text, table, section));
            }
            array
        }
        Item::None => empty_node(Syntax::ImplicitTable, None, context),
    }
}

fn value_node(text: &str, value: &Value, context: NodeContext) -> TomlNode {
    let scalar = match value {
        Value::InlineTable(table) => {
            let syntax = if table.is_dotted() { Syntax::DottedTable } else { Syntax::InlineTable };
            return fill_table(text, table, empty_node(syntax, value.span(), context));
        }
        Value::Array(items) => {
            let mut array = empty_node(Syntax::InlineArray, value.span(), context);
            for item in items {
                let item_context = NodeContext { is_enclosed: true, ..NodeContext::default() };
                array.children.push(value_node(text, item, item_context));
            }
            return array;
        }
        Value::String(string) => string.value().as_str().into(),
        Value::Integer(number) => (*number.value() as f64).into(),
        // JSON has no NaN or infinity. As strings, they still count as written and as invalid.
        Value::Float(number) if !number.value().is_finite() => number.value().to_string().into(),
        Value::Float(number) => (*number.value()).into(),
        Value::Boolean(boolean) => (*boolean.value()).into(),
        Value::Datetime(time) => time.value().to_string().into(),
    };
    let context = NodeContext { is_enclosed: context.is_enclosed, ..NodeContext::default() };
    empty_node(Syntax::Scalar(scalar), value.span(), context)
}
