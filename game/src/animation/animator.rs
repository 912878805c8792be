use super::{
    gestures::Gesture,
    move_clips::MoveClips,
    parameters::set_parameters,
    player::{can_take_over, hand_back, take_over, Detail, MachinePlayer},
    root_motion::{find_root, pin_in_place},
    states::{add_missing_states, count_states, layer_of, NO_CLIP, STATES},
    switching::{active_state, Switcher},
    timing::TimedClips,
    ClipNames,
};
use crate::{moves::MoveScript, runtime::StrideCache};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        animation::{
            absm::{AnimationBlendingStateMachine, LayerMask, Machine, State},
            AnimationContainer, AnimationPlayer,
        },
        graph::Graph,
        node::Node,
    },
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use surefoot_core::{
    animation::{nearest_state, shown_state, stick_magnitude, BodyState, Footwork, Situation},
    rules::{BodyPart, ClipCycle, Motion, MovementState, RootMotion, Rules, SAMPLES},
    tilt::Tilt,
};

/// A body is moving from this `Input Magnitude`.
const LEAST_MAGNITUDE: f64 = 0.05;

/// A character's state machine, and its clips.
#[derive(Debug)]
pub struct Animator {
    machine: Handle<Node>,
    player: Handle<AnimationPlayer>,
    /// The numbers of states, clips and kinds of move, to notice when one is added.
    counts: [usize; 3],
    timed: TimedClips,
    move_clips: MoveClips,
    root_motion: Option<Arc<RootMotion>>,
    /// Those that the machine has.
    states: Vec<(BodyState, Handle<State>)>,
    /// The whole body's and the upper body's.
    switchers: [Switcher; 2],
    shown: MovementState,
    chosen: Option<BodyState>,
    footwork: Footwork,
    /// The bones that an upper body's clip leaves alone, once one has been played.
    lower_body: Option<LayerMask>,
    /// None while the engine plays the machine.
    playing: Option<Box<MachinePlayer>>,
    /// Its animation player has been enabled, so disabling that is meant to stop the model.
    heeds_player: bool,
}

/// What a scene that is saved in play needs of an [`Animator`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AnimatorRecord {
    shown: MovementState,
    /// The walk's and the run's. Clips in an older saved game have had this taken out.
    covered: [Option<Vec<f64>>; 2],
}

/// One tick of a model.
pub(crate) struct Showing<'a> {
    pub gesture: &'a mut Option<Gesture>,
    pub detail: Detail,
    /// Finds the nodes that are no part of the upper body.
    pub lower_body: &'a dyn Fn(&Graph) -> Vec<Handle<Node>>,
    pub dt: f64,
}

fn machine_mut(graph: &mut Graph, node: Handle<Node>) -> Option<&mut Machine> {
    let node = graph.try_get_mut_of_type::<AnimationBlendingStateMachine>(node);
    Some(node.ok()?.machine_mut().get_value_mut_silent())
}

