//! Gravity fields and a scene's own gravity, with real nodes.

use crate::{
    playground::{ahead, play, Playground},
    support::*,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{animation::AnimationPlayer, node::Node},
};
use surefoot::{
    internal::draw_between_ticks, trial::Simulation, FollowCamera, GravityField, Intent,
    MovementState, NavigationStatus, Navigator, PieceKind, Player2D, PlayerMovement, Respawner,
    Sprinter,
};
use surefoot_tools::{
    check::{lint, Check, DiscoveryKind},
    internal::{Marking, Overlay},
};

const CENTRE: [f32; 3] = [40.0, -50.0, 0.0];

/// A planet of 6 m under the fall limit, with the hero on top.
fn on_a_planet() -> Playground {
    let mut playground = Playground::empty();
    playground.add(PieceKind::Planet, CENTRE, [12.0; 3]);
    let hero = playground.add_prefab("player");
    playground.scene.graph[hero]
        .local_transform_mut()
        .set_position(Vector3::new(40.0, -44.0, 0.0));
    playground
}

fn out(simulation: &Simulation) -> Vector3<f32> {
    simulation.character().unwrap().feet() - Vector3::from(CENTRE)
}

fn up_of(simulation: &Simulation, node: Handle<Node>) -> Vector3<f32> {
    simulation.scene().graph[node].up_vector().normalize()
}

#[test]
fn the_hero_its_collider_and_its_camera_go_round_a_planet_upright() {
    let mut simulation = on_a_planet().start();
    let graph = &simulation.scene().graph;
    let [camera, collider] = [Node::is_camera, Node::is_collider].map(|is: fn(&Node) -> bool| {
        graph
            .find(simulation.player(), &mut |node| is(node))
            .unwrap()
            .0
    });
    let head = graph
        .find(simulation.player(), &mut |node| {
            node.name().eq_ignore_ascii_case("head")
        })
        .unwrap()
        .0;
    play(&mut simulation, ahead(0.0), 0.5);
    for _ in 0..16 {
        let rows = play(&mut simulation, ahead(1.0), 0.5);
        assert!(rows.iter().all(|row| row.state == MovementState::Grounded));
        draw_between_ticks(&mut simulation, 1.0);
        let (up, graph) = (out(&simulation).normalize(), &simulation.scene().graph);
        let feet = simulation.character().unwrap().feet();
        assert!(
            simulation.character().unwrap().up().dot(&up) > 0.999
                && up_of(&simulation, collider).dot(&up) > 0.999
        );
        assert_near((graph[head].global_position() - feet).dot(&up), 1.4, 0.3);
        assert_near((graph[camera].global_position() - feet).dot(&up), 3.2, 1.3);
        assert!(up_of(&simulation, camera).dot(&up) > 0.85);
        let by_nodes =
            Vector3::from_iterator(rows.last().unwrap().feet.iter().map(|part| *part as f32));
        assert_near((by_nodes - feet).norm(), 0.0, 1e-4);
    }
}

#[test]
fn planted_feet_do_not_pull_a_runner_down_on_a_planet() {
    let mut simulation = on_a_planet().start();
    let (head, _) = (simulation.scene().graph)
        .find(simulation.player(), &mut |node| {
            node.name().eq_ignore_ascii_case("head")
        })
        .unwrap();
    let height = |game: &Simulation| {
        let feet = game.character().unwrap().feet();
        (game.scene().graph[head].global_position() - feet).dot(&out(game).normalize())
    };
    // It leans as it sets off.
    play(&mut simulation, ahead(1.0), 1.0);
    for _ in 0..240 {
        play(&mut simulation, ahead(1.0), 1.0 / 60.0);
        let by_clip = height(&simulation);
        draw_between_ticks(&mut simulation, 1.0);
        assert_near(height(&simulation), by_clip, 0.06);
    }
}

#[test]
fn a_game_saved_under_a_planet_goes_on_as_it_would_have() {
    let mut simulation = on_a_planet().start();
    play(&mut simulation, Intent::moving(0.4, 0.9), 3.5);
    let mut loaded = reloaded(&mut simulation, Simulation::new());

    for game in [&mut simulation, &mut loaded] {
        play(game, Intent::moving(1.0, 0.0).with_jump(true), 2.0);
    }
    assert_near((out(&simulation) - out(&loaded)).norm(), 0.0, 1e-4);
}

