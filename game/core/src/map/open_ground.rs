//! Level ground with nothing on it or over it, which is crossed in whole tiles and with no play.

use super::{
    place::{Part, TILES},
    scout::Arrival,
    Place, Run, Scout, Spot, Stance,
};
use crate::{
    geometry::{Bounds, Hull},
    math::Vec3,
    rules::Mode,
    tolerance::{NEAR, RAY_RADIUS, TOUCH},
    world::{Nearby, NodeId},
};
use rustc_hash::FxHashMap;

/// The tiles that have been looked at: by side, place and height in millimetres.
#[derive(Default)]
pub(super) struct OpenTiles {
    known: FxHashMap<[i32; 4], bool>,
    nearby: Nearby,
}

impl Scout<'_, '_> {
    /// The largest open tile that a body at a point of the lattice is on.
    pub(super) fn open_tile(&mut self, run: &Run, middle: Spot) -> Option<Arrival> {
        let is_level =
            matches!(run.motion.mode, Mode::Ground(ground) if ground.normal.y > 1.0 - 1e-9);
        if !is_level || self.player.is_2d() || middle.platform != NodeId::NONE {
            return None;
        }
        let (cell, [x, _, z]) = (
            self.player.scale.cell,
            self.player.scale.cell_of(middle.at_start),
        );
        let millimetres = (middle.at_start.y * 1e3).round();
        let mut largest = None;
        for side in TILES.into_iter().rev() {
            let [x, z] = [x, z].map(|cell| cell.div_euclid(side));
            let half_width = 0.5 * f64::from(side - 1) * cell;
            let [across, along] = [x, z].map(|tile| f64::from(tile * side) * cell + half_width);
            let (centre, key) = (
                Vec3::new(across, millimetres * 1e-3, along),
                [side, x, z, millimetres as i32],
            );
            let is_open = self
                .tiles
                .known
                .get(&key)
                .copied()
                .unwrap_or_else(|| self.is_open(centre, half_width, run));
            self.tiles.known.insert(key, is_open);
            if !is_open {
                break;
            }
            largest = Some((side, centre.with_y(middle.at_start.y), half_width));
        }
        let (side, centre, half_width) = largest?;
        Some(Arrival {
            half_width,
            spot: Spot::fixed(centre),
            ..self.arrival(run, middle, Stance::Standing, Part::Tile(side))
        })
    }

    /// Whether one plain, level face is under the tile and the cells round it, and nothing else is near.
    fn is_open(&mut self, centre: Vec3, half_width: f64, run: &Run) -> bool {
        let (player, nearby) = (&*self.player, &mut self.tiles.nearby);
        let half = Vec3::new(1.0, 0.0, 1.0)
            * (half_width + player.scale.cell + player.rules.hull.radius + NEAR);
        let region = Bounds::of([
            centre - half - Vec3::Y * NEAR,
            centre + half + Vec3::Y * player.scale.reach,
        ]);
        player
            .world
            .gather(&region, run.clock, &player.rules.filter, nearby);
        let tip = Hull::round(RAY_RADIUS, false);
        let corners = [half, -half, half.with_x(-half.x), half.with_z(-half.z)];
        nearby.sensors.is_empty()
            && nearby.clumps.is_empty()
            && !self
                .platforms
                .iter()
                .any(|platform| platform.envelope.meets(&region))
            && nearby.solid.iter().all(|part| {
                part.bounds.max.y < centre.y + TOUCH
                    && !part.marks.one_way
                    && player
                        .world
                        .surface_of(player.world.collider_at(part.id.slot))
                        .is_none()
            })
            && nearby.solid.iter().any(|part| {
                corners
                    .iter()
                    .all(|corner| tip.separation(centre + *corner, &part.shape).distance < NEAR)
            })
    }

    /// Links a tile to each place round it.
    pub(super) fn cross_tile(&mut self, place: &Place, side: i32) {
        let mut run = place.run_at(self.player, 0.0);
        self.origin = (place.spot, run.feet(), 0.0);
        let cell = self.player.scale.cell;
        let first = place.spot.at_start - Vec3::new(1.0, 0.0, 1.0) * place.half_width;
        let ring =
            (-1..=side).flat_map(|along| [[along, -1], [along, side], [-1, along], [side, along]]);
        for [x, z] in ring {
            run.motion.feet = first + Vec3::new(x.into(), 0.0, z.into()) * cell;
            let arrival = self.at_middle(&run, Spot::fixed(run.feet()));
            self.note_walk(arrival, Some(Spot::fixed(place.nearest_to(run.feet()))));
        }
    }
}
