//! A glider. Register it in your plugin with `surefoot::moves::register_move::<Glider>(&context)`.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    script::ScriptTrait,
};
use surefoot::moves::{Flow, Move, MoveButton, Tick};

/// Holding the glide button in a fall opens a glider.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c3-52e8-4b06-8f1d-7c30b6e5a901")]
#[visit(optional)]
pub struct Glider {
    /// Its speed at full stick, in metres a second.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub speed: f64,
    /// How fast it sinks, in metres a second.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub sink_speed: f64,
}

impl Default for Glider {
    fn default() -> Self {
        Self {
            speed: 6.0,
            sink_speed: 1.0,
        }
    }
}

impl ScriptTrait for Glider {}

impl Move for Glider {
    const NAME: &'static str = "gliding";
    const BUTTONS: &'static [MoveButton] =
        &[MoveButton::new("glide", "Glide", &["G", "PadRightTrigger"])];
    type State = ();

    fn wants_to_start(&self, _: &mut (), tick: &mut Tick) -> bool {
        tick.is_falling() && tick.is_held("glide")
    }

    fn update(&self, _: &mut (), tick: &mut Tick) -> Flow {
        if !tick.is_held("glide") {
            return Flow::HandBack;
        }
        tick.fly(tick.stick_direction() * self.speed - tick.up() * self.sink_speed);
        tick.turn_toward(tick.stick_direction());
        Flow::until(tick.is_grounded())
    }
}
