//! What contact with the world adds to drawing the hero.

use crate::{
    course::{heading, jump_phase, Course},
    engine::{add_block, APART, JUMP_HOLD},
};
use fyrox::{
    core::{algebra::Vector3, futures::executor::block_on, pool::Handle},
    graph::SceneGraph,
    resource::model::{Model, ModelResourceExtension},
    scene::{collider::Collider, graph::Graph, node::Node, Scene},
};
use std::time::Instant;
use surefoot::{
    internal::draw_between_ticks, trial::Simulation, Character, ControlledBy, Intent, PieceKind,
    PlayerMovement,
};

pub const HEROES: u32 = 200;
/// The first second finds the skeleton and reaches the wall, and is not timed.
pub const UNTIMED: usize = 60;
pub const TICKS: u32 = 240;

/// The median microseconds that placing one hero takes without contact, and that contact adds. Twin
/// scenes take turns in each tick, so that both meet the same machine. With no course, all climb a wall.
pub fn cost(course: Option<&Course>) -> [f64; 2] {
    let mut twins = [false, true].map(|has_contact| start(course, has_contact, |_| {}));
    let times = (0..TICKS).map(|tick| {
        let [without, with] = twins
            .each_mut()
            .map(|(simulation, heroes)| frame(simulation, heroes, course.is_some(), tick));
        [without, with - without]
    });
    let times: Vec<_> = times.collect();
    [0, 1].map(|column| {
        let mut own: Vec<_> = times[UNTIMED..].iter().map(|time| time[column]).collect();
        own.sort_by(f64::total_cmp);
        own[own.len() / 2] * 1e6 / f64::from(HEROES)
    })
}

pub fn start(
    course: Option<&Course>,
    has_contact: bool,
    change: fn(&mut Graph),
) -> (Simulation, Vec<Handle<Node>>) {
    let (mut simulation, mut scene) = (Simulation::new(), Scene::new());
    let flat = Course::flat();
    for block in &course.unwrap_or(&flat).blocks {
        add_block(&mut scene.graph, block, false);
    }
    if course.is_none() {
        let wall = PieceKind::ClimbableWall.build(&mut scene.graph);
        let transform = scene.graph[wall].local_transform_mut();
        transform
            .set_position([0.0, 20.0, -2.0].into())
            .set_scale([200.0, 40.0, 2.0].into());
    }
    let resources = &simulation.engine().resource_manager;
    resources.update_or_load_registry();
    let prefab = block_on(resources.request::<Model>("data/prefabs/player.rgs"));
    let prefab = prefab.expect("the benchmark runs in the project's root");
    let add_hero = |index| {
        let hero = prefab.instantiate(&mut scene);
        let graph = &mut scene.graph;
        let at_wall = Vector3::x() * (0.9 * index as f32 - 90.0);
        graph[hero].set_position(course.map_or(at_wall, |course| course.start(index)));
        if let Some(script) = graph[hero].try_get_script_mut::<PlayerMovement>() {
            (*script.controlled_by, *script.limb_contact) = (ControlledBy::Code, has_contact);
        }
        for child in graph[hero].children().to_vec() {
            if let Some(collider) = graph[child].cast_mut::<Collider>() {
                collider.set_collision_groups(APART);
            } else if graph[child].is_camera() {
                graph.remove_node(child);
            }
        }
        hero
    };
    let heroes: Vec<_> = (0..crate::size(HEROES, 1)).map(add_hero).collect();
    change(&mut scene.graph);
    simulation.start(scene);
    (simulation, heroes)
}

pub fn steer(simulation: &mut Simulation, heroes: &[Handle<Node>], is_running: bool, tick: u32) {
    for (index, hero) in (0..).zip(heroes) {
        let (way, phase) = (heading(index, tick), jump_phase(index, tick));
        let running = Intent::moving(way.x, -way.z).with_jump(phase < JUMP_HOLD && phase <= tick);
        if let Some(character) = Character::of_mut(&mut simulation.scene_mut().graph[*hero]) {
            character.set_intent(if is_running {
                running
            } else {
                Intent::moving(0.0, 1.0)
            });
        }
    }
}

/// Plays a tick, and returns the seconds that placing a frame then takes.
fn frame(simulation: &mut Simulation, heroes: &[Handle<Node>], is_running: bool, tick: u32) -> f64 {
    steer(simulation, heroes, is_running, tick);
    simulation.step(Intent::default());
    let started = Instant::now();
    draw_between_ticks(simulation, 0.5);
    started.elapsed().as_secs_f64()
}
