//! The trees against a plain list, and paths against their arithmetic.

use super::{
    tree::Tree, Clock, Filter, Groups, Marks, Mobility, Nearby, NodeId, PlatformSettings, Solid,
    World,
};
use crate::{
    geometry::{Bounds, Convex, Shape},
    math::{Affine, Vec3},
    testing::Dice,
};
use nalgebra::Vector3;

fn random_region(dice: &mut Dice) -> Bounds {
    Bounds::around(dice.point(10.0), dice.point(3.0).abs())
}

#[test]
fn a_tree_finds_what_a_list_does_through_any_changes() {
    Dice::each(30, |dice| {
        let (mut tree, mut list) = (Tree::default(), vec![None; 1 + dice.below(80)]);
        for _ in 0..400 {
            let slot = dice.below(list.len());
            if dice.below(3) == 0 {
                assert_eq!(tree.remove(slot as u32), list[slot].take().is_some());
            } else {
                tree.insert(slot as u32, list[slot].insert(random_region(dice)));
            }
            if dice.below(10) == 0 {
                tree.rebuild_if_worn();
            }
            let (region, mut found) = (random_region(dice), Vec::new());
            tree.each_in(&region, |slot| found.push(slot as usize));
            found.sort_unstable();
            let meets = |slot: &usize| list[*slot].is_some_and(|bounds| bounds.meets(&region));
            assert_eq!(found, Vec::from_iter((0..list.len()).filter(meets)));
        }
    });
}

#[test]
fn a_query_finds_every_collider_there_whatever_it_remembers() {
    let filter = Filter {
        is_2d: false,
        groups: Groups::ALL,
        sensor_groups: Groups::ALL,
        own_body: NodeId::NONE,
        ignores_characters: false,
    };
    Dice::each(30, |dice| {
        let (mut world, mut nearby, mut centre) = (World::default(), Nearby::default(), Vec3::ZERO);
        for _ in 0..400 {
            let (collider, pose) = (NodeId::first(dice.below(60) as u32), dice.pose(6.0));
            match dice.below(8) {
                0 => world.remove(collider),
                kind @ 1..=2 => world.put(Solid {
                    collider,
                    body: collider,
                    shape: Shape::Convex(Convex::cuboid(dice.point(1.5))),
                    pose,
                    mobility: if kind == 1 {
                        Mobility::Fixed
                    } else {
                        Mobility::Driven { before: pose }
                    },
                    groups: Groups::ALL,
                    marks: Marks::default(),
                    is_2d: false,
                }),
                _ => world.tidy(),
            }
            centre += dice.point(0.4);
            let region = Bounds::around(centre, Vec3::ONE);
            world.gather(&region, Clock::default(), &filter, &mut nearby);
            let found = nearby
                .solid
                .iter()
                .map(|part| world.collider_at(part.id.slot));
            let there = world
                .solids()
                .filter(|solid| solid.envelope().meets(&region));
            assert_eq!(
                Vec::from_iter(found),
                Vec::from_iter(there.map(|solid| solid.collider))
            );
        }
    });
}

#[test]
fn a_platform_waits_goes_and_comes_back() {
    let waypoints = [Vector3::new(0.0, 6.0, 0.0)];
    let settings = PlatformSettings {
        waypoints: &waypoints,
        wait: 1.0,
        easing: 0.0,
        ..PlatformSettings::USUAL
    };
    let path = settings.path(&Affine::IDENTITY, &Affine::IDENTITY, false, 0.0);
    assert_eq!(path.period(), 8.0);
    for (time, height) in [(0.5, 0.0), (2.0, 2.0), (4.5, 6.0), (7.0, 2.0), (10.0, 2.0)] {
        assert!(
            (path.pose_at(time).translation.y - height).abs() < 1e-9,
            "at {time} s"
        );
    }
}
