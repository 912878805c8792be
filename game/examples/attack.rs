//! An attack that lunges. Register it with `register_mark::<Target>` and `register_move::<Attacker>`.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    script::ScriptTrait,
};
use surefoot::moves::{move_state, Flow, Move, MoveButton, NodeId, Tick, Vec3};

/// Goes on what can be attacked.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c3-52e8-4b06-8f1d-7c30b6e5a915")]
#[visit(optional)]
pub struct Target;

impl ScriptTrait for Target {}

/// Lunges as the clip `attack` does, bent to end at a `Target` ahead. It cues `hit` on reaching one.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c3-52e8-4b06-8f1d-7c30b6e5a916")]
#[visit(optional)]
pub struct Attacker {
    /// How far off a target may be, in metres.
    #[reflect(min_value = 0.0, max_value = 50.0)]
    pub reach: f64,
}

impl Default for Attacker {
    fn default() -> Self {
        Self { reach: 4.0 }
    }
}

impl ScriptTrait for Attacker {}

const ATTACK: MoveButton = MoveButton::new("attack", "Attack", &["X", "PadLeftTrigger"]);

move_state! {
    /// At the cue, a script finds whom it has hit with `Character::move_state` and `handle_of`.
    pub struct Lunge {
        pub target: NodeId,
        /// Where it ends if it has no target, in the world.
        end: Vec3,
        progress: f64,
    }
}

impl Move for Attacker {
    const NAME: &'static str = "attacking";
    const CLIP: &'static str = "attack";
    const BUTTONS: &'static [MoveButton] = &[ATTACK];
    type State = Lunge;

    fn wants_to_start(&self, lunge: &mut Lunge, tick: &mut Tick) -> bool {
        if !tick.is_pressed(ATTACK.name) || !tick.is_grounded() {
            return false;
        }
        let (feet, facing) = (tick.feet(), tick.facing());
        let mut targets = tick.marks_near::<Target>(self.reach);
        let target = targets.find(|target| (target.point(Vec3::ZERO) - feet).dot(facing) > 0.0);
        lunge.target = target.map_or(NodeId::NONE, |target| target.node);
        lunge.end = tick.to_world(feet + tick.clip_travel().unwrap_or(facing));
        lunge.progress = 0.0;
        true
    }

    fn update(&self, lunge: &mut Lunge, tick: &mut Tick) -> Flow {
        let mut left = tick.from_world(lunge.end) - tick.feet();
        if let Some(target) = tick.mark::<Target>(lunge.target) {
            let way = (target.point(Vec3::ZERO) - tick.feet()).with_y(0.0);
            let gap = way.length() - target.half_size.x - 1.5 * tick.radius();
            left = way.clamp_length_max(gap.max(0.0));
            tick.turn_toward(way);
        }
        let before = lunge.progress;
        lunge.progress += tick.dt() / tick.clip_seconds().unwrap_or(0.4);
        tick.walk(tick.root_motion(before..lunge.progress, 1.0, left));
        tick.show_progress(lunge.progress);
        let mut near = tick.marks_near::<Target>(tick.radius());
        if lunge.progress >= 1.0 && near.any(|target| target.node == lunge.target) {
            tick.cue("hit");
        }
        Flow::until(lunge.progress >= 1.0 || !tick.is_grounded())
    }
}
