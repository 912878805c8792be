//! A character with the engine's `Ragdoll`, and with other bodies under its own.

use crate::support::*;
use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    resource::model::ModelResourceExtension,
    scene::{
        base::BaseBuilder,
        collider::ColliderShape,
        joint::{BallJoint, JointBuilder, JointParams},
        mesh::surface::SurfaceData,
        node::Node,
        ragdoll::{Limb, Ragdoll, RagdollBuilder},
        rigidbody::RigidBodyType,
    },
};
use surefoot::{internal::draw_between_ticks, Hazard, MovementState, Respawner};

/// Where the ragdoll's node is, and whether it names the character's body.
#[derive(Clone, Copy, Debug)]
struct Rigging {
    is_under_body: bool,
    names_body: bool,
}

const UNDER: Rigging = Rigging {
    is_under_body: true,
    names_body: false,
};
const RIGGINGS: [Rigging; 4] = [
    UNDER,
    Rigging {
        names_body: true,
        ..UNDER
    },
    Rigging {
        is_under_body: false,
        names_body: true,
    },
    Rigging {
        is_under_body: false,
        names_body: false,
    },
];

/// A player at the origin with hips, a chest and an arm that sticks out of its capsule.
fn rigged(mut site: Site, rigging: Rigging) -> Site {
    println!("{rigging:?}");
    let player = site.player("Player", [0.0, 0.0]);
    let model = site.mesh(player, SurfaceData::make_cube(Matrix4::identity()));
    let ragdoll = RagdollBuilder::new(BaseBuilder::new().with_name("Ragdoll")).build_node();
    let ragdoll = site.graph().add_node(ragdoll);
    if rigging.is_under_body {
        site.graph().link_nodes(ragdoll, player);
        site.place(ragdoll, [0.0, -0.9]);
    }
    let (mut parent, mut above, mut limbs) = (model, [0.0, 0.9], Vec::<Limb>::new());
    for (name, at) in [
        ("Hips", [0.0, 0.9]),
        ("Chest", [0.0, 1.3]),
        ("Arm", [0.4, 1.3]),
    ] {
        let bone = site.pivot(name);
        site.graph().link_nodes(bone, parent);
        site.place(bone, [at[0] - above[0], at[1] - above[1]]);
        let body = site.body("Limb", at, RigidBodyType::KinematicPositionBased);
        site.collider(body, ColliderShape::cuboid(0.15, 0.15, 0.15));
        // As the editor's wizard has it.
        site.change_collider(body, |solid| solid.set_friction(0.5), |_| ());
        site.graph().link_nodes(body, ragdoll);
        if let Some(last) = limbs.last() {
            let joint = JointBuilder::new(BaseBuilder::new())
                .with_params(JointParams::BallJoint(BallJoint::default()))
                .with_body1(last.physical_bone)
                .with_body2(body.to_variant())
                .with_auto_rebinding_enabled(false);
            let joint = site.add_under(ragdoll, joint.build_node());
            site.place(joint, [0, 1].map(|axis| (at[axis] + above[axis]) / 2.0));
        }
        limbs.push(Limb {
            bone,
            physical_bone: body.to_variant(),
            children: Vec::new(),
        });
        (parent, above) = (bone, at);
    }
    let nest = |child, parent| Limb {
        children: vec![child],
        ..parent
    };
    let node = site.node(ragdoll).cast_mut::<Ragdoll>().unwrap();
    *node.root_limb = limbs.into_iter().rev().reduce(nest).unwrap();
    if rigging.names_body {
        *node.character_rigid_body = player.to_variant();
    }
    site
}

fn on_floor(rigging: Rigging) -> Play {
    rigged(Site::with_floor(Space::Solid), rigging)
        .start()
        .settled()
}

fn bone(play: &mut Play, name: &str) -> Vector3<f32> {
    let bone = play.named(name);
    play.node(bone).global_position()
}

fn ragdoll(play: &mut Play) -> &mut Ragdoll {
    let ragdoll: Handle<Node> = play.named("Ragdoll");
    play.node(ragdoll).cast_mut().unwrap()
}

/// It rises no further than the floor, and its bones are as they were made.
#[track_caller]
fn assert_gets_up_where_it_lies(play: &mut Play) {
    let hips = bone(play, "Hips");
    assert!(hips.y < 0.4, "the hips are at {hips:?}");
    let heights = play.watch(idle(), 1.0, |play| play.feet().y);
    assert!(heights.iter().all(|height| *height < 0.05), "{heights:?}");
    play.assert_stands_at(0.0);
    assert_near((play.feet() - hips).xz().norm(), 0.0, 0.02);
    let standing = bone(play, "Chest") - play.feet();
    assert_near((standing - Vector3::y() * 1.3).norm(), 0.0, 0.01);
    let start = play.feet().x;
    play.run(right(), 1.0);
    assert_near(play.feet().x - start, 4.8, 0.2);
}

