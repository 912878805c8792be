//! A rope to swing on. Register it with `surefoot::moves::register_move::<GrapplingHook>(&context)`.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    script::ScriptTrait,
};
use surefoot::moves::{move_state, Flow, Move, MoveButton, Tick, Vec3};

/// Throws a hook forward and up, and swings from it for as long as the button is held.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c3-52e8-4b06-8f1d-7c30b6e5a902")]
#[visit(optional)]
pub struct GrapplingHook {
    /// How far the hook flies, in metres.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub reach: f64,
    /// How fast the rope is wound in, in metres a second.
    #[reflect(min_value = 0.0, max_value = 20.0)]
    pub reel_speed: f64,
}

impl Default for GrapplingHook {
    fn default() -> Self {
        Self {
            reach: 15.0,
            reel_speed: 2.0,
        }
    }
}

impl ScriptTrait for GrapplingHook {}

move_state! {
    pub struct Rope {
        anchor: Vec3,
        length: f64,
    }
}

fn hands(tick: &Tick) -> Vec3 {
    tick.feet() + tick.up() * (0.8 * tick.height())
}

impl Move for GrapplingHook {
    const NAME: &'static str = "swinging";
    const PRIORITY: i32 = 10;
    const BUTTONS: &'static [MoveButton] =
        &[MoveButton::new("hook", "Hook", &["Q", "PadLeftTrigger"])];
    type State = Rope;

    fn wants_to_start(&self, rope: &mut Rope, tick: &mut Tick) -> bool {
        if !tick.is_pressed("hook") {
            return false;
        }
        let Some(hit) = tick.ray(hands(tick), tick.facing() + tick.up(), self.reach) else {
            return false;
        };
        (rope.anchor, rope.length) = (tick.to_world(hit.point), hit.distance);
        tick.cue("hook");
        true
    }

    fn update(&self, rope: &mut Rope, tick: &mut Tick) -> Flow {
        if !tick.is_held("hook") {
            tick.set_momentum(tick.velocity());
            return Flow::HandBack;
        }
        // It falls freely, and the rope takes back whatever would stretch it.
        let (dt, from, anchor) = (tick.dt(), hands(tick), tick.from_world(rope.anchor));
        let free = from + (tick.velocity() - tick.up() * tick.gravity() * dt) * dt;
        let shortest = (from.distance(anchor) - self.reel_speed * dt).max(tick.height());
        rope.length = (rope.length - self.reel_speed * dt).max(shortest);
        let held = anchor + (free - anchor).clamp_length_max(rope.length);
        tick.fly((held - from) / dt);
        Flow::Continue
    }
}
