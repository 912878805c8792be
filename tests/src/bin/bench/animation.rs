//! The whole frame of an animated character: its tick, its pose, the engine's work on its nodes, and
//! its placing between two ticks.

use crate::{
    course::Course,
    limbs::{start, steer, HEROES, TICKS, UNTIMED},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        animation::{absm::AnimationBlendingStateMachine, AnimationPlayer},
        base::BaseBuilder,
        camera::CameraBuilder,
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
    },
};
use std::time::Instant;
use surefoot::{internal::draw_between_ticks, Intent};

type Change = fn(&mut Graph);

/// Each case's name, and what it changes of a scene in which all are near.
const CASES: [(&str, Change); 6] = [
    ("machine played by the engine", leave_machines_to_engine),
    ("near", |_| {}),
    ("far", |graph| add_camera(graph, -700.0)),
    ("unseen", |graph| add_camera(graph, 700.0)),
    ("the nodes alone, moved", remove_scripts),
    ("the nodes alone, at rest", remove_scripts),
];

/// The places among those of a case with scripts, and of the one whose bodies are put where its are.
const LEADER: usize = 3;
const FOLLOWER: usize = 4;

fn machines_in(graph: &Graph) -> Vec<Handle<Node>> {
    let nodes = graph.pair_iter();
    let machines = nodes.filter(|(_, it)| it.cast::<AnimationBlendingStateMachine>().is_some());
    machines.map(|(handle, _)| handle).collect()
}

/// What is left is the engine's cost of having the nodes.
fn remove_scripts(graph: &mut Graph) {
    for node in graph.linear_iter_mut() {
        node.remove_all_scripts();
        if let Some(player) = node.cast_mut::<AnimationPlayer>() {
            player.set_auto_apply(false);
        } else if node.cast::<AnimationBlendingStateMachine>().is_some() {
            node.set_enabled(false);
        }
    }
}

/// A character does not take over a machine that has a node under it.
fn leave_machines_to_engine(graph: &mut Graph) {
    for machine in machines_in(graph) {
        let child = PivotBuilder::new(BaseBuilder::new()).build(graph);
        graph.link_nodes(child, machine);
    }
}

/// It looks along +Z.
fn add_camera(graph: &mut Graph, z: f32) {
    let camera = CameraBuilder::new(BaseBuilder::new()).with_z_far(2000.0);
    let camera = camera.build(graph);
    graph[camera].set_position(Vector3::z() * z);
}

/// Prints the median microseconds for one hero. The cases take turns in each tick, so that all meet
/// the same machine.
pub fn report(course: &Course) {
    let mut scenes = CASES.map(|(_, change)| start(Some(course), true, change));
    let mut frame = |tick| {
        let [(leader, ahead), (follower, behind)] = scenes
            .get_disjoint_mut([LEADER, FOLLOWER])
            .expect("they differ");
        for (ahead, behind) in ahead.iter().zip(behind) {
            let place = **leader.scene().graph[*ahead].local_transform().position();
            follower.scene_mut().graph[*behind].set_position(place);
        }
        scenes.each_mut().map(|(simulation, heroes)| {
            steer(simulation, heroes, true, tick);
            let started = Instant::now();
            simulation.step(Intent::default());
            let stepped = started.elapsed();
            draw_between_ticks(simulation, 0.5);
            let whole = started.elapsed();
            let engine = simulation.scene().graph.performance_statistics.total();
            [whole, stepped, engine, whole - stepped]
        })
    };
    let frames: Vec<_> = (0..TICKS).map(&mut frame).collect();
    for (case, (name, _)) in CASES.iter().enumerate() {
        let [whole, tick, engine, placing] = std::array::from_fn(|part| {
            let mut own: Vec<_> = frames[UNTIMED..].iter().map(|it| it[case][part]).collect();
            own.sort();
            own[own.len() / 2].as_secs_f64() * 1e6 / f64::from(HEROES)
        });
        println!(
            "{}  {name}  {whole:.1} us: tick {tick:.1}, of which the engine's transforms and physics {engine:.1}; placing {placing:.1}",
            course.name
        );
    }
}
