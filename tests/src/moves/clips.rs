//! Moves that the hero's state machine has no rule for.

use super::{
    attack::{Attacker, Target},
    game,
    glider::Glider,
    holding,
};
use crate::playground::{ahead, assert_near, play, Playground};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node, script::ScriptTrait};
use surefoot::{
    trial::{Row, Simulation},
    *,
};

fn hero_with(playground: &mut Playground, script: impl ScriptTrait) -> Handle<Node> {
    game();
    let hero = playground.add_prefab("player");
    playground.scene.graph[hero].add_script(script);
    hero
}

fn shown(rows: &[Row]) -> Vec<&str> {
    let mut clips: Vec<_> = rows
        .iter()
        .filter_map(|row| row.animation.as_deref())
        .collect();
    clips.dedup();
    clips
}

fn height_of_hips(simulation: &Simulation) -> f64 {
    let (_, hips) = simulation
        .scene()
        .graph
        .find_by_name_from_root("Hips")
        .unwrap();
    f64::from(hips.global_position().y - simulation.character().unwrap().feet().y)
}

#[test]
fn a_move_plays_the_clip_of_its_name_and_then_gives_way() {
    let mut playground = Playground::with_floor();
    let hero = hero_with(&mut playground, Slider::default());
    playground.scene.graph[hero].add_script(Sprinter::default());
    let (mut simulation, sprint) = (playground.start(), holding(ahead(1.0), "sprint"));
    play(&mut simulation, sprint, 1.0);
    let rows = play(&mut simulation, holding(sprint, "crouch"), 0.5);
    assert_eq!(shown(&rows), ["ground_slide"]);
    assert_near(height_of_hips(&simulation), 0.3, 0.05);
    let rows = play(&mut simulation, ahead(1.0), 1.0);
    assert_eq!(shown(&rows).last(), Some(&"move"));
    assert!(height_of_hips(&simulation) > 0.6);
}

#[test]
fn a_move_with_no_clip_shows_the_nearest_state() {
    let mut playground = Playground::with_floor();
    hero_with(&mut playground, Glider::default());
    let mut simulation = playground.start();
    play(&mut simulation, ahead(0.0).with_jump(true), 0.6);
    let rows = play(&mut simulation, holding(ahead(1.0), "glide"), 0.3);
    assert_eq!(
        (rows[17].state_name, shown(&rows)),
        ("gliding", vec!["fall"])
    );

    let mut playground = Playground::with_floor();
    hero_with(&mut playground, super::own::Wild::walking(2.0));
    let rows = play(&mut playground.start(), ahead(1.0), 0.5);
    assert_eq!(
        (rows[29].state_name, shown(&rows)),
        ("running_wild", vec!["move"])
    );
}

#[test]
fn an_attack_goes_as_its_clip_does_and_is_bent_to_end_at_a_target() {
    for (target_at, end) in [(None, 1.5), (Some(4.0), 2.975)] {
        let mut playground = Playground::with_floor();
        hero_with(&mut playground, Attacker::default());
        if let Some(z) = target_at {
            let dummy = playground.add(PieceKind::Block, [0.0, 1.0, z], [1.0, 2.0, 1.0]);
            playground.scene.graph[dummy].add_script(Target);
        }
        let mut simulation = playground.start();
        play(&mut simulation, ahead(0.0), 0.1);
        let rows = play(&mut simulation, holding(ahead(0.0), "attack"), 0.7);
        // The clip rears for its first quarter, and is half way at its middle.
        assert_near(rows[6].feet[2], 0.0, 0.01);
        assert_near(rows[14].feet[2], 0.5 * end, 0.02);
        assert_near(rows[41].feet[2], end, 0.01);
        assert_eq!(shown(&rows)[0], "attack");
    }
}
