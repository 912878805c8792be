use super::{
    two_bone::{solve, Bend},
    Limb,
};
use crate::{math::Vec3, testing::Dice};

fn limb(dice: &mut Dice) -> Limb {
    let root = dice.point(50.0);
    let upper = dice.direction() * dice.number(0.2, 0.5);
    // Many rest poses have straight limbs.
    let way = [dice.direction(), upper.normalize()][dice.below(2)];
    let (middle, lower) = (root + upper, way * dice.number(0.2, 0.5));
    Limb {
        root,
        middle,
        end: middle + lower,
        ..Limb::default()
    }
}

fn joints(limb: &Limb, target: Vec3, bend: &Bend) -> [Vec3; 2] {
    let [upper, lower] = solve(limb, target, bend);
    let middle = limb.root + upper * (limb.middle - limb.root);
    [middle, middle + lower * (limb.end - limb.middle)]
}

#[test]
fn a_limb_reaches_its_target_or_points_at_it() {
    Dice::each(2000, |dice| {
        let (limb, way) = (limb(dice), dice.direction());
        let (natural, wanted) = (dice.direction(), dice.direction());
        let bend = Bend {
            natural,
            wanted,
            share: dice.below(3) as f64 / 2.0,
        };
        let distance = limb.length() * dice.number(0.5, 1.3);
        let [middle, end] = joints(&limb, limb.root + way * distance, &bend);
        assert!(end.distance(limb.root + way * distance.min(limb.length())) < 1e-6);
        let side = (middle - limb.root).reject_from(way);
        if bend.share == 1.0 && distance < 0.99 * limb.length() {
            assert!(side.angle_between(wanted.reject_from(way)) < 1e-4);
        }
    });
}

#[test]
fn a_limb_that_is_at_its_target_stays_as_it_is() {
    Dice::each(2000, |dice| {
        let limb = limb(dice);
        let bend = Bend {
            natural: dice.direction(),
            wanted: Vec3::ZERO,
            share: 0.0,
        };
        if limb.root.distance(limb.end) > 0.5 * limb.length() {
            let [middle, _] = joints(&limb, limb.end, &bend);
            assert!(middle.distance(limb.middle) < 0.025 * limb.length());
        }
    });
}

#[test]
fn a_straight_knee_bends_to_its_natural_side() {
    let leg = Limb {
        root: Vec3::Y,
        middle: Vec3::Y * 0.5,
        ..Limb::default()
    };
    let bend = Bend {
        natural: Vec3::X,
        wanted: Vec3::ZERO,
        share: 0.0,
    };
    let [knee, _] = joints(&leg, Vec3::Y * 0.4, &bend);
    assert!(knee.abs_diff_eq(Vec3::new(0.4, 0.7, 0.0), 1e-6), "{knee}");
}
