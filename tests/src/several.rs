//! Several characters together, whatever their order in the scene, and several players' cameras.

use crate::{playground::Playground, support::*};
use fyrox::{
    core::{
        algebra::Vector3, math::Rect, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use surefoot::{
    find_player, Character, Crowd, Intent, MovementState, MovingPlatform, PieceKind, Player2D,
    PlayerMovement,
};

/// The feet of two characters after some seconds, which must be all but the same in either order.
fn in_both_orders(
    space: Space,
    feet: [[f32; 2]; 2],
    intents: [Intent; 2],
    seconds: f32,
    furnish: impl Fn(&mut Site),
) -> [Vector3<f32>; 2] {
    let [one, other] = [[0, 1], [1, 0]].map(|order| {
        let mut site = Site::empty(space);
        furnish(&mut site);
        let mut nodes = order.map(|index| site.enemy("Figure", feet[index]));
        nodes = order.map(|index| nodes[index]);
        let mut play = site.start().settled();
        for (node, intent) in nodes.into_iter().zip(intents) {
            play.character_on(node).set_intent(intent);
        }
        play.watch(idle(), seconds, |play| {
            let [a, b] = nodes.map(|node| {
                (
                    play.character_on(node).feet(),
                    play.character_on(node).state(),
                )
            });
            let gap = (a.0 - b.0).abs();
            assert!(
                gap.x > 2.0 * space.half_width() - 0.01 || gap.y > space.height() - 0.01,
                "{order:?}: {a:?} {b:?}"
            );
            assert_eq!([a.1, b.1], [MovementState::Grounded; 2], "{order:?}");
        });
        nodes.map(|node| play.character_on(node).feet())
    });
    // Whoever moves first takes the last of a gap: at most one tick's run.
    for (one, other) in one.iter().zip(other) {
        assert_near((one - other).norm(), 0.0, space.run_speed() / 60.0);
    }
    one
}

#[test]
fn two_who_meet_head_on_stop_each_other() {
    for space in SPACES {
        let floor = |site: &mut Site| _ = site.block("Floor", [0.0, -0.5], [200.0, 1.0]);
        let [a, b] = in_both_orders(
            space,
            [[-3.0, 0.0], [3.0, 0.0]],
            [right(), left()],
            2.0,
            floor,
        );
        assert_near(b.x - a.x, 2.0 * space.half_width(), 0.02);
        assert_near(a.x + b.x, 0.0, 0.11);
    }
}

#[test]
fn two_share_a_lift_side_by_side_or_one_on_the_other() {
    for (space, drift) in SPACES
        .into_iter()
        .flat_map(|space| [[0.0, 4.0], [0.0, -4.0], [5.0, 2.0]].map(|drift| (space, drift)))
    {
        let lift = |site: &mut Site| {
            let lift = site.platform("Lift", [0.0, -0.5], [20.0, 1.0]);
            let (mut route, velocity) = (
                MovingPlatform::default(),
                Vector3::new(drift[0], drift[1], 0.0),
            );
            (*route.waypoints, *route.speed, *route.easing) =
                (vec![velocity * 10.0], velocity.norm(), 0.0);
            site.attach(lift, route);
        };
        for second in [
            [2.0 * space.half_width() + 0.01, 0.0],
            [0.0, space.height() + 0.01],
        ] {
            let [a, b] = in_both_orders(space, [[0.0, 0.0], second], [idle(); 2], 1.5, lift);
            assert_near(a.y, 1.5 * drift[1], 0.02);
            assert_near(
                (b - a - Vector3::new(second[0], second[1], 0.0)).norm(),
                0.0,
                0.1,
            );
        }
    }
}

#[test]
fn one_who_stands_on_another_is_carried() {
    let floor = |site: &mut Site| _ = site.block("Floor", [0.0, -0.5], [200.0, 1.0]);
    let [under, over] = in_both_orders(
        Space::Flat,
        [[0.0, 0.0], [0.0, 1.61]],
        [right(), idle()],
        2.0,
        floor,
    );
    assert!(
        under.x > 11.0 && (under.x - over.x).abs() < 0.11,
        "{under} {over}"
    );
}

#[test]
fn each_player_has_a_camera_of_its_own_on_its_part_of_the_screen() {
    for (kind, block, first_part) in [
        (
            PieceKind::Player,
            PieceKind::Block,
            Rect::new(0.0, 0.0, 0.5, 1.0),
        ),
        (
            PieceKind::Player2D,
            PieceKind::Block2D,
            Rect::new(0.0, 0.5, 1.0, 0.5),
        ),
    ] {
        let mut playground = Playground::empty();
        playground.add(block, [0.0, -0.5, 0.0], [100.0, 1.0, 100.0]);
        let players = [0.0, -20.0].map(|x| playground.add(kind, [x, 0.0, 0.0], [1.0; 3]));
        let second = &mut playground.scene.graph[players[1]];
        second
            .try_get_script_mut::<PlayerMovement>()
            .into_iter()
            .for_each(|script| *script.seat = 1);
        second
            .try_get_script_mut::<Player2D>()
            .into_iter()
            .for_each(|script| *script.seat = 1);
        let mut simulation = playground.start();
        let cameras = players.map(|player| {
            simulation
                .scene()
                .graph
                .find(player, &mut |node| node.is_camera())
                .unwrap()
                .0
        });
        let viewport = |simulation: &surefoot::trial::Simulation, seat: usize| {
            surefoot::internal::part_of_screen(&simulation.scene().graph[cameras[seat]])
                .unwrap_or(Rect::new(0.0, 0.0, 1.0, 1.0))
        };
        (0..30).for_each(|_| simulation.step(right()));
        let graph = &simulation.scene().graph;
        assert!(Character::of(&graph[players[0]]).unwrap().feet().x > 1.0);
        assert_eq!(Character::of(&graph[players[1]]).unwrap().feet().x, -20.0);
        assert_near(graph[cameras[1]].global_position().x, -20.0, 0.1);
        assert!(
            viewport(&simulation, 0) == first_part
                && viewport(&simulation, 1).size == first_part.size
                && viewport(&simulation, 1) != first_part
        );

        simulation.scene_mut().graph.remove_node(players[1]);
        (0..2).for_each(|_| simulation.step(idle()));
        assert_eq!(viewport(&simulation, 0), Rect::new(0.0, 0.0, 1.0, 1.0));
    }
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b0c7a9e2-61f4-4d38-9a55-0e8d2c47f1b6")]
struct Herd {
    #[visit(skip)]
    #[reflect(hidden)]
    crowd: Option<Crowd>,
}

impl ScriptTrait for Herd {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &ctx.scene.graph;
        if let Some(crowd) = &mut self.crowd {
            crowd.step(ctx);
        } else if let Some(mut crowd) =
            Character::of(&graph[find_player(graph).unwrap()]).and_then(Crowd::like)
        {
            for index in 0..600 {
                crowd.add(Vector3::new(2.0 + index as f32 / 100.0, 1.0, 0.0));
                crowd.set_intent(index, right());
            }
            crowd.retain(|index| index != 5);
            self.crowd = Some(crowd);
        }
        Ok(())
    }
}

#[test]
fn a_crowd_runs_through_a_scene_as_its_character_would() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        site.block("Wall", [10.5, 2.0], [1.0, 4.0]);
        site.player("Player", [0.0, 0.0]);
        let herd = site.pivot("Herd");
        site.attach(herd, Herd::default());
        let mut play = site.start();
        play.run(idle(), 3.0);
        let members: Vec<_> = play
            .script::<Herd>(herd)
            .crowd
            .as_ref()
            .unwrap()
            .members()
            .collect();
        assert_eq!(members.len(), 599);
        for member in members {
            assert_eq!(member.state, MovementState::Grounded);
            assert_rests_at(-member.feet.x, space.half_width() - 10.0);
        }
    }
}

#[test]
fn one_who_lands_on_the_rider_of_a_lift_does_not_crush_it() {
    for (space, order) in SPACES
        .into_iter()
        .flat_map(|space| [(space, [0, 1]), (space, [1, 0])])
    {
        let mut site = Site::empty(space);
        let lift = site.platform("Lift", [0.0, -0.5], [20.0, 1.0]);
        site.set_drift(lift, [0.0, 4.0]);
        let nodes = order.map(|index| site.enemy("Figure", [0.0, [0.0, 6.0][index]]));
        let mut play = site.start();
        play.run(idle(), 2.0);
        assert!(!play.events().contains(&surefoot::EventKind::Crushed));
        let [under, over] = order.map(|index| play.character_on(nodes[index]).feet().y);
        assert_near(under, 8.0, 0.02);
        assert_near(over - under, space.height(), 0.02);
    }
}
