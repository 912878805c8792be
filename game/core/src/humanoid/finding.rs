//! Finds the humanoid in a rig: the legs, the way that it faces, the arms, and the trunk between them.

use super::{
    limb_search::{Candidate, LimbSearch, Names},
    Bone, Mapping, RestPose,
};
use crate::math::{horizontal, Affine, Quat, Vec3};

const LEG: Names = [
    "thigh leg upleg upperleg",
    "shin calf knee leg lowerleg",
    "foot ankle",
];
const ARM: Names = [
    "arm upperarm shoulder",
    "forearm elbow arm lowerarm",
    "hand wrist",
];

/// The axes that a body may stand along, the usual ones first.
pub(super) const UPS: [Vec3; 6] = [
    Vec3::Y,
    Vec3::Z,
    Vec3::NEG_Z,
    Vec3::X,
    Vec3::NEG_X,
    Vec3::NEG_Y,
];

/// A leg goes down by at least this share of its length.
const LEAST_DROP: f64 = 0.6;
/// A limb that comes this near to the floor, as a share of the height, is stood on.
const NEAR_FLOOR: f64 = 0.15;
/// Limbs this long and this far from the legs, as shares of a leg, are forelegs and no coat's tails.
const FORELEGS: f64 = 0.6;
/// A foot that is not under its shin is within this share of the leg's length from its end.
const LOOSE_FOOT: f64 = 0.7;
/// The shoulders are at least this share of a leg's length over the hips.
const SHORTEST_BACK: f64 = 0.25;
/// A limb that starts nearer to the middle than this share of a hip joint's distance counts for half.
const NARROWEST_SHOULDERS: f64 = 0.8;
/// The arms' middle is off the legs' by less than this share of the way from it to an arm.
const LOPSIDED: f64 = 0.5;
/// A shorter offset than this share of a leg's length tells no direction.
const CLEAR: f64 = 0.02;

impl Mapping {
    /// In a rig that stands along any axis. It has two legs with knees, and two arms with elbows.
    pub fn find(rest: &RestPose) -> Option<Self> {
        UPS.into_iter().find_map(|up| {
            let rest = rest.moved(&Affine::from_quat(Quat::from_rotation_arc(up, Vec3::Y)));
            let found = Self::find_upright(&rest)?;
            found.get(Bone::LeftUpperArm)?;
            (up == Vec3::Y || found.is_beyond_doubt(&rest)).then_some(found)
        })
    }

    /// A beetle on its side has two limbs down and two up, but no feet, or its arms over its head.
    fn is_beyond_doubt(&self, rest: &RestPose) -> bool {
        let at = |bone| Some(rest.at(self.get(bone)?));
        let is_whole = [Bone::Head, Bone::LeftFoot]
            .map(at)
            .iter()
            .all(Option::is_some);
        let arm = at(Bone::LeftForearm).zip(at(Bone::LeftUpperArm));
        is_whole && arm.is_some_and(|(elbow, shoulder)| (elbow - shoulder).normalize().y < 0.5)
    }

    /// In a rig that stands along +Y. It may lack arms.
    pub fn find_upright(rest: &RestPose) -> Option<Self> {
        let search = LimbSearch::of(rest)?;
        let pair = legs(&search)?;
        let mut legs = pair.map(|leg| with_loose_foot(&search, leg, &pair));
        if !faces_ahead(&search, &legs) {
            legs.reverse();
        }
        let arms = arms(&search, &legs);
        let forward = across(&legs).cross(Vec3::Y);
        let depth = 2.0 * search.bounds.half().dot(forward.abs());
        if arms.is_none() && depth > search.height() {
            return None;
        }
        let mut mapping = trunk(&search, &legs, arms.as_ref());
        mapping.set_pair(0, legs.map(|leg| leg.joints()));
        if let Some(arms) = arms {
            mapping.set_pair(2, arms.map(|arm| arm.joints()));
        }
        Some(mapping)
    }
}

fn middle(limbs: &[Candidate; 2], joint: usize) -> Vec3 {
    limbs[0].points[joint].midpoint(limbs[1].points[joint])
}

/// The level way from the second of a pair to the first. It is zero if they are in one place.
fn across([one, other]: &[Candidate; 2]) -> Vec3 {
    let mut gaps = (0..2).map(|joint| horizontal(one.points[joint] - other.points[joint]));
    let gap = gaps.find(|gap| gap.length() > CLEAR * one.length());
    gap.unwrap_or_default().normalize_or_zero()
}

