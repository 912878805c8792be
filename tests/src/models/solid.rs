//! `SolidLevel` on a model's root.

use super::{file::Gltf, Studio};
use crate::support::*;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    resource::model::ModelResourceExtension,
    scene::{node::Node, Scene},
};
use serde_json::{json, Value};
use surefoot::{
    trial::{save_scene, Simulation},
    Intent, MovementState, PieceKind, SolidLevel, Swimmer,
};
use surefoot_tools::{
    check::{lint, Check, RouteResult},
    internal::Overlay,
};

/// A floor at a height of 0.
fn yard() -> Gltf {
    let mut file = Gltf::default();
    file.block("Floor", [-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]);
    file
}

/// The yard, with an object whose near face is at x = 3.
fn yard_with(name: &str) -> Gltf {
    let mut file = yard();
    file.block(name, [3.0, 0.0, -2.0], [5.0, 3.0, 2.0]);
    file
}

fn about_y(degrees: f32) -> Value {
    let (sine, cosine) = (degrees.to_radians() / 2.0).sin_cos();
    json!([0.0, sine, 0.0, cosine])
}

impl Studio {
    /// As the editor has it: the level, and a player at the origin.
    fn edited(&self, file: &Gltf) -> (Scene, Handle<Node>) {
        let mut scene = Scene::new();
        let root = self
            .export("level.glb", file.glb())
            .unwrap()
            .instantiate(&mut scene);
        scene.graph[root].add_script(SolidLevel::default());
        let player = PieceKind::Player.build(&mut scene.graph);
        scene.graph[player].add_script(Swimmer::default());
        scene.graph.update_hierarchical_data();
        (scene, root)
    }

    fn playing(file: &Gltf) -> Self {
        let mut studio = Self::new();
        let (scene, _) = studio.edited(file);
        studio.simulation.start(scene);
        studio
    }

    /// Returns the feet at the end, and each state on the way.
    fn run(&mut self, intent: Intent, seconds: f32) -> (Vector3<f32>, Vec<MovementState>) {
        run(&mut self.simulation, intent, seconds)
    }
}

fn run(
    simulation: &mut Simulation,
    intent: Intent,
    seconds: f32,
) -> (Vector3<f32>, Vec<MovementState>) {
    let states = (0..(seconds * 60.0) as u32).map(|_| {
        simulation.step(intent.with_camera_yaw(0.0));
        simulation.row().unwrap().state
    });
    let states = states.collect();
    (simulation.character().unwrap().feet(), states)
}

/// Where a run along +X ends, plus the player's radius.
fn wall_met(studio: &mut Studio) -> f32 {
    studio.run(right(), 3.0).0.x + 0.355
}

fn findings(scene: &Scene) -> Vec<String> {
    lint(scene).iter().map(ToString::to_string).collect()
}

