//! Finds a route in a level's snapshot, and replays it in the real engine.

use super::{
    progress::{Budget, Stage},
    subject::Subject,
    unplanned::{descriptions, near},
    verdict::{feet_of, HardestJump, RouteResult},
};
use std::time::Duration;
use surefoot::trial::{Report, Row, TrialError};
use surefoot_core::{
    geometry::Bounds,
    math::{from_engine, to_engine, Vec3},
    plan::{hardest_jump, run_into, Course, Explorer, Limit},
    rules::Intent,
    world::{Mobility, NodeId, Solid},
};

/// How often a route is sought again, round where the last one went another way in the engine.
const DETOURS: usize = 4;
/// A replay has gone another way once it is this far from the plan, in metres.
const ASTRAY: f64 = 0.1;

/// `explorer` is that of the subject's own course, if it has one.
pub(super) fn find_route(
    subject: &mut Subject,
    mut explorer: Option<&mut Explorer>,
) -> Result<RouteResult, TrialError> {
    if subject.goals.is_empty() {
        return Ok(RouteResult::NoGoal);
    }
    let (mut budget, mut course) = (
        subject.limits.budget(Stage::Searching, 0),
        subject.course.clone(),
    );
    let mut plan = plan_route(subject, &course, explorer.as_deref_mut(), &mut budget);
    let mut first_astray = None;
    for _ in 0..=DETOURS {
        let intents = match plan {
            Ok(intents) => intents,
            Err((limit, closest)) if first_astray.is_none() => {
                let places = explorer
                    .iter()
                    .flat_map(|own| own.map().places().map(|(_, place)| place));
                let in_the_way = descriptions(&near(&subject.unplanned, places));
                return Ok(RouteResult::not_found(
                    closest,
                    distance_to_goal(subject, closest),
                    limit,
                    in_the_way,
                ));
            }
            Err(_) => break,
        };
        let (trial, report) = subject.replay(&intents, true, None)?;
        if let Some(found) = RouteResult::replayed(trial, &report, || hardest_of(subject, &intents))
        {
            return Ok(found);
        }
        let astray = where_astray(subject, &intents, &report);
        first_astray.get_or_insert(astray);
        course = course.avoiding(&suspects_at(&course, astray));
        let mut explorer = subject.explorer_of(&course);
        plan = plan_route(subject, &course, explorer.as_mut(), &mut budget);
    }
    let astray = first_astray.unwrap_or_default();
    Ok(RouteResult::not_found(
        astray,
        distance_to_goal(subject, astray),
        Limit::Diverged,
        Vec::new(),
    ))
}

/// A failure comes with the feet where it came nearest to a goal.
fn plan_route(
    subject: &Subject,
    course: &Course,
    explorer: Option<&mut Explorer>,
    budget: &mut Budget,
) -> Result<Vec<Intent>, (Limit, Vec3)> {
    let goals = &subject.goals;
    let plan = if let Some(explorer) = explorer {
        let trip = explorer.trip_into(goals, &mut |mapper| budget.poll_map(mapper));
        trip.map(|trip| trip.intents())
            .map_err(|limit| (limit, explorer.nearest_to(goals).1))
    } else {
        let mut closest = (f64::MAX, subject.start.feet());
        let see = |feet: Vec3| {
            let distance = distance_to_goal(subject, feet);
            closest = if distance < closest.0 {
                (distance, feet)
            } else {
                closest
            };
        };
        let plan = run_into(course, &subject.start, goals, see, &mut |work| {
            budget.poll(work)
        });
        plan.map_err(|limit| (limit, closest.1))
    };
    budget.count_afresh();
    plan
}

fn distance_to_goal(subject: &Subject, feet: Vec3) -> f64 {
    distance_between(&subject.course, feet, &subject.goals)
}

/// From the body's middle to the nearest of some sensors.
pub(super) fn distance_between(course: &Course, feet: Vec3, sensors: &[NodeId]) -> f64 {
    let (world, rules) = (&course.world, &course.rules);
    let middle = feet + rules.tilt_at(world, course.clock, feet).up() * (0.5 * rules.hull.height);
    let boxes = sensors
        .iter()
        .filter_map(|own| world.get(*own))
        .map(Solid::envelope);
    let distances = boxes.map(|own| middle.distance(middle.clamp(own.min, own.max)));
    distances.fold(f64::MAX, f64::min)
}

/// Whether a replay's row is not where the plan has the feet.
pub(super) fn is_astray(feet: Vec3, row: &Row) -> bool {
    feet.distance(from_engine(feet_of(row))) > ASTRAY
}

fn hardest_of(subject: &Subject, intents: &[Intent]) -> Option<HardestJump> {
    let course = Some(&subject.course).filter(|course| course.rules.mover.is_steered())?;
    hardest_jump(course, &subject.start, intents).map(|jump| HardestJump {
        window: Duration::from_secs_f64(jump.window),
        at: to_engine(jump.at),
        time: Duration::from_secs_f64((jump.tick + 1) as f64 * course.dt),
    })
}

/// Where the plan has the feet at the first tick at which the replay has them elsewhere, or else at its end.
fn where_astray(subject: &Subject, intents: &[Intent], report: &Report) -> Vec3 {
    let mut run = subject.start.clone();
    subject.course.simulate(|simulator| {
        // The first row is the start's.
        for (intent, row) in intents.iter().zip(report.rows.iter().skip(1)) {
            simulator.tick(&mut run, *intent);
            if is_astray(run.feet(), row) {
                break;
            }
        }
    });
    run.feet()
}

/// What to keep away from. A course holds loose bodies still, so one of those is the likeliest cause.
fn suspects_at(course: &Course, feet: Vec3) -> Vec<Bounds> {
    let loose = course
        .world
        .solids()
        .filter(|solid| matches!(solid.mobility, Mobility::Dynamic { .. }));
    let loose: Vec<_> = loose.map(|solid| solid.envelope().grown(0.05)).collect();
    if loose
        .iter()
        .any(|body| body.is_near(feet, course.scale.reach))
    {
        loose
    } else {
        vec![Bounds::of([feet]).grown(course.scale.cell)]
    }
}