#[test]
fn a_character_is_not_moved_by_its_own_limbs() {
    let mut plain = Site::with_floor(Space::Solid)
        .start_at([0.0, 0.0])
        .settled();
    let intents = [idle(), right(), jump(), left()];
    let walk = |play: &mut Play| intents.map(|intent| play.watch(intent, 0.5, |play| play.feet()));
    let expected = walk(&mut plain);
    for rigging in RIGGINGS {
        assert_eq!(walk(&mut on_floor(rigging)), expected);
    }
}

#[test]
fn nor_by_a_sword_under_it_which_others_do_meet() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let guard = site.enemy("Guard", [4.0, 0.0]);
        let sword = site.platform("Sword", [-0.5, 0.0], [1.0, 0.2]);
        site.graph().link_nodes(sword, guard);
        let mut play = site.start_at([0.0, 0.0]).settled();
        play.run(right(), 2.0);
        play.assert_stopped_by(3.0);
        assert_eq!(play.character_on(guard).feet().x, 4.0);
    }
}

#[test]
fn it_goes_limp_on_a_call_with_its_speed_and_gets_up_where_it_lies() {
    for rigging in RIGGINGS {
        let mut play = on_floor(rigging);
        play.run(right(), 1.0);
        let start = play.feet().x;
        play.character().go_limp();
        play.run(left().with_jump(true), 6.0);
        assert_eq!(play.state(), MovementState::Limp);
        let hips = bone(&mut play, "Hips");
        assert!((1.0..15.0).contains(&(hips.x - start)), "{hips:?}");
        assert_near((play.feet() - hips).xz().norm(), 0.0, 0.06);
        play.character().get_up();
        assert_gets_up_where_it_lies(&mut play);
    }
}

#[test]
fn the_ragdoll_s_own_switch_does_the_same() {
    for rigging in RIGGINGS {
        let mut play = on_floor(rigging);
        *ragdoll(&mut play).is_active = true;
        play.run(idle(), 4.0);
        assert!(play.character().is_limp());
        *ragdoll(&mut play).is_active = false;
        assert_gets_up_where_it_lies(&mut play);
    }
}

#[test]
fn it_goes_limp_in_death_and_only_being_revived_gets_it_up() {
    let mut play = on_floor(UNDER);
    play.character().kill();
    play.character().add_impulse(Vector3::new(-4.0, 3.0, 0.0));
    play.run(idle(), 3.0);
    play.character().get_up();
    play.run(idle(), 3.0);
    assert!(play.character().is_limp() && play.feet().x < -2.0);
    assert_eq!(play.state(), MovementState::Dead);
    play.character().revive();
    assert_gets_up_where_it_lies(&mut play);
}

#[test]
fn a_limp_character_that_is_thrown_into_a_hazard_dies_and_respawns_whole() {
    let mut site = rigged(Site::with_floor(Space::Solid), UNDER);
    let (player, spikes) = (
        site.named("Player"),
        site.sensor("Spikes", [4.0, 0.5], [4.0, 1.0]),
    );
    site.attach(spikes, Hazard::default());
    site.attach(player, Respawner::default());
    let mut play = site.start().settled();
    play.character().go_limp();
    play.character().set_velocity(Vector3::new(6.0, 2.0, 0.0));
    let mut states = play.watch(idle(), 3.0, |play| play.state());
    states.dedup();
    use MovementState::*;
    assert_eq!(states, [Limp, Dead, Grounded]);
    let chest = bone(&mut play, "Chest");
    assert_near((chest - Vector3::y() * 1.3).norm(), 0.0, 0.02);
}

#[test]
fn a_game_that_was_saved_while_it_lay_goes_on() {
    let mut play = on_floor(RIGGINGS[2]);
    play.run(right(), 0.5);
    play.character().go_limp();
    play.run(idle(), 6.0);
    let mut play = play.reloaded();
    play.run(idle(), 1.0);
    assert!(play.character().is_limp());
    play.character().get_up();
    assert_gets_up_where_it_lies(&mut play);
}

#[test]
fn getting_up_is_drawn_as_a_rise_and_leaves_a_bone_s_own_pre_rotation() {
    let mut play = on_floor(UNDER);
    let (arm, turn) = (
        play.named("Arm"),
        UnitQuaternion::from_euler_angles(0.3, 0.0, 0.0),
    );
    play.node(arm).local_transform_mut().set_pre_rotation(turn);
    play.character().go_limp();
    play.run(idle(), 4.0);
    play.character().get_up();
    let heights = play.watch(idle(), 0.6, |play| {
        draw_between_ticks(&mut play.simulation, 1.0);
        bone(play, "Hips").y
    });
    assert!(heights[0] < 0.4, "{heights:?}");
    let steps = heights.windows(2).map(|pair| pair[1] - pair[0]);
    assert!(
        steps.into_iter().all(|step| (-0.001..0.06).contains(&step)),
        "{heights:?}"
    );
    assert_near(*heights.last().unwrap(), 0.9, 0.01);
    assert_eq!(**play.node(arm).local_transform().pre_rotation(), turn);
}

