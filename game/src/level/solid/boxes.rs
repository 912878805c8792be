//! The box that stands for a mesh where a role needs one. There is no engine in it.

use surefoot_core::{
    geometry::{Bounds, Hull, Shape},
    math::{horizontal, yaw_of, Mat3, Pose, Quat, Vec3},
};

pub(super) type Triangle = [Vec3; 3];

/// Half the thickness that a flat mesh is given, in metres.
const LEAST_HALF: f64 = 0.02;
/// The depth of water that is only a surface, in metres.
const DEPTH_UNDER_SURFACE: f64 = 10.0;
/// A mesh's own axes are looked for along the edges of so many of its largest triangles.
const TELLING_FACES: usize = 8;
/// The radius, in metres, of the ball that looks for room beside a ladder.
const PROBE: f64 = 0.3;
const MOST_PROBES: f64 = 200.0;

/// In the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cuboid {
    pub pose: Pose,
    pub half: Vec3,
}

impl Cuboid {
    fn around(triangles: &[Triangle], turn: Quat) -> Self {
        let back = Mat3::from_quat(turn.inverse());
        let bounds = Bounds::of(triangles.as_flattened().iter().map(|corner| back * *corner));
        Self {
            pose: Pose::from_parts(turn * bounds.centre(), turn),
            half: bounds.half().max(Vec3::splat(LEAST_HALF)),
        }
    }

    /// The first of `turns` that no other is clearly tighter than.
    fn tightest(triangles: &[Triangle], turns: impl Iterator<Item = Quat>) -> Self {
        let area = |Self { half, .. }: Self| half.dot(Vec3::new(half.y, half.z, half.x));
        let each = turns.map(|turn| Self::around(triangles, turn));
        each.reduce(|best, next| {
            if area(next) < 0.999 * area(best) {
                next
            } else {
                best
            }
        })
        .unwrap_or_else(|| Self::around(triangles, Quat::IDENTITY))
    }

    /// One with a level top. `turn` is the object's.
    pub fn upright(triangles: &[Triangle], turn: Quat) -> Self {
        let axes = likely_turns(triangles, turn).flat_map(|turn| [turn * Vec3::X, turn * Vec3::Z]);
        let level = axes.filter_map(|axis| horizontal(axis).try_normalize());
        Self::tightest(
            triangles,
            level.map(|axis| Quat::from_rotation_y(yaw_of(axis))),
        )
    }

    /// Water that is modelled as its surface goes down from there.
    pub fn deepened(mut self) -> Self {
        if self.half.y <= LEAST_HALF {
            self.half.y = 0.5 * DEPTH_UNDER_SURFACE;
            self.pose.translation.y -= self.half.y;
        }
        self
    }

    /// One whose Y goes up the ladder, and whose Z goes through it, on the side of the object's own.
    pub fn ladder(triangles: &[Triangle], turn: Quat) -> Self {
        let Self { pose, half } = Self::tightest(triangles, likely_turns(triangles, turn));
        let mut sides =
            [Vec3::Z, Vec3::X, Vec3::Y].map(|axis| (pose.rotation * axis, half.dot(axis)));
        // Of the three, the most upright comes first and the thinner of the others last.
        sides.sort_by(|a, b| b.0.y.abs().total_cmp(&a.0.y.abs()));
        sides[1..].sort_by(|a, b| b.1.total_cmp(&a.1));
        let [(up, _), _, (through, _)] = sides;
        let up = up * up.y.signum();
        // A leaning ladder is climbed on its upper side.
        let lean = if through.y.abs() > 0.05 {
            Vec3::Y
        } else {
            turn * Vec3::Z
        };
        let front = through * through.dot(lean).signum();
        let axes = Mat3::from_cols(up.cross(front), up, front);
        Self::around(triangles, Quat::from_mat3(&axes).normalize())
    }

    /// Turns a ladder about, if there is more room behind it than in front.
    pub fn facing_room(mut self, solids: &[(Shape, Pose, Bounds)]) -> Self {
        let reach = Bounds::of([self.pose.translation]).grown(self.half.length() + 3.0 * PROBE);
        let solids: Vec<_> = solids
            .iter()
            .filter(|solid| solid.2.meets(&reach))
            .collect();
        let steps = (2.0 * self.half.y / PROBE).clamp(1.0, MOST_PROBES) as u32;
        let blocked = |side: f64| {
            let places = (1..=steps).map(|step| {
                let up = self.half.y * (2.0 * f64::from(step) / f64::from(steps) - 1.0);
                let out = side * (self.half.z + 1.5 * PROBE);
                self.pose.transform_point(Vec3::new(0.0, up, out))
            });
            places
                .filter(|place| solids.iter().any(|solid| blocks(solid, *place)))
                .count()
        };
        if blocked(-1.0) < blocked(1.0) {
            self.pose.rotation *= Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);
        }
        self
    }
}

fn blocks((shape, pose, _): &(Shape, Pose, Bounds), centre: Vec3) -> bool {
    let (ball, feet) = (Hull::round(PROBE, false), centre - Vec3::Y * PROBE);
    let mut is_met = shape.encloses(pose.inverse_transform_point(centre));
    shape.parts_in(pose, &ball.bounds(feet), |_, part| {
        is_met |= ball.separation(feet, &part).distance < 0.0;
    });
    is_met
}

/// An export may have a mesh's turn in its vertices, so its faces are asked too.
fn likely_turns(triangles: &[Triangle], own: Quat) -> impl Iterator<Item = Quat> {
    let normal = |[a, b, c]: Triangle| (b - a).cross(c - a);
    let mut largest = triangles.to_vec();
    largest.sort_by(|a, b| {
        normal(*b)
            .length_squared()
            .total_cmp(&normal(*a).length_squared())
    });
    largest.truncate(TELLING_FACES);
    let of_faces = largest.into_iter().flat_map(move |face| {
        (0..3).filter_map(move |corner| {
            let z = normal(face).try_normalize()?;
            let x = (face[(corner + 1) % 3] - face[corner]).try_normalize()?;
            Some(Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)).normalize())
        })
    });
    [own, Quat::IDENTITY].into_iter().chain(of_faces)
}
