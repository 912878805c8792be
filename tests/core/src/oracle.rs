//! Measures how deep a character is in a trial's solids, by means that share nothing with the motor.

use nalgebra::{Isometry3, Point3, UnitQuaternion, Vector2, Vector3};
use toml::{Table, Value};

/// Triangles further off than this, in metres, are not measured.
const FAR: f64 = 1.5;

pub type Vector = Vector3<f64>;

pub fn number(value: &Value) -> f64 {
    value
        .as_float()
        .or(value.as_integer().map(|whole| whole as f64))
        .expect("a number")
}

pub fn vector_of(numbers: impl IntoIterator<Item = f64>) -> Vector {
    Vector::from_iterator(numbers.into_iter().chain(std::iter::repeat(0.0)))
}

pub fn vector(value: &Value) -> Vector {
    vector_of(value.as_array().expect("a vector").iter().map(number))
}

pub fn entries<'a>(trial: &'a Table, key: &str) -> impl Iterator<Item = &'a Table> {
    trial
        .get(key)
        .and_then(Value::as_array)
        .into_iter()
        .flatten()
        .filter_map(Value::as_table)
}

pub fn is_kinematic(solid: &Table) -> bool {
    ["velocity", "spin", "route"]
        .iter()
        .any(|key| solid.contains_key(*key))
}

/// A few triangles, and the corners of a box round them.
struct Patch {
    triangles: Vec<[Vector; 3]>,
    min: Vector,
    max: Vector,
}

impl Patch {
    fn of(triangles: &[[Vector; 3]]) -> Self {
        let corners = || triangles.iter().flatten().copied();
        Self {
            triangles: triangles.to_vec(),
            min: corners().reduce(|a, b| a.inf(&b)).unwrap(),
            max: corners().reduce(|a, b| a.sup(&b)).unwrap(),
        }
    }
}

enum Form {
    Box(Vector),
    Ball(f64),
    Cylinder(Vector2<f64>),
    Mesh(Vec<Patch>),
}

pub struct Solid {
    pub number: usize,
    form: Form,
    at: Vector,
    rotation: UnitQuaternion<f64>,
    velocity: Vector,
    /// Radians a second.
    spin: f64,
    pub is_one_way: bool,
    pub is_kinematic: bool,
    /// The engine moves it, and lets it overlap a character for a while.
    pub is_dynamic: bool,
    /// Where it is, or whether it is there, depends on the play.
    pub has_logic: bool,
}

impl Solid {
    /// Where `velocity` and `spin` have taken it.
    pub fn pose_at(&self, time: f64) -> Isometry3<f64> {
        Isometry3::from_parts(
            (self.at + self.velocity * time).into(),
            UnitQuaternion::new(Vector::y() * self.spin * time) * self.rotation,
        )
    }

    /// The heights of its bottom and top, if it is a fixed box or cylinder that stands upright.
    pub fn upright_ends(&self) -> Option<[f64; 2]> {
        let half = match &self.form {
            Form::Box(half) => half.y,
            Form::Cylinder(half) => half.y,
            _ => return None,
        };
        let is_upright = (self.rotation * Vector::y()).y > 1.0 - 1e-12 && !self.is_kinematic;
        is_upright.then_some([self.at.y - half, self.at.y + half])
    }

    /// Those of a mesh, where it starts.
    pub fn triangles(&self) -> impl Iterator<Item = [Vector; 3]> + '_ {
        let patches = match &self.form {
            Form::Mesh(patches) => &patches[..],
            _ => &[],
        };
        let triangles = patches.iter().flat_map(|patch| &patch.triangles);
        triangles.map(|corners| corners.map(|corner| self.rotation * corner + self.at))
    }

    /// From its origin to its furthest point.
    pub fn reach(&self) -> f64 {
        match &self.form {
            Form::Box(half) => half.norm(),
            Form::Ball(radius) => *radius,
            Form::Cylinder(half) => half.norm(),
            Form::Mesh(patches) => patches
                .iter()
                .flat_map(|patch| patch.triangles.iter().flatten())
                .map(Vector::norm)
                .fold(0.0, f64::max),
        }
    }
}

