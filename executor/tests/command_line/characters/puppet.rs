//! A figure of boxes, 1.8 m high, whose planted feet move at exactly a known speed.

use fyrox::core::algebra::{UnitQuaternion, Vector3};
use std::f32::consts::{PI, TAU};

pub type Vec3 = Vector3<f32>;

/// The share of a cycle for which a foot is planted.
const STANCE: f32 = 0.6;

#[derive(Clone)]
pub struct Bone {
    pub name: String,
    pub parent: Option<usize>,
    /// From its parent, in the model's axes.
    pub position: Vec3,
    /// Its own axes, in the model's. Only a glTF file with no clips has them.
    pub axes: UnitQuaternion<f32>,
    /// Half the size of its box. A control bone has none.
    pub half: Option<Vec3>,
    /// For a foot, how far into the cycle it is.
    pub step: Option<f32>,
}

#[derive(Clone)]
pub struct Clip {
    pub name: &'static str,
    pub seconds: f32,
    /// Metres in a cycle.
    pub stride: f32,
    pub cycles: f32,
    /// Where in a cycle it starts.
    pub phase: f32,
    /// The hips go forward with the steps.
    pub travels: bool,
    /// How high the hips rise in its middle third, in metres.
    pub leap: f32,
}

pub fn clip(name: &'static str, seconds: f32, stride: f32) -> Clip {
    Clip {
        name,
        seconds,
        stride,
        cycles: 1.0,
        phase: 0.0,
        travels: false,
        leap: 0.0,
    }
}

#[derive(Clone)]
pub struct Puppet {
    /// The hips are first.
    pub bones: Vec<Bone>,
    pub clips: Vec<Clip>,
    /// The file's units in a metre.
    pub unit: f32,
    /// Of the node that holds the hips.
    pub turn: UnitQuaternion<f32>,
}

impl Puppet {
    pub fn new(clips: impl Into<Vec<Clip>>) -> Self {
        let mut puppet = Self {
            bones: Vec::new(),
            clips: clips.into(),
            unit: 1.0,
            turn: UnitQuaternion::identity(),
        };
        puppet.add("Hips", None, [0.0, 1.1, 0.0], Some([0.2, 0.35, 0.15]), None);
        puppet.add(
            "Head",
            Some(0),
            [0.0, 0.55, 0.0],
            Some([0.12, 0.15, 0.12]),
            None,
        );
        puppet.add(
            "LeftFoot",
            Some(0),
            [0.15, -1.05, 0.0],
            Some([0.06, 0.05, 0.12]),
            Some(0.0),
        );
        puppet.add(
            "RightFoot",
            Some(0),
            [-0.15, -1.05, 0.0],
            Some([0.06, 0.05, 0.12]),
            Some(0.5),
        );
        puppet
    }

    pub fn with_idle_and_run() -> Self {
        Self::new([clip("Idle", 2.0, 0.0), clip("Run", 0.8, 2.4)])
    }

    pub fn add(
        &mut self,
        name: &str,
        parent: Option<usize>,
        position: [f32; 3],
        half: Option<[f32; 3]>,
        step: Option<f32>,
    ) {
        self.bones.push(Bone {
            name: name.into(),
            parent,
            position: position.into(),
            axes: UnitQuaternion::identity(),
            half: half.map(Vec3::from),
            step,
        });
    }

    /// A bone's times and places through a clip, at 30 frames a second, in the file's units.
    pub fn keys(&self, clip: &Clip, index: usize) -> Vec<(f32, Vec3)> {
        let (bone, frames) = (&self.bones[index], (clip.seconds * 30.0).round());
        let key = |frame: usize| {
            let share = frame as f32 / frames;
            let mut place = bone.position;
            if index == 0 {
                place.z += f32::from(clip.travels) * clip.stride * clip.cycles * share;
                place.y += clip.leap * (PI * (3.0 * share - 1.0).clamp(0.0, 1.0)).sin();
            } else if let Some(step) = bone.step.filter(|_| clip.stride > 0.0) {
                let phase = (share * clip.cycles + clip.phase + step).fract();
                let swing = ((phase - STANCE) / (1.0 - STANCE)).max(0.0);
                place.z += clip.stride * (0.5 * STANCE - phase + swing);
                place.y += 0.25 * (PI * swing).sin();
            } else if bone.step.is_none() {
                place.x += 0.02 * (TAU * share).sin();
            }
            (frame as f32 / 30.0, place * self.unit)
        };
        (0..=frames as usize).map(key).collect()
    }
}

pub const SIDES: [[usize; 4]; 6] = [
    [0, 4, 6, 2],
    [1, 3, 7, 5],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 2, 3, 1],
    [4, 5, 7, 6],
];

pub fn corners(half: Vec3) -> [Vec3; 8] {
    std::array::from_fn(|bits| Vec3::from_fn(|axis, _| half[axis] * [-1.0, 1.0][bits >> axis & 1]))
}
