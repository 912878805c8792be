//! Whether a runner can cross a stretch of track, from the arithmetic of its jump.
//!
//! The stretch is cut into columns. Working back from the end, a floor in a column is safe if the
//! runner can run on to a safe floor, or if a jump lands on one from anywhere in the next
//! [`Demand::window`]. A touch of anything but a floor counts as a failure, so the answer errs
//! only toward "no".

use super::outline::{merge, Outline, Solidity, LEVEL};
use surefoot_core::{
    math::Vec2,
    rules::{Mover, Rules},
};

/// The width of a column, in metres.
const COLUMN: f64 = 0.1;
/// The room left under a ceiling and around a hazard, in metres.
const CLEARANCE: f64 = 0.1;
/// Rise over run of the steepest ground that the track counts on: a little over 45 degrees.
const STEEPEST: f64 = 1.02;
/// The most that walkable ground rises or drops from one column to the next.
const GRADE: f64 = COLUMN * STEEPEST + LEVEL;
/// Nobody is asked to press jump twice in less time, in seconds.
const QUICKEST_REPEAT: f64 = 0.12;

/// The runner's settings, but for its speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ability {
    pub size: Vec2,
    jump_speed: f64,
    gravity: f64,
    max_fall_speed: f64,
    max_jumps: u32,
    /// Rise over run of the steepest ground that it is sure to stand on.
    steepest: f64,
    /// The height, from the start's, at which the run is over.
    lowest: f64,
}

/// What a stretch may ask of the player.
#[derive(Clone, Copy, Debug)]
pub(super) struct Demand {
    pub speed: f64,
    /// The least time in which each press of jump works, in seconds.
    pub window: f64,
    pub double_jumps: bool,
}

impl Ability {
    /// There is none for a character that is no runner.
    pub fn of(rules: &Rules) -> Option<Self> {
        let Mover::Runner(runner) = rules.mover else {
            return None;
        };
        let slope_limit = rules.footing.least_normal_y.acos();
        Some(Self {
            size: Vec2::new(2.0 * rules.hull.radius, rules.hull.height),
            jump_speed: runner.arc.speed,
            gravity: runner.arc.gravity,
            max_fall_speed: runner.arc.max_fall_speed,
            max_jumps: runner.max_jumps,
            steepest: (slope_limit - 1_f64.to_radians())
                .tan()
                .clamp(1e-6, STEEPEST),
            lowest: CLEARANCE - runner.fall_limit,
        })
    }

    pub fn jump_height(&self) -> f64 {
        if self.max_jumps == 0 {
            0.0
        } else {
            self.jump_speed.powi(2) / (2.0 * self.gravity)
        }
    }

    /// How long one jump takes to come down on a floor `rise` higher.
    pub fn air_time(&self, rise: f64) -> f64 {
        let fall = |height: f64| (2.0 * height.max(0.0) / self.gravity).sqrt();
        fall(self.jump_height()) + fall(self.jump_height() - rise)
    }

    /// The height gained `time` after leaving at `speed`.
    fn gain(&self, speed: f64, time: f64) -> f64 {
        let free = time.min((speed + self.max_fall_speed) / self.gravity);
        speed * free - 0.5 * self.gravity * free * free - self.max_fall_speed * (time - free)
    }
}

/// What the runner's box overlaps at one place along the track.
#[derive(Clone, Default)]
struct Column {
    solids: Vec<(f64, f64)>,
    avoided: Vec<(f64, f64)>,
    /// The lips that the box's front has reached since the column before.
    lips: Vec<f64>,
    floors: Vec<Floor>,
}

#[derive(Clone, Copy)]
struct Floor {
    height: f64,
    is_safe: bool,
    /// From how many columns in a row, starting here, a single and a double jump end safely.
    takeoffs: [usize; 2],
}

impl Floor {
    /// One that is not known to be safe.
    fn at(height: f64) -> Self {
        Self {
            height,
            is_safe: false,
            takeoffs: [0; 2],
        }
    }
}

struct Stretch<'a> {
    columns: Vec<Column>,
    ability: &'a Ability,
    demand: Demand,
}

