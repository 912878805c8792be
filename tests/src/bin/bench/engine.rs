//! A course as a real Fyrox scene, played by the real scripts.

use crate::{
    course::{heading, jump_phase, Block, Course, Run, DT, HEIGHT, RADIUS, SPEED},
    size,
};
use fyrox::{
    asset::untyped::ResourceKind,
    core::{
        algebra::{Isometry3, Vector2, Vector3},
        math::TriangleDefinition,
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        base::BaseBuilder,
        collider::{BitMask, ColliderBuilder, ColliderShape, GeometrySource, InteractionGroups},
        dim2,
        graph::Graph,
        mesh::{
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
            MeshBuilder,
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
        Scene,
    },
    script::{ScriptContext, ScriptTrait},
};
use std::time::{Duration, Instant};
use surefoot::{
    trial::Simulation, Character, ControlledBy, Croucher, Dasher, Intent, LedgeGrabber,
    NavigationStatus, Navigator, Player2D, PlayerMovement, Sprinter, Swimmer,
};

/// Characters collide with the scenery, and not with each other.
pub const APART: InteractionGroups = InteractionGroups {
    memberships: BitMask(2),
    filter: BitMask(1),
};
/// Longer than a jump rises, so that each is a full one.
pub const JUMP_HOLD: u32 = 45;

/// Scripts run in the order of their nodes, so two of these time all the characters between them.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b2a4c1de-6f03-4d8b-9e57-0c1d2e3f4a01")]
struct Stopwatch {
    #[visit(skip)]
    #[reflect(hidden)]
    reading: Option<Instant>,
}

impl ScriptTrait for Stopwatch {
    fn on_update(&mut self, _ctx: &mut ScriptContext) -> GameResult {
        self.reading = Some(Instant::now());
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct Setting {
    pub characters: u32,
    pub ticks: u32,
    /// So many of them are played in real time.
    pub paced_ticks: u32,
    pub is_2d: bool,
    /// Without, the bodies are bare and are moved from outside.
    pub has_scripts: bool,
    pub extras: Extras,
    /// The level is under a `FixedScenery`.
    pub is_fixed: bool,
    /// Each character is timed by itself too.
    pub has_laps: bool,
}

/// What is beside the script that runs and jumps.
#[derive(Clone, Copy, PartialEq)]
pub enum Extras {
    None,
    /// Crouch, sprint, dash, swim and ledges.
    Moves,
    /// As many scripts that do nothing: what the engine takes to call them.
    IdleScripts,
    /// It makes trip after trip.
    Navigator,
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b2a4c1de-6f03-4d8b-9e57-0c1d2e3f4a02")]
struct Idle;

impl ScriptTrait for Idle {}

/// The time in the characters' scripts, and in whole engine ticks.
pub struct Timings {
    pub scripts: Run,
    pub whole: Run,
    /// Between each stopwatch and the next, tick after tick.
    pub laps: Run,
    pub arrivals: u32,
}

pub struct Field {
    pub simulation: Simulation,
    pub bodies: Vec<Handle<Node>>,
    stopwatches: Vec<Handle<Node>>,
    setting: Setting,
}

fn add_body(
    graph: &mut Graph,
    pose: Isometry3<f32>,
    kind: RigidBodyType,
    is_2d: bool,
) -> Handle<Node> {
    let transform = TransformBuilder::new()
        .with_local_position(pose.translation.vector)
        .with_local_rotation(pose.rotation);
    let base = BaseBuilder::new().with_local_transform(transform.build());
    graph.add_node(if is_2d {
        dim2::rigidbody::RigidBodyBuilder::new(base)
            .with_body_type(kind)
            .build_node()
    } else {
        RigidBodyBuilder::new(base)
            .with_body_type(kind)
            .build_node()
    })
}

fn add_collider(
    graph: &mut Graph,
    body: Handle<Node>,
    shape: ColliderShape,
    groups: InteractionGroups,
) {
    let collider = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(shape)
        .with_collision_groups(groups)
        .build(graph);
    graph.link_nodes(collider, body);
}

fn add_box_2d(
    graph: &mut Graph,
    body: Handle<Node>,
    size: Vector2<f32>,
    groups: InteractionGroups,
) {
    let shape = dim2::collider::ColliderShape::cuboid(size.x / 2.0, size.y / 2.0);
    let collider = dim2::collider::ColliderBuilder::new(BaseBuilder::new())
        .with_shape(shape)
        .with_collision_groups(groups)
        .build(graph);
    graph.link_nodes(collider, body);
}

/// In 2D the course is its boxes that cross the line of the first row of plots, seen from the side.
pub fn add_block(graph: &mut Graph, block: &Block, is_2d: bool) {
    let (pose, shape) = match block {
        Block::Cuboid { size, pose } if is_2d => {
            if (pose.translation.z - 3.0).abs() < size.z / 2.0 {
                let tilt = Vector3::z() * pose.rotation.scaled_axis().z;
                let body = add_body(
                    graph,
                    Isometry3::new(pose.translation.vector.xy().push(0.0), tilt),
                    RigidBodyType::Static,
                    true,
                );
                add_box_2d(graph, body, size.xy(), InteractionGroups::default());
            }
            return;
        }
        _ if is_2d => return,
        Block::Cuboid { size, pose } => (
            *pose,
            ColliderShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0),
        ),
        Block::Cylinder { radius, height, at } => {
            ((*at).into(), ColliderShape::cylinder(height / 2.0, *radius))
        }
        Block::Mesh { points, triangles } => {
            let vertices = points
                .iter()
                .map(|point| StaticVertex::from_pos_uv(*point, Vector2::zeros()))
                .collect();
            let vertices =
                VertexBuffer::new(points.len(), vertices).expect("one vertex for each point");
            let data = SurfaceData::new(
                vertices,
                TriangleBuffer::new(triangles.iter().copied().map(TriangleDefinition).collect()),
            );
            let surface = SurfaceBuilder::new(SurfaceResource::new_ok(
                Uuid::new_v4(),
                ResourceKind::Embedded,
                data,
            ));
            let mesh = MeshBuilder::new(BaseBuilder::new())
                .with_surfaces(vec![surface.build()])
                .build(graph);
            (
                Isometry3::identity(),
                ColliderShape::trimesh(vec![GeometrySource(mesh.transmute())]),
            )
        }
    };
    let body = add_body(graph, pose, RigidBodyType::Static, false);
    add_collider(graph, body, shape, InteractionGroups::default());
}

fn add_character(graph: &mut Graph, feet: Vector3<f32>, setting: Setting) -> Handle<Node> {
    let centre = feet + Vector3::y() * HEIGHT / 2.0;
    let body = add_body(
        graph,
        centre.into(),
        RigidBodyType::KinematicPositionBased,
        setting.is_2d,
    );
    if setting.is_2d {
        add_box_2d(graph, body, Vector2::new(0.8, 1.6), APART);
    } else {
        add_collider(
            graph,
            body,
            ColliderShape::capsule_y(HEIGHT / 2.0 - RADIUS, RADIUS),
            APART,
        );
    }
    if setting.has_scripts && setting.is_2d {
        let mut script = Player2D::default();
        (*script.controlled_by, *script.move_speed) = (ControlledBy::Code, SPEED);
        graph[body].add_script(script);
    } else if setting.has_scripts {
        let mut script = PlayerMovement::default();
        (*script.controlled_by, *script.jump_horizontal_speed) = (ControlledBy::Code, SPEED);
        graph[body].add_script(script);
    }
    if setting.extras == Extras::IdleScripts {
        (0..5).for_each(|_| graph[body].add_script(Idle));
    }
    if setting.extras == Extras::Navigator {
        graph[body].add_script(Navigator::default());
    }
    if setting.extras == Extras::Moves {
        let node = &mut graph[body];
        node.add_script(Croucher::default());
        node.add_script(Sprinter::default());
        node.add_script(Dasher::default());
        node.add_script(Swimmer::default());
        node.add_script(LedgeGrabber::default());
    }
    body
}

impl Field {
    pub fn new(course: &Course, setting: Setting) -> Self {
        let setting = Setting {
            characters: size(setting.characters, 4),
            paced_ticks: size(setting.paced_ticks, 0),
            ..setting
        };
        let mut scene = Scene::new();
        let graph = &mut scene.graph;
        course
            .blocks
            .iter()
            .for_each(|block| add_block(graph, block, setting.is_2d));
        if setting.is_fixed {
            let root = graph.get_root();
            graph[root].add_script(surefoot::FixedScenery::default());
        }
        let add_stopwatch = |graph: &mut Graph| {
            graph.add_node(
                PivotBuilder::new(BaseBuilder::new().with_script(Stopwatch::default()))
                    .build_node(),
            )
        };
        let (mut stopwatches, mut bodies) = (vec![add_stopwatch(graph)], Vec::new());
        for index in 0..setting.characters {
            bodies.push(add_character(graph, course.start(index), setting));
            if setting.has_laps || index + 1 == setting.characters {
                stopwatches.push(add_stopwatch(graph));
            }
        }
        let mut simulation = Simulation::new();
        simulation.start(scene);
        Self {
            simulation,
            bodies,
            stopwatches,
            setting,
        }
    }

    /// The first tick reads every collider and builds the trees: that is loading, so it is not timed.
    pub fn load(&mut self) {
        self.simulation.step(Intent::default());
    }

    pub fn run(mut self) -> Timings {
        self.load();
        let empty = Run {
            characters: self.setting.characters,
            ..Run::default()
        };
        let mut timings = Timings {
            scripts: empty.clone(),
            laps: empty.clone(),
            whole: empty,
            arrivals: 0,
        };
        for tick in 0..self.setting.ticks {
            let before = self.positions();
            let started = Instant::now();
            timings.arrivals += self.give_orders(tick);
            self.simulation.step(Intent::default());
            timings.whole.ticks.push(started.elapsed().as_secs_f64());
            if tick < self.setting.paced_ticks {
                std::thread::sleep(Duration::from_secs_f32(DT).saturating_sub(started.elapsed()));
            }
            let readings = Vec::from_iter(self.stopwatches.iter().map(|node| {
                let stopwatch = self.simulation.scene().graph[*node].try_get_script::<Stopwatch>();
                stopwatch
                    .and_then(|stopwatch| stopwatch.reading)
                    .expect("scripts have run")
            }));
            let laps = readings
                .windows(2)
                .map(|lap| (lap[1] - lap[0]).as_secs_f64());
            timings.scripts.ticks.push(laps.clone().sum());
            timings.laps.ticks.extend(laps);
            let moves = self
                .positions()
                .into_iter()
                .zip(before)
                .map(|(now, before)| f64::from((now - before).xz().norm()));
            timings.scripts.distance += moves.sum::<f64>();
        }
        timings
    }

    fn positions(&self) -> Vec<Vector3<f32>> {
        self.bodies
            .iter()
            .map(|body| {
                **self.simulation.scene().graph[*body]
                    .local_transform()
                    .position()
            })
            .collect()
    }

    /// Returns how many navigators have just arrived.
    fn give_orders(&mut self, tick: u32) -> u32 {
        let mut arrivals = 0;
        for (index, body) in (0..).zip(&self.bodies) {
            let (way, phase) = (heading(index, tick), jump_phase(index, tick));
            let node = &mut self.simulation.scene_mut().graph[*body];
            let next = **node.local_transform().position() + way * SPEED * DT;
            if let Some(navigator) = node.try_get_script_mut::<Navigator>() {
                arrivals += u32::from(navigator.status() == NavigationStatus::Arrived);
                if !matches!(
                    navigator.status(),
                    NavigationStatus::Planning | NavigationStatus::Moving
                ) {
                    navigator.go_to(crate::crowds::destination(index, tick));
                }
            } else if let Some(character) = Character::of_mut(node) {
                let stick = if self.setting.is_2d {
                    Intent::moving(way.x.signum(), 0.0)
                } else {
                    Intent::moving(way.x, -way.z)
                };
                character.set_intent(stick.with_jump(phase < JUMP_HOLD && phase <= tick));
            } else if let Some(body) = node.cast_mut::<RigidBody>() {
                body.set_next_kinematic_translation(next);
            } else if let Some(body) = node.cast_mut::<dim2::rigidbody::RigidBody>() {
                body.set_next_kinematic_translation(next.xy());
            }
        }
        arrivals
    }
}
