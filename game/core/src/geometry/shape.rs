use super::{Bounds, Convex, Mesh, Patch, Piece, Polygon};
use crate::{
    math::{Pose, Vec3},
    tolerance::{FURTHEST_PLACE, NO_DISTANCE},
};
use parry3d::glamx;
use smallvec::SmallVec;
use std::sync::Arc;

/// A collider's whole shape, in its own space.
#[derive(Clone, Debug)]
pub enum Shape {
    Convex(Convex),
    Mesh(Arc<Mesh>),
}

impl Shape {
    pub fn triangles(mut triangles: Vec<[glamx::Vec3; 3]>) -> Option<Self> {
        triangles.retain(|corners| {
            corners.iter().all(|corner| {
                corner
                    .abs()
                    .cmplt(glamx::Vec3::splat(FURTHEST_PLACE as f32))
                    .all()
            })
        });
        Mesh::of_triangles(&triangles).map(|mesh| Self::Mesh(Arc::new(mesh)))
    }

    pub fn polygons(mut polygons: Vec<Polygon>) -> Option<Self> {
        polygons.retain(|polygon| polygon.bounds().is_usable());
        Mesh::of_polygons(polygons).map(|mesh| Self::Mesh(Arc::new(mesh)))
    }

    /// The same mesh, solid throughout.
    pub fn filled(mut self) -> Self {
        if let Self::Mesh(mesh) = &mut self {
            Arc::make_mut(mesh).is_filled = true;
        }
        self
    }

    #[inline]
    pub fn is_filled(&self) -> bool {
        matches!(self, Self::Mesh(mesh) if mesh.is_filled)
    }

    /// Whether lines up and down from `point` each cross its faces an odd number of times.
    pub fn encloses(&self, point: Vec3) -> bool {
        let bounds = self.bounds();
        // Off any round number, so that it crosses no edge.
        let point = point + Vec3::new(1.0, 0.0, std::f64::consts::E) * NO_DISTANCE;
        let mut crossings = SmallVec::<[f64; 16]>::new();
        if bounds.is_near(point, 0.0) {
            let line = Bounds::of([point.with_y(bounds.min.y), point.with_y(bounds.max.y)]);
            self.parts_in(&Pose::IDENTITY, &line, |_, part| {
                if let Convex::Face(face) = part {
                    crossings.extend(face.height_at(point));
                }
            });
        }
        crossings.sort_unstable_by(f64::total_cmp);
        // A doubled face is crossed once.
        crossings.dedup_by(|a, b| (*a - *b).abs() < NO_DISTANCE);
        let below = crossings.partition_point(|height| *height < point.y);
        below % 2 == 1 && crossings.len().is_multiple_of(2)
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Convex(convex) => convex.bounds(),
            Self::Mesh(mesh) => mesh.bounds,
        }
    }

    /// Visits, with its index, each part that may be in `region` when the shape is at `pose`.
    pub fn parts_in(&self, pose: &Pose, region: &Bounds, mut visit: impl FnMut(u32, Convex)) {
        self.pieces_in(pose, region, None, |piece| match piece {
            Piece::Part(index, shape, _) => visit(index, shape),
            Piece::Clump(_, clump) => clump.parts_in(pose, region, &mut visit),
        });
    }

    /// The same, with each clump left whole. It is quicker for a body that keeps a `patch` of a mesh.
    #[inline(always)]
    pub fn pieces_in<'a>(
        &'a self,
        pose: &Pose,
        region: &Bounds,
        patch: Option<&mut Patch>,
        mut visit: impl FnMut(Piece<'a>),
    ) {
        match self {
            Self::Convex(convex) => visit(Piece::of(0, convex.placed(pose))),
            Self::Mesh(mesh) => mesh.pieces_in(pose, &region.seen_from(pose), patch, visit),
        }
    }

    /// Whether it has so many parts that a patch pays.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.as_mesh().is_some_and(Mesh::is_large)
    }

    #[inline]
    pub fn as_mesh(&self) -> Option<&Mesh> {
        match self {
            Self::Mesh(mesh) => Some(mesh),
            Self::Convex(_) => None,
        }
    }
}
