//! The library's own clips, which `art/neutral_file.py` makes on a neutral humanoid. Only an import
//! reads them, so they are not linked into a game.

use super::{Build, Humanoid, Posture, RestJoint, RestPose};
use crate::math::{Affine, Quat, Vec3};

/// Little-endian 16-bit numbers. That script describes the layout.
const FILE: &[u8] = include_bytes!("built_in.bin");

/// The file's numbers in a metre, a second or a radian, and in the whole of a quaternion's part.
const PER_UNIT: f64 = 10_000.0;
const PER_PART: f64 = 32_767.0;

/// It plays in place. A loop's last posture is its first.
#[derive(Clone, Debug)]
pub struct BuiltInClip {
    pub seconds: f64,
    /// Evenly spaced, from the start to the end.
    pub postures: Vec<Posture>,
}

/// The clip of this name in an imported character, such as `run` or `wall_slide`.
pub fn built_in_clip(name: &str) -> Option<BuiltInClip> {
    let mut file = Reader(FILE);
    let rest = file.rest_pose()?;
    let build = Build::of(&rest, Humanoid::find_upright(&rest)?)?;
    loop {
        let (own, seconds, grip) = (file.name()?, file.unit()?, file.unit()?);
        let frames = (0..file.number()?).map(|_| file.frame(&rest));
        let frames: Vec<_> = frames.collect::<Option<_>>()?;
        if own == name {
            let posture = |places: &Vec<Affine>| Posture {
                grips: Some([grip; 2]),
                ..build.posture(places)
            };
            let postures = frames.iter().map(posture).collect();
            return Some(BuiltInClip { seconds, postures });
        }
    }
}

struct Reader(&'static [u8]);

impl Reader {
    fn number(&mut self) -> Option<i16> {
        let (number, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(i16::from_le_bytes(*number))
    }

    fn unit(&mut self) -> Option<f64> {
        Some(f64::from(self.number()?) / PER_UNIT)
    }

    fn vector(&mut self) -> Option<Vec3> {
        Some(Vec3::new(self.unit()?, self.unit()?, self.unit()?))
    }

    fn name(&mut self) -> Option<&'static str> {
        let length = usize::try_from(self.number()?).ok()?;
        std::str::from_utf8(self.0.split_off(..length)?).ok()
    }

    fn rest_pose(&mut self) -> Option<RestPose> {
        let joints = (0..self.number()?).map(|_| {
            Some(RestJoint {
                name: self.name()?.into(),
                parent: self.number()?.try_into().ok(),
                place: Affine::from_translation(self.vector()?),
            })
        });
        Some(RestPose {
            joints: joints.collect::<Option<_>>()?,
            flesh: Vec::new(),
        })
    }

    /// The place of each joint. The first is the root, and the second the hips.
    fn frame(&mut self, rest: &RestPose) -> Option<Vec<Affine>> {
        let (mut places, hips) = (vec![Affine::IDENTITY], self.vector()?);
        for joint in 1..rest.joints.len() {
            let parent = rest.joints[joint].parent?;
            let offset = if parent == 0 {
                hips
            } else {
                rest.at(joint) - rest.at(parent)
            };
            let parts = self.vector()? * (PER_UNIT / PER_PART);
            let turn = parts.extend((1.0 - parts.length_squared()).max(0.0).sqrt());
            let turn = Quat::from_vec4(turn).normalize();
            places.push(places[parent] * Affine::from_rotation_translation(turn, offset));
        }
        Some(places)
    }
}
