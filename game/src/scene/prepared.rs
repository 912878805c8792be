//! Shares a prepared mesh among all that ask for the same triangles. Each of the editor's tools reads
//! the whole level, and preparing its meshes is most of that.

use fyrox::fxhash::FxHashMap;
use parry3d::glamx;
use std::{
    cell::RefCell,
    hash::{DefaultHasher, Hash, Hasher},
    sync::{Arc, Weak},
};
use surefoot_core::geometry::{Mesh, Shape};

thread_local! {
    /// By a digest of their triangles. It keeps none of them alive.
    static IN_USE: RefCell<FxHashMap<u64, Weak<Mesh>>> = RefCell::default();
}

/// The same as `Shape::triangles`, but quick while an earlier shape of these triangles is still held.
pub fn prepared(triangles: Vec<[glamx::Vec3; 3]>) -> Option<Shape> {
    let mut hasher = DefaultHasher::new();
    for corners in &triangles {
        let bits = corners.map(|corner| corner.to_array().map(f32::to_bits));
        u32::hash_slice(bits.as_flattened(), &mut hasher);
    }
    let digest = hasher.finish();
    if let Some(mesh) = IN_USE.with_borrow(|in_use| in_use.get(&digest)?.upgrade()) {
        return Some(Shape::Mesh(mesh));
    }
    let shape = Shape::triangles(triangles)?;
    if let Shape::Mesh(mesh) = &shape {
        IN_USE.with_borrow_mut(|in_use| {
            if in_use.len() == in_use.capacity() {
                in_use.retain(|_, mesh| mesh.strong_count() > 0);
                in_use.reserve(in_use.len());
            }
            in_use.insert(digest, Arc::downgrade(mesh));
        });
    }
    Some(shape)
}

#[cfg(test)]
mod tests {
    use super::*;
    use glamx::Vec3;

    fn floor(height: f32) -> Shape {
        let corners = [Vec3::ZERO, Vec3::Z, Vec3::X].map(|corner| corner.with_y(height));
        prepared(vec![corners]).unwrap()
    }

    #[test]
    fn only_the_same_triangles_share_a_mesh_and_filling_one_leaves_the_others() {
        let shares = |one: &Shape, other: &Shape| {
            std::ptr::eq(one.as_mesh().unwrap(), other.as_mesh().unwrap())
        };
        let first = floor(1.0);
        assert!(shares(&first, &floor(1.0)) && !shares(&first, &floor(-1.0)));
        assert!(floor(1.0).filled().is_filled() && !first.is_filled());
        let alone = floor(2.0).filled();
        assert!(alone.is_filled() && !floor(2.0).is_filled());
    }

    #[test]
    fn meshes_that_are_no_longer_held_are_forgotten() {
        (0..1000).for_each(|height| drop(floor(height as f32)));
        assert!(IN_USE.with_borrow(|in_use| in_use.len()) < 100);
    }
}