#[test]
fn a_clip_that_plays_in_place_keeps_its_rate_in_a_game_saved_on_a_planet_s_side() {
    let mut playground = on_a_planet();
    let graph = &mut playground.scene.graph;
    let hero = surefoot::find_player(graph).unwrap();
    graph[hero].add_script(Sprinter::default());
    let mut simulation = playground.start();
    let sprint = ahead(1.0).with_button("sprint", true);
    play(&mut simulation, sprint, 1.3);
    let mut loaded = reloaded(&mut simulation, Simulation::new());

    let time = |game: &Simulation| {
        let mut nodes = game.scene().graph.linear_iter();
        let player = nodes
            .find_map(|node| node.cast::<AnimationPlayer>())
            .unwrap();
        let (_, clip) = player.animations().find_by_name_ref("sprint").unwrap();
        clip.time_position() / clip.length()
    };
    let [kept, measured_again] = [&mut simulation, &mut loaded].map(|game| {
        play(game, sprint, 0.2);
        let before = time(game);
        play(game, sprint, 0.2);
        (time(game) - before).rem_euclid(1.0)
    });
    assert_near(kept, 0.5, 0.1);
    assert_near(measured_again, kept, 0.01);
}

#[test]
fn a_character_respawns_upright_at_a_checkpoint_under_a_planet_and_takes_orders_in_the_world() {
    let mut playground = on_a_planet();
    playground.add(PieceKind::Checkpoint, [40.0, -57.5, 0.0], [3.0, 4.0, 1.0]);
    assert_eq!(
        lint(&playground.scene).len(),
        0,
        "{:?}",
        lint(&playground.scene)
    );
    let mut simulation = playground.start();
    play(&mut simulation, ahead(1.0), 5.5);
    let player = simulation.player();
    let place = simulation.scene().graph[player]
        .try_get_script::<Respawner>()
        .unwrap()
        .place()
        .unwrap();
    assert_near(place.y, -56.0, 0.02);
    simulation.character_mut().unwrap().kill();
    play(&mut simulation, idle(), 1.5);
    assert_near(
        (out(&simulation) - Vector3::new(0.0, -6.0, 0.0)).norm(),
        0.0,
        0.02,
    );
    assert_near(
        simulation.character().unwrap().ground_normal().unwrap().y,
        -1.0,
        1e-3,
    );
    simulation
        .character_mut()
        .unwrap()
        .add_impulse(Vector3::new(0.0, -6.0, 0.0));
    play(&mut simulation, idle(), 0.2);
    assert!(out(&simulation).y < -6.8 && simulation.character().unwrap().velocity().y < -2.0);
}

#[test]
fn a_scene_s_gravity_turns_only_a_character_that_follows_it() {
    for (space, follows) in SPACES
        .into_iter()
        .flat_map(|space| [(space, false), (space, true)])
    {
        let mut site = Site::with_floor(space);
        site.block("Wall", [6.5, 0.0], [1.0, 200.0]);
        let player = site.player("Player", [0.0, 1.0]);
        match space {
            Space::Solid => *site.script::<PlayerMovement>(player).follows_gravity = follows,
            Space::Flat => *site.script::<Player2D>(player).follows_gravity = follows,
        }
        *site.scene.graph.physics.gravity = Vector3::new(9.0, -2.0, 0.0);
        *site.scene.graph.physics2d.gravity = Vector3::new(9.0, -2.0, 0.0).xy();
        let mut play = site.start();
        play.run(idle(), 3.0);
        assert_eq!(play.state(), MovementState::Grounded);
        let (feet, up) = (play.feet(), play.character().up());
        assert_eq!(
            (feet.x > 5.8, up.x < -0.9, feet.x == 0.0),
            (follows, follows, !follows),
            "{feet}"
        );
    }
}

#[test]
fn a_box_pulls_along_its_own_axis_and_a_2d_view_rolls_with_the_body() {
    for (space, rolls) in [
        (Space::Solid, false),
        (Space::Flat, true),
        (Space::Flat, false),
    ] {
        let mut site = Site::with_floor(space);
        site.block("Ceiling", [0.0, 6.5], [200.0, 1.0]);
        let field = site.block("Field", [10.0, 3.0], [10.0, 6.0]);
        site.turn(field, Vector3::z(), 180.0);
        site.attach(field, GravityField::default());
        let (camera, mut follow) = (site.camera(), FollowCamera::default());
        *follow.turns_with_up = rolls;
        site.attach(camera, follow);
        let mut play = site.start_at([0.0, 0.0]).settled();
        play.character().teleport(Vector3::new(10.0, 3.0, 0.0));

        play.run(idle(), 2.0);
        assert_rests_at(-play.feet().y, -6.0);
        assert_near(
            play.node(camera).up_vector().y,
            if rolls { -1.0 } else { 1.0 },
            1e-3,
        );
        // Its own right is -X here. Past the field's end it drops to the floor.
        play.run(right(), 0.3);
        assert!(play.feet().x < 9.5);
        play.character().teleport(Vector3::new(2.0, 3.0, 0.0));
        play.run(idle(), 2.0);
        play.assert_stands_at(0.0);
        assert!(play.feet().x < 5.0);
    }
}

