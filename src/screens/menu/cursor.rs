//! The selection and the scroll position in a menu's page.

/// The highlight closes its distance to the selected row at this rate, per second.
const HIGHLIGHT_FOLLOW_RATE: f32 = 24.0;

/// Rows are counted from the top of the page.
#[derive(Clone, Copy)]
pub struct MenuCursor {
    pub selected: usize,
    /// How many rows have been scrolled out of sight. A finger can leave this between two rows.
    pub scroll: f32,
    /// Where the highlight is drawn. It glides towards `selected`, so it can be between rows.
    pub highlight_row: f32,
    /// Whether a finger is scrolling the list, which then does not follow the selection.
    pub is_touched: bool,
}

impl MenuCursor {
    pub fn at(row: usize) -> Self {
        Self { selected: row, scroll: 0.0, highlight_row: row as f32, is_touched: false }
    }

    /// Scrolls just far enough to show the selected row, and moves the highlight towards it.
    pub fn follow_selection(&mut self, visible_rows: f32, row_count: usize, seconds: f64) {
        let selected = self.selected as f32;
        if !self.is_touched {
            self.scroll = self.scroll.max(selected + 1.0 - visible_rows).min(selected);
        }
        self.scroll = self.scroll.min(row_count as f32 - visible_rows).max(0.0);

        let blend = (seconds as f32 * HIGHLIGHT_FOLLOW_RATE).min(1.0);
        self.highlight_row += (selected - self.highlight_row) * blend;
    }
}
