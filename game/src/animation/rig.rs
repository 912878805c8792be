//! A model as plain data, which can be posed and measured without touching its nodes.

use super::names::is_prop;
use crate::gltf::is_overlay;
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{
        graph::Graph,
        mesh::{
            buffer::{VertexAttributeUsage, VertexReadTrait},
            Mesh,
        },
        node::Node,
        transform::Transform,
    },
};
use surefoot_core::math::{
    affine_from_engine, from_engine, rotation_from_engine, rotation_to_engine, to_engine, Affine,
    Quat, Vec3,
};

/// A node and all under it. Each joint comes after its parent.
pub struct Rig {
    pub joints: Vec<Joint>,
    /// Each blend shape, as its mesh's joint and its index there.
    pub shapes: Vec<(usize, usize)>,
    pub rest: RigPose,
    /// The vertices that are seen, without those of weapons and the like.
    pub body: Vec<Point>,
    pub by_node: FxHashMap<Handle<Node>, usize>,
}

pub struct Joint {
    pub node: Handle<Node>,
    pub name: String,
    pub parent: Option<usize>,
    /// FBX has pivots and fixed turns in it, which clips leave alone.
    pub transform: Transform,
    /// From the skin's space to its own, if it is one of a skin's bones.
    pub unbind: Option<Affine>,
}

/// What a clip can set of a joint.
#[derive(Clone, Copy, Debug)]
pub struct Local {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

/// One pose of a rig.
#[derive(Clone, Debug)]
pub struct RigPose {
    pub locals: Vec<Local>,
    pub weights: Vec<f64>,
}

/// A place that is fixed to a joint. A vertex goes with the bone that pulls it most.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub joint: usize,
    pub offset: Vec3,
}

impl Point {
    pub fn at(&self, places: &[Affine]) -> Vec3 {
        places[self.joint].transform_point3(self.offset)
    }
}

impl RigPose {
    pub fn blend(&self, other: &Self, share: f64) -> Self {
        let local = |(a, b): (&Local, &Local)| Local {
            position: a.position.lerp(b.position, share),
            rotation: a.rotation.lerp(b.rotation, share),
            scale: a.scale.lerp(b.scale, share),
        };
        let weights = self.weights.iter().zip(&other.weights);
        Self {
            locals: self.locals.iter().zip(&other.locals).map(local).collect(),
            weights: weights.map(|(a, b)| a + (b - a) * share).collect(),
        }
    }
}

impl Rig {
    /// In the space of `root`, whose own transform is left out.
    pub fn of(graph: &Graph, root: Handle<Node>) -> Self {
        let mut rig = Self {
            joints: Vec::new(),
            shapes: Vec::new(),
            rest: RigPose {
                locals: Vec::new(),
                weights: Vec::new(),
            },
            body: Vec::new(),
            by_node: FxHashMap::default(),
        };
        let mut open = vec![(root, None)];
        while let Some((handle, parent)) = open.pop() {
            let Ok(node) = graph.try_get_node(handle) else {
                continue;
            };
            let index = Some(rig.joints.len());
            open.extend(node.children().iter().rev().map(|child| (*child, index)));
            rig.add(handle, node, parent);
        }
        let meshes = rig
            .by_node
            .keys()
            .filter_map(|node| graph[*node].cast::<Mesh>());
        for bone in meshes.flat_map(Mesh::surfaces).flat_map(|it| it.bones()) {
            if let Some(joint) = rig.by_node.get(bone) {
                let unbind = affine_from_engine(&graph[*bone].inv_bind_pose_transform());
                rig.joints[*joint].unbind = Some(unbind).filter(|it| it.inverse().is_finite());
            }
        }
        rig.body = rig.find_body(graph, |_| false);
        rig
    }

    fn add(&mut self, handle: Handle<Node>, node: &Node, parent: Option<usize>) {
        let index = self.joints.len();
        let transform = parent.map_or_else(Transform::default, |_| node.local_transform().clone());
        self.rest.locals.push(Local {
            position: from_engine(**transform.position()),
            rotation: rotation_from_engine(transform.rotation()),
            scale: from_engine(**transform.scale()),
        });
        let shapes = node.cast::<Mesh>().map_or(&[][..], Mesh::blend_shapes);
        for (number, shape) in shapes.iter().enumerate() {
            self.shapes.push((index, number));
            self.rest.weights.push(shape.weight.into());
        }
        self.by_node.insert(handle, index);
        self.joints.push(Joint {
            node: handle,
            name: node.name_owned(),
            parent,
            transform,
            unbind: None,
        });
    }

