//! What a frame shows between two ticks.

use super::{assert_same_place, cube, following_camera, lift, meddler};
use crate::support::*;
use fyrox::{
    core::{
        algebra::Vector3,
        math::curve::{Curve, CurveKey, CurveKeyKind},
        pool::Handle,
    },
    generic_animation::track::{Track, TrackBinding},
    graph::SceneGraph,
    scene::{
        animation::{Animation, AnimationContainer, AnimationPlayerBuilder},
        base::BaseBuilder,
        node::Node,
        rigidbody::RigidBodyType,
    },
};
use surefoot::internal::draw_between_ticks;

const SHARES: [f32; 4] = [0.0, 0.25, 0.75, 1.0];

fn drawn(play: &mut Play, node: Handle<Node>, share: f32) -> Vector3<f32> {
    draw_between_ticks(&mut play.simulation, share.into());
    play.node(node).global_position()
}

/// Plays a tick, in which `visual` must be drawn going evenly along with `body`.
#[track_caller]
fn assert_glides(
    play: &mut Play,
    intent: surefoot::Intent,
    body: Handle<Node>,
    visual: Handle<Node>,
) {
    let from = play.position(body);
    play.step(intent);
    let to = play.position(body);
    assert!((to - from).norm() > 0.01);
    for share in SHARES {
        assert_same_place(drawn(play, visual, share), from.lerp(&to, share));
    }
}

#[test]
fn a_character_its_platform_its_camera_and_a_crate_are_drawn_between_their_ticks() {
    for space in SPACES {
        let mut site = Site::empty(space);
        let (lift, player) = (lift(&mut site), site.player("Player", [0.0, 0.0]));
        let loose = site.box_body("Crate", [30.0, 0.0], [1.0, 1.0], RigidBodyType::Dynamic);
        let visuals = [lift, player, loose].map(|body| (body, cube(&mut site, body)));
        let camera = following_camera(&mut site);
        let mut play = site.start();
        play.run(idle(), 0.7);
        play.run(right(), 0.4);
        for (body, visual) in visuals.into_iter().chain([(camera, camera)]) {
            assert_glides(&mut play, right(), body, visual);
        }
    }
}

#[test]
fn a_model_turns_between_its_ticks() {
    let mut site = Site::with_floor(Space::Solid);
    let player = site.player("Player", [0.0, 0.0]);
    let model = cube(&mut site, player);
    let mut play = site.start().settled();
    let yaw = |way: Vector3<f32>| way.x.atan2(way.z);
    play.step(right());
    let from = yaw(play.character().facing());
    play.step(right());
    let to = yaw(play.character().facing());
    assert!(to - from > 0.05);
    for share in SHARES {
        drawn(&mut play, model, share);
        assert_near(
            yaw(play.node(model).look_vector()),
            from + (to - from) * share,
            1e-4,
        );
    }
}

