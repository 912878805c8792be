//! What a trial of solids looks like when it is watched.

use crate::support::trial;
use fyrox::{
    core::color::Color,
    graph::SceneGraph,
    material::MaterialResourceBinding,
    scene::mesh::{Mesh, RenderPath},
};

#[test]
fn water_is_blue_and_all_that_a_character_can_be_inside_is_clear() {
    let pool = trial(
        r#"
        world = "3d"
        seconds = 1
        character = { feet = [0, 0, 0], PlayerMovement = {} }
        solid = [{ box = [9, 1, 9], at = [0, -0.5, 0] }]
        water = [{ box = [4, 3, 4], at = [0, 1.5, 0] }]
        keep_out = [{ box = [2, 2, 2], at = [3, 1, 3] }]
        goal = { box = [2, 2, 2], at = [-3, 1, 3] }
        "#,
    );
    let graph = pool.build_scene().unwrap().graph;
    let look_of = |name: &str| -> (Color, RenderPath) {
        let mut parts = graph.traverse_iter(graph.find_by_name_from_root(name).unwrap().0);
        let mesh = parts.find_map(|(_, node)| node.cast::<Mesh>()).unwrap();
        let material = mesh.surfaces()[0].material().data_ref();
        let Some(MaterialResourceBinding::PropertyGroup(group)) =
            material.binding_ref("properties")
        else {
            panic!("{name} has no colour");
        };
        let color = group.property_ref("diffuseColor").unwrap().as_color();
        (color.unwrap(), mesh.render_path())
    };
    for name in ["Water 1", "KeepOut 1", "Goal"] {
        let (color, path) = look_of(name);
        assert!(color.a < 128 && path == RenderPath::Forward, "{name}");
    }
    let (water, floor) = (look_of("Water 1").0, look_of("Solid 1").0);
    assert!(water.b > water.g && water.g > water.r && floor.a == 255);
}
