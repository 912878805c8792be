//! The collision that a level's objects ask for. Play builds it, and the editor only looks at it.

use super::{
    boxes::{Cuboid, Triangle},
    suffixes::{Role, Suffixes},
    SolidLevel,
};
use crate::scene::{id_of, marks_from, mesh_triangles, world_transform, Body, Mark, Mirror};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, mesh::Mesh, node::Node},
};
use std::cell::LazyCell;
use surefoot_core::{
    geometry::{Bounds, Convex, Shape},
    math::{pose_of, Affine, Pose, Vec3},
    tolerance::FURTHEST_PLACE,
    world::{Groups, Mobility, Solid},
};

/// The tag of the child of an object whose collision has been built.
pub(super) const BUILT: &str = "surefoot: built from its parent";
/// The tag of a node that holds the collision of an object further down.
pub(super) const LODGER: &str = "surefoot: built from another object";

/// A node of a level, with its own suffixes or those of the nearest node above that has any.
#[derive(Clone, Copy)]
pub struct Object<'a> {
    pub node: &'a Node,
    pub suffixes: Suffixes,
    /// The node whose name has them.
    pub named_by: Handle<Node>,
}

/// All but what moves or collides by itself.
pub fn objects(graph: &Graph, root: Handle<Node>) -> Vec<Object<'_>> {
    let mut found = Vec::new();
    let mut open = vec![(root, Suffixes::NONE, Handle::NONE)];
    while let Some((handle, suffixes, named_by)) = open.pop() {
        let Ok(node) = graph.try_get_node(handle) else {
            continue;
        };
        let is_apart = Body::of(node).is_some()
            || node.cast::<Camera>().is_some()
            || node.has_script::<SolidLevel>()
            || [BUILT, LODGER].contains(&node.tag());
        if is_apart && handle != root {
            continue;
        }
        // A model's root has the name of its file, which may well be "deep-water".
        let own = suffixes_of(graph, node).filter(|_| handle != root);
        let (suffixes, named_by) = own.map_or((suffixes, named_by), |own| (own, handle));
        found.push(Object {
            node,
            suffixes,
            named_by,
        });
        let children = node.children().iter().rev();
        open.extend(children.map(|child| (*child, suffixes, named_by)));
    }
    found
}

/// A node, its parent, and so on.
pub fn line<'a>(graph: &'a Graph, node: &'a Node) -> impl Iterator<Item = &'a Node> + Clone {
    std::iter::successors(Some(node), |node| graph.try_get_node(node.parent()).ok())
}

pub fn suffixes_of(graph: &Graph, node: &Node) -> Option<Suffixes> {
    Suffixes::of(
        node.name(),
        line(graph, node).skip(1).map(|above| above.name()),
    )
}

impl Role {
    pub(super) fn mark(self) -> Option<Mark> {
        Some(match self {
            Self::Climbable => Mark::Climbable,
            Self::OneWay => Mark::OneWay,
            Self::Ladder => Mark::Ladder,
            Self::Water => Mark::Water,
            Self::Hazard => Mark::Hazard,
            Self::Checkpoint => Mark::Checkpoint,
            Self::Goal => Mark::Goal,
            Self::Solid | Self::Start | Self::Decoration => return None,
        })
    }
}

/// One collider.
pub(super) struct Part {
    pub object: Handle<Node>,
    pub role: Role,
    /// With none, it is the object's mesh.
    pub cuboid: Option<Cuboid>,
}

impl Part {
    fn shape(&self, graph: &Graph) -> Option<(Shape, Pose)> {
        if let Some(Cuboid { pose, half }) = self.cuboid {
            return Some((Shape::Convex(Convex::cuboid(half)), pose));
        }
        let origin = world_transform(graph, self.object).translation;
        let triangles = mesh_triangles(graph, self.object, &Affine::from_translation(-origin));
        Some((Shape::triangles(triangles)?, Pose::from_translation(origin)))
    }

    /// As the motor will see it, but known by its object's handle.
    pub fn solid(&self, graph: &Graph) -> Option<Solid> {
        let (shape, pose) = self.shape(graph)?;
        Some(Solid {
            collider: id_of(self.object),
            body: id_of(self.object),
            shape,
            pose,
            mobility: Mobility::Fixed,
            groups: Groups::ALL,
            marks: marks_from(false, |mark| self.role.mark() == Some(mark)),
            is_2d: false,
        })
    }
}

