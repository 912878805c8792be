use super::{
    move_clips::{nearest_state, MoveClips},
    playback::play_to,
    root_motion::{find_root, pin_in_place, read_cycle},
    strides::strides_of,
    ClipNames,
};
use crate::{
    moves::{MoveScript, STATE_RULES},
    runtime::StrideCache,
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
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
    rules::{
        ClipCycle, Crouch, Mode, Motion, Move, MoveId, MovementState, Mover, RootMotion, Rules,
        Sprint, SAMPLES,
    },
    tilt::Tilt,
};

/// Off a ledge, the fall is shown only from this speed, in metres a second, so a kerb does not flicker.
const VISIBLE_FALL_SPEED: f64 = 2.5;

/// With no walk clip, a walk is half the run and half standing, and steps this share as far.
const WALK_BY_RUN: f64 = 0.5;

/// A character's state machine, and its clips.
#[derive(Debug)]
pub struct Animator {
    machine: Handle<Node>,
    player: Handle<AnimationPlayer>,
    locomotion: [Handle<Animation>; 2],
    /// The sprint and the low walk, with the metres that each steps.
    other_gaits: [(Handle<Animation>, Option<f64>); 2],
    /// The walk cycle's, as it was last shown.
    phase: Option<f64>,
    climbing: [Handle<Animation>; 2],
    jump: Handle<Animation>,
    land: Handle<Animation>,
    mantle: Handle<Animation>,
    climb_clip_speed: f64,
    root_motion: Option<Arc<RootMotion>>,
    shown: MovementState,
    move_clips: MoveClips,
}

/// What a scene that is saved in play needs of an [`Animator`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AnimatorRecord {
    shown: MovementState,
    /// The walk's and the run's. Clips in an older saved game have had this taken out.
    covered: [Option<Vec<f64>>; 2],
}

impl Animator {
    /// The state machine under `chosen` or, with none, under the character.
    pub fn machine_of(
        graph: &Graph,
        character: Handle<Node>,
        chosen: Handle<Node>,
    ) -> Option<(Handle<Node>, &AnimationBlendingStateMachine)> {
        let root = if graph.is_valid_handle(chosen) {
            chosen
        } else {
            character
        };
        graph.find_map(root, &mut |node| {
            node.cast::<AnimationBlendingStateMachine>()
        })
    }

    /// Its state machine, and that machine's player.
    pub fn nodes(&self) -> (Handle<Node>, Handle<AnimationPlayer>) {
        (self.machine, self.player)
    }

    pub fn find(
        graph: &Graph,
        character: Handle<Node>,
        chosen: Handle<Node>,
        names: Option<&ClipNames>,
        tilt: Tilt,
    ) -> Option<Self> {
        let (machine, node) = Self::machine_of(graph, character, chosen)?;
        let player = node.animation_player();
        let clips = graph.try_get(player).ok().map(|player| player.animations());
        let clip = |name: fn(&ClipNames) -> &String| clips?.find_by_name_ref(name(names?));
        let handle = |name| clip(name).map(|(handle, _)| handle).unwrap_or_default();
        let cycle = |name| clip(name).map(|(_, clip)| read_cycle(graph, tilt, clip));
        // With one of the two, the other's times are its own, and the clips do not move the body.
        let stand_in = |cycle: &ClipCycle, stride: f64| ClipCycle {
            covered: None,
            stride: cycle.stride.map(|own| own * stride),
            ..*cycle
        };
        let move_clips = MoveClips::find(node.machine(), clips.map(|clips| &**clips));
        let moves = move_clips.root_motion(graph, tilt, clips.map(|clips| &**clips));
        let unseen = ClipCycle {
            seconds: 1.0,
            covered: None,
            stride: None,
        };
        let cycles = match (cycle(|names| &names.walk), cycle(|names| &names.run)) {
            (Some(walk), Some(run)) => Some((walk, run)),
            (Some(walk), None) => Some((walk.clone(), stand_in(&walk, 1.0))),
            (None, Some(run)) => Some((stand_in(&run, WALK_BY_RUN), run)),
            (None, None) => (!moves.is_empty()).then(|| (unseen.clone(), unseen)),
        };
        Some(Self {
            machine,
            player,
            locomotion: [handle(|names| &names.walk), handle(|names| &names.run)],
            other_gaits: [
                handle(|names| &names.sprint),
                handle(|names| &names.crouch_walk),
            ]
            .map(|clip| (clip, None)),
            phase: None,
            climbing: [handle(|names| &names.climb), handle(|names| &names.ladder)],
            jump: handle(|names| &names.jump),
            land: handle(|names| &names.land),
            mantle: handle(|names| &names.mantle),
            climb_clip_speed: names
                .map_or(1.0, |names| limited(names.climb_clip_speed, 0.05, 100.0)),
            root_motion: cycles.map(|(walk, run)| Arc::new(RootMotion { walk, run, moves })),
            move_clips,
            shown: MovementState::Grounded,
        })
    }

