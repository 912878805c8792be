//! Bends a model's legs, arms and trunk to the world while a frame is drawn, and puts them back after it.
//! The core works out how; this reads and writes the bones.

mod finding;
mod rungs;

pub(crate) use finding::lower_body;

use crate::{
    runtime::{LimbJoints, SceneState, Skeleton},
    scene::{parent_transform, Footprint},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, mesh::Mesh, node::Node, transform::Transform},
};
use std::sync::Arc;
use surefoot_core::{
    animation::Footwork,
    limbs::{AnimatedPose, Correction, Limb, Poser, Trunk},
    math::{
        affine_from_engine, affine_of, rotation_from_engine, rotation_to_engine, to_engine, Affine,
        Pose, Quat, Vec3,
    },
    motor::Scratch,
    rules::{Intent, Mode, Motion, Rules},
    world::NodeId,
};

/// A model with no limbs is looked at again this often, in seconds: its parts may come later.
const SEARCH_INTERVAL: f64 = 1.0;
/// Two legs of three bones, and what joins them.
const FEWEST_NODES: usize = 7;

/// One character's limbs.
#[derive(Debug, Default)]
pub(crate) struct Limbs {
    skeleton: Option<Arc<Skeleton>>,
    /// The node of each of its joints.
    nodes: Vec<Handle<Node>>,
    next_search: f64,
    poser: Poser,
    /// Of the ladder that was last held.
    rungs: (NodeId, Vec<f64>),
}

/// A character as it is about to be drawn.
pub(crate) struct Drawn<'a> {
    pub rules: &'a Rules,
    pub motion: &'a Motion,
    pub intent: Intent,
    pub footwork: Footwork,
    pub look_target: Option<Vec3>,
    pub model: Handle<Node>,
    /// What takes the model from where it is to where it is drawn.
    pub rewind: Pose,
    /// How far the frame is through the last tick.
    pub share: f64,
}

/// Lists that all characters use in turn.
#[derive(Default)]
pub(crate) struct Workspace {
    scratch: Scratch,
    /// Where each joint's parent is drawn, and then where each joint is.
    parents: Vec<Affine>,
    places: Vec<Affine>,
    spine: Vec<Vec3>,
    /// Each node that is bent, with its own transform.
    kept: Vec<(Handle<Node>, Transform)>,
}

impl Limbs {
    /// Call a little before [`Self::correction`]: waiting for memory would be half of its cost.
    pub fn prefetch(&self, graph: &Graph) {
        Footprint::of(self).prefetch();
        for node in self.nodes.iter().flat_map(|node| graph.try_get_node(*node)) {
            Footprint::of(node.local_transform()).prefetch();
        }
    }

