//! Where the editor's camera looks.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        graph::Graph,
        mesh::{Mesh, RenderPath},
        node::Node,
    },
};
use fyroxed_base::scene::GameScene;
use surefoot::internal::{id_of, mesh_triangles, mirror_at_start, prepared, Body};
use surefoot_core::{
    geometry::{Bounds, Hull, Shape},
    math::{from_engine, Affine, Pose, Vec3},
    motor::{Footing, Hit, Motor, Scratch},
    rules::Rules,
    tolerance::SKIN,
    world::{Clock, Filter, Groups, Mobility, NodeId, Solid, World},
};

/// How far the camera is taken to see, in metres.
const SIGHT: f64 = 500.0;
/// How far ahead things go when it looks at nothing, in metres.
const ARMS_LENGTH: f64 = 10.0;

/// How many heights are tried for a place where a character fits.
const MOST_LIFTS: u32 = 1000;

/// A line of sight, through the middle of the scene view unless it is given, and the colliders that it may meet.
pub(super) struct Aim {
    pub eye: Vec3,
    pub direction: Vec3,
    world: World,
}

impl Aim {
    pub fn of(scene: &GameScene, graph: &Graph) -> Self {
        let camera = &graph[scene.camera_controller.camera];
        let [eye, direction] = [camera.global_position(), camera.look_vector()].map(from_engine);
        Self::new(eye, direction, graph)
    }

    pub fn new(eye: Vec3, direction: Vec3, graph: &Graph) -> Self {
        Self {
            eye,
            direction: direction.normalize_or(Vec3::Z),
            world: mirror_at_start(graph).world,
        }
    }

    /// The 3D surface in the middle of the view.
    pub fn surface(&self) -> Option<Hit> {
        self.ray(self.eye, self.direction, false)
    }

    /// The surface under a point that is inside nothing.
    pub fn ground_under(&self, point: Vec3, is_2d: bool) -> Option<Vec3> {
        let hit = self.ray(point, Vec3::NEG_Y, is_2d)?;
        (hit.distance > 0.0).then_some(point.with_y(hit.point.y))
    }

    /// Where the line meets the editor's grid nearby, or else a place ahead.
    pub fn in_the_open(&self) -> Vec3 {
        let to_grid = -self.eye.y / self.direction.y;
        let is_near = (1.0..5.0 * ARMS_LENGTH).contains(&to_grid);
        self.eye + self.direction * if is_near { to_grid } else { ARMS_LENGTH }
    }

    /// Where the line meets the plane of 2D physics.
    pub fn in_plane(&self) -> Vec3 {
        let distance = -self.eye.z / self.direction.z;
        let is_near = distance.abs() < SIGHT;
        (self.eye + self.direction * if is_near { distance } else { 0.0 }).with_z(0.0)
    }

    /// Where a character can stand at, over or under the place looked at.
    pub fn standing_place(&self, rules: &Rules) -> Option<Vec3> {
        let hull = rules.hull;
        let mut scratch = Scratch::default();
        let mut motor = rules.motor(&self.world, Clock::default(), &mut scratch, Vec3::ZERO);
        let start = if hull.is_2d {
            self.in_plane()
        } else {
            let hit = motor.ray(self.eye, self.direction, SIGHT)?;
            hit.point + hit.normal * (hull.radius + 2.0 * SKIN)
        };
        let clear = (0..MOST_LIFTS)
            .map(|step| start + Vec3::Y * hull.max_substep() * f64::from(step))
            .find(|feet| motor.fits(*feet))?;
        let drop = motor.cast(hull, clear, Vec3::NEG_Y, SIGHT)?.distance;
        Some(clear + Vec3::Y * (SKIN - drop))
    }

    /// The world's axis that is nearest to the view's right.
    pub fn right(&self) -> Vec3 {
        let right = self.direction.cross(Vec3::Y);
        if right.x.abs() >= right.z.abs() {
            Vec3::X * right.x.signum()
        } else {
            Vec3::Z * right.z.signum()
        }
    }

    /// The bounds of each collider that is small enough to keep clear of: no mesh of a whole level.
    pub fn obstacles(&self) -> impl Iterator<Item = Bounds> + '_ {
        let solids = self.world.solids();
        solids
            .filter(|solid| matches!(solid.shape, Shape::Convex(_)) || solid.shape.is_filled())
            .map(|solid| solid.shape.bounds().placed(&solid.pose_at(0.0)))
    }

    /// From now on it sees through a body. Returns the bounds of that body's colliders.
    pub fn overlook(&mut self, body: NodeId) -> Vec<Bounds> {
        let solids = self.world.solids().filter(|solid| solid.body == body);
        let (colliders, bounds): (Vec<_>, _) = solids
            .map(|solid| {
                (
                    solid.collider,
                    solid.shape.bounds().placed(&solid.pose_at(0.0)),
                )
            })
            .unzip();
        colliders
            .into_iter()
            .for_each(|collider| self.world.remove(collider));
        bounds
    }

    /// It also meets the opaque meshes under `root` that belong to no body, as a level's do before
    /// it is made solid.
    pub fn seeing(mut self, graph: &Graph, root: Handle<Node>) -> Self {
        for (handle, node) in graph.traverse_iter(root) {
            let is_opaque = node
                .cast::<Mesh>()
                .is_some_and(|mesh| mesh.render_path() == RenderPath::Deferred);
            let mut family =
                std::iter::successors(Some(node), |node| graph.try_get_node(node.parent()).ok());
            if is_opaque
                && family
                    .all(|node| node.visibility() && node.is_enabled() && Body::of(node).is_none())
            {
                let triangles = mesh_triangles(graph, handle, &Affine::IDENTITY);
                let solid = prepared(triangles).map(|shape| Solid {
                    collider: id_of(handle),
                    body: id_of(handle),
                    shape,
                    pose: Pose::IDENTITY,
                    mobility: Mobility::Fixed,
                    groups: Groups::ALL,
                    marks: Default::default(),
                    is_2d: false,
                });
                solid.into_iter().for_each(|solid| self.world.put(solid));
            }
        }
        self.world.tidy();
        self
    }

    pub fn ray(&self, origin: Vec3, direction: Vec3, is_2d: bool) -> Option<Hit> {
        let filter = Filter {
            is_2d,
            groups: Groups::ALL,
            sensor_groups: Groups::ALL,
            own_body: NodeId::NONE,
            ignores_characters: false,
        };
        let (hull, footing) = (Hull::round(0.1, is_2d), Footing::new(45.0, 0.0, 0.0));
        let (clock, mut scratch) = (Clock::default(), Scratch::default());
        Motor::new(
            &self.world,
            clock,
            &mut scratch,
            filter,
            hull,
            footing,
            origin,
        )
        .ray(origin, direction, SIGHT)
    }
}
