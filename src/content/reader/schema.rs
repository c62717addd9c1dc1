//! The JSON Schema of a file type, in the plain form that editors and [`super::conform`] both read.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::Value;

/// A draft-07 schema with no references. `look` stands wherever the type holds a look, whose
/// parameters are declared in data and not in Rust.
pub fn schema_of<T: JsonSchema>(look: &Value) -> Value {
    let mut schema = SchemaSettings::draft07()
        .with(|settings| settings.inline_subschemas = true)
        .with_transform(RecursiveTransform(simplify))
        .into_generator()
        .into_root_schema_for::<T>()
        .to_value();
    insert_look(&mut schema, look);
    schema
}

fn simplify(schema: &mut Schema) {
    let Some(schema) = schema.as_object_mut() else { return };

    // TOML has no null: an optional value is one that is left out.
    if let Some(Value::Array(options)) = schema.remove("anyOf")
        && let Some(Value::Object(present)) = options.into_iter().next()
    {
        for (key, value) in present {
            schema.entry(key).or_insert(value);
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
    if schema
        .get("default")
        .is_some_and(|value| !value.is_number() && !value.is_boolean() && !value.is_string())
    {
        schema.remove("default");
    }
    if schema.get("format").is_some_and(|format| format != "color-hex") {
        schema.remove("format");
    }

    if let Some(Value::Array(variants)) = schema.remove("oneOf") {
        let names = variants.iter().flat_map(|variant| match &variant["enum"] {
            Value::Array(names) => names.clone(),
            _ => vec![variant["const"].clone()],
        });
        schema.insert("enum".into(), names.collect());
        schema.insert("type".into(), "string".into());
    }

    // Required keys have defaults only so that reading can go on after reporting them.
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    for key in required.iter().filter_map(Value::as_str) {
        if let Some(Value::Object(property)) = schema["properties"].get_mut(key) {
            property.remove("default");
        }
    }
}

fn insert_look(schema: &mut Value, look: &Value) {
    let Value::Object(object) = schema else { return };
    if object.remove("x-look").is_some() {
        object.extend(look.as_object().cloned().unwrap_or_default());
    } else {
        object.values_mut().for_each(|child| insert_look(child, look));
    }
}
