//! The ground under a foot: where its sole would touch that, and which tread of a stair it takes.
//! Lengths are shares of the leg's.

use super::{
    foot::{Foot, Touch},
    surroundings::Surroundings,
    AnimatedPose, RIM,
};
use crate::{
    geometry::Bounds,
    math::{horizontal, Vec3},
    rules::Mode,
};

/// The least and the most that a foot is raised or lowered to a tread.
const STEP: [f64; 2] = [0.2, 0.6];
/// On stairs the ground is sought this much further for each metre that a place is from the body.
const STEEPEST_STAIRS: f64 = 0.8;
/// A surface whose normal has a lesser `y` takes no sole.
const LEAST_NORMAL_Y: f64 = 0.3;
/// A step is at least this high, and its face has a normal whose `y` is less than the second.
pub(super) const LEAST_RISER: f64 = 0.05;
const RISER_NORMAL_Y: f64 = 0.5;
/// How much of a foot may stick out over an edge: of its toes or its side, and of its heel.
const MOST_OVERHANG: [f64; 2] = [0.25, 0.7];
/// How much less a move of a foot counts along the travel, and how much more against it.
const AHEAD_FIRST: f64 = 0.3;
/// As shares of a foot's length: its room before a riser as it lands, and as it swings.
const LANDING_ROOM: f64 = 0.07;
const SWINGING_ROOM: f64 = 0.03;

/// A flat piece of ground.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tread {
    pub point: Vec3,
    pub normal: Vec3,
}

impl Tread {
    /// The height of its plane over or under a place.
    pub fn height_at(&self, place: Vec3) -> f64 {
        self.point.y - horizontal(place - self.point).dot(self.normal) / self.normal.y
    }

    /// Where one that was found in the last frame is now.
    pub fn carried(self, around: &Surroundings) -> Self {
        Self {
            point: around.carried(self.point),
            normal: around.reframe * self.normal,
        }
    }

    pub fn is_level(&self) -> bool {
        self.normal.y > 0.99
    }

    /// Whether there must be a riser between them, and not only a bend.
    pub fn is_step_over(&self, low: &Self, length: f64) -> bool {
        let rises = [self.point, low.point].map(|at| self.height_at(at) - low.height_at(at));
        rises[0].min(rises[1]) > LEAST_RISER * length
    }
}

pub(super) fn is_step_between(treads: [Option<Tread>; 2], length: f64) -> bool {
    let [Some(one), Some(other)] = treads else {
        return false;
    };
    one.is_step_over(&other, length) || other.is_step_over(&one, length)
}

/// The edge of a step.
struct Riser {
    top: Tread,
    point: Vec3,
    /// Level, and toward the lower tread.
    out: Vec3,
}

impl Riser {
    /// That under a tread, seen from the nearest of some places that are `off` it.
    fn under(
        top: &Tread,
        off: impl Iterator<Item = Vec3>,
        length: f64,
        around: &mut Surroundings,
    ) -> Option<Self> {
        let ways = off.map(|place| horizontal(top.point - place));
        let way = ways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
        let start = top.point - way - Vec3::Y * (0.5 * LEAST_RISER * length);
        let (way, span) = way.normalize_and_length();
        let hit = around.ray(start, (span > 0.0).then_some(way)?, span)?;
        (hit.normal.y < RISER_NORMAL_Y).then(|| Self {
            top: *top,
            point: hit.point,
            out: horizontal(hit.normal).normalize_or(-way),
        })
    }

    /// How far a place is in over the upper tread.
    fn depth_of(&self, place: Vec3) -> f64 {
        (self.point - place).dot(self.out)
    }
}

/// A place of a sole, and how far the foot is raised for that to be on the ground.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub touch: Touch,
    pub tread: Tread,
    pub rise: f64,
}

/// Looks for the ground round one body.
pub(super) struct Probe {
    under_body: Tread,
    /// How far over and under that the ground is sought, in metres.
    above: f64,
    below: f64,
    length: f64,
    /// There are stairs about, so two rays do not tell what is under a foot.
    pub is_wary: bool,
}

impl Probe {
    /// `planted` are the treads of the feet that are down, which they keep while the body goes on up.
    pub fn new(frame: &AnimatedPose, planted: impl Iterator<Item = Tread>, is_wary: bool) -> Self {
        let normal = match frame.motion.mode {
            Mode::Ground(ground) => ground.normal,
            Mode::Slide(surface) if surface.normal.y > LEAST_NORMAL_Y => surface.normal,
            _ => Vec3::Y,
        };
        let (radius, length) = (frame.rules.hull.radius, frame.legs[0].length());
        // A capsule touches a slope beside its lowest point.
        let point = frame.feet - Vec3::Y * (radius / normal.y - radius);
        let step = (1.1 * frame.rules.footing.step_height)
            .max(STEP[0] * length)
            .min(STEP[1] * length);
        let kept = planted.map(|tread| point.y - tread.point.y);
        Self {
            under_body: Tread { point, normal },
            above: step,
            below: step.max(kept.fold(0.0, f64::max).min(length) + 0.5 * step),
            length,
            is_wary,
        }
    }