/// The colliders that have not been built yet, as those of a saved game have.
pub(super) fn missing_parts(graph: &Graph, objects: &[Object]) -> Vec<Part> {
    let of_meshes = |is_meant: fn(Role) -> bool| {
        let meant = objects
            .iter()
            .filter(move |object| is_meant(object.suffixes.role));
        meant.map(|object| Part {
            object: object.node.handle(),
            role: object.suffixes.role,
            cuboid: None,
        })
    };
    let is_missing = |object: Handle<Node>| {
        let children = graph[object].children().iter();
        !children
            .flat_map(|child| graph.try_get_node(*child))
            .any(|child| child.tag() == BUILT)
    };
    let walls = LazyCell::new(|| {
        let walls = of_meshes(|role| matches!(role, Role::Solid | Role::Climbable));
        let others = Mirror::of(graph, std::iter::empty()).world;
        let others = others.solids().filter(|solid| {
            matches!(solid.mobility, Mobility::Fixed) && !solid.marks.sensor && !solid.is_2d
        });
        let others = others.map(|solid| (solid.shape.clone(), solid.pose));
        walls
            .filter_map(|part| part.shape(graph))
            .chain(others)
            .collect::<Vec<_>>()
    });
    let boxed = objects.iter().filter_map(|one| {
        let (object, role) = (one.node.handle(), one.suffixes.role);
        let fit = match role {
            Role::Ladder => Cuboid::ladder,
            Role::Water | Role::Checkpoint | Role::Goal | Role::Hazard => Cuboid::upright,
            _ => return None,
        };
        if !is_missing(object) {
            return None;
        }
        // Pools and spikes keep their outline better one by one; rungs and gateposts make a whole.
        let triangles = match role {
            _ if is_empty_marker(objects, one) => cube_of_empty(graph, object),
            Role::Hazard => return None,
            Role::Water => triangles_of(graph, one.node),
            _ => triangles_named_by(graph, objects, object),
        };
        let turn = pose_of(&world_transform(graph, object)).rotation;
        let cuboid = (!triangles.is_empty()).then(|| fit(&triangles, turn))?;
        let cuboid = Some(match role {
            Role::Ladder => cuboid.facing_room(&walls),
            Role::Water => cuboid.deepened(),
            _ => cuboid,
        });
        Some(Part {
            object,
            role,
            cuboid,
        })
    });
    of_meshes(|role| {
        matches!(
            role,
            Role::Solid | Role::Climbable | Role::OneWay | Role::Hazard
        )
    })
    .filter(|part| is_missing(part.object) && has_shape(graph, &graph[part.object]))
    .chain(boxed)
    .collect()
}

/// Whether it has a suffix, and no mesh for that to be about.
fn is_empty_marker(objects: &[Object], object: &Object) -> bool {
    let handle = object.node.handle();
    let is_its_mesh =
        |other: &Object| other.named_by == handle && other.node.cast::<Mesh>().is_some();
    object.named_by == handle && !objects.iter().any(is_its_mesh)
}

/// Blender draws an empty as a cube that reaches one unit each way. Three faces give all its corners.
fn cube_of_empty(graph: &Graph, empty: Handle<Node>) -> Vec<Triangle> {
    let transform = world_transform(graph, empty);
    let corner = |bits: usize| {
        let side = |axis: usize| if bits >> axis & 1 == 0 { -1.0 } else { 1.0 };
        transform.transform_point3(Vec3::new(side(0), side(1), side(2)))
    };
    usable(
        [[0, 1, 2], [3, 7, 1], [4, 5, 6]]
            .map(|face| face.map(corner))
            .into(),
    )
}

pub fn has_shape(graph: &Graph, node: &Node) -> bool {
    !triangles_of(graph, node).is_empty()
}

/// In the world. A mesh with a skin has none, as it is not where its vertices are; nor has one with
/// a damaged face, on which the engine's physics would panic.
pub(super) fn triangles_of(graph: &Graph, node: &Node) -> Vec<Triangle> {
    let surfaces = node.cast::<Mesh>().map_or(&[][..], Mesh::surfaces);
    let faces = surfaces.iter().filter_map(|surface| {
        Some(
            surface
                .data_ref()
                .data_ref()
                .as_loaded_ref()?
                .geometry_buffer
                .len(),
        )
    });
    let triangles = mesh_triangles(graph, node.handle(), &Affine::IDENTITY);
    if faces.sum::<usize>() != triangles.len() || surfaces.iter().any(|part| !part.bones.is_empty())
    {
        return Vec::new();
    }
    usable(
        triangles
            .iter()
            .map(|face| face.map(|corner| corner.as_dvec3()))
            .collect(),
    )
}

fn usable(mut triangles: Vec<Triangle>) -> Vec<Triangle> {
    let is_near = |corner: &Vec3| corner.abs().cmplt(Vec3::splat(FURTHEST_PLACE)).all();
    if !triangles.as_flattened().iter().all(is_near) {
        triangles.clear();
    }
    triangles
}

fn triangles_named_by(graph: &Graph, objects: &[Object], name: Handle<Node>) -> Vec<Triangle> {
    let named = objects.iter().filter(|object| object.named_by == name);
    named
        .flat_map(|object| triangles_of(graph, object.node))
        .collect()
}

/// The enabled objects whose own names mark the start.
pub fn starts<'a>(objects: &'a [Object<'a>]) -> impl Iterator<Item = &'a Node> {
    let starts = objects.iter().filter(|object| {
        object.suffixes.role == Role::Start && object.named_by == object.node.handle()
    });
    starts
        .map(|start| start.node)
        .filter(|node| node.is_globally_enabled())
}

/// What the mark of the start takes up: its meshes, or else its origin.
pub(super) fn bounds_of_start(graph: &Graph, objects: &[Object], start: Handle<Node>) -> Bounds {
    match triangles_named_by(graph, objects, start).as_flattened() {
        [] => Bounds::of([world_transform(graph, start).translation]),
        corners => Bounds::of(corners.iter().copied()),
    }
}