fn is_beside(search: &LimbSearch, joint: usize, limbs: &[Candidate]) -> bool {
    limbs.iter().all(|limb| search.are_apart(joint, limb.upper))
}

/// None on all fours.
fn legs(search: &LimbSearch) -> Option<[Candidate; 2]> {
    let standing = |leg: &Candidate| {
        let [hip, knee, ankle] = leg.points;
        // What ends in no joint and points ahead is the foot of a stiff leg.
        let is_shin = leg.end.is_some() || (knee - ankle).normalize().y > LEAST_DROP;
        let lowest = search.moved[leg.lower].map_or(ankle.y, |all| all.min.y.min(ankle.y));
        let gap = ((lowest - search.bounds.min.y) / (NEAR_FLOOR * search.height())).max(0.0);
        let stands = is_shin && hip.y - ankle.y > LEAST_DROP * leg.length() && gap < 1.0;
        f64::from(stands) / (1.0 + gap)
    };
    let are_two = |one: &Candidate, other: &Candidate| across(&[*one, *other]) != Vec3::ZERO;
    let legs = search.pair(LEG, standing, are_two)?;
    let length = legs[0].length();
    // In a row of legs, the two that are most alike may be on one side.
    let is_one_side = legs[0].points[0].distance(legs[1].points[0]) > length;
    let elsewhere = |other: &Candidate| {
        let away = (other.points[0] - middle(&legs, 0)).reject_from(across(&legs));
        let is_far = is_one_side || horizontal(away).length() > FORELEGS * length;
        let is_leg = other.length() > FORELEGS * length && is_beside(search, other.upper, &legs);
        standing(other) * f64::from(is_far && is_leg)
    };
    let others = search.pair(LEG, elsewhere, are_two);
    others.is_none().then_some(legs)
}

/// Some rigs skin a foot to the target that the leg reaches for.
fn with_loose_foot(search: &LimbSearch, leg: Candidate, legs: &[Candidate]) -> Candidate {
    if leg.end.is_some_and(|end| search.moved[end].is_some()) {
        return leg;
    }
    let (rest, [_, knee, ankle]) = (search.rest, leg.points);
    let floor = search.bounds.min.y + 0.5 * NEAR_FLOOR * search.height();
    let is_foot = |joint: &usize| {
        search.moved[*joint].is_some_and(|all| all.min.y < floor)
            && rest.at(*joint).y < knee.y
            && rest.at(*joint).distance(ankle) < LOOSE_FOOT * leg.length()
            && is_beside(search, *joint, legs)
    };
    let distance = |joint: &usize| rest.at(*joint).distance(ankle);
    let feet = (1..rest.joints.len()).filter(is_foot);
    let Some(nearest) = feet.min_by(|a, b| distance(a).total_cmp(&distance(b))) else {
        return leg;
    };
    Candidate {
        end: Some(nearest),
        points: [leg.points[0], knee, rest.at(nearest)],
        ..leg
    }
}

/// Whether the first leg is the left one: by its feet, or else its names, or else its knees.
fn faces_ahead(search: &LimbSearch, legs: &[Candidate; 2]) -> bool {
    let forward = across(legs).cross(Vec3::Y);
    let share = |offset: fn(&LimbSearch, &Candidate) -> Option<Vec3>| {
        let offsets = legs.iter().filter_map(|leg| offset(search, leg));
        0.5 * offsets.sum::<Vec3>().dot(forward) / legs[0].length()
    };
    let by_feet = share(|search, leg| Some(search.moved[leg.end?]?.centre() - leg.points[2]));
    let by_knees = share(|_, leg| Some(leg.points[1] - leg.points[0].midpoint(leg.points[2])));
    let is = |leg: usize, side| f64::from(search.rest.is_named(legs[leg].upper, side));
    let by_names = is(0, "left l") - is(0, "right r") + is(1, "right r") - is(1, "left l");
    let mut signs = [by_feet, by_names, by_knees, forward.z, forward.x].into_iter();
    signs.find(|sign| sign.abs() > CLEAR).unwrap_or(1.0) > 0.0
}