/// The solids of a trial, and its character's size.
pub struct Oracle {
    pub solids: Vec<Solid>,
    pub radius: f64,
    pub height: f64,
    pub is_2d: bool,
}

impl Oracle {
    pub fn of(trial: &Table) -> Self {
        let is_2d = trial["world"].as_str() == Some("2d");
        let usual = if is_2d {
            vector_of([0.8, 1.6])
        } else {
            vector_of([0.7, 1.8])
        };
        let size = trial["character"].get("size").map_or(usual, vector);
        let is_set = |solid: &Table, key| {
            solid
                .get(key)
                .is_some_and(|value| value.as_bool() != Some(false))
        };
        let solids = entries(trial, "solid")
            .zip(1..)
            .filter(|(solid, _)| !is_set(solid, "sensor"));
        let solids = solids.map(|(solid, index)| {
            let angle = |key| solid.get(key).map_or(0.0, number).to_radians();
            let turn = |axis: Vector, key| UnitQuaternion::new(axis * angle(key));
            Solid {
                number: index,
                form: form_of(solid),
                at: vector(&solid["at"]),
                rotation: turn(Vector::y(), "yaw")
                    * turn(Vector::x(), "pitch")
                    * turn(Vector::z(), "tilt"),
                velocity: solid.get("velocity").map(vector).unwrap_or_default(),
                spin: angle("spin"),
                is_one_way: is_set(solid, "one_way"),
                is_kinematic: is_kinematic(solid),
                is_dynamic: is_set(solid, "mass"),
                has_logic: ["needs", "crumble", "pushable"]
                    .into_iter()
                    .any(|key| solid.contains_key(key))
                    || solid
                        .get("route")
                        .is_some_and(|route| route.get("needs").is_some()),
            }
        });
        Self {
            solids: solids.collect(),
            radius: size.x / 2.0,
            height: size.y,
            is_2d,
        }
    }

    /// Negative where they are apart, and then no further than they really are.
    pub fn depth(&self, solid: &Solid, pose: &Isometry3<f64>, feet: Vector) -> f64 {
        if self.is_2d {
            return self.box_depth(solid, pose, feet + Vector::y() * self.height / 2.0);
        }
        let [low, high] = [self.radius, self.height - self.radius].map(|height| {
            pose.inverse_transform_point(&Point3::from(feet + Vector::y() * height))
                .coords
        });
        let depth_by = |distance: &dyn Fn(Vector) -> f64| {
            let middle = distance(low.lerp(&high, 0.5));
            if middle > self.height {
                return self.height / 2.0 - middle;
            }
            // The distance to a convex shape is convex along the axis.
            let (mut from, mut to) = (low, high);
            for _ in 0..24 {
                let [near, far] = [1.0, 2.0].map(|thirds| from.lerp(&to, thirds / 3.0));
                (from, to) = if distance(near) < distance(far) {
                    (from, far)
                } else {
                    (near, to)
                };
            }
            self.radius - distance(from)
        };
        match &solid.form {
            Form::Box(half) => depth_by(&|point| beyond((point.abs() - half).as_slice())),
            Form::Ball(radius) => depth_by(&|point| point.norm() - radius),
            Form::Cylinder(half) => {
                depth_by(&|point| beyond(&[point.xz().norm() - half.x, point.y.abs() - half.y]))
            }
            Form::Mesh(patches) => {
                let (min, max) = (low.inf(&high), low.sup(&high));
                let depth_in_box = |from: Vector, to: Vector| {
                    self.radius - (from - max).sup(&(min - to)).sup(&Vector::zeros()).norm()
                };
                let mut deepest = -FAR;
                for patch in patches
                    .iter()
                    .filter(|patch| depth_in_box(patch.min, patch.max) > -FAR)
                {
                    for corners @ [a, b, c] in &patch.triangles {
                        if depth_in_box(a.inf(b).inf(c), a.sup(b).sup(c)) > deepest {
                            deepest = deepest.max(depth_by(&|point| to_triangle(point, corners)));
                        }
                    }
                }
                deepest
            }
        }
    }

