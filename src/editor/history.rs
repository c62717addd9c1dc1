//! Undo and redo. A step keeps only the part of the text that changed.

#[derive(Default)]
pub struct History<S> {
    done: Vec<Change<S>>,
    undone: Vec<Change<S>>,
}

/// Puts `text` in place of `length` bytes, and brings back the `state` that went with it.
struct Change<S> {
    at: usize,
    length: usize,
    text: String,
    state: S,
}

impl<S> Change<S> {
    /// The text after it, and the change that takes it back.
    fn make(self, text: &str, state: &mut S) -> (String, Self) {
        let (before, old, after) =
            (&text[..self.at], &text[self.at..][..self.length], &text[self.at + self.length..]);
        let state = std::mem::replace(state, self.state);
        (
            [before, &self.text, after].concat(),
            Self { at: self.at, length: self.text.len(), text: old.to_owned(), state },
        )
    }
}

impl<S> History<S> {
    /// `state` is what went with the `old` text.
    pub fn record(&mut self, old: &str, new: &str, state: S) {
        if old == new {
            return;
        }
        let same = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
            pairs.take_while(|(a, b)| a == b).map(|(letter, _)| letter.len_utf8()).sum()
        };
        let at = same(&mut old.chars().zip(new.chars()));
        let tail = same(&mut old[at..].chars().rev().zip(new[at..].chars().rev()));
        self.done.push(Change {
            at,
            length: new.len() - at - tail,
            text: old[at..old.len() - tail].to_owned(),
            state,
        });
        self.undone.clear();
    }

    pub fn undo(&mut self, text: &str, state: &mut S) -> Option<String> {
        let (text, back) = self.done.pop()?.make(text, state);
        self.undone.push(back);
        Some(text)
    }

    pub fn redo(&mut self, text: &str, state: &mut S) -> Option<String> {
        let (text, back) = self.undone.pop()?.make(text, state);
        self.done.push(back);
        Some(text)
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }
}
