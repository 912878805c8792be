//! Where a shape ends up: a capsule in 3D, a box in 2D. Geometry only, no game feel.
//!
//! A move is cut into substeps too short to cross anything. Each substep goes to its goal, takes the
//! surface that it is deepest in as a plane, and solves for the nearest point outside all planes so
//! far, until it is in nothing. Solving all at once is what keeps a body still in a corner.

mod air;
mod cast;
mod clamber;
mod clumps;
mod contact;
mod contacts;
mod ground;
mod pass_through;
mod planes;
mod pushed;
mod seams;
mod sensors;
mod solver;
mod step;
mod stillness;
mod support;
#[cfg(test)]
mod tests;
mod tilted;
mod water;
mod wedge;

pub use cast::Hit;
pub use contact::Contact;
pub use support::Ground;

pub use pushed::Squeeze;
pub use stillness::LastMove;

use crate::{
    geometry::{Bounds, Hull},
    math::{horizontal, Vec3},
    portable::{cos, tan},
    tilt::Tilt,
    tolerance::{
        NEAR, QUERY_DEPTH, QUERY_MARGIN, SKIN, SLOP, SLOPE_LIMIT_DEGREES, STEEPEST_FOLLOWED,
    },
    world::{Clock, Filter, Marks, Mobility, Nearby, NodeId, Part, PartId, World},
};

/// A move that needs more substeps than this is cut short.
const MAX_SUBSTEPS: f64 = 4096.0;

/// What the body can stand on and get past.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footing {
    /// Ground is walkable where its normal's `y` is more than this.
    pub least_normal_y: f64,
    /// The steepest walkable rise over run.
    pub steepest_grade: f64,
    pub step_height: f64,
    pub corner_nudge: f64,
}

impl Footing {
    pub fn new(slope_limit_degrees: f64, step_height: f64, corner_nudge: f64) -> Self {
        let limit = (slope_limit_degrees - SLOPE_LIMIT_DEGREES)
            .max(0.05)
            .to_radians();
        Self {
            least_normal_y: cos(limit),
            steepest_grade: tan(limit).min(8.0),
            step_height,
            corner_nudge,
        }
    }

    pub fn is_walkable(&self, normal: Vec3) -> bool {
        normal.y > self.least_normal_y
    }
}

/// Lists that motors reuse, so that a steady tick allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    pub nearby: Nearby,
    /// The motors that use it see no characters, whatever their filter says.
    pub hides_characters: bool,
    /// From the last probe.
    contacts: Vec<Contact>,
    /// What it met too: parts that are further off, and seams.
    set_aside: Vec<Contact>,
    /// What blocked the body in this tick.
    blockers: Vec<Contact>,
    /// Parts that the body passes through.
    passable: Vec<PartId>,
    planes: Vec<solver::ContactPlane>,
    /// For each part that is listed now.
    rooms: Vec<contacts::Room>,
    /// The shape that those were measured with.
    rooms_hull: Option<Hull>,
    /// The last few searches of the clumps that are listed now.
    searches: Vec<clumps::Search>,
    spans: Vec<pass_through::Span>,
    movers: Vec<u32>,
    /// For what-ifs.
    spare: Option<Box<Scratch>>,
}

/// Which of the nearby colliders a move takes notice of.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Visible {
    All,
    Only(u32),
    AllBut(NodeId),
    AllButCharacters,
    /// Not characters or dynamic bodies.
    Scenery,
}

/// One body, for one tick.
pub struct Motor<'a> {
    pub feet: Vec3,
    pub hull: Hull,
    pub footing: Footing,
    pub world: &'a World,
    pub clock: Clock,
    /// All that it takes and gives is in this frame.
    pub tilt: Tilt,
    /// Only a belt or a shove moves it, and that must not leave it on an edge where it cannot rest.
    pub is_idle: bool,
    /// Of the upright plane that no surface may turn it out of.
    pub plane_normal: Option<Vec3>,
    /// The body that it carries, and does not meet.
    pub load: Option<NodeId>,
    filter: Filter,
    scratch: &'a mut Scratch,
    /// The region whose parts are in the scratch.
    covered: Bounds,
    visible: Visible,
    /// The body cannot get clear, so it only keeps from going deeper.
    is_squeezed: bool,
    /// The sum of the moves that the body has been asked to make.
    asked: Vec3,
}

