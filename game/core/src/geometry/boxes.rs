//! Four turned boxes, tested at once. They fit a curved surface far more closely than upright ones.
//!
//! Only sums, products, quotients and roots are used, lane by lane: every machine rounds those alike.

use crate::math::Vec3;
use parry3d::glamx::{self, Vec4};

/// A vector in each of four lanes.
type Wide = [Vec4; 3];

/// A length that stands in for none, so that it can be divided by.
const TINY: Vec4 = Vec4::splat(1e-12);

#[derive(Clone, Debug, Default)]
pub(super) struct Boxes {
    axes: [Wide; 3],
    /// Along those axes.
    centre: Wide,
    half: Wide,
}

/// A capsule's axis.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub start: glamx::Vec3,
    pub direction: glamx::Vec3,
    pub length: f32,
}

/// A segment in the frame of each box.
pub(super) struct Seen {
    start: Wide,
    direction: Wide,
    length: Vec4,
}

/// How a segment lies to each box.
pub(super) struct Gap {
    /// Never more than the true one.
    pub distance: Vec4,
    /// From the box to the segment, in the box's frame.
    offset: Wide,
}

#[inline(always)]
fn each(part: impl Fn(usize) -> Vec4) -> Wide {
    [part(0), part(1), part(2)]
}

#[inline(always)]
fn dot(one: &Wide, other: &Wide) -> Vec4 {
    one[0] * other[0] + one[1] * other[1] + one[2] * other[2]
}

#[inline(always)]
fn root(squares: Vec4) -> Vec4 {
    squares.map(f32::sqrt)
}

impl Boxes {
    /// `min` and `max` are along the `axes`.
    pub fn set(&mut self, lane: usize, axes: [Vec3; 3], min: glamx::Vec3, max: glamx::Vec3) {
        for (index, axis) in axes.iter().enumerate() {
            self.centre[index][lane] = 0.5 * (min[index] + max[index]);
            self.half[index][lane] = 0.5 * (max[index] - min[index]);
            for part in 0..3 {
                self.axes[index][part][lane] = axis[part] as f32;
            }
        }
    }

    #[inline(always)]
    fn turned(&self, vector: glamx::Vec3) -> Wide {
        let vector = each(|part| Vec4::splat(vector[part]));
        each(|axis| dot(&self.axes[axis], &vector))
    }

    #[inline(always)]
    fn placed(&self, point: glamx::Vec3) -> Wide {
        let turned = self.turned(point);
        each(|axis| turned[axis] - self.centre[axis])
    }

    /// How far each reaches from its centre along a direction in its own frame.
    #[inline(always)]
    fn reach(&self, direction: &Wide) -> Vec4 {
        dot(&self.half, &each(|axis| direction[axis].abs()))
    }

    #[inline(always)]
    pub fn see(&self, segment: &Segment) -> Seen {
        Seen {
            start: self.placed(segment.start),
            direction: self.turned(segment.direction),
            length: Vec4::splat(segment.length),
        }
    }

    /// Goes to and fro between nearest points, and measures along the line that this ends on.
    #[inline(always)]
    pub fn gap(&self, seen: &Seen) -> Gap {
        let ahead = dot(&seen.start, &seen.direction);
        let on_segment = |along: Vec4| {
            let along = (along - ahead).max(Vec4::ZERO).min(seen.length);
            each(|axis| seen.start[axis] + seen.direction[axis] * along)
        };
        let in_box =
            |point: &Wide| each(|axis| point[axis].max(-self.half[axis]).min(self.half[axis]));
        let first = in_box(&on_segment(Vec4::ZERO));
        let near = in_box(&on_segment(dot(&first, &seen.direction)));
        let far = on_segment(dot(&near, &seen.direction));
        let offset = each(|axis| far[axis] - near[axis]);
        let length = root(dot(&offset, &offset)).max(TINY);
        Gap {
            distance: (dot(&offset, &far) - self.reach(&offset)) / length,
            offset,
        }
    }

    /// How far each reaches along a unit `normal`, and how far its gap leads across that.
    #[inline(always)]
    pub fn along_and_across(&self, normal: glamx::Vec3, gap: &Gap) -> (Vec4, Vec4) {
        let normal = self.turned(normal);
        let along = dot(&gap.offset, &normal);
        let across_squared = dot(&gap.offset, &gap.offset) - along * along;
        (
            dot(&self.centre, &normal) + self.reach(&normal),
            root(across_squared.max(Vec4::ZERO)),
        )
    }

    /// The least that a capsule goes along `way` before it touches each: infinite for a miss.
    #[inline(always)]
    pub fn travel(&self, seen: &Seen, radius: f32, way: glamx::Vec3) -> Vec4 {
        let way = self.turned(way);
        let (mut enters, mut leaves) = (Vec4::ZERO, Vec4::INFINITY);
        for (axis, speed) in way.iter().enumerate() {
            let half_axis = seen.direction[axis] * seen.length * 0.5;
            let rate = Vec4::select(speed.abs().cmplt(TINY), TINY, *speed).recip();
            let middle = -(seen.start[axis] + half_axis) * rate;
            let spread = (self.half[axis] + half_axis.abs() + radius) * rate.abs();
            (enters, leaves) = (enters.max(middle - spread), leaves.min(middle + spread));
        }
        // The slabs' corners stand well out from a wide capsule. A plane between the two does not.
        if seen.length.x > 0.0 {
            let Gap { distance, offset } = self.gap(seen);
            let closing = -dot(&offset, &way) / root(dot(&offset, &offset)).max(TINY);
            enters = enters.max((distance - radius) / closing.max(TINY));
        }
        Vec4::select(enters.cmple(leaves), enters, Vec4::INFINITY)
    }

    /// How far an upright box is from each along its axes: negative where they may meet.
    #[inline(always)]
    pub fn clearance(&self, centre: glamx::Vec3, half: glamx::Vec3) -> Vec4 {
        let (centre, half) = (self.placed(centre), each(|part| Vec4::splat(half[part])));
        let [x, y, z] = each(|axis| {
            let reach = dot(&each(|part| self.axes[axis][part].abs()), &half);
            centre[axis].abs() - reach - self.half[axis]
        });
        x.max(y).max(z)
    }
}
