//! What one body knows of another. All places and velocities are in the world.

use crate::{
    geometry::Hull,
    math::Vec3,
    rules::{Motion, Rules},
};

/// A body, after a tick.
#[derive(Clone, Copy, Debug)]
pub struct Agent {
    /// No two have the same. The lower wins a tie.
    pub id: u32,
    pub feet: Vec3,
    /// Over its ground, or through the air.
    pub velocity: Vec3,
    pub hull: Hull,
    pub signal: Signal,
}

/// What a body is doing, as far as others need to know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    /// It makes way for nobody: a player, or a navigator with nowhere to go.
    #[default]
    Unsteered,
    Walking,
    /// It stands until it has a way, or its turn.
    Waiting,
    Arrived,
    /// It is in a jump or a climb, which it cannot change.
    Committed,
}

/// What a steered body tells the others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Signal {
    pub activity: Activity,
    /// The velocity that it would have alone.
    pub wish: Vec3,
    /// The unit vector along which its path goes on. Those who crowd into a door share it.
    pub course: Vec3,
    /// The one that it would have if those who should make way for it did.
    pub intended: Vec3,
    pub priority: Option<Priority>,
    /// Where its trip ends.
    pub goal: Option<Vec3>,
    /// The next that it will take, or the one that it is in.
    pub passage: Option<Passage>,
    pub plea: Option<Plea>,
}

/// The right of way of a body that has been held up. The least goes first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Priority {
    /// When the first of those who go its way was held up, so that they go through together.
    pub group_since: f64,
    pub since: f64,
    pub id: u32,
    /// Through how many bodies it has been lent. One that makes way must be made way for.
    pub lent: u8,
    pub holder: u32,
}

/// A stretch that is not walked, such as a ladder or a jump, from one standing place to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Passage {
    pub entry: Vec3,
    pub exit: Vec3,
    /// Once the body has set out: when, and where its present leg ends.
    pub taken: Option<(f64, Vec3)>,
}

/// Asks a body to get out of a passage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plea {
    pub to: u32,
    /// A unit vector.
    pub way_out: Vec3,
}

impl Agent {
    /// With no `signal`, it is taken to want to go where its stick points.
    pub fn new(id: u32, rules: &Rules, motion: &Motion, signal: Option<&Signal>, dt: f64) -> Self {
        let unsteered = || {
            let wish = if rules.hull.is_2d {
                Vec3::X * motion.run.value
            } else {
                motion.heading * (motion.run.value * rules.mover.top_speed())
            };
            let wish = motion.tilt.to_world(wish);
            Signal {
                wish,
                intended: wish,
                ..Signal::default()
            }
        };
        Self {
            id,
            feet: motion.feet,
            velocity: motion.stride() / dt,
            hull: rules.hull_of(motion),
            signal: signal.copied().unwrap_or_else(unsteered),
        }
    }
}