#[test]
fn a_navigator_goes_to_the_far_side_of_a_planet_and_says_where_it_cannot() {
    let mut simulation = on_a_planet().start();
    let player = simulation.player();
    simulation.scene_mut().graph[player].add_script(Navigator::default());
    for (place, wanted, seconds) in [
        ([40.0, -56.0, 0.0], NavigationStatus::Arrived, 7.0),
        ([90.0, 0.0, 0.0], NavigationStatus::NoWay, 8.0),
    ] {
        simulation.scene_mut().graph[player]
            .try_get_script_mut::<Navigator>()
            .unwrap()
            .go_to(place.into());
        play(&mut simulation, idle(), seconds);
        assert_eq!(
            simulation.scene().graph[player]
                .try_get_script::<Navigator>()
                .unwrap()
                .status(),
            wanted
        );
        // With no way there, it goes as near as it can.
        let nearest = (Vector3::from(place) - Vector3::from(CENTRE)).normalize() * 6.0;
        assert!(
            (out(&simulation) - nearest).norm() < 0.7,
            "{}",
            out(&simulation)
        );
    }
}

#[test]
fn the_overlay_marks_all_of_a_planet_as_walkable() {
    let playground = on_a_planet();
    let lines = Overlay::of(&playground.scene.graph).surfaces(100_000);
    assert!(lines.iter().all(|line| line.marking == Marking::Walkable));
    assert!(lines.iter().any(|line| line.ends[0].y < -55.0));
}

fn explored(text: &str) -> (bool, Vec<(DiscoveryKind, Vector3<f32>)>) {
    let mut check = Check::default();
    (check.explores, check.time_limit) = (true, std::time::Duration::from_secs(900));
    let verdict = check
        .run_trial(&trial(text), &mut Simulation::new())
        .unwrap();
    assert!(verdict.findings.is_empty(), "{verdict}");
    let found = &verdict.exploration.as_ref().unwrap().discoveries;
    assert!(found.iter().all(|found| found.trial.is_some()), "{verdict}");
    (
        verdict.to_string().contains("route found and"),
        found.iter().map(|found| (found.kind, found.at)).collect(),
    )
}

#[test]
fn a_level_on_a_wall_is_mapped_and_told_of_in_the_world() {
    let (has_route, found) = explored(
        "world = '3d'
        seconds = 1
        up = [1, 0, 0]
        character = { feet = [0, 0, 0], PlayerMovement = {} }
        solid = [{ box = [1, 8, 8], at = [-0.5, 0, 0] }, { box = [1, 4, 4], at = [1, 7.5, 0] }]
        goal = { box = [1, 1, 1], at = [2, 8, 0] }
        must_reach = [{ box = [1, 1, 1], at = [9, 8, 0] }]",
    );
    assert!(
        has_route && found.len() == 1 && found[0].0 == DiscoveryKind::Unreached,
        "{found:?}"
    );
    assert_near(found[0].1.x, 1.5, 0.02);
}

#[test]
fn exploring_planets_finds_each_kind_and_none_in_the_sound_twin() {
    // A field that reaches further is easier to jump into, and harder to jump out of.
    let level = |far_field: f32, claims: &str| {
        format!(
            "world = '3d'
        seconds = 1
        character = {{ feet = [0, 3, 0], PlayerMovement = {{}} }}
        solid = [{{ ball = 3, at = [0, 0, 0] }}, {{ ball = 2, at = [10.2, 0, 0] }}]
        gravity = [{{ radius = 7, at = [0, 0, 0] }}, {{ radius = {far_field}, at = [10.2, 0, 0] }}]
        goal = {{ box = [1, 1, 1], at = [0, -3.5, 0] }}
        {claims}"
        )
    };
    assert_eq!(
        explored(&level(
            5.7,
            "must_reach = [{ box = [1, 1, 1], at = [12.5, 0, 0] }]"
        )),
        (true, vec![])
    );
    let claims = "must_reach = [{ box = [1, 1, 1], at = [-9, 0, 0] }]\nkeep_out = [{ box = [1, 1, 1], at = [0, 0, 3.5] }]";
    let kinds: Vec<_> = explored(&level(8.0, claims))
        .1
        .into_iter()
        .map(|(kind, _)| kind)
        .collect();
    assert_eq!(
        kinds,
        [
            DiscoveryKind::Trap,
            DiscoveryKind::Unreached,
            DiscoveryKind::Trespass
        ]
    );
}