impl<'a> Motor<'a> {
    #[inline(always)]
    pub fn new(
        world: &'a World,
        clock: Clock,
        scratch: &'a mut Scratch,
        mut filter: Filter,
        hull: Hull,
        footing: Footing,
        feet: Vec3,
    ) -> Self {
        filter.ignores_characters |= scratch.hides_characters;
        scratch.blockers.clear();
        scratch.contacts.clear();
        scratch.passable.clear();
        Self {
            feet,
            hull,
            footing,
            world,
            clock,
            tilt: Tilt::NONE,
            is_idle: false,
            plane_normal: None,
            load: None,
            filter,
            scratch,
            covered: Bounds::EMPTY,
            visible: Visible::All,
            is_squeezed: false,
            asked: Vec3::ZERO,
        }
    }

    /// Makes a move from `feet` only to learn how it ends. It is made by a copy of the motor, with
    /// lists of its own, so it leaves no trace.
    pub fn what_if<T>(&mut self, feet: Vec3, make_move: impl FnOnce(&mut Motor) -> T) -> T {
        let Scratch {
            spare,
            passable,
            nearby,
            ..
        } = &mut *self.scratch;
        let spare = spare.get_or_insert_default();
        spare.nearby.neighbourhood.take_over(&nearby.neighbourhood);
        let mut copy = Motor::new(
            self.world,
            self.clock,
            spare,
            self.filter,
            self.hull,
            self.footing,
            feet,
        );
        copy.scratch.passable.clone_from(passable);
        (copy.visible, copy.is_squeezed, copy.tilt) = (self.visible, self.is_squeezed, self.tilt);
        (copy.plane_normal, copy.load) = (self.plane_normal, self.load);
        make_move(&mut copy)
    }

    /// Changes the body's shape, unless it would grow into something.
    pub fn try_hull(&mut self, hull: Hull) -> bool {
        // A squeezed body fits wherever it is, so it cannot tell.
        let has_room = hull.height <= self.hull.height
            || !self.is_squeezed
                && self.what_if(self.feet, |motor| {
                    motor.hull = hull;
                    motor.fits(motor.feet)
                });
        if has_room && std::mem::replace(&mut self.hull, hull) != hull {
            // How deep it may stay in a loose body was measured with the other shape.
            self.forget();
        }
        has_room
    }

    /// Call it before the first query.
    pub fn ignore_characters(&mut self) {
        self.filter.ignores_characters = true;
    }

    pub fn collider_of(&self, part: PartId) -> NodeId {
        self.world.collider_at(part.slot)
    }

    /// The surfaces that have stopped or turned the body in this tick.
    pub fn blockers(&self) -> &[Contact] {
        &self.scratch.blockers
    }

    /// The surfaces that the last move ended against.
    pub fn touching(&self) -> impl Iterator<Item = &Contact> {
        self.scratch
            .contacts
            .iter()
            .filter(|contact| contact.is_touching())
    }

    /// Lists, in one query, all that a move of about `reach` will need.
    #[inline(always)]
    pub fn prepare(&mut self, reach: f64) {
        let mut region = self.hull.bounds(self.feet).grown(reach + QUERY_MARGIN);
        region.min.y -= self.footing.step_height + QUERY_DEPTH;
        self.covered = region;
        self.fill();
    }

    #[inline]
    fn cover(&mut self, region: &Bounds) {
        if !self.covered.contains(region) {
            self.gather(region);
        }
    }

    fn gather(&mut self, region: &Bounds) {
        // Keeping the last region saves a query when probes alternate between two places.
        let both = self.covered.union(region);
        let is_close = both.half().max_element() < self.hull.height + self.hull.radius;
        self.covered = if is_close { both } else { *region };
        if self.covered != *region {
            self.covered = self.covered.grown(self.hull.max_substep());
        }
        self.fill();
    }