/// The left one is first.
fn arms(search: &LimbSearch, legs: &[Candidate; 2]) -> Option<[Candidate; 2]> {
    let (hips, left) = (middle(legs, 0), across(legs));
    let side = |arm: &Candidate| (arm.points[0].midpoint(arm.points[1]) - hips).dot(left);
    let is_up = |arm: &Candidate| {
        let offset = arm.points[0] - hips;
        let aside = horizontal(offset.reject_from(left)).length();
        let is_above = offset.y > aside.max(SHORTEST_BACK * legs[0].length());
        let is_collarbone =
            offset.dot(left).abs() < NARROWEST_SHOULDERS * (legs[0].points[0] - hips).dot(left);
        f64::from(is_above && is_beside(search, arm.upper, legs)) / (1.0 + f64::from(is_collarbone))
    };
    let are_opposite = |one: &Candidate, other: &Candidate| {
        let [one, other] = [one, other].map(side);
        (one + other).abs() < LOPSIDED * (one - other).abs()
    };
    let mut arms = search.pair(ARM, is_up, are_opposite)?;
    arms.sort_by(|a, b| side(b).total_cmp(&side(a)));
    Some(arms)
}

/// The hips, the chest and the head.
fn trunk(search: &LimbSearch, legs: &[Candidate; 2], arms: Option<&[Candidate; 2]>) -> Mapping {
    let rest = search.rest;
    let fork = |[one, other]: &[Candidate; 2]| rest.fork(one.upper, other.upper);
    let shoulders = middle(arms.unwrap_or(legs), 0);
    let limbs: Vec<_> = legs
        .iter()
        .chain(arms.into_iter().flatten())
        .copied()
        .collect();
    let head = head(search, &limbs, shoulders.lerp(middle(legs, 0), 0.25));
    let top = head.unwrap_or(fork(arms.unwrap_or(legs)));
    // A root on the floor is no part of the trunk.
    let is_raised = |joint: &usize| *joint > 0 && rest.at(*joint).y > middle(legs, 1).y;
    let line: Vec<_> = rest.lineage(top).take_while(is_raised).collect();
    let in_line = |joint: usize| Some(joint).filter(|joint| line.contains(joint));

    // Where the limbs hang from the root, as in some exports, the trunk's own line tells.
    let lowest = line
        .iter()
        .rev()
        .copied()
        .find(|joint| rest.is_bone(*joint));
    let carrier = rest.fork(fork(legs), top);
    let hips = in_line(carrier).or(lowest).unwrap_or(carrier);
    // A 3ds Max biped has its thighs under its spine, and its collarbones under its neck.
    let above = |joint: usize, own: &str, parents: &str| {
        let parent = rest.joints[joint].parent.and_then(in_line);
        let is_it = |parent: &usize| rest.is_named(joint, own) && rest.is_named(*parent, parents);
        parent.filter(is_it).unwrap_or(joint)
    };
    let hips = above(hips, "spine", "pelvis hips");
    let is_spine =
        |joint: &usize| *joint != hips && Some(*joint) != head && rest.is_under(*joint, hips);
    let under_shoulders = || {
        let mut spine = line.iter().copied().filter(is_spine);
        spine.find(|joint| rest.is_bone(*joint) && rest.at(*joint).y < shoulders.y)
    };
    let chest = arms.and_then(|arms| match in_line(fork(arms)) {
        Some(chest) => Some(above(chest, "neck", "spine chest")).filter(is_spine),
        None => under_shoulders(),
    });

    let mut mapping = Mapping::default();
    mapping.set(Bone::Hips, Some(hips));
    mapping.set(Bone::Chest, chest);
    mapping.set(Bone::Head, head.filter(|head| *head != hips));
    mapping
}

/// Of the joints over `chest` that are of no limb, the one that is named so, or else the bulkiest.
fn head(search: &LimbSearch, limbs: &[Candidate], chest: Vec3) -> Option<usize> {
    let rest = search.rest;
    let is_on_top = |joint: &usize| {
        let offset = rest.at(*joint) - chest;
        offset.y > 0.0
            && horizontal(offset).length() < 0.2 * search.height()
            && search.moved[*joint].is_some()
            && rest.is_bone(*joint)
            && is_beside(search, *joint, limbs)
    };
    let on_top: Vec<_> = (1..rest.joints.len()).filter(is_on_top).collect();
    let own_flesh = rest.own_flesh();
    let bulk = |joint: &usize| match rest.flesh.is_empty() {
        // With no vertices it is the joint that has the eyes and the jaw under it, or else the highest.
        true => (rest.children(*joint).count() > 1, rest.at(*joint).y),
        false => (
            false,
            own_flesh[*joint].map_or(0.0, |own| own.half().element_product()),
        ),
    };
    let named = on_top.iter().find(|joint| rest.is_named(**joint, "head"));
    let bulkiest = on_top.iter().max_by(|a, b| {
        let (a, b) = (bulk(a), bulk(b));
        a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
    });
    named.or(bulkiest).copied()
}
