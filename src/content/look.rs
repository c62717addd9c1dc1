//! The values of the effects' parameters.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};

/// One parameter's value. A colour is a `Triple`.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f32),
    Pair(Vec2),
    Triple(Vec3),
    Name(Arc<str>),
}

impl Value {
    /// `share` of the way to `target`. Names switch at the halfway point.
    pub fn towards(&self, target: &Self, share: f32) -> Self {
        match (self, target) {
            _ if share >= 1.0 => target.clone(),
            (Self::Number(from), Self::Number(to)) => Self::Number(from + (to - from) * share),
            (Self::Pair(from), Self::Pair(to)) => Self::Pair(from.lerp(*to, share)),
            (Self::Triple(from), Self::Triple(to)) => Self::Triple(from.lerp(*to, share)),
            _ if share < 0.5 => self.clone(),
            _ => target.clone(),
        }
    }

    /// Its numbers; a name has none.
    pub fn numbers(&self) -> &[f32] {
        match self {
            Self::Number(number) => std::slice::from_ref(number),
            Self::Pair(pair) => pair.as_ref(),
            Self::Triple(triple) => triple.as_ref(),
            Self::Name(_) => &[],
        }
    }
}

/// Values by the name that shaders know them by, such as `bloom_strength`.
///
/// A full look starts from [`super::effects::Effects::defaults`], so it holds every parameter. The
/// typed getters are for those, and panic on a name that no effect declares.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look(BTreeMap<Arc<str>, Value>);

impl Look {
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.get(key)
    }

    pub fn set(&mut self, key: &str, value: Value) {
        match self.0.get_mut(key) {
            Some(slot) => *slot = value,
            None => drop(self.0.insert(key.into(), value)),
        }
    }

    pub fn remove(&mut self, key: &str) {
        self.0.remove(key);
    }

    pub fn set_number(&mut self, key: &str, number: f32) {
        self.set(key, Value::Number(number));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Arc<str>, &Value)> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn overlay(&mut self, changes: &Self) {
        self.0.extend(changes.0.clone());
    }

    pub fn number(&self, key: &str) -> f32 {
        self.0[key].numbers()[0]
    }

    pub fn pair(&self, key: &str) -> Vec2 {
        if let Some(Value::Pair(pair)) = self.get(key) { *pair } else { Vec2::ZERO }
    }

    pub fn triple(&self, key: &str) -> Vec3 {
        Vec3::from_slice(self.0[key].numbers())
    }

    pub fn name(&self, key: &str) -> &str {
        match &self.0[key] {
            Value::Name(name) => name,
            _ => "",
        }
    }
}