#[test]
fn a_scaled_mirrored_or_nested_object_collides_where_it_is_drawn() {
    // Each puts a face of a cube that reaches 1 each way at x = 4.
    let sheared =
        json!({"scale": [2.0, 1.0, 0.5], "translation": [4.0 + 8.0_f32.sqrt(), 0.0, 0.0]});
    for (parent, child) in [
        (
            json!({}),
            json!({"translation": [6, 0, 0], "scale": [2, 3, 4]}),
        ),
        (
            json!({"scale": [-1, 1, 1]}),
            json!({"translation": [-5, 0, 0]}),
        ),
        (
            json!({"rotation": about_y(180.0)}),
            json!({"translation": [-7, 0, 0], "scale": [3, 1, -2]}),
        ),
        (
            json!({"scale": [0.01, 0.01, 0.01]}),
            json!({"translation": [500, 0, 0], "scale": [100, 100, 100]}),
        ),
        (
            json!({}),
            json!({"translation": [4, 0, 0], "scale": [0, 2, 2]}),
        ),
        (sheared, json!({"rotation": about_y(45.0)})),
    ] {
        let (mut file, mut parent, mut child) = (yard(), parent, child);
        let case = format!("{parent} {child}");
        (child["name"], child["mesh"]) = ("Wall".into(), file.mesh([-1.0; 3], [1.0; 3]).into());
        (parent["name"], parent["children"]) = ("Group".into(), json!([file.push("nodes", child)]));
        file.push("nodes", parent);
        let studio = Studio::playing(&file);
        // The engine's own physics, which crates meet, has it too.
        let mut hits = Vec::new();
        let ray = fyrox::scene::graph::physics::RayCastOptions {
            ray_origin: [1.0, 0.5, 0.001].into(),
            ray_direction: Vector3::x(),
            max_len: 20.0,
            groups: Default::default(),
            sort_results: true,
        };
        studio
            .simulation
            .scene()
            .graph
            .physics
            .cast_ray(ray, &mut hits);
        assert!((hits[0].position.x - 4.0).abs() < 0.01, "{case}: {hits:?}");
        let mut studio = studio;
        let reached = (0..60).map(|_| studio.run(right(), 0.02).0);
        let at_middle = reached.filter(|feet| feet.z.abs() < 0.01).last().unwrap();
        assert!(
            (at_middle.x + 0.355 - 4.0).abs() < 0.06,
            "{case}: {at_middle:?}"
        );
    }
}

#[test]
fn suffixes_say_what_collides_and_what_is_drawn() {
    for (name, collides, is_drawn) in [
        ("Rock", true, true),
        ("Rock-col", true, true),
        ("Rock_ColOnly.001", true, false),
        ("Rock-nocol", false, true),
        ("Rock-noimp", false, false),
    ] {
        let mut studio = Studio::playing(&yard_with(name));
        assert_eq!(
            (wall_met(&mut studio) - 3.0).abs() < 0.01,
            collides,
            "{name}"
        );
        let scene = studio.simulation.scene();
        let (_, rock) = scene.graph.find_by_name_from_root(name).unwrap();
        assert_eq!(rock.global_visibility(), is_drawn, "{name}");
        assert_eq!(findings(scene), [""; 0], "{name}");
    }
}

#[test]
fn suffixes_make_walls_water_and_hazards() {
    for (name, state) in [
        ("Rock-Climb.002", MovementState::Climbing),
        ("Pool-water", MovementState::Swimming),
        ("Spikes-HAZARD", MovementState::Dead),
    ] {
        let (_, states) = Studio::playing(&yard_with(name)).run(right(), 1.5);
        assert!(states.contains(&state), "{name}: {states:?}");
    }
}

#[test]
fn water_that_is_only_a_surface_has_depth() {
    let mut file = yard();
    file.block("Sea-water", [-9.0, 4.0, -9.0], [9.0, 4.0, 9.0]);
    let (feet, states) = Studio::playing(&file).run(idle(), 8.0);
    assert_eq!(states.last(), Some(&MovementState::Swimming));
    assert_near(feet.y, 4.0 - 0.7 * 1.8, 0.05);
}

#[test]
fn a_group_gives_its_suffix_to_all_in_it_that_have_none() {
    let mut file = yard();
    let shelf = file.block("Shelf", [-2.0, 0.7, -2.0], [2.0, 0.8, 2.0]);
    let wall = file.block("Wall-col", [1.0, 0.0, -2.0], [2.0, 4.0, 2.0]);
    file.push(
        "nodes",
        json!({"name": "Shelves-oneway", "children": [shelf, wall]}),
    );
    let mut studio = Studio::playing(&file);
    assert_near(wall_met(&mut studio), 1.0, 0.01);
    assert_rests_at(studio.run(jump(), 2.0).0.y, 0.8);
}

