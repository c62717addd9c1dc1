//! A "look" is a set of values for the parameters of the shader effects, such as the strength of
//! the bloom or the colour of the grid. Themes and levels each give one in their `[look]` table.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::effects::param::{Param, ParamType};

/// The value of one effect parameter.
#[derive(Clone, Debug, PartialEq)]
pub enum ParameterValue {
    Number(f32),
    Vec2(Vec2),
    /// A vector, or a colour as red, green and blue.
    Vec3(Vec3),
    /// A choice that is made by name, such as a palette or a blend mode.
    Name(Arc<str>),
}

impl ParameterValue {
    /// Interpolates linearly from `self` at `t` = 0 to `target` at `t` = 1. Names cannot be
    /// blended, so they switch at the halfway point.
    pub fn lerp(&self, target: &Self, t: f32) -> Self {
        match (self, target) {
            // The end is reached exactly, with no rounding error.
            _ if t >= 1.0 => target.clone(),
            (Self::Number(from), Self::Number(to)) => Self::Number(from + (to - from) * t),
            (Self::Vec2(from), Self::Vec2(to)) => Self::Vec2(from.lerp(*to, t)),
            (Self::Vec3(from), Self::Vec3(to)) => Self::Vec3(from.lerp(*to, t)),
            _ if t < 0.5 => self.clone(),
            _ => target.clone(),
        }
    }

    /// Returns the numbers that make up the value. The slice is empty for a name.
    pub fn components(&self) -> &[f32] {
        match self {
            Self::Number(number) => std::slice::from_ref(number),
            Self::Vec2(vector) => vector.as_ref(),
            Self::Vec3(vector) => vector.as_ref(),
            Self::Name(_) => &[],
        }
    }
}

/// Parameter values by key. A key is the name that shaders use, such as `bloom_strength`.
///
/// A complete look starts from [`super::effects::ShaderEffects::default_look`], and so has a value
/// for every parameter that can be set. A partial look holds only changes, which [`Self::overlay`]
/// applies to another look.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look(BTreeMap<Arc<str>, ParameterValue>);

impl Look {
    pub fn get(&self, key: &str) -> Option<&ParameterValue> {
        self.0.get(key)
    }

    pub fn set(&mut self, key: &str, value: ParameterValue) {
        // Values are set in every frame, so a key is allocated only when it is new.
        if let Some(existing_value) = self.0.get_mut(key) {
            *existing_value = value;
        } else {
            self.0.insert(key.into(), value);
        }
    }

    pub fn remove(&mut self, key: &str) {
        self.0.remove(key);
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Arc<str>, &ParameterValue)> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Sets every value that `changes` has, and keeps the others.
    pub fn overlay(&mut self, changes: &Self) {
        self.0.extend(changes.0.clone());
    }

    /// Moves each value that both looks have towards `target`'s, by the fraction `t`.
    pub fn blend_towards(&mut self, target: &Self, t: f32) {
        for (key, target_value) in target.iter() {
            if let Some(value) = self.0.get_mut(key) {
                *value = value.lerp(target_value, t);
            }
        }
    }

    /// The typed form of [`Self::get`], for the constants in [`super::effects::param`]. It panics
    /// if the value is missing, so call it only on a complete look.
    pub fn read<T: ParamType>(&self, param: Param<T>) -> T {
        self.get(param.key)
            .and_then(T::from_value)
            .expect("these parameters are checked when effects.toml is loaded")
    }

    /// The typed form of [`Self::set`].
    pub fn write<T: ParamType>(&mut self, param: Param<T>, value: T) {
        self.set(param.key, value.into_value());
    }
}
