//! A ground pound. Register it with `surefoot::moves::register_move::<GroundPounder>(&context)`.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    script::ScriptTrait,
};
use surefoot::moves::{move_state, Flow, Move, MoveButton, NodeId, Tick, Vec3};

/// Crouch in the air stops the body for a moment and drives it down. It cues `pound` as it lands.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c3-52e8-4b06-8f1d-7c30b6e5a917")]
#[visit(optional)]
pub struct GroundPounder {
    /// How long it stops for, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0)]
    pub wind_up: f64,
    /// How fast it then goes down, in metres a second.
    #[reflect(min_value = 1.0, max_value = 100.0)]
    pub speed: f64,
}

impl Default for GroundPounder {
    fn default() -> Self {
        Self {
            wind_up: 0.2,
            speed: 22.0,
        }
    }
}

impl ScriptTrait for GroundPounder {}

move_state! {
    /// At the cue, a script finds what to break with `Character::move_state` and `handle_of`.
    pub struct Pound {
        pub ground: NodeId,
        seconds: f64,
    }
}

impl Move for GroundPounder {
    const NAME: &'static str = "pounding";
    const BUTTONS: &'static [MoveButton] = &[MoveButton::CROUCH];
    type State = Pound;

    fn wants_to_start(&self, pound: &mut Pound, tick: &mut Tick) -> bool {
        pound.seconds = 0.0;
        tick.is_pressed(MoveButton::CROUCH.name) && tick.is_in_air()
    }

    fn update(&self, pound: &mut Pound, tick: &mut Tick) -> Flow {
        pound.seconds += tick.dt();
        if pound.seconds < self.wind_up {
            tick.fly(Vec3::ZERO);
            return Flow::Continue;
        }
        let start = tick.feet();
        tick.fly(tick.up() * -self.speed);
        let ground = tick.contacts().find(|hit| hit.is_walkable);
        if let Some(ground) = ground.filter(|_| tick.is_grounded()) {
            pound.ground = ground.node;
            tick.cue("pound");
        }
        // A steep slope ends it too.
        let fall = (start - tick.feet()).dot(tick.up());
        Flow::until(tick.is_grounded() || fall < 0.9 * self.speed * tick.dt())
    }
}
