//! Turns edits of values into the least change of text.

use std::collections::HashSet;
use std::mem::discriminant;
use std::ops::Range;

use serde_json::{Value as Json, json};

use super::outline::{Form, Node, Outline};
use super::path::{Path, Step};
use super::{line_end, line_start, next_line, spelling};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Makes whatever tables are missing on the way.
    Set(Path, Json),
    /// As `Set`, unless something is written there.
    Ensure(Path, Json),
    /// Comments on lines of their own above it stay.
    Remove(Path),
    /// Adds entries to the end of a list, which is made if need be.
    Append(Path, Vec<Json>),
}

/// Bytes to replace, and with what. Its line ends are LF, and become the file's own.
type Splice = (Range<usize>, String);

impl Outline {
    /// The file after `edits`, or none if one does not fit what is written. Neighbouring edits of
    /// one sort are made together, so their indices all count from before any of them.
    pub fn edited(&self, edits: &[Edit]) -> Option<Self> {
        let mut edited: Option<Self> = None;
        for run in edits.chunk_by(|a, b| discriminant(a) == discriminant(b)) {
            let mut waiting: Vec<&Edit> = run.iter().collect();
            while !waiting.is_empty() {
                let text = edited.as_ref().unwrap_or(self).round(&mut waiting)?;
                edited = Some(Self::parse(text.into())?);
            }
        }
        edited.or_else(|| Self::parse(self.text.clone()))
    }

    /// Makes as many edits as can share one reading of the file. Two that add at one place cannot:
    /// the second may belong inside the first.
    fn round(&self, waiting: &mut Vec<&Edit>) -> Option<String> {
        let (mut splices, mut taken) = (Vec::new(), HashSet::new());
        for edit in std::mem::take(waiting) {
            let own = match edit {
                Edit::Ensure(path, _) if self.get(path).is_some() => continue,
                Edit::Set(path, value) | Edit::Ensure(path, value) => self.set(path, value)?,
                Edit::Append(path, items) => self.append(path, items)?,
                Edit::Remove(path) => {
                    self.get(path).into_iter().for_each(|node| self.remove(node, &mut splices));
                    continue;
                }
            };
            if own.first().is_none_or(|(range, _)| taken.insert(range.start)) {
                splices.extend(own);
            } else {
                waiting.push(edit);
            }
        }
        splices.sort_by_key(|(range, _)| range.start);
        let (mut text, mut copied) = (String::with_capacity(self.text.len()), 0);
        for (range, new) in splices {
            text += &self.text[copied.min(range.start)..range.start];
            text += &if new.contains('\n') {
                new.replace('\n', self.newline_at(range.start))
            } else {
                new
            };
            copied = copied.max(range.end);
        }
        Some(text + &self.text[copied..])
    }

