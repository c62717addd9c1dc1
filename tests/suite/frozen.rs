//! What scripts and files have been written against stays as it is.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Sandbox, repository_root};

const COMMANDS: &str = "play new edit check map schema sim smoke replay shot gallery shaders/check shaders/list music bench";

/// Each is a place and a name that it has, such as `sim` and `--pilot`.
type Names = BTreeSet<(String, String)>;

/// The flags that every command takes are given once, as those of `phasewing`.
fn flags(desk: &Sandbox) -> Names {
    let of = |command: &str| -> BTreeSet<String> {
        let help = desk.run(&format!("{command} -h")).assert_status(0).stdout;
        let flags = help.lines().filter_map(|line| line.strip_prefix("      --"));
        flags.map(|line| format!("--{}", line.split(' ').next().unwrap())).collect()
    };
    let shared = of("");
    let mut found =
        Names::from_iter(shared.iter().map(|flag| ("phasewing".to_owned(), flag.clone())));
    for command in COMMANDS.split(' ').map(|command| command.replace('/', " ")) {
        found.extend(of(&command).difference(&shared).map(|flag| (command.clone(), flag.clone())));
    }
    found
}

/// Such as `sim --json.breakdown` and `gems`.
fn fields(desk: &Sandbox) -> Names {
    fn gather(place: &str, value: &Value, found: &mut Names) {
        value.as_array().into_iter().flatten().for_each(|item| gather(place, item, found));
        for (key, field) in value.as_object().into_iter().flatten() {
            found.insert((place.to_owned(), key.clone()));
            gather(&format!("{place}.{key}"), field, found);
        }
    }
    desk.write(
        "wall.toml",
        "name = 'Wall'\nlength = 12\nobstacle = [{ beat = 6, width = 24, depth = 200 }]",
    );
    desk.write("clear.toml", "name = 'Clear'\nlength = 1")
        .write("bad.toml", "name = 'Bad'\nlength = -1");
    let lines = [
        "sim clear.toml --record run.replay",
        "sim bad.toml",
        "replay run.replay --verify",
        "check --solve wall.toml bad.toml",
        "smoke wall.toml bad.toml",
        "shaders list",
    ];
    let mut found = Names::new();
    for line in lines {
        let command = line.split(' ').next().unwrap();
        gather(
            &format!("{command} --json"),
            &desk.run(&format!("{line} --json")).json(),
            &mut found,
        );
    }
    found
}

/// Such as `level.obstacle` and `shape`, or `level.obstacle.shape` and `ring`.
fn keys_and_choices(desk: &Sandbox) -> Names {
    fn gather(place: &str, schema: &Value, found: &mut Names) {
        // The built-in themes, kinds and so on are examples, because a level can add its own.
        let lists = ["enum", "examples"].iter().filter_map(|key| schema[key].as_array());
        let choices = lists.flatten().filter_map(Value::as_str);
        found.extend(choices.map(|choice| (place.to_owned(), choice.to_owned())));
        for (key, table) in schema["properties"].as_object().into_iter().flatten() {
            found.insert((place.to_owned(), key.clone()));
            gather(&format!("{place}.{key}"), table, found);
        }
        let entries = ["items", "additionalProperties"].iter().filter_map(|key| schema.get(key));
        entries.for_each(|entry| gather(place, entry, found));
    }
    let mut found = Names::new();
    gather("level", &desk.run("schema").json(), &mut found);
    gather("scenario", &desk.run("schema --scenario").json(), &mut found);
    found
}

#[test]
fn every_flag_field_key_and_choice_of_the_first_release_is_still_there() {
    let desk = Sandbox::new();
    let present =
        Names::from_iter([flags, fields, keys_and_choices].iter().flat_map(|names| names(&desk)));
    let promised =
        include_str!("../samples/interface-1.txt").lines().filter(|line| !line.starts_with('#'));
    let promised = promised.map(|line| line.split_once(": ").unwrap());
    let promised = Names::from_iter(promised.flat_map(|(place, names)| {
        names.split(' ').map(move |name| (place.to_owned(), name.to_owned()))
    }));
    assert!(promised.len() > 500, "the list has only {} names", promised.len());
    assert_eq!(&promised - &present, Names::new());
}

#[test]
fn the_manual_has_every_flag() {
    let page = std::fs::read_to_string(repository_root().join("docs/commands.md")).unwrap();
    for (command, flag) in flags(&Sandbox::new()) {
        let start = format!("| `{}", if command == "phasewing" { &flag } else { &command });
        assert!(
            page.lines().any(|row| row.starts_with(&start) && row.contains(&flag)),
            "{command} {flag}"
        );
    }
}

#[test]
fn the_sample_of_a_designers_own_data_still_loads() {
    let folder = repository_root().join("tests/samples/assets-1");
    let line =
        format!("check dusk --assets {}", shlex::try_quote(folder.to_str().unwrap()).unwrap());
    assert_eq!(Sandbox::new().run(&line).assert_status(0).stdout, "dusk: ok\n");
}

/// `cargo install --git` searches every folder that is not hidden, and gives up if it finds a second package with a binary.
#[test]
fn the_repository_installs_by_its_address_alone() {
    let is_searched = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') && !["target", "node_modules"].contains(&&*name)
    };
    let entries = walkdir::WalkDir::new(repository_root())
        .min_depth(1)
        .into_iter()
        .filter_entry(is_searched)
        .flatten();
    let manifests =
        entries.filter(|entry| entry.file_name() == "Cargo.toml").map(walkdir::DirEntry::into_path);
    assert_eq!(Vec::from_iter(manifests), [repository_root().join("Cargo.toml")]);
}
