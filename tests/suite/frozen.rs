//! Checks that the interfaces which users' scripts and files rely on stay compatible: flags, JSON
//! fields, the keys and choices of file formats, and the way that the game is installed.

use std::collections::BTreeSet;

use serde_json::Value;
use walkdir::{DirEntry, WalkDir};

use crate::support::{Sandbox, repository_root};

const COMMANDS: [&str; 17] = [
    "play",
    "new",
    "edit",
    "check",
    "map",
    "schema",
    "sim",
    "smoke",
    "replay",
    "shot",
    "gallery",
    "shaders check",
    "shaders list",
    "music",
    "bench",
    "pack",
    "link",
];
/// The scope under which the flags that every command takes are listed.
const GLOBAL_SCOPE: &str = "phasewing";

/// Pairs of a scope and a name in that scope, such as the command `sim` and its flag `--pilot`.
type ScopedNames = BTreeSet<(String, String)>;

/// The long flags in the help of `command`.
fn flags_in_help(sandbox: &Sandbox, command: &str) -> BTreeSet<String> {
    let help = sandbox.run(&format!("{command} -h")).assert_status(0).stdout;
    let flag_lines = help.lines().filter_map(|line| line.strip_prefix("      --"));
    flag_lines.map(|line| format!("--{}", line.split(' ').next().unwrap())).collect()
}

/// Every command's own flags, and the global flags once under [`GLOBAL_SCOPE`].
fn command_flags(sandbox: &Sandbox) -> ScopedNames {
    let global_flags = flags_in_help(sandbox, "");
    let mut names: ScopedNames =
        global_flags.iter().map(|flag| (GLOBAL_SCOPE.to_owned(), flag.clone())).collect();
    for command in COMMANDS {
        for flag in flags_in_help(sandbox, command).difference(&global_flags) {
            names.insert((command.to_owned(), flag.clone()));
        }
    }
    names
}

/// The fields that commands print with `--json`, such as `gems` in `sim --json.breakdown`.
fn json_fields(sandbox: &Sandbox) -> ScopedNames {
    // These levels give a run that fails, a run that passes, and a file with errors.
    sandbox.write(
        "wall.toml",
        "name = 'Wall'\nlength = 12\nobstacle = [{ beat = 6, width = 24, depth = 200 }]",
    );
    sandbox.write("clear.toml", "name = 'Clear'\nlength = 1");
    sandbox.write("bad.toml", "name = 'Bad'\nlength = -1");

    let command_lines = [
        "sim clear.toml --record run.replay",
        "sim bad.toml",
        "replay run.replay --verify",
        "check --solve wall.toml bad.toml",
        "smoke wall.toml bad.toml",
        "smoke clear.toml --solve",
        "shaders list",
    ];
    let mut names = ScopedNames::new();
    for line in command_lines {
        let command = line.split(' ').next().unwrap();
        let document = sandbox.run(&format!("{line} --json")).json();
        collect_json_fields(&format!("{command} --json"), &document, &mut names);
    }
    names
}

/// The events in the log of a run, such as `kill`, and the fields of each.
fn event_fields(sandbox: &Sandbox) -> ScopedNames {
    let mut names = ScopedNames::new();
    let level = "name = 'Crate'\nlength = 12\nobstacle = [{ beat = 8, width = 24, health = 1 }]";
    sandbox.write("crate.toml", level);
    for arguments in ["tutorial", "first-light", "gridlock --pilot idle", "crate.toml --pilot roll"]
    {
        sandbox.run(&format!("sim {arguments} --events log.jsonl"));
        for event in sandbox.read_json_lines("log.jsonl") {
            let scope = format!("events.{}", event["event"].as_str().unwrap());
            collect_json_fields(&scope, &event, &mut names);
        }
    }
    names
}

fn collect_json_fields(scope: &str, value: &Value, names: &mut ScopedNames) {
    for item in value.as_array().into_iter().flatten() {
        collect_json_fields(scope, item, names);
    }
    for (key, field) in value.as_object().into_iter().flatten() {
        names.insert((scope.to_owned(), key.clone()));
        collect_json_fields(&format!("{scope}.{key}"), field, names);
    }
}

