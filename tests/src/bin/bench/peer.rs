//! A course for rapier's `KinematicCharacterController`.

use crate::course::{heading, jump_phase, Block, Course, Run, DT, HEIGHT, RADIUS, SPEED, TICKS};
use rapier3d::{
    control::{CharacterAutostep, CharacterLength, KinematicCharacterController},
    parry::query::DefaultQueryDispatcher,
    prelude::*,
};
use std::time::Instant;

/// `PlayerMovement`'s defaults.
const GRAVITY: f32 = 9.81 * 1.5;
const JUMP_HEIGHT: f32 = 2.0;

fn collider(block: &Block) -> ColliderBuilder {
    match block {
        Block::Cuboid { size, pose } => {
            ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0)
                .position((*pose).into())
        }
        Block::Cylinder { radius, height, at } => {
            ColliderBuilder::cylinder(height / 2.0, *radius).translation((*at).into())
        }
        Block::Mesh { points, triangles } => ColliderBuilder::trimesh(
            points.iter().map(|point| (*point).into()).collect(),
            triangles.clone(),
        )
        .expect("the mesh has triangles"),
    }
}

/// What a character on the ground is asked to do.
#[derive(Clone, Copy, PartialEq)]
pub enum OnGround {
    /// Fall a little. Only then does it snap to slopes and stairs.
    Pressed,
    /// Go level, which spares it the work of sliding along the floor.
    Level,
}

pub fn run(course: &Course, characters: u32, on_ground: OnGround) -> Run {
    let characters = crate::size(characters, 1);
    let (bodies, mut colliders) = (RigidBodySet::new(), ColliderSet::new());
    let handles: Vec<_> = course
        .blocks
        .iter()
        .map(|block| colliders.insert(collider(block)))
        .collect();
    let mut broad_phase = BroadPhaseBvh::new();
    broad_phase.update(
        &IntegrationParameters::default(),
        &colliders,
        &bodies,
        &handles,
        &[],
        &mut Vec::new(),
    );
    let queries = broad_phase.as_query_pipeline(
        &DefaultQueryDispatcher,
        &bodies,
        &colliders,
        QueryFilter::default(),
    );

    let controller = KinematicCharacterController {
        offset: CharacterLength::Absolute(0.018),
        autostep: Some(CharacterAutostep {
            max_height: CharacterLength::Absolute(0.3),
            min_width: CharacterLength::Absolute(0.2),
            include_dynamic_bodies: false,
        }),
        snap_to_ground: Some(CharacterLength::Absolute(0.36)),
        ..Default::default()
    };
    let capsule = Capsule::new_y(HEIGHT / 2.0 - RADIUS, RADIUS);
    // The centre, the vertical speed, and whether it is on the ground.
    let mut states: Vec<_> = (0..characters)
        .map(|index| {
            (
                Vector::from(course.start(index)) + Vector::Y * HEIGHT / 2.0,
                0.0,
                false,
            )
        })
        .collect();
    let mut run = Run {
        characters,
        ..Run::default()
    };
    for tick in 0..TICKS {
        let before = states.clone();
        let orders: Vec<_> = (0..characters)
            .map(|index| {
                (
                    Vector::from(heading(index, tick)),
                    jump_phase(index, tick) == 0,
                )
            })
            .collect();
        let started = Instant::now();
        for ((centre, rise, is_grounded), (way, jumps)) in states.iter_mut().zip(orders) {
            if *is_grounded && *rise <= 0.0 {
                *rise = if jumps {
                    (2.0 * GRAVITY * JUMP_HEIGHT).sqrt()
                } else {
                    0.0
                };
            }
            let is_level = on_ground == OnGround::Level && *is_grounded && *rise == 0.0;
            let pull = if is_level { 0.0 } else { GRAVITY * DT };
            let travel = way * SPEED * DT + Vector::Y * (*rise - 0.5 * pull) * DT;
            *rise -= pull;
            let movement = controller.move_shape(
                DT,
                &queries,
                &capsule,
                &Pose::from_translation(*centre),
                travel,
                |_| {},
            );
            *centre += movement.translation;
            *is_grounded = movement.grounded;
        }
        run.ticks.push(started.elapsed().as_secs_f64());
        run.distance += states
            .iter()
            .zip(before)
            .map(|(now, before)| f64::from((now.0 - before.0).with_y(0.0).length()))
            .sum::<f64>();
    }
    run
}
