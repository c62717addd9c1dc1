//! A page gets no signals. It saves whenever it is hidden instead, in `app/browser.rs`.

pub struct TerminationSignal;

impl TerminationSignal {
    pub fn catch() -> Self {
        Self
    }

    pub fn was_received(&self) -> bool {
        false
    }

    pub fn reraise(&self) {}
}
