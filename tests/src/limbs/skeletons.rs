//! Which models get their feet put on the ground. These are stiff figures of cubes.

use super::*;
use crate::playground::ahead;
use fyrox::scene::{
    base::BaseBuilder,
    graph::Graph,
    mesh::{
        surface::{SurfaceBuilder, CUBE},
        MeshBuilder,
    },
    pivot::PivotBuilder,
};

/// A name, with `#` for its side, and its height.
type Bones = &'static [(&'static str, f32)];

const MIXAMO: Bones = &[
    ("mixamorig:#UpLeg", 0.9),
    ("mixamorig:#Leg", 0.5),
    ("mixamorig:#Foot", 0.1),
];

/// At a place in the model.
fn bone(graph: &mut Graph, name: &str, parent: Handle<Node>, place: [f32; 3]) -> Handle<Node> {
    let bone = graph.add_node(PivotBuilder::new(BaseBuilder::new().with_name(name)).build_node());
    graph.link_nodes(bone, parent);
    graph.update_hierarchical_data();
    let to_parent = graph[parent].global_transform().try_inverse().unwrap();
    graph[bone].set_position(to_parent.transform_point(&place.into()).coords);
    bone
}

fn cube(graph: &mut Graph, parent: Handle<Node>, place: [f32; 3], size: [f32; 3]) -> Handle<Node> {
    let holder = bone(graph, "Shape", parent, place);
    let mesh = MeshBuilder::new(BaseBuilder::new())
        .with_surfaces(vec![SurfaceBuilder::new(CUBE.resource()).build()]);
    let mesh = graph.add_node(mesh.build_node());
    graph.link_nodes(mesh, holder);
    let scale = Vector3::from(size).component_div(&graph.global_scale(holder).abs());
    graph[mesh].local_transform_mut().set_scale(scale);
    mesh
}

/// How far each foot is drawn from a slope, for a figure with pairs of legs at each of `rows`.
fn gaps(leg: Bones, rows: &[f32], hips_scale: [f32; 3]) -> Vec<f32> {
    let mut playground = Playground::slope([0.0, 0.0, 30.0]);
    let graph = &mut playground.scene.graph;
    let player = PieceKind::Player.build(graph);
    let (old, _) = graph.find_by_name(player, "Model").unwrap();
    graph.remove_node(old);
    let model = bone(graph, "Model", player, [0.0; 3]);
    let hips = bone(graph, "Hips", model, [0.0, 0.9, 0.0]);
    graph[hips]
        .local_transform_mut()
        .set_scale(hips_scale.into());
    cube(
        graph,
        hips,
        [0.0, 1.2, 0.0],
        [0.4, 0.6, 0.2 + 2.0 * rows[0]],
    );
    let mut feet = Vec::new();
    for (z, (side, x)) in rows
        .iter()
        .flat_map(|z| [("Left", 0.15), ("Right", -0.15)].map(|side| (*z, side)))
    {
        let control = bone(graph, &format!("IK-foot.{side}"), model, [x, 0.1, z]);
        bone(graph, "control-foot-roll", control, [x, 0.1, z - 0.1]);
        let add = |parent, (name, y): &(&str, f32)| {
            bone(graph, &name.replace('#', side), parent, [x, *y, z])
        };
        let foot = leg.iter().fold(hips, add);
        feet.push(cube(graph, foot, [x, 0.05, z + 0.05], [0.1, 0.1, 0.25]));
    }
    let mut simulation = playground.start();
    show(&mut simulation, ahead(0.0), 1.5);
    let gap = |foot: &Handle<Node>| {
        let transform = simulation.scene().graph[*foot].global_transform();
        let corners = [-0.5, 0.5].map(|x| transform.transform_point(&Point3::new(x, -0.5, 0.0)));
        corners.map(|corner| height_over_ground(&simulation, corner.coords).abs())
    };
    feet.iter().flat_map(gap).collect()
}

#[test]
fn legs_are_found_by_many_names_and_by_none() {
    let others: [Bones; 4] = [
        &[
            ("upperleg.#", 0.9),
            ("lowerleg.#", 0.5),
            ("foot.#", 0.1),
            ("toes.#", 0.03),
        ],
        &[
            ("DEF-thigh.#", 0.9),
            ("DEF-thigh.#.001", 0.7),
            ("DEF-shin.#", 0.5),
            ("DEF-shin.#.001", 0.3),
            ("DEF-foot.#", 0.1),
        ],
        &[
            ("#ThighBend", 0.9),
            ("#ThighTwist", 0.7),
            ("#Shin", 0.5),
            ("#_Ankle", 0.1),
        ],
        &[
            ("Becken#", 0.95),
            ("Schenkel#", 0.9),
            ("Wade#", 0.5),
            ("Fuss#", 0.1),
        ],
    ];
    let scaled = [[1.0; 3], [0.01; 3], [-1.0, 1.0, 1.0]].map(|scale| (MIXAMO, scale));
    for (leg, scale) in others.map(|leg| (leg, [1.0; 3])).into_iter().chain(scaled) {
        let gaps = gaps(leg, &[0.0], scale);
        assert!(
            gaps.iter().all(|gap| *gap < 0.01),
            "{leg:?} at {scale:?}: {gaps:?}"
        );
    }
}

#[test]
fn a_model_with_no_knees_or_four_legs_is_left_as_it_is() {
    let stiff: Bones = &[("leg-#", 0.9)];
    let unnamed: Bones = &[("A#", 0.9), ("B#", 0.5), ("C#", 0.1)];
    for (leg, rows) in [
        (stiff, &[0.0][..]),
        (MIXAMO, &[0.8, -0.8]),
        (unnamed, &[0.8, -0.8]),
    ] {
        let gaps = gaps(leg, rows, [1.0; 3]);
        assert!(gaps[2] > 0.1, "{leg:?}: {gaps:?}");
    }
}

#[test]
fn a_bone_that_goes_in_play_ends_the_contact_and_nothing_else() {
    let mut simulation = Playground::slope([0.0, 0.0, 30.0]).start_with_hero();
    show(&mut simulation, ahead(1.0), 0.5);
    let graph = &mut simulation.scene_mut().graph;
    let (shin, _) = graph.find_by_name_from_root("ShinL").unwrap();
    graph.link_nodes(shin, graph.get_root());
    show(&mut simulation, ahead(1.0), 1.5);
    assert!(drawn_at(&simulation, "FootR").z > 7.0);
}
