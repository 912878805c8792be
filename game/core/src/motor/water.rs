//! How deep the body is in water.

use super::Motor;
use crate::{
    geometry::{Bounds, Hull},
    math::Vec3,
    tolerance::{RAY_RADIUS, WATER_JOINT},
};

impl Motor<'_> {
    /// How far the water's surface is over the feet. Boxes that lie on each other are followed up to
    /// twice `height`. Water counts up to `reach` beside the body's axis.
    #[inline]
    pub fn water_depth(&mut self, height: f64, reach: f64) -> Option<f64> {
        let feet = self.feet;
        let mut level = self.top_of_water(feet.y, feet.y + 0.5 * self.hull.height, reach)?;
        while level < feet.y + 2.0 * height {
            match self.top_of_water(level, level + WATER_JOINT, reach) {
                Some(higher) => level = higher,
                None => break,
            }
        }
        Some(level - feet.y)
    }

    /// The highest top, over `low`, of the water that the body's axis is in between two heights.
    #[inline]
    fn top_of_water(&mut self, low: f64, high: f64, reach: f64) -> Option<f64> {
        let (feet, tip) = (self.feet, Hull::round(RAY_RADIUS, self.hull.is_2d));
        let axis = Bounds::of([feet.with_y(low), feet.with_y(high)]).grown(WATER_JOINT + reach);
        let (mut top, has_fields) = (None, self.world.has_fields());
        self.sensors_in(&axis, |part| {
            let Bounds { min, mut max } = part.bounds;
            // Round a planet no surface is level everywhere, so it is sought over the body.
            if has_fields && part.marks.water {
                let surface = tip.cast(feet.with_y(max.y), Vec3::NEG_Y, max.y - min.y, &part.shape);
                max.y -= surface.map_or(0.0, |(distance, _)| distance);
            }
            if part.marks.water && max.y > top.unwrap_or(low) && min.y < high + WATER_JOINT {
                let nearest: Vec3 = feet.with_y(high.min(max.y - WATER_JOINT).max(min.y));
                if tip.separation(nearest, &part.shape).distance < WATER_JOINT + reach {
                    top = Some(max.y);
                }
            }
        });
        top
    }
}
