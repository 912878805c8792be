use super::{nearest_allowed, Plane};
use crate::{math::Vec3, testing::Dice};

fn solve(goal: Vec3, planes: &[Plane]) -> Option<Vec3> {
    nearest_allowed(goal, &Vec::from_iter(planes))
}

/// Planes that all leave `inside` free.
fn planes_around(inside: Vec3, dice: &mut Dice) -> Vec<Plane> {
    let count = 1 + dice.below(8);
    let plane = |_| {
        let normal = dice.direction();
        Plane {
            normal,
            offset: normal.dot(inside) - dice.number(0.01, 1.0),
        }
    };
    (0..count).map(plane).collect()
}

#[test]
fn the_answer_is_allowed_and_nothing_allowed_is_nearer() {
    Dice::each(3000, |dice| {
        let (inside, goal) = (dice.point(2.0), dice.point(4.0));
        let planes = planes_around(inside, dice);
        let is_allowed = |point, slack| planes.iter().all(|plane| plane.shortfall(point) <= slack);
        let answer = solve(goal, &planes).unwrap();
        assert!(is_allowed(answer, 1e-7));
        // The allowed points are a convex set, so none may lie on the goal's side of the answer.
        for _ in 0..100 {
            let other = answer.lerp(inside, dice.number(0.0, 0.3)) + dice.point(0.3);
            assert!(!is_allowed(other, 0.0) || (other - answer).dot(goal - answer) < 1e-6);
        }
    });
}

#[test]
fn the_order_of_the_planes_does_not_matter() {
    Dice::each(3000, |dice| {
        let (mut planes, goal) = (planes_around(Vec3::ZERO, dice), dice.point(4.0));
        let answer = solve(goal, &planes).unwrap();
        planes.reverse();
        assert!(solve(goal, &planes).unwrap().abs_diff_eq(answer, 1e-6));
    });
}

#[test]
fn an_allowed_goal_is_its_own_answer() {
    Dice::each(200, |dice| {
        let goal = dice.point(2.0);
        assert_eq!(solve(goal, &planes_around(goal, dice)), Some(goal));
    });
}

#[test]
fn planes_that_leave_no_room_have_no_answer() {
    Dice::each(500, |dice| {
        let [a, b] = [dice.direction(), dice.direction()];
        let closing = |normal| Plane {
            normal,
            offset: 0.1,
        };
        assert_eq!(solve(dice.point(1.0), &[a, -a].map(closing)), None);
        assert_eq!(
            solve(dice.point(1.0), &[a, b, -(a + b).normalize()].map(closing))
                .filter(|point| point.length() < 1e6),
            None
        );
    });
}