/// For a runner on the ground at `from`, a place near `exit` that it can be sure to run through,
/// with a window's run of clear ground left. Each piece comes with the offset it is laid at.
pub(super) fn cross(
    pieces: &[(&Outline, Vec2)],
    from: Vec2,
    exit: Vec2,
    ability: &Ability,
    demand: Demand,
) -> Option<Vec2> {
    let column_at = |x: f64| ((x - from.x) / COLUMN) as usize;
    let (rest, last) = (
        column_at(exit.x - run_up(ability, demand)),
        column_at(exit.x),
    );
    if rest == 0 {
        return None;
    }
    let columns = poller(pieces, from.x, last + 1, ability);
    let mut stretch = Stretch {
        columns,
        ability,
        demand,
    };

    let runs_out = |floor: &usize| {
        let end = (rest..last).try_fold(*floor, |floor, column| stretch.run(column, floor));
        end.is_some_and(|floor| (stretch.columns[last].floors[floor].height - exit.y).abs() < GRADE)
    };
    let goal = (0..stretch.columns[rest].floors.len()).find(runs_out)?;
    stretch.columns[rest].floors[goal].is_safe = true;
    for column in (0..rest).rev() {
        for floor in 0..stretch.columns[column].floors.len() {
            stretch.columns[column].floors[floor] = stretch.judge(column, floor);
        }
    }
    let mut starts = stretch.columns[0].floors.iter();
    let is_crossed = starts.any(|floor| floor.is_safe && (floor.height - from.y).abs() < GRADE);
    is_crossed.then(|| {
        Vec2::new(
            from.x + rest as f64 * COLUMN,
            stretch.columns[rest].floors[goal].height,
        )
    })
}

/// The ground that a piece leaves clear at its end, for the jump to the next one.
pub(super) fn run_up(ability: &Ability, demand: Demand) -> f64 {
    (demand.window * demand.speed).max(ability.size.x / 2.0 + 2.0 * CLEARANCE)
}

fn poller(pieces: &[(&Outline, Vec2)], start: f64, count: usize, ability: &Ability) -> Vec<Column> {
    let mut columns = vec![Column::default(); count];
    let half_width = ability.size.x / 2.0;
    let first_at = |x: f64| ((x - start) / COLUMN).ceil();
    for &(outline, offset) in pieces {
        for block in &outline.blocks {
            let surface = if block.slope > ability.steepest {
                Solidity::Avoided
            } else {
                block.surface
            };
            let is_avoided = surface == Solidity::Avoided;
            let half = half_width + if is_avoided { CLEARANCE } else { 0.0 };
            let first = first_at(block.min.x + offset.x - half) as usize;
            for (index, column) in columns.iter_mut().enumerate().skip(first) {
                let x = start + index as f64 * COLUMN - offset.x;
                if x - half > block.max.x {
                    break;
                }
                let Some((low, high)) = block.span(x - half, x + half) else {
                    continue;
                };
                let (low, high) = (low + offset.y, high + offset.y);
                match surface {
                    Solidity::Solid => column.solids.push((low, high)),
                    Solidity::Avoided => column.avoided.push((low, high + CLEARANCE)),
                    Solidity::OneWay => column.floors.push(Floor::at(high)),
                }
            }
        }
        for lip in outline.lips.iter().map(|lip| lip + offset) {
            if let Some(column) = columns.get_mut(first_at(lip.x - half_width) as usize) {
                column.lips.push(lip.y);
            }
        }
    }
    for column in &mut columns {
        merge(&mut column.solids);
        let tops = column.solids.iter().map(|&(_, top)| Floor::at(top));
        column.floors.extend(tops);
        column.floors.sort_by(|a, b| b.height.total_cmp(&a.height));
    }
    columns
}

impl Column {
    /// Whether there is room for the box, `height` tall, while its feet go from `low` to `high`.
    fn is_clear(&self, low: f64, high: f64, height: f64) -> bool {
        let is_apart =
            |&(bottom, top): &(f64, f64)| top <= low + LEVEL || bottom >= high + height + CLEARANCE;
        self.solids.iter().all(is_apart) && self.avoided.iter().all(is_apart)
    }

