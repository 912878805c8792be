//! Adding, removing and reordering the scripts of a prefab's instance changes no other field.

use crate::{playground::Playground, side_on::prefab, support::*};
use fyrox::{
    asset::{event::ResourceEvent, untyped::UntypedResource},
    core::{
        pool::Handle,
        reflect::{GetField, Reflect, ReflectInheritableVariable},
    },
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{
        base::Base,
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
        Scene,
    },
    script::Script,
};
use surefoot::{
    find_player,
    trial::{save_scene, Simulation},
    CharacterSounds, Dasher, MovementState, PlayerMovement, Respawner, Sprinter,
};

type Edit = fn(&mut Base);

const EDITS: [(&str, Edit); 5] = [
    ("add", |node| node.add_script(Dasher::default())),
    ("remove", |node| {
        set_scripts(node, |scripts| drop(scripts.remove(1)))
    }),
    ("reverse", |node| {
        set_scripts(node, |scripts| scripts.reverse())
    }),
    ("rotate", |node| {
        set_scripts(node, |scripts| scripts.rotate_left(1))
    }),
    ("replace", |node| {
        set_scripts(node, |scripts| {
            scripts.remove(1);
            scripts.insert(0, Script::new(Sprinter::default()));
        });
    }),
];

/// As the inspector does it.
fn set_scripts(node: &mut Base, change: impl Fn(&mut Vec<Script>)) {
    let mut scripts: Vec<_> = node.scripts().cloned().collect();
    change(&mut scripts);
    node.field_mut("scripts", &mut |list| {
        list.unwrap().as_list_mut(&mut |list| {
            let list = list.unwrap();
            while list.reflect_len() > scripts.len() {
                list.reflect_pop();
            }
        });
    });
    for (slot, script) in scripts.into_iter().enumerate() {
        *node.script_mut(slot).unwrap() = script;
    }
}

/// Each field of each of the player's scripts, with whether the instance has set it.
fn fields_of_player(graph: &Graph) -> Vec<String> {
    let player = &graph[find_player(graph).unwrap()];
    let body_type = player.cast::<RigidBody>().unwrap().body_type();
    assert_eq!(body_type, RigidBodyType::KinematicPositionBased);
    let mut lines = Vec::new();
    for script in player.scripts() {
        script.fields_ref(&mut |fields| {
            for field in fields {
                let value = field.value.field_value_as_reflect();
                value.as_inheritable_variable(&mut |variable| {
                    let variable = variable.unwrap();
                    let (value, is_set) = (variable.inner_value_ref(), variable.is_modified());
                    lines.push(format!("{} {} {value:?} {is_set}", script.id(), field.name));
                });
            }
        });
    }
    lines
}

/// A level whose player, which has a field of its own, has been edited.
fn level(edit: Edit) -> Playground {
    let mut playground = Playground::with_floor();
    let player = playground.add_prefab("player");
    let node = &mut playground.scene.graph[player];
    *node.try_get_script_mut::<Respawner>().unwrap().delay = 1.25;
    edit(node);
    playground
}

fn player_of(simulation: &Simulation) -> &Node {
    &simulation.scene().graph[simulation.player()]
}

#[test]
fn an_edited_instance_keeps_its_fields_through_saving_opening_and_play() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.rgs");
    for (name, edit) in EDITS {
        let mut playground = level(edit);
        let before = fields_of_player(&playground.scene.graph);
        save_scene(&mut playground.scene, &path).unwrap();
        let mut simulation = Simulation::new();
        for _ in 0..2 {
            simulation.open(&path).unwrap();
            assert_eq!(
                fields_of_player(&simulation.scene().graph),
                before,
                "{name}"
            );
            save_scene(simulation.scene_mut(), &path).unwrap();
        }
        let sounds = player_of(&simulation).try_get_script::<CharacterSounds>();
        assert!(simulation
            .scene()
            .graph
            .try_get(*sounds.unwrap().jump)
            .is_ok());

        // A game's own loader is the engine's.
        let mut loaded = reloaded(&mut simulation, Simulation::new());
        crate::side_on::hold(&mut loaded, idle(), 0.5);
        assert_eq!(fields_of_player(&loaded.scene().graph), before, "{name}");
        assert_eq!(loaded.row().unwrap().state, MovementState::Grounded);
    }
}

/// What the engine does when a prefab's file has changed.
fn announce_reload(simulation: &Simulation, prefab: &ModelResource) {
    let resources = simulation.engine().resource_manager.state();
    let prefab: UntypedResource = prefab.clone().into();
    resources
        .event_broadcaster
        .broadcast(ResourceEvent::Reloaded(prefab));
}

#[test]
fn a_later_edit_of_the_prefab_reaches_an_edited_instance() {
    for (name, edit) in EDITS {
        let mut simulation = level(edit).start();
        simulation.step(idle());
        let before = fields_of_player(&simulation.scene().graph);
        let prefab = prefab(&simulation, "player");
        prefab
            .data_ref()
            .get_field_mut::<Scene>("scene", &mut |scene| {
                let graph = &mut scene.unwrap().graph;
                let original = find_player(graph).unwrap();
                let original = &mut graph[original];
                *original
                    .try_get_script_mut::<PlayerMovement>()
                    .unwrap()
                    .jump_height = 3.5;
                *original.try_get_script_mut::<Respawner>().unwrap().delay = 9.0;
                original.add_script(Sprinter::default());
            });
        announce_reload(&simulation, &prefab);
        crate::side_on::hold(&mut simulation, idle(), 0.1);
        let mut changed = fields_of_player(&simulation.scene().graph);
        changed.retain(|line| !before.contains(line));
        assert_eq!(changed.len(), 1, "{name}: {changed:?}");
        assert_mentions(&changed[0], &["jump_height 3.5 false"]);
    }
}

#[test]
fn our_levels_leave_the_sounds_to_their_player_s_prefab() {
    enter_project();
    for level in ["springs", "dash"] {
        let mut simulation = Simulation::new();
        simulation.open(format!("data/scenes/{level}.rgs")).unwrap();
        let sounds = player_of(&simulation).try_get_script::<CharacterSounds>();
        let (sounds, graph) = (sounds.unwrap(), &simulation.scene().graph);
        for (sound, name) in [(&sounds.jump, "jump"), (&sounds.dash, "dash")] {
            assert!(!ReflectInheritableVariable::is_modified(sound));
            let node: Handle<Node> = sound.to_base();
            assert_mentions(graph[node].name().to_lowercase(), &[name]);
        }
    }
}
