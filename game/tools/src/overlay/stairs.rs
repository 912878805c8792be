//! Whether the player gets up a flight of stairs.

use super::jumps::{floor, Athlete};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot::{
    internal::{id_of, prism, scale_of, world_transform},
    Piece, Stairs,
};
use surefoot_core::{
    geometry::{Convex, Shape},
    math::{from_engine, horizontal, pose_of, Pose, Vec3},
    rules::{Intent, Motion, Rules},
    tolerance::{PLACED_BY_EYE, SKIN, STEP_ALLOWANCE},
    trial::USUAL_TICK_RATE,
    world::{Groups, NodeId, Solid, World},
};

/// Fewer boxes than this are not taken for stairs.
const FEWEST_BOXES: usize = 4;
/// Stairs that lean further than this cosine are put to some other use.
const UPRIGHT: f64 = 0.95;
/// The player is tried on this many steps, for this many seconds.
const STEPS_TRIED: u16 = 8;
const TIME_ALLOWED: f64 = 10.0;

/// A flight of stairs. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    /// How many it has.
    pub steps: u16,
    /// The height of one.
    pub riser: f64,
    /// The depth of one.
    pub tread: f64,
    /// The player's.
    pub step_height: f64,
    /// What stops the player, if anything does.
    pub fault: Option<FlightFault>,
}

/// Why the player cannot run up some stairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlightFault {
    /// A step is higher than the step height.
    HighRisers,
    /// The body meets a later step before it is on the first.
    ShallowTreads,
}

impl Flight {
    pub(crate) fn of(
        graph: &Graph,
        world: &World,
        rules: &Rules,
        body: Handle<Node>,
    ) -> Option<Self> {
        let node = graph.try_get_node(body).ok()?;
        let (steps, riser, tread) = match node.try_get_script::<Stairs>() {
            Some(stairs) => {
                let (mesh, steps) = stairs.steps_of(graph, body)?;
                let step = scale_of(&world_transform(graph, mesh)).abs() / f64::from(steps);
                (steps, step.y, step.z)
            }
            None => of_boxes(world, node)?,
        };
        let pose = pose_of(&world_transform(graph, body));
        let up = rules
            .tilt_at(world, Default::default(), pose.translation)
            .to_own(pose.rotation * Vec3::Y);
        if up.y < UPRIGHT || rules.hull.is_2d {
            return None;
        }
        let step_height = rules.footing.step_height;
        let fault = if riser > step_height + STEP_ALLOWANCE {
            Some(FlightFault::HighRisers)
        } else {
            let is_climbed = is_run_up(rules, steps.min(STEPS_TRIED), riser, tread);
            (is_climbed == Some(false)).then_some(FlightFault::ShallowTreads)
        };
        Some(Self {
            steps,
            riser,
            tread,
            step_height,
            fault,
        })
    }
}

/// The steps, riser and tread of a piece whose boxes rise evenly, as stairs were first made.
fn of_boxes(world: &World, body: &Node) -> Option<(u16, f64, f64)> {
    if body.children().len() < FEWEST_BOXES || !body.has_script::<Piece>() {
        return None;
    }
    let children = body.children().iter();
    let boxes = children
        .filter_map(|child| world.get(id_of(*child)))
        .filter(|solid| matches!(solid.shape, Shape::Convex(Convex::Box { .. })))
        .filter(|solid| !solid.marks.sensor && !solid.marks.one_way);
    let top_of = |solid: &Solid| {
        let pose = solid.pose_at(0.0);
        pose.transform_point(Vec3::Y * solid.shape.bounds().max.y)
    };
    let mut tops: Vec<_> = boxes.map(top_of).collect();
    tops.sort_by(|a, b| a.y.total_cmp(&b.y));
    let step = *tops.get(FEWEST_BOXES - 1)? - tops[FEWEST_BOXES - 2];
    let is_even = |pair: &[Vec3]| (pair[1] - pair[0]).abs_diff_eq(step, PLACED_BY_EYE);
    let (riser, tread) = (step.y, horizontal(step).length());
    (riser.min(tread) > PLACED_BY_EYE && tops.windows(2).all(is_even)).then_some((
        tops.len() as u16,
        riser,
        tread,
    ))
}

/// Plays the rules on a copy of the first steps. A character that cannot run is no judge.
fn is_run_up(rules: &Rules, steps: u16, riser: f64, tread: f64) -> Option<bool> {
    (rules.mover.top_speed() > 0.0).then_some(())?;
    let size = Vec3::new(8.0 * rules.hull.radius, riser, tread) * f64::from(steps);
    let place = |corner| ((from_engine(corner) + Vec3::new(0.0, 0.5, 0.5)) * size).as_vec3();
    let faces = prism::stairs(steps);
    let triangles = prism::triangles(&faces).map(|corners| corners.map(place));
    let mut world = floor(false);
    let ground = world.solids().next()?.clone();
    world.put(Solid {
        collider: NodeId::first(1),
        shape: Shape::triangles(triangles.collect())?,
        pose: Pose::IDENTITY,
        ..ground
    });
    let mut rules = rules.clone();
    rules.filter.groups = Groups::ALL;
    let start = Vec3::new(0.0, SKIN, -2.0 * rules.hull.radius);
    let mut athlete = Athlete::new(rules, Motion::at(start, Vec3::Z));
    let mut ticks = 0..(TIME_ALLOWED * USUAL_TICK_RATE) as u32;
    Some(ticks.any(|_| {
        athlete.tick(Intent::moving(0.0, -1.0), &world, 1.0 / USUAL_TICK_RATE);
        athlete.motion.feet.y > size.y.min(riser * 4.0) - 0.5 * riser
    }))
}