    /// Keeps what an earlier reading of the same clips has come to know.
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
        if let Some(RootMotion { walk, run, .. }) = self.root_motion.as_mut().map(Arc::make_mut) {
            for (cycle, covered) in [walk, run].into_iter().zip(record.covered) {
                cycle.covered = cycle.covered.or_else(|| covered?.try_into().ok());
                cycle.stride = cycle
                    .stride
                    .or(cycle.covered.map(|covered| covered[SAMPLES]));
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

    /// Makes the gaits play in place, since the body does their travelling, and finds how far they
    /// step. Stops one-off clips from looping, which every imported clip does.
    pub fn prepare_clips(
        &mut self,
        graph: &mut Graph,
        character: Handle<Node>,
        tilt: Tilt,
        known: &mut StrideCache,
    ) {
        for handle in [self.jump, self.land, self.mantle] {
            self.with_clip(graph, handle, |clip| {
                clip.set_loop(false);
            });
        }
        let ([walk, run], [(sprint, _), (crouch_walk, _)]) = (self.locomotion, self.other_gaits);
        let gaits = [walk, run, sprint, crouch_walk];
        let clips = gaits.map(|handle| self.clip(graph, handle));
        let travels = clips.map(|clip| read_cycle(graph, tilt, clip?).stride);
        let in_place = std::array::from_fn(|at| clips[at].filter(|_| travels[at].is_none()));
        let measured: [_; 4] = strides_of(graph, character, tilt, in_place, known);
        let stride = |at: usize| travels[at].or(measured[at]);
        self.other_gaits = [(sprint, stride(2)), (crouch_walk, stride(3))];
        if let Some(cycles) = self.root_motion.as_mut().map(Arc::make_mut) {
            let by_run = stride(1).filter(|_| walk.is_none());
            let by_run = by_run.map(|run| run * WALK_BY_RUN);
            for (cycle, stride) in [
                (&mut cycles.walk, stride(0).or(by_run)),
                (&mut cycles.run, stride(1)),
            ] {
                if cycle.covered.is_none() {
                    cycle.stride = stride;
                }
            }
        }
        let of_moves = self.move_clips.handles().map(|handle| (handle, true));
        for (handle, with_rise) in gaits
            .map(|handle| (handle, false))
            .into_iter()
            .chain(of_moves)
        {
            let clip = self.clip(graph, handle);
            if let Some(root) = clip.and_then(|clip| find_root(graph, tilt, clip, with_rise)) {
                self.with_clip(graph, handle, |clip| pin_in_place(clip, &root));
            }
        }
    }

    fn clip<'a>(&self, graph: &'a Graph, handle: Handle<Animation>) -> Option<&'a Animation> {
        let player = graph.try_get(self.player).ok()?;
        player.animations().try_get(handle).ok()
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
        dt: f64,
    ) {
        self.shown = match (motion.mode, self.shown) {
            _ if self.move_clips.has_no_rule(motion) => nearest_state(motion, rules.hull.is_2d),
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

        self.move_clips.show(graph, self.nodes(), motion, dt);
        self.show_gaits(graph, motion);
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
            Mode::Mantle(mantle) => Some(mantle.seconds),
            _ => None,
        };
        if let Some(seconds) = pull_up_time.or(rules.wall().map(|wall| wall.mantle_time)) {
            self.with_clip(graph, self.mantle, |clip| {
                clip.set_speed(clip.length() / seconds as f32);
            });
        }
    }

    fn show_gaits(&mut self, graph: &mut Graph, motion: &Motion) {
        let before = self.phase.replace(motion.phase).unwrap_or(motion.phase);
        let cycles = (motion.phase - before).rem_euclid(1.0);
        for handle in self.locomotion {
            self.with_clip(graph, handle, |clip| play_to(clip, motion.phase, cycles));
        }
        let stride = self
            .root_motion
            .as_ref()
            .and_then(|clips| clips.stride(motion.run.value.min(1.0)));
        for ((handle, own), rule) in self
            .other_gaits
            .into_iter()
            .zip([Sprint::NAME, Crouch::NAME])
        {
            let (Some(stride), Some(own)) = (stride, own) else {
                continue;
            };
            let cycles = cycles * stride / own;
            let heard = if motion.moves.is_on(MoveId::of(rule)) {
                cycles
            } else {
                0.0
            };
            self.with_clip(graph, handle, |clip| {
                let phase = (clip.time_position() - clip.time_slice().start) / clip.length();
                play_to(clip, (f64::from(phase) + cycles).fract(), heard);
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
        let states = STATE_RULES.map(|(name, state)| (name, state == self.shown));
        if let Some(Parameter::Weight(pace)) = parameters.get_mut("Pace") {
            *pace = motion.climb_rate as f32;
        }
        // The states come last, so that a mantle is no longer `isClimbing`.
        for (name, value) in moves
            .map(|script| {
                (
                    script.parameter.as_str(),
                    motion.moves.is_on(MoveId::of(script.info.name)),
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

    /// The clips' names of the moves that are on, and that the machine has no rule for.
    pub fn moves_without_rules<'a>(
        &'a self,
        motion: &'a Motion,
    ) -> impl Iterator<Item = &'static str> + 'a {
        self.move_clips.without_rules(motion)
    }

    /// The name of the active state, or of the one that is being blended into, or of a move's clip.
    pub fn state_name<'a>(&self, graph: &'a Graph) -> Option<&'a str> {
        let node = graph
            .try_get_of_type::<AnimationBlendingStateMachine>(self.machine)
            .ok()?;
        if let Some(clip) = self.move_clips.showing() {
            return Some(clip);
        }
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
