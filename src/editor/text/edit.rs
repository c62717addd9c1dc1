//! Turns edits of values into the smallest changes of text, written in the file's own style.

use std::collections::HashSet;
use std::mem::discriminant;
use std::ops::Range;

use serde_json::{Value as Json, json};

use super::formatting::{
    INDENT, format_dotted_keys, format_inline_entry, format_key, format_section, format_statement,
    format_value,
};
use super::path::{PathSegment, TomlPath};
use super::splice::{Splice, apply_splices};
use super::tree::{Syntax, TomlNode, TomlTree};
use super::{line_end, line_start, next_line_start};

const BLANKS: [char; 2] = [' ', '\t'];

/// A change to one value of a TOML file.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Sets a value, and creates any tables that are missing on the way to it.
    Set(TomlPath, Json),
    /// Acts like `Set` if nothing is written at the path, and otherwise does nothing.
    SetIfMissing(TomlPath, Json),
    /// Removes a value. Comments on the lines above it stay.
    Remove(TomlPath),
    /// Adds entries to the end of an array, which is created if it is missing.
    Append(TomlPath, Vec<Json>),
    /// Adds an entry to an array, so that it has this index. Past the end, it acts like `Append`.
    Insert(TomlPath, usize, Json),
}

impl TomlTree {
    /// Returns the file as it is after `edits`, or `None` if one of them is impossible, such as
    /// setting a key inside a number.
    ///
    /// Consecutive edits of the same variant are applied as a batch, so their array indices all
    /// refer to the file as it was before that batch.
    pub fn with_edits(&self, edits: &[Edit]) -> Option<Self> {
        let mut edited: Option<Self> = None;
        for batch in edits.chunk_by(|a, b| discriminant(a) == discriminant(b)) {
            let mut pending: Vec<&Edit> = batch.iter().collect();
            while !pending.is_empty() {
                let text = edited.as_ref().unwrap_or(self).apply_independent(&mut pending)?;
                edited = Some(Self::parse(text.into())?);
            }
        }
        edited.or_else(|| Self::parse(self.text.clone()))
    }

    /// Applies as many of the `pending` edits as one parse of the file allows, and returns the new
    /// text. If two edits write at the same offset, the second stays pending, because it may belong
    /// inside what the first adds.
    fn apply_independent(&self, pending: &mut Vec<&Edit>) -> Option<String> {
        let mut splices = Vec::new();
        let mut used_offsets = HashSet::new();
        for edit in std::mem::take(pending) {
            let edit_splices = match edit {
                Edit::SetIfMissing(path, _) if self.get(path).is_some() => continue,
                Edit::Set(path, value) | Edit::SetIfMissing(path, value) => {
                    self.splices_to_set(path, value)?
                }
                Edit::Append(path, items) => self.splices_to_append(path, items)?,
                Edit::Insert(path, index, item) => self.splices_to_insert(path, *index, item)?,
                Edit::Remove(path) => {
                    if let Some(node) = self.get(path) {
                        self.push_removal(node, &mut splices);
                    }
                    continue;
                }
            };

            let Some(first) = edit_splices.first() else { continue };
            if used_offsets.insert(first.range.start) {
                splices.extend(edit_splices);
            } else {
                pending.push(edit);
            }
        }
        Some(apply_splices(&self.text, splices))
    }

    fn splices_to_set(&self, path: &TomlPath, value: &Json) -> Option<Vec<Splice>> {
        let (node, missing) = self.deepest_existing(path);
        if missing.is_empty() {
            return splices_to_replace(node, value);
        }
        if !node.is_table() {
            return None;
        }

        let mut keys = Vec::new();
        for segment in missing {
            let PathSegment::Key(key) = segment else { return None };
            keys.push(key.as_str());
        }

        // An implicit table has no lines to add a key to, and a new top-level table reads best
        // under a header.
        let creates_table = keys.len() > 1 || value.is_object();
        let splice = if node.syntax == Syntax::ImplicitTable || (is_root(node) && creates_table) {
            self.insert_section(node, &keys, value)?
        } else {
            let inner_keys = keys[1..].iter().rev();
            let nested = inner_keys.fold(value.clone(), |inner, key| json!({ *key: inner }));
            self.insert_key(node, keys[0], &nested)
        };
        Some(vec![splice])
    }