    /// A file may mix its line ends, so new lines follow their neighbour.
    fn newline_at(&self, at: usize) -> &'static str {
        let nearest =
            self.text[at..].find('\n').map(|length| at + length).or_else(|| self.text.rfind('\n'));
        if nearest.is_some_and(|newline| self.text[..newline].ends_with('\r')) {
            "\r\n"
        } else {
            "\n"
        }
    }

    fn after_line(&self, at: usize, text: String) -> Splice {
        let end = line_end(&self.text, at);
        (end..end, text)
    }

    fn set(&self, path: &Path, value: &Json) -> Option<Vec<Splice>> {
        let (node, rest) = self.nearest(path);
        if rest.is_empty() {
            let (is_whole, new) = (
                matches!(node.form, Form::Scalar(_) | Form::List | Form::Inline),
                spelling::value(value),
            );
            let is_same = spelling::value(&node.value()) == new;
            return is_whole
                .then(|| if is_same { Vec::new() } else { vec![(node.span.clone(), new)] });
        }
        let keys = rest
            .iter()
            .map(|step| if let Step::Key(key) = step { Some(key.as_str()) } else { None });
        let keys: Vec<&str> = keys.collect::<Option<_>>().filter(|_| node.is_table())?;
        let is_top = node.spelled.header.is_empty() && node.form == Form::Section;
        let splice = if node.form == Form::Implied
            || (is_top && (keys.len() > 1 || value.is_object()))
        {
            let (last, before) = keys.split_last()?;
            let (keys, table) = if value.is_object() {
                (&keys[..], value.clone())
            } else {
                (before, json!({ *last: value }))
            };
            let header =
                format!("[{}]", spelling::header(&node.spelled.header, keys.iter().copied()));
            let after =
                if is_top { node.last_value.unwrap_or(self.last_character()) } else { node.end() };
            self.after_line(after, spelling::section(&header, &table))
        } else {
            self.add_key(
                node,
                keys[0],
                &keys[1..].iter().rev().fold(value.clone(), |inner, key| json!({ *key: inner })),
            )
        };
        Some(vec![splice])
    }

    fn add_key(&self, table: &Node, key: &str, value: &Json) -> Splice {
        let prefix = if table.form == Form::Dotted { table.spelled.prefix.as_str() } else { "" };
        if table.form == Form::Inline || table.spelled.is_enclosed {
            let entry = format!("{prefix}{} = {}", spelling::key(key), spelling::value(value));
            return match table.last_value {
                Some(end) => (end..end, format!(", {entry}")),
                None => (table.span.start + 1..table.span.start + 1, format!(" {entry} ")),
            };
        }
        let line = format!("{prefix}{}", spelling::statement(key, value));
        match table.last_value.unwrap_or(table.span.end) {
            0 => (0..0, line + "\n"),
            end => self.after_line(
                end,
                format!(
                    "\n{}{line}",
                    self.indent_at(table.children.first().unwrap_or(table).start)
                ),
            ),
        }
    }

    fn append(&self, path: &Path, items: &[Json]) -> Option<Vec<Splice>> {
        let sections =
            |header: &str, after: usize| {
                let text = items
                    .iter()
                    .map(|item| spelling::section(&format!("[[{header}]]"), item))
                    .collect();
                Some(vec![self.after_line(
                    if path.depth() == 1 { self.last_character() } else { after },
                    text,
                )])
            };
        let Some(list) = self.get(path) else {
            return if path.depth() == 1 {
                sections(&spelling::key(path.key_at(0)), 0)
            } else {
                self.set(path, &items.into())
            };
        };
        let spelled: Vec<String> = items.iter().map(spelling::value).collect();
        let lines = |indent: &str| {
            String::from_iter(spelled.iter().map(|item| format!("\n{indent}{item},")))
        };
        match list.children.last() {
            _ if !list.is_list() => None,
            Some(last) if last.form == Form::Section => sections(&last.spelled.header, last.end()),
            Some(last) if self.has_own_lines(last) => {
                let comma = self
                    .comma_after(last.span.end)
                    .is_none()
                    .then(|| (last.span.end..last.span.end, ",".to_owned()));
                let added = self.after_line(last.span.end, lines(self.indent_at(last.start)));
                Some(comma.into_iter().chain([added]).collect())
            }
            Some(last) => {
                Some(vec![(last.span.end..last.span.end, format!(", {}", spelled.join(", ")))])
            }
            None if line_end(&self.text, list.span.start) < list.span.end => {
                Some(vec![self.after_line(list.span.start, lines(spelling::INDENT))])
            }
            None => Some(vec![(list.span.start + 1..list.span.start + 1, spelled.join(", "))]),
        }
    }

    fn remove(&self, node: &Node, splices: &mut Vec<Splice>) {
        let text = &*self.text;
        let lines = |end: usize| line_start(text, node.start)..next_line(text, end);
        let range = match node.form {
            Form::Sections | Form::Dotted | Form::Implied | Form::Section => {
                node.children.iter().for_each(|child| self.remove(child, splices));
                if node.form != Form::Section {
                    return;
                }
                // The blank line that set it off goes too.
                let Range { start, end } = lines(node.last_value.unwrap_or(node.span.end));
                let above = if start == 0 { 0 } else { line_start(text, start - 1) };
                (if text[above..start].trim().is_empty() { above } else { start })..end
            }
            _ if !node.spelled.is_enclosed => lines(node.span.end),
            _ => match self.comma_after(node.span.end) {
                comma if self.has_own_lines(node) => {
                    let lines = lines(node.span.end);
                    splices.extend(comma.map(|comma| (comma..comma + 1, String::new())));
                    lines
                }
                Some(comma) => {
                    node.start..text.len() - text[comma + 1..].trim_start_matches(' ').len()
                }
                None => {
                    let before = text[..node.start].trim_end_matches([' ', '\t']);
                    before.strip_suffix(',').map_or(node.start, str::len)..node.span.end
                }
            },
        };
        splices.push((range, String::new()));
    }

    /// Whether nothing shares its lines but a comma and a comment.
    fn has_own_lines(&self, node: &Node) -> bool {
        let rest = self.text[node.span.end..].trim_start_matches([' ', '\t', ',']);
        let before = self.text[..node.start].trim_end_matches([' ', '\t']);
        before.ends_with('\n') && rest.starts_with(['#', '\r', '\n'])
    }

    fn comma_after(&self, mut at: usize) -> Option<usize> {
        loop {
            at = self.text.len() - self.text[at..].trim_start().len();
            match self.text[at..].chars().next()? {
                '#' => at = next_line(&self.text, at),
                next => return (next == ',').then_some(at),
            }
        }
    }

    fn indent_at(&self, at: usize) -> &str {
        let line = &self.text[line_start(&self.text, at)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    fn last_character(&self) -> usize {
        self.text.trim_end().len()
    }
}
