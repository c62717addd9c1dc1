//! The pages on levels say what the binary does.

use serde_json::Value;

use crate::support::{Sandbox, repository_root};

fn page(name: &str) -> String {
    std::fs::read_to_string(repository_root().join("docs").join(name)).unwrap()
}

fn blocks(page: &str, language: &str) -> Vec<String> {
    let blocks =
        page.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
    let blocks = Vec::from_iter(blocks.map(str::to_owned));
    assert!(!blocks.is_empty());
    blocks
}

#[track_caller]
fn assert_can_be_won(level: &str) {
    assert_eq!(
        Sandbox::new()
            .write("level.toml", level)
            .run("check level.toml --solve")
            .assert_status(0)
            .stderr,
        "",
        "{level}"
    );
}

#[test]
fn the_tutorial_can_be_won_after_each_step() {
    let steps = blocks(&page("levels.md"), "toml");
    (1..=steps.len()).for_each(|taken| assert_can_be_won(&steps[..taken].join("\n")));
}

#[test]
fn every_example_in_the_reference_can_be_won() {
    for example in blocks(&(page("level-format.md") + &page("level-tools.md")), "toml") {
        let top =
            if example.contains("\nlength = ") { "" } else { "name = 'Example'\nlength = 64\n" };
        assert_can_be_won(&format!("{top}{example}"));
    }
}

#[test]
fn the_sample_error_is_what_check_prints() {
    let level = "name = \"First Try\"\nlength = 64\n\n[[obstacle]]\nbeat = 8\nwidth = 24\nteam = \"embre\"\n";
    let ran = Sandbox::new().write("first.toml", level).run("check first.toml").assert_status(1);
    assert_eq!(ran.stderr.trim(), blocks(&page("level-tools.md"), "text")[0].trim());
}

/// The table that a key's entries follow, whether it holds one, a list of them, or some by name.
fn table_of(schema: &Value) -> &Value {
    [&schema["items"], &schema["additionalProperties"]]
        .into_iter()
        .find(|it| it.is_object())
        .unwrap_or(schema)
}

fn row(key: &str, schema: &Value, is_required: bool) -> String {
    let word = |value: &Value| {
        value
            .as_f64()
            .map_or_else(|| value.to_string().replace('"', ""), |it| (it as f32).to_string())
    };
    let default = match schema.get("default") {
        _ if is_required => "required".to_owned(),
        default => default.map(|value| format!("`{}`", word(value))).unwrap_or_default(),
    };
    let (least, most) = (word(&schema["minimum"]), word(&schema["maximum"]));
    let values = match (schema["enum"].as_array(), schema["type"].as_str()) {
        (Some(names), _) => {
            Vec::from_iter(names.iter().map(|name| format!("`{}`", word(name)))).join(", ")
        }
        (_, Some("number" | "integer")) if least == most => least,
        (_, Some("number")) => format!("{least} to {most}"),
        (_, Some("integer")) => format!("whole, {least} to {most}"),
        (_, Some("boolean")) => "`true`, `false`".to_owned(),
        (_, Some("string")) if schema["maxLength"] == 64 => "a name".to_owned(),
        (_, Some("string")) => format!("text, up to {} characters", schema["maxLength"]),
        (_, Some("array")) => schema
            .get("maxItems")
            .map_or("a list".to_owned(), |most| format!("a list of up to {most}")),
        (_, Some(_)) => "a table".to_owned(),
        (_, None) => "a colour".to_owned(),
    };
    format!(
        "| `{key}` | {default} | {values} | {} |\n",
        schema["description"].as_str().unwrap().replace('\n', " ")
    )
}

/// Each table of keys follows a comment that says where in the schema it comes from.
#[test]
fn the_reference_agrees_with_the_schema() {
    let (schema, written) =
        (Sandbox::new().run("schema").assert_status(0).json(), page("level-format.md"));
    let (mut wanted, mut lines) = (String::new(), written.lines().peekable());
    while let Some(line) = lines.next() {
        wanted += &format!("{line}\n");
        let Some(path) =
            line.strip_prefix("<!-- keys: ").and_then(|rest| rest.strip_suffix(" -->"))
        else {
            continue;
        };
        lines.next();
        while lines.next_if(|line| line.starts_with('|')).is_some() {}
        let table = path
            .split('.')
            .filter(|key| !key.is_empty())
            .fold(&schema, |at, key| table_of(&at["properties"][key]));
        wanted += "\n| Key | Default | Values | Meaning |\n|---|---|---|---|\n";
        for (key, inner) in table["properties"].as_object().unwrap() {
            wanted += &row(
                key,
                inner,
                table["required"].as_array().is_some_and(|all| all.contains(&key.as_str().into())),
            );
        }
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(repository_root().join("docs/level-format.md"), &wanted).unwrap();
    } else {
        assert!(
            wanted == written,
            "docs/level-format.md is out of date; run this test with UPDATE_DOCS=1"
        );
    }
}
