//! Where the player stands when a level begins.

use super::{
    plan::{bounds_of_start, starts, triangles_of, Object},
    suffixes::Role,
};
use crate::{
    level::mirror_at_start,
    scene::{parent_transform, set_world_pose, world_transform},
    scripts::rules_at_start,
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::{
    geometry::{Bounds, Hull},
    math::{horizontal, pose_of, yaw_of, Pose, Quat, Vec3},
    motor::{Motor, Scratch},
    tolerance::SKIN,
    world::Solid,
};

/// How many places on a level's floors are tried, where no start is marked.
const SAMPLES: u32 = 600;
/// Floors within this of each other's height, in metres, are one storey.
const STOREY: f64 = 0.3;
/// The lowest storey is chosen that has at least this share of the largest one's floor.
const LEAST_SHARE: f64 = 0.3;
/// The radius of open space, in metres, that leaves room for a camera.
const OPEN_SPACE: f64 = 2.0;

/// The pose of the body of `player` on the floor at the level's mark, if it has one.
pub(super) fn at_mark(graph: &Graph, objects: &[Object], player: Handle<Node>) -> Option<Pose> {
    let start = starts(objects).next()?.handle();
    let mark = bounds_of_start(graph, objects, start);
    let front = horizontal(world_transform(graph, start).matrix3.z_axis).normalize_or(Vec3::Z);
    over(graph, player, mark, front)
}

/// The same for a mark that takes up some space.
pub(super) fn over(graph: &Graph, player: Handle<Node>, mark: Bounds, front: Vec3) -> Option<Pose> {
    standing(graph, player, front, |motor| {
        let Hull { radius, height, .. } = motor.hull;
        let above = mark.centre() + Vec3::Y * radius;
        let floor = motor.ray(above, Vec3::NEG_Y, mark.half().y + radius + height);
        let feet = floor.and_then(|floor| resting(motor, floor.point));
        Some(feet.unwrap_or(mark.centre().with_y(mark.min.y))).filter(|feet| feet.is_finite())
    })
}

/// The same near the middle of its main floor, if there is room anywhere.
pub(super) fn on_floor(graph: &Graph, objects: &[Object], player: Handle<Node>) -> Option<Pose> {
    standing(graph, player, Vec3::Z, |motor| {
        let points = points_on_floors(graph, objects, motor).into_iter();
        let places: Vec<_> = points
            .filter_map(|point| safe_place(motor, point))
            .collect();
        // A mesh is hollow, so there is room inside a block that stands on the floor.
        let solids = motor.world.solids();
        let solids: Vec<_> = solids
            .map(|it| (it.shape.bounds().placed(&it.pose), it))
            .collect();
        let depths: Vec<_> = places
            .iter()
            .map(|feet| meshes_around(&solids, motor.hull.centre(*feet)))
            .collect();
        let least = depths.iter().min()?;
        let outside = places
            .iter()
            .zip(&depths)
            .filter(|(_, depth)| *depth == least);
        let storey = main_storey(outside.map(|(feet, _)| *feet).collect());
        let middle = storey.iter().sum::<Vec3>() / storey.len() as f64;
        let ranked = storey.into_iter().map(|feet| {
            let ball = Hull::round(OPEN_SPACE, false);
            let is_cramped = motor
                .cast(ball, feet + Vec3::Y * STOREY, Vec3::Y, SKIN)
                .is_some();
            let is_at_brink = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z]
                .iter()
                .any(|side| {
                    motor
                        .ray(feet + *side + Vec3::Y, Vec3::NEG_Y, 1.0 + STOREY)
                        .is_none()
                });
            (
                (is_at_brink, is_cramped, feet.distance(middle).to_bits()),
                feet,
            )
        });
        Some(ranked.min_by_key(|(rank, _)| *rank)?.1)
    })
}

pub(super) fn put(graph: &mut Graph, player: Handle<Node>, pose: &Pose) {
    let parent = parent_transform(graph, player);
    set_world_pose(&mut graph[player], &parent, pose);
}