/// The keys of level and scenario files, such as `shape` in `level.obstacle`, and the values that
/// each key offers, such as `ring` in `level.obstacle.shape`.
fn file_keys_and_choices(sandbox: &Sandbox) -> ScopedNames {
    let mut names = ScopedNames::new();
    collect_schema_names("level", &sandbox.run("schema").json(), &mut names);
    collect_schema_names("scenario", &sandbox.run("schema --scenario").json(), &mut names);
    names
}

fn collect_schema_names(scope: &str, schema: &Value, names: &mut ScopedNames) {
    // The built-in themes, kinds and so on are under `examples`, because a level can add its own.
    for keyword in ["enum", "examples"] {
        let choices = schema[keyword].as_array().into_iter().flatten().filter_map(Value::as_str);
        names.extend(choices.map(|choice| (scope.to_owned(), choice.to_owned())));
    }
    for (key, key_schema) in schema["properties"].as_object().into_iter().flatten() {
        names.insert((scope.to_owned(), key.clone()));
        collect_schema_names(&format!("{scope}.{key}"), key_schema, names);
    }
    // The entries of a list, or of a table with names of the user's choice, share its scope.
    for keyword in ["items", "additionalProperties"] {
        if let Some(entry_schema) = schema.get(keyword) {
            collect_schema_names(scope, entry_schema, names);
        }
    }
}

/// The names that each release has added. Each line of a sample is `SCOPE: NAME NAME ...`.
fn promised_names() -> ScopedNames {
    let samples =
        [include_str!("../samples/interface-1.txt"), include_str!("../samples/interface-2.txt")];
    let mut names = ScopedNames::new();
    for line in samples.iter().flat_map(|it| it.lines()).filter(|line| !line.starts_with('#')) {
        let (scope, names_in_scope) = line.split_once(": ").unwrap();
        names.extend(names_in_scope.split(' ').map(|name| (scope.to_owned(), name.to_owned())));
    }
    names
}

fn as_sample_lines(names: &ScopedNames) -> String {
    let names = Vec::from_iter(names);
    let line_of = |group: &[&(String, String)]| {
        let in_scope = Vec::from_iter(group.iter().map(|(_, name)| name.as_str()));
        format!("{}: {}\n", group[0].0, in_scope.join(" "))
    };
    names.chunk_by(|a, b| a.0 == b.0).map(line_of).collect()
}

#[test]
fn every_flag_field_key_and_choice_is_promised_and_is_still_there() {
    let sandbox = Sandbox::new();
    let mut present = command_flags(&sandbox);
    present.extend(json_fields(&sandbox));
    present.extend(event_fields(&sandbox));
    present.extend(file_keys_and_choices(&sandbox));

    let promised = promised_names();
    assert!(promised.len() > 500, "the list has only {} names", promised.len());
    assert_eq!(&promised - &present, ScopedNames::new(), "these have gone");
    let added = as_sample_lines(&(&present - &promised));
    assert!(added.is_empty(), "put these in a new sample, to be kept for good:\n{added}");
}

#[test]
fn the_page_on_commands_has_every_flag() {
    let page = std::fs::read_to_string(repository_root().join("docs/commands.md")).unwrap();
    for (scope, flag) in command_flags(&Sandbox::new()) {
        // A global flag has a table row of its own. Any other flag is in its command's row.
        let row_start = format!("| `{}", if scope == GLOBAL_SCOPE { &flag } else { &scope });
        let is_listed = page.lines().any(|row| row.starts_with(&row_start) && row.contains(&flag));
        assert!(is_listed, "{scope} {flag}");
    }
}

#[test]
fn the_sample_assets_folder_still_loads() {
    let folder = repository_root().join("tests/samples/assets-1");
    let quoted_folder = shlex::try_quote(folder.to_str().unwrap()).unwrap();
    let output = Sandbox::new().run(&format!("check dusk --assets {quoted_folder}"));
    assert_eq!(output.assert_status(0).stdout, "dusk: ok\n");
}

/// `cargo install --git` searches every folder that is not hidden, and gives up if it finds a
/// second package with a binary.
#[test]
fn cargo_install_finds_only_one_package_in_the_repository() {
    let is_searched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') && !["target", "node_modules"].contains(&&*name)
    };
    let manifests: Vec<_> = WalkDir::new(repository_root())
        .min_depth(1)
        .into_iter()
        .filter_entry(is_searched)
        .flatten()
        .filter(|entry| entry.file_name() == "Cargo.toml")
        .map(DirEntry::into_path)
        .collect();
    assert_eq!(manifests, [repository_root().join("Cargo.toml")]);
}
