//! Root motion as tables. The walk cycle's phase is part of a character's state and sets the
//! clips' time, so the rules need no animation to run.

/// How many stretches a cycle is measured in.
pub const SAMPLES: usize = 64;

/// The `Input Magnitude` at which the walk clip plays alone.
const WALK: f64 = 0.5;

#[derive(Clone, Debug)]
pub struct RootMotion {
    pub walk: ClipCycle,
    pub run: ClipCycle,
}

/// One cycle of one clip.
#[derive(Clone, Debug)]
pub struct ClipCycle {
    pub seconds: f64,
    /// Metres covered at each sample, where the clip has root motion.
    pub covered: Option<[f64; SAMPLES + 1]>,
}

impl RootMotion {
    /// The run's mean speed, in metres a second, if the clips move the body.
    pub fn run_speed(&self) -> Option<f64> {
        self.walk.covered.as_ref()?;
        Some(self.run.covered.as_ref()?[SAMPLES] / self.run.seconds)
    }

    /// Moves the phase on, and returns the distance that the blended clips cover if they cover any.
    pub fn advance(&self, phase: &mut f64, magnitude: f64, dt: f64) -> Option<f64> {
        let running = ((magnitude - WALK) / (1.0 - WALK)).max(0.0);
        let blend = |walk: f64, run: f64| walk + (run - walk) * running;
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
