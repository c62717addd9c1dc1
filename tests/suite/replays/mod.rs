//! `sim`, `replay`, `smoke`, scenario files and the API, as someone testing levels meets them.

mod api;
mod docs;
mod imports;
mod scenarios;
mod smoke;
mod verify;

use crate::support::{Sandbox, repository_root};

/// One swap clears it without a hit.
const GATE: &str =
    "name = 'Gate'\nlength = 12\n\n[[obstacle]]\nbeat = 6\nwidth = 24\nteam = 'ember'\n";

fn desk_with_gate() -> Sandbox {
    let desk = Sandbox::new();
    desk.write("gate.toml", GATE);
    desk
}

/// A path in the repository, as an argument.
fn quoted(path: &str) -> String {
    shlex::try_quote(repository_root().join(path).to_str().unwrap()).unwrap().into_owned()
}
