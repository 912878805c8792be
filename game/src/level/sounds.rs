//! A character's sounds.

use crate::{
    character::{EventKind, LevelEvent, OwnEvent, OwnLevelEvent},
    scripts::Carrier,
};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{node::Node, sound::Sound},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};

/// A landing slower than this, in metres a second, sounds as a step.
const HARD_LANDING: f32 = 3.0;

/// Plays sound nodes as things happen to its character. Put it beside a movement script.
/// A field that is left empty is silent.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5f0c7a52-93be-4d1a-8a67-2c41e0b7d201")]
#[visit(optional)]
#[non_exhaustive]
pub struct CharacterSounds {
    /// Plays at each footstep, on a soft landing, and at a skid.
    pub step: InheritableVariable<Handle<Sound>>,
    /// Plays at each jump.
    pub jump: InheritableVariable<Handle<Sound>>,
    /// Plays on landing at 3 metres a second or faster, and when a load is put down.
    pub land: InheritableVariable<Handle<Sound>>,
    /// Plays when the character dies.
    pub hurt: InheritableVariable<Handle<Sound>>,
    /// Plays when the character reaches a new checkpoint.
    pub checkpoint: InheritableVariable<Handle<Sound>>,
    /// Plays when the character reaches the goal.
    pub goal: InheritableVariable<Handle<Sound>>,
    /// Plays when the character picks up a collectible.
    pub collect: InheritableVariable<Handle<Sound>>,
    /// Plays at the start of a dash, or of a slide out of a sprint, and at a throw.
    pub dash: InheritableVariable<Handle<Sound>>,
    /// Plays when the character starts to swim.
    pub splash: InheritableVariable<Handle<Sound>>,
    /// Plays when the character catches a ledge, vaults, lifts a load, or meets a wall to run or slide on.
    pub grab: InheritableVariable<Handle<Sound>>,
    /// Plays when a spring throws the character.
    pub bounce: InheritableVariable<Handle<Sound>>,
    /// Plays at a jump in the air, over the sound of any jump.
    pub air_jump: InheritableVariable<Handle<Sound>>,
    /// Plays when the character works a switch: a lever, a plate, a key or a lock.
    pub switch: InheritableVariable<Handle<Sound>>,
    /// Plays when the character enters a teleporter.
    pub teleport: InheritableVariable<Handle<Sound>>,
}

impl CharacterSounds {
    /// The character that a message tells of, and the sound for it.
    fn cue(&self, message: &dyn ScriptMessagePayload) -> Option<(Handle<Node>, Handle<Sound>)> {
        if let Some(event) = message.downcast_ref::<OwnEvent>() {
            let sound = match event.kind {
                EventKind::Landed { speed } if speed >= HARD_LANDING => *self.land,
                EventKind::Landed { .. } | EventKind::Footstep => *self.step,
                EventKind::Jumped => *self.jump,
                EventKind::Died => *self.hurt,
                EventKind::Bounced => *self.bounce,
                EventKind::MoveStarted {
                    name: Carrier::NAME,
                } => *self.grab,
                EventKind::Cue { name } => match name {
                    "air_jump" => *self.air_jump,
                    "throw" => *self.dash,
                    "put_down" => *self.land,
                    "skid" => *self.step,
                    _ => return None,
                },
                EventKind::StateChanged { to, .. } => match to.into() {
                    "dashing" | "ground_sliding" => *self.dash,
                    "swimming" => *self.splash,
                    "hanging" | "vaulting" | "wall_running" | "wall_sliding" => *self.grab,
                    _ => return None,
                },
                _ => return None,
            };
            return Some((event.character, sound));
        }
        Some(match message.downcast_ref::<OwnLevelEvent>()?.0 {
            LevelEvent::CheckpointReached { character, .. } => (character, *self.checkpoint),
            LevelEvent::GoalReached { character, .. } => (character, *self.goal),
            LevelEvent::Collected { character, .. } => (character, *self.collect),
            LevelEvent::Switched { character, .. } => (character, *self.switch),
            LevelEvent::Teleported { character, .. } => (character, *self.teleport),
            _ => return None,
        })
    }
}

impl ScriptTrait for CharacterSounds {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        // The engine ends all of a node's subscriptions when any of its scripts is removed.
        let dispatcher = &mut ctx.message_dispatcher;
        dispatcher.subscribe_to::<OwnEvent>(ctx.handle);
        dispatcher.subscribe_to::<OwnLevelEvent>(ctx.handle);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let own = self
            .cue(message)
            .filter(|(character, _)| *character == ctx.handle);
        if let Some(sound) = own.and_then(|(_, sound)| ctx.scene.graph.try_get_mut(sound).ok()) {
            sound.set_playback_time(0.0);
            sound.play();
        }
        Ok(())
    }
}
