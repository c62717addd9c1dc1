//! Checks that source code and prose fit in 100 columns.
//!
//! rustfmt cannot enforce this alone, because it leaves comments, strings and most macros as they
//! are, and it does not format the other languages.

use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use crate::support::repository_root;

const MAX_COLUMNS: usize = 100;

/// The extensions of Rust, GLSL, JavaScript (with its type declarations) and shell files.
const CODE_EXTENSIONS: [&str; 7] = ["rs", "glsl", "vert", "frag", "js", "ts", "sh"];

/// These folders hold generated files, other people's files, or samples that must never be edited.
const SKIPPED_FOLDERS: [&str; 7] = [
    ".git",
    ".fuzz/artifacts",
    ".fuzz/corpus",
    ".fuzz/target",
    "target",
    "tests/samples",
    "web/node_modules",
];

fn is_skipped(entry: &DirEntry) -> bool {
    let path = entry.path().strip_prefix(repository_root()).unwrap();
    SKIPPED_FOLDERS.iter().any(|folder| path.starts_with(folder))
}

/// The lines of a file that the limit applies to, each with its line number.
fn limited_lines<'a>(path: &Path, text: &'a str) -> Vec<(usize, &'a str)> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let is_script = text.starts_with("#!");
    if is_script || CODE_EXTENSIONS.contains(&&*extension) {
        (1..).zip(text.lines()).collect()
    } else if extension == "md" {
        prose_lines(text)
    } else {
        Vec::new()
    }
}

/// The numbered lines of a Markdown page, except those that cannot be wrapped: code blocks, the
/// rows of tables, and links that have a line to themselves.
fn prose_lines(markdown: &str) -> Vec<(usize, &str)> {
    let mut lines = Vec::new();
    let mut is_in_code_block = false;
    for (number, line) in (1..).zip(markdown.lines()) {
        let content = line.trim();
        if content.starts_with("```") {
            is_in_code_block = !is_in_code_block;
        } else if !is_in_code_block && !content.starts_with('|') && !is_lone_link(content) {
            lines.push((number, line));
        }
    }
    lines
}

/// Whether `line` is one link, image or URL, with at most a list marker and punctuation beside it.
fn is_lone_link(line: &str) -> bool {
    let link = line.trim_start_matches("- ").trim_end_matches(['.', ',', ':', ';']);
    let is_url = link.contains("://") && !link.contains(' ');
    let is_markdown_link = link.trim_start_matches('!').starts_with('[')
        && link
            .split_once("](")
            .is_some_and(|(_, target)| target.ends_with(')') && !target.contains(' '));
    is_url || is_markdown_link
}

#[test]
fn no_line_of_code_or_prose_is_over_100_columns() {
    let mut long_lines = Vec::new();
    let entries = WalkDir::new(repository_root()).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| !is_skipped(entry)) {
        let path = entry.unwrap().into_path();
        // Folders and binary files cannot be read as text.
        let Ok(text) = std::fs::read_to_string(&path) else { continue };
        for (number, line) in limited_lines(&path, &text) {
            let columns = line.chars().count();
            if columns > MAX_COLUMNS {
                let file = path.strip_prefix(repository_root()).unwrap().display();
                long_lines.push(format!("{file}:{number} has {columns} columns"));
            }
        }
    }
    assert!(long_lines.is_empty(), "\n{}", long_lines.join("\n"));
}

#[test]
fn in_markdown_only_tables_code_blocks_and_lone_links_are_exempt() {
    let page = [
        "Some prose.",
        "| a | table |",
        "```sh",
        "some code",
        "```",
        "![A picture](picture.png)",
        "- [A link](page.md).",
        "<https://example.com/page>",
        "[A link](page.md) and prose (with an aside)",
    ]
    .join("\n");
    let numbers: Vec<usize> = prose_lines(&page).into_iter().map(|(number, _)| number).collect();
    assert_eq!(numbers, [1, 9]);
}
