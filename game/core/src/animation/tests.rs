use super::{Inertializer, JointPose};
use crate::{
    math::{Quat, Vec3},
    testing::Dice,
};

/// A joint that swings about a pose.
struct Swing {
    rest: Quat,
    reach: Vec3,
    rate: f64,
}

impl Swing {
    fn random(dice: &mut Dice) -> Self {
        Self {
            rest: Quat::from_scaled_axis(dice.direction() * dice.number(0.0, 0.8)),
            reach: dice.direction() * dice.number(0.7, 1.0),
            rate: dice.number(14.0, 18.0),
        }
    }

    fn at(&self, time: f64) -> JointPose {
        let swung = self.reach * (self.rate * time).sin();
        JointPose {
            position: swung,
            rotation: Quat::from_scaled_axis(swung) * self.rest,
        }
    }

    fn acceleration(&self) -> f64 {
        self.reach.length() * self.rate * self.rate
    }
}

#[test]
fn switches_at_any_moment_at_most_double_the_acceleration_and_end_in_the_new_clip() {
    Dice::each(300, |dice| {
        let dt = [1.0 / 60.0, 1.0 / 240.0][dice.below(2)];
        let clips = [(); 3].map(|()| Swing::random(dice));
        let most = clips.iter().map(Swing::acceleration).fold(0.0, f64::max);
        // The second switch interrupts the first.
        let first = 10 + dice.below(40);
        let switches = [first, first + 1 + dice.below(12)];
        let mut inertializer = Inertializer::default();
        inertializer.add(clips[0].at(0.0));
        let mut shown = Vec::new();
        let steps = switches[1] + (0.47 / dt) as usize;
        for step in 0..=steps {
            if switches.contains(&step) {
                inertializer.switch([true], most, 0.0);
            }
            let clip = &clips[switches.iter().filter(|at| **at <= step).count()];
            inertializer.step([clip.at(step as f64 * dt)].into_iter(), dt);
            shown.extend(inertializer.shown());
        }
        assert_eq!(shown[steps], clips[2].at(steps as f64 * dt));
        for poses in shown.windows(3) {
            let spin = |at: usize| {
                let turn = poses[at + 1].rotation * poses[at].rotation.inverse();
                (if turn.w < 0.0 { -turn } else { turn }).to_scaled_axis() / dt
            };
            let acceleration = (spin(1) - spin(0)).length() / dt;
            assert!(acceleration < 2.0 * most, "{acceleration} against {most}");
        }
    });
}

#[test]
fn after_a_cut_the_new_pose_shows_at_once() {
    Dice::each(10, |dice| {
        let [old, new] = [(); 2].map(|()| Swing::random(dice).at(0.3));
        let mut inertializer = Inertializer::default();
        inertializer.add(old);
        inertializer.step([old].into_iter(), 0.02);
        inertializer.cut();
        inertializer.switch([true], 100.0, 0.0);
        inertializer.step([new].into_iter(), 0.02);
        assert_eq!(inertializer.shown().next(), Some(new));
    });
}
