//! The declaration of one parameter of a shader effect: its type, scope, default and range. It
//! decides how the parameter's values are read from TOML and from the command line.

use glam::{Vec2, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::{GLOBALS_ID, SURFACE_SHADER_ID};
use crate::content::ParameterValue;
use crate::content::format::{Color, Located, choice};
use crate::content::reader::{Problems, Span, describe_expected};

/// The minimum and maximum of a parameter that declares no `range`.
const DEFAULT_RANGE: [f64; 2] = [0.0, 1.0];
/// The most characters that a file may use for the name of a palette or a preset.
const MAX_NAME_LENGTH: u32 = 64;

choice! {
    /// The type of a parameter's value. A `Name` chooses something by name, such as a palette.
    pub enum ParameterType {
        Number,
        Vec2,
        Vec3,
        Color,
        Name,
    }
}

choice! {
    /// Where a parameter's value comes from, and what reads it.
    pub enum ParameterScope {
        /// The value is a uniform, so it is the same for everything that a material draws.
        Material,
        /// Each object has its own value, which reaches the shader in the object's vertices.
        Instance,
        /// The game's code reads the value, to decide what to draw and in what order.
        Scene,
        /// The value only sets up the effect's demonstration scene in the gallery. Levels and
        /// themes cannot set it.
        Exhibit,
        /// The value is a uniform that any shader may read.
        Global,
        /// The value is a global uniform that the game computes in each frame, such as the time.
        /// Levels and themes cannot set it.
        Driven,
    }
}

/// One parameter as it is written in `effects.toml`. See [`EffectParameter`] for what the keys
/// mean.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ParameterTable {
    #[serde(default, rename = "type")]
    kind: ParameterType,
    #[serde(default)]
    scope: ParameterScope,
    #[schemars(with = "Json")]
    default: Located<toml::Value>,
    #[schemars(with = "Option<Json>")]
    #[serde(default)]
    off: Option<toml::Value>,
    range: Option<[f64; 2]>,
    #[serde(default)]
    choices: Vec<String>,
    about: String,
}

/// A parameter's checked declaration. `shaders list --json` prints the fields that are serialized.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EffectParameter {
    /// The name within its effect, such as `strength`. Levels and themes use this name.
    pub name: String,
    /// The name among all effects, such as `bloom_strength`. Shaders use it for the uniform, and a
    /// [`crate::content::Look`] uses it as the key.
    #[serde(rename = "uniform")]
    pub key: String,
    #[serde(rename = "type")]
    pub kind: ParameterType,
    pub scope: ParameterScope,
    /// The default as the file writes it, which is the form to show to a user.
    #[serde(rename = "default")]
    pub written_default: toml::Value,
    #[serde(skip)]
    pub default: ParameterValue,
    /// The value that turns the effect off, which the gallery uses for its comparison.
    #[serde(skip)]
    pub off: Option<ParameterValue>,
    /// Where the default is written in `effects.toml`. Errors about the parameter point there.
    #[serde(skip)]
    pub span: Span,
    /// The minimum and the maximum of each of the value's components.
    pub range: [f64; 2],
    /// The values that a parameter of the `Name` type allows. This is empty for a parameter called
    /// `palette` or `preset`, whose choices come from the asset library.
    pub choices: Vec<String>,
    /// A description for the docs, the schema and the gallery's tooltip.
    pub about: String,
}

impl ParameterType {
    /// Converts a TOML value to this type, or returns `None` if it does not have the right form.
    pub(super) fn value_from_toml(self, toml_value: &toml::Value) -> Option<ParameterValue> {
        let toml_value = toml_value.clone();
        Some(match self {
            Self::Number => ParameterValue::Number(toml_value.try_into().ok()?),
            Self::Vec2 => ParameterValue::Vec2(Vec2::from_array(toml_value.try_into().ok()?)),
            Self::Vec3 => ParameterValue::Vec3(Vec3::from_array(toml_value.try_into().ok()?)),
            Self::Color => ParameterValue::Vec3(toml_value.try_into::<Color>().ok()?.0),
            Self::Name => ParameterValue::Name(toml_value.as_str()?.to_lowercase().into()),
        })
    }
}

impl EffectParameter {
    /// Reports an error and returns `None` if the default has the wrong type or is out of range.
    pub(super) fn from_table(
        effect_id: &str,
        name: String,
        table: ParameterTable,
        problems: &mut Problems,
    ) -> Option<Self> {
        let range = table.range.unwrap_or(DEFAULT_RANGE);
        let default = table.kind.value_from_toml(&table.default);
        let Some(default) = default.filter(|value| is_in_range(value, range)) else {
            let help =
                "give a value of the parameter's `type`, within its `range` (0 to 1 if left out)";
            problems.error(table.default.span, format!("`{name}` cannot have this default"), help);
            return None;
        };
        // `Material` is the default scope, but among the globals the default is `Global`.
        let scope = match table.scope {
            ParameterScope::Material if effect_id == GLOBALS_ID => ParameterScope::Global,
            scope => scope,
        };
        Some(Self {
            key: parameter_key(effect_id, &name),
            name,
            kind: table.kind,
            scope,
            off: table.off.and_then(|off| table.kind.value_from_toml(&off)),
            span: table.default.span,
            written_default: table.default.value,
            default,
            range,
            choices: table.choices,
            about: table.about,
        })
    }

