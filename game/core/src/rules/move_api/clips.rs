//! A move and its clip. The move says how far through that it is, so the rules need no animation to run.

use super::Tick;
use crate::{
    math::{horizontal, Vec3},
    rules::{root_motion::sample, MoveClip, SAMPLES},
    tolerance::TOUCH,
};
use std::ops::Range;

fn share_of(value: f64) -> f64 {
    if value > 0.0 {
        value.min(1.0)
    } else {
        0.0
    }
}

impl Tick<'_> {
    fn clip(&self) -> Option<&MoveClip> {
        let mut clips = self.clips?.moves.iter();
        clips
            .find(|(id, _)| *id == self.asking)
            .map(|(_, clip)| clip)
    }

    /// The length of the move's [`CLIP`](super::Move::CLIP), in seconds, if the character has that.
    pub fn clip_seconds(&self) -> Option<f64> {
        Some(self.clip()?.seconds)
    }

    /// Where that clip's own root motion ends from here, going the way that the body faces.
    pub fn clip_travel(&self) -> Option<Vec3> {
        let clip = self.clip()?;
        Some((self.facing() * clip.covered[SAMPLES]).with_y(clip.risen[SAMPLES]))
    }

    /// Shows the move's clip at a share of its length, for this tick. Otherwise it plays in a loop.
    pub fn show_progress(&mut self, share: f64) {
        self.raw.motion.moves.progress = Some((self.asking, share_of(share)));
    }

    /// The velocity that the clip's root motion has over the range `tick`, scaled and turned so
    /// that the body has travelled the vector `left` when the clip reaches `until`. Both `tick` and
    /// `until` are shares of the clip's length, from 0 to 1. If there is no clip, or it travels no
    /// further, the speed is constant.
    pub fn root_motion(&self, tick: Range<f64>, until: f64, left: Vec3) -> Vec3 {
        let (from, until) = (share_of(tick.start), share_of(until));
        let to = share_of(tick.end).min(until);
        if from >= to {
            return Vec3::ZERO;
        }
        let part = |table: fn(&MoveClip) -> &[f64; SAMPLES + 1]| {
            let by_clip = self.clip().map(table).and_then(|table| {
                let [from, to, until] = [from, to, until].map(|share| sample(table, share));
                ((until - from).abs() > TOUCH)
                    .then(|| ((to - from) / (until - from)).clamp(-1.0, 1.0))
            });
            by_clip.unwrap_or((to - from) / (until - from)) / self.dt()
        };
        (horizontal(left) * part(|clip| &clip.covered)).with_y(left.y * part(|clip| &clip.risen))
    }
}
