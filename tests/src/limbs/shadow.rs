use super::*;
use crate::playground::ahead;
use surefoot::DropShadow;

/// The middle of the top of the box in which it falls, while it is seen.
fn shadow(simulation: &Simulation) -> Option<Vector3<f32>> {
    let (_, decal) = simulation
        .scene()
        .graph
        .find_by_name_from_root("Drop shadow")?;
    let top = decal
        .global_transform()
        .transform_point(&Point3::new(0.0, 0.5, 0.0));
    decal.global_visibility().then_some(top.coords)
}

#[test]
fn the_shadow_is_on_the_ground_under_the_feet_and_goes_with_its_script() {
    let mut playground = Playground::empty();
    playground.add(PieceKind::Block, [0.0, -0.5, 0.0], [4.0, 1.0, 4.0]);
    playground.add(PieceKind::Block, [0.0, -3.5, 3.0], [4.0, 1.0, 2.0]);
    let player = PieceKind::Player.build(&mut playground.scene.graph);
    playground.scene.graph[player].add_script(DropShadow::default());
    let mut simulation = playground.start();
    for (z, ground) in [
        (0.0, Some(0.0)),
        (2.1, Some(0.0)),
        (3.0, Some(-3.0)),
        (6.0, None),
    ] {
        show(&mut simulation, ahead(0.0), 0.1);
        simulation
            .character_mut()
            .unwrap()
            .teleport(Vector3::new(1.0, 2.0, z));
        show(&mut simulation, ahead(0.0), 0.1);
        let (seen, expected) = (
            shadow(&simulation),
            ground.map(|y| Vector3::new(1.0, y + 0.028, z)),
        );
        assert_eq!(seen.is_some(), expected.is_some(), "{z}");
        assert!(
            seen.zip(expected)
                .is_none_or(|(seen, expected)| (seen - expected).norm() < 0.005),
            "{seen:?}"
        );
    }

    let count = |simulation: &Simulation| simulation.scene().graph.node_count();
    let mut loaded = crate::support::reloaded(&mut simulation, Simulation::new());
    show(&mut loaded, ahead(0.0), 0.1);
    assert_eq!(count(&loaded), count(&simulation));
    let last = loaded.scene().graph[player].script_count() - 1;
    loaded.scene_mut().graph[player].remove_script(last);
    show(&mut loaded, ahead(0.0), 0.1);
    assert_eq!(count(&loaded), count(&simulation) - 1);
}