fn counts_of(graph: &Graph, node: &AnimationBlendingStateMachine) -> [usize; 3] {
    let player = graph.try_get(node.animation_player());
    let clips = player.map_or(0, |player| player.animations().alive_count());
    let states = count_states(node.machine());
    [states as usize, clips as usize, MoveScript::count()]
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

    /// Whether it has been read from this machine, as that is now.
    pub fn is_of(&self, graph: &Graph, node: &AnimationBlendingStateMachine) -> bool {
        (self.machine, self.player) == (node.handle(), node.animation_player())
            && self.counts == counts_of(graph, node)
            && !(graph.is_valid_handle(self.player) && can_take_over(node))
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
        let clips = graph.try_get(player).ok().map(|it| &**it.animations());
        let timed = TimedClips::find(clips, names);
        let move_clips = MoveClips::find(node.machine(), clips);
        let moves = move_clips.root_motion(graph, tilt, clips);
        let unseen = ClipCycle {
            seconds: 1.0,
            covered: None,
            stride: None,
        };
        let cycles = timed.cycles(graph, tilt, clips);
        let cycles = cycles.or_else(|| (!moves.is_empty()).then(|| (unseen.clone(), unseen)));
        Some(Self {
            machine,
            player,
            counts: counts_of(graph, node),
            timed,
            move_clips,
            root_motion: cycles.map(|(walk, run)| Arc::new(RootMotion { walk, run, moves })),
            states: Vec::new(),
            switchers: Default::default(),
            shown: MovementState::Grounded,
            chosen: None,
            footwork: Footwork::default(),
            lower_body: None,
            playing: None,
            heeds_player: false,
        })
    }

    /// Keeps what an earlier reading of the same machine has come to know.
    pub fn or_known(self, known: Option<Self>) -> Self {
        let key = |it: &Self| (it.machine, it.player, it.timed.gaits);
        match known.filter(|known| key(known) == key(&self)) {
            Some(known) if known.counts == self.counts => known,
            Some(known) => Self {
                root_motion: self.root_motion,
                ..known
            },
            None => self,
        }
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

    pub fn root_motion(&self) -> Option<Arc<RootMotion>> {
        self.root_motion.clone()
    }

    pub fn footwork(&self) -> Footwork {
        self.footwork
    }

    /// Lends the clips, which are out of the graph meanwhile. With no player there are none.
    fn with_clips(
        &mut self,
        graph: &mut Graph,
        act: impl FnOnce(&mut Self, &mut Graph, &mut AnimationContainer),
    ) {
        let (player, mut clips) = (self.player, AnimationContainer::new());
        let swap = |graph: &mut Graph, clips: &mut _| {
            if let Ok(player) = graph.try_get_mut(player) {
                std::mem::swap(player.animations_mut().get_value_mut_silent(), clips);
            }
        };
        swap(graph, &mut clips);
        act(self, graph, &mut clips);
        swap(graph, &mut clips);
    }

    /// Gives the machine the states that it lacks, and takes it over from the engine. Makes the gaits
    /// and the moves' clips play in place, since the body does their travelling.
    pub fn prepare(
        &mut self,
        graph: &mut Graph,
        (character, tilt): (Handle<Node>, Tilt),
        names: Option<&ClipNames>,
        known: &mut StrideCache,
    ) {
        self.with_clips(graph, |this, graph, clips| {
            if let Some(machine) = machine_mut(graph, this.machine) {
                add_missing_states(machine, clips, names.unwrap_or(&ClipNames::default()));
                this.read_states(machine, clips);
            }
            let cycles = this.root_motion.as_mut().map(Arc::make_mut);
            this.timed
                .prepare((graph, character, tilt), clips, cycles, known);
            let gaits = this.timed.gaits.map(|handle| (handle, false));
            let of_moves = this.move_clips.handles().map(|handle| (handle, true));
            for (handle, with_rise) in gaits.into_iter().chain(of_moves) {
                let Ok(clip) = clips.try_get_mut(handle) else {
                    continue;
                };
                if let Some(root) = find_root(graph, tilt, clip, with_rise) {
                    pin_in_place(clip, &root);
                }
            }
        });
        if let Ok(node) = graph.try_get_of_type(self.machine) {
            self.counts = counts_of(graph, node);
        }
        // The engine's machine does this as it plays, and does nothing with no player.
        let player = graph.try_get_mut(self.player);
        let has_player = player.map(|it| it.set_auto_apply(false)).is_ok();
        let is_ours = has_player && graph.try_get_node_mut(self.machine).is_ok_and(take_over);
        let new = || Box::new(MachinePlayer::new(self.machine));
        self.playing = is_ours.then(|| self.playing.take().unwrap_or_else(new));
    }

    fn read_states(&mut self, machine: &Machine, clips: &AnimationContainer) {
        self.move_clips = MoveClips::find(machine, Some(clips));
        let layer = layer_of(machine, BodyPart::Whole).map(|index| &machine.layers()[index]);
        let with_handle = |(state, ..): (BodyState, _, _)| {
            let name: &str = state.into();
            Some((state, layer?.find_state_by_name_ref(name)?.0))
        };
        self.states = STATES.into_iter().filter_map(with_handle).collect();
        self.lower_body = None;
    }

    /// Has the engine play the machine again.
    pub fn release(&self, graph: &mut Graph) {
        if let Ok(node) = graph.try_get_node_mut(self.machine) {
            hand_back(node);
        }
    }

    /// The next pose does not follow from the last, as after a teleport.
    pub fn cut(&mut self) {
        if let Some(playing) = &mut self.playing {
            playing.cut();
        }
    }

    /// Shows a tick of the body.
    pub(crate) fn show(
        &mut self,
        graph: &mut Graph,
        (motion, rules): (&Motion, &Rules),
        moves: impl Iterator<Item = &'static MoveScript>,
        showing: Showing,
    ) {
        self.with_clips(graph, |this, graph, clips| {
            let Some(machine) = machine_mut(graph, this.machine) else {
                return;
            };
            let magnitude = stick_magnitude(motion, rules);
            let situation = this.situation(motion, rules, magnitude, clips);
            set_parameters(
                machine.parameters_mut(),
                &situation,
                magnitude as f32,
                moves,
            );
            this.choose_states(machine, clips, &situation);
            this.move_clips.seek(clips, motion);
            let gait = (this.chosen, this.footwork);
            this.timed
                .show_gaits(clips, motion, this.root_motion.as_deref(), gait);
            this.timed.show_climbing(clips, motion, rules);
            if this.lower_body.is_none()
                && (this.move_clips.state_of(BodyPart::UpperBody, motion)).is_some()
            {
                this.find_lower_body(graph, showing.lower_body);
            }
            this.play(graph, clips, showing);
        });
    }

    /// Shows a tick in which the body waits. The clips that keep time with it wait too.
    pub(crate) fn show_pause(&mut self, graph: &mut Graph, showing: Showing) {
        self.with_clips(graph, |this, graph, clips| {
            this.timed.hold(clips);
            this.play(graph, clips, showing);
        });
    }

    fn handle_of(&self, state: BodyState) -> Option<Handle<State>> {
        Some(self.states.iter().find(|(known, _)| *known == state)?.1)
    }

    fn situation<'a>(
        &mut self,
        motion: &'a Motion,
        rules: &Rules,
        magnitude: f64,
        clips: &AnimationContainer,
    ) -> Situation<'a> {
        self.shown = match self.move_clips.has_no_rule(motion) {
            true => nearest_state(motion, rules.hull.is_2d),
            false => shown_state(motion, self.shown),
        };
        // The strafe clips are of a body that stands.
        let has = |state| {
            !motion.moves.is_lowered()
                && self.handle_of(state).is_some()
                && !(self.timed).would_scurry(state, rules.mover.top_speed(), clips)
        };
        let footwork = self.footwork.next(motion, rules, has);
        let is_reversed = |footwork| footwork == Footwork::Reversed;
        if is_reversed(std::mem::replace(&mut self.footwork, footwork)) != is_reversed(footwork) {
            self.playing
                .iter_mut()
                .for_each(|it| it.note_switch(true, 0.0));
        }
        Situation {
            motion,
            shown: self.shown,
            is_moving: magnitude > LEAST_MAGNITUDE || motion.climb_rate != 0.0,
            footwork,
            before: self.chosen,
            has_landing_ended: self.timed.has_landing_ended(clips),
        }
    }

    fn choose_states(
        &mut self,
        machine: &mut Machine,
        clips: &mut AnimationContainer,
        situation: &Situation,
    ) {
        let mut choices = situation.choices();
        let chosen = choices.find_map(|state| Some((state, self.handle_of(state)?)));
        self.chosen = chosen.map(|(state, _)| state);
        let parts = [BodyPart::Whole, BodyPart::UpperBody];
        for (part, switcher) in parts.into_iter().zip(&mut self.switchers) {
            let Some(index) = layer_of(machine, part) else {
                continue;
            };
            let layer = &mut machine.layers_mut()[index];
            let of_move = self.move_clips.state_of(part, situation.motion);
            let wanted = of_move.or_else(|| match part {
                BodyPart::Whole => Some(chosen?.1),
                _ => Some(layer.find_state_by_name_ref(NO_CLIP)?.0),
            });
            switcher.want(layer, clips, wanted);
        }
    }

    /// That is the mask of the upper body's layer, which is filled in if it lists no bone.
    #[cold]
    fn find_lower_body(&mut self, graph: &mut Graph, find: &dyn Fn(&Graph) -> Vec<Handle<Node>>) {
        let upper_layer = |machine: &Machine| layer_of(machine, BodyPart::UpperBody);
        let own = machine_mut(graph, self.machine)
            .and_then(|machine| Some(machine.layers()[upper_layer(machine)?].mask().clone()));
        let own = own.filter(|mask| mask.inner().iter().any(|it| graph.is_valid_handle(*it)));
        let mask = own.unwrap_or_else(|| find(graph).into());
        if let Some(machine) = machine_mut(graph, self.machine) {
            if let Some(index) = upper_layer(machine) {
                machine.layers_mut()[index].set_mask(mask.clone());
            }
        }
        self.lower_body = Some(mask);
    }

    fn play(&mut self, graph: &mut Graph, clips: &mut AnimationContainer, showing: Showing) {
        let Showing { gesture, dt, .. } = showing;
        let is_enabled = graph.try_get(self.player).is_ok_and(|it| it.is_enabled());
        self.heeds_player |= is_enabled;
        let is_stopped = self.heeds_player && !is_enabled;
        gesture.take_if(|gesture| !gesture.advance(clips, dt as f32));
        let is_upper = |gesture: &Gesture| gesture.part == BodyPart::UpperBody;
        if self.lower_body.is_none() && gesture.as_ref().is_some_and(is_upper) {
            self.find_lower_body(graph, showing.lower_body);
        }
        let (Some(playing), Some(machine)) = (&mut self.playing, machine_mut(graph, self.machine))
        else {
            return;
        };
        if is_stopped {
            return playing.cut();
        }
        playing.advance(machine, clips, dt);
        if playing.is_due(showing.detail, dt) {
            let mask = |gesture| self.lower_body.as_ref().filter(|_| is_upper(gesture));
            let gesture = gesture.as_ref().map(|gesture| (gesture, mask(gesture)));
            playing.pose(graph, (self.machine, clips), gesture, dt);
        }
    }

    /// The clips' names of the moves that are on, and that the machine has no rule for.
    pub fn moves_without_rules<'a>(
        &'a self,
        motion: &'a Motion,
    ) -> impl Iterator<Item = &'static str> + 'a {
        self.move_clips.without_rules(motion)
    }

    /// The name of the whole body's active state.
    pub fn state_name<'a>(&self, graph: &'a Graph) -> Option<&'a str> {
        let node = graph.try_get_of_type::<AnimationBlendingStateMachine>(self.machine);
        let machine = node.ok()?.machine();
        let layer = &machine.layers()[layer_of(machine, BodyPart::Whole)?];
        Some(&layer.states().try_borrow(active_state(layer)).ok()?.name)
    }
}
