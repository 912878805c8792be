//! The scripts of our own moves. Each one's fields stand beside its rules, in the core.

use super::{fields::script, move_faults::report_faults};
use crate::moves::MoveScript;
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use std::sync::OnceLock;
use surefoot_core::rules::{self, Move};

/// Declares them, for code that may run before any plugin has been registered.
pub fn built_in_moves() -> &'static [&'static MoveScript] {
    static ALL: OnceLock<Vec<&MoveScript>> = OnceLock::new();
    ALL.get_or_init(|| {
        vec![
            MoveScript::declare(|script: &WallClimber| script.settings().rules()),
            MoveScript::declare(|script: &LadderClimber| script.settings().rules()),
            MoveScript::declare(Croucher::settings),
            MoveScript::declare(Sprinter::settings),
            MoveScript::declare(Dasher::settings),
            MoveScript::declare(Swimmer::settings),
            MoveScript::declare(LedgeGrabber::settings),
            MoveScript::declare(AirJumper::settings),
            MoveScript::declare(WallJumper::settings),
            MoveScript::declare(WallRunner::settings),
            MoveScript::declare(Vaulter::settings),
            MoveScript::declare(Slider::settings),
            MoveScript::declare(Carrier::settings),
        ]
    })
}

macro_rules! move_script {
    ({ $(#$attribute:tt)* pub struct $script:ident for $rules:ty; } $($table:tt)*) => {
        script! { { $(#$attribute)* pub struct $script {} } $($table)* }

        impl $script {
            /// Its move's name, in events and for [`Character::is_move_on`](crate::Character::is_move_on).
            pub const NAME: &'static str = <$rules>::NAME;
        }

        impl ScriptTrait for $script {
            fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
                report_faults(self, ctx)
            }
        }
    };
}

surefoot_core::crouch_fields!(move_script! {
    /// Lower and slower while the crouch button is held, and until there is room to stand.
    ///
    /// Put it beside [`PlayerMovement`](super::PlayerMovement) or [`Player2D`](super::Player2D).
    #[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f041")]
    pub struct Croucher for rules::Crouch;
});

surefoot_core::sprint_fields!(move_script! {
    /// Faster while the sprint button is held, unless it is crouched.
    ///
    /// Put it beside [`PlayerMovement`](super::PlayerMovement) or [`Player2D`](super::Player2D).
    #[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f042")]
    pub struct Sprinter for rules::Sprint;
});

surefoot_core::dash_fields!(move_script! {
    /// Dashes where the stick points, or else the way that it faces.
    ///
    /// Put it beside [`PlayerMovement`](super::PlayerMovement) or [`Player2D`](super::Player2D).
    #[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f043")]
    pub struct Dasher for rules::Dash;
});

surefoot_core::swim_fields!(move_script! {
    /// Swims in [`Water`](crate::Water): jump goes up, and crouch goes down.
    ///
    /// Put it beside [`PlayerMovement`](super::PlayerMovement) or [`Player2D`](super::Player2D).
    #[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f044")]
    pub struct Swimmer for rules::Swim;
});

surefoot_core::ledge_fields!(move_script! {
    /// Catches any ledge that it falls past with the stick toward it. Jump pulls up, and crouch lets go.
    ///
    /// Put it beside [`PlayerMovement`](super::PlayerMovement) or [`Player2D`](super::Player2D).
    #[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f045")]
    pub struct LedgeGrabber for rules::LedgeGrab;
});

surefoot_core::wall_fields!(move_script! {
    /// Climbs and hangs on surfaces marked [`Climbable`](crate::Climbable), and pulls up onto ledges.
    ///
    /// Put it beside [`PlayerMovement`](super::PlayerMovement).
    #[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f005")]
    pub struct WallClimber for rules::WallRules;
});

surefoot_core::ladder_fields!(move_script! {
    /// Climbs whatever is marked [`Ladder`](crate::Ladder), in 2D and 3D, through the floors that it crosses.
    ///
    /// Put it beside [`PlayerMovement`](super::PlayerMovement) or [`Player2D`](super::Player2D).
    #[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f006")]
    pub struct LadderClimber for rules::LadderRules;
});

surefoot_core::air_jump_fields!(move_script! {
    /// Jumps again in the air. Landing or taking a hold gives the jumps back.
    ///
    /// Put it beside [`PlayerMovement`](super::PlayerMovement) or [`Player2D`](super::Player2D).
    #[type_uuid(id = "8c2e5b17-4f90-4d6a-a3b8-0e71c9d4f601")]
    pub struct AirJumper for rules::AirJump;
});

surefoot_core::wall_jump_fields!(move_script! {
    /// Slides down a wall that the stick pushes into, and leaps from it.
    ///
    /// Put it beside [`PlayerMovement`](super::PlayerMovement).
    #[type_uuid(id = "8c2e5b17-4f90-4d6a-a3b8-0e71c9d4f602")]
    pub struct WallJumper for rules::WallJump;
});

surefoot_core::wall_run_fields!(move_script! {
    /// Runs along a wall from the top of a jump, and can be jumped from there.
    ///
    /// Put it beside [`PlayerMovement`](super::PlayerMovement).
    #[type_uuid(id = "8c2e5b17-4f90-4d6a-a3b8-0e71c9d4f603")]
    pub struct WallRunner for rules::WallRun;
});

surefoot_core::vault_fields!(move_script! {
    /// Goes over a low wall that it runs at and keeps its speed, or onto one that is deep.
    ///
    /// Put it beside [`PlayerMovement`](super::PlayerMovement).
    #[type_uuid(id = "8c2e5b17-4f90-4d6a-a3b8-0e71c9d4f604")]
    pub struct Vaulter for rules::Vault;
});

surefoot_core::slide_fields!(move_script! {
    /// Slides when it crouches in a sprint. It needs a [`Sprinter`], and has the height of a [`Croucher`].
    ///
    /// Put it beside [`PlayerMovement`](super::PlayerMovement) or [`Player2D`](super::Player2D).
    #[type_uuid(id = "8c2e5b17-4f90-4d6a-a3b8-0e71c9d4f605")]
    pub struct Slider for rules::Slide;
});

surefoot_core::carry_fields!(move_script! {
    /// The use button lifts a light body. Pressed again it puts that down or, on the move, throws it.
    ///
    /// Put it beside [`PlayerMovement`](super::PlayerMovement) or [`Player2D`](super::Player2D).
    #[type_uuid(id = "8c2e5b17-4f90-4d6a-a3b8-0e71c9d4f606")]
    pub struct Carrier for rules::Carry;
});