#[test]
fn a_ladder_is_climbed_from_its_open_side_however_it_was_modelled() {
    for (turn, is_in_pieces) in [(0.0, false), (180.0, false), (90.0, true), (-90.0, true)] {
        let mut file = yard_with("Tower");
        let mut ladder = json!({"name": "Way up-Ladder.001", "translation": [2.95, 0, 0], "rotation": about_y(turn)});
        if is_in_pieces {
            let rails =
                [-0.4, 0.35].map(|x| file.block("Rail", [x, 0.0, -0.05], [x + 0.05, 3.0, 0.05]));
            ladder["children"] = json!(rails);
        } else {
            ladder["mesh"] = file.mesh([-0.05, 0.0, -0.4], [0.05, 3.0, 0.4]).into();
        }
        file.push("nodes", ladder);
        let mut studio = Studio::new();
        let (scene, _) = studio.edited(&file);
        let before_play = Overlay::of(&scene.graph).ladders();
        assert!(
            (before_play[0].side + Vector3::x()).norm() < 1e-4,
            "{before_play:?}"
        );
        assert_eq!(findings(&scene), [""; 0]);
        studio.simulation.start(scene);
        let in_play = Overlay::of(&studio.simulation.scene().graph).ladders();
        assert_eq!(in_play.len(), 1);
        assert!((in_play[0].exit.unwrap() - before_play[0].exit.unwrap()).norm() < 1e-4);
        let heights: Vec<_> = (0..200).map(|_| studio.run(right(), 0.02).0.y).collect();
        assert!(heights.iter().any(|height| *height > 3.0), "{turn}");
    }
}

#[test]
fn the_overlay_of_the_editor_marks_what_play_builds() {
    let mut studio = Studio::new();
    let (scene, _) = studio.edited(&yard_with("Rock-climb"));
    let count = |scene: &Scene| Overlay::of(&scene.graph).surfaces(5000).len();
    let before_play = count(&scene);
    studio.simulation.start(scene);
    assert!(before_play > 100);
    assert_eq!(count(studio.simulation.scene()), before_play);
}

#[test]
fn a_new_export_is_followed_by_play_and_by_the_check() {
    let mut studio = Studio::new();
    let path = studio.folder.path().join("level.rgs");
    let mut first = yard_with("Wall");
    first.block("Old name", [-9.0, 0.0, -9.0], [-8.0, 1.0, -8.0]);
    save_scene(&mut studio.edited(&first).0, &path).unwrap();
    studio.simulation.open(&path).unwrap();
    assert_near(wall_met(&mut studio), 3.0, 0.01);

    let mut second = yard_with("Wall");
    second.json["nodes"][1]["translation"] = json!([4, 0, 0]);
    second.block("New name", [-2.0, 0.0, 3.0], [9.0, 0.25, 9.0]);
    second.push(
        "nodes",
        json!({"name": "Here-start", "translation": [1, 0.6, 1], "rotation": about_y(90.0)}),
    );
    second.push(
        "nodes",
        json!({"name": "There-goal", "translation": [0, 1, 7]}),
    );
    studio.export_again("level.glb", second.glb());
    studio.simulation.open(&path).unwrap();
    let (feet, _) = studio.run(idle(), 0.02);
    assert!(
        (feet - Vector3::new(1.0, 0.005, 1.0)).norm() < 0.005,
        "{feet:?}"
    );
    assert!(studio.simulation.character().unwrap().facing().x > 0.99);
    assert_near(wall_met(&mut studio), 7.0, 0.01);
    let verdict = Check::default().run(&path, &mut studio.simulation).unwrap();
    assert!(
        verdict.is_clean() && matches!(verdict.route, RouteResult::Found { .. }),
        "{verdict}"
    );
}