#[test]
fn nothing_is_drawn_on_the_way_to_a_teleport() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let player = site.player("Player", [0.0, 0.0]);
        let visuals = [cube(&mut site, player), following_camera(&mut site)];
        let mut play = site.start().settled();
        play.character().teleport(Vector3::new(50.0, 0.005, 0.0));
        play.step(idle());
        for visual in visuals {
            assert_near(drawn(&mut play, visual, 0.0).x, 50.0, 1e-3);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Drive {
    EarlyScript,
    LateScript,
    Animation,
}

/// After a third of a second the platform sets off along X, at 3 metres a second.
fn ferry_ride(space: Space, kind: RigidBodyType, drive: Drive) -> (Play, [Handle<Node>; 2]) {
    println!("a {kind:?} body, by {drive:?}");
    let mut site = Site::empty(space);
    let (early, group) = (site.pivot("Early"), site.pivot("Group"));
    let ferry = site.box_body("Ferry", [0.0, -0.5], [4.0, 1.0], kind);
    site.graph().link_nodes(ferry, group);
    let player = site.player("Player", [0.0, 0.0]);
    let late = site.pivot("Late");
    if drive == Drive::Animation {
        let mut track = Track::new_position();
        let keys = [(0.0, 0.0), (1.0 / 3.0, 0.0), (10.0, 29.0)];
        let keys = keys.map(|(time, x)| CurveKey::new(time, x, CurveKeyKind::Linear));
        track.data_container_mut().curves_mut()[0] = Curve::from(keys.to_vec());
        let mut animation = Animation::default();
        animation.add_track_with_binding(TrackBinding::new(group), track);
        animation.set_time_slice(0.0..10.0);
        let mut animations = AnimationContainer::new();
        animations.add(animation);
        let player = AnimationPlayerBuilder::new(BaseBuilder::new()).with_animations(animations);
        site.add_under(late, player.build_node());
    } else {
        let holder = if drive == Drive::EarlyScript {
            early
        } else {
            late
        };
        site.attach(
            holder,
            meddler(ferry, |graph, ferry, tick| {
                let x = 0.05 * tick.saturating_sub(20) as f32;
                graph[ferry].set_position(Vector3::new(x, -0.5, 0.0));
            }),
        );
    }
    let visuals = [ferry, player].map(|body| cube(&mut site, body));
    let mut play = site.start();
    play.run(idle(), 0.1);
    (play, visuals)
}

#[test]
fn a_platform_that_a_script_or_an_animation_moves_is_drawn_with_its_rider() {
    for space in SPACES {
        for kind in [RigidBodyType::Static, RigidBodyType::KinematicPositionBased] {
            for drive in [Drive::EarlyScript, Drive::LateScript, Drive::Animation] {
                let (mut play, [deck, rider]) = ferry_ride(space, kind, drive);
                for tick in 0..60 {
                    play.step(idle());
                    let places = SHARES.map(|share| {
                        let place = drawn(&mut play, deck, share).x;
                        assert_near(play.node(rider).global_position().x, place, 1e-3);
                        place
                    });
                    if tick > 20 {
                        assert_near(places[1] - places[0], 0.25 * 0.05, 1e-4);
                    }
                }
            }
        }
    }
}

#[test]
fn nothing_trembles_in_a_pause() {
    let kind = RigidBodyType::KinematicPositionBased;
    let (mut play, visuals) = ferry_ride(Space::Solid, kind, Drive::EarlyScript);
    play.run(idle(), 0.5);
    play.run(right(), 0.05);
    let early = play.named("Early");
    play.node(early).remove_all_scripts();
    *play.graph().physics.enabled = false;
    play.step(idle());
    for visual in visuals {
        let [from, to] = [0.0, 1.0].map(|share| {
            drawn(&mut play, visual, share);
            play.node(visual).global_transform()
        });
        assert_eq!(from, to);
    }
}

#[test]
fn a_model_with_a_hit_box_is_smoothed_and_the_physics_never_knows() {
    for space in SPACES {
        let [mut watched, mut unseen] = [(); 2].map(|()| {
            let mut site = Site::with_floor(space);
            let player = site.player("Player", [0.0, 0.0]);
            let model = cube(&mut site, player);
            let hit_box = site.platform("Hit Box", [0.0, 0.0], [0.2, 0.2]);
            site.set_sensor(hit_box, true);
            site.graph().link_nodes(hit_box, model);
            let sword = cube(&mut site, hit_box);
            site.node(sword).set_name("Sword");
            site.start()
        });
        let [player, model, hit_box, sword] =
            ["Player", "Mesh", "Hit Box", "Sword"].map(|name| watched.named(name));
        for play in [&mut watched, &mut unseen] {
            play.run(right(), 0.5);
        }
        for visual in [model, sword].repeat(5) {
            assert_glides(&mut watched, right(), player, visual);
            drawn(&mut watched, model, 0.5);
            unseen.step(right());
            let [watched, unseen] = [&mut watched, &mut unseen].map(|play| {
                (
                    play.node(hit_box).global_transform(),
                    play.position(hit_box),
                    play.feet(),
                )
            });
            assert_eq!(watched, unseen);
        }
    }
}
