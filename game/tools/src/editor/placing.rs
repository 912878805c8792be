//! Where a new piece goes.

use super::{
    aim::Aim,
    arranging::{free_name, sole_of, way_clear},
    handles::{rounded, PieceBox, Snap},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot::{
    internal::{id_of, mirror_at_start, world_transform},
    PieceKind,
};
use surefoot_core::{
    math::{horizontal, yaw_of, Affine, Quat, Vec3},
    motor::Hit,
};

/// A surface whose normal's `y` is less than this is a wall to put things against.
const WALL: f64 = 0.2;
/// A 2D ladder goes to a wall that is this near, in metres.
const WALL_NEARBY: f64 = 1.5;
/// A wall is followed up in steps of this many metres, at most this many times.
const RUNG: f64 = 0.25;
const MOST_RUNGS: u32 = 400;
/// Between a new piece and the last, in metres.
const ELBOW_ROOM: f64 = 0.5;

/// Remembers the pieces that were made with one aim, so that the next goes beside them and not on top.
pub(super) struct Placer {
    /// The step of the grid that pieces land on, in metres.
    pub grid: f64,
    aim: Option<[Vec3; 2]>,
    made: Vec<Made>,
}

impl Default for Placer {
    fn default() -> Self {
        Self {
            grid: Snap::USUAL.metres,
            aim: None,
            made: Vec::new(),
        }
    }
}

struct Made {
    node: Handle<Node>,
    transform: Affine,
    kind: PieceKind,
    /// It stands on nothing, so it is a floor for what comes next.
    is_floor: bool,
}

impl Placer {
    /// Adds a piece under `root`. `aim` is of the scene without it.
    pub fn create(
        &mut self,
        kind: PieceKind,
        mut aim: Aim,
        graph: &mut Graph,
        root: Handle<Node>,
    ) -> Handle<Node> {
        let line = [aim.eye, aim.direction];
        let is_same =
            |old: [Vec3; 2]| (0..2).all(|index| old[index].abs_diff_eq(line[index], 1e-3));
        if !self.aim.replace(line).is_some_and(is_same) {
            self.made.clear();
        }
        self.made.retain(|made| {
            graph.is_valid_handle(made.node) && world_transform(graph, made.node) == made.transform
        });
        let is_ladder = matches!(kind, PieceKind::Ladder | PieceKind::Ladder2D);
        let in_the_way = self
            .made
            .iter()
            .filter(|made| made.kind == kind || !is_ladder && (!made.is_floor || kind.is_2d()));
        let crowd: Vec<_> = in_the_way
            .flat_map(|made| aim.overlook(id_of(made.node)))
            .collect();

        let mut alone = Graph::new();
        let model = kind.build(&mut alone);
        alone.update_hierarchical_data();
        let before = PieceBox::of(&alone, &mirror_at_start(&alone).world, model);
        let name = free_name(graph, kind.name());
        let node = kind.build(graph);
        graph[node].set_name(name);
        graph.link_nodes(node, root);
        let Some(mut before) = before else {
            return node;
        };
        let mut frame = placed(kind, before.clone(), &aim, self.grid);
        let [mut aside, nearer] = [aim.right(), aim.right().cross(Vec3::Y)]
            .map(|axis| way_clear(&frame.in_world(), &crowd, &aim, (axis, ELBOW_ROOM)));
        // In a doorway, the nearest room to either side is past the ends of the wall.
        let leaves_ground = |aside: Vec3| {
            let middle = frame.in_world().centre();
            aim.ground_under(middle, false).is_some()
                && aim.ground_under(middle + aside, false).is_none()
        };
        if !kind.is_2d() && nearer != Vec3::ZERO && leaves_ground(aside) && !leaves_ground(nearer) {
            aside = nearer;
        }
        if aside != Vec3::ZERO {
            let point = frame.pose.translation + aside;
            aside += (on_grid(point, self.grid) - point) * aside.normalize().abs();
        }
        let foot = frame.pose.translation.with_y(frame.in_world().centre().y);
        let grounds = [foot, foot + aside].map(|point| aim.ground_under(point, false));
        frame.pose.translation += aside;
        if let ([Some(old), Some(new)], false) = (grounds, is_ladder) {
            frame.pose.translation.y += new.y - old.y;
        }
        // Its place is written even if that is the origin, since its parent may not be there.
        before.pose.translation = Vec3::NAN;
        frame.write(&before, graph, node);
        let (transform, is_floor) = (world_transform(graph, node), grounds[0].is_none());
        self.made.push(Made {
            node,
            transform,
            kind,
            is_floor,
        });
        node
    }
}

fn on_grid(point: Vec3, grid: f64) -> Vec3 {
    point.map(|part| rounded(part, grid))
}

/// Stands a piece on the ground that is aimed at, or against the wall. A 2D one is where the aim is.
/// It is on the grid along each axis that the ground and the wall leave free.
fn placed(kind: PieceKind, mut frame: PieceBox, aim: &Aim, grid: f64) -> PieceBox {
    let is_wall = |hit: &Hit| hit.normal.y.abs() < WALL;
    let to_grid = |place: Vec3| on_grid(place, grid) - place;
    if kind.is_2d() {
        let place = aim.in_plane();
        frame.pose.translation = on_grid(place, grid);
        let wall = (kind == PieceKind::Ladder2D).then(|| wall_near(place, aim));
        if let Some(wall) = wall.flatten().filter(is_wall) {
            let depth = frame.bounds.half().x;
            lean(&mut frame, &wall, depth, aim);
        }
        return frame;
    }
    let surface = aim.surface();
    let mut base = surface.map_or_else(|| aim.in_the_open(), |hit| hit.point);
    match surface {
        Some(mut wall) if is_wall(&wall) => {
            let outward = horizontal(wall.normal).normalize();
            let mut depth = frame.bounds.half().z;
            match kind {
                PieceKind::Ladder => frame.pose.rotation = Quat::from_rotation_y(yaw_of(outward)),
                PieceKind::Stairs | PieceKind::Wedge => {
                    frame.pose.rotation = Quat::from_rotation_y(yaw_of(-outward));
                }
                _ => depth = frame.in_world().half().dot(outward.abs()),
            }
            wall.point += horizontal(to_grid(base)).reject_from_normalized(outward);
            if kind == PieceKind::Ladder {
                lean(&mut frame, &wall, depth, aim);
                return frame;
            }
            base = wall.point + outward * depth;
            base = aim.ground_under(base, false).unwrap_or(base);
        }
        Some(ground) => {
            let step = horizontal(to_grid(base));
            base += step.with_y(-step.dot(ground.normal) / ground.normal.y);
        }
        None => base = on_grid(base, grid),
    }
    frame.pose.translation = base - Vec3::Y * sole_of(&frame);
    frame
}

/// Puts a ladder `depth` out from a wall, from the ground to the wall's top.
fn lean(frame: &mut PieceBox, wall: &Hit, depth: f64, aim: &Aim) {
    let (outward, is_2d) = (horizontal(wall.normal).normalize(), frame.is_2d);
    let column = wall.point + outward * depth;
    let end_of_wall = |way: f64| {
        let mut heights =
            (1..MOST_RUNGS).map(|rung| column + Vec3::Y * way * RUNG * f64::from(rung));
        heights.find(|from| {
            aim.ray(*from, -outward, is_2d)
                .is_none_or(|hit| hit.distance > depth + RUNG || hit.distance <= 0.0)
        })
    };
    let top = end_of_wall(1.0).map(|over| {
        // Under a floor that it leads through, it is that floor's top that counts.
        let inside = over - outward * (depth + RUNG);
        let mut heights = (0..8).map(|rung| inside + Vec3::Y * RUNG * f64::from(rung));
        let ledge = heights.find_map(|from| {
            aim.ray(from, Vec3::NEG_Y, is_2d)
                .filter(|hit| hit.distance > 0.0)
        });
        ledge.map_or(over.y, |hit| hit.point.y.max(over.y - RUNG))
    });
    let ground = aim
        .ground_under(column, is_2d)
        .or_else(|| end_of_wall(-1.0));
    let bottom = ground.map_or(column.y - frame.bounds.half().y, |ground| ground.y);
    let height = top.map_or(frame.size().y, |top| (top - bottom).max(RUNG));
    frame.resize(1, 1.0, height);
    frame.pose.translation = column.with_y(bottom + height / 2.0);
}

/// The nearer wall to either side of a point in the 2D plane, which may be inside that wall.
fn wall_near(point: Vec3, aim: &Aim) -> Option<Hit> {
    let walls = [1.0, -1.0].into_iter().flat_map(|side| {
        let way = Vec3::X * side;
        [point, point - way * WALL_NEARBY].map(|from| aim.ray(from, way, true))
    });
    let away = |hit: &Hit| hit.point.distance(point);
    walls
        .flatten()
        .filter(|hit| hit.distance > 0.0 && away(hit) <= WALL_NEARBY)
        .min_by(|a, b| away(a).total_cmp(&away(b)))
}
