//! A character's nodes: whether they are set up rightly, and the shape that they give it.

use super::{
    move_scripts::MoveScripts,
    view::{find_camera, screen_right, PlacesItself},
    Setup,
};
use crate::{
    runtime::FirstCamera,
    scene::{id_of, is_same, world_transform, Body, ColliderNode, Mark, NativeShape},
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{collider::ColliderShape, dim2, graph::Graph, node::Node},
};
use surefoot_core::{
    geometry::{Convex, Hull, Polygon, Shape},
    math::{
        flattened, from_engine, pose_of, rotation_from_engine, rotation_to_engine, to_engine, Pose,
        Quat, Vec2, Vec3,
    },
    rules::{Motion, Rules},
    tilt::Tilt,
    world::{Filter, Groups, Marks, Mobility, Solid},
};

/// The narrowest and the largest that a character may be, in metres, with room for rounding.
const SIZES: std::ops::RangeInclusive<f64> = 0.0199..=200.01;

#[derive(Clone, Debug)]
pub(crate) struct CharacterBody {
    pub collider: Handle<Node>,
    pub hull: Hull,
    pub groups: Groups,
    /// The frame that its nodes stand upright in.
    pub tilt: Tilt,
    /// From the body's origin to the feet, in that frame.
    pub to_feet: Vec3,
    pub body_pose: Pose,
    /// As its node has them, which in a crouch or in death is not as above.
    shape: NativeShape,
    node_groups: Groups,
    /// The collider's pose on the body, as its node has it and in that frame.
    offset: (Vector3<f32>, UnitQuaternion<f32>),
    own_offset: Pose,
}

impl CharacterBody {
    /// `child_tilt` is how far the body's children have been turned on it. The error names the node and the remedy.
    pub fn read(
        graph: &Graph,
        handle: Handle<Node>,
        setup: &Setup,
        child_tilt: Tilt,
    ) -> Result<Self, String> {
        let node = graph
            .try_get_node(handle)
            .map_err(|error| error.to_string())?;
        let fault =
            |problem: &str| format!("{} on \"{}\" {problem}", setup.script_name, node.name());
        let (body_name, shape_name) = if setup.is_2d {
            ("2D", "cuboid")
        } else {
            ("3D", "capsule")
        };
        let body = Body::of(node).filter(|body| body.is_2d == setup.is_2d);
        let body = body.ok_or_else(|| {
            fault(&format!(
                "needs a {body_name} rigid body. Move the script onto one."
            ))
        })?;
        if !body.is_kinematic() {
            return Err(fault(
                "needs a kinematic body. Set its Body Type to KinematicPositionBased.",
            ));
        }
        let children = node
            .children()
            .iter()
            .filter_map(|child| ColliderNode::of(graph.try_get_node(*child).ok()?));
        let mut solid = children.filter(|child| {
            child.is_2d() == setup.is_2d && !child.is_sensor() && child.base().is_enabled()
        });
        let (Some(collider), None) = (solid.next(), solid.next()) else {
            return Err(fault(&format!(
                "needs exactly one solid collider. Give it one child {body_name} collider \
                 with a {shape_name} shape; any others must be sensors."
            )));
        };

        let mut body_pose = pose_of(&world_transform(graph, handle));
        if setup.is_2d {
            body_pose = flattened(&body_pose);
        }
        let tilt = tilt_of(graph, body_pose.rotation, child_tilt, setup);
        let pose = tilt.pose_to_own(body_pose * collider.offset());
        let origin = tilt.to_own(body_pose.translation);
        let shape = collider.shape();
        let (hull, centre) = hull_of(&shape, &pose).ok_or_else(|| {
            fault(&format!(
                "needs an upright {shape_name}. Change the shape of \"{}\", or take its tilt away.",
                collider.base().name()
            ))
        })?;
        if ![2.0 * hull.radius, hull.height]
            .iter()
            .all(|size| SIZES.contains(size))
            || !centre.abs().cmplt(Vec3::splat(1e7)).all()
        {
            return Err(fault(
                "is too small, too large or too far out. Make its collider between 2 cm and \
                 200 m across, within 10,000 km of the origin.",
            ));
        }
        let transform = collider.base().local_transform();
        Ok(Self {
            collider: collider.base().handle(),
            hull,
            groups: collider.groups(),
            tilt,
            to_feet: centre - Vec3::Y * (0.5 * hull.height) - origin,
            own_offset: pose.append_translation(-origin),
            body_pose,
            shape,
            node_groups: collider.groups(),
            offset: (**transform.position(), **transform.rotation()),
        })
    }

