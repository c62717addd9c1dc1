//! The widget for choosing a model: a button that opens a grid of pictures, with a search field.

use std::sync::Arc;

use egui_macroquad::egui::{
    self, Align2, FontId, Key, Rect, Sense, TextureHandle, Ui, Vec2, pos2, vec2,
};

use crate::content::model::Model;
use crate::editor::Draft;
use crate::render::model_thumbnail;
use crate::screens::panels::{ICE, MUTED, TEXT};

const COLUMN_COUNT: usize = 5;
const PICTURE_SIDE: f32 = 84.0;
const TILE_SIZE: Vec2 = vec2(104.0, PICTURE_SIDE + 22.0);
const MAX_GRID_HEIGHT: f32 = 3.4 * TILE_SIZE.y;
/// A longer name is shown by its end, which is the part that tells models of one stage apart.
const MAX_LABEL_CHARS: usize = 18;

/// A picture, and the model that it was drawn from. A model's file can be saved again.
#[derive(Clone)]
struct Thumbnail(Arc<Model>, TextureHandle);

/// Returns the model that the designer has just chosen, if they have.
pub fn show_model_picker(
    ui: &mut Ui,
    draft: &Draft,
    current: Option<&str>,
    choices: &[String],
    width: f32,
) -> Option<String> {
    let button = egui::Button::new(current.unwrap_or("not set")).truncate();
    let button = ui.add_sized(vec2(width, ui.spacing().interact_size.y), button);
    let popup_id = ui.id().with("models");
    if button.clicked() {
        ui.memory_mut(|memory| memory.toggle_popup(popup_id));
        ui.data_mut(|data| data.remove::<String>(popup_id));
    }

    let closing = egui::PopupCloseBehavior::CloseOnClickOutside;
    let chosen = egui::popup_below_widget(ui, popup_id, &button, closing, |ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 4.0);
        ui.set_width(COLUMN_COUNT as f32 * TILE_SIZE.x + ui.spacing().scroll.bar_width);
        let mut search: String = ui.data(|data| data.get_temp(popup_id)).unwrap_or_default();
        let field = egui::TextEdit::singleline(&mut search)
            .hint_text("Search")
            .desired_width(f32::INFINITY);
        ui.add(field).request_focus();
        let found = Vec::from_iter(choices.iter().filter(|name| matches_search(name, &search)));
        ui.data_mut(|data| data.insert_temp(popup_id, search));

        let by_enter = found.first().copied().filter(|_| ui.input(|it| it.key_pressed(Key::Enter)));
        show_grid(ui, draft, &found, current).or(by_enter).cloned()
    });
    chosen.flatten().inspect(|_| ui.memory_mut(egui::Memory::close_popup))
}

/// Whether a name has every word of the search, in any order and letter case.
fn matches_search(name: &str, search: &str) -> bool {
    search.to_lowercase().split_whitespace().all(|word| name.to_lowercase().contains(word))
}

fn show_grid<'a>(
    ui: &mut Ui,
    draft: &Draft,
    names: &[&'a String],
    current: Option<&str>,
) -> Option<&'a String> {
    if names.is_empty() {
        ui.colored_label(MUTED, "No model has that in its name.");
    }
    let mut chosen = None;
    let row_count = names.len().div_ceil(COLUMN_COUNT);
    let area = egui::ScrollArea::vertical()
        .max_height(MAX_GRID_HEIGHT)
        .min_scrolled_height(MAX_GRID_HEIGHT);
    // Only the rows in sight are laid out, so a picture is drawn when it is first scrolled to.
    area.auto_shrink([false, true]).show_rows(ui, TILE_SIZE.y, row_count, |ui, rows| {
        for row in names.chunks(COLUMN_COUNT).skip(rows.start).take(rows.len()) {
            ui.horizontal(|ui| {
                for name in row {
                    let is_current = current.is_some_and(|it| it.eq_ignore_ascii_case(name));
                    if show_tile(ui, draft, name, is_current).clicked() {
                        chosen = Some(*name);
                    }
                }
            });
        }
    });
    chosen
}

fn show_tile(ui: &mut Ui, draft: &Draft, name: &str, is_current: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(TILE_SIZE, Sense::click());
    if is_current || response.hovered() {
        let fill = ui.style().interact_selectable(&response, is_current).bg_fill;
        ui.painter().rect_filled(rect.shrink(1.0), 4.0, fill.gamma_multiply(0.5));
    }
    if let Some(picture) = picture_of(ui.ctx(), draft, name) {
        let center = rect.center_top() + vec2(0.0, PICTURE_SIDE / 2.0 + 2.0);
        let place = Rect::from_center_size(center, Vec2::splat(PICTURE_SIDE));
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(picture.id(), place, whole, egui::Color32::WHITE);
    }

    let extra_chars = name.chars().count().saturating_sub(MAX_LABEL_CHARS);
    let ellipsis = if extra_chars > 0 { "…" } else { "" };
    let label = format!("{ellipsis}{}", String::from_iter(name.chars().skip(extra_chars)));
    let color = if name.contains('.') { ICE } else { TEXT };
    let baseline = rect.center_bottom() - vec2(0.0, 3.0);
    ui.painter().text(baseline, Align2::CENTER_BOTTOM, label, FontId::proportional(11.0), color);
    response.on_hover_text(name)
}

/// Returns `None` for a file that is not a valid model.
fn picture_of(context: &egui::Context, draft: &Draft, name: &str) -> Option<TextureHandle> {
    let id = egui::Id::new(("model picture", name));
    let in_level = draft.level.models.get(&name.to_lowercase());
    let is_current = |cached: &Option<Thumbnail>| match (cached, in_level) {
        (Some(Thumbnail(drawn, _)), Some(model)) => Arc::ptr_eq(drawn, model) || drawn == model,
        (None, Some(_)) => false,
        (_, None) => true,
    };
    let cached = context.data(|data| data.get_temp::<Option<Thumbnail>>(id)).filter(is_current);
    let thumbnail = cached.unwrap_or_else(|| {
        let model = in_level.cloned().or_else(|| draft.load_model(name))?;
        let palettes = &draft.library.palettes;
        let side = (PICTURE_SIDE * context.pixels_per_point()) as u32;
        let pixels = model_thumbnail(&model, &palettes[palettes.builtin_index("ice")], side);
        let image = egui::ColorImage::from_rgba_premultiplied([side as usize; 2], &pixels);
        Some(Thumbnail(model, context.load_texture(name, image, egui::TextureOptions::LINEAR)))
    });
    context.data_mut(|data| data.insert_temp(id, thumbnail.clone()));
    thumbnail.map(|Thumbnail(_, texture)| texture)
}
