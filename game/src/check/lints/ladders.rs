//! Ladders that cannot be climbed, or left at the top.

use crate::scene::{handle_of, Mirror};
use fyrox::scene::graph::Graph;
use surefoot_core::{
    geometry::Hull,
    math::Vec3,
    motor::{Motor, Scratch},
    rules::{LadderLine, Rules},
    world::{NodeId, Solid},
};

/// The spacing, in metres, of the heights at which a climb may start, and the most that are tried.
const START_SPACING: f64 = 0.25;
const MOST_STARTS: u32 = 40_000;

pub(super) struct Ladders {
    rules: Rules,
    scratch: Scratch,
    /// Of those that were judged already, so that a ladder of several pieces is judged once.
    tops: Vec<Vec3>,
}

enum Obstacle {
    /// The climber fits nowhere along it.
    NoRoom,
    /// The body of a floor that it does not lead through.
    Ceiling(NodeId),
    NoRoomAtTop,
}

impl Ladders {
    pub fn for_climber(rules: Rules) -> Self {
        Self {
            rules,
            scratch: Scratch::default(),
            tops: Vec::new(),
        }
    }

    pub fn fault(&mut self, graph: &Graph, mirror: &Mirror, solid: &Solid) -> Option<String> {
        if !solid.marks.ladder || solid.is_2d != self.rules.hull.is_2d {
            return None;
        }
        let (name, place) = (
            graph[handle_of(solid.body)].name(),
            solid.pose_at(0.0).translation,
        );
        let (rules, scratch) = (&self.rules, &mut self.scratch);
        let mut motor = rules.motor(&mirror.world, mirror.clock, scratch, place);
        motor.ignore_loose_bodies();
        let Some(ladder) = LadderLine::of(&mut motor, solid.collider) else {
            return Some(format!(
                "The ladder \"{name}\" lies too flat to climb. LastTick it so that its own Y points up."
            ));
        };
        if self.tops.contains(&ladder.top_column) {
            return None;
        }
        self.tops.push(ladder.top_column);
        let blocked = format!("The exit of the ladder \"{name}\" is blocked");
        Some(match obstacle(&mut motor, &ladder)? {
            Obstacle::NoRoom => format!(
                "{blocked}. There is no room to climb it. \
                 Move it clear of the wall and, in 3D, turn its +Z side outward."
            ),
            Obstacle::Ceiling(body) => format!(
                "{blocked} by \"{}\". \
                 To lead through a floor, it must reach that floor's top: make it longer.",
                graph[handle_of(body)].name()
            ),
            Obstacle::NoRoomAtTop => format!(
                "{blocked}. There is no room to stand at its top. Clear the space above the ledge."
            ),
        })
    }
}

fn obstacle(motor: &mut Motor, ladder: &LadderLine) -> Option<Obstacle> {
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
    for_small
        .exit(motor, Vec3::X)
        .map(|_| Obstacle::NoRoomAtTop)
}