/// The pose of a 3D character's body with its feet where `find_feet` says.
fn standing(
    graph: &Graph,
    player: Handle<Node>,
    front: Vec3,
    find_feet: impl FnOnce(&mut Motor) -> Option<Vec3>,
) -> Option<Pose> {
    let (rules, motion) = rules_at_start(graph, player).ok()?;
    if rules.hull.is_2d {
        return None;
    }
    let (mirror, mut scratch) = (mirror_at_start(graph), Scratch::default());
    let feet = find_feet(&mut rules.motor(&mirror.world, mirror.clock, &mut scratch, motion.feet))?;
    let before = pose_of(&world_transform(graph, player));
    let turn = Quat::from_rotation_y(yaw_of(front));
    Some(Pose::from_parts(
        feet - turn * before.inverse_transform_point(motion.feet),
        turn,
    ))
}

/// The feet of a body that stands over a point of the ground.
fn resting(motor: &mut Motor, point: Vec3) -> Option<Vec3> {
    let clear = point + Vec3::Y * (0.5 * motor.hull.radius);
    let drop = motor
        .cast(motor.hull, clear, Vec3::NEG_Y, motor.hull.radius)?
        .distance;
    (drop > 0.0).then(|| clear + Vec3::Y * (SKIN - drop))
}

fn safe_place(motor: &mut Motor, point: Vec3) -> Option<Vec3> {
    let feet = resting(motor, point).filter(|feet| motor.would_stand_under(*feet))?;
    let mut is_safe = true;
    let near = motor.hull.bounds(feet).grown(motor.hull.radius);
    motor.sensors_in(&near, |part| {
        is_safe &= !(part.marks.hazard || part.marks.goal || part.marks.water);
    });
    is_safe.then_some(feet)
}

fn meshes_around(solids: &[(Bounds, &Solid)], point: Vec3) -> usize {
    let near = solids
        .iter()
        .filter(|(bounds, _)| bounds.is_near(point, 0.0));
    near.filter(|(_, it)| it.shape.encloses(it.pose.inverse_transform_point(point)))
        .count()
}

/// Spread evenly over the faces that can be walked on.
fn points_on_floors(graph: &Graph, objects: &[Object], motor: &Motor) -> Vec<Vec3> {
    let floors = objects.iter().filter(|object| {
        matches!(
            object.suffixes.role,
            Role::Solid | Role::Climbable | Role::OneWay
        )
    });
    let normal = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a);
    let mut faces: Vec<_> = floors
        .flat_map(|object| triangles_of(graph, object.node))
        .collect();
    let is_walkable = |up: Vec3| motor.footing.is_walkable(up.normalize_or_zero());
    // Either side of a face is solid, so a level whose faces all look down has floors too.
    let side = if faces.iter().any(|face| is_walkable(normal(*face))) {
        1.0
    } else {
        -1.0
    };
    faces.retain(|face| is_walkable(normal(*face) * side));
    let mut total = 0.0;
    let areas = faces.iter().map(|face| {
        total += normal(*face).length();
        total
    });
    let areas: Vec<_> = areas.collect();
    let point = |sample: u32| {
        let sample = f64::from(sample) + 0.5;
        let share = sample / f64::from(SAMPLES);
        let [a, b, c] = *faces.get(areas.partition_point(|area| *area < share * total))?;
        // These two irrational steps fill a square evenly.
        let [out, across] = [0.754_877_666, 0.569_840_291].map(|step: f64| (sample * step).fract());
        Some(a.lerp(b.lerp(c, across), out.sqrt()))
    };
    (0..SAMPLES).filter_map(point).collect()
}

/// A roof may be as large as the floor under it, so the lower is preferred.
fn main_storey(mut places: Vec<Vec3>) -> Vec<Vec3> {
    places.sort_by(|a, b| a.y.total_cmp(&b.y));
    let storeys = (0..places.len()).map(|first| {
        let end = places.partition_point(|feet| feet.y <= places[first].y + STOREY);
        &places[first..end]
    });
    let most = storeys.clone().map(<[_]>::len).max().unwrap_or(0);
    let mut large = storeys.filter(|storey| storey.len() as f64 >= LEAST_SHARE * most as f64);
    large.next().unwrap_or_default().to_vec()
}