#[test]
fn a_game_that_loads_the_scene_itself_gets_the_same_and_a_saved_one_goes_on() {
    let mut file = yard_with("Wall");
    file.block("Cube-start", [-4.0, -1.0, -1.0], [-2.0, 1.0, 1.0]);
    let mut studio = Studio::new();
    // Starting finds the player; the scene that is played has not been prepared.
    let [warmed, cold] = [(); 2].map(|()| studio.edited(&file).0);
    studio.simulation.start(warmed);
    *studio.simulation.scene_mut() = cold;
    let (feet, _) = studio.run(idle(), 0.1);
    assert!(
        (feet - Vector3::new(-3.0, 0.005, 0.0)).norm() < 0.005,
        "{feet:?}"
    );
    assert_near(wall_met(&mut studio), 3.0, 0.01);

    let (path, nodes) = (
        studio.folder.path().join("save.rgs"),
        studio.simulation.scene().graph.node_count(),
    );
    save_scene(studio.simulation.scene_mut(), &path).unwrap();
    studio.simulation.open(path).unwrap();
    assert_near(studio.run(right(), 0.2).0.x + 0.355, 3.0, 0.01);
    assert_eq!(studio.simulation.scene().graph.node_count(), nodes);
}

#[test]
fn an_object_that_is_disabled_in_play_takes_its_collision_with_it() {
    let mut studio = Studio::playing(&yard_with("Door"));
    assert_near(wall_met(&mut studio), 3.0, 0.01);
    let graph = &mut studio.simulation.scene_mut().graph;
    let (door, _) = graph.find_by_name_from_root("Door").unwrap();
    graph[door].set_enabled(false);
    assert!(wall_met(&mut studio) > 6.0);
}

#[test]
fn a_mesh_that_can_be_walked_through_is_a_finding() {
    let studio = Studio::new();
    let (mut scene, root) = studio.edited(&yard_with("Wall"));
    let mut barrel = Gltf::default();
    barrel.block("Staves", [-3.0, 0.0, 0.0], [-2.0, 1.0, 1.0]);
    barrel.block("Lid", [-3.0, 1.0, 0.0], [-2.0, 1.1, 1.0]);
    let barrel = studio
        .export("barrel.glb", barrel.glb())
        .unwrap()
        .instantiate(&mut scene);
    let found = findings(&scene);
    assert_eq!(found.len(), 1, "{found:?}");
    assert_mentions(
        &found[0],
        &["barrel.glb", "level.glb", "no collision", "-nocol"],
    );
    scene.graph[barrel].set_name("Barrel-nocol");
    assert_eq!(findings(&scene), [""; 0]);
    scene.graph[barrel].set_name("Barrel");
    scene.graph.link_nodes(barrel, root);
    assert_eq!(findings(&scene), [""; 0]);
}

#[test]
fn a_mesh_that_a_collider_made_by_hand_leaves_out_is_a_finding() {
    use fyrox::scene::{base::BaseBuilder, collider::*, rigidbody::*};
    let mut file = yard_with("Wall");
    file.block("Added", [-5.0, 0.0, -2.0], [-3.0, 3.0, 2.0]);
    let (mut scene, root) = Studio::new().edited(&file);
    let graph = &mut scene.graph;
    graph[root].remove_all_scripts();
    let sources =
        ["Floor", "Wall"].map(|name| GeometrySource(graph.find_by_name_from_root(name).unwrap().0));
    let collider = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(ColliderShape::trimesh(sources.into()))
        .build(graph);
    RigidBodyBuilder::new(BaseBuilder::new().with_child(collider))
        .with_body_type(RigidBodyType::Static)
        .build(graph);
    let found = findings(&scene);
    assert_eq!(found.len(), 1, "{found:?}");
    assert_mentions(&found[0], &["Added", "Make solid"]);
}

#[test]
fn two_starts_and_a_level_of_nothing_are_findings() {
    let mut file = Gltf::default();
    for name in ["A-start", "B-start"] {
        file.push("nodes", json!({"name": name}));
    }
    let found = findings(&Studio::new().edited(&file).0).join("\n");
    assert_mentions(found, &["no mesh", "\"A-start\" and \"B-start\""]);
}

