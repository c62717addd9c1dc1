//! Gamepads, through gilrs.

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, EventType, Gilrs};

use super::{PadButton, PadEvent};

pub struct Gamepads {
    /// None where the system offers no pads at all.
    gilrs: Option<Gilrs>,
    /// Dropping an effect stops it.
    rumbling: Option<Effect>,
}

impl Gamepads {
    pub fn open() -> Self {
        Self { gilrs: Gilrs::new().ok(), rumbling: None }
    }

    /// With the number of the pad. gilrs finds those that are plugged in later by itself.
    pub fn next_event(&mut self) -> Option<(usize, PadEvent)> {
        loop {
            let event = self.gilrs.as_mut()?.next_event()?;
            let ours = match event.event {
                EventType::ButtonPressed(button, _) => known(button).map(PadEvent::Pressed),
                EventType::ButtonReleased(button, _) => known(button).map(PadEvent::Released),
                EventType::AxisChanged(Axis::LeftStickX, value, _) => {
                    Some(PadEvent::Stick { axis: 0, value: value.into() })
                }
                EventType::AxisChanged(Axis::LeftStickY, value, _) => {
                    Some(PadEvent::Stick { axis: 1, value: value.into() })
                }
                EventType::Disconnected => Some(PadEvent::Unplugged),
                _ => None,
            };
            if let Some(ours) = ours {
                return Some((event.id.into(), ours));
            }
        }
    }

    /// `strength` runs from 0 to 1. A pad with no motor stays still.
    pub fn rumble(&mut self, pad: usize, strength: f32, milliseconds: u32) {
        let Some(gilrs) = &mut self.gilrs else { return };
        let Some(id) = gilrs.gamepads().map(|(id, _)| id).find(|id| usize::from(*id) == pad) else {
            return;
        };
        let play_for = Ticks::from_ms(milliseconds);
        let shudder = BaseEffect {
            kind: BaseEffectType::Strong { magnitude: (strength * f32::from(u16::MAX)) as u16 },
            scheduling: Replay { play_for, ..Replay::default() },
            ..BaseEffect::default()
        };
        let effect = EffectBuilder::new()
            .add_effect(shudder)
            .repeat(Repeat::For(play_for))
            .gamepads(&[id])
            .finish(gilrs);
        self.rumbling = effect.ok().filter(|effect| effect.play().is_ok());
    }
}

fn known(button: gilrs::Button) -> Option<PadButton> {
    Some(match button {
        gilrs::Button::South => PadButton::South,
        gilrs::Button::East => PadButton::East,
        gilrs::Button::West => PadButton::West,
        gilrs::Button::North => PadButton::North,
        gilrs::Button::LeftTrigger => PadButton::LeftTrigger,
        gilrs::Button::RightTrigger => PadButton::RightTrigger,
        gilrs::Button::LeftTrigger2 => PadButton::LeftTrigger2,
        gilrs::Button::RightTrigger2 => PadButton::RightTrigger2,
        gilrs::Button::LeftThumb => PadButton::LeftThumb,
        gilrs::Button::RightThumb => PadButton::RightThumb,
        gilrs::Button::Select => PadButton::Select,
        gilrs::Button::Start => PadButton::Start,
        gilrs::Button::DPadLeft => PadButton::DPadLeft,
        gilrs::Button::DPadRight => PadButton::DPadRight,
        gilrs::Button::DPadUp => PadButton::DPadUp,
        gilrs::Button::DPadDown => PadButton::DPadDown,
        _ => return None,
    })
}
