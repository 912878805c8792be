//! Where the editor's camera looks.

use crate::level::mirror_at_start;
use fyrox::scene::graph::Graph;
use fyroxed_base::scene::GameScene;
use surefoot_core::{
    geometry::Hull,
    math::{from_engine, Vec3},
    motor::{Footing, Hit, Motor, Scratch},
    rules::Rules,
    tolerance::SKIN,
    world::{Clock, Filter, Groups, NodeId, World},
};

/// How far the camera is taken to see, in metres.
const SIGHT: f64 = 500.0;
/// How far ahead things go when it looks at nothing, in metres.
const ARMS_LENGTH: f64 = 10.0;

/// How many heights are tried for a place where a character fits.
const MOST_LIFTS: u32 = 1000;

/// The line through the middle of the scene view, and the colliders that it may meet.
pub(super) struct Aim {
    eye: Vec3,
    direction: Vec3,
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
        self.ray(self.eye, self.direction)
    }

    /// The 3D surface under a point.
    pub fn ground_under(&self, point: Vec3) -> Option<Vec3> {
        self.ray(point, Vec3::NEG_Y).map(|hit| hit.point)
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

    fn ray(&self, origin: Vec3, direction: Vec3) -> Option<Hit> {
        let filter = Filter {
            is_2d: false,
            groups: Groups::ALL,
            sensor_groups: Groups::ALL,
            own_body: NodeId::NONE,
        };
        let (hull, footing) = (Hull::round(0.1, false), Footing::new(45.0, 0.0, 0.0));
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