#[test]
fn without_a_ragdoll_going_limp_does_nothing() {
    let mut play = Site::with_floor(Space::Solid)
        .start_at([0.0, 0.0])
        .settled();
    play.character().go_limp();
    play.run(right(), 0.5);
    assert!(play.feet().x > 2.0 && !play.character().is_limp());
}

#[test]
fn a_stored_game_with_a_limp_player_a_corpse_and_a_crouch_goes_on() {
    let mut play = Site::empty(Space::Solid).start();
    play.simulation
        .open("tests/fixtures/limp-dead-and-crouched.rgs")
        .unwrap();
    play.player = play.simulation.player();
    play.run(idle(), 0.5);
    let [corpse, low] = ["Corpse", "Low"].map(|name| play.named(name));
    assert_eq!(play.state(), MovementState::Limp);
    assert_eq!(play.character_on(corpse).state(), MovementState::Dead);
    assert_eq!(play.character_on(low).size().y, 1.0);
    play.character_on(low).set_intent(idle());
    play.character().get_up();
    assert_gets_up_where_it_lies(&mut play);
    assert_near(play.character_on(low).size().y, 1.8, 1e-6);
}

/// A limb for each of the hero's bones that a person has too, in the manner of the editor's wizard.
fn limb_of_hero(site: &mut Site, ragdoll: Handle<Node>, bone: Handle<Node>) -> Limb {
    let body = site.body("Limb", [0.0; 2], RigidBodyType::KinematicPositionBased);
    let (rotation, position) = site.graph().global_rotation_position_no_scale(bone);
    let transform = site.node(body).local_transform_mut();
    transform.set_position(position).set_rotation(rotation);
    site.collider(body, ColliderShape::cuboid(0.08, 0.08, 0.08));
    site.change_collider(body, |solid| solid.set_friction(0.5), |_| ());
    site.graph().link_nodes(body, ragdoll);
    let mut limb = Limb {
        bone,
        physical_bone: body.to_variant(),
        children: Vec::new(),
    };
    for child in site.node(bone).children().to_vec() {
        let name = site.node(child).name_owned();
        if ["Ear", "Scarf", "Tail"]
            .iter()
            .any(|part| name.starts_with(part))
        {
            continue;
        }
        let next = limb_of_hero(site, ragdoll, child);
        let joint = JointBuilder::new(BaseBuilder::new())
            .with_params(JointParams::BallJoint(BallJoint::default()))
            .with_body1(limb.physical_bone)
            .with_body2(next.physical_bone)
            .with_contacts_enabled(false)
            .with_auto_rebinding_enabled(false);
        let (joint, place) = (
            site.add_under(ragdoll, joint.build_node()),
            site.node(child).global_position(),
        );
        site.node(joint).set_position(place);
        limb.children.push(next);
    }
    limb
}

#[test]
fn the_animated_hero_collapses_and_then_runs_by_its_clips_again() {
    let mut site = Site::with_floor(Space::Solid);
    let simulation = surefoot::trial::Simulation::new();
    crate::side_on::prefab(&simulation, "player").instantiate(&mut site.scene);
    site.graph().update_hierarchical_data();
    let node = RagdollBuilder::new(BaseBuilder::new().with_name("Ragdoll")).build_node();
    let (node, hips) = (site.graph().add_node(node), site.named("Hips"));
    let limbs = limb_of_hero(&mut site, node, hips);
    *site.node(node).cast_mut::<Ragdoll>().unwrap().root_limb = limbs;
    let mut play = site.start().settled();
    let standing = bone(&mut play, "Head").y;
    play.run(right(), 1.0);
    play.character().go_limp();
    play.run(idle(), 5.0);
    let [head, hips] = ["Head", "Hips"].map(|name| bone(&mut play, name));
    assert!(
        head.y < 0.5 && (head - hips).norm() < 1.0,
        "{head:?}, {hips:?}"
    );
    play.character().get_up();
    play.run(idle(), 1.0);
    assert_near(bone(&mut play, "Head").y, standing, 0.05);
    let heights = play.watch(left(), 1.0, |play| bone(play, "FootL").y);
    assert!(
        heights.iter().any(|height| height - heights[0] > 0.1),
        "{heights:?}"
    );
}
