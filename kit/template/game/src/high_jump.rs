//! A move of this game's own. `lib.rs` registers it, and the player in `data/scene.rgs` has it.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    script::ScriptTrait,
};
use surefoot::moves::{Flow, Move, MoveButton, Tick};

const LEAP: MoveButton = MoveButton::new("leap", "Leap", &["Q", "PadLeftTrigger"]);

/// Launches the character straight up from the ground.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c7e2a9d4-1b68-4f35-a0c3-6d94e8b1f572")]
#[visit(optional)]
pub struct HighJump {
    /// How high the launch carries the character, in metres.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub height: f64,
    /// How fast the character rises, in metres a second.
    #[reflect(min_value = 1.0, max_value = 100.0)]
    pub speed: f64,
}

impl Default for HighJump {
    fn default() -> Self {
        Self {
            height: 2.5,
            speed: 9.0,
        }
    }
}

impl ScriptTrait for HighJump {}

impl Move for HighJump {
    const NAME: &'static str = "leaping";
    const BUTTONS: &'static [MoveButton] = &[LEAP];
    const CLIP: &'static str = "air_jump";
    /// How far it has risen, in metres.
    type State = f64;

    fn wants_to_start(&self, risen: &mut f64, tick: &mut Tick) -> bool {
        *risen = 0.0;
        tick.is_grounded() && tick.is_pressed(LEAP.name)
    }

    fn update(&self, risen: &mut f64, tick: &mut Tick) -> Flow {
        *risen += self.speed * tick.dt();
        tick.fly(tick.up() * self.speed);
        Flow::until(*risen >= self.height)
    }
}