    /// Writes `value` in a new `[section]`. `keys` lead from `parent` to the value.
    fn insert_section(&self, parent: &TomlNode, keys: &[&str], value: &Json) -> Option<Splice> {
        let (last_key, outer_keys) = keys.split_last()?;
        let header_keys = if value.is_object() { keys } else { outer_keys };
        let table = if value.is_object() { value.clone() } else { json!({ *last_key: value }) };
        let header = format!("[{}]", format_dotted_keys(&parent.context.header, header_keys));

        let after = if is_root(parent) {
            parent.last_value_end.unwrap_or(self.content_end())
        } else {
            parent.end()
        };
        Some(self.insert_at_line_end(after, format_section(&header, &table)))
    }

    /// Writes `key = value` after the last entry of `table`.
    fn insert_key(&self, table: &TomlNode, key: &str, value: &Json) -> Splice {
        let prefix = table.key_prefix();
        if table.has_comma_separated_keys() {
            let entry = format!("{prefix}{}", format_inline_entry(key, value));
            return match table.last_value_end {
                Some(end) => Splice::insert(end, format!(", {entry}")),
                None => Splice::insert(after_opening_bracket(table), format!(" {entry} ")),
            };
        }

        let line = format!("{prefix}{}", format_statement(key, value));
        let table_end = table.last_value_end.unwrap_or(table.span.end);
        if table_end == 0 {
            // This is the root table's first key, so there is no line for it to follow.
            return Splice::insert(0, line + "\n");
        }
        let indent = self.indent_at(table.children.first().unwrap_or(table).start);
        self.insert_at_line_end(table_end, format!("\n{indent}{line}"))
    }

    fn splices_to_append(&self, path: &TomlPath, items: &[Json]) -> Option<Vec<Splice>> {
        // New top-level `[[tables]]` go at the end of the file.
        let is_top_level = path.depth() == 1;
        let Some(array) = self.get(path) else {
            if !is_top_level {
                return self.splices_to_set(path, &items.into());
            }
            let header = format_key(path.key_at(0));
            return Some(vec![self.insert_array_sections(self.content_end(), &header, items)]);
        };

        match array.children.last() {
            _ if !array.is_array() => None,
            Some(last) if last.syntax == Syntax::Section => {
                let after = if is_top_level { self.content_end() } else { last.end() };
                Some(vec![self.insert_array_sections(after, &last.context.header, items)])
            }
            _ => Some(self.append_to_inline_array(array, items)),
        }
    }

    /// The item goes straight after the entry before it, so comments stay above their own entries.
    fn splices_to_insert(&self, path: &TomlPath, index: usize, item: &Json) -> Option<Vec<Splice>> {
        let items = std::slice::from_ref(item);
        let Some(next) = self.get(&path.index(index)) else {
            return self.splices_to_append(path, items);
        };
        let previous = index.checked_sub(1).and_then(|index| self.get(&path.index(index)));
        let line = line_start(&self.text, next.start);
        let (indent, value) = (self.indent_at(next.start), format_value(item));

        let splice = match previous {
            Some(previous) if next.syntax == Syntax::Section => {
                self.insert_array_sections(previous.end(), &next.context.header, items)
            }
            None if next.syntax == Syntax::Section => {
                let section = format_section(&format!("[[{}]]", next.context.header), item);
                Splice::insert(line, format!("{}\n\n", section.trim_start()))
            }
            _ if !self.has_own_lines(next) => Splice::insert(next.start, format!("{value}, ")),
            Some(previous) if self.has_own_lines(previous) => {
                self.insert_at_line_end(previous.span.end, format!("\n{indent}{value},"))
            }
            _ => Splice::insert(line, format!("{indent}{value},\n")),
        };
        Some(vec![splice])
    }

    /// Writes each item as a `[[header]]` section, below the line that contains `after`.
    fn insert_array_sections(&self, after: usize, header: &str, items: &[Json]) -> Splice {
        let header = format!("[[{header}]]");
        let sections = items.iter().map(|item| format_section(&header, item)).collect();
        self.insert_at_line_end(after, sections)
    }

    /// Gives each item its own line if the array is written that way, and otherwise shares a line.
    fn append_to_inline_array(&self, array: &TomlNode, items: &[Json]) -> Vec<Splice> {
        let items: Vec<String> = items.iter().map(format_value).collect();
        let one_per_line =
            |indent: &str| items.iter().map(|item| format!("\n{indent}{item},")).collect();

        match array.children.last() {
            Some(last) if self.has_own_lines(last) => {
                let mut splices = Vec::new();
                if self.comma_after(last.span.end).is_none() {
                    splices.push(Splice::insert(last.span.end, ",".to_owned()));
                }
                let lines = one_per_line(self.indent_at(last.start));
                splices.push(self.insert_at_line_end(last.span.end, lines));
                splices
            }
            Some(last) => vec![Splice::insert(last.span.end, format!(", {}", items.join(", ")))],
            // The array is empty, but its brackets are on different lines.
            None if line_end(&self.text, array.span.start) < array.span.end => {
                vec![self.insert_at_line_end(array.span.start, one_per_line(INDENT))]
            }
            None => vec![Splice::insert(after_opening_bracket(array), items.join(", "))],
        }
    }

