//! The shader effects and their parameters, as `shaders/effects.toml` declares them.
//!
//! The renderer's uniforms, the gallery's sliders, the validation of levels, the JSON Schema and
//! the docs are all derived from that one file. A set of values for the parameters is a [`Look`].

mod declaration;
pub mod param;

use std::collections::BTreeMap;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

pub use declaration::{EffectParameter, ParameterScope, ParameterType};

use super::Look;
use super::format::LookTable;
use super::reader::{self, DiagnosticReport, Problems, SourceFile};
use declaration::ParameterTable;

/// The id of the entry that holds the global parameters, which any shader may read. It is declared
/// and stored like an effect, but it draws nothing.
pub const GLOBALS_ID: &str = "global";
/// The table of a look that sets the parameters of a level's own surface shaders.
pub const SURFACE_SHADER_ID: &str = "shader";

/// One effect as it is written in `effects.toml`. See [`ShaderEffect`] for what the keys mean.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct EffectTable {
    about: String,
    job: String,
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, ParameterTable>")]
    param: IndexMap<String, ParameterTable>,
}

/// One effect, such as `bloom` or `hit-flash`. `shaders list --json` prints these fields.
#[derive(Clone, Debug, Serialize)]
pub struct ShaderEffect {
    pub id: String,
    /// A description of what the effect does to the picture.
    pub about: String,
    /// A description of the effect's purpose in the game, such as what it tells the player.
    pub job: String,
    pub parameters: Vec<EffectParameter>,
}

impl ShaderEffect {
    /// Leaves out any parameter whose default is invalid, and reports it to `problems`.
    fn from_table(id: String, table: EffectTable, problems: &mut Problems) -> Self {
        let parameters = table
            .param
            .into_iter()
            .filter_map(|(name, table)| EffectParameter::from_table(&id, name, table, problems))
            .collect();
        Self { id, about: table.about, job: table.job, parameters }
    }

    /// Returns the parameters that a user can adjust in the gallery, which are all but those that
    /// the game computes in each frame.
    pub fn adjustable_parameters(&self) -> impl Iterator<Item = &EffectParameter> {
        self.parameters.iter().filter(|parameter| parameter.scope != ParameterScope::Driven)
    }

    /// Returns the JSON Schema of this effect's table within `[look]`.
    fn look_schema(&self) -> Json {
        let properties = self
            .parameters
            .iter()
            .filter(|parameter| parameter.is_settable_in_look())
            .map(|parameter| (parameter.name.clone(), parameter.schema()));
        let mut schema = table_schema(properties.collect());
        schema["description"] = self.about.as_str().into();
        schema
    }
}

/// Every effect by its id, in the order of the file.
#[derive(Clone, Debug, Default)]
pub struct ShaderEffects(IndexMap<String, ShaderEffect>);

impl ShaderEffects {
    /// Parses `effects.toml`, and checks that it declares every parameter that the code uses.
    pub fn read(source: &SourceFile) -> Result<Self, DiagnosticReport> {
        let schema = reader::schema_of::<BTreeMap<String, EffectTable>>(&json!({}));
        reader::read_file(source, &schema, |tables: IndexMap<String, EffectTable>, problems| {
            let mut effects = Self::default();
            for (id, table) in tables {
                effects.0.insert(id.clone(), ShaderEffect::from_table(id, table, problems));
            }
            // A parameter with an invalid default has been left out and reported already. This
            // check would report it a second time, as missing.
            if !problems.has_errors() {
                param::check_declared(&effects, problems);
            }
            effects
        })
    }

    /// Iterates over the effects, including the entry for the global parameters.
    pub fn iter(&self) -> impl Iterator<Item = &ShaderEffect> {
        self.0.values()
    }

    pub fn get(&self, id: &str) -> Option<&ShaderEffect> {
        self.0.get(id)
    }

    /// Iterates over the parameters of all the effects.
    pub fn parameters(&self) -> impl Iterator<Item = &EffectParameter> {
        self.iter().flat_map(|effect| &effect.parameters)
    }

    pub fn parameter_by_key(&self, key: &str) -> Option<&EffectParameter> {
        self.parameters().find(|parameter| parameter.key == key)
    }

    /// Returns a complete look, in which every adjustable parameter has its declared default.
    pub fn default_look(&self) -> Look {
        let mut look = Look::default();
        for parameter in self.iter().flat_map(ShaderEffect::adjustable_parameters) {
            look.set(&parameter.key, parameter.default.clone());
        }
        look
    }

    /// Returns the JSON Schema of the `[look]` table of a level or a theme.
    pub fn look_schema(&self) -> Json {
        // The shaders declare these parameters, so only the level's loader can check them. They
        // come first, so that the editor shows them above the game's many effects.
        let own = json!({
            "type": "object",
            "description": "The parameters of the level's own surface shaders.",
            "additionalProperties": {},
        });
        let built_in = self.iter().map(|it| (it.id.clone(), it.look_schema()));
        table_schema([(SURFACE_SHADER_ID.to_owned(), own)].into_iter().chain(built_in).collect())
    }

    /// Returns these effects and one more, which has the `parameters` of a surface shader.
    pub fn with_surface_parameters(&self, parameters: &[EffectParameter]) -> Self {
        let (id, parameters) = (SURFACE_SHADER_ID.to_owned(), parameters.to_vec());
        let mut effects = self.clone();
        let effect = ShaderEffect { id, about: String::new(), job: String::new(), parameters };
        effects.0.insert(effect.id.clone(), effect);
        effects
    }

    /// Returns a partial look with the values that a `[look]` table sets. Unknown keys and values
    /// of the wrong type are skipped, because validation with [`Self::look_schema`] reports them.
    pub fn look_from_table(&self, table: &LookTable) -> Look {
        let mut look = Look::default();
        for (effect_id, toml_values) in &table.0 {
            let Some(effect) = self.get(effect_id) else { continue };
            for parameter in &effect.parameters {
                if let Some(toml_value) = toml_values.get(&parameter.name)
                    && let Some(value) = parameter.kind.value_from_toml(toml_value)
                {
                    look.set(&parameter.key, value);
                }
            }
        }
        look
    }
}

/// Returns the JSON Schema of a table that may have only the keys in `properties`.
fn table_schema(properties: serde_json::Map<String, Json>) -> Json {
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}
