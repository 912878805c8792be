use super::{Footing, LastMove, Motor, Scratch};
use crate::{
    geometry::{Convex, Hull, Shape},
    math::Vec3,
    testing::Dice,
    world::{Clock, Filter, Groups, Marks, Mobility, NodeId, Solid, World},
};

const HULL: Hull = Hull {
    radius: 0.35,
    height: 1.8,
    is_2d: false,
};

fn boxes(dice: &mut Dice, count: u32) -> World {
    let mut world = World::default();
    for index in 1..=count {
        world.put(Solid {
            collider: NodeId::first(index),
            body: NodeId::first(index),
            shape: Shape::Convex(Convex::cuboid(dice.point(1.0))),
            pose: dice.pose(3.0),
            mobility: Mobility::Fixed,
            groups: Groups::ALL,
            marks: Marks::default(),
            is_2d: false,
        });
    }
    world
}

fn motor<'a>(world: &'a World, scratch: &'a mut Scratch, feet: Vec3) -> Motor<'a> {
    let filter = Filter {
        is_2d: false,
        groups: Groups::ALL,
        sensor_groups: Groups::ALL,
        own_body: NodeId::NONE,
        ignores_characters: false,
    };
    Motor::new(
        world,
        Clock::default(),
        scratch,
        filter,
        HULL,
        Footing::new(45.0, 0.3, 0.0),
        feet,
    )
}

#[test]
fn a_what_if_leaves_no_trace() {
    Dice::each(300, |dice| {
        let (world, mut scratch) = (boxes(dice, 25), Scratch::default());
        let mut motor = motor(&world, &mut scratch, dice.point(2.0));
        motor.depenetrate(true);
        motor.fly(dice.point(2.0));
        let all_of = |motor: &Motor| {
            let lists = Scratch {
                spare: None,
                ..motor.scratch.clone()
            };
            format!(
                "{:?}",
                (
                    motor.feet,
                    motor.hull,
                    motor.covered,
                    motor.visible,
                    motor.is_squeezed,
                    motor.asked,
                    lists
                )
            )
        };
        let before = all_of(&motor);
        motor.what_if(dice.point(2.0), |motor| {
            motor.depenetrate(false);
            motor.open_floors(-3.0, 3.0, |height| Vec3::Y * height);
            motor.ignore_loose_bodies();
            motor.hull.height = 1.0;
            motor.fly(dice.point(3.0));
        });
        assert_eq!(all_of(&motor), before);
    });
}

/// The heights of a body that a move sends up or down by `rise` of its height, on each tick.
fn heights(mut rise: impl FnMut(f64) -> f64) -> Vec<f64> {
    let (world, mut scratch) = (World::default(), Scratch::default());
    let (mut feet, mut last) = (Vec3::ZERO, LastMove::default());
    let tick = |_| {
        let mut motor = motor(&world, &mut scratch, feet);
        motor.begin_own_move(&mut last, 1.0 / 60.0);
        motor.move_and_slide(Vec3::Y * rise(feet.y));
        motor.keep_still(feet, &mut last);
        last.note(motor.feet - feet);
        feet = motor.feet;
        feet.y
    };
    (0..60).map(tick).collect()
}

#[test]
fn a_move_that_hunts_round_its_goal_comes_to_rest_without_knowing_of_the_rule() {
    let heights = heights(|height| if height < 0.95 { 0.1 } else { -0.1 });
    assert!(heights[15..].iter().all(|height| *height == heights[14]));
    assert!((heights[14] - 0.95).abs() < 0.1);
}

#[test]
fn a_move_that_swings_is_left_alone() {
    let mut speed = 0.0;
    let heights = heights(|height| {
        speed += 0.1 * (1.0 - height);
        speed
    });
    assert!(heights.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn room_is_found_along_a_line_wherever_there_is_some() {
    Dice::each(300, |dice| {
        let (world, mut scratch) = (boxes(dice, 6), Scratch::default());
        let (feet, direction) = (dice.point(2.0), dice.point(1.0).normalize());
        let mut motor = motor(&world, &mut scratch, feet);
        let room = motor.room_along(feet, direction, 20.0).expect("open air");
        assert!(motor.fits(room));
        // A place that it passed over had less than a substep to spare.
        let (stride, gone) = (HULL.max_substep(), room.distance(feet));
        let mut passed = (0..(gone / stride) as u32).map(|index| stride * f64::from(index));
        let mut fits_at = |along: f64| motor.fits(feet + direction * along);
        assert!(
            !passed.any(|along| along + stride < gone && fits_at(along) && fits_at(along + stride))
        );
    });
}
