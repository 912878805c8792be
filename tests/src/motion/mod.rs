//! How a character's model moves. `--nocapture` prints the figures that `docs/performance.md` gives,
//! and `SUREFOOT_MODEL=MODEL,CLIPS` measures an import of those files in place of our own characters.

mod bearing;
mod detail;
mod feet;
mod gestures;
mod machines;
mod subjects;
mod switches;

use crate::{
    limbs::{drawn_at, height_over_ground, least, movement, show},
    moves::holding,
    playground::{ahead, play, Playground},
};
use fyrox::{
    core::{
        algebra::{Point3, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        animation::{absm::prelude::*, AnimationContainer},
        graph::Graph,
        node::Node,
    },
};
use subjects::Subject;
use surefoot::{
    internal::{draw_between_ticks, Rig},
    trial::Simulation,
    *,
};
use surefoot_core::math::to_engine;

/// To the character's left and ahead, while the camera looks along +Z.
fn going(left: f32, forward: f32) -> Intent {
    Intent::moving(-left, forward).with_camera_yaw(180.0)
}

fn machine_node(graph: &Graph) -> &AnimationBlendingStateMachine {
    graph.linear_iter().find_map(|node| node.cast()).unwrap()
}

fn clips(graph: &Graph) -> &AnimationContainer {
    graph[machine_node(graph).animation_player()].animations()
}

fn clips_mut(graph: &mut Graph) -> &mut AnimationContainer {
    let player = machine_node(graph).animation_player();
    graph[player].animations_mut()
}

fn machine_mut(graph: &mut Graph) -> &mut Machine {
    let node = machine_node(graph).handle();
    let node: &mut AnimationBlendingStateMachine = graph[node].cast_mut().unwrap();
    node.machine_mut()
}

/// Adds a copy of a clip under another name.
fn copy_clip(graph: &mut Graph, from: &str, to: &str) {
    let mut clip = clips(graph).find_by_name_ref(from).unwrap().1.clone();
    clip.set_name(to);
    clips_mut(graph).add(clip);
}

/// The machine's states, once for each visit.
fn visits(simulation: &mut Simulation, intent: Intent, seconds: f64) -> Vec<String> {
    let rows = play(simulation, intent, seconds).into_iter();
    let mut states: Vec<_> = rows.filter_map(|row| row.animation).collect();
    states.dedup();
    states
}

/// The nodes that the character's clips move.
fn bones(graph: &Graph) -> Vec<Handle<Node>> {
    let bindings = clips(graph)
        .iter()
        .flat_map(|it| it.track_bindings().values());
    let mut bones: Vec<_> = bindings.map(|binding| binding.target()).collect();
    bones.sort();
    bones.dedup();
    bones
}

/// Vertices of the model, each with the bone that pulls it most.
struct Vertices(Vec<(Handle<Node>, Point3<f32>)>);

impl Vertices {
    fn of(simulation: &Simulation) -> Self {
        let rig = Rig::of(&simulation.scene().graph, simulation.player());
        let points = rig.body.iter();
        let with_bone = points.map(|it| (rig.joints[it.joint].node, to_engine(it.offset).into()));
        Self(with_bone.collect())
    }

    /// Those that are now drawn at some places.
    fn at(&self, simulation: &Simulation, is_meant: impl Fn(Vector3<f32>) -> bool) -> Self {
        let mut seen = Vec::new();
        let own = self
            .0
            .iter()
            .zip(self.drawn(simulation))
            .filter(|(_, place)| {
                let is_new = is_meant(*place) && !seen.contains(place);
                seen.extend(is_new.then_some(*place));
                is_new
            });
        Self(own.map(|(vertex, _)| *vertex).collect())
    }

    fn drawn(&self, simulation: &Simulation) -> Vec<Vector3<f32>> {
        let graph = &simulation.scene().graph;
        let place = |(bone, point): &(Handle<Node>, _)| {
            graph[*bone]
                .global_transform()
                .transform_point(point)
                .coords
        };
        self.0.iter().map(place).collect()
    }

    /// Of a character that stands on level ground and faces +Z.
    fn soles(simulation: &Simulation) -> [Self; 2] {
        let (all, feet) = (Self::of(simulation), simulation.character().unwrap().feet());
        [1.0, -1.0].map(|side| {
            let half = all.at(simulation, |it| {
                it.y < feet.y + 0.1 && (it.x - feet.x) * side > 0.0
            });
            let lowest = least(half.drawn(simulation).iter().map(|it| it.y));
            let sole = half.at(simulation, |it| it.y < lowest + 0.02);
            assert!(sole.0.len() >= 3);
            sole
        })
    }
}
