//! Gamepads, through gilrs.

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, EventType, Gilrs};

#[derive(Clone, Copy, Debug)]
pub enum PadEvent {
    Pressed(gilrs::Button),
    Released(gilrs::Button),
    /// The left stick: axis 0 is right and 1 is up.
    Stick {
        axis: usize,
        value: f64,
    },
    Unplugged,
}

pub struct Pads {
    /// None where the system offers no pads at all.
    gilrs: Option<Gilrs>,
    /// Dropping an effect stops it.
    rumbling: Option<Effect>,
}

impl Pads {
    pub fn open() -> Self {
        Self { gilrs: Gilrs::new().ok(), rumbling: None }
    }

    /// With the number of the pad. gilrs finds those that are plugged in later by itself.
    pub fn next_event(&mut self) -> Option<(usize, PadEvent)> {
        loop {
            let event = self.gilrs.as_mut()?.next_event()?;
            let ours = match event.event {
                EventType::ButtonPressed(button, _) => PadEvent::Pressed(button),
                EventType::ButtonReleased(button, _) => PadEvent::Released(button),
                EventType::AxisChanged(Axis::LeftStickX, value, _) => PadEvent::Stick { axis: 0, value: value.into() },
                EventType::AxisChanged(Axis::LeftStickY, value, _) => PadEvent::Stick { axis: 1, value: value.into() },
                EventType::Disconnected => PadEvent::Unplugged,
                _ => continue,
            };
            return Some((event.id.into(), ours));
        }
    }

    /// `strength` runs from 0 to 1. A pad with no motor stays still.
    pub fn rumble(&mut self, pad: usize, strength: f32, milliseconds: u32) {
        let Some(gilrs) = &mut self.gilrs else { return };
        let Some(id) = gilrs.gamepads().map(|(id, _)| id).find(|id| usize::from(*id) == pad) else { return };
        let play_for = Ticks::from_ms(milliseconds);
        let shudder = BaseEffect {
            kind: BaseEffectType::Strong { magnitude: (strength * f32::from(u16::MAX)) as u16 },
            scheduling: Replay { play_for, ..Replay::default() },
            ..BaseEffect::default()
        };
        let effect =
            EffectBuilder::new().add_effect(shudder).repeat(Repeat::For(play_for)).gamepads(&[id]).finish(gilrs);
        self.rumbling = effect.ok().filter(|effect| effect.play().is_ok());
    }
}
