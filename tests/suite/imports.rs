//! Checks the layering of `src/`: content, then the simulation, then whatever shows or drives it.

use crate::support::repository_root;

/// Names that give access to a window, sound, files, clocks, the environment or threads.
const SYSTEM_APIS: [&str; 7] =
    ["macroquad", "kira", "std::fs", "std::time", "std::env", "std::thread", "rayon"];

/// A folder of `src/`, and what its code may use.
struct Layer {
    folder: &'static str,
    /// The other top-level modules that it may import.
    may_import: &'static [&'static str],
    may_use_system_apis: bool,
}

const LAYERS: [Layer; 9] = [
    Layer { folder: "content", may_import: &[], may_use_system_apis: false },
    Layer { folder: "sim", may_import: &["content"], may_use_system_apis: false },
    Layer { folder: "pilot", may_import: &["content", "sim"], may_use_system_apis: false },
    Layer { folder: "view", may_import: &["content", "sim"], may_use_system_apis: false },
    Layer {
        folder: "replay",
        may_import: &["content", "sim", "storage", "failure"],
        may_use_system_apis: false,
    },
    Layer {
        folder: "composer",
        may_import: &["content", "sim", "pilot", "storage", "failure"],
        may_use_system_apis: false,
    },
    Layer {
        folder: "editor",
        may_import: &["content", "sim", "pilot", "storage"],
        may_use_system_apis: true,
    },
    Layer {
        folder: "audio",
        may_import: &["content", "sim", "failure", "platform"],
        may_use_system_apis: true,
    },
    Layer {
        folder: "render",
        may_import: &["content", "sim", "view", "platform"],
        may_use_system_apis: true,
    },
];

struct CodeLine {
    /// The file's path from the repository's root, with forward slashes.
    file: String,
    text: String,
}

/// Every line of Rust in a folder of `src/`, other than comments and tests.
fn code_lines(folder: &str) -> Vec<CodeLine> {
    let mut lines = Vec::new();
    for entry in walkdir::WalkDir::new(repository_root().join("src").join(folder)) {
        let path = entry.unwrap().into_path();
        let file =
            path.strip_prefix(repository_root()).unwrap().to_str().unwrap().replace('\\', "/");
        if !file.ends_with(".rs") || file.contains("tests") {
            continue;
        }
        let source = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let before_tests = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for text in before_tests.lines().filter(|line| !line.trim_start().starts_with("//")) {
            lines.push(CodeLine { file: file.clone(), text: text.to_owned() });
        }
    }
    lines
}

/// The top-level modules that a line names, such as `sim` in `use crate::sim::Event;`.
fn imported_modules(line: &str) -> impl Iterator<Item = &str> {
    line.split("crate::").skip(1).filter_map(|path| path.split([':', ';']).next())
}

#[test]
fn each_layer_uses_only_the_layers_below_it() {
    for layer in LAYERS {
        for CodeLine { file, text } in code_lines(layer.folder) {
            for module in imported_modules(&text) {
                let is_allowed = module == layer.folder || layer.may_import.contains(&module);
                assert!(is_allowed, "{file} may not import `{module}`: {text}");
            }
            if !layer.may_use_system_apis {
                for api in SYSTEM_APIS {
                    assert!(!text.contains(api), "{file} may not use `{api}`: {text}");
                }
            }
        }
    }
}

/// `editor` is the editor's logic, which has to work with no window, and `screens` is for what
/// players see.
#[test]
fn in_editor_and_screens_only_the_page_that_opens_the_editor_uses_its_window() {
    let mut files: Vec<String> = ["editor", "screens"]
        .into_iter()
        .flat_map(code_lines)
        .filter(|line| line.text.contains("editor_ui"))
        .map(|line| line.file)
        .collect();
    files.dedup();
    assert_eq!(files, ["src/screens/pages/editor.rs"]);
}
