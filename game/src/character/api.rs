//! How other code reads and steers a character.

use super::{
    binding::Binding,
    bones::{GettingUp, LimpModel},
    collider_fit::ColliderFit,
    drawn_turn::DrawnTurn,
    saved::SavedCharacter,
    Contact, SavedState,
};
use crate::{
    animation::{Detail, Gesture},
    moves::{check_buttons, move_named},
    runtime::{LastTick, SavedValue},
    scene::{handle_of, id_of},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::node::Node,
};
use smallvec::SmallVec;
use surefoot_core::{
    level::{Fate, Requests, Respawn},
    math::{from_engine, to_engine, Vec3},
    rules::{
        Collisions, Intent, Meter, Mode, Motion, Move, MoveButton, MoveId, MoveInfo, MovementState,
        Ray2D, Rules,
    },
    tilt::Tilt,
};

/// The fastest that an impulse can send a character, in metres a second.
const MAX_SPEED: f64 = 1e3;

/// The living part of a movement script, the same for all of them.
///
/// ```
/// # use fyrox::{core::algebra::Vector3, scene::node::Node};
/// # use surefoot::{Character, MovementState};
/// fn bounce(node: &mut Node) {
///     if let Some(character) = Character::of_mut(node) {
///         if character.state() == MovementState::Grounded {
///             character.add_impulse(Vector3::new(0.0, 12.0, 0.0));
///         }
///     }
/// }
/// ```
///
/// What it is asked to do takes effect at its script's next update.
#[derive(Debug, Default)]
pub struct Character {
    #[doc(hidden)]
    pub motion: Motion,
    pub(super) intent: Intent,
    pub(super) collisions: Collisions,
    pub(super) contacts: SmallVec<[Contact; 3]>,
    pub(crate) requests: Requests,
    /// A navigator's intent for the next tick, which comes before any other.
    pub(crate) steered: Option<Intent>,
    pub(super) last_tick: LastTick,
    /// None until its nodes have been read, and while they are set up wrongly.
    pub(super) binding: Option<Binding>,
    /// As of its last update, a seat controls it.
    pub(crate) is_player: bool,
    pub(crate) find_respawn: Option<FindRespawn>,
    /// Its nodes have been read at least once.
    pub(crate) has_started: bool,
    /// How far it has turned its model on its body, in radians. The model's node keeps that turn
    /// when it is copied or saved, so this is kept too.
    pub(super) model_yaw: f64,
    /// How far it has turned its body's children, to stand them against gravity. That is kept likewise.
    pub(crate) child_tilt: Tilt,
    /// What it has changed of its collider. That too is kept.
    pub(crate) collider_fit: Option<Box<ColliderFit>>,
    pub(super) limp_model: Option<Box<LimpModel>>,
    pub(super) ragdoll: Handle<Node>,
    pub(crate) getting_up: Option<Box<GettingUp>>,
    pub(crate) drawn_turn: Option<DrawnTurn>,
    pub(super) last_fault: Option<String>,
    /// The moves that it has logged a fault of.
    pub(super) faulty_moves: Vec<&'static str>,
    pub(crate) rays: Vec<Ray2D>,
    /// Counts its teleports, at which a camera cuts.
    pub(crate) teleports: u32,
    /// The sum of its origin shifts.
    pub(crate) shifted: Vec3,
    /// Its turn in the last tick, in radians, for drawing between ticks.
    pub(crate) last_turn: f64,
    /// What its drawing remembers, once it has been drawn.
    pub(crate) limbs: Option<Box<crate::limbs::Limbs>>,
    pub(super) gesture: Option<Gesture>,
    /// What it looks at, as if the origin had never been shifted.
    pub(crate) look_target: Option<Vec3>,
    /// How much of it was seen in the last frame that was drawn.
    pub(crate) detail: Detail,
    /// Whether there were bodies under its node, and the time at which that was looked at.
    pub(crate) hit_boxes: Option<(bool, f64)>,
    /// Its last update found the physics switched off. The scripts that serve it wait with it.
    pub(crate) is_paused: bool,
    /// What a scene that was saved in play says of it, until its nodes have been read.
    pub(super) loaded: SavedValue<Box<SavedCharacter>>,
}

/// A copy of a node is a new character: it starts at rest, facing the same way.
impl Clone for Character {
    fn clone(&self) -> Self {
        Self {
            model_yaw: self.model_yaw,
            child_tilt: self.child_tilt,
            collider_fit: self.collider_fit.clone(),
            ..Self::default()
        }
    }
}

pub(super) fn finite(vector: Vector3<f32>) -> Option<Vec3> {
    Some(from_engine(vector)).filter(|vector| vector.abs().cmplt(Vec3::splat(1e7)).all())
}

