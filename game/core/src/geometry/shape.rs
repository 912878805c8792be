use super::{
    mesh_tree::{MeshTree, Patch},
    Bounds, Convex, Polygon,
};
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

/// Many parts, and a tree that finds those in a box.
#[derive(Clone, Debug)]
pub struct Mesh {
    parts: Parts,
    tree: MeshTree,
    bounds: Bounds,
    /// What its triangles enclose is solid too.
    is_filled: bool,
}

#[derive(Clone, Debug)]
enum Parts {
    Triangles(Vec<[glamx::Vec3; 3]>),
    Polygons(Vec<Polygon>),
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
        triangles.shrink_to_fit();
        Self::mesh(triangles.len(), Parts::Triangles(triangles))
    }

    pub fn polygons(mut polygons: Vec<Polygon>) -> Option<Self> {
        polygons.retain(|polygon| polygon.bounds().is_usable());
        Self::mesh(polygons.len(), Parts::Polygons(polygons))
    }

    fn mesh(count: usize, parts: Parts) -> Option<Self> {
        let each = (0..count).map(|index| parts.placed(index, &Pose::IDENTITY).bounds());
        let bounds = each.clone().reduce(|all, one| all.union(&one))?;
        let tree = MeshTree::new(each);
        Some(Self::Mesh(Arc::new(Mesh {
            parts,
            tree,
            bounds,
            is_filled: false,
        })))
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

    /// Whether lines up and down from `point` each cross its triangles an odd number of times.
    pub fn encloses(&self, point: Vec3) -> bool {
        let bounds = self.bounds();
        // Off any round number, so that it crosses no edge.
        let point = point + Vec3::new(1.0, 0.0, std::f64::consts::E) * NO_DISTANCE;
        let mut crossings = SmallVec::<[f64; 16]>::new();
        if bounds.is_near(point, 0.0) {
            let line = Bounds::of([point.with_y(bounds.min.y), point.with_y(bounds.max.y)]);
            self.parts_in(&Pose::IDENTITY, &line, |_, part| {
                crossings.extend(part.height_at(point))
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
    pub fn parts_in(&self, pose: &Pose, region: &Bounds, visit: impl FnMut(u32, Convex)) {
        self.parts_around(pose, region, None, visit);
    }

    /// The same, and quicker for a body that keeps a `patch` of a mesh.
    #[inline(always)]
    pub fn parts_around(
        &self,
        pose: &Pose,
        region: &Bounds,
        patch: Option<&mut Patch>,
        mut visit: impl FnMut(u32, Convex),
    ) {
        match self {
            Self::Convex(convex) => visit(0, convex.placed(pose)),
            Self::Mesh(mesh) => {
                let local = if pose.rotation.w == 1.0 {
                    Bounds {
                        min: region.min - pose.translation,
                        max: region.max - pose.translation,
                    }
                } else {
                    region.placed(&pose.inverse())
                };
                mesh.tree.each_in(&local, patch, |batch| {
                    mesh.parts.fetch(batch);
                    for &index in batch {
                        visit(index, mesh.parts.placed(index as usize, pose));
                    }
                });
            }
        }
    }

    /// Whether it has so many parts that a patch pays.
    #[inline]
    pub fn is_large(&self) -> bool {
        matches!(self, Self::Mesh(mesh) if mesh.tree.is_large())
    }

    /// What a search of `patch` will read.
    #[inline]
    pub fn records_of<'a>(
        &'a self,
        patch: &'a Patch,
    ) -> Option<impl Iterator<Item = &'a impl Sized>> {
        match self {
            Self::Mesh(mesh) => Some(mesh.tree.records_of(patch)),
            Self::Convex(_) => None,
        }
    }
}

impl Parts {
    /// Reads both ends of each triangle, so that the processor waits for a whole batch at once.
    #[inline]
    fn fetch(&self, batch: &[u32]) {
        if let Self::Triangles(triangles) = self {
            let ends = batch
                .iter()
                .map(|index| &triangles[*index as usize])
                .map(|[first, _, last]| first.x.to_bits() ^ last.z.to_bits());
            std::hint::black_box(ends.fold(0, |all, bits| all ^ bits));
        }
    }

    #[inline(always)]
    fn placed(&self, index: usize, pose: &Pose) -> Convex {
        match self {
            Self::Triangles(triangles) => {
                let corners: [Vec3; 3] = triangles[index].map(|corner| corner.as_dvec3());
                Convex::triangle(if pose.rotation.w == 1.0 {
                    corners.map(|corner| corner + pose.translation)
                } else {
                    corners.map(|corner| pose.transform_point(corner))
                })
            }
            Self::Polygons(polygons) => Convex::Polygon(polygons[index].placed(pose)),
        }
    }
}
