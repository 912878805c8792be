//! A crowd is the same on any number of threads.

use crate::{files_in, read_table, trial_of};
use surefoot_core::{
    crowd::{step, Member},
    math::Vec3,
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
