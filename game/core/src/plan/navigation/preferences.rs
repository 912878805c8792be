//! What a game asks of one pilot: its pace, and where it may not go.

use crate::{
    geometry::Bounds,
    math::{Pose, Vec3},
    plan::map::{Link, Map, Traversal},
    rules::{Intent, MoveButton, Mover},
};

/// A link between tiles of open ground may lead past a closed box that its line goes through.
const COST_OF_GOING_ROUND: f64 = 3.0;

/// How fast a navigator goes over the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    Walk,
    #[default]
    Run,
    Sprint,
}

/// A box that costs more to cross than other ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zone {
    pub pose: Pose,
    /// Where the feet are in it, in its own space.
    pub bounds: Bounds,
    /// How many metres each one in it counts for. It is infinite for a box that is closed.
    pub cost: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preferences {
    pub pace: Pace,
    pub never_jumps: bool,
    pub zones: Vec<Zone>,
}

impl Pace {
    /// The share of a full stick.
    pub(super) fn strength(self, mover: &Mover) -> f64 {
        match (self, mover) {
            (Self::Walk, Mover::ThirdPerson(rules)) => rules.walk_factor.max(0.2),
            (Self::Walk, _) => 0.5,
            _ => 1.0,
        }
    }

    pub(super) fn buttons(self) -> Intent {
        match self {
            Self::Sprint => Intent::default().with_button(MoveButton::SPRINT.name, true),
            _ => Intent::default(),
        }
    }
}

impl Zone {
    pub(super) fn has(&self, feet: Vec3) -> bool {
        self.bounds
            .is_near(self.pose.inverse_transform_point(feet), 0.0)
    }

    pub(super) fn is_closed(&self) -> bool {
        self.cost == f64::INFINITY
    }

    /// The share of a straight line that is in it.
    pub(super) fn share_of(&self, ends: [Vec3; 2]) -> f64 {
        let [from, to] = ends.map(|end| self.pose.inverse_transform_point(end));
        let way = to - from;
        let rate = Vec3::select(way.cmpeq(Vec3::ZERO), Vec3::splat(1e-12), way).recip();
        let [low, high] = [self.bounds.min, self.bounds.max].map(|side| (side - from) * rate);
        (low.max(high).min_element().min(1.0) - low.min(high).max_element().max(0.0)).max(0.0)
    }
}

impl Preferences {
    /// Whether they are as `before`, but for where their boxes are.
    pub fn has_only_moved(&self, before: &Self) -> bool {
        let [now, then] = [self, before].map(|own| own.zones.iter().map(|zone| zone.cost));
        (self.pace, self.never_jumps) == (before.pace, before.never_jumps) && now.eq(then)
    }

    /// None for a link that may not be taken. A closed box may be left.
    #[inline]
    pub(super) fn cost_of(&self, link: &Link, map: &Map) -> Option<f32> {
        if self.never_jumps {
            let is_jump = |intent: Intent| intent.jump_pressed;
            if matches!(&link.way, Traversal::Play(play) if play.steps.iter().any(|step| is_jump(step.intent)))
            {
                return None;
            }
        }
        let mut factor = 1.0;
        for zone in &self.zones {
            let places = [link.from, link.to].map(|place| map.place(place));
            let ends = places.map(|place| place.spot.at_start);
            let share = zone.share_of(ends);
            let is_wide = places.iter().any(|place| place.half_width() > 0.0);
            factor += match zone.is_closed() {
                false => share * (zone.cost - 1.0),
                true if share == 0.0 => 0.0,
                true if is_wide || zone.has(ends[0]) => COST_OF_GOING_ROUND,
                true => return None,
            };
        }
        Some(link.cost * factor as f32)
    }

    /// A box that a straight walk crosses. It may start in any, and end in one that is not closed.
    pub(super) fn zone_across(&self, ends: [Vec3; 2]) -> Option<&Zone> {
        self.zones.iter().find(|zone| {
            zone.share_of(ends) > 0.0
                && !zone.has(ends[0])
                && (zone.is_closed() || !zone.has(ends[1]))
        })
    }
}
