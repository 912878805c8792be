//! Small levels for the map and the pilot, written as trials.

use crate::trial_of;
use surefoot_core::{
    geometry::{Convex, Shape},
    math::{Pose, Vec3},
    plan::{Course, Explorer, Run},
    rules::Intent,
    trial::BarePlay,
    world::{Groups, Mobility, NodeId, Solid},
};
use toml::Table;

/// After its first tick.
pub fn started(table: &Table) -> BarePlay {
    let mut play = BarePlay::start(&trial_of(table)).unwrap();
    play.tick(Intent::default());
    play
}

pub fn course_of(play: &BarePlay) -> Course {
    let dt = play.clock.now - play.clock.before;
    Course::new(play.world.clone(), &play.rules, dt, play.clock, f64::MIN)
}

pub fn explorer_of(play: &BarePlay) -> Explorer {
    let start = Run::new(play.motion.clone(), play.clock);
    Explorer::new(course_of(play), start, 1 << 30)
}

pub fn goals_of(play: &BarePlay) -> Vec<NodeId> {
    let goals = play.world.solids().filter(|solid| solid.marks.goal);
    goals.map(|solid| solid.collider).collect()
}

/// A fixed box in 3D.
pub fn block(id: NodeId, centre: Vec3, half: Vec3) -> Solid {
    fixed(id, centre, Shape::Convex(Convex::cuboid(half)))
}

fn fixed(id: NodeId, at: Vec3, shape: Shape) -> Solid {
    Solid {
        collider: id,
        body: id,
        shape,
        pose: Pose::from_translation(at),
        mobility: Mobility::Fixed,
        groups: Groups::ALL,
        marks: Default::default(),
        is_2d: false,
    }
}

/// Hills, `side` metres each way and cut every two, with a house or a shed every forty.
pub fn countryside(side: u32) -> BarePlay {
    let height = |x: f32, z: f32| {
        4.0 * (0.03 * x).sin() * (0.02 * z).sin() + 0.3 * (0.2 * x).sin() * (0.17 * z).sin()
    };
    let corner = |x: u32, z: u32| {
        let [x, z] = [x, z].map(|index| 2.0 * index as f32 - 0.5 * side as f32);
        Vec3::new(x.into(), height(x, z).into(), z.into()).as_vec3()
    };
    let squares = (0..side / 2).flat_map(|x| (0..side / 2).map(move |z| (x, z)));
    let triangles = squares.clone().flat_map(|(x, z)| {
        let [a, b, c, d] =
            [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(across, along)| corner(x + across, z + along));
        [[a, b, c], [c, b, d]]
    });
    let level = "world = '3d'\nseconds = 1\ncharacter = { feet = [0, 0.1, 0], PlayerMovement = {} }
        solid = [{ box = [1, 1, 1], at = [0, -1, 0] }]";
    let mut play = started(&level.parse().unwrap());
    play.world.put(fixed(
        NodeId::first(10),
        Vec3::ZERO,
        Shape::triangles(triangles.collect()).unwrap(),
    ));
    for (index, (x, z)) in (11..).zip(squares.filter(|(x, z)| x % 20 == 5 && z % 20 == 5)) {
        let half = if index % 3 == 0 {
            Vec3::new(2.0, 1.5, 1.5)
        } else {
            Vec3::new(5.0, 6.0, 4.0)
        };
        play.world
            .put(block(NodeId::first(index), corner(x, z).as_dvec3(), half));
    }
    play.world.tidy();
    play
}

/// A row of ferries of unlike speeds over a void, with a goal at its end.
pub fn ferries(count: u32) -> BarePlay {
    let ferry = |index: u32| {
        let (x, speed) = (2 + 7 * index, 1.5 + 0.01 * f64::from(index * 37 % 100));
        format!("{{ box = [2, 0.3, 2], at = [{x}, -0.15, 0], route = {{ waypoints = [[4, 0, 0]], speed = {speed} }} }},")
    };
    let (ferries, end) = (String::from_iter((0..count).map(ferry)), 7 * count + 3);
    let level = format!(
        "world = '3d'\nseconds = 1\ncharacter = {{ feet = [-1, 0, 0], PlayerMovement = {{}} }}
        solid = [{ferries} {{ box = [3, 1, 4], at = [-1.5, -0.5, 0] }}, {{ box = [4, 1, 4], at = [{end}, -0.5, 0] }}]
        goal = {{ box = [1, 1, 1], at = [{end}, 0.5, 0] }}"
    );
    started(&level.parse().unwrap())
}

/// A row of pillars of unlike heights in 2D, with a goal on the last.
pub fn pillars(count: u32) -> BarePlay {
    let top = |index: u32| 0.1 * f64::from(index * 7 % 20);
    let pillar = |index: u32| {
        format!(
            "{{ box = [3.5, 10], at = [{}, {}] }},",
            6 * index,
            top(index) - 5.0
        )
    };
    let (pillars, last) = (String::from_iter((0..count).map(pillar)), count - 1);
    let level = format!(
        "world = '2d'\nseconds = 1\ncharacter = {{ feet = [0, 0], Player2D = {{}} }}\nsolid = [{pillars}]
        goal = {{ box = [1, 1], at = [{}, {}] }}",
        6 * last,
        top(last) + 0.5
    );
    started(&level.parse().unwrap())
}
