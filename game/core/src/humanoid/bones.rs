//! Which joints make a humanoid.

use super::RestPose;
use crate::math::Vec3;
use strum_macros::IntoStaticStr;

/// The joints that are found or corrected. All others follow from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Bone {
    Hips,
    Chest,
    Head,
    LeftThigh,
    LeftShin,
    LeftFoot,
    RightThigh,
    RightShin,
    RightFoot,
    LeftUpperArm,
    LeftForearm,
    LeftHand,
    RightUpperArm,
    RightForearm,
    RightHand,
}

impl Bone {
    /// The left leg, the right leg, the left arm and the right arm.
    const LIMBS: [[Self; 3]; 4] = [
        [Self::LeftThigh, Self::LeftShin, Self::LeftFoot],
        [Self::RightThigh, Self::RightShin, Self::RightFoot],
        [Self::LeftUpperArm, Self::LeftForearm, Self::LeftHand],
        [Self::RightUpperArm, Self::RightForearm, Self::RightHand],
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        let trunk = [Self::Hips, Self::Chest, Self::Head];
        trunk.into_iter().chain(Self::LIMBS.into_iter().flatten())
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// The joint of each [`Bone`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mapping([Option<usize>; 15]);

impl Mapping {
    pub fn get(&self, bone: Bone) -> Option<usize> {
        self.0[bone as usize]
    }

    pub fn set(&mut self, bone: Bone, joint: Option<usize>) {
        self.0[bone as usize] = joint;
    }

    /// `first` is 0 for the legs and 2 for the arms. The left one comes first.
    pub(super) fn set_pair(&mut self, first: usize, limbs: [[Option<usize>; 3]; 2]) {
        let bones = Bone::LIMBS[first..].iter().flatten();
        for (bone, joint) in bones.zip(limbs.into_iter().flatten()) {
            self.set(*bone, joint);
        }
    }

    /// With left and right exchanged, which makes it face the other way.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        for first in [0, 2] {
            let sides = [first + 1, first].map(|limb| Bone::LIMBS[limb].map(|bone| self.get(bone)));
            self.set_pair(first, sides);
        }
        self
    }
}

/// A body on two legs, as indices of a rig's joints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Humanoid {
    pub hips: usize,
    /// From above the hips up to the chest. It may be empty.
    pub spine: Vec<usize>,
    /// Between the chest and the head.
    pub neck: Vec<usize>,
    pub head: Option<usize>,
    /// The left one, then the right one.
    pub legs: [LimbBones; 2],
    pub arms: Option<[LimbBones; 2]>,
}

/// A leg or an arm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LimbBones {
    /// The collarbone, or a like bone between the hips and a thigh.
    pub girdle: Option<usize>,
    pub upper: usize,
    pub lower: usize,
    /// The foot or the hand. A foot that was an animator's target is not under its shin.
    pub end: Option<usize>,
}

impl LimbBones {
    /// Its three joints, if each is under the one before and the last is more than a finger.
    pub fn chain(&self, rest: &RestPose) -> Option<[usize; 3]> {
        let end = self
            .end
            .filter(|end| rest.is_under(*end, self.lower) && !rest.is_digit(*end))?;
        let is_joined = rest.is_under(self.lower, self.upper);
        is_joined.then_some([self.upper, self.lower, end])
    }

    /// Where the hip, the knee and the ankle are, or their like in an arm.
    pub(super) fn points(&self, rest: &RestPose) -> [Vec3; 3] {
        let end = self.end.map(|end| rest.at(end));
        let end = end.unwrap_or_else(|| rest.far_end(self.lower));
        [rest.at(self.upper), rest.at(self.lower), end]
    }
}

impl Humanoid {
    /// Fails with what is wrong with the mapping. One with no bone of an arm has no arms.
    pub fn of(rest: &RestPose, mapping: &Mapping) -> Result<Self, String> {
        let need = |bone: Bone| {
            let joint = mapping.get(bone);
            joint.ok_or_else(|| format!("`{}` has no bone", bone.name()))
        };
        for (index, bone) in Bone::all().enumerate() {
            let joint = mapping.get(bone);
            let mut earlier = Bone::all().take(index);
            if let Some(twin) = earlier.find(|it| joint.is_some() && mapping.get(*it) == joint) {
                let [one, other] = [twin, bone].map(Bone::name);
                return Err(format!("`{one}` and `{other}` are the same bone"));
            }
        }
        let limb = |index: usize| {
            let [upper, lower, end] = Bone::LIMBS[index];
            let (own, other) = (need(upper)?, need(Bone::LIMBS[index ^ 1][0])?);
            let above = rest.lineage(own).skip(1);
            let above = above.take_while(|joint| !rest.is_under(other, *joint));
            let limb = LimbBones {
                girdle: above.filter(|joint| rest.is_bone(*joint)).last(),
                upper: own,
                lower: need(lower)?,
                end: mapping.get(end),
            };
            let [root, middle, tip] = limb.points(rest);
            let lengths = [root, tip].map(|point| point.distance(middle));
            match lengths.iter().position(|length| !length.is_normal()) {
                Some(at) => Err(format!("`{}` has no length", [upper, lower][at].name())),
                None => Ok(limb),
            }
        };
        let (hips, head) = (need(Bone::Hips)?, mapping.get(Bone::Head));
        let chest = mapping.get(Bone::Chest).unwrap_or(hips);
        let between = |top: usize, bottom: usize| {
            let line = rest.lineage(top).skip(1);
            let line = line.take_while(|joint| *joint != bottom && rest.is_under(*joint, bottom));
            let mut line: Vec<_> = line.filter(|joint| rest.is_bone(*joint)).collect();
            line.reverse();
            line
        };
        let mut spine = between(chest, hips);
        spine.extend(mapping.get(Bone::Chest));
        let mut of_arms = Bone::LIMBS[2..].iter().flatten();
        let has_arms = of_arms.any(|bone| mapping.get(*bone).is_some());
        Ok(Self {
            hips,
            spine,
            neck: head.map_or(Vec::new(), |head| between(head, chest)),
            head,
            legs: [limb(0)?, limb(1)?],
            arms: match has_arms {
                true => Some([limb(2)?, limb(3)?]),
                false => None,
            },
        })
    }

    /// In a rig that stands along +Y.
    pub fn find_upright(rest: &RestPose) -> Option<Self> {
        Self::of(rest, &Mapping::find_upright(rest)?).ok()
    }

    /// The same bones in another rig, given the joint there for each of this one's. None if it lacks one.
    pub fn mapping_in(&self, twins: &[Option<usize>]) -> Option<Mapping> {
        let limbs = self.legs.iter().chain(self.arms.iter().flatten());
        let limbs = limbs.flat_map(|limb| [Some(limb.upper), Some(limb.lower), limb.end]);
        let trunk = [Some(self.hips), self.spine.last().copied(), self.head];
        let mut mapping = Mapping::default();
        for (bone, joint) in Bone::all().zip(trunk.into_iter().chain(limbs)) {
            if let Some(joint) = joint {
                mapping.set(bone, Some(twins[joint]?));
            }
        }
        Some(mapping)
    }

    /// The top of the spine, or the hips of a body with none.
    pub fn chest(&self) -> usize {
        self.spine.last().copied().unwrap_or(self.hips)
    }
}
