//! Copies patterns, kinds and entrances out of a file of them, with their comments. A song's level
//! then holds just those that it uses.

use std::collections::BTreeSet;

use toml::{Table, Value};

/// The keys under which a level defines things by name. The same keys refer to them.
const GROUPS: [&str; 3] = ["kind", "entrance", "pattern"];

/// A group and a name in it, such as `pattern` and `gate`.
type Name = (&'static str, String);

struct Definition {
    name: Name,
    /// Its table as it is written, with the comment above it.
    text: String,
    uses: BTreeSet<Name>,
}

#[derive(Default)]
pub struct Definitions(Vec<Definition>);

impl Definitions {
    /// Takes each paragraph of `text` that defines one thing, and each line under a `[kind]`.
    pub fn add_file(&mut self, text: &str) {
        for paragraph in text.replace('\r', "").split("\n\n") {
            match paragraph.strip_prefix("[kind]\n") {
                Some(lines) => lines.lines().for_each(|line| self.add(&format!("kind.{line}"))),
                None => self.add(paragraph.trim()),
            }
        }
    }

    fn add(&mut self, text: &str) {
        let Ok(table) = text.parse::<Table>() else { return };
        for group in GROUPS {
            let entries = table.get(group).and_then(Value::as_table);
            if let Some((name, body)) = entries.and_then(|entries| entries.iter().next()) {
                let name = (group, name.clone());
                self.0.push(Definition { name, text: text.to_owned(), uses: names_in(body) });
            }
        }
    }

    /// Returns the definitions of all that `level_text` uses, directly or through another.
    pub fn used_by(&self, level_text: &str) -> String {
        let level = Value::Table(level_text.parse().unwrap_or_default());
        let mut used = BTreeSet::new();
        let mut unvisited = Vec::from_iter(names_in(&level));
        while let Some(name) = unvisited.pop() {
            if let Some(definition) = self.0.iter().find(|it| it.name == name)
                && used.insert(name)
            {
                unvisited.extend(definition.uses.iter().cloned());
            }
        }

        let texts = self.0.iter().filter(|it| used.contains(&it.name)).map(|it| it.text.as_str());
        let (kind_lines, tables): (Vec<&str>, Vec<&str>) =
            texts.partition(|text| text.starts_with("kind."));
        let kind_lines = kind_lines.iter().map(|line| &line["kind.".len()..]);
        let kinds = Vec::from_iter(["[kind]"].into_iter().chain(kind_lines));
        let kinds = (kinds.len() > 1).then(|| kinds.join("\n"));
        Vec::from_iter(kinds.as_deref().into_iter().chain(tables)).join("\n\n")
    }
}

/// Lists the names that a value refers to, at any depth.
fn names_in(value: &Value) -> BTreeSet<Name> {
    match value {
        Value::Array(items) => items.iter().flat_map(names_in).collect(),
        Value::Table(table) => {
            let name_in = |group| Some((group, table.get(group)?.as_str()?.to_owned()));
            GROUPS
                .into_iter()
                .filter_map(name_in)
                .chain(table.values().flat_map(names_in))
                .collect()
        }
        _ => BTreeSet::new(),
    }
}
