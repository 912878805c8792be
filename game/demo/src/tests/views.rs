//! What the cameras show of the hero.

use super::company::opened;
use crate::{company::Company, framing::Framing};
use fyrox::{
    core::algebra::{Point3, Vector2, Vector3},
    graph::SceneGraph,
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::camera::Camera,
};
use surefoot::{trial::Simulation, Character, Intent};

fn camera(simulation: &Simulation) -> &Camera {
    let mut nodes = simulation.scene().graph.linear_iter();
    nodes.find_map(|node| node.cast()).unwrap()
}

#[test]
fn an_upright_phone_shows_the_runner_and_a_second_of_its_track() {
    let (mut simulation, _) = opened("runner", Company::Alone);
    let phone = Vector2::new(390.0, 844.0);
    simulation.scene_mut().rendering_options.render_target =
        Some(TextureResource::new_render_target(390, 844));
    let graph = &mut simulation.scene_mut().graph;
    Framing::of(graph).fit(graph, phone);
    (0..60).for_each(|_| simulation.step(Intent::default()));
    let runner = simulation.character().unwrap();
    for ahead in [-0.1, 1.0] {
        let place = Point3::from(runner.feet() + ahead * runner.velocity());
        let seen = camera(&simulation)
            .view_projection_matrix()
            .transform_point(&place);
        assert!(seen.x.abs() < 1.0 && seen.y.abs() < 1.0, "{seen}");
    }
}

#[test]
fn a_companion_does_not_stay_between_the_camera_and_the_hero() {
    for (level, way) in [
        ("slopes", [0.0, 1.0]),
        ("springs", [0.0, 1.0]),
        ("planets", [0.0, 1.0]),
        ("ladders", [-1.0, 0.0]),
    ] {
        let (mut simulation, mut mate) = opened(level, Company::Companion);
        // There, and back into the companion.
        for (push, ticks) in [(1.0, 60), (-1.0, 20)] {
            for tick in 0..ticks + 180 {
                let push = if tick < ticks { push } else { 0.0 };
                simulation
                    .step(Intent::moving(push * way[0], push * way[1]).with_camera_yaw(180.0));
                mate.as_mut()
                    .unwrap()
                    .update(&mut simulation.scene_mut().graph, 0.0);
            }
            let (_, node) = simulation
                .scene()
                .graph
                .find_by_name_from_root("Companion")
                .unwrap();
            let apart: Vector3<f32> =
                Character::of(node).unwrap().feet() - simulation.character().unwrap().feet();
            let across = apart
                .dot(&camera(&simulation).side_vector().normalize())
                .abs();
            assert!(across > 1.0 && apart.norm() < 3.0, "{level}: {apart}");
        }
    }
}
