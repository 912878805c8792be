//! Maths that gives the same bits on every machine. The platform's own library does not, and nor do
//! the vector functions that call it. `clippy.toml` keeps those out of this crate.

use libm::sincos;
pub use libm::{atan2, cos, exp, sin, tan};
use parry3d::glamx::{DQuat, DVec3};

#[inline]
pub fn sin_cos(angle: f64) -> (f64, f64) {
    sincos(angle)
}

/// A turn about a unit vector, in radians.
#[inline]
pub fn turn_about(axis: DVec3, angle: f64) -> DQuat {
    let (sin, cos) = sincos(0.5 * angle);
    // Adding zero turns -0 into 0.
    DQuat::from_vec4((axis * sin + 0.0).extend(cos))
}

/// A turn about a vector, by as many radians as that is long.
#[inline]
pub fn turn_by(turned: DVec3) -> DQuat {
    match turned.length() {
        0.0 => DQuat::IDENTITY,
        angle => turn_about(turned / angle, angle),
    }
}

/// The shortest turn from one unit vector to another. Where they are all but opposite, it is half a
/// turn about `flip_axis`, which is square to `from`, and then what little is left.
pub fn arc(from: DVec3, to: DVec3, flip_axis: DVec3) -> DQuat {
    let direct =
        |from: DVec3| DQuat::from_vec4(from.cross(to).extend(1.0 + from.dot(to))).normalize();
    if from.dot(to) > -0.999_999 {
        direct(from)
    } else {
        direct(-from) * DQuat::from_vec4(flip_axis.extend(0.0))
    }
}

/// A hash that depends on nothing but its bytes: FNV-1a.
#[derive(Clone, Copy, Debug)]
pub struct Digest(u64);

impl Default for Digest {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Digest {
    #[must_use]
    pub fn with(self, bytes: &[u8]) -> Self {
        let mix =
            |digest: u64, byte: &u8| (digest ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3);
        Self(bytes.iter().fold(self.0, mix))
    }

    pub fn value(self) -> u64 {
        self.0
    }
}