impl Character {
    /// The character on a node, whichever movement script it has.
    pub fn of(node: &Node) -> Option<&Self> {
        node.try_get_script_component()
    }

    /// The character on a node, for code that steers or changes it.
    pub fn of_mut(node: &mut Node) -> Option<&mut Self> {
        node.try_get_script_component_mut()
    }

    /// What the body is doing.
    pub fn state(&self) -> MovementState {
        self.motion.state()
    }

    /// Its lowest point, under its centre, after its last update. In 2D, `z` is 0.
    pub fn feet(&self) -> Vector3<f32> {
        to_engine(self.motion.feet)
    }

    /// In metres a second, its platform's included.
    pub fn velocity(&self) -> Vector3<f32> {
        self.in_world(self.motion.velocity)
    }

    /// The horizontal unit vector that it faces along.
    pub fn facing(&self) -> Vector3<f32> {
        self.in_world(self.motion.facing)
    }

    /// The unit vector from its feet to its head. Words such as lowest and horizontal go by it.
    pub fn up(&self) -> Vector3<f32> {
        self.in_world(Vec3::Y)
    }

    fn in_world(&self, own: Vec3) -> Vector3<f32> {
        to_engine(self.motion.tilt.to_world(own))
    }

    /// The normal of what it stands or slides on.
    pub fn ground_normal(&self) -> Option<Vector3<f32>> {
        match self.motion.mode {
            Mode::Ground(ground) => Some(self.in_world(ground.normal)),
            Mode::Slide(surface) => Some(self.in_world(surface.normal)),
            _ => None,
        }
    }

    /// The collider that it stands or slides on. Its body is that node's parent.
    pub fn ground_node(&self) -> Option<Handle<Node>> {
        self.ground_normal()
            .and(self.motion.mode.carrier())
            .map(handle_of)
    }

    /// The sides on which it touches something.
    pub fn collisions(&self) -> Collisions {
        self.collisions
    }

    /// The surfaces that it touched, or was turned by, in its last update: the ground included.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// The intent of its last update, whoever gave it.
    pub fn intent(&self) -> Intent {
        self.intent
    }

    /// Drives a character whose `controlled_by` is `Code`, or whose input is locked. The intent
    /// holds until the next call, but a press counts once.
    pub fn set_intent(&mut self, intent: Intent) {
        check_buttons(&intent);
        self.requests.intent = intent.following(self.requests.intent);
    }

    /// Puts its feet at a place, at rest. A place that is not finite is ignored. Setting the node's
    /// position has the same effect.
    pub fn teleport(&mut self, feet: Vector3<f32>) {
        if let Some(feet) = finite(feet) {
            self.requests.teleport_to(feet);
        }
    }

    /// Moves it with all its speed, for a game that has just moved the whole level by `offset`. The
    /// places that its moves, its `Navigator` and its `Respawner` remember move too. Move platforms
    /// by moving a parent node.
    pub fn shift_origin(&mut self, offset: Vector3<f32>) {
        self.requests.shift += finite(offset).unwrap_or_default();
    }

    /// The sum of its origin shifts, in metres. Its feet less this are where it would be without them.
    pub fn total_shift(&self) -> Vector3<f64> {
        self.shifted.to_array().into()
    }

    /// The same, with one that is still to be made: the game has moved the level already for that.
    pub(crate) fn shifts_so_far(&self) -> Vec3 {
        self.shifted + self.requests.shift
    }

    /// Moves it and the children of `level` together at its next update, so that no tick or frame
    /// has one moved without the other.
    pub(crate) fn shift_level(&mut self, level: Handle<Node>, offset: Vec3) {
        (self.requests.level, self.requests.shift) = (id_of(level), offset);
    }

    /// Turns it at once to face along a direction.
    pub fn set_facing(&mut self, direction: Vector3<f32>) {
        self.requests.facing = finite(direction);
    }

    /// Adds a velocity, in metres a second. It is kept until landing; on the ground it dies away as
    /// a slide does. A [`Controller2D`](crate::Controller2D) keeps no velocity. It ends a move that
    /// controls the body.
    pub fn add_impulse(&mut self, velocity: Vector3<f32>) {
        let total = self.requests.impulse + finite(velocity).unwrap_or_default();
        self.requests.impulse = total.clamp_length_max(MAX_SPEED);
    }

    /// Replaces its own velocity, in metres a second, which then lasts as an impulse does. The
    /// stick and a platform still add to it. It ends a move that controls the body.
    pub fn set_velocity(&mut self, velocity: Vector3<f32>) {
        if let Some(velocity) = finite(velocity) {
            self.requests.velocity = Some(velocity.clamp_length_max(MAX_SPEED));
            self.requests.impulse = Vec3::ZERO;
        }
    }