    pub fn feet(&self) -> Vec3 {
        self.body_pose.translation + self.tilt.to_world(self.to_feet)
    }

    /// Where the body's node belongs.
    #[inline]
    pub fn origin(&self, motion: &Motion) -> Vec3 {
        motion.feet - motion.tilt.to_world(self.to_feet)
    }

    /// Stands its children upright in another frame. The body itself stays at the rotation `kept`:
    /// the engine misreads one that is turned far. Cameras that follow it place themselves.
    #[cold]
    pub fn turn_to(&mut self, graph: &mut Graph, handle: Handle<Node>, kept: Quat, tilt: Tilt) {
        let turn = Pose::from_rotation(
            kept.inverse() * tilt.rotation() * self.tilt.rotation().inverse() * kept,
        );
        for index in 0..graph[handle].children().len() {
            let child = graph[handle].children()[index];
            if graph[child]
                .try_get_script_component::<PlacesItself>()
                .is_some()
            {
                continue;
            }
            let transform = graph[child].local_transform_mut();
            let pose = if child == self.collider {
                Pose::from_rotation(kept.inverse()) * tilt.pose_to_world(self.own_offset)
            } else {
                turn * Pose::from_parts(
                    from_engine(**transform.position()),
                    rotation_from_engine(transform.rotation()),
                )
            };
            let offset = (
                to_engine(pose.translation),
                rotation_to_engine(pose.rotation),
            );
            transform.set_position(offset.0).set_rotation(offset.1);
            if child == self.collider {
                self.offset = offset;
            }
        }
        self.tilt = tilt;
    }

    /// Takes a change that the character has made to its collider for no change.
    pub fn accept(&mut self, collider: ColliderNode) {
        (self.shape, self.node_groups) = (collider.shape(), collider.groups());
        self.offset.0 = **collider.base().local_transform().position();
    }

    /// Whether the collider is still as it was read.
    #[inline]
    pub fn is_current(&self, graph: &Graph, body: Handle<Node>) -> bool {
        graph
            .try_get_node(self.collider)
            .ok()
            .and_then(ColliderNode::of)
            .is_some_and(|collider| {
                let (base, transform) = (collider.base(), collider.base().local_transform());
                base.parent() == body
                    && base.is_enabled()
                    && !collider.is_sensor()
                    && collider.groups() == self.node_groups
                    && collider.has_shape(&self.shape)
                    && is_same(transform.position(), &self.offset.0)
                    && is_same(&transform.rotation().coords, &self.offset.1.coords)
            })
    }

    /// The collider as others meet it. Its pose is the feet's.
    pub fn solid(&self, body: Handle<Node>, hull: Hull, motion: &Motion) -> Solid {
        let Hull {
            radius,
            height,
            is_2d,
        } = hull;
        let shape = if is_2d {
            let corners = [
                (-radius, 0.0),
                (radius, 0.0),
                (radius, height),
                (-radius, height),
            ];
            Convex::Polygon(Polygon::new(&corners.map(Vec2::from)))
        } else {
            Convex::Rod {
                ends: [Vec3::Y * radius, Vec3::Y * (height - radius)],
                radius,
            }
        };
        Solid {
            collider: id_of(self.collider),
            body: id_of(body),
            shape: Shape::Convex(shape),
            pose: motion.pose(),
            mobility: Mobility::Character { carry: Vec3::ZERO },
            groups: self.groups,
            marks: Marks::default(),
            is_2d,
        }
    }

