//! Draws what each character's motor sees.

use crate::{character::Character, navigator::Navigator, runtime::SceneState};
use fyrox::{
    core::color::Color,
    scene::{
        debug::{Line, SceneDrawingContext},
        Scene,
    },
};
use std::f64::consts::TAU;
use surefoot_core::{
    geometry::Hull,
    math::{from_engine, to_engine, Vec3},
    rules::{MovementState, Ray2D},
};

/// Lines in 2D are drawn this far toward a camera that looks along +Z, to be in front of sprites.
const IN_FRONT: Vec3 = Vec3::new(0.0, 0.0, -0.5);

pub(crate) fn draw_debug_view(scene: &mut Scene, shared: &mut SceneState) {
    draw_paths(scene, shared);
    let mut rays = Vec::new();
    for character in scene
        .graph
        .linear_iter()
        .filter(|node| node.is_globally_enabled())
        .filter_map(Character::of)
    {
        let Some(rules) = character.rules() else {
            continue;
        };
        let tilt = character.motion.tilt;
        let feet = tilt.to_own(character.motion.feet);
        let lift = if rules.hull.is_2d {
            IN_FRONT
        } else {
            Vec3::ZERO
        };
        let mut line = |from: Vec3, to: Vec3, color| {
            add_line(
                &mut scene.drawing_context,
                tilt.to_world(from) + lift,
                tilt.to_world(to) + lift,
                color,
            )
        };
        outline(rules.hull_of(&character.motion), feet, |from, to| {
            line(from, to, color_of(character.state()))
        });
        if let Some(normal) = character.ground_normal() {
            line(
                feet,
                feet + tilt.to_own(from_engine(normal)) * 1.5 * rules.hull.height,
                Color::opaque(40, 90, 255),
            );
        }

        let mut motor = rules.motor_of(
            &shared.mirror.world,
            shared.mirror.clock,
            &mut shared.work.scratch,
            &character.motion,
        );
        for contact in motor.contacts(0.01) {
            line(
                contact.point,
                contact.point + contact.normal * 0.5,
                Color::RED,
            );
            for axis in Vec3::AXES {
                line(
                    contact.point - axis * 0.08,
                    contact.point + axis * 0.08,
                    Color::RED,
                );
            }
        }
        if let Some(layout) = rules.mover.rays() {
            layout.cast_all(&mut motor, &mut rays);
            for ray in &rays {
                let [origin, direction] = [ray.origin, ray.direction]
                    .map(|vector| tilt.to_own(from_engine(vector.push(0.0))));
                let color = if ray.gap.is_some() {
                    Color::RED
                } else {
                    Color::WHITE
                };
                line(origin, origin + direction * f64::from(Ray2D::REACH), color);
            }
        }
    }
}

/// Each navigator's path, a little over the ground.
fn draw_paths(scene: &mut Scene, shared: &SceneState) {
    for node in scene
        .graph
        .linear_iter()
        .filter(|node| node.is_globally_enabled())
    {
        let pilot = node.try_get_script().and_then(Navigator::pilot);
        let Some((pilot, character)) = pilot.zip(Character::of(node)) else {
            continue;
        };
        let is_2d = character.rules().is_some_and(|rules| rules.hull.is_2d);
        let lift = character.motion.tilt.up() * 0.05 + IN_FRONT * f64::from(is_2d);
        let mut last = character.motion.feet;
        for point in pilot.path(&shared.mirror.world, shared.mirror.clock.now) {
            add_line(
                &mut scene.drawing_context,
                last + lift,
                point + lift,
                Color::opaque(0, 200, 255),
            );
            last = point;
        }
    }
}

pub(crate) fn add_line(lines: &mut SceneDrawingContext, from: Vec3, to: Vec3, color: Color) {
    lines.add_line(Line {
        begin: to_engine(from),
        end: to_engine(to),
        color,
    });
}

/// Gives the lines of a hull's wire frame.
pub(crate) fn outline(hull: Hull, feet: Vec3, mut line: impl FnMut(Vec3, Vec3)) {
    let mut ring = |points: &[Vec3]| {
        points
            .iter()
            .zip(points.iter().cycle().skip(1))
            .for_each(|(from, to)| line(feet + *from, feet + *to));
    };
    let Hull {
        radius,
        height,
        is_2d,
    } = hull;
    if is_2d {
        return ring(
            &[
                (-radius, 0.0),
                (radius, 0.0),
                (radius, height),
                (-radius, height),
            ]
            .map(|(x, y)| Vec3::new(x, y, 0.0)),
        );
    }
    let circle: [(f64, f64); 24] =
        std::array::from_fn(|index| ((index as f64 + 0.5) * TAU / 24.0).sin_cos());
    for across in [Vec3::X, Vec3::Z] {
        let cap_centre = |sin: f64| if sin > 0.0 { height - radius } else { radius };
        ring(
            &circle.map(|(sin, cos)| {
                across * cos * radius + Vec3::Y * (cap_centre(sin) + sin * radius)
            }),
        );
    }
    for level in [radius, height - radius] {
        ring(&circle.map(|(sin, cos)| Vec3::new(cos * radius, level, sin * radius)));
    }
}

fn color_of(state: MovementState) -> Color {
    match state {
        MovementState::Grounded => Color::GREEN,
        MovementState::Jumping => Color::WHITE,
        MovementState::Falling => Color::opaque(255, 230, 0),
        MovementState::Sliding | MovementState::WallSliding => Color::opaque(255, 130, 0),
        MovementState::Climbing | MovementState::Mantling => Color::opaque(0, 255, 255),
        MovementState::Ladder => Color::opaque(255, 0, 255),
        MovementState::Dead => Color::RED,
        _ => Color::opaque(160, 160, 160),
    }
}