    /// The top and the bottom of the ray for a place.
    fn ray_at(&self, place: Vec3) -> [Vec3; 2] {
        let away = horizontal(place - self.under_body.point).length();
        let further = f64::from(self.is_wary) * STEEPEST_STAIRS * away;
        let level = self.under_body.height_at(place);
        [self.above + further, -self.below - further].map(|rise| place.with_y(level + rise))
    }

    /// Makes one query for the rays at and between some places.
    pub fn look_at(&self, places: impl Iterator<Item = Vec3>, around: &mut Surroundings) {
        around.look_in(&Bounds::of(places.flat_map(|place| self.ray_at(place))));
    }

    pub fn under(&self, place: Vec3, around: &mut Surroundings) -> Option<Tread> {
        let [top, bottom] = self.ray_at(place);
        let hit = around.ray(top, Vec3::NEG_Y, top.y - bottom.y)?;
        (hit.normal.y > LEAST_NORMAL_Y).then_some(Tread {
            point: hit.point,
            normal: hit.normal,
        })
    }

    /// What takes a foot that would land with too little of it on a step further on, or off it
    /// and clear of its riser.
    pub fn way_to_tread(&self, foot: &Foot, held: Vec3, around: &mut Surroundings) -> Option<Vec3> {
        let corners = foot.outline(LANDING_ROOM).map(|corner| corner + held);
        let treads = corners.map(|corner| self.under(corner, around));
        let top = highest(treads.iter().flatten())?;
        let lower = treads
            .iter()
            .flatten()
            .filter(|it| top.is_step_over(it, self.length));
        let riser = Riser::under(top, lower.map(|it| it.point), self.length, around)?;
        let depths = corners.map(|corner| riser.depth_of(corner));
        let inside = depths.into_iter().fold(0.0, f64::max);
        let outside = -depths.into_iter().fold(0.0, f64::min);
        let is_rising = riser.out.dot(foot.underside.ahead) < -0.5;
        let most = MOST_OVERHANG[usize::from(is_rising)];
        let ahead = horizontal(around.velocity).normalize_or_zero();
        let excess = outside - most * (inside + outside);
        // A foot that is put further back is out of its leg's reach sooner.
        let cost = |way: &Vec3| way.length() - AHEAD_FIRST * way.dot(ahead);
        let ways = [-excess, inside].map(|out| riser.out * out).into_iter();
        ways.filter(|_| excess > 0.0)
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    /// The ground under each point of a rim. A foot that `swings` is given some room.
    pub fn under_rim(
        &self,
        foot: &Foot,
        (held, swings): (Vec3, bool),
        around: &mut Surroundings,
    ) -> [Option<Tread>; RIM] {
        let [back, front] = foot.print;
        let room = f64::from(swings) * SWINGING_ROOM * back.distance(front);
        let middle = foot.underside.rim.iter().sum::<Vec3>() / RIM as f64;
        let mut last = (Vec3::NAN, None);
        foot.underside.rim.map(|point| {
            if point != last.0 {
                let place = point + held + horizontal(point - middle).normalize_or_zero() * room;
                last = (point, self.under(place, around));
            }
            last.1
        })
    }

    /// Where a stair's edge crosses a sole, which may be between any two points of its rim.
    pub fn on_edges(
        &self,
        rim: &[Vec3; RIM],
        treads: &[Option<Tread>; RIM],
        around: &mut Surroundings,
    ) -> [Option<Contact>; 2] {
        let all = || treads.iter().flatten();
        let top = highest(all());
        // A long foot is over three treads.
        let next =
            top.and_then(|top| highest(all().filter(|it| top.is_step_over(it, self.length))));
        [top, next].map(|top| {
            let top = top?;
            let off = treads
                .iter()
                .zip(rim)
                .filter_map(|(tread, point)| match tread {
                    Some(tread) => top.is_step_over(tread, self.length).then_some(tread.point),
                    None => Some(*point),
                });
            let riser = Riser::under(top, off, self.length, around)?;
            let depths = rim.map(|point| riser.depth_of(point));
            let side = |is_in: bool| (0..RIM).filter(move |at| (depths[*at] > 0.0) == is_in);
            let pairs = side(true).flat_map(|inner| side(false).map(move |outer| (inner, outer)));
            let crossings = pairs.map(|(inner, outer)| {
                let share = depths[inner] / (depths[inner] - depths[outer]);
                let place = rim[inner].lerp(rim[outer], share);
                Contact {
                    touch: Touch::Between(inner, outer, share),
                    tread: riser.top,
                    rise: riser.top.height_at(place) - place.y,
                }
            });
            crossings.max_by(|a, b| a.rise.total_cmp(&b.rise))
        })
    }
}

fn highest<'a>(treads: impl Iterator<Item = &'a Tread>) -> Option<&'a Tread> {
    treads.max_by(|a, b| a.point.y.total_cmp(&b.point.y))
}