    /// None where the model has no limbs. The workspace keeps the pose that it is for.
    pub fn correction(
        &mut self,
        graph: &Graph,
        drawn: &Drawn,
        shared: &SceneState,
        space: &mut Workspace,
    ) -> Option<Correction> {
        let (motion, mirror) = (drawn.motion, &shared.mirror);
        let is_other = self
            .nodes
            .first()
            .is_some_and(|known| *known != drawn.model);
        if is_other || self.skeleton.is_none() && mirror.clock.now >= self.next_search {
            self.search(graph, drawn, shared);
        }
        let skeleton = self.skeleton.as_deref()?;
        let is_whole = drawn.look_target.is_some() || self.poser.needs_upper_body(motion);
        let count = match is_whole {
            true => skeleton.joints.len(),
            false => skeleton.joints_of_legs,
        };
        // So all that follows is in the body's own frame.
        let rewind = motion.tilt.pose_to_own(drawn.rewind);
        if space
            .place(graph, skeleton, &self.nodes[..count], &rewind)
            .is_none()
        {
            // A bone has gone, or has been moved to another parent.
            *self = Self::default();
            return None;
        }
        if let Mode::Ladder(ladder) = motion.mode {
            if let Some(solid) = mirror
                .world
                .get(ladder.collider)
                .filter(|_| self.rungs.0 != ladder.collider)
            {
                self.rungs = (
                    ladder.collider,
                    rungs::rungs_of(graph, solid, mirror.clock.now, motion.tilt.up()),
                );
            }
        }
        let limb = |LimbJoints {
                        bones,
                        touches,
                        rim,
                        has_soft_heel,
                        ..
                    }| {
            let [root, middle, end] = bones.map(|bone| space.places[bone].translation);
            let touches = touches.map(|touch| space.places[bones[2]].transform_point3(touch));
            Limb {
                root,
                middle,
                end,
                touches,
                rim: rim.map(|(joint, point)| space.places[joint].transform_point3(point)),
                has_soft_heel,
            }
        };
        let trunk = skeleton.trunk.as_ref().filter(|_| is_whole).map(|trunk| {
            let spine = trunk.spine.iter().map(|it| space.places[*it].translation);
            space.spine.splice(.., spine);
            let [head, top] = trunk
                .skull
                .map(|it| space.places[trunk.head].transform_point3(it));
            (head, head.distance(top))
        });
        let frame = AnimatedPose {
            rules: drawn.rules,
            motion,
            intent: &drawn.intent,
            footwork: drawn.footwork,
            look_target: drawn.look_target.map(|target| motion.tilt.to_own(target)),
            world: &mirror.world,
            clock: mirror.clock,
            share: drawn.share,
            feet: rewind.transform_point(motion.feet),
            facing: rewind.rotation * motion.tilt.to_world(motion.facing),
            legs: skeleton.legs.map(limb),
            trunk: trunk.map(|(head, head_radius)| Trunk {
                spine: &space.spine,
                head,
                head_radius,
            }),
            arms: skeleton
                .arms
                .filter(|_| is_whole)
                .map(|arms| arms.map(limb)),
            rungs: &self.rungs.1,
        };
        Some(self.poser.correct(&frame, &mut space.scratch))
    }

    #[cold]
    fn search(&mut self, graph: &Graph, drawn: &Drawn, shared: &SceneState) {
        let (model, next_search) = (drawn.model, shared.mirror.clock.now + SEARCH_INTERVAL);
        *self = Self {
            next_search,
            nodes: vec![model],
            ..Self::default()
        };
        let nodes = || graph.traverse_iter(model).map(|(_, node)| node);
        let surface = nodes().find_map(|node| node.cast::<Mesh>()?.surfaces().first());
        let Some(key) = surface.map(|surface| (surface.data_ref().key(), nodes().count())) else {
            return;
        };
        let find = || {
            let upright = finding::upright(graph, model, drawn.motion.facing, drawn.motion.tilt);
            (key.1 >= FEWEST_NODES)
                .then(|| finding::skeleton_of(graph, model, &upright))?
                .map(Arc::new)
        };
        let skeleton = shared
            .skeletons
            .borrow_mut()
            .entry(key)
            .or_insert_with(find)
            .clone();
        self.skeleton = skeleton.filter(|skeleton| {
            skeleton.joints[1..].iter().all(|joint| {
                let child = graph[self.nodes[joint.parent]].children().get(joint.child);
                child.map(|child| self.nodes.push(*child)).is_some()
            })
        });
    }

    /// Changes the nodes' own transforms, until [`Workspace::straighten`].
    pub fn bend(&self, graph: &mut Graph, correction: &Correction, space: &mut Workspace) {
        let Some(skeleton) = &self.skeleton else {
            return;
        };
        let limbs = skeleton.legs.iter().chain(skeleton.arms.iter().flatten());
        for (index, (limb, turns)) in limbs.zip(&correction.turns).enumerate() {
            if let Some(turns) = turns {
                self.bend_limb(graph, limb, turns, space);
                if let Some(ankle) = correction.ankles.get(index) {
                    self.put_foot(graph, (skeleton, limb), *ankle, space);
                }
            }
        }
        if let Some((trunk, [each, of_head])) = skeleton.trunk.as_ref().zip(correction.trunk) {
            let spine = trunk.spine.iter().map(|joint| (*joint, each));
            for (joint, turn) in spine.chain([(trunk.head, of_head)]) {
                space.turn(graph, self.nodes[joint], joint, turn);
            }
        }
        let place = space.places[0].translation;
        let model = space.turn(graph, self.nodes[0], 0, correction.body.rotation);
        shift(
            model,
            &space.parents[0],
            correction.body.transform_point(place) - place,
        );
    }

