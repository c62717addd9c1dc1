//! The effects and their parameters, as `shaders/effects.toml` declares them. Materials, sliders,
//! level validation, the schema and the docs all follow from that one declaration.

pub mod param;

use glam::{Vec2, Vec3};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::format::{Color, Located, LookTable, choice};
use super::reader::{self, DiagnosticReport, Problems, SourceFile, Span};
use super::{Look, ParameterValue};

/// The entry that holds the globals. It is not an effect.
pub const GLOBALS_ID: &str = "global";

choice! {
    pub enum ParameterType {
        Number,
        Vec2,
        Vec3,
        Color,
        Name,
    }
}

choice! {
    pub enum ParameterScope {
        /// A uniform, the same for all that a material draws.
        Material,
        /// Carried by each object's vertices. The declared value is the gallery's.
        Instance,
        /// Read by the game to build or order what it draws.
        Scene,
        /// Arranges the gallery's exhibit, and is no part of a look.
        Exhibit,
        /// A uniform that any shader may read.
        Global,
        /// A global that the game sets each frame, and a look cannot.
        Driven,
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct EffectTable {
    about: String,
    job: String,
    #[serde(default)]
    #[schemars(with = "std::collections::BTreeMap<String, ParameterTable>")]
    param: IndexMap<String, ParameterTable>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ParameterTable {
    #[serde(default, rename = "type")]
    kind: ParameterType,
    #[serde(default)]
    scope: ParameterScope,
    #[schemars(with = "serde_json::Value")]
    default: Located<toml::Value>,
    /// A value that turns the effect off, for the gallery's comparison.
    #[schemars(with = "Option<serde_json::Value>")]
    #[serde(default)]
    off: Option<toml::Value>,
    range: Option<[f64; 2]>,
    /// The names allowed. A name with none is a palette's or a preset's, as the parameter is called.
    #[serde(default)]
    choices: Vec<String>,
    about: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct EffectParameter {
    pub name: String,
    /// Its name in shaders and in a [`Look`].
    #[serde(rename = "uniform")]
    pub key: String,
    #[serde(rename = "type")]
    pub kind: ParameterType,
    pub scope: ParameterScope,
    #[serde(rename = "default")]
    pub written_default: toml::Value,
    #[serde(skip)]
    pub default: ParameterValue,
    #[serde(skip)]
    pub off: Option<ParameterValue>,
    #[serde(skip)]
    pub span: Span,
    pub range: [f64; 2],
    pub choices: Vec<String>,
    pub about: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct ShaderEffect {
    pub id: String,
    pub about: String,
    pub job: String,
    pub parameters: Vec<EffectParameter>,
}

#[derive(Clone, Debug, Default)]
pub struct ShaderEffects(IndexMap<String, ShaderEffect>);

impl ShaderEffects {
    pub fn read(source: &SourceFile) -> Result<Self, DiagnosticReport> {
        let schema =
            reader::schema_of::<std::collections::BTreeMap<String, EffectTable>>(&json!({}));
        reader::read_file(source, &schema, |tables: IndexMap<String, EffectTable>, problems| {
            let effects = tables.into_iter().map(|(id, table)| {
                let parameters = table
                    .param
                    .into_iter()
                    .filter_map(|(name, table)| EffectParameter::new(&id, name, table, problems))
                    .collect();
                (id.clone(), ShaderEffect { id, about: table.about, job: table.job, parameters })
            });
            let effects = Self(effects.collect());
            // A parameter with a bad default is left out, and has an error of its own.
            if !problems.has_errors() {
                param::check_declared(&effects, problems);
            }
            effects
        })
    }

    /// The effects, and last the globals.
    pub fn iter(&self) -> impl Iterator<Item = &ShaderEffect> {
        self.0.values()
    }

    pub fn get(&self, id: &str) -> Option<&ShaderEffect> {
        self.0.get(id)
    }

    pub fn parameters(&self) -> impl Iterator<Item = &EffectParameter> {
        self.iter().flat_map(|effect| &effect.parameters)
    }

    pub fn parameter_by_key(&self, key: &str) -> Option<&EffectParameter> {
        self.parameters().find(|parameter| parameter.key == key)
    }

    pub fn default_look(&self) -> Look {
        let mut look = Look::default();
        for parameter in
            self.parameters().filter(|parameter| parameter.scope != ParameterScope::Driven)
        {
            look.set(&parameter.key, parameter.default.clone());
        }
        look
    }

    /// The schema of a `[look]` table.
    pub fn look_schema(&self) -> serde_json::Value {
        let table = |properties: serde_json::Map<_, _>| json!({ "type": "object", "properties": properties, "additionalProperties": false });
        let effects = self.iter().map(|effect| {
            let settable =
                effect.parameters.iter().filter(|parameter| parameter.is_settable_in_look());
            let mut schema = table(
                settable.map(|parameter| (parameter.name.clone(), parameter.schema())).collect(),
            );
            schema["description"] = effect.about.as_str().into();
            (effect.id.clone(), schema)
        });
        table(effects.collect())
    }

    /// The changes that a `[look]` table makes, once it conforms to [`Self::look_schema`].
    pub fn look_from_table(&self, table: &LookTable) -> Look {
        let mut look = Look::default();
        for (id, values) in &table.0 {
            for parameter in self.get(id).into_iter().flat_map(|effect| &effect.parameters) {
                if let Some(value) =
                    values.get(&parameter.name).and_then(|value| parameter.kind.read(value))
                {
                    look.set(&parameter.key, value);
                }
            }
        }
        look
    }
}

impl ParameterType {
    fn read(self, written: &toml::Value) -> Option<ParameterValue> {
        let written = written.clone();
        Some(match self {
            Self::Number => ParameterValue::Number(written.try_into().ok()?),
            Self::Vec2 => ParameterValue::Vec2(Vec2::from_array(written.try_into().ok()?)),
            Self::Vec3 => ParameterValue::Vec3(Vec3::from_array(written.try_into().ok()?)),
            Self::Color => ParameterValue::Vec3(written.try_into::<Color>().ok()?.0),
            Self::Name => ParameterValue::Name(written.as_str()?.to_lowercase().into()),
        })
    }
}

impl EffectParameter {
    fn new(
        effect: &str,
        name: String,
        table: ParameterTable,
        problems: &mut Problems,
    ) -> Option<Self> {
        let range = table.range.unwrap_or([0.0, 1.0]);
        let default = table.kind.read(&table.default).filter(|value| is_within(value, range));
        if default.is_none() {
            let help =
                "give a value of the parameter's `type`, within its `range` (0 to 1 if left out)";
            problems.error(table.default.span, format!("`{name}` cannot have this default"), help);
        }
        Some(Self {
            key: parameter_key(effect, &name),
            name,
            kind: table.kind,
            scope: if effect == GLOBALS_ID && table.scope == ParameterScope::Material {
                ParameterScope::Global
            } else {
                table.scope
            },
            off: table.off.and_then(|off| table.kind.read(&off)),
            span: table.default.span,
            written_default: table.default.value,
            default: default?,
            range,
            choices: table.choices,
            about: table.about,
        })
    }

    pub fn is_settable_in_look(&self) -> bool {
        !matches!(self.scope, ParameterScope::Driven | ParameterScope::Exhibit)
    }

    /// Reads a value as it is typed on the command line: `0.5`, `1,0`, `#ff2bd6` or a name.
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
        let [least, most] = self.range;
        value.filter(|value| is_within(value, self.range)).ok_or_else(|| match self.kind {
            ParameterType::Color => "a colour as #rrggbb".to_owned(),
            ParameterType::Vec2 => format!("two numbers from {least} to {most}, as a,b"),
            ParameterType::Vec3 => format!("three numbers from {least} to {most}, as a,b,c"),
            ParameterType::Number | ParameterType::Name => {
                format!("a number from {least} to {most}")
            }
        })
    }

    fn schema(&self) -> serde_json::Value {
        let number =
            json!({ "type": "number", "minimum": self.range[0], "maximum": self.range[1] });
        let list = |length: u32| json!({ "type": "array", "items": number, "minItems": length, "maxItems": length });
        let mut schema = match self.kind {
            ParameterType::Number => number.clone(),
            ParameterType::Vec2 => list(2),
            ParameterType::Vec3 => list(3),
            ParameterType::Color => Color::json_schema(&mut Default::default()).to_value(),
            ParameterType::Name if self.choices.is_empty() => {
                json!({ "type": "string", "minLength": 1, "maxLength": 64 })
            }
            ParameterType::Name => json!({ "type": "string", "enum": self.choices }),
        };
        schema["description"] = self.about.as_str().into();
        schema["default"] = json!(self.written_default);
        schema
    }
}

fn is_within(value: &ParameterValue, [least, most]: [f64; 2]) -> bool {
    value.components().iter().all(|number| (least as f32..=most as f32).contains(number))
}

/// The effect's id and the parameter's name joined, with a shared word written once:
/// `bloom` and `strength` give `bloom_strength`, `hit-flash` and `flash_color` give `hit_flash_color`.
fn parameter_key(effect: &str, name: &str) -> String {
    let last_word = effect.rsplit('-').next().unwrap_or(effect);
    let rest = name.strip_prefix(&format!("{last_word}_")).unwrap_or(name);
    format!("{}_{rest}", effect.replace('-', "_"))
}
