//! A crowd is the same on any number of threads.

use crate::{files_in, read_table, trial_of};
use surefoot_core::{
    crowd::{step, Guide, Member},
    math::Vec3,
    plan::{Destination, Pilot, Status},
    rules::{Intent, Motion, Surroundings},
    trial::BarePlay,
};

#[test]
fn each_of_a_crowd_goes_as_it_would_alone_on_any_number_of_threads() {
    let path = files_in("tests/trials")
        .into_iter()
        .find(|path| path.ends_with("motor/stairs-up.toml"));
    let file = trial_of(&read_table(&path.unwrap()));
    let play = BarePlay::start(&file).unwrap();
    let intent = |index: usize, tick: usize| {
        Intent::moving(1.0, 0.0)
            .with_camera_yaw(index as f32)
            .with_jump((index + tick) % 50 < 9)
    };
    let crowd = |threads| {
        let mut members = vec![Member::new(play.motion.clone()); 700];
        let (dt, mut clock) = (f64::from(1.0f32 / 60.0), play.clock);
        for tick in 0..90 {
            clock = clock.advanced(dt);
            members
                .iter_mut()
                .enumerate()
                .for_each(|(index, member)| member.intent = intent(index, tick));
            step(
                &mut members,
                &play.rules,
                Surroundings {
                    world: &play.world,
                    clock,
                    dt,
                },
                None,
                threads,
            );
        }
        members
            .into_iter()
            .map(|member| member.motion)
            .collect::<Vec<Motion>>()
    };
    let on_one = crowd(1);
    assert!(on_one == crowd(2) && on_one == crowd(7));
    for index in [0, 255, 699] {
        let mut alone = play.clone();
        (0..90).for_each(|tick| drop(alone.tick(intent(index, tick))));
        assert_eq!(alone.motion, on_one[index]);
        assert!(alone.motion.feet.distance(play.motion.feet) > Vec3::ONE.length());
    }
}

#[test]
fn members_that_are_sent_across_each_other_arrive_apart_on_any_number_of_threads() {
    let trial = "world = '3d'\nseconds = 1\nsolid = [{ box = [200, 1, 200], at = [0, -0.5, 0] }]\n\
                 character = { feet = [0, 0, 0], size = [0.6, 1.8], PlayerMovement = {} }";
    let play = BarePlay::start(&trial_of(&trial.parse().unwrap())).unwrap();
    let member = |index: u32| {
        let side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
        let feet = Vec3::new(
            side * f64::from(3 + index / 2 % 3 * 2),
            0.01,
            f64::from(index / 6) * 2.0 - 50.0,
        );
        let mut member = Member::new(Motion::at(feet, Vec3::Z));
        let at = feet - Vec3::X * side * 12.0;
        member.pilot = Some(Box::new(Pilot::new(Destination::Point {
            at,
            within: 0.25,
        })));
        member
    };
    let crowd = |threads| {
        let mut members = Vec::from_iter((0..300).map(member));
        let (world, dt) = (&play.world, 1.0 / 60.0);
        let mut around = Surroundings {
            world,
            clock: play.clock,
            dt,
        };
        let (mut guide, mut least) = (Guide::new(&play.rules, around), f64::MAX);
        for _ in 0..480 {
            around.clock = around.clock.advanced(dt);
            guide.prepare(
                &mut members,
                &play.rules,
                around,
                std::iter::empty(),
                threads,
            );
            step(&mut members, &play.rules, around, Some(&mut guide), threads);
            for near in members.windows(12) {
                let apart = near[1..]
                    .iter()
                    .map(|other| other.motion.feet.distance(near[0].motion.feet));
                least = apart.fold(least, f64::min);
            }
        }
        assert!(least > 0.55, "{least}");
        assert!(members
            .iter()
            .all(|member| member.pilot.as_ref().unwrap().status() == Status::Arrived));
        Vec::from_iter(members.into_iter().map(|member| member.motion))
    };
    assert!(crowd(1) == crowd(2));
}
