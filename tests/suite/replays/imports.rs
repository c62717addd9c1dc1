//! Imports run one way: content, then the rules, then whatever shows or drives them.

use super::*;

const OUTSIDE_WORLD: [&str; 7] =
    ["macroquad", "kira", "std::fs", "std::time", "std::env", "std::thread", "rayon"];

/// A folder of `src/`, the others that it may use, and whether it is kept from the outside world.
const LAYERS: [(&str, &[&str], bool); 8] = [
    ("content", &[], true),
    ("sim", &["content"], true),
    ("pilot", &["content", "sim"], true),
    ("view", &["content", "sim"], true),
    ("replay", &["content", "sim", "storage", "failure"], true),
    ("editor", &["content", "sim", "pilot", "storage"], false),
    ("audio", &["content", "sim", "failure", "platform"], false),
    ("render", &["content", "sim", "view"], false),
];

#[test]
fn imports_run_one_way() {
    for (folder, allowed, is_pure) in LAYERS {
        for entry in walkdir::WalkDir::new(repository_root().join("src").join(folder)) {
            let path = entry.unwrap().into_path();
            let inside = path.strip_prefix(repository_root()).unwrap().to_str().unwrap();
            if !inside.ends_with(".rs") || inside.contains("tests") {
                continue;
            }
            let text = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
                let used =
                    line.split("crate::").skip(1).filter_map(|path| path.split([':', ';']).next());
                let is_upward =
                    used.into_iter().any(|used| used != folder && !allowed.contains(&used));
                let reaches_out = is_pure && OUTSIDE_WORLD.iter().any(|name| line.contains(name));
                assert!(!is_upward && !reaches_out, "{inside}: {line}");
            }
        }
    }
}
