//! Drives the game's menus by the labels of their rows, so that a test still passes when rows are
//! added or moved. Labels match in any case.

use super::GameWindow;

/// How far the pointer moves at a time while it looks for a row, as a fraction of the window's
/// height. This is less than the height of a row.
const POINTER_STEP: f64 = 1.0 / 24.0;
/// How far across the window the pointer looks for a row. Rows cover this in a 4:3 or wider window.
const ROW_COLUMN: f64 = 0.1;

impl GameWindow<'_> {
    /// Presses Down until the row with `label` is selected.
    #[track_caller]
    pub fn select_row(&mut self, label: &str) {
        let mut rows_seen = Vec::new();
        loop {
            let summary = self.screen_summary();
            if has_selected_row(&summary, label) {
                return;
            }
            assert!(!rows_seen.contains(&summary), "no row `{label}` among {rows_seen:#?}");
            rows_seen.push(summary);
            self.xdotool("key Down");
        }
    }

    /// Selects and confirms a row for each of `labels` in turn, as in `["Options", "Sound"]`.
    #[track_caller]
    pub fn choose_rows(&mut self, labels: &[&str]) {
        for label in labels {
            self.select_row(label);
            self.xdotool("key Return");
        }
    }

    /// Moves the pointer down the menu until it is over the row with `label`, and returns its y
    /// coordinate there, in pixels from the top of the window.
    #[track_caller]
    pub fn hover_over_row(&mut self, label: &str) -> u32 {
        let (width, height) = self.screenshot().dimensions();
        let x = (f64::from(width) * ROW_COLUMN) as u32;
        let one_pass = (0..height).step_by((f64::from(height) * POINTER_STEP) as usize);

        // Only a change of selection shows that the pointer is on a row. So a row that is selected
        // to begin with may be found only in a second pass.
        let mut was_selected = has_selected_row(&self.screen_summary(), label);
        for y in one_pass.clone().chain(one_pass) {
            self.move_pointer(x, y);
            let is_selected = has_selected_row(&self.screen_summary(), label);
            if is_selected && !was_selected {
                return y;
            }
            was_selected = is_selected;
        }
        panic!("the pointer found no row `{label}`");
    }

    #[track_caller]
    pub fn click_row(&mut self, label: &str) {
        self.hover_over_row(label);
        self.xdotool("click 1");
    }

    /// Moves the pointer to a position in pixels from the window's top left corner.
    #[track_caller]
    pub fn move_pointer(&self, x: u32, y: u32) {
        self.xdotool(&format!("mousemove --window {} {x} {y}", self.id));
    }
}

/// A menu's summary is "TITLE: LABEL", followed by a space and the row's value if it has one.
fn has_selected_row(summary: &str, label: &str) -> bool {
    let Some((_title, row)) = summary.split_once(": ") else { return false };
    let label = label.to_uppercase();
    row == label || row.starts_with(&format!("{label} "))
}
