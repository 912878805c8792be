use super::{
    face::{longest_side, widened, Corners},
    nearest::{nearest_on_segment, Nearest},
    Bounds, Face, Polygon,
};
use crate::{
    math::{Mat3, Pose, Vec2, Vec3},
    tolerance::{DEGENERATE_SQUARED, NO_DISTANCE, SAME_NORMAL, SEAM},
};

/// One convex piece of a collider.
#[derive(Clone, Copy, Debug)]
pub enum Convex {
    Box {
        centre: Vec3,
        axes: Mat3,
        half: Vec3,
    },
    /// All within `radius` of a segment: a ball, a capsule or the segment itself.
    Rod {
        ends: [Vec3; 2],
        radius: f64,
    },
    Cylinder(Lathe),
    /// Its tip is along the axis.
    Cone(Lathe),
    Face(Face),
    Polygon(Polygon),
}

/// The size and place of a shape that is turned about an axis.
#[derive(Clone, Copy, Debug)]
pub struct Lathe {
    pub centre: Vec3,
    pub axis: Vec3,
    pub half_height: f64,
    pub radius: f64,
}

impl Convex {
    pub fn cuboid(half: Vec3) -> Self {
        Self::Box {
            centre: Vec3::ZERO,
            axes: Mat3::IDENTITY,
            half: half.abs(),
        }
    }

    pub fn cylinder(half_height: f64, radius: f64) -> Self {
        Self::Cylinder(Lathe::upright(half_height, radius))
    }

    pub fn cone(half_height: f64, radius: f64) -> Self {
        Self::Cone(Lathe::upright(half_height, radius))
    }

    pub fn triangle([a, b, c]: [Vec3; 3]) -> Self {
        Self::face([a, b, c, a])
    }

    /// A face with no area is its longest side.
    #[inline(always)]
    fn face(ring: [Vec3; 4]) -> Self {
        match Face::new(ring) {
            Some(face) => Self::Face(face),
            None => Self::Rod {
                ends: longest_side(&ring),
                radius: 0.0,
            },
        }
    }

    /// A face of a mesh that is at `pose`.
    #[inline(always)]
    pub(super) fn of_mesh(corners: &Corners, pose: &Pose) -> Self {
        let [a, b, c, d] = widened(corners);
        Self::face(if pose.rotation.w == 1.0 {
            let by = pose.translation;
            [a + by, b + by, c + by, d + by]
        } else {
            [a, b, c, d].map(|corner| pose.transform_point(corner))
        })
    }

