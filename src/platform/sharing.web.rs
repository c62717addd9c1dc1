//! Passes links and files out of a browser. `sharing.rs` describes each item.

use super::page::{self, TextTarget};

pub const DOWNLOAD: Option<fn(&str, &[u8])> = Some(page::download);

pub fn page_address() -> Option<String> {
    Some(page::address())
}

pub fn copy_link(link: &str) {
    page::show(TextTarget::Clipboard, link);
}

pub fn pasted_text() -> Option<String> {
    None
}
