//! Has each conveyor's chevrons move as its `Surface` carries.

use super::look::{shader_time, Look};
use crate::{level::Surface, runtime::SceneState};
use fyrox::{
    core::algebra::Vector3,
    graph::SceneGraph,
    material::{Material, MaterialProperty, MaterialResource, MaterialResourceExtension},
    scene::{graph::Graph, mesh::Mesh},
};

pub(crate) fn show_belts(graph: &mut Graph, shared: &SceneState) {
    let seconds = shared.mirror.clock.now;
    for &conveyor in &shared.conveyors {
        let Ok(surface) = graph.try_get_script_of::<Surface>(conveyor) else {
            continue;
        };
        let velocity = *surface.conveyor;
        for node in Vec::from_iter(graph.traverse_handle_iter(conveyor)) {
            if let Some(mesh) = graph[node].cast_mut::<Mesh>() {
                show_belt(mesh, velocity, seconds);
            }
        }
    }
}

fn show_belt(mesh: &mut Mesh, velocity: Vector3<f32>, seconds: f64) {
    for index in 0..mesh.surfaces().len() {
        let mut material: MaterialResource = mesh.surfaces()[index].material().clone();
        let Some(shown) = material.state().data().and_then(|own| belt_of(own)) else {
            continue;
        };
        // Other conveyors may share it.
        if shown != velocity {
            material = material.deep_copy_as_embedded();
            material.data_ref().set_property("belt", velocity);
            mesh.surfaces_mut()[index].set_material(material.clone());
        }
        material
            .data_ref()
            .set_property("time", shader_time(seconds));
    }
}

/// The velocity of a material's chevrons, if it has any.
fn belt_of(material: &Material) -> Option<Vector3<f32>> {
    let properties = material.property_group_ref("properties")?;
    match ["pattern", "belt"].map(|name| properties.property_ref(name)) {
        [Some(MaterialProperty::Int(pattern)), Some(MaterialProperty::Vector3(belt))] => {
            (Some(*pattern) == Look::Conveyor.pattern()).then_some(*belt)
        }
        _ => None,
    }
}