    pub fn placed(&self, pose: &Pose) -> Self {
        let place = |point| pose.transform_point(point);
        match *self {
            Self::Box { centre, axes, half } => Self::Box {
                centre: place(centre),
                axes: Mat3::from_quat(pose.rotation) * axes,
                half,
            },
            Self::Rod { ends, radius } => Self::Rod {
                ends: ends.map(place),
                radius,
            },
            Self::Cylinder(lathe) => Self::Cylinder(lathe.placed(pose)),
            Self::Cone(lathe) => Self::Cone(lathe.placed(pose)),
            Self::Face(face) => Self::Face(face.placed(pose)),
            Self::Polygon(polygon) => Self::Polygon(polygon.placed(pose)),
        }
    }

    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Box { centre, axes, half } => Bounds::around(*centre, axes.abs() * *half),
            Self::Rod { ends, radius } => Bounds::of(*ends).grown(*radius),
            Self::Cylinder(lathe) | Self::Cone(lathe) => {
                let across = (1.0 - lathe.axis * lathe.axis)
                    .max(Vec3::ZERO)
                    .map(f64::sqrt);
                let half = lathe.axis.abs() * lathe.half_height + across * lathe.radius;
                Bounds::around(lathe.centre, half)
            }
            Self::Face(face) => face.bounds(),
            Self::Polygon(polygon) => polygon.bounds(),
        }
    }

    /// Whether it has `point` on it or in it.
    pub fn has_point(&self, point: Vec3) -> bool {
        if let Self::Polygon(polygon) = self {
            return polygon.has_point(point.truncate(), SEAM);
        }
        if matches!(self, Self::Face(face) if face.height_of(point).abs() >= SEAM) {
            return false;
        }

        self.nearest(point).point.distance_squared(point) < (SEAM + self.rounding()).powi(2)
    }

    /// Whether a flat face of a 3D shape is across a unit vector.
    #[inline(always)]
    pub(super) fn has_face_toward(&self, normal: Vec3) -> bool {
        match self {
            Self::Face(face) => face.normal.dot(normal).abs() > SAME_NORMAL,
            Self::Box { axes, .. } => (axes.transpose() * normal).abs().max_element() > SAME_NORMAL,
            _ => false,
        }
    }

    /// How far it reaches along a unit vector. A cone is taken for the cylinder round it.
    pub fn reach(&self, direction: Vec3) -> f64 {
        let furthest = |points: &[Vec3]| {
            let each = points.iter().map(|point| point.dot(direction));
            each.fold(f64::MIN, f64::max)
        };
        match self {
            Self::Box { centre, axes, half } => {
                centre.dot(direction) + (axes.transpose() * direction).abs().dot(*half)
            }
            Self::Rod { ends, radius } => furthest(ends) + radius,
            Self::Cylinder(lathe) | Self::Cone(lathe) => {
                lathe.centre.dot(direction)
                    + lathe.axis.dot(direction).abs() * lathe.half_height
                    + lathe.axis.cross(direction).length() * lathe.radius
            }
            Self::Face(face) => furthest(&face.ring),
            Self::Polygon(polygon) => polygon.reach(direction.truncate()),
        }
    }

    /// How far the shape reaches beyond the core that [`Self::nearest`] measures to.
    pub(super) fn rounding(&self) -> f64 {
        match self {
            Self::Rod { radius, .. } => *radius,
            _ => 0.0,
        }
    }

    /// How far a point is straight over the top of an upright box.
    #[inline(always)]
    pub(super) fn height_over_top(&self, point: Vec3) -> Option<f64> {
        let Self::Box { centre, axes, half } = self else {
            return None;
        };
        let offset = point - *centre;
        let along = |axis: Vec3| (axis.x * offset.x + axis.z * offset.z).abs();
        let height = offset.y - half.y;
        let is_upright = axes.y_axis.x.abs() + axes.y_axis.z.abs() == 0.0;
        (height >= NO_DISTANCE
            && is_upright
            && along(axes.x_axis) <= half.x
            && along(axes.z_axis) <= half.z)
            .then_some(height)
    }

    /// The point of the core nearest to `point`, which is `point` itself inside it.
    #[inline(always)]
    pub(super) fn nearest(&self, point: Vec3) -> Nearest {
        match self {
            Self::Box { centre, axes, half } => {
                let local = axes.transpose() * (point - *centre);
                let outside = local - local.max(-*half).min(*half);
                let sides_passed = outside.cmpne(Vec3::ZERO).bitmask();
                let on_face = sides_passed & sides_passed.wrapping_sub(1) == 0;
                Nearest {
                    point: point - *axes * outside,
                    on_face,
                }
            }
            Self::Rod { ends, radius } => Nearest {
                point: nearest_on_segment(*ends, point),
                on_face: *radius > 0.0,
            },
            Self::Cylinder(lathe) => lathe.nearest(point, Lathe::nearest_on_cylinder),
            Self::Cone(lathe) => lathe.nearest(point, Lathe::nearest_on_cone),
            Self::Face(face) => face.nearest(point),
            Self::Polygon(_) => unreachable!("a capsule never meets a 2D collider"),
        }
    }

    /// Offers each face's normal with the core's reach along it, for a body at `inside` to leave by.
    pub(super) fn exits(&self, inside: Vec3, mut offer: impl FnMut(Vec3, f64)) {
        let mut both_ways = |normal: Vec3, centre: Vec3, half: f64| {
            offer(normal, normal.dot(centre) + half);
            offer(-normal, half - normal.dot(centre));
        };
        match self {
            Self::Box { centre, axes, half } => {
                (0..3).for_each(|axis| both_ways(axes.col(axis), *centre, half[axis]));
            }
            Self::Rod { ends, .. } => {
                let across = (ends[1] - ends[0]).cross(Vec3::Y).normalize_or(Vec3::X);
                both_ways(across, ends[0], 0.0);
                both_ways(
                    Vec3::Y,
                    (ends[0] + ends[1]) * 0.5,
                    (ends[1].y - ends[0].y).abs() * 0.5,
                );
            }
            Self::Cylinder(lathe) => {
                both_ways(lathe.axis, lathe.centre, lathe.half_height);
                both_ways(lathe.outward(inside), lathe.centre, lathe.radius);
            }
            Self::Cone(lathe) => {
                both_ways(lathe.axis, lathe.centre, lathe.half_height);
                let side = lathe.side_normal();
                let normal = lathe.outward(inside) * side.x + lathe.axis * side.y;
                offer(
                    normal,
                    normal.dot(lathe.centre + lathe.axis * lathe.half_height),
                );
            }
            Self::Face(face) => both_ways(face.normal, face.ring[0], 0.0),
            Self::Polygon(_) => {}
        }
    }
}