    fn bend_limb(
        &self,
        graph: &mut Graph,
        limb: &LimbJoints,
        [upper, lower, end]: &[Quat; 3],
        space: &mut Workspace,
    ) {
        let [first, second, last] = limb.bones;
        space.turn(graph, self.nodes[first], first, *upper);
        space.turn(graph, self.nodes[second], second, upper.inverse() * *lower);
        let carried = if limb.is_joined {
            *lower
        } else {
            Quat::IDENTITY
        };
        space.turn(graph, self.nodes[last], last, carried.inverse() * *end);
    }

    /// Moves the foot of a leg that has been bent to a place in the world.
    fn put_foot(
        &self,
        graph: &mut Graph,
        (skeleton, leg): (&Skeleton, &LimbJoints),
        ankle: Vec3,
        space: &Workspace,
    ) {
        let [thigh, _, foot] = leg.bones;
        let (mut joint, mut bent) = (foot, Affine::IDENTITY);
        while leg.is_joined && joint != thigh {
            joint = skeleton.joints[joint].parent;
            bent = local_of(&graph[self.nodes[joint]]) * bent;
        }
        let (parent, foot) = (space.parents[joint] * bent, &mut graph[self.nodes[foot]]);
        let place = parent.transform_point3(local_of(foot).translation);
        shift(foot.local_transform_mut(), &parent, ankle - place);
    }
}

fn local_of(node: &Node) -> Affine {
    affine_from_engine(&node.local_transform().matrix())
}

/// Moves a node by a `way` in the world.
fn shift(transform: &mut Transform, parent: &Affine, way: Vec3) {
    let way = parent.matrix3.inverse() * way;
    if way.is_finite() {
        transform.offset(to_engine(way));
    }
}

impl Workspace {
    fn place(
        &mut self,
        graph: &Graph,
        skeleton: &Skeleton,
        nodes: &[Handle<Node>],
        rewind: &Pose,
    ) -> Option<()> {
        self.parents.clear();
        self.places.clear();
        for (joint, handle) in skeleton.joints.iter().zip(nodes) {
            let node = graph.try_get_node(*handle).ok()?;
            let parent = match self.places.get(joint.parent) {
                Some(place) => (node.parent() == nodes[joint.parent]).then_some(*place)?,
                None => affine_of(rewind) * parent_transform(graph, *handle),
            };
            self.parents.push(parent);
            self.places.push(parent * local_of(node));
        }
        Some(())
    }

    /// Turns a joint about its own origin, by a `turn` in the world.
    fn turn<'a>(
        &mut self,
        graph: &'a mut Graph,
        handle: Handle<Node>,
        joint: usize,
        turn: Quat,
    ) -> &'a mut Transform {
        self.keep(graph, handle);
        let transform = graph[handle].local_transform_mut();
        // In a mirrored parent's space a turn goes the other way round.
        let parent = self.parents[joint].matrix3;
        let axis =
            (parent.transpose() * turn.xyz()).normalize_or_zero() * parent.determinant().signum();
        let axis =
            rotation_from_engine(transform.pre_rotation()).inverse() * axis * turn.xyz().length();
        let own = Quat::from_xyzw(axis.x, axis.y, axis.z, turn.w)
            * rotation_from_engine(transform.rotation());
        if own.is_finite() {
            transform.set_rotation(rotation_to_engine(own));
        }
        transform
    }

    /// Notes a node that is about to be bent.
    pub fn keep(&mut self, graph: &Graph, node: Handle<Node>) {
        self.kept
            .push((node, graph[node].local_transform().clone()));
    }

    /// Gives each bent node its own transform back.
    pub fn straighten(&mut self, graph: &mut Graph) {
        for (handle, transform) in self.kept.drain(..) {
            graph[handle].set_local_transform(transform);
        }
    }
}
