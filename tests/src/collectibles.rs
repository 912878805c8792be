//! Things to pick up.

use crate::support::*;
use fyrox::{core::pool::Handle, scene::node::Node};
use surefoot::{Collectible, LevelEvent, PieceKind};
use surefoot_tools::check::lint;

fn site_with_coin(space: Space) -> (Site, Handle<Node>) {
    let mut site = Site::with_floor(space);
    let coin = space
        .pick(PieceKind::Collectible, PieceKind::Collectible2D)
        .build(site.graph());
    site.place(coin, [3.0, 1.0]);
    (site, coin)
}

fn taken(play: &mut Play) -> Vec<Handle<Node>> {
    let node = |event| match event {
        LevelEvent::Collected { collectible, .. } => collectible,
        other => panic!("{other:?}"),
    };
    play.level_events().into_iter().map(node).collect()
}

#[test]
fn a_coin_is_taken_once_and_stays_taken_in_a_saved_game() {
    for space in SPACES {
        let (site, coin) = site_with_coin(space);
        let mut play = site.start_at([0.0, 0.0]).settled();
        assert!(!play.script::<Collectible>(coin).is_collected());
        play.run(right(), 1.2);
        assert_eq!(taken(&mut play), [coin]);
        for mut play in [play.reloaded(), play] {
            play.run(left(), 1.5);
            assert!(play.feet().x < 2.0 && taken(&mut play).is_empty());
            assert!(play.script::<Collectible>(coin).is_collected());
            let mesh = play.named("Mesh");
            assert!(!play.node(mesh).global_visibility());

            play.node(coin).set_enabled(true);
            play.run(idle(), 0.2);
            assert!(play.node(mesh).global_visibility());
            play.run(right(), 1.5);
            assert_eq!(taken(&mut play), [coin]);
        }
    }
}

#[test]
fn it_blocks_nobody_and_only_the_player_takes_it() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let coin = site.block("Coin", [3.0, 1.0], [1.0, 1.0]);
        site.attach(coin, Collectible::default());
        site.enemy("Enemy", [3.0, 0.0]);
        let mut play = site.start_at([0.0, 0.0]).settled();
        assert!(taken(&mut play).is_empty());
        let enemy = play.named("Enemy");
        assert_near(play.character_on(enemy).feet().x, 3.0, 1e-3);
        play.character_on(enemy).teleport([20.0, 0.0, 0.0].into());
        play.run(right(), 1.2);
        assert_eq!(taken(&mut play), [coin]);
    }
}

#[test]
fn its_model_spins_and_bobs_about_its_place_except_in_a_pause() {
    let (site, coin) = site_with_coin(Space::Solid);
    let mut play = site.start_at([0.0, 0.0]);
    let model = *play.script::<Collectible>(coin).model;
    play.run(idle(), 0.6);
    let rotation = |play: &mut Play| **play.node(model).local_transform().rotation();
    assert_near(rotation(&mut play).angle().to_degrees(), 90.0, 3.0);

    let mut play = play.reloaded();
    let heights = play.watch(idle(), 2.0, |play| play.node(model).global_position().y);
    assert_near(heights.iter().copied().fold(0.0, f32::max), 1.08, 1e-3);
    assert_near(heights.iter().copied().fold(9.0, f32::min), 0.92, 1e-3);

    let before = rotation(&mut play);
    *play.graph().physics.enabled = false;
    play.run(idle(), 0.2);
    assert_eq!(rotation(&mut play), before);
}

#[test]
fn the_level_check_finds_no_fault_in_a_coin() {
    for space in SPACES {
        let (mut site, _) = site_with_coin(space);
        site.graph().update_hierarchical_data();
        let findings = format!("{:?}", lint(&site.scene));
        assert!(!findings.contains("Collectible"), "{findings}");
    }
}
