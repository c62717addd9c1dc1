//! Tests that the examples and tables in the pages about levels agree with the game.

use serde_json::Value;

use crate::support::{Sandbox, repository_root};

fn read_page(file_name: &str) -> String {
    std::fs::read_to_string(repository_root().join("docs").join(file_name)).unwrap()
}

/// Returns the contents of a Markdown page's fenced code blocks in the given language.
fn code_blocks(page: &str, language: &str) -> Vec<String> {
    let blocks: Vec<String> = page
        .split("```")
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .map(str::to_owned)
        .collect();
    assert!(!blocks.is_empty());
    blocks
}

/// Asserts that the solver can clear a level, and that the level has no warnings.
#[track_caller]
fn assert_can_be_won(level: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("level.toml", level);
    let output = sandbox.run("check level.toml --solve").assert_status(0);
    assert_eq!(output.stderr, "", "{level}");
}

#[test]
fn the_tutorial_level_can_be_won_after_each_step() {
    let steps = code_blocks(&read_page("levels.md"), "toml");
    for steps_taken in 1..=steps.len() {
        assert_can_be_won(&steps[..steps_taken].join("\n"));
    }
}

#[test]
fn every_example_in_the_reference_can_be_won() {
    let pages = read_page("level-format.md") + &read_page("level-tools.md");
    for example in code_blocks(&pages, "toml") {
        let is_whole_level = example.contains("\nlength = ");
        let required_keys = if is_whole_level { "" } else { "name = 'Example'\nlength = 64\n" };
        assert_can_be_won(&format!("{required_keys}{example}"));
    }
}

#[test]
fn the_example_of_a_ride_can_be_won() {
    assert_can_be_won(&read_page("examples/freefall.toml"));
}

#[test]
fn the_sample_error_is_what_check_prints() {
    let level = "name = \"First Try\"\nlength = 64\n\n\
                 [[obstacle]]\nbeat = 8\nwidth = 24\nteam = \"embre\"\n";
    let output = Sandbox::new().write("first.toml", level).run("check first.toml").assert_status(1);
    let documented_error = &code_blocks(&read_page("level-tools.md"), "text")[0];
    assert_eq!(output.stderr.trim(), documented_error.trim());
}

/// Run this test with `UPDATE_DOCS=1` in the environment to rewrite the page's tables.
#[test]
fn the_reference_agrees_with_the_schema() {
    let schema = Sandbox::new().run("schema").assert_status(0).json();
    let page = read_page("level-format.md");
    let regenerated = regenerate_key_tables(&page, &schema);

    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(repository_root().join("docs/level-format.md"), &regenerated).unwrap();
    } else {
        assert!(
            regenerated == page,
            "docs/level-format.md is out of date; run this test with UPDATE_DOCS=1"
        );
    }
}

/// Returns `page` with each of its tables of keys rebuilt from the schema. Such a table follows a
/// marker such as `<!-- keys: obstacle.slide -->`, which gives its path in a level file.
fn regenerate_key_tables(page: &str, schema: &Value) -> String {
    let mut output = String::new();
    let mut lines = page.lines().peekable();
    while let Some(line) = lines.next() {
        output += &format!("{line}\n");
        let path = line.strip_prefix("<!-- keys: ").and_then(|rest| rest.strip_suffix(" -->"));
        if let Some(path) = path {
            // Skip the blank line and the old table.
            lines.next();
            while lines.next_if(|line| line.starts_with('|')).is_some() {}
            output += &markdown_table(table_schema_at(schema, path));
        }
    }
    output
}

/// Returns the schema of the table at a dotted path, where `.` is the top level. If the path names
/// a list of tables or a set of named tables, the result is the schema of one of them.
fn table_schema_at<'a>(root: &'a Value, path: &str) -> &'a Value {
    let mut schema = root;
    for key in path.split('.').filter(|key| !key.is_empty()) {
        let property = &schema["properties"][key];
        let entry_schemas = [&property["items"], &property["additionalProperties"]];
        schema = entry_schemas.into_iter().find(|entry| entry.is_object()).unwrap_or(property);
    }
    schema
}

fn markdown_table(table_schema: &Value) -> String {
    let required_keys = table_schema["required"].as_array().cloned().unwrap_or_default();
    let mut table = String::from("\n| Key | Default | Values | Meaning |\n|---|---|---|---|\n");
    for (key, schema) in table_schema["properties"].as_object().unwrap() {
        let default = if required_keys.iter().any(|required| required == key) {
            "required".to_owned()
        } else {
            schema.get("default").map(as_inline_code).unwrap_or_default()
        };
        let values = describe_allowed_values(schema);
        let meaning = schema["description"].as_str().unwrap().replace('\n', " ");
        table += &format!("| `{key}` | {default} | {values} | {meaning} |\n");
    }
    table
}

fn describe_allowed_values(schema: &Value) -> String {
    /// Names of definitions are told apart from other text by their maximum length.
    const MAX_NAME_LENGTH: u32 = 64;

    if let Some(choices) = schema["enum"].as_array() {
        return choices.iter().map(as_inline_code).collect::<Vec<_>>().join(", ");
    }
    let min = as_plain_text(&schema["minimum"]);
    let max = as_plain_text(&schema["maximum"]);
    match schema["type"].as_str() {
        Some("number" | "integer") if min == max => min,
        Some("number") => format!("{min} to {max}"),
        Some("integer") => format!("whole, {min} to {max}"),
        Some("boolean") => "`true`, `false`".to_owned(),
        Some("string") if schema["maxLength"] == MAX_NAME_LENGTH => "a name".to_owned(),
        Some("string") => format!("text, up to {} characters", schema["maxLength"]),
        Some("array") => match schema.get("maxItems") {
            Some(max_items) => format!("a list of up to {max_items}"),
            None => "a list".to_owned(),
        },
        Some(_) => "a table".to_owned(),
        // Only a colour has more than one type.
        None => "a colour".to_owned(),
    }
}

fn as_inline_code(value: &Value) -> String {
    format!("`{}`", as_plain_text(value))
}

/// Formats a value without quotes. A number is printed as an `f32`, because the schema holds some
/// that were widened from `f32` and would otherwise show their rounding error.
fn as_plain_text(value: &Value) -> String {
    match value.as_f64() {
        Some(number) => (number as f32).to_string(),
        None => value.to_string().replace('"', ""),
    }
}

#[test]
fn the_examples_of_a_levels_own_files_load() {
    let page = read_page("own-files.md");
    let sandbox = Sandbox::new();
    for block in [code_blocks(&page, "toml"), code_blocks(&page, "glsl")].concat() {
        // Each file but the level starts with a comment that names it.
        let first_line = block.lines().next().unwrap();
        if let Some(name) = first_line.strip_prefix("# ").or(first_line.strip_prefix("// ")) {
            sandbox.write(name, &block);
        }
    }
    let level = "name = 'A'\nlength = 8\ntheme = 'night.toml'\nlook.shader.width = 0.5\n\
                 scenery = [{ beat = 4, model = 'fin.toml' }]\npreset.own.shader = 'stripes.glsl'";
    let output = sandbox.write("level.toml", level).run("check level.toml").assert_status(0);
    assert_eq!(output.stderr, "");
}