#[test]
fn a_convex_suffix_closes_a_gap_and_what_a_file_hides_is_no_wall() {
    let hidden = json!({"KHR_node_visibility": {"visible": false}});
    for (name, extensions, blocks) in [
        ("Gate", json!({}), false),
        ("Gate-convcol", json!({}), true),
        ("Gate-convcolonly", hidden.clone(), true),
        ("Wall", hidden, false),
    ] {
        let mut file = yard();
        let half = if name == "Wall" { 0.0 } else { 1.0 };
        let gate = file.block(name, [3.0, 0.0, half], [4.0, 3.0, 2.0]);
        let other = file.mesh([3.0, 0.0, -2.0], [4.0, 3.0, -half]);
        let post = file.json["meshes"][other]["primitives"][0].clone();
        file.json["meshes"][gate]["primitives"]
            .as_array_mut()
            .unwrap()
            .push(post);
        file.json["nodes"][gate]["extensions"] = extensions;
        // Its overlay must be no second object.
        file.json["materials"][0]["alphaMode"] = json!("BLEND");
        let mut studio = Studio::playing(&file);
        let (feet, _) = studio.run(Intent::moving(1.0, 0.0), 2.0);
        assert_eq!(feet.x < 3.0, blocks, "{name}: {feet}");
        assert_eq!(lint(studio.simulation.scene()), []);
    }
}

#[test]
fn suffixes_make_a_dungeon_whose_objects_are_drawn_where_they_were_and_move() {
    let mut file = yard();
    let mut across = |name: &str, x: f32, [length, height]: [f32; 2]| {
        file.block(name, [x, 0.0, -1.0], [x + length, height, 1.0]);
    };
    across("Chest-key=Red", -4.0, [0.5, 0.5]);
    across("Door-locked=red.001", 3.0, [0.4, 3.0]);
    across("Slab-plate=vault", 5.0, [1.0, 0.1]);
    across("Bars-timed=vault@2", 8.0, [0.2, 3.0]);
    across("Wall-sliding=vault", 10.0, [0.4, 1.0]);
    across("Here-teleporter=There", 12.0, [1.0, 0.1]);
    across("There-teleporter=here", -15.0, [1.0, 0.1]);
    across("Boots-pickup=dashing", -12.0, [0.5, 0.5]);
    across("Stone-pushable", -9.0, [1.0, 1.0]);
    let mut studio = Studio::new();
    let (mut scene, root) = studio.edited(&file);
    // As an import sizes a model.
    scene.graph[root]
        .local_transform_mut()
        .set_scale(Vector3::repeat(1.1));
    scene.graph.update_hierarchical_data();
    assert_eq!(findings(&scene), [""; 0]);
    let door = scene
        .graph
        .find_by_name_from_root("Door-locked=red.001")
        .unwrap()
        .0;
    let stone = scene
        .graph
        .find_by_name_from_root("Stone-pushable")
        .unwrap()
        .0;
    let drawn = scene.graph[door].global_transform();
    studio.simulation.start(scene);

    assert_near(wall_met(&mut studio), 3.3, 0.02);
    let graph = &studio.simulation.scene().graph;
    assert!((graph[door].global_transform() - drawn).amax() < 1e-4);
    studio.run(left(), 1.7);
    let saved = studio.folder.path().join("saved.rgs");
    save_scene(studio.simulation.scene_mut(), &saved).unwrap();
    studio.simulation.open(saved).unwrap();
    studio.run(right(), 5.5);
    let graph = &studio.simulation.scene().graph;
    assert!(!graph[door].global_visibility());
    assert!(graph[stone].global_position().x > 0.3);
    let (feet, states) = studio.run(left().with_button("dash", true), 0.1);
    assert!(
        feet.x < 0.0 && states.contains(&MovementState::Dashing),
        "{feet}"
    );
}