    /// Its moves as of its last update, from the highest priority down.
    pub fn moves(&self) -> impl Iterator<Item = &MoveInfo> {
        self.rules()
            .into_iter()
            .flat_map(|rules| rules.moves.infos())
    }

    /// Whether the move of this name, such as `"crouching"`, has the body or is modifying it.
    pub fn is_move_on(&self, name: &str) -> bool {
        self.motion.moves.is_on(move_named(name))
    }

    /// What a move of the game's own remembers, as of its last update.
    pub fn move_state<M: Move>(&self) -> M::State {
        self.motion.moves.restore(MoveId::of(M::NAME))
    }

    /// What is left in a meter that its moves share.
    pub fn meter(&self, meter: &Meter) -> f64 {
        self.motion.moves.meter(meter)
    }

    /// Fills or drains a meter to an amount, as a potion or a blow does.
    pub fn set_meter(&mut self, meter: &Meter, amount: f64) {
        self.motion.moves.set_meter(meter, amount);
    }

    /// Ends the move of this name, if it is on. It may start again a tick later. A climber who is
    /// passing through a floor is not stopped.
    pub fn cancel_move(&mut self, name: &str) {
        self.motion.moves.cancel(move_named(name));
    }

    /// Ends the move of this name and keeps it from starting, or allows it again. That lasts through
    /// deaths and teleports, and is saved.
    pub fn set_move_forbidden(&mut self, name: &str, is_forbidden: bool) {
        self.motion.moves.forbid(move_named(name), is_forbidden);
    }

    /// Whether the game, or an [`Unlocks`](crate::Unlocks), keeps a move from starting.
    pub fn is_move_forbidden(&self, name: &str) -> bool {
        self.motion.moves.is_forbidden(move_named(name))
    }

    /// The buttons of the moves that it may make now, other than jump and walk, for a hint or a touch
    /// screen. With `has_lever`, the button that works levers is among them.
    pub fn extra_buttons(&self, has_lever: bool) -> Vec<MoveButton> {
        let allowed = self
            .moves()
            .filter(|info| !self.is_move_forbidden(info.name));
        let all = allowed.flat_map(|info| info.buttons);
        let mut buttons = Vec::<MoveButton>::new();
        for button in all.chain(has_lever.then_some(&MoveButton::USE)) {
            if button.is_extra() && buttons.iter().all(|known| known.name != button.name) {
                buttons.push(*button);
            }
        }
        buttons
    }

    /// While its input is locked, it ignores the player and obeys [`Self::set_intent`]. Locking and
    /// unlocking each clear that intent.
    pub fn set_input_locked(&mut self, is_locked: bool) {
        if std::mem::replace(&mut self.requests.is_input_locked, is_locked) != is_locked {
            self.requests.intent = Intent::default();
        }
    }

    /// Whether its input is locked.
    pub fn is_input_locked(&self) -> bool {
        self.requests.is_input_locked
    }

    /// It dies. It falls, lies where it lands and blocks nobody until it is revived. With a ragdoll it
    /// goes limp.
    pub fn kill(&mut self) {
        self.requests.fate = Some(Fate::Killed);
    }

    /// Brings it back to life where it lies.
    pub fn revive(&mut self) {
        self.requests.fate = Some(Fate::Revived);
    }

    /// Its state after its last update, as `serde` data. Restored at the same moment of the same
    /// scene, it goes on exactly as it would have.
    pub fn save(&self) -> SavedState {
        SavedState {
            motion: Motion {
                clear_at: None,
                ..self.motion.clone()
            },
            requests: Requests {
                is_restored: false,
                ..self.requests
            },
        }
    }

    /// Puts it back in a saved state. It sends no event for the change, and cameras do not cut.
    pub fn restore(&mut self, saved: SavedState) {
        self.motion = saved.motion;
        self.requests = Requests {
            is_restored: true,
            ..saved.requests
        };
    }

    /// Its rules as of its last update.
    #[doc(hidden)]
    pub fn rules(&self) -> Option<&Rules> {
        self.binding.as_ref().map(|binding| &binding.rules)
    }

    /// Its place among the scene's characters.
    pub(crate) fn number(&self) -> Option<usize> {
        self.binding.as_ref().map(|binding| binding.number)
    }

    /// A character's middle in the world.
    pub(crate) fn centre(&self) -> Vec3 {
        let height = self
            .rules()
            .map_or(0.0, |rules| rules.hull_of(&self.motion).height);
        self.motion.feet + self.motion.tilt.up() * (0.5 * height)
    }

    pub(crate) fn model(&self) -> Option<Handle<Node>> {
        self.binding.as_ref()?.model.map(|(model, _)| model)
    }
}

/// Finds on a character's node the script that brings it back from a death.
pub(crate) type FindRespawn = fn(&mut Node) -> Option<Respawn<'_>>;
