//! Tests of the scenes that the view builds, which need no window, and the helper that they share.

mod attacks;
mod combat;
mod thing_meshes;

use super::View;
use super::scene::{MeshInstance, MeshSource, Scene, Sprite, SpriteIcon};
use crate::sim::{Event, Input, Sim};
use crate::testing::{builtin_library, sim_for_level};

/// A beat is a second in these levels.
const HEADER: &str = "name = 'Fight'\nbpm = 60\n";

/// A run in which the ship flies straight on, and the view of it.
struct Run {
    sim: Sim,
    view: View,
    is_firing: bool,
}

impl Run {
    fn new(level: &str) -> Self {
        let sim = sim_for_level(&format!("{HEADER}{level}"));
        let mut view = View::new(builtin_library(), sim.setup().level.clone(), sim.snapshot());
        // This turns off hit stops, so that each scene shows its own tick.
        view.comfort.shake = 0.0;
        Self { sim, view, is_firing: true }
    }

    fn tick(&mut self) {
        if self.sim.outcome().is_some() {
            self.view.tick_after_end();
        } else {
            self.sim.step(Input { fire: self.is_firing, ..Input::default() });
            self.view.tick(self.sim.snapshot(), self.sim.events());
        }
    }

    fn wait(&mut self, seconds: f32) {
        (0..(seconds * 60.0).round() as u32).for_each(|_| self.tick());
    }

    fn fly_until(&mut self, is_awaited: impl Fn(&Event) -> bool) {
        while !self.sim.events().iter().any(&is_awaited) {
            assert_eq!(self.sim.outcome(), None, "the event never came");
            self.tick();
        }
    }

    fn scene(&self) -> Scene {
        self.view.scene(1.0, 16.0 / 9.0)
    }

    /// Returns the shards that have not yet burnt away.
    fn shards(&self) -> Vec<MeshInstance> {
        let mut meshes = self.scene().meshes;
        meshes.retain(|mesh| matches!(mesh.mesh, MeshSource::Shard(_)) && mesh.dissolve < 1.0);
        meshes
    }

    fn whole_model(&self, name: &str) -> Option<MeshInstance> {
        let source = MeshSource::Model(builtin_library().models.builtin_index(name));
        self.scene().meshes.into_iter().find(|mesh| mesh.mesh == source)
    }

    fn shots(&self) -> Vec<Sprite> {
        let mut sprites = self.scene().sprites;
        sprites.retain(|sprite| sprite.icon != SpriteIcon::LockOn);
        sprites
    }
}
