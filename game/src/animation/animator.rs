use super::root_motion::{find_root, pin_in_place, read_cycle};
use crate::moves::MoveScript;
use fyrox::{
    core::{
        algebra::Vector2, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    generic_animation::machine::Parameter,
    graph::SceneGraph,
    scene::{
        animation::{absm::AnimationBlendingStateMachine, Animation, AnimationPlayer},
        graph::Graph,
        node::Node,
    },
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use surefoot_core::{
    math::limited,
    rules::{ClipCycle, Mode, Motion, MoveId, MovementState, Mover, RootMotion, Rules},
};

/// Off a ledge, the fall is shown only from this speed, in metres a second, so a kerb does not flicker.
const VISIBLE_FALL_SPEED: f64 = 2.5;

/// The rule that is true while each state is shown.
const RULES: [(&str, MovementState); 9] = [
    ("isGrounded", MovementState::Grounded),
    ("isJumping", MovementState::Jumping),
    ("isFalling", MovementState::Falling),
    ("isSliding", MovementState::Sliding),
    ("isWallSliding", MovementState::WallSliding),
    ("isClimbing", MovementState::Climbing),
    ("isMantling", MovementState::Mantling),
    ("isOnLadder", MovementState::Ladder),
    ("isDead", MovementState::Dead),
];

/// The clips whose time and speed a character sets. A name that no clip has is passed over.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "7c1f0d4e-52b7-4a55-9a0e-3d1b6f8e2a02")]
#[visit(optional)]
#[non_exhaustive]
pub struct ClipNames {
    /// Plays alone at an `Input Magnitude` of 0.5, and gives root motion.
    pub walk: String,
    /// Plays alone at an `Input Magnitude` of 1, and gives root motion.
    pub run: String,
    /// Plays once and holds its last pose.
    pub jump: String,
    /// Plays once.
    pub land: String,
    /// Pauses while hanging on a wall, and runs backward going down.
    pub climb: String,
    /// The same, on a ladder.
    pub ladder: String,
    /// Plays once, fitted to the mantle's time.
    pub mantle: String,
    /// The climbing speed, in metres a second, at which `climb` and `ladder` play at their own rate.
    #[reflect(min_value = 0.05, max_value = 100.0, step = 0.05)]
    pub climb_clip_speed: f32,
}

impl Default for ClipNames {
    fn default() -> Self {
        Self {
            walk: "walk".into(),
            run: "run".into(),
            jump: "jump".into(),
            land: "land".into(),
            climb: "climb".into(),
            ladder: "ladder".into(),
            mantle: "mantle".into(),
            climb_clip_speed: 1.25,
        }
    }
}

/// A character's state machine, and its clips.
#[derive(Debug)]
pub(crate) struct Animator {
    machine: Handle<Node>,
    player: Handle<AnimationPlayer>,
    locomotion: [Handle<Animation>; 2],
    climbing: [Handle<Animation>; 2],
    jump: Handle<Animation>,
    land: Handle<Animation>,
    mantle: Handle<Animation>,
    climb_clip_speed: f64,
    root_motion: Option<Arc<RootMotion>>,
    shown: MovementState,
}

/// What a scene that is saved in play needs of an [`Animator`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct AnimatorRecord {
    shown: MovementState,
    /// The walk's and the run's. Clips that are saved with the scene have had this taken out.
    covered: [Option<Vec<f64>>; 2],
}

impl Animator {
    /// The state machine under `chosen` or, with none, under the character.
    pub fn find(
        graph: &Graph,
        character: Handle<Node>,
        chosen: Handle<Node>,
        names: Option<&ClipNames>,
    ) -> Option<Self> {
        let root = if graph.is_valid_handle(chosen) {
            chosen
        } else {
            character
        };
        let (machine, node) = graph.find_map(root, &mut |node| {
            node.cast::<AnimationBlendingStateMachine>()
        })?;
        let player = node.animation_player();
        let clips = graph.try_get(player).ok().map(|player| player.animations());
        let clip = |name: fn(&ClipNames) -> &String| clips?.find_by_name_ref(name(names?));
        let handle = |name| clip(name).map(|(handle, _)| handle).unwrap_or_default();
        let cycle = |name| clip(name).map(|(_, clip)| read_cycle(graph, clip));
        Some(Self {
            machine,
            player,
            locomotion: [handle(|names| &names.walk), handle(|names| &names.run)],
            climbing: [handle(|names| &names.climb), handle(|names| &names.ladder)],
            jump: handle(|names| &names.jump),
            land: handle(|names| &names.land),
            mantle: handle(|names| &names.mantle),
            climb_clip_speed: names
                .map_or(1.0, |names| limited(names.climb_clip_speed, 0.05, 100.0)),
            root_motion: cycle(|names| &names.walk)
                .zip(cycle(|names| &names.run))
                .map(|(walk, run)| Arc::new(RootMotion { walk, run })),
            shown: MovementState::Grounded,
        })
    }

    /// Keeps the tables of an earlier reading of the same clips, whose travel is now taken out.
    pub fn or_known(self, known: Option<Self>) -> Self {
        known
            .filter(|known| {
                (known.machine, known.player, known.locomotion)
                    == (self.machine, self.player, self.locomotion)
            })
            .unwrap_or(self)
    }

    pub fn record(&self) -> AnimatorRecord {
        let covered = |cycle: &ClipCycle| cycle.covered.map(Vec::from);
        AnimatorRecord {
            shown: self.shown,
            covered: self.root_motion.as_ref().map_or([None, None], |motion| {
                [covered(&motion.walk), covered(&motion.run)]
            }),
        }
    }

    pub fn resumed(mut self, record: Option<AnimatorRecord>) -> Self {
        let Some(record) = record else {
            return self;
        };
        self.shown = record.shown;
        if let Some(RootMotion { walk, run }) = self.root_motion.as_mut().map(Arc::make_mut) {
            for (cycle, covered) in [walk, run].into_iter().zip(record.covered) {
                cycle.covered = cycle.covered.or_else(|| covered?.try_into().ok());
            }
        }
        self
    }

    /// Stops the clips that keep time with the body's moves, until the next [`Self::show`].
    pub fn hold(&self, graph: &mut Graph) {
        for handle in self.climbing.into_iter().chain([self.mantle]) {
            self.with_clip(graph, handle, |clip| {
                clip.set_speed(0.0);
            });
        }
    }

    pub fn root_motion(&self) -> Option<Arc<RootMotion>> {
        self.root_motion.clone()
    }

    /// Makes the walk and run clips play in place, since the body does their travelling, and stops
    /// one-off clips from looping, which every imported clip does.
    pub fn prepare_clips(&self, graph: &mut Graph) {
        for handle in [self.jump, self.land, self.mantle] {
            self.with_clip(graph, handle, |clip| {
                clip.set_loop(false);
            });
        }
        for handle in self.locomotion {
            let clip = graph
                .try_get(self.player)
                .ok()
                .and_then(|player| player.animations().try_get(handle).ok());
            if let Some(root) = clip.and_then(|clip| find_root(graph, clip)) {
                self.with_clip(graph, handle, |clip| pin_in_place(clip, &root));
            }
        }
    }

    fn with_clip(
        &self,
        graph: &mut Graph,
        handle: Handle<Animation>,
        change: impl FnOnce(&mut Animation),
    ) {
        let clips = graph
            .try_get_mut(self.player)
            .map(|player| player.animations_mut().get_value_mut_silent());
        if let Ok(clip) = clips.and_then(|clips| clips.try_get_mut(handle)) {
            change(clip);
        }
    }

    pub fn show(
        &mut self,
        graph: &mut Graph,
        motion: &Motion,
        rules: &Rules,
        moves: impl Iterator<Item = &'static MoveScript>,
    ) {
        self.shown = match (motion.mode, self.shown) {
            _ if motion.moves.active.is_some() => motion.state(),
            (Mode::Fall, _) if motion.momentum.y > VISIBLE_FALL_SPEED => MovementState::Jumping,
            (Mode::Fall, MovementState::Grounded) if motion.momentum.y > -VISIBLE_FALL_SPEED => {
                MovementState::Grounded
            }
            (Mode::Fall, MovementState::Sliding)
                if motion.has_slid && motion.momentum.y > -VISIBLE_FALL_SPEED =>
            {
                MovementState::Sliding
            }
            _ => motion.state(),
        };
        self.set_parameters(graph, motion, rules, moves);

        for handle in self.locomotion {
            self.with_clip(graph, handle, |clip| {
                let time = clip.time_slice().start + clip.length() * motion.phase as f32;
                clip.set_speed(0.0).set_time_position(time);
            });
        }
        let speeds = [
            rules.wall().map(|wall| wall.climb_speed),
            rules.ladder().map(|ladder| ladder.climb_speed),
        ];
        for (handle, speed) in self.climbing.into_iter().zip(speeds) {
            let rate = motion.climb_rate * speed.unwrap_or(0.0) / self.climb_clip_speed;
            self.with_clip(graph, handle, |clip| {
                clip.set_speed(rate as f32);
            });
        }
        let pull_up_time = match motion.mode {
            Mode::Mantle(mantle) => mantle.seconds,
            _ => None,
        };
        if let Some(seconds) = pull_up_time.or(rules.wall().map(|wall| wall.mantle_time)) {
            self.with_clip(graph, self.mantle, |clip| {
                clip.set_speed(clip.length() / seconds as f32);
            });
        }
    }

    fn set_parameters(
        &self,
        graph: &mut Graph,
        motion: &Motion,
        rules: &Rules,
        moves: impl Iterator<Item = &'static MoveScript>,
    ) {
        let Ok(node) = graph.try_get_mut_of_type::<AnimationBlendingStateMachine>(self.machine)
        else {
            return;
        };
        let parameters = node.machine_mut().get_value_mut_silent().parameters_mut();
        let full = if matches!(rules.mover, Mover::ThirdPerson(_)) {
            1.0
        } else {
            rules.mover.top_speed().max(1e-6)
        };
        let magnitude = (motion.run.value.abs() / full).min(1.0) as f32;
        match parameters.get_mut("Input Magnitude") {
            Some(Parameter::Weight(weight)) => *weight = magnitude,
            Some(Parameter::SamplingPoint(point)) => *point = Vector2::new(magnitude, 0.0),
            _ => {}
        }
        let states = RULES.map(|(name, state)| (name, state == self.shown));
        if let Some(Parameter::Weight(pace)) = parameters.get_mut("Pace") {
            *pace = motion.climb_rate as f32;
        }
        // The states come last, so that a mantle is no longer `isClimbing`.
        for (name, value) in moves
            .map(|script| {
                (
                    script.parameter.as_str(),
                    motion.is_on(MoveId::of(script.info.name)),
                )
            })
            .chain(states)
            .chain([("isMoving", magnitude > 0.05 || motion.climb_rate != 0.0)])
        {
            if let Some(Parameter::Rule(rule)) = parameters.get_mut(name) {
                *rule = value;
            }
        }
    }

    /// The name of the active state, or of the one that is being blended into.
    pub fn state_name<'a>(&self, graph: &'a Graph) -> Option<&'a str> {
        let node = graph
            .try_get_of_type::<AnimationBlendingStateMachine>(self.machine)
            .ok()?;
        let layer = node.machine().layers().first()?;
        let incoming = layer
            .transitions()
            .try_borrow(layer.active_transition())
            .map(|transition| transition.dest());
        Some(
            &layer
                .states()
                .try_borrow(incoming.unwrap_or(layer.active_state()))
                .ok()?
                .name,
        )
    }
}
