//! The list of scripts, and what is done alike for all of them.

use crate::*;
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        log::Log,
        reflect::prelude::*,
    },
    graph::SceneGraph,
    gui::inspector::editors::{
        collection::VecCollectionPropertyEditorDefinition,
        inherit::InheritablePropertyEditorDefinition, PropertyEditorDefinitionContainer,
    },
    script::{constructor::ScriptConstructorContainer, ScriptContext},
};
use std::any::Any;

pub(crate) fn register(scripts: &ScriptConstructorContainer) {
    scripts.add::<PlayerMovement>("PlayerMovement");
    scripts.add::<WallClimber>("WallClimber");
    scripts.add::<LadderClimber>("LadderClimber");
    scripts.add::<Player2D>("Player2D");
    scripts.add::<Controller2D>("Controller2D");
    scripts.add::<RunnerJump>("RunnerJump");
    scripts.add::<OrbitCamera>("OrbitCamera");
    scripts.add::<FollowCamera>("FollowCamera");
    scripts.add::<SpriteAnimator>("SpriteAnimator");
    scripts.add::<Parallax>("Parallax");
    scripts.add::<RunnerTrack>("RunnerTrack");
    scripts.add::<Climbable>("Climbable");
    scripts.add::<Ladder>("Ladder");
    scripts.add::<OneWay>("OneWay");
    scripts.add::<Piece>("Piece");
    scripts.add::<MovingPlatform>("MovingPlatform");
    scripts.add::<Checkpoint>("Checkpoint");
    scripts.add::<Hazard>("Hazard");
    scripts.add::<Goal>("Goal");
    scripts.add::<Respawner>("Respawner");
    scripts.add::<CharacterSounds>("CharacterSounds");
}

pub(crate) fn register_property_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.register_inheritable_enum::<ControlledBy, _>();
    editors.register_inheritable_inspectable::<ClipNames>();
    editors.register_inheritable_enum::<SpritePace, _>();
    editors.register_inheritable_inspectable::<SpriteClip>();
    editors.register_inheritable_vec_collection::<SpriteClip>();
    // Inserted, not registered: registering panics if the game has added these as well.
    editors.insert(VecCollectionPropertyEditorDefinition::<Vector3<f32>>::new());
    editors.insert(InheritablePropertyEditorDefinition::<Vec<Vector3<f32>>>::new());
}

/// The numbers of a reflected value that is a number or a vector.
pub(crate) fn numbers_in(value: &dyn Any) -> Vec<f32> {
    if let Some(number) = value.downcast_ref::<f32>() {
        vec![*number]
    } else if let Some(count) = value.downcast_ref::<u32>() {
        vec![*count as f32]
    } else if let Some(vector) = value.downcast_ref::<Vector2<f32>>() {
        vector.as_slice().into()
    } else if let Some(vector) = value.downcast_ref::<Vector3<f32>>() {
        vector.as_slice().into()
    } else {
        Vec::new()
    }
}

/// A line for each field whose value is outside its limits, which starts with the field's name.
pub(crate) fn values_out_of_range(script: &dyn Reflect) -> Vec<String> {
    let mut faults = Vec::new();
    script.fields_ref(&mut |fields| {
        for field in fields {
            let (Some(low), Some(high)) = (field.min_value, field.max_value) else {
                continue;
            };
            field.value.field_value_as_reflect().as_any(&mut |value| {
                if let Some(number) = numbers_in(value)
                    .iter()
                    .find(|number| !(low as f32..=high as f32).contains(number))
                {
                    faults.push(format!(
                        "{} is {number}, but must be from {} to {}",
                        field.name, low as f32, high as f32
                    ));
                }
            });
        }
    });
    faults
}

pub(crate) fn short_name(script: &dyn Reflect) -> &'static str {
    script.type_name().rsplit("::").next().unwrap_or_default()
}

pub(crate) fn warn_of_values_out_of_range(script: &dyn Reflect, ctx: &ScriptContext) {
    let name = ctx
        .scene
        .graph
        .try_get_node(ctx.handle)
        .map_or("", |node| node.name());
    for fault in values_out_of_range(script) {
        Log::warn(format!(
            "{} on \"{name}\": {fault}. The limit is used until that is changed.",
            short_name(script)
        ));
    }
}