    /// Lists the parts in the covered region.
    #[inline]
    fn fill(&mut self) {
        self.scratch.rooms.clear();
        self.scratch.searches.clear();
        if self.tilt.is_none() {
            let nearby = &mut self.scratch.nearby;
            self.world
                .gather(&self.covered, self.clock, &self.filter, nearby);
        } else {
            self.gather_tilted();
        }
        if self.visible != Visible::All || !self.scratch.passable.is_empty() || self.load.is_some()
        {
            self.leave_out_unseen();
        }
        if self.is_squeezed || self.has_movers_near() {
            self.allow_overlaps();
        }
    }

    /// Leaves out the parts that the body passes or does not see.
    fn leave_out_unseen(&mut self) {
        let Scratch {
            nearby, passable, ..
        } = &mut *self.scratch;
        let is_seen = |slot: u32| match (self.visible, self.world.at(slot)) {
            (_, solid) if self.load == Some(solid.body) => false,
            (Visible::All, _) => true,
            (Visible::Only(only), _) => slot == only,
            (Visible::AllBut(body), solid) => solid.body != body,
            (Visible::AllButCharacters, solid) => !solid.is_character(),
            (Visible::Scenery, solid) => !matches!(
                solid.mobility,
                Mobility::Character { .. } | Mobility::Dynamic { .. }
            ),
        };
        nearby
            .solid
            .retain(|part| !passable.contains(&part.id) && is_seen(part.id.slot));
        // A clump is passed whole.
        nearby.clumps.retain(|near| {
            is_seen(near.slot) && !passable.iter().any(|part| self.world.is_in(*part, near))
        });
    }

    /// Lets the body stay as deep as it is in what it cannot leave.
    fn allow_overlaps(&mut self) {
        // The engine pushes a loose body out of the character, not the other way about.
        let is_allowed = |slot: u32, marks: Marks| {
            let is_loose = matches!(self.world.at(slot).mobility, Mobility::Dynamic { .. });
            (is_loose || self.is_squeezed) && !marks.one_way
        };
        // It is at the end of its tolerance, or each tick would take it that much deeper.
        let gap_from = |part: &Part| {
            let distance = self.hull.separation(self.feet, &part.shape).distance;
            part.gap.min(distance + 0.99 * SLOP)
        };
        for part in &mut self.scratch.nearby.solid {
            if is_allowed(part.id.slot, part.marks) {
                part.gap = gap_from(part);
            }
        }
        for near in &mut self.scratch.nearby.clumps {
            if is_allowed(near.slot, near.marks) {
                let face = self.world.nearest_face(near, self.hull, self.feet, SKIN);
                near.gap = face.map_or(near.gap, |face| gap_from(&face));
            }
        }
    }

    /// From now on it sees neither characters nor dynamic bodies.
    pub fn ignore_loose_bodies(&mut self) {
        self.visible = Visible::Scenery;
        self.forget();
    }

    /// Call after a change to what the motor sees.
    fn forget(&mut self) {
        self.covered = Bounds::EMPTY;
    }
}

/// Cuts `travel` into equal substeps of at most `longest`.
#[inline]
fn split(travel: Vec3, longest: f64) -> (u32, Vec3) {
    let length_squared = travel.length_squared();
    if length_squared <= longest * longest {
        return (1, travel);
    }
    if !length_squared.is_finite() {
        return (1, Vec3::ZERO);
    }
    let count = (length_squared.sqrt() / longest).ceil();
    (count.min(MAX_SUBSTEPS) as u32, travel / count)
}

/// Surfaces turn and shorten a substep. One that has grown was squeezed out of a wedge.
fn is_within_reach(from: Vec3, end: Vec3, substep: Vec3) -> bool {
    horizontal(end - from).length_squared() <= (substep.length() + NEAR).powi(2)
}

/// The rise for each metre of horizontal travel on a surface.
#[inline]
fn gradient(normal: Vec3) -> Vec3 {
    if normal == Vec3::Y {
        return Vec3::ZERO;
    }

    horizontal(normal) * -normal.y.max(STEEPEST_FOLLOWED).recip()
}
