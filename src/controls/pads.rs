//! Reads gamepads and makes them rumble on a desktop, through gilrs.

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, EventType, Gilrs};

use super::{PadButton, PadEvent};

/// All the connected gamepads, including any that are plugged in while the game is running.
pub struct Gamepads {
    /// This is `None` if the system has no support for gamepads.
    gilrs: Option<Gilrs>,
    /// The latest rumble. It has to be kept, because dropping an effect stops it.
    rumble_effect: Option<Effect>,
}

impl Gamepads {
    pub fn open() -> Self {
        Self { gilrs: Gilrs::new().ok(), rumble_effect: None }
    }

    /// Returns the next waiting event, with the id of the gamepad that it came from.
    pub fn next_event(&mut self) -> Option<(usize, PadEvent)> {
        loop {
            let gilrs_event = self.gilrs.as_mut()?.next_event()?;
            if let Some(event) = convert_event(gilrs_event.event) {
                return Some((gilrs_event.id.into(), event));
            }
        }
    }

    /// Makes a gamepad rumble, if it has a motor. `strength` runs from 0 to 1.
    pub fn rumble(&mut self, pad: usize, strength: f32, milliseconds: u32) {
        let Some(gilrs) = &mut self.gilrs else { return };
        let Some(id) = gilrs.gamepads().map(|(id, _)| id).find(|id| usize::from(*id) == pad) else {
            return;
        };
        let play_for = Ticks::from_ms(milliseconds);
        let strong_motor = BaseEffect {
            kind: BaseEffectType::Strong { magnitude: (strength * f32::from(u16::MAX)) as u16 },
            scheduling: Replay { play_for, ..Replay::default() },
            ..BaseEffect::default()
        };
        let effect = EffectBuilder::new()
            .add_effect(strong_motor)
            .repeat(Repeat::For(play_for))
            .gamepads(&[id])
            .finish(gilrs);
        self.rumble_effect = effect.ok().filter(|effect| effect.play().is_ok());
    }
}

/// Returns `None` for the events that the game does not use.
fn convert_event(event: EventType) -> Option<PadEvent> {
    let stick = |axis, value: f32| Some(PadEvent::Stick { axis, value: value.into() });
    match event {
        EventType::ButtonPressed(button, _) => convert_button(button).map(PadEvent::Pressed),
        EventType::ButtonReleased(button, _) => convert_button(button).map(PadEvent::Released),
        EventType::AxisChanged(Axis::LeftStickX, value, _) => stick(0, value),
        EventType::AxisChanged(Axis::LeftStickY, value, _) => stick(1, value),
        EventType::Disconnected => Some(PadEvent::Unplugged),
        _ => None,
    }
}

fn convert_button(button: gilrs::Button) -> Option<PadButton> {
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

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::time::{Duration, Instant};

    use evdev::uinput::VirtualDevice;
    use evdev::{
        AbsInfo, AbsoluteAxisCode, AbsoluteAxisEvent, AttributeSet, KeyCode, KeyEvent,
        UinputAbsSetup,
    };
    use glam::dvec2;

    use super::*;
    use crate::controls::Controls;

    const AXIS_MAX: i32 = 32_767;

    fn plug_in() -> VirtualDevice {
        let buttons = AttributeSet::from_iter([KeyCode::BTN_SOUTH, KeyCode::BTN_START]);
        let axis = |code| UinputAbsSetup::new(code, AbsInfo::new(0, -AXIS_MAX, AXIS_MAX, 0, 0, 0));
        let device = VirtualDevice::builder().and_then(|builder| {
            builder
                .name("Test pad")
                .with_keys(&buttons)?
                .with_absolute_axis(&axis(AbsoluteAxisCode::ABS_X))?
                .with_absolute_axis(&axis(AbsoluteAxisCode::ABS_Y))?
                .build()
        });
        device.unwrap()
    }

    /// Passes events on until `is_done`. The time limit only turns a hang into a failure.
    #[track_caller]
    fn poll_until(
        pads: &mut Gamepads,
        controls: &mut Controls,
        mut is_done: impl FnMut(&Gamepads, &mut Controls) -> bool,
    ) {
        let started = Instant::now();
        while !is_done(pads, controls) {
            assert!(started.elapsed() < Duration::from_secs(60));
            std::thread::sleep(Duration::from_millis(10));
            while let Some((pad, event)) = pads.next_event() {
                controls.handle_pad_event(pad, event);
            }
        }
    }

    #[test]
    #[ignore = "needs udev and a writable /dev/uinput; scripts/test runs it where there are both"]
    fn a_pad_that_the_kernel_reports_swaps_steers_and_pauses_when_it_is_unplugged() {
        let (mut pads, mut controls) = (Gamepads::open(), Controls::default());
        let mut pad = plug_in();
        poll_until(&mut pads, &mut controls, |pads, _| {
            pads.gilrs.as_ref().unwrap().gamepads().any(|(_, it)| it.os_name() == "Test pad")
        });
        let input = |controls: &mut Controls| controls.take_input(dvec2(0.0, 5.0));

        pad.emit(&[*KeyEvent::new(KeyCode::BTN_SOUTH, 1)]).unwrap();
        poll_until(&mut pads, &mut controls, |_, controls| input(controls).swap);

        // The kernel's y points down, and the game's up.
        let stick = [(AbsoluteAxisCode::ABS_X, 0), (AbsoluteAxisCode::ABS_Y, -AXIS_MAX)];
        pad.emit(&stick.map(|(axis, value)| *AbsoluteAxisEvent::new(axis, value))).unwrap();
        poll_until(&mut pads, &mut controls, |_, controls| input(controls).steer == [0, 100]);

        drop(pad);
        poll_until(&mut pads, &mut controls, |_, controls| controls.is_interrupted());
        assert_eq!(input(&mut controls).steer, [0, 0]);
    }
}
