//! Undo and redo for a text. Each step stores only the part of the text that changed.

/// The undo and redo stacks. `State` is anything that is restored along with the text, such as a
/// selection.
#[derive(Default)]
pub struct History<State> {
    undo_stack: Vec<Patch<State>>,
    redo_stack: Vec<Patch<State>>,
}

/// A change that turns one version of the text into the version before or after it.
struct Patch<State> {
    /// The bytes to replace.
    range: std::ops::Range<usize>,
    replacement: String,
    /// The state that belongs with the patched text.
    state: State,
}

impl<State> Patch<State> {
    /// Restores this patch's state, and returns the patched text with the patch that reverses it.
    fn apply(self, text: &str, state: &mut State) -> (String, Self) {
        let Self { range, replacement, state: restored_state } = self;
        let patched = [&text[..range.start], &replacement, &text[range.end..]].concat();
        let inverse = Self {
            range: range.start..range.start + replacement.len(),
            replacement: text[range].to_owned(),
            state: std::mem::replace(state, restored_state),
        };
        (patched, inverse)
    }
}

impl<State> History<State> {
    /// Adds an undo step for the change from `old` to `new`, unless they are the same.
    pub fn record(&mut self, old: &str, new: &str, old_state: State) {
        if old == new {
            return;
        }
        let prefix = matching_bytes(old.chars(), new.chars());
        let suffix = matching_bytes(old[prefix..].chars().rev(), new[prefix..].chars().rev());
        self.undo_stack.push(Patch {
            range: prefix..new.len() - suffix,
            replacement: old[prefix..old.len() - suffix].to_owned(),
            state: old_state,
        });
        self.redo_stack.clear();
    }

    /// Returns the version before `text` and restores its state, if there is one.
    pub fn undo(&mut self, text: &str, state: &mut State) -> Option<String> {
        let (text, inverse) = self.undo_stack.pop()?.apply(text, state);
        self.redo_stack.push(inverse);
        Some(text)
    }

    /// Returns the version after `text` and restores its state, if there is one.
    pub fn redo(&mut self, text: &str, state: &mut State) -> Option<String> {
        let (text, inverse) = self.redo_stack.pop()?.apply(text, state);
        self.undo_stack.push(inverse);
        Some(text)
    }

    pub fn can_undo(&self) -> bool {
        !self.undo_stack.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo_stack.is_empty()
    }
}

/// The length in bytes of the characters that two sequences share before they first differ.
fn matching_bytes(first: impl Iterator<Item = char>, second: impl Iterator<Item = char>) -> usize {
    first.zip(second).take_while(|(a, b)| a == b).map(|(character, _)| character.len_utf8()).sum()
}