    pub fn rules(
        &self,
        graph: &Graph,
        node: &Node,
        setup: &Setup,
        scripts: &mut MoveScripts,
    ) -> Rules {
        let mut rules = Rules {
            hull: self.hull,
            filter: Filter {
                is_2d: setup.is_2d,
                groups: self.groups,
                sensor_groups: self.groups.for_sensing(),
                own_body: id_of(node.handle()),
                ignores_characters: false,
            },
            footing: setup.fields.footing().footing(),
            mover: setup.fields.mover(),
            moves: Default::default(),
            root_motion: None,
            push_force: 0.0,
            up: Vec3::Y,
        };
        self.retune(graph, &mut rules, setup);
        scripts.retune(&mut rules, node);
        rules
    }

    /// Takes in the fields that are cheap enough to read on every tick.
    #[inline]
    pub fn retune(&self, graph: &Graph, rules: &mut Rules, setup: &Setup) {
        rules.up = setup.up_in(graph);
        rules.push_force = setup.push_force;
        let sought = self.groups.filter & setup.collision_mask;
        // The tick copies the whole filter at once, and would have to wait for a write to a part of it.
        if rules.filter.groups.filter != sought {
            rules.filter.groups.filter = sought;
        }
    }

    /// A character at rest where its node is, facing the node's +Z or, in 2D, the screen's right.
    pub fn motion(
        &self,
        graph: &Graph,
        handle: Handle<Node>,
        setup: &Setup,
        first_camera: &mut FirstCamera,
    ) -> Motion {
        let facing = if setup.is_2d {
            Vec3::X
                * screen_right(
                    graph,
                    find_camera(graph, handle, setup.camera, first_camera),
                    self.tilt,
                )
        } else {
            self.tilt.to_own(self.body_pose.rotation * Vec3::Z)
        };
        Motion {
            tilt: self.tilt,
            ..Motion::at(self.feet(), facing)
        }
    }
}

/// A designer may stand a character on a wall or a planet, in a scene where up is not just +Y.
fn tilt_of(graph: &Graph, body: Quat, child_tilt: Tilt, setup: &Setup) -> Tilt {
    if !child_tilt.is_none() {
        return Tilt::of(body * child_tilt.rotation());
    }
    let (up, is_field) = (body * Vec3::Y, |node: &Node| Mark::Gravity.is_on(node));
    let is_stood_so =
        up.distance(Vec3::Y) > 1e-4 && (setup.follows_gravity || graph.linear_iter().any(is_field));
    if is_stood_so {
        Tilt::toward(up)
    } else {
        Tilt::NONE
    }
}

/// The hull of an upright shape at `pose`, and its centre.
fn hull_of(shape: &NativeShape, pose: &Pose) -> Option<(Hull, Vec3)> {
    match shape {
        NativeShape::ThreeD(ColliderShape::Capsule(capsule)) => {
            let [begin, end] =
                [capsule.begin, capsule.end].map(|end| pose.transform_point(from_engine(end)));
            let (radius, span) = (f64::from(capsule.radius), (end.y - begin.y).abs());
            let is_upright = begin.distance(end.with_y(begin.y)) <= 0.01 * radius.abs();
            is_upright.then_some((
                Hull {
                    radius,
                    height: span + 2.0 * radius,
                    is_2d: false,
                },
                (begin + end) * 0.5,
            ))
        }
        NativeShape::TwoD(dim2::collider::ColliderShape::Cuboid(cuboid)) => {
            let axis = (pose.rotation * Vec3::X).abs();
            let half = (pose.rotation * from_engine(cuboid.half_extents.push(0.0))).abs();
            let hull = Hull {
                radius: half.x,
                height: 2.0 * half.y,
                is_2d: true,
            };
            (axis.x.min(axis.y) < 0.005).then_some((hull, pose.translation.with_z(0.0)))
        }
        _ => None,
    }
}

pub(crate) fn two_movers_fault(node: &Node) -> String {
    format!(
        "\"{}\" has two scripts that each move a body. Keep one of PlayerMovement, Player2D, \
         RunnerJump and Controller2D.",
        node.name()
    )
}