    fn box_depth(&self, solid: &Solid, pose: &Isometry3<f64>, centre: Vector) -> f64 {
        let own = vector_of([self.radius, self.height / 2.0]);
        // The least overlap of the two shapes' shadows, over the normals of all their sides.
        let overlap = |corners: &[Vector]| {
            let corners: Vec<_> = corners
                .iter()
                .map(|corner| (pose * Point3::from(*corner)).coords - centre)
                .collect();
            let sides = corners
                .iter()
                .zip(corners.iter().cycle().skip(1))
                .filter_map(|(a, b)| (b - a).cross(&Vector::z()).try_normalize(1e-12));
            let axes = sides
                .chain([Vector::x(), Vector::y()])
                .flat_map(|axis| [axis, -axis]);
            axes.map(|axis| {
                axis.abs().dot(&own)
                    - corners
                        .iter()
                        .map(|corner| corner.dot(&axis))
                        .fold(f64::MAX, f64::min)
            })
            .fold(f64::MAX, f64::min)
        };
        match &solid.form {
            Form::Box(half) => overlap(
                &[(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
                    .map(|(x, y)| vector_of([x * half.x, y * half.y])),
            ),
            Form::Ball(radius) => {
                radius
                    - beyond(
                        ((pose.translation.vector - centre).abs() - own)
                            .xy()
                            .as_slice(),
                    )
            }
            Form::Mesh(patches) => patches
                .iter()
                .flat_map(|patch| &patch.triangles)
                .map(|corners| overlap(corners))
                .fold(f64::MIN, f64::max),
            Form::Cylinder(_) => unreachable!("there are no 2D cylinders"),
        }
    }
}

fn form_of(solid: &Table) -> Form {
    if let Some(size) = solid.get("box") {
        Form::Box(vector(size) / 2.0)
    } else if let Some(radius) = solid.get("ball") {
        Form::Ball(number(radius))
    } else if let Some(size) = solid.get("cylinder").map(vector) {
        Form::Cylinder(Vector2::new(size.x, size.y / 2.0))
    } else {
        let triangles = solid["triangles"]
            .as_array()
            .expect("a list")
            .iter()
            .map(vector);
        let corners = |indices: Vector| {
            indices.data.0[0].map(|index| vector(&solid["points"][index as usize]))
        };
        Form::Mesh(
            Vec::from_iter(triangles.map(corners))
                .chunks(48)
                .map(Patch::of)
                .collect(),
        )
    }
}

/// The signed distance to a box, from how far a point is past each pair of its sides.
fn beyond(excess: &[f64]) -> f64 {
    let outside = excess
        .iter()
        .map(|past| past.max(0.0).powi(2))
        .sum::<f64>()
        .sqrt();
    outside + excess.iter().copied().fold(f64::MIN, f64::max).min(0.0)
}

fn to_triangle(point: Vector, &[a, b, c]: &[Vector; 3]) -> f64 {
    let (sides, normal) = ([(a, b), (b, c), (c, a)], (b - a).cross(&(c - a)));
    if normal.norm() > 1e-12
        && sides
            .iter()
            .all(|(from, to)| (to - from).cross(&(point - from)).dot(&normal) >= 0.0)
    {
        return (point - a).dot(&normal.normalize()).abs();
    }
    let to_side = |(from, to): (Vector, Vector)| {
        let share = (point - from).dot(&(to - from)) / (to - from).norm_squared().max(1e-18);
        (point - from.lerp(&to, share.clamp(0.0, 1.0))).norm()
    };
    sides.map(to_side).into_iter().fold(f64::MAX, f64::min)
}
