//! The collision that a level's objects ask for. Play builds it, and the editor only looks at it.

use super::{
    boxes::{Cuboid, Triangle},
    suffixes::{Role, Suffixes},
    SolidLevel,
};
use crate::{
    gltf::{is_hidden_by_file, is_overlay},
    scene::{id_of, marks_from, mesh_triangles, prepared, world_transform, Body, Mark, Mirror},
};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, mesh::Mesh, node::Node},
};
use parry3d::transformation::try_convex_hull;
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
            || is_overlay(node)
            || [BUILT, LODGER].contains(&node.tag());
        if is_apart && handle != root {
            continue;
        }
        // A model's root has the name of its file, which may well be "deep-water".
        let own = suffixes_of(graph, node).filter(|_| handle != root);
        // What the artist hid is no invisible wall, unless a suffix says that it is.
        let is_left_out = named_by.is_none() && is_hidden_by_file(node);
        let own = own.or(is_left_out.then_some(Suffixes::hidden(Role::Decoration)));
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
            Self::Solid | Self::Start | Self::Device(_) | Self::Decoration => return None,
        })
    }
}

/// One collider.
pub(super) struct PlannedCollider {
    pub object: Handle<Node>,
    pub role: Role,
    pub form: Form,
}

pub(super) enum Form {
    /// The object's own.
    Mesh,
    /// From the object's origin, along the world's axes.
    Hull(Vec<[parry3d::math::Vector; 3]>),
    Cuboid(Cuboid),
}

impl PlannedCollider {
    fn of_mesh(graph: &Graph, object: &Object) -> Self {
        let (role, is_convex) = (object.suffixes.role, object.suffixes.is_convex);
        let object = object.node.handle();
        // A flat mesh has no hull.
        let hull = || {
            let origin = world_transform(graph, object).translation;
            let own = mesh_triangles(graph, object, &Affine::from_translation(-origin));
            let (points, faces) = try_convex_hull(own.as_flattened()).ok()?;
            let faces = faces
                .iter()
                .map(|face| face.map(|corner| points[corner as usize]));
            Some(Form::Hull(faces.collect())).filter(|_| points.len() > 3)
        };
        let form = is_convex.then(hull).flatten().unwrap_or(Form::Mesh);
        Self { object, role, form }
    }

    fn shape(&self, graph: &Graph) -> Option<(Shape, Pose)> {
        let origin = world_transform(graph, self.object).translation;
        let triangles = match &self.form {
            Form::Cuboid(Cuboid { pose, half }) => {
                return Some((Shape::Convex(Convex::cuboid(*half)), *pose))
            }
            Form::Hull(faces) => faces.clone(),
            Form::Mesh => mesh_triangles(graph, self.object, &Affine::from_translation(-origin)),
        };
        Some((prepared(triangles)?, Pose::from_translation(origin)))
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
pub(super) fn missing_parts(graph: &Graph, objects: &[Object]) -> Vec<PlannedCollider> {
    let with_roles = |roles: &'static [Role]| {
        (objects.iter()).filter(move |object| roles.contains(&object.suffixes.role))
    };
    let is_missing = |object: &&Object| {
        let children = object.node.children().iter();
        !children
            .flat_map(|child| graph.try_get_node(*child))
            .any(|child| child.tag() == BUILT)
    };
    let walls = LazyCell::new(|| {
        let walls = with_roles(&[Role::Solid, Role::Climbable]);
        let others = Mirror::of(graph, std::iter::empty()).world;
        let others = others.solids().filter(|solid| {
            matches!(solid.mobility, Mobility::Fixed) && !solid.marks.sensor && !solid.is_2d
        });
        let others = others.map(|solid| (solid.shape.clone(), solid.pose));
        walls
            .filter_map(|object| PlannedCollider::of_mesh(graph, object).shape(graph))
            .chain(others)
            .map(|(shape, pose)| {
                let bounds = shape.bounds().placed(&pose);
                (shape, pose, bounds)
            })
            .collect::<Vec<_>>()
    });
    let mut meshes_by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for object in objects.iter().filter(|it| it.node.cast::<Mesh>().is_some()) {
        meshes_by_name
            .entry(object.named_by)
            .or_default()
            .push(object.node);
    }
    let boxed = with_roles(&[
        Role::Ladder,
        Role::Water,
        Role::Checkpoint,
        Role::Goal,
        Role::Hazard,
    ]);
    let boxed = boxed.filter(is_missing).filter_map(|one| {
        let (object, role) = (one.node.handle(), one.suffixes.role);
        // Pools and spikes keep their outline better one by one; rungs and gateposts make a whole.
        let triangles = match (role, meshes_by_name.get(&object)) {
            (_, None) if one.named_by == object => cube_of_empty(graph, object),
            (Role::Water, _) => triangles_of(graph, one.node),
            (Role::Hazard, _) | (_, None) => return None,
            (_, Some(meshes)) => meshes
                .iter()
                .flat_map(|it| triangles_of(graph, it))
                .collect(),
        };
        let turn = pose_of(&world_transform(graph, object)).rotation;
        let cuboid = match role {
            _ if triangles.is_empty() => return None,
            Role::Ladder => Cuboid::ladder(&triangles, turn).facing_room(&walls),
            Role::Water => Cuboid::upright(&triangles, turn).deepened(),
            _ => Cuboid::upright(&triangles, turn),
        };
        let form = Form::Cuboid(cuboid);
        Some(PlannedCollider { object, role, form })
    });
    with_roles(&[Role::Solid, Role::Climbable, Role::OneWay, Role::Hazard])
        .filter(|object| is_missing(object) && has_shape(graph, object.node))
        .map(|object| PlannedCollider::of_mesh(graph, object))
        .chain(boxed)
        .collect()
}

/// Blender draws an empty as a cube that reaches one unit each way. Three faces give all its corners.
pub(super) fn cube_of_empty(graph: &Graph, empty: Handle<Node>) -> Vec<Triangle> {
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

pub(super) fn triangles_named_by(
    graph: &Graph,
    objects: &[Object],
    name: Handle<Node>,
) -> Vec<Triangle> {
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
