//! Scripts that only say what a collider is. Each goes on a collider, or on a body for all of its.

use crate::{runtime::SceneState, scene::Mark};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::{node::Node, Scene},
    script::{PluginsRefMut, ScriptContext, ScriptDeinitContext, ScriptTrait},
};

macro_rules! mark_script {
    ($(#[$doc:meta])* $name:ident, $uuid:tt) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
        #[type_uuid(id = $uuid)]
        #[visit(optional)]
        #[non_exhaustive]
        pub struct $name {
            #[visit(skip)]
            #[reflect(hidden)]
            #[component(include)]
            mark: Mark,
        }

        impl Default for $name {
            fn default() -> Self {
                Self { mark: Mark::$name }
            }
        }

        impl ScriptTrait for $name {
            fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
                have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.handle)
            }

            fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
                have_reread(&mut ctx.plugins, ctx.scene_handle, ctx.node_handle)
            }
        }
    };
}

mark_script! {
    /// Marks a 3D collider, or all of a body's, as a surface that a [`WallClimber`](crate::WallClimber)
    /// climbs.
    Climbable, "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f012"
}

mark_script! {
    /// Marks a box collider, or all of a body's, as a ladder for a
    /// [`LadderClimber`](crate::LadderClimber). It blocks no character. It runs along its own Y and, in
    /// 3D, is climbed on its own +Z side.
    Ladder, "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f013"
}

mark_script! {
    /// Marks a collider, or all of a body's, as a platform that is solid only from above.
    OneWay, "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f014"
}

mark_script! {
    /// Marks a box collider, or all of a body's, as water for a [`Swimmer`](crate::Swimmer). It blocks
    /// no character. Its surface is level with its highest point.
    Water, "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f046"
}

mark_script! {
    /// A character with a [`Respawner`](crate::Respawner) that enters this sensor comes back to the middle of its floor
    /// or, where that is over a pit or a hazard, to the nearest floor in the sensor that is not.
    Checkpoint, "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f015"
}

mark_script! {
    /// Kills a character that enters this sensor.
    Hazard, "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f016"
}

mark_script! {
    /// Marks a collider, or all of a body's, as a place that the player must be able to enter.
    /// It blocks no character.
    MustReach, "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f171"
}

mark_script! {
    /// Marks a collider, or all of a body's, as a place that the player must not be able to enter.
    /// It blocks no character.
    KeepOut, "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f172"
}

/// A mark may be added or removed during play.
pub(super) fn have_reread(
    plugins: &mut PluginsRefMut,
    scene: Handle<Scene>,
    node: Handle<Node>,
) -> GameResult {
    if let Some(shared) = SceneState::existing(plugins, scene) {
        shared.mirror.outdate(node);
    }
    Ok(())
}
