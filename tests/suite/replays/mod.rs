//! Tests of the tools for testing levels: `sim`, `replay`, `smoke`, scenario files and the Rust
//! API.

mod api;
mod docs;
mod events;
mod mid_run;
mod recorded_scenarios;
mod report_page;
mod scenarios;
mod smoke;
mod verify;

use crate::support::{Sandbox, repository_root};

/// A level with one ember wall across the corridor. One swap clears it without a hit.
const GATE_LEVEL: &str =
    "name = 'Gate'\nlength = 12\n\n[[obstacle]]\nbeat = 6\nwidth = 24\nteam = 'ember'\n";

/// A sandbox that holds [`GATE_LEVEL`] as `gate.toml`.
fn sandbox_with_gate() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("gate.toml", GATE_LEVEL);
    sandbox
}

/// The absolute path of a file in the repository, quoted for use in a command line.
fn quoted_repository_path(path: &str) -> String {
    shlex::try_quote(repository_root().join(path).to_str().unwrap()).unwrap().into_owned()
}
