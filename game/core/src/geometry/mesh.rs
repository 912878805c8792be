//! A collider of many parts, prepared once: flat neighbours are joined, and crowds of small faces
//! become clumps.

use super::{
    clump::take_clumps,
    face::widened,
    merge::merged,
    mesh_tree::{Extent, MeshTree, Patch},
    Bounds, Clump, Convex, Polygon,
};
use crate::math::Pose;
use parry3d::glamx::{self, Vec3A};

/// Many parts, and a tree that finds those in a box.
#[derive(Clone, Debug)]
pub struct Mesh {
    leaves: Leaves,
    clumps: Vec<Clump>,
    tree: MeshTree,
    pub(super) bounds: Bounds,
    /// What its faces enclose is solid too.
    pub(super) is_filled: bool,
}

/// What a mesh has in a region.
pub enum Piece<'a> {
    /// With its index and its bounds.
    Part(u32, Convex, Bounds),
    /// With its number in the mesh.
    Clump(u32, &'a Clump),
}

#[derive(Clone, Debug)]
enum Leaves {
    /// The faces, and then the clumps.
    Spatial(Vec<Leaf>),
    Polygons(Vec<Polygon>),
}

/// The corners of a face, or of a clump's bounds. It is one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Leaf([Vec3A; 4]);

impl Leaf {
    #[inline(always)]
    fn extent(&self) -> Extent {
        let [a, b, c, d] = self.0;
        Extent {
            min: a.min(b).min(c.min(d)),
            max: a.max(b).max(c.max(d)),
        }
    }

    #[inline(always)]
    fn placed(&self, pose: &Pose) -> (Convex, Bounds) {
        let [a, b, c, d] = self.0;
        let shape = Convex::of_mesh(&[a.into(), b.into(), c.into(), d.into()], pose);
        if pose.rotation.w != 1.0 {
            return (shape, shape.bounds());
        }
        let Extent { min, max } = self.extent();
        let (min, max) = (
            min.as_dvec3() + pose.translation,
            max.as_dvec3() + pose.translation,
        );
        (shape, Bounds { min, max })
    }
}

impl Piece<'_> {
    #[inline(always)]
    pub(super) fn of(index: u32, shape: Convex) -> Self {
        Self::Part(index, shape, shape.bounds())
    }
}

impl Mesh {
    pub(super) fn of_triangles(triangles: &[[glamx::Vec3; 3]]) -> Option<Self> {
        let mut faces = merged(triangles);
        let bounds = Bounds::of(faces.iter().flat_map(widened));
        let clumps = take_clumps(&mut faces);
        let ends = |clump: &Clump| [clump.bounds.min, clump.bounds.max].map(|end| end.as_vec3());
        let of_clumps = clumps
            .iter()
            .map(ends)
            .map(|[min, max]| [min, max, min, max]);
        let leaves = faces.into_iter().chain(of_clumps);
        let leaves = Vec::from_iter(leaves.map(|corners| Leaf(corners.map(Vec3A::from))));
        (!leaves.is_empty()).then(|| Self {
            tree: MeshTree::new(leaves.iter().map(Leaf::extent)),
            leaves: Leaves::Spatial(leaves),
            clumps,
            bounds,
            is_filled: false,
        })
    }

    pub(super) fn of_polygons(polygons: Vec<Polygon>) -> Option<Self> {
        let each = polygons.iter().map(Polygon::bounds);
        Some(Self {
            bounds: each.clone().reduce(|all, one| all.union(&one))?,
            tree: MeshTree::new(each.map(|bounds| Extent::of(&bounds))),
            leaves: Leaves::Polygons(polygons),
            clumps: Vec::new(),
            is_filled: false,
        })
    }

    pub fn clump(&self, number: u32) -> &Clump {
        &self.clumps[number as usize]
    }

    /// Visits what may be in a region of its own space, placed at `pose`.
    #[inline(always)]
    pub(super) fn pieces_in<'a>(
        &'a self,
        pose: &Pose,
        region: &Bounds,
        patch: Option<&mut Patch>,
        mut visit: impl FnMut(Piece<'a>),
    ) {
        let extent = Extent::of(region);
        self.tree.each_in(extent, patch, |batch| {
            let leaves = match &self.leaves {
                Leaves::Spatial(leaves) => leaves,
                Leaves::Polygons(polygons) => {
                    for &index in batch {
                        let polygon = &polygons[index as usize];
                        if Extent::of(&polygon.bounds()).meets(extent) {
                            visit(Piece::of(index, Convex::Polygon(polygon.placed(pose))));
                        }
                    }
                    return;
                }
            };
            // With no branch here, the processor waits for the whole batch at once.
            let mut met = (0..).zip(batch).fold(0, |met: u64, (place, index)| {
                met | u64::from(leaves[*index as usize].extent().meets(extent)) << place
            });
            while met != 0 {
                let index = batch[met.trailing_zeros() as usize];
                met &= met - 1;
                if let Some(number) = index.checked_sub((leaves.len() - self.clumps.len()) as u32) {
                    visit(Piece::Clump(number, self.clump(number)));
                } else {
                    let (shape, bounds) = leaves[index as usize].placed(pose);
                    visit(Piece::Part(index, shape, bounds));
                }
            }
        });
    }

    #[inline]
    pub(super) fn is_large(&self) -> bool {
        self.tree.is_large() || !self.clumps.is_empty()
    }

    /// Where a face or a clump's bounds are stored.
    #[inline]
    pub fn leaf(&self, index: u32) -> Option<&impl Sized> {
        match &self.leaves {
            Leaves::Spatial(leaves) => leaves.get(index as usize),
            Leaves::Polygons(_) => None,
        }
    }
}
