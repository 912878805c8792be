//! Divides items among the four children of a tree's node.

use parry3d::glamx::Vec3A;

pub(super) trait Item {
    fn middle(&self) -> Vec3A;
    /// No two items have the same.
    fn number(&self) -> u32;
}

/// Four groups, of which some may be empty. `halve` is given more than four items.
pub(super) fn quarters<T: Item>(
    items: &mut [T],
    halve: impl Fn(&mut [T]) -> usize,
) -> [&mut [T]; 4] {
    if items.len() <= 4 {
        items.sort_unstable_by_key(T::number);
        let mut singles = items.chunks_mut(1);
        return std::array::from_fn(|_| singles.next().unwrap_or_default());
    }
    let count = halve(items);
    let (low, high) = items.split_at_mut(count);
    let [(a, b), (c, d)] = [low, high].map(|half| {
        let count = if half.len() <= 4 {
            half.len()
        } else {
            halve(half)
        };
        half.split_at_mut(count)
    });
    [a, b, c, d]
}

/// The least and the greatest of the items' middles.
pub(super) fn spread<'a, T: Item + 'a>(items: impl Iterator<Item = &'a T>) -> (Vec3A, Vec3A) {
    items.fold((Vec3A::MAX, Vec3A::MIN), |(min, max), item| {
        (min.min(item.middle()), max.max(item.middle()))
    })
}

/// Puts first the lower half along the items' longest extent, and counts it. It fills whole nodes.
pub(super) fn at_median<T: Item>(items: &mut [T]) -> usize {
    let (min, max) = spread(items.iter());
    let axis = (max - min).max_position();
    let count = 4 * items.len().div_ceil(8);
    // A length is never negative, so its bits are in its order.
    items.select_nth_unstable_by_key(count, |item| {
        let along = (item.middle()[axis] - min[axis]).abs();
        u64::from(along.to_bits()) << 32 | u64::from(item.number())
    });
    count
}