    /// Where each joint is in a frame, with the root's space at `base`.
    pub fn places(&self, frame: &RigPose, base: &Affine) -> Vec<Affine> {
        let mut places: Vec<Affine> = Vec::with_capacity(self.joints.len());
        for (joint, local) in self.joints.iter().zip(&frame.locals) {
            let mut transform = joint.transform.clone();
            transform
                .set_position(to_engine(local.position))
                .set_rotation(rotation_to_engine(local.rotation))
                .set_scale(to_engine(local.scale));
            let parent = joint.parent.map_or(*base, |parent| places[parent]);
            places.push(parent * affine_from_engine(&transform.matrix()));
        }
        places
    }

    pub fn body_at(&self, frame: &RigPose, base: &Affine) -> Vec<Vec3> {
        let places = self.places(frame, base);
        self.body.iter().map(|point| point.at(&places)).collect()
    }

    /// A joint, then its parent, and so on.
    pub fn lineage(&self, joint: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(joint), |joint| self.joints[*joint].parent)
    }

    /// What [`Self::body`] is without the nodes of some names, too.
    pub fn find_body(&self, graph: &Graph, is_hidden: impl Fn(&str) -> bool) -> Vec<Point> {
        let (mut skinned, mut rigid) = (Vec::new(), Vec::new());
        let mut props = Vec::new();
        let is_under = |joint: usize, test: &dyn Fn(&Joint) -> bool| {
            let mut lineage = self.lineage(joint).filter(|joint| *joint > 0);
            lineage.any(|joint| test(&self.joints[joint]))
        };
        let is_held: Vec<_> = (0..self.joints.len())
            .map(|joint| is_under(joint, &|joint| is_prop(&joint.name)))
            .collect();
        let is_unseen = |joint: &Joint| !graph[joint.node].visibility() || is_hidden(&joint.name);
        for (index, joint) in self.joints.iter().enumerate() {
            let mesh = graph[joint.node].cast::<Mesh>();
            let Some(mesh) =
                mesh.filter(|_| !is_under(index, &is_unseen) && !is_overlay(&graph[joint.node]))
            else {
                continue;
            };
            self.each_vertex(graph, mesh, index, |point, is_skinned| {
                match (is_held[index] || is_held[point.joint], is_skinned) {
                    (true, _) => props.push(point),
                    (false, true) => skinned.push(point),
                    (false, false) => rigid.push(point),
                }
            });
        }
        // Then the name was the character's own, as in "Sword Master".
        if 6 * (skinned.len() + rigid.len()) < props.len() {
            skinned.append(&mut props);
        }
        // Beside a skin, stiff parts are gear or scenery, unless the model is mostly such parts.
        if 2 * skinned.len() < rigid.len() {
            skinned.append(&mut rigid);
        }
        skinned
    }

    fn each_vertex(
        &self,
        graph: &Graph,
        mesh: &Mesh,
        own_joint: usize,
        mut take: impl FnMut(Point, bool),
    ) {
        for surface in mesh.surfaces() {
            let bones = surface.bones().iter().map(|bone| {
                let joint = *self.by_node.get(bone)?;
                let to_joint = affine_from_engine(&graph[*bone].inv_bind_pose_transform());
                Some((joint, to_joint))
            });
            let bones: Vec<_> = bones.collect();
            let data = surface.data_ref().data_ref();
            let vertices = data.as_loaded_ref().map(|data| data.vertex_buffer.iter());
            for vertex in vertices.into_iter().flatten() {
                let Ok(position) = vertex.read_3_f32(VertexAttributeUsage::Position) else {
                    break;
                };
                let bone = || {
                    let weights = vertex.read_4_f32(VertexAttributeUsage::BoneWeight).ok()?;
                    let indices = vertex.read_4_u8(VertexAttributeUsage::BoneIndices).ok()?;
                    *bones.get(usize::from(indices[weights.imax()]))?
                };
                let (joint, to_joint) = bone().unwrap_or((own_joint, Affine::IDENTITY));
                let offset = to_joint.transform_point3(from_engine(position));
                if offset.is_finite() {
                    take(Point { joint, offset }, !bones.is_empty());
                }
            }
        }
    }
}