impl Lathe {
    fn upright(half_height: f64, radius: f64) -> Self {
        Self {
            centre: Vec3::ZERO,
            axis: Vec3::Y,
            half_height: half_height.abs(),
            radius: radius.abs(),
        }
    }

    fn placed(self, pose: &Pose) -> Self {
        Self {
            centre: pose.transform_point(self.centre),
            axis: pose.rotation * self.axis,
            ..self
        }
    }

    fn outward(&self, point: Vec3) -> Vec3 {
        let across = (point - self.centre).reject_from_normalized(self.axis);
        across
            .try_normalize()
            .unwrap_or_else(|| self.axis.any_orthonormal_vector())
    }

    /// Solves in the profile's plane, whose `x` is the distance from the axis.
    fn nearest(&self, point: Vec3, in_profile: impl Fn(&Self, Vec2) -> (Vec2, bool)) -> Nearest {
        let offset = point - self.centre;
        let along = offset.dot(self.axis);
        let across = offset - self.axis * along;
        let distance = across.length();
        let (nearest, on_face) = in_profile(self, Vec2::new(distance, along));
        let share = if distance > nearest.x {
            nearest.x / distance
        } else {
            1.0
        };
        Nearest {
            point: self.centre + across * share + self.axis * nearest.y,
            on_face,
        }
    }

    fn nearest_on_cylinder(&self, point: Vec2) -> (Vec2, bool) {
        let corner = Vec2::new(self.radius, self.half_height);
        (
            point.max(-corner).min(corner),
            point.x <= corner.x || point.y.abs() <= corner.y,
        )
    }

    fn side_normal(&self) -> Vec2 {
        Vec2::new(2.0 * self.half_height, self.radius).normalize_or(Vec2::X)
    }

    fn nearest_on_cone(&self, point: Vec2) -> (Vec2, bool) {
        let rim = Vec2::new(self.radius, -self.half_height);
        let side = Vec2::new(0.0, self.half_height) - rim;
        if point.y < rim.y {
            return (Vec2::new(point.x.min(rim.x), rim.y), point.x <= rim.x);
        }
        if self.side_normal().dot(point - rim) <= 0.0 && point.y <= self.half_height {
            return (point, true);
        }
        let share = (point - rim).dot(side) / side.length_squared().max(DEGENERATE_SQUARED);
        (
            rim + side * share.clamp(0.0, 1.0),
            (0.0..1.0).contains(&share),
        )
    }
}