    /// The highest floor that feet coming in at `feet` meet, if they get as low as `low`.
    fn floor_met(&self, feet: f64, low: f64) -> Option<usize> {
        let is_reached = |floor: &Floor| {
            let is_slope = floor.height <= feet + GRADE
                && self.solids.iter().any(|&(_, top)| top == floor.height)
                && !self
                    .lips
                    .iter()
                    .any(|&lip| lip > feet + LEVEL && lip <= floor.height + LEVEL);
            floor.height >= low && (floor.height <= feet + LEVEL || is_slope)
        };
        self.floors.iter().position(is_reached)
    }
}

impl Stretch<'_> {
    /// The floor that running on leads to in the next column.
    fn run(&self, column: usize, floor: usize) -> Option<usize> {
        let feet = self.columns[column].floors[floor].height;
        let next = &self.columns[column + 1];
        let floor = next.floor_met(feet, feet - GRADE)?;
        let height = next.floors[floor].height;
        (height > self.ability.lowest
            && next.is_clear(height, height.max(feet), self.ability.size.y))
        .then_some(floor)
    }

    fn judge(&self, column: usize, floor: usize) -> Floor {
        let (ability, demand) = (self.ability, self.demand);
        let height = self.columns[column].floors[floor].height;
        if height <= ability.lowest
            || !self.columns[column].is_clear(height, height, ability.size.y)
        {
            return Floor::at(height);
        }
        let next = self
            .run(column, floor)
            .map(|floor| self.columns[column + 1].floors[floor]);
        let jump = |time: f64| ability.gain(ability.jump_speed, time);
        let single = ability.max_jumps >= 1 && self.lands(column, |time| height + jump(time));
        let earliest =
            (ability.jump_speed / ability.gravity - demand.window / 2.0).max(QUICKEST_REPEAT);
        let double = demand.double_jumps
            && ability.max_jumps >= 2
            && [0.0, 0.5, 1.0].iter().all(|share| {
                let second = earliest + share * demand.window;
                self.lands(column, |time| {
                    height + jump(time.min(second)) + jump((time - second).max(0.0))
                })
            });
        let works = [single, double];
        let takeoffs = [0, 1].map(|kind| {
            if works[kind] {
                1 + next.map_or(0, |next| next.takeoffs[kind])
            } else {
                0
            }
        });

        // One column at each end of the window pays for cutting the track into columns.
        let needed = (demand.window * demand.speed / COLUMN).ceil() as usize + 2;
        let drops = || {
            self.columns[column + 1].is_clear(height, height, ability.size.y)
                && self.lands(column + 1, |time| height + ability.gain(0.0, time))
        };
        let is_safe = takeoffs.iter().any(|&count| count >= needed)
            || next.map_or_else(drops, |next| next.is_safe);
        Floor {
            height,
            is_safe,
            takeoffs,
        }
    }

    /// Whether a flight from `start`, with its height at each time, ends on a safe floor.
    fn lands(&self, start: usize, height_at: impl Fn(f64) -> f64) -> bool {
        let (ability, step) = (self.ability, COLUMN / self.demand.speed);
        // How far the arc can rise above the straight line between two columns.
        let bulge = ability.gravity * step * step / 8.0;
        let mut feet = height_at(0.0);
        for (index, pair) in self.columns[start..].windows(2).enumerate() {
            let next = height_at((index + 1) as f64 * step);
            let high = feet.max(next) + bulge;
            let landing = pair[1]
                .floor_met(feet, next)
                .map(|floor| pair[1].floors[floor]);
            let low = landing.map_or(feet.min(next), |floor| floor.height);
            let is_clear = pair[0].is_clear(
                low.max(if landing.is_some() { feet } else { low }),
                high,
                ability.size.y,
            ) && pair[1].is_clear(low, high, ability.size.y);
            if !is_clear || low <= ability.lowest {
                return false;
            }
            if let Some(floor) = landing {
                return next < feet && floor.is_safe;
            }
            feet = next;
        }
        false
    }
}
