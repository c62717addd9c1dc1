//! The values of the effects' parameters.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::effects::param::{Param, ParamType};

/// One parameter's value. A colour is a `Triple`.
#[derive(Clone, Debug, PartialEq)]
pub enum ParameterValue {
    Number(f32),
    Vec2(Vec2),
    Vec3(Vec3),
    Name(Arc<str>),
}

impl ParameterValue {
    /// `share` of the way to `target`. Names switch at the halfway point.
    pub fn lerp(&self, target: &Self, share: f32) -> Self {
        match (self, target) {
            _ if share >= 1.0 => target.clone(),
            (Self::Number(from), Self::Number(to)) => Self::Number(from + (to - from) * share),
            (Self::Vec2(from), Self::Vec2(to)) => Self::Vec2(from.lerp(*to, share)),
            (Self::Vec3(from), Self::Vec3(to)) => Self::Vec3(from.lerp(*to, share)),
            _ if share < 0.5 => self.clone(),
            _ => target.clone(),
        }
    }

    /// Its numbers; a name has none.
    pub fn components(&self) -> &[f32] {
        match self {
            Self::Number(number) => std::slice::from_ref(number),
            Self::Vec2(pair) => pair.as_ref(),
            Self::Vec3(triple) => triple.as_ref(),
            Self::Name(_) => &[],
        }
    }
}

/// Values by the name that shaders know them by, such as `bloom_strength`.
///
/// A full look starts from [`super::effects::Effects::defaults`], so it holds every parameter. The
/// typed getters are for those, and panic on a name that no effect declares.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look(BTreeMap<Arc<str>, ParameterValue>);

impl Look {
    pub fn get(&self, key: &str) -> Option<&ParameterValue> {
        self.0.get(key)
    }

    pub fn set(&mut self, key: &str, value: ParameterValue) {
        match self.0.get_mut(key) {
            Some(slot) => *slot = value,
            None => drop(self.0.insert(key.into(), value)),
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

    pub fn overlay(&mut self, changes: &Self) {
        self.0.extend(changes.0.clone());
    }

    /// The value of a parameter that the game's code names. The look must hold every parameter.
    pub fn read<T: ParamType>(&self, param: Param<T>) -> T {
        self.get(param.key)
            .and_then(T::from_value)
            .expect("these parameters are checked when effects.toml is loaded")
    }

    pub fn write<T: ParamType>(&mut self, param: Param<T>, value: T) {
        self.set(param.key, value.into_value());
    }
}