    /// Declares a parameter of a level's own shader, with the components of its default. Returns
    /// `None` if they are out of `range`.
    pub fn of_surface_shader(
        name: &str,
        kind: ParameterType,
        default: &[f64],
        range: [f64; 2],
        about: &str,
    ) -> Option<Self> {
        let written_default = match default {
            [number] => toml::Value::from(*number),
            components => toml::Value::from(components.to_vec()),
        };
        let name = name.to_lowercase();
        Some(Self {
            key: format!("{SURFACE_SHADER_ID}_{name}"),
            name,
            kind,
            scope: ParameterScope::Material,
            default: kind.value_from_toml(&written_default).filter(|it| is_in_range(it, range))?,
            written_default,
            off: None,
            span: Span::default(),
            range,
            choices: Vec::new(),
            about: about.to_owned(),
        })
    }

    /// Reads a value that no schema has checked. The error says what to write instead.
    pub fn read_value(&self, written: &toml::Value) -> Result<ParameterValue, String> {
        let is_well_formed = match written {
            toml::Value::String(text) => Color::from_hex(text).is_some(),
            toml::Value::Array(items) => items.len() == self.default.components().len(),
            _ => true,
        };
        let value = self.kind.value_from_toml(written);
        value
            .filter(|value| is_well_formed && is_in_range(value, self.range))
            .ok_or_else(|| format!("write {}", describe_expected(&self.schema(), &self.name)))
    }

    /// Whether the `[look]` table of a level or a theme may set this parameter.
    pub fn is_settable_in_look(&self) -> bool {
        !matches!(self.scope, ParameterScope::Driven | ParameterScope::Exhibit)
    }

    /// Parses a value as it is typed on the command line: `0.5`, `1,0`, `#ff2bd6` or a name. The
    /// error describes what was expected, as a phrase such as "a number from 0 to 1".
    pub fn parse(&self, text: &str) -> Result<ParameterValue, String> {
        let numbers: Option<Vec<f32>> =
            text.split(',').map(|number| number.trim().parse().ok()).collect();
        let value = match (self.kind, numbers.as_deref()) {
            (ParameterType::Number, Some(&[number])) => Some(ParameterValue::Number(number)),
            (ParameterType::Vec2, Some(&[x, y])) => Some(ParameterValue::Vec2(Vec2::new(x, y))),
            (ParameterType::Vec3 | ParameterType::Color, Some(&[x, y, z])) => {
                Some(ParameterValue::Vec3(Vec3::new(x, y, z)))
            }
            (ParameterType::Color, _) => {
                Color::from_hex(text).map(|color| ParameterValue::Vec3(color.0))
            }
            (ParameterType::Name, _) => Some(ParameterValue::Name(text.to_lowercase().into())),
            _ => None,
        };
        value.filter(|value| is_in_range(value, self.range)).ok_or_else(|| self.expected_syntax())
    }

    fn expected_syntax(&self) -> String {
        let [min, max] = self.range;
        match self.kind {
            ParameterType::Color => "a colour as #rrggbb".to_owned(),
            ParameterType::Vec2 => format!("two numbers from {min} to {max}, as a,b"),
            ParameterType::Vec3 => format!("three numbers from {min} to {max}, as a,b,c"),
            // Any text parses as a name, so only a number can get here.
            ParameterType::Number | ParameterType::Name => format!("a number from {min} to {max}"),
        }
    }

    /// Returns the JSON Schema of this parameter's value in a `[look]` table.
    pub fn schema(&self) -> Json {
        let [min, max] = self.range;
        let number_schema = json!({ "type": "number", "minimum": min, "maximum": max });
        let vector_schema = |length: u32| {
            json!({
                "type": "array",
                "items": number_schema,
                "minItems": length,
                "maxItems": length,
            })
        };
        let mut schema = match self.kind {
            ParameterType::Number => number_schema.clone(),
            ParameterType::Vec2 => vector_schema(2),
            ParameterType::Vec3 => vector_schema(3),
            ParameterType::Color => Color::json_schema(&mut Default::default()).to_value(),
            ParameterType::Name if self.choices.is_empty() => {
                json!({ "type": "string", "minLength": 1, "maxLength": MAX_NAME_LENGTH })
            }
            ParameterType::Name => json!({ "type": "string", "enum": self.choices }),
        };
        schema["description"] = self.about.as_str().into();
        schema["default"] = json!(self.written_default);
        schema
    }
}

fn is_in_range(value: &ParameterValue, [min, max]: [f64; 2]) -> bool {
    value.components().iter().all(|component| (min as f32..=max as f32).contains(component))
}

/// Joins an effect's id and a parameter's name into a GLSL identifier, without repeating a word
/// where they meet. `bloom` and `strength` give `bloom_strength`, and `hit-flash` and `flash_color`
/// give `hit_flash_color`.
fn parameter_key(effect_id: &str, name: &str) -> String {
    let last_word_of_id = effect_id.rsplit('-').next().unwrap_or(effect_id);
    let suffix = name.strip_prefix(&format!("{last_word_of_id}_")).unwrap_or(name);
    format!("{}_{suffix}", effect_id.replace('-', "_"))
}