    /// Adds the splices that delete `node`.
    fn push_removal(&self, node: &TomlNode, splices: &mut Vec<Splice>) {
        if !node.is_inline_value() {
            // Its children may be written in several places, with other tables between them.
            for child in &node.children {
                self.push_removal(child, splices);
            }
            if node.syntax == Syntax::Section {
                splices.push(Splice::delete(self.section_lines(node)));
            }
        } else if !node.context.is_enclosed {
            splices.push(Splice::delete(self.whole_lines(node.start..node.span.end)));
        } else if self.has_own_lines(node) {
            if let Some(comma) = self.comma_after(node.span.end) {
                splices.push(Splice::delete(comma..comma + 1));
            }
            splices.push(Splice::delete(self.whole_lines(node.start..node.span.end)));
        } else {
            splices.push(Splice::delete(self.entry_with_comma(node)));
        }
    }

    /// The lines of a section's header and values, with the blank line above them if there is one.
    fn section_lines(&self, section: &TomlNode) -> Range<usize> {
        let end = section.last_value_end.unwrap_or(section.span.end);
        let lines = self.whole_lines(section.start..end);
        let line_above = line_start(&self.text, lines.start.saturating_sub(1));
        let is_blank_above = self.text[line_above..lines.start].trim().is_empty();
        if is_blank_above { line_above..lines.end } else { lines }
    }

    /// The range of an entry that shares its line, with the comma after it or else the one before.
    fn entry_with_comma(&self, entry: &TomlNode) -> Range<usize> {
        if let Some(comma) = self.comma_after(entry.span.end) {
            let rest = self.text[comma + 1..].trim_start_matches(' ');
            return entry.start..self.text.len() - rest.len();
        }
        let before = self.text[..entry.start].trim_end_matches(BLANKS);
        let start = before.strip_suffix(',').map_or(entry.start, str::len);
        start..entry.span.end
    }

    /// Widens a range to whole lines, including the last line's ending.
    fn whole_lines(&self, range: Range<usize>) -> Range<usize> {
        line_start(&self.text, range.start)..next_line_start(&self.text, range.end)
    }

    fn insert_at_line_end(&self, offset: usize, text: String) -> Splice {
        Splice::insert(line_end(&self.text, offset), text)
    }

    /// Whether nothing shares the node's lines except a comma and a comment.
    fn has_own_lines(&self, node: &TomlNode) -> bool {
        let before = self.text[..node.start].trim_end_matches(BLANKS);
        let after = self.text[node.span.end..].trim_start_matches([' ', '\t', ',']);
        before.ends_with('\n') && after.starts_with(['#', '\r', '\n'])
    }

    /// The offset of the next comma, if only white space and comments come before it.
    fn comma_after(&self, mut offset: usize) -> Option<usize> {
        loop {
            offset = self.text.len() - self.text[offset..].trim_start().len();
            match self.text[offset..].chars().next()? {
                '#' => offset = next_line_start(&self.text, offset),
                ',' => return Some(offset),
                _ => return None,
            }
        }
    }

    /// The indentation of the line that contains `offset`.
    fn indent_at(&self, offset: usize) -> &str {
        let line = &self.text[line_start(&self.text, offset)..];
        &line[..line.len() - line.trim_start_matches(BLANKS).len()]
    }

    /// The end of the text, before any trailing white space.
    fn content_end(&self) -> usize {
        self.text.trim_end().len()
    }
}

/// Replaces an existing value. An equal value is left as it was typed, so `1e-1` stays `1e-1`.
fn splices_to_replace(node: &TomlNode, value: &Json) -> Option<Vec<Splice>> {
    if !node.is_inline_value() {
        return None;
    }
    let replacement = format_value(value);
    if replacement == format_value(&node.value()) {
        return Some(Vec::new());
    }
    Some(vec![Splice::replace(node.span.clone(), replacement)])
}

fn is_root(node: &TomlNode) -> bool {
    node.syntax == Syntax::Section && node.context.header.is_empty()
}

fn after_opening_bracket(node: &TomlNode) -> usize {
    node.span.start + 1
}
