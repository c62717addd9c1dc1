//! Generates the JSON Schema of a file type.
//!
//! The output of `schemars` is simplified to a small subset of the standard, which both text
//! editors and [`super::validate`] understand.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Map, Value};

use crate::content::format::{COLOR_SCHEMA_FORMAT, LOOK_SCHEMA_PLACEHOLDER};

/// The argument to give [`schema_of`] for a file type that has no `[look]` table.
pub const NO_LOOK: Value = Value::Null;

/// Returns the draft-07 schema of `T`, with every subschema inlined.
///
/// `look_schema` is substituted wherever `T` has a `[look]` table. That part cannot be derived,
/// because the effects' parameters are declared in a data file and not in Rust.
pub fn schema_of<T: JsonSchema>(look_schema: &Value) -> Value {
    let mut schema = SchemaSettings::draft07()
        .with(|settings| settings.inline_subschemas = true)
        .with_transform(RecursiveTransform(simplify))
        .into_generator()
        .into_root_schema_for::<T>()
        .to_value();
    substitute_look_schema(&mut schema, look_schema);
    schema
}

/// Simplifies one schema object. [`RecursiveTransform`] calls it for each nested schema too.
fn simplify(schema: &mut Schema) {
    let Some(schema) = schema.as_object_mut() else { return };
    remove_nulls(schema);
    remove_unhelpful_annotations(schema);
    flatten_enum_variants(schema);
    remove_defaults_of_required_keys(schema);
}

/// Turns the schema of an `Option<T>` into that of `T`. TOML has no null: an optional value is
/// simply left out.
fn remove_nulls(schema: &mut Map<String, Value>) {
    // `anyOf` holds the schema of `T`, and then the schema of null.
    if let Some(Value::Array(alternatives)) = schema.remove("anyOf")
        && let Some(Value::Object(non_null)) = alternatives.into_iter().next()
    {
        for (keyword, value) in non_null {
            schema.entry(keyword).or_insert(value);
        }
    }
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        types.retain(|name| name != "null");
        if let [only] = types.as_slice() {
            schema["type"] = only.clone();
        }
    }
    if let Some(Value::Array(names)) = schema.get_mut("enum") {
        names.retain(|name| !name.is_null());
    }
}

/// Removes defaults that are not a single value, and formats that only name a Rust number type.
fn remove_unhelpful_annotations(schema: &mut Map<String, Value>) {
    let is_scalar = |value: &Value| value.is_number() || value.is_boolean() || value.is_string();
    if schema.get("default").is_some_and(|default| !is_scalar(default)) {
        schema.remove("default");
    }
    if schema.get("format").is_some_and(|format| format != COLOR_SCHEMA_FORMAT) {
        schema.remove("format");
    }
}

/// Replaces the `oneOf` that is generated for an enum with documented variants by a plain `enum`.
fn flatten_enum_variants(schema: &mut Map<String, Value>) {
    let Some(Value::Array(variants)) = schema.remove("oneOf") else { return };
    let names = variants.iter().flat_map(|variant| match &variant["enum"] {
        Value::Array(names) => names.clone(),
        _ => vec![variant["const"].clone()],
    });
    schema.insert("enum".into(), names.collect());
    schema.insert("type".into(), "string".into());
}

/// A required key has a default in Rust only so that reading can go on after the key is reported
/// as missing. The schema should not advertise it.
fn remove_defaults_of_required_keys(schema: &mut Map<String, Value>) {
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    for key in required.iter().filter_map(Value::as_str) {
        if let Some(Value::Object(property)) = schema["properties"].get_mut(key) {
            property.remove("default");
        }
    }
}

fn substitute_look_schema(schema: &mut Value, look_schema: &Value) {
    let Value::Object(object) = schema else { return };
    if object.remove(LOOK_SCHEMA_PLACEHOLDER).is_some() {
        object.extend(look_schema.as_object().cloned().unwrap_or_default());
        return;
    }
    for child in object.values_mut() {
        substitute_look_schema(child, look_schema);
    }
}
