//! Root motion as tables. The walk cycle's phase is part of a character's state and sets the
//! clips' time, so the rules need no animation to run.

use super::MoveId;

/// How many stretches a cycle is measured in.
pub const SAMPLES: usize = 64;

/// The `Input Magnitude` at which the walk clip plays alone.
const WALK: f64 = 0.5;

#[derive(Clone, Debug)]
pub struct RootMotion {
    pub walk: ClipCycle,
    pub run: ClipCycle,
    pub moves: Vec<(MoveId, MoveClip)>,
}

/// The root motion of a move's clip.
#[derive(Clone, Debug)]
pub struct MoveClip {
    pub seconds: f64,
    /// Metres along its travel, and upward, at each sample.
    pub covered: [f64; SAMPLES + 1],
    pub risen: [f64; SAMPLES + 1],
}

/// A table's value at a share of its length.
pub(super) fn sample(table: &[f64; SAMPLES + 1], share: f64) -> f64 {
    let place = share * SAMPLES as f64;
    let index = (place as usize).min(SAMPLES - 1);
    table[index] + (table[index + 1] - table[index]) * (place - index as f64)
}

/// One cycle of one clip.
#[derive(Clone, Debug)]
pub struct ClipCycle {
    pub seconds: f64,
    /// Metres covered at each sample, where the clip has root motion.
    pub covered: Option<[f64; SAMPLES + 1]>,
    /// Metres that its feet step in a cycle, where that is known.
    pub stride: Option<f64>,
}

impl RootMotion {
    /// The run's mean speed, in metres a second, if the clips move the body.
    pub fn run_speed(&self) -> Option<f64> {
        self.walk.covered.as_ref()?;
        Some(self.run.covered.as_ref()?[SAMPLES] / self.run.seconds)
    }

    /// Moves the phase on, and returns the distance that the blended clips cover if they cover any.
    pub fn advance(&self, phase: &mut f64, magnitude: f64, dt: f64) -> Option<f64> {
        let blend = |walk, run| blend(walk, run, magnitude);
        let from = *phase;
        let to = if magnitude > 0.0 {
            from + dt / blend(self.walk.seconds, self.run.seconds)
        } else {
            from
        };
        *phase = to.fract();
        let covered = |cycle: &ClipCycle| Some(cycle.covered_at(to)? - cycle.covered_at(from)?);
        Some(blend(covered(&self.walk)?, covered(&self.run)?) * (magnitude / WALK).min(1.0))
    }

    /// Moves the phase on so that the feet step a `distance` which the clips did not choose.
    pub fn keep_pace(&self, phase: &mut f64, magnitude: f64, distance: f64, dt: f64) {
        match self.stride(magnitude).filter(|_| magnitude > 0.0) {
            // Below a walk, the steps are shortened by the blend with standing.
            Some(stride) => {
                *phase = (*phase + distance / (stride * (magnitude / WALK).min(1.0))).fract();
            }
            None => _ = self.advance(phase, magnitude, dt),
        }
    }

    /// Metres that the blend of walk and run steps in a cycle.
    pub fn stride(&self, magnitude: f64) -> Option<f64> {
        let walk = self.walk.stride.or(self.run.stride)?;
        Some(blend(walk, self.run.stride.unwrap_or(walk), magnitude))
    }
}

fn blend(walk: f64, run: f64, magnitude: f64) -> f64 {
    walk + (run - walk) * ((magnitude - WALK) / (1.0 - WALK)).max(0.0)
}

impl ClipCycle {
    fn covered_at(&self, phase: f64) -> Option<f64> {
        let covered = self.covered.as_ref()?;
        let place = phase.fract() * SAMPLES as f64;
        let index = (place as usize).min(SAMPLES - 1);
        Some(
            phase.floor() * covered[SAMPLES]
                + covered[index]
                + (covered[index + 1] - covered[index]) * (place - index as f64),
        )
    }
}
