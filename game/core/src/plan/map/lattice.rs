//! The points at which ground is sampled: a square grid for each up, and a cube-sphere round a planet.

use crate::{
    math::Vec3,
    plan::simulator::Simulator,
    portable::{atan2, tan, Digest},
    tilt::Tilt,
    world::{Field, Mobility, Solid},
};
use std::f64::consts::FRAC_PI_2;

/// Each shell of a planet's lattice is this many times as wide as the one inside it.
const SHELL: f64 = 1.4;
/// A cell's height, as a share of its width.
const FLATNESS: f64 = 0.6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    /// Tells it from every other. That of the scene's own up is zero.
    pub id: u32,
    pub tilt: Tilt,
    pub cell: f64,
    pub shell: Option<Shell>,
    is_2d: bool,
}

/// One of six sides of a planet, at about one distance from its centre.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shell {
    centre: Vec3,
    pub radius: f64,
    /// The angle of a cell.
    step: f64,
}

impl Lattice {
    /// For a body that is at a point while all platforms are at the starts of their paths.
    #[inline]
    pub fn of(simulator: &Simulator, feet: Vec3, tilt: Tilt) -> Self {
        let (world, rules) = (simulator.world, simulator.rules);
        let level = Self {
            id: 0,
            tilt: Tilt::NONE,
            cell: simulator.scale.cell,
            shell: None,
            is_2d: simulator.is_2d(),
        };
        if tilt.is_none() && rules.up.y == 1.0 && !world.has_fields() {
            return level;
        }
        let at_start = |solid: &Solid| match &solid.mobility {
            Mobility::OnPath(path) if path.repeat_time() > 0.0 => path.start * solid.pose,
            _ => solid.pose_at(0.0),
        };
        let middle = feet + tilt.up() * (0.5 * rules.hull.height);
        let field = world.field_at(middle, &rules.filter, at_start);
        let up = field
            .and_then(|field| field.up_at(feet))
            .unwrap_or(rules.up);
        match field {
            // A platform has carried it into another gravity, or it holds on to something.
            _ if up.dot(tilt.up()) < 0.9 => level.under((4.0 * tilt.up()).round().normalize()),
            Some(Field::Ball { centre, .. }) => level.round(centre, feet - centre),
            _ if up.distance_squared(rules.up) < 1e-12 => Self {
                id: 0,
                ..level.under(rules.up)
            },
            _ => level.under(up),
        }
    }

    fn under(self, up: Vec3) -> Self {
        Self {
            id: id_of(&up.to_array()),
            tilt: Tilt::toward(up),
            ..self
        }
    }

    fn round(self, centre: Vec3, outward: Vec3) -> Self {
        let axis = Vec3::AXES[outward.abs().max_position()];
        let up = axis * axis.dot(outward).signum() + 0.0;
        let mut radius = self.cell;
        while radius * SHELL.sqrt() < outward.length() {
            radius *= SHELL;
        }
        // With an odd count, a side ends between cells.
        let count = 2.0 * (0.5 * FRAC_PI_2 * radius / self.cell).floor().max(1.0) + 1.0;
        let step = FRAC_PI_2 / count;
        Self {
            id: id_of(&[centre.x, centre.y, centre.z, up.x, up.y, up.z, radius]),
            shell: Some(Shell {
                centre,
                radius,
                step,
            }),
            ..self.under(up)
        }
    }

    /// The same or, round a planet, one whose middle is near a point. It is for geometry, and has no places.
    pub fn centred_near(self, point: Vec3) -> Self {
        let Some(Shell { centre, radius, .. }) = self.shell else {
            return self;
        };
        let up = (1.5 * (point - centre).normalize_or(Vec3::Y))
            .round()
            .normalize()
            + 0.0;
        Self {
            id: id_of(&[centre.x, centre.y, centre.z, up.x, up.y, up.z, radius]),
            ..self.under(up)
        }
    }

    /// In coordinates in which its points are a cell apart along X and Z, and Y is up.
    #[inline]
    pub fn flatten(&self, point: Vec3) -> Vec3 {
        let Some(Shell { centre, step, .. }) = self.shell else {
            return self.tilt.to_own(point);
        };
        let own = self.tilt.to_own(point - centre);
        let along = |part| atan2(part, own.y) / step * self.cell;
        Vec3::new(along(own.x), own.length(), along(own.z))
    }

    #[inline]
    pub fn unflatten(&self, flat: Vec3) -> Vec3 {
        let Some(Shell { centre, step, .. }) = self.shell else {
            return self.tilt.to_world(flat);
        };
        let along = |part: f64| tan((part / self.cell * step).clamp(-1.4, 1.4));
        let way = Vec3::new(along(flat.x), 1.0, along(flat.z)).normalize();
        centre + self.tilt.to_world(way) * flat.y
    }

    pub fn tilt_at(&self, point: Vec3) -> Tilt {
        let up = self
            .shell
            .and_then(|shell| (point - shell.centre).try_normalize());
        up.map_or(self.tilt, |up| self.tilt.carried_to(up))
    }

    /// Of flattened coordinates.
    #[inline]
    pub fn cell_of(&self, flat: Vec3) -> [i32; 3] {
        let size = Vec3::new(self.cell, FLATNESS * self.cell, self.cell);
        // `round` is a call on most processors.
        (flat / size)
            .to_array()
            .map(|cells| (cells + 0.5_f64.copysign(cells)) as i32)
    }

    /// Its point that is this many cells from the nearest, at the same height.
    #[inline]
    pub fn point(&self, near: Vec3, [across, along]: [i32; 2]) -> Vec3 {
        let flat = self.flatten(near);
        let ([x, _, z], place) = (self.cell_of(flat), |cell: i32| self.cell * f64::from(cell));
        let depth = if self.is_2d { flat.z } else { place(z + along) };
        self.unflatten(Vec3::new(place(x + across), flat.y, depth))
    }

    /// A point in each of the cells round one, and in its own, for cells that are `coarseness` times as large.
    pub fn around(&self, point: Vec3, coarseness: f64) -> impl Iterator<Item = Vec3> + '_ {
        let size = Vec3::new(1.0, FLATNESS, 1.0) * (self.cell * coarseness);
        let flat = self.flatten(point);
        (0..27).map(move |index| {
            let cells = [index % 3, index / 3 % 3, index / 9].map(|cells| f64::from(cells - 1));
            self.unflatten(flat + Vec3::from_array(cells) * size)
        })
    }
}

fn id_of(numbers: &[f64]) -> u32 {
    let rounded = numbers.iter().map(|number| (number * 1e4).round() as i64);
    let digest = rounded.fold(Digest::default(), |digest, number| {
        digest.with(&number.to_le_bytes())
    });
    (digest.value() >> 16) as u32 | 1
}
