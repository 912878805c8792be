//! The list of scripts, for the engine and for the inspector.

use crate::{
    animation::ClipNames,
    camera::{CameraZone, FirstPersonCamera, FollowCamera, OrbitCamera},
    character::ControlledBy,
    click_to_move::ClickToMove,
    drop_shadow::DropShadow,
    level::{
        CharacterSounds, Checkpoint, Climbable, Collectible, Crumbling, Exit, FixedScenery, Gate,
        Goal, GravityField, Hazard, KeepOut, Ladder, MovingPart, MovingPlatform, MustReach, OneWay,
        Piece, Pushable, Respawner, SolidLevel, Stairs, Surface, Switch, SwitchAction, Teleporter,
        Unlock, Unlocks, Water, Wedge, WorkedBy,
    },
    navigator::{Navigator, Pace},
    parallax::Parallax,
    runtime::Flags,
    scripts::{
        built_in_moves, Controller2D, Player2D, PlayerMovement, RunnerJump, SpriteAnimator,
        SpriteClip, SpritePace,
    },
    track::RunnerTrack,
};
use fyrox::{
    core::algebra::Vector3,
    gui::inspector::editors::{
        collection::VecCollectionPropertyEditorDefinition,
        inherit::InheritablePropertyEditorDefinition, PropertyEditorDefinitionContainer,
    },
    script::constructor::ScriptConstructorContainer,
};

pub(crate) fn register_scripts(scripts: &ScriptConstructorContainer) {
    scripts.add::<PlayerMovement>("PlayerMovement");
    for script in built_in_moves() {
        script.add_to(scripts);
    }
    scripts.add::<Player2D>("Player2D");
    scripts.add::<Controller2D>("Controller2D");
    scripts.add::<RunnerJump>("RunnerJump");
    scripts.add::<OrbitCamera>("OrbitCamera");
    scripts.add::<FirstPersonCamera>("FirstPersonCamera");
    scripts.add::<FollowCamera>("FollowCamera");
    scripts.add::<CameraZone>("CameraZone");
    scripts.add::<ClickToMove>("ClickToMove");
    scripts.add::<SpriteAnimator>("SpriteAnimator");
    scripts.add::<DropShadow>("DropShadow");
    scripts.add::<Parallax>("Parallax");
    scripts.add::<RunnerTrack>("RunnerTrack");
    scripts.add::<Climbable>("Climbable");
    scripts.add::<Ladder>("Ladder");
    scripts.add::<OneWay>("OneWay");
    scripts.add::<Water>("Water");
    scripts.add::<Surface>("Surface");
    scripts.add::<GravityField>("GravityField");
    scripts.add::<FixedScenery>("FixedScenery");
    scripts.add::<Piece>("Piece");
    scripts.add::<SolidLevel>("SolidLevel");
    scripts.add::<Stairs>("Stairs");
    scripts.add::<Wedge>("Wedge");
    scripts.add::<MovingPlatform>("MovingPlatform");
    scripts.add::<Checkpoint>("Checkpoint");
    scripts.add::<Hazard>("Hazard");
    scripts.add::<Goal>("Goal");
    scripts.add::<Collectible>("Collectible");
    scripts.add::<MustReach>("MustReach");
    scripts.add::<KeepOut>("KeepOut");
    scripts.add::<Switch>("Switch");
    scripts.add::<Gate>("Gate");
    scripts.add::<Crumbling>("Crumbling");
    scripts.add::<Teleporter>("Teleporter");
    scripts.add::<Exit>("Exit");
    scripts.add::<Pushable>("Pushable");
    scripts.add::<Unlocks>("Unlocks");
    scripts.add::<MovingPart>("MovingPart");
    scripts.add::<Flags>("Flags");
    scripts.add::<Navigator>("Navigator");
    scripts.add::<Respawner>("Respawner");
    scripts.add::<CharacterSounds>("CharacterSounds");
}

pub(crate) fn register_property_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.register_inheritable_enum::<ControlledBy, _>();
    editors.register_inheritable_enum::<Pace, _>();
    editors.register_inheritable_inspectable::<ClipNames>();
    editors.register_inheritable_enum::<SpritePace, _>();
    editors.register_inheritable_inspectable::<SpriteClip>();
    editors.register_inheritable_vec_collection::<SpriteClip>();
    editors.register_inheritable_enum::<SwitchAction, _>();
    editors.register_inheritable_enum::<WorkedBy, _>();
    editors.register_inheritable_inspectable::<Unlock>();
    editors.register_inheritable_vec_collection::<Unlock>();
    // Inserted, not registered: registering panics if the game has added these as well.
    editors.insert(VecCollectionPropertyEditorDefinition::<String>::new());
    editors.insert(InheritablePropertyEditorDefinition::<Vec<String>>::new());
    editors.insert(VecCollectionPropertyEditorDefinition::<Vector3<f32>>::new());
    editors.insert(InheritablePropertyEditorDefinition::<Vec<Vector3<f32>>>::new());
}
