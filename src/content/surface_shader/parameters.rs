//! Reads a surface shader's own parameters, which it declares as uniforms with a value:
//!
//! ```text
//! uniform float heat = 0.6; // 0 to 2: How much of the rock is molten.
//! ```

use super::Refusal;
use super::tokens::{Token, TokenKind, Tokens};
use crate::content::effects::{EffectParameter, ParameterType};

const HELP: &str = "write `uniform float heat = 0.5; // 0 to 2`, \
                    or `uniform vec3 tint = vec3(1.0, 0.5, 0.0);`";

/// Reads a declaration from just after `keyword`, which is `uniform`. Returns the name as written.
pub fn read<'a>(
    keyword: Token<'a>,
    tokens: &mut Tokens<'a>,
) -> Result<(Token<'a>, EffectParameter), Refusal> {
    let (type_name, name) = (tokens.next()?, tokens.next()?);
    let count = match type_name.text {
        "float" => 1,
        "vec2" => 2,
        "vec3" => 3,
        _ => {
            return Err(Refusal::new(type_name.span, "a parameter is a float, vec2 or vec3", HELP));
        }
    };
    let value = if tokens.skip("=") {
        read_value(type_name.text, count, tokens)
    } else {
        Some(vec![0.0; count])
    };
    let Some(value) = value.filter(|_| name.kind == TokenKind::Word && tokens.skip(";")) else {
        return Err(Refusal::new(keyword.span, "this parameter cannot be read", HELP));
    };

    let comment = tokens.trailing_comment();
    let (range_text, about) = comment.split_once(':').unwrap_or((comment, ""));
    let stated_range = parse_range(range_text);
    let about = if stated_range.is_some() { about.trim() } else { comment };
    let is_fraction = |number: &f64| (0.0..=1.0).contains(number);
    let kind = match count {
        1 => ParameterType::Number,
        2 => ParameterType::Vec2,
        _ if stated_range.is_none() && value.iter().all(is_fraction) => ParameterType::Color,
        _ => ParameterType::Vec3,
    };
    // With no range stated, a slider still needs room on both sides of the default.
    let widen = |[min, max]: [f64; 2], number: &f64| {
        if is_fraction(number) {
            [min, max]
        } else {
            [min.min(2.0 * number), max.max(2.0 * number)]
        }
    };
    let range = stated_range.unwrap_or_else(|| value.iter().fold([0.0, 1.0], widen));

    match EffectParameter::of_surface_shader(name.text, kind, &value, range, about) {
        Some(parameter) => Ok((name, parameter)),
        None => {
            let message = format!("`{}` starts outside its range", name.text);
            Err(Refusal::new(name.span, message, "change the value, or the range in the comment"))
        }
    }
}

/// Reads `0.5`, `vec3(0.5)` or `vec3(1.0, 0.5, 0.0)`.
fn read_value(type_name: &str, count: usize, tokens: &mut Tokens<'_>) -> Option<Vec<f64>> {
    if count == 1 {
        return Some(vec![tokens.number()?]);
    }
    (tokens.skip(type_name) && tokens.skip("(")).then_some(())?;
    let mut numbers = vec![tokens.number()?];
    while tokens.skip(",") {
        numbers.push(tokens.number()?);
    }
    let numbers = if numbers.len() == 1 { numbers.repeat(count) } else { numbers };
    (tokens.skip(")") && numbers.len() == count).then_some(numbers)
}

/// Reads `0 to 2`.
fn parse_range(text: &str) -> Option<[f64; 2]> {
    const MAX_SIZE: f64 = 1e9;
    let (min, max) = text.split_once(" to ")?;
    let parse = |text: &str| text.trim().parse().ok().filter(|it: &f64| it.abs() <= MAX_SIZE);
    Some([parse(min)?, parse(max)?]).filter(|[min, max]| min < max)
}
