//! The pieces that rise: stairs and wedges. Each script goes beside a `Piece`.

use super::{mesh_alignment::rebuild_mesh_colliders, prism};
use crate::{
    fields::warn_of_values_out_of_range,
    scene::{id_of, scale_of, world_transform, ClosedMeshes},
};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        graph::Graph,
        mesh::{
            surface::{SurfaceBuilder, SurfaceResource},
            Mesh,
        },
        node::Node,
    },
    script::{ScriptContext, ScriptTrait},
};
use surefoot_core::{
    geometry::Shape,
    math::{affine_of, from_engine, limited},
    world::{Solid, World},
};

const MOST_STEPS: u16 = 256;

/// Gives a [`Piece`](crate::Piece)'s mesh as many steps as its height needs. They rise along +Z.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b7d2f0a4-6c31-4e58-9a0d-41c8e5f37b21")]
#[visit(optional)]
#[non_exhaustive]
pub struct Stairs {
    /// No step is higher than this, in metres, up to 256 steps. Keep it within the player's step
    /// height. The default is 0.2.
    #[reflect(min_value = 0.02, max_value = 10.0, step = 0.01)]
    pub riser: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    closed_meshes: ClosedMeshes,
}

impl Default for Stairs {
    fn default() -> Self {
        Self {
            riser: 0.2.into(),
            closed_meshes: ClosedMeshes,
        }
    }
}

impl ScriptTrait for Stairs {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        if let Some((mesh, steps)) = self.steps_of(&ctx.scene.graph, ctx.handle) {
            if Self::draw(&mut ctx.scene.graph[mesh], steps) {
                rebuild_mesh_colliders(&mut ctx.scene.graph, ctx.handle);
            }
        }
        Ok(())
    }
}

impl Stairs {
    pub(crate) fn steps_for(&self, height: f64) -> u16 {
        // Eight steps of 0.2 m make 1.6 m, though not in 32 bits.
        let steps = (height.abs() / limited(*self.riser, 0.02, 10.0) - 1e-3).ceil();
        (steps as u16).clamp(1, MOST_STEPS)
    }

    pub(crate) fn surface(steps: u16) -> SurfaceResource {
        SurfaceResource::new_embedded(prism::surface(&prism::stairs(steps)))
    }

    /// The mesh of the stairs on `body`, and how many steps it should have.
    #[doc(hidden)]
    pub fn steps_of(&self, graph: &Graph, body: Handle<Node>) -> Option<(Handle<Node>, u16)> {
        let (mesh, _) = graph.find(body, &mut |node| node.cast::<Mesh>().is_some())?;
        let height = scale_of(&world_transform(graph, mesh)).y;
        Some((mesh, self.steps_for(height)))
    }

    /// Brings the mesh of each flight up to date, where no script runs.
    #[doc(hidden)]
    pub fn draw_all(graph: &mut Graph) {
        for (mesh, steps) in flights(graph).map(|(_, flight)| flight).collect::<Vec<_>>() {
            Self::draw(&mut graph[mesh], steps);
        }
    }

    /// Returns whether the mesh had another number of steps.
    fn draw(node: &mut Node, steps: u16) -> bool {
        let Some(mesh) = node.cast_mut::<Mesh>() else {
            return false;
        };
        let Some(surface) = mesh.surfaces().first() else {
            return false;
        };
        let data = surface.data();
        let drawn = data
            .data_ref()
            .as_loaded_ref()
            .map(|data| data.geometry_buffer.len());
        let is_outdated = drawn != Some(prism::triangles(&prism::stairs(steps)).count());
        if is_outdated {
            let fitted = SurfaceBuilder::new(Self::surface(steps));
            mesh.set_surfaces(vec![fitted
                .with_material(surface.material().clone())
                .build()]);
        }
        is_outdated
    }

    /// Gives each flight in the world of an unplayed scene the steps that it will start with.
    pub(super) fn foresee(graph: &Graph, world: &mut World) {
        for (body, (mesh, steps)) in flights(graph) {
            let children = graph[body].children().iter();
            let mut solids = children.filter_map(|child| world.get(id_of(*child)));
            let Some(solid) = solids.find(|solid| solid.shape.is_filled()).cloned() else {
                continue;
            };
            let transform = affine_of(&solid.pose_at(0.0).inverse()) * world_transform(graph, mesh);
            let place = |corner| transform.transform_point3(from_engine(corner)).as_vec3();
            let faces = prism::stairs(steps);
            let triangles = prism::triangles(&faces).map(|corners| corners.map(place));
            if let Some(shape) = Shape::triangles(triangles.collect()).map(Shape::filled) {
                world.put(Solid { shape, ..solid });
            }
        }
        world.tidy();
    }
}

fn flights(graph: &Graph) -> impl Iterator<Item = (Handle<Node>, (Handle<Node>, u16))> + '_ {
    graph.pair_iter().filter_map(|(body, node)| {
        Some((
            body,
            node.try_get_script::<Stairs>()?.steps_of(graph, body)?,
        ))
    })
}

/// Marks a [`Piece`](crate::Piece) as a wedge, whose height is its rise and whose length is its run.
/// Its mesh collider is solid throughout, and the editor gives it a handle for its angle.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b7d2f0a4-6c31-4e58-9a0d-41c8e5f37b22")]
#[visit(optional)]
#[non_exhaustive]
pub struct Wedge {
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    closed_meshes: ClosedMeshes,
}

impl ScriptTrait for Wedge {}
