//! Where each ladder takes the player.

use fyrox::core::algebra::Vector3;
use surefoot_core::{
    geometry::Hull,
    math::{to_engine, Vec3},
    motor::{Motor, Scratch},
    rules::{LadderLine, Rules},
    tolerance::SKIN,
    world::{Clock, NodeId, World},
};

/// The spacing, in metres, of the heights at which a climb may start, and the most that are tried.
const START_SPACING: f64 = 0.25;
const MOST_STARTS: u32 = 40_000;
/// A ladder that ends within this many such spacings of a floor was meant to reach it.
const MOST_LENGTHENINGS: u32 = 12;

pub(crate) enum Obstacle {
    /// The climber fits nowhere along it.
    NoRoom,
    /// The body of a floor that it does not lead through.
    Ceiling(NodeId),
    /// It ends this many metres under its floor.
    TooShort(f64),
    NoRoomAtTop,
}

/// The way up one ladder, by the places of the climber's feet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LadderGuide {
    /// Level with the ladder's foot.
    pub bottom: Vector3<f32>,
    /// Where the climb ends: level with the exit or, with none, where the climber stops.
    pub top: Vector3<f32>,
    /// The horizontal unit vector from the ladder to its climber. It is zero in 2D.
    pub side: Vector3<f32>,
    /// Where the climber stands after stepping off the top, if there is anything to step onto.
    pub exit: Option<Vector3<f32>>,
    /// The level check has a finding about it.
    pub is_faulty: bool,
}

pub(super) fn all(world: &World, rules: &Rules) -> Vec<LadderGuide> {
    let mut scratch = Scratch::default();
    let ladders = world
        .solids()
        .filter(|solid| solid.marks.ladder && solid.groups.meets(rules.filter.sensor_groups));
    let guides = ladders.filter_map(|solid| {
        let mut motor = rules.motor_at(
            world,
            Clock::default(),
            &mut scratch,
            solid.pose_at(0.0).translation,
        );
        let tilt = motor.tilt;
        let to_engine = |own| to_engine(tilt.to_world(own));
        motor.ignore_loose_bodies();
        motor.feet = LadderLine::of(&mut motor, solid.collider)?.top_column;
        // From up there, every piece of a ladder gives the topmost, which stands for them all.
        let ladder = LadderLine::of(&mut motor, solid.collider)?;
        if ladder.collider != solid.collider {
            return None;
        }
        let exit = ladder.exit(&mut motor, Vec3::X);
        let top = exit.map_or(
            (ladder.top - 0.5 * motor.hull.height).max(ladder.bottom),
            |exit| exit.y,
        );
        Some(LadderGuide {
            bottom: to_engine(ladder.column_at(ladder.bottom)),
            top: to_engine(ladder.column_at(top)),
            side: to_engine(ladder.front),
            exit: exit.map(to_engine),
            is_faulty: obstacle(&mut motor, &ladder).is_some(),
        })
    });
    guides.collect()
}

/// What is wrong with a ladder. One that ends in the open, to be jumped from, is sound.
pub(crate) fn obstacle(motor: &mut Motor, ladder: &LadderLine) -> Option<Obstacle> {
    let hull = motor.hull;
    ladder.open_floors(motor);
    // The foot may be sunk in the ground, so the climb starts wherever the body first fits.
    let start = (0..MOST_STARTS)
        .map(|index| ladder.bottom + START_SPACING * f64::from(index))
        .take_while(|height| *height < ladder.top - START_SPACING)
        .find(|height| motor.fits(ladder.column_at(*height)));
    let Some(start) = start else {
        return Some(Obstacle::NoRoom);
    };
    let length = (ladder.top - hull.height - start).max(0.0) / ladder.up.y;
    let ceiling = motor.cast(hull, ladder.column_at(start), ladder.up, length);
    if let Some(hit) = ceiling.filter(|hit| hit.point.y < ladder.top - 0.1 && hit.normal.y < -0.5) {
        return Some(Obstacle::Ceiling(motor.world.at(hit.part.slot).body));
    }
    if ladder.exit(motor, Vec3::X).is_some() {
        return None;
    }
    // A free top is no mistake, but a ledge that only something small can stand on is.
    motor.hull = Hull {
        height: 0.2 * hull.radius,
        radius: 0.1 * hull.radius,
        ..hull
    };
    let inset = 0.3 * hull.radius;
    let for_small = LadderLine {
        stand_off: ladder.stand_off + if hull.is_2d { 0.0 } else { inset },
        half_width: ladder.half_width + inset,
        ..*ladder
    };
    let is_cramped = for_small.exit(motor, Vec3::X).is_some();
    motor.hull = hull;
    if is_cramped {
        return Some(Obstacle::NoRoomAtTop);
    }
    shortfall(motor, ladder).map(Obstacle::TooShort)
}

/// How far under a floor a ladder ends that would lead onto it if it were a little longer.
fn shortfall(motor: &mut Motor, ladder: &LadderLine) -> Option<f64> {
    let mut lengthenings = (1..=MOST_LENGTHENINGS).map(|count| START_SPACING * f64::from(count));
    let exit = lengthenings.find_map(|extra| {
        let longer = LadderLine {
            top: ladder.top + extra,
            top_column: ladder.top_column + ladder.up * extra / ladder.up.y,
            ..*ladder
        };
        longer
            .exit(motor, Vec3::X)
            .filter(|exit| exit.y > ladder.top)
    })?;
    // One that hangs from a roof is for jumping from.
    let under_top = ladder.column_at(ladder.top - START_SPACING);
    let roof = motor.ray(under_top, Vec3::Y, exit.y - under_top.y);
    // A wall climber goes on up the rock behind it.
    let hand = ladder.middle_at(exit.y.min(ladder.top + START_SPACING));
    let goes_on = motor.nearest_climbable(hand, motor.hull.radius).is_some();
    (roof.is_none() && !goes_on).then_some(exit.y - SKIN - ladder.top)
}
