//! A first look from an edge in 3D. It sees what lies beyond, and tries ever harder ways over only
//! while some of that has not been landed on.

use super::{
    flights::Flight, ground::COST_OF_A_LATE_JUMP, steering::forward_of, Run, Scout, Steer, Walk,
    WalkEnd,
};
use crate::{
    geometry::{Bounds, Hull},
    math::Vec3,
    rules::{Intent, MoveKind},
};
use smallvec::SmallVec;

/// Ground this far under an edge, in metres, is still seen.
const DEEPEST_SEEN: f64 = 40.0;

/// Ground beyond an edge with no step in it: from and to which distance, and between which heights.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    along: [f64; 2],
    heights: [f64; 2],
}

/// One way over an edge.
#[derive(Clone, Copy)]
enum Try {
    Jump,
    LateJump,
    Action,
}

impl Scout<'_, '_> {
    /// `at` is where `walk` from `start` has come to a brink, which `stick` takes it over.
    pub(super) fn try_edge(&mut self, start: &Run, walk: Walk, mut at: Run, stick: Intent) {
        self.player.mark_take_off(&mut at);
        let (edge, way) = (at.feet(), forward_of(stick));
        let (mut stretches, has_more_to_find) = self.look_out(&at, way);
        self.landings.clear();
        let lowest = stretches
            .iter()
            .map(|stretch| stretch.heights[0])
            .fold(edge.y, f64::min);
        let hopeless_under = if has_more_to_find {
            f64::MIN
        } else {
            lowest - 2.0 * self.player.rules.hull.height
        };
        // One fall is followed to its end, to learn whether that is a death.
        self.hopeless_under = if self.found.has_died {
            hopeless_under
        } else {
            f64::MIN
        };
        self.fly_once(at.clone(), Steer::Hold(stick), 0);
        self.hopeless_under = hopeless_under;

        let mut run_ups: SmallVec<[_; 3]> = SmallVec::from_elem((at, stick), 1);
        let tries = [
            (Try::Jump, 0),
            (Try::Jump, 1),
            (Try::LateJump, 1),
            (Try::Action, 1),
        ];
        'tries: for (index, (kind, changes)) in tries.into_iter().enumerate() {
            for run_up in 0.. {
                let cell = self.player.scale.cell;
                stretches.retain(|stretch| {
                    !self.landings.iter().any(|(feet, is_ground)| {
                        stretch.has((*feet - edge).dot(way), is_ground.then_some(feet.y), cell)
                    })
                });
                if stretches.is_empty() && (!has_more_to_find || index > 2) {
                    break 'tries;
                }
                if (index, run_up) == (0, 1) {
                    let plain = run_ups[0].0.motion.velocity.length();
                    run_ups.extend(self.run_ups_with_buttons(start, walk, plain));
                }
                let Some((run, stick)) = run_ups.get(run_up).cloned() else {
                    break;
                };
                let jump = Steer::Hold(stick).pressing("jump");
                match kind {
                    Try::Jump if changes > 0 && !self.has_air_moves() => {}
                    Try::Jump => self.fly_once(run, jump, changes),
                    Try::LateJump => {
                        if let Some(late) = self.player.run_past_edge(&run, stick) {
                            self.fly_once(
                                Run {
                                    penalty: COST_OF_A_LATE_JUMP,
                                    ..late
                                },
                                jump,
                                changes,
                            );
                        }
                    }
                    Try::Action if run_up > 0 || !self.has_air_moves() => {}
                    Try::Action => {
                        self.try_actions(&run, stick);
                        self.fly_once(run, Steer::Hold(stick), changes);
                    }
                }
            }
        }
        self.hopeless_under = f64::MIN;
    }

    pub(super) fn has_air_moves(&self) -> bool {
        self.player
            .rules
            .moves
            .infos()
            .any(|info| info.kind == MoveKind::TakesOver)
            || self
                .actions
                .iter()
                .any(|button| !self.modifiers.contains(button))
    }

    pub(super) fn fly_once(&mut self, run: Run, steer: Steer, changes: u8) {
        self.flights.push_back(Flight {
            changes,
            ..self.flight(run, steer)
        });
        self.fly_all();
    }

    /// The same run-up with each button that does not make it slower than `speed`.
    fn run_ups_with_buttons(
        &mut self,
        start: &Run,
        walk: Walk,
        speed: f64,
    ) -> SmallVec<[(Run, Intent); 2]> {
        let buttons = self
            .modifiers
            .clone()
            .into_iter()
            .map(|button| Intent::default().with_button(button, true));
        let run_ups = buttons.filter_map(|buttons| {
            let mut run = start.clone();
            let WalkEnd::Brink(stick) = self.player.walk(&mut run, Walk { buttons, ..walk }) else {
                return None;
            };
            self.player.mark_take_off(&mut run);
            (run.motion.velocity.length() >= 0.9 * speed).then_some((run, stick))
        });
        run_ups.collect()
    }

    /// The ground along `way`, and whether there is a sensor or a platform too.
    fn look_out(&mut self, run: &Run, way: Vec3) -> (SmallVec<[Stretch; 4]>, bool) {
        let (scale, hull, feet) = (self.player.scale, self.player.rules.hull, run.feet());
        let (ball, least_rise) = (Hull::round(hull.radius, false), self.least_rise());
        let (mut stretches, mut has_more) = (SmallVec::<[Stretch; 4]>::new(), false);
        for cells in 1..=(1.5 * scale.range / scale.cell).min(100.0) as u32 {
            let along = f64::from(cells) * scale.cell;
            let above = feet + way * along + Vec3::Y * scale.reach;
            let air =
                Bounds::of([above, above.with_y(feet.y - hull.height)]).grown(0.5 * scale.cell);
            has_more |= self
                .platforms
                .iter()
                .any(|platform| platform.envelope.meets(&air));
            let hit = self.player.ask(run.clock, |motor| {
                let hit = motor.cast(ball, above, Vec3::NEG_Y, scale.reach + DEEPEST_SEEN);
                // What is on the ground is walked into.
                let ground = hit.map_or(f64::MIN, |hit| hit.point.y + hull.height);
                motor.sensors_in(&air, |part| {
                    has_more |=
                        !part.marks.hazard && !part.marks.water && part.bounds.min.y > ground
                });
                hit
            });
            let Some(height) = hit.map(|hit| above.y - hit.distance) else {
                continue;
            };
            match stretches.last_mut() {
                Some(last)
                    if along - last.along[1] < 1.5 * scale.cell
                        && (last.heights[0] - least_rise..last.heights[1] + least_rise)
                            .contains(&height) =>
                {
                    *last = Stretch {
                        along: [last.along[0], along],
                        heights: [last.heights[0].min(height), last.heights[1].max(height)],
                    };
                }
                _ => stretches.push(Stretch {
                    along: [along; 2],
                    heights: [height; 2],
                }),
            }
        }
        (stretches, has_more)
    }
}

impl Stretch {
    /// Whether a landing this far along is on it. One with no height is on a hold, or in water.
    fn has(&self, along: f64, height: Option<f64>, cell: f64) -> bool {
        (self.along[0] - cell..self.along[1] + cell).contains(&along)
            && height.is_none_or(|height| {
                (self.heights[0] - 0.5 * cell..self.heights[1] + 0.5 * cell).contains(&height)
            })
    }
}
