//! The bar above the view that chooses what a branching level shows: a switch for each flag, and a
//! button for each phase of the boss.

use egui_macroquad::egui::{self, RichText, Ui};

use super::Editor;
use super::painting::flag_color;
use crate::editor::{Branch, Draft, FlagRole, ObjectInstance, ObjectKind, phase_path};
use crate::screens::panels::MUTED;
use crate::sim::StartPoint;

const BAR_HEIGHT: f32 = 28.0;
/// No more objects than this are listed for each role of a flag.
pub const MAX_LISTED_USES: usize = 8;

impl Editor {
    /// Shows the bar, unless the level has neither flags nor a boss.
    pub(super) fn show_branch_bar(&mut self, context: &egui::Context) {
        self.hovered_flag = None;
        let draft = self.session.draft.clone();
        let has_flags = !draft.level.flags.is_empty();
        if !has_flags && draft.phase.is_none() {
            return;
        }
        egui::TopBottomPanel::top("branch").exact_height(BAR_HEIGHT).show(context, |ui| {
            egui::ScrollArea::horizontal().show(ui, |ui| {
                ui.horizontal_centered(|ui| {
                    self.show_phase_buttons(ui, &draft);
                    if has_flags && draft.phase.is_some() {
                        ui.separator();
                    }
                    if has_flags {
                        self.show_flag_switches(ui, &draft);
                    }
                });
            });
        });
    }

    fn show_phase_buttons(&mut self, ui: &mut Ui, draft: &Draft) {
        let (Some(boss), Some(shown)) = (&draft.level.boss, draft.phase) else { return };
        ui.label(RichText::new("Boss phase").color(MUTED));
        for (index, phase) in boss.phases.iter().enumerate() {
            let button =
                ui.selectable_label(index == shown.stance.phase_index, format!("{}", index + 1));
            let tooltip = phase.text.as_deref().unwrap_or("Show this phase at the level's end");
            if button.on_hover_text(tooltip).clicked() {
                self.select([phase_path(index)]);
                if self.cursor_beat < shown.delay_beats {
                    self.seek(shown.delay_beats);
                }
            }
        }
    }

    fn show_flag_switches(&mut self, ui: &mut Ui, draft: &Draft) {
        ui.label(RichText::new("Flags").color(MUTED));
        for (flag, name) in draft.level.flags.iter().enumerate() {
            let mut is_set = draft.branch.flags.contains(name);
            let switch = ui.checkbox(&mut is_set, RichText::new(name).color(flag_color(flag)));
            if switch.hovered() {
                self.hovered_flag = Some(flag);
            }
            if switch.on_hover_ui(|ui| show_flag_tooltip(ui, draft, flag)).changed() {
                let flags = &draft.branch.flags ^ &[name.clone()].into();
                self.session.set_branch(Branch { flags, ..draft.branch.clone() });
            }
        }
    }

    /// A start at `beat` on the solver's route, with the chosen flags and boss phase.
    pub(super) fn start_point_at(&self, beat: f64) -> StartPoint {
        let draft = &self.session.draft;
        StartPoint {
            flags: draft.branch.flags_in(&draft.level),
            boss_phase: draft.phase.map_or(0, |phase| phase.stance.phase_index),
            ..self.solver.start_on_route(&draft.level, beat)
        }
    }
}

fn show_flag_tooltip(ui: &mut Ui, draft: &Draft, flag: usize) {
    for role in FlagRole::ALL {
        for instance in role.instances(draft, flag).take(MAX_LISTED_USES) {
            ui.label(describe_flag_use(draft, role, instance));
        }
    }
}

/// Says what an object has to do with a flag, such as "Set by enemy at beat 90".
pub fn describe_flag_use(draft: &Draft, role: FlagRole, instance: &ObjectInstance) -> String {
    let verb = match role {
        FlagRole::Sets => "Set by",
        FlagRole::When => "Brings",
        FlagRole::Unless => "Takes away",
    };
    let table = instance.top_level_table();
    let noun = match draft.value(&table.key("pattern")).as_str() {
        Some(pattern) => format!("pattern “{pattern}”"),
        None => ObjectKind::from_path(table).map_or("", ObjectKind::key).replace('_', " "),
    };
    format!("{verb} {noun} at beat {}", (instance.placement.beat * 100.0).round() / 100.0)
}
