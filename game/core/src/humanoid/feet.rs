//! The shape of a rig's feet.

use super::{LimbBones, RestPose};
use crate::{
    geometry::Bounds,
    limbs::RIM,
    math::{Quat, Vec3},
};
use std::f64::consts::TAU;

/// A foot's points within this share of the ankle's height from the lowest are its sole.
const SOLE: f64 = 0.3;

/// A rim is fitted to a foot that is rolled in so many ways, by each of these angles in radians.
const WAYS: u32 = 24;
const ROLLS: [f64; 4] = [0.05, 0.3, 0.75, 1.25];

impl RestPose {
    /// The joint that a foot rolls on, in a body that stands along +Y and faces +Z.
    pub fn toes_of(&self, foot: usize) -> Option<usize> {
        let ahead = self.children(foot).filter(|toes| {
            let has_flesh = self.flesh.is_empty() || self.flesh_under(*toes).next().is_some();
            has_flesh && self.at(*toes).z > self.at(foot).z
        });
        ahead.max_by(|a, b| self.at(*a).z.total_cmp(&self.at(*b).z))
    }

    /// The vertices of a leg's foot, in such a body. Some skins give the heel to the shin.
    fn flesh_of_foot(&self, leg: LimbBones) -> Vec<(usize, Vec3)> {
        let foot = leg
            .end
            .filter(|foot| self.flesh_under(*foot).next().is_some());
        let is_of = |foot: usize, (joint, point): (usize, Vec3)| {
            self.is_under(joint, foot)
                || point.y < self.at(foot).y && self.is_under(joint, leg.lower)
        };
        let all = self.flesh.iter().copied();
        all.filter(|it| foot.is_some_and(|foot| is_of(foot, *it)))
            .collect()
    }

    /// The heel, the ball and the tip, in such a body. None for a foot with no vertices.
    pub fn sole_of(&self, leg: LimbBones) -> Option<[Vec3; 3]> {
        let (foot, flesh) = (leg.end?, self.flesh_of_foot(leg));
        flesh.first()?;
        let points = flesh.iter().map(|(_, point)| *point);
        let all = Bounds::of(points.clone());
        let highest = all.min.y + SOLE * (self.at(foot).y - all.min.y).abs();
        let sole = Bounds::of(points.filter(|point| point.y <= highest));
        let toes = self.toes_of(foot).map(|toes| self.at(toes).z);
        let ball = toes.filter(|z| (sole.centre().z..sole.max.z).contains(z));
        let along = [sole.min.z, ball.unwrap_or(sole.max.z), all.max.z];
        Some(along.map(|z| Vec3::new(sole.centre().x, sole.min.y, z)))
    }

    /// The vertices of a foot, each after its joint, that come nearest to having its lowest one
    /// however it is rolled. A foot that needs fewer has the last again.
    pub fn rim_of(&self, leg: LimbBones) -> Option<[(usize, Vec3); RIM]> {
        let flesh = self.flesh_of_foot(leg);
        let ways =
            (0..WAYS).map(|way| Quat::from_rotation_y(TAU * f64::from(way) / f64::from(WAYS)));
        let downs =
            ways.flat_map(|way| ROLLS.map(|roll| way * Quat::from_rotation_x(roll) * Vec3::NEG_Y));
        // Toes bend, so they and the rest of the foot each have their own lowest.
        let toes = self.toes_of(leg.end?);
        let is_toe =
            |vertex: &(usize, Vec3)| toes.is_some_and(|toes| self.is_under(vertex.0, toes));
        let (of_toes, others): (Vec<_>, Vec<_>) = flesh.into_iter().partition(is_toe);
        let lowest = downs.flat_map(|down| {
            [&others, &of_toes].into_iter().filter_map(move |part| {
                let lowest = part
                    .iter()
                    .max_by(|a, b| a.1.dot(down).total_cmp(&b.1.dot(down)));
                Some((down, *lowest?))
            })
        });
        let lowest: Vec<_> = lowest.collect();
        let mut rim = [lowest.first()?.1; RIM];
        for next in 1..RIM {
            let missed = lowest.iter().map(|(down, vertex)| {
                let alike = rim[..next]
                    .iter()
                    .filter(|own| is_toe(own) == is_toe(vertex));
                let gaps = alike.map(|own| (vertex.1 - own.1).dot(*down));
                (gaps.fold(f64::MAX, f64::min), *vertex)
            });
            let worst = missed
                .filter(|(gap, _)| *gap > 0.0)
                .max_by(|a, b| a.0.total_cmp(&b.0));
            rim[next] = worst.map_or(rim[next - 1], |(_, vertex)| vertex);
        }
        Some(rim)
    }
}
