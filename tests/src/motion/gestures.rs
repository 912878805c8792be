//! Clips that are played over the rest.

use super::*;
use crate::moves::game;
use fyrox::core::algebra::UnitQuaternion;

fn turn_of(simulation: &Simulation, bone: &str) -> UnitQuaternion<f32> {
    let (_, bone) = simulation
        .scene()
        .graph
        .find_by_name_from_root(bone)
        .unwrap();
    **bone.local_transform().rotation()
}

/// The furthest that a thigh and an upper arm are from a twin's, over some ticks of `intent`.
fn differences(twins: &mut [Simulation; 2], intent: Intent, ticks: usize) -> [f32; 2] {
    let mut most = [0.0_f32; 2];
    for _ in 0..ticks {
        twins.iter_mut().for_each(|twin| twin.step(intent));
        for (most, bone) in most.iter_mut().zip(["ThighL", "UpperArmL"]) {
            let [one, other] = twins.each_ref().map(|twin| turn_of(twin, bone));
            *most = most.max((one / other).imag().norm() * 2.0);
        }
    }
    most
}

#[test]
fn a_clip_plays_once_over_the_upper_body_or_all_of_it_and_then_gives_way() {
    for part in [BodyPart::UpperBody, BodyPart::Whole] {
        let mut twins = [(); 2].map(|()| Playground::with_floor().start_with_hero());
        differences(&mut twins, ahead(1.0), 30);
        twins[0].character_mut().unwrap().play_clip("Hang", part);
        let [thigh, arm] = differences(&mut twins, ahead(1.0), 40);
        assert!(arm > 1.0, "{arm}");
        assert_eq!(thigh > 0.01, part == BodyPart::Whole, "{thigh}");
        assert_eq!(twins[0].character().unwrap().playing_clip(), Some("Hang"));
        let (_, clip) = clips(&twins[0].scene().graph)
            .find_by_name_ref("hang")
            .unwrap();
        let ticks = (clip.length() * 60.0) as usize;
        differences(&mut twins, ahead(1.0), ticks);
        assert_eq!(twins[0].character().unwrap().playing_clip(), None);
        assert!(differences(&mut twins, ahead(1.0), 10) < [1e-3; 2]);
        assert_eq!(twins[0].row().unwrap(), twins[1].row().unwrap());
    }
}

#[test]
fn a_clip_ends_when_it_is_stopped_or_unknown_or_the_character_dies() {
    let mut simulation = Playground::with_floor().start_with_hero();
    type End = fn(&mut Character);
    let ends: [(_, End); 3] = [
        ("hang", Character::stop_clip),
        ("no such clip", |_| {}),
        ("hang", Character::kill),
    ];
    for (name, end) in ends {
        simulation
            .character_mut()
            .unwrap()
            .play_clip(name, BodyPart::Whole);
        end(simulation.character_mut().unwrap());
        simulation.step(ahead(0.0));
        assert_eq!(simulation.character().unwrap().playing_clip(), None);
    }
}

#[test]
fn a_move_of_the_upper_body_leaves_the_legs_to_run() {
    game();
    let mut twins = [true, false].map(|has_clip| {
        let mut playground = Playground::with_floor();
        let hero = playground.add_prefab("player");
        playground.add(PieceKind::Crate, [0.0, 0.25, 0.8], [0.5; 3]);
        let graph = &mut playground.scene.graph;
        graph[hero].add_script(Carrier::default());
        clips_mut(graph).retain(|clip| clip.name() != "carrying");
        *machine_mut(graph) = Machine::default();
        if has_clip {
            copy_clip(graph, "hang", "carrying");
        }
        playground.start()
    });
    differences(&mut twins, ahead(0.0), 30);
    differences(&mut twins, holding(ahead(0.0), "use"), 5);
    let [thigh, arm] = differences(&mut twins, ahead(1.0), 40);
    assert!(twins[0].character().unwrap().is_move_on("carrying"));
    assert!(thigh < 0.01 && arm > 1.0, "{thigh}, {arm}");
    differences(&mut twins, holding(ahead(1.0), "use"), 40);
    assert!(differences(&mut twins, ahead(1.0), 10) < [1e-3; 2]);
}
