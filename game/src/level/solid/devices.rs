//! Makes keys, doors and switches of the objects whose names ask for that.

use super::{
    bodies::{link, placed},
    boxes::Cuboid,
    plan::{cube_of_empty, line, triangles_named_by, Form, Object, PlannedCollider},
    suffixes::{stem_and_value, Role},
};
use crate::{
    level::{
        logic::{
            device::{Built, Device, OPEN_TIME},
            link::{arrival_of, name_lock, plain_words, unlock_move, wire},
        },
        parts::Space,
        Crumbling, Exit, MovingPlatform, Piece, Switch, Teleporter,
    },
    scene::{parent_transform, scale_of, set_world_pose, usable_scale, world_transform},
    scripts::find_player,
};
use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, pivot::PivotBuilder},
};
use surefoot_core::{
    level::flag_name,
    math::{from_engine, pose_of, to_engine, Affine, Quat, Vec3},
};

/// An object that is to become a device.
pub(super) struct Planned {
    device: Device,
    object: Handle<Node>,
    cuboid: Cuboid,
    /// What follows the `=` of its name, before and after any `@`.
    value: [String; 2],
    /// The object that the value names.
    named: Option<Handle<Node>>,
}

impl Planned {
    /// Its collider at the start, if that is solid.
    pub fn part(&self) -> Option<PlannedCollider> {
        self.device.is_solid().then_some(PlannedCollider {
            object: self.object,
            role: Role::Solid,
            form: Form::Cuboid(self.cuboid),
        })
    }
}

/// One that has been built is under its body, and so is no object any more.
pub(super) fn plan(graph: &Graph, objects: &[Object]) -> Vec<Planned> {
    let split = |node| {
        let ancestors = line(graph, node).skip(1).map(|above| above.name());
        stem_and_value(node.name(), ancestors)
    };
    let planned = objects.iter().filter_map(|one| {
        let object = one.node.handle();
        let (Role::Device(device), true) = (one.suffixes.role, one.named_by == object) else {
            return None;
        };
        let mut triangles = triangles_named_by(graph, objects, object);
        if triangles.is_empty() {
            triangles = cube_of_empty(graph, object);
        }
        let turn = pose_of(&world_transform(graph, object)).rotation;
        let cuboid = (!triangles.is_empty()).then(|| Cuboid::upright(&triangles, turn))?;
        let value = split(one.node).1;
        let (value, more) = value.split_once('@').unwrap_or((value, ""));
        let others = objects.iter().filter(|_| device == Device::Teleporter);
        let mut others = others.map(|other| other.node);
        let named = others.find(|other| flag_name(split(other).0) == flag_name(value));
        Some(Planned {
            device,
            object,
            cuboid: fitted(device, cuboid),
            value: [value, more].map(|text| text.trim().into()),
            named: named.map(|node| node.handle()),
        })
    });
    planned.collect()
}

/// A sensor is large enough to be walked into, and a door is walked through along its own Z.
fn fitted(device: Device, mut cuboid: Cuboid) -> Cuboid {
    let (half, cube) = (cuboid.half, |least: f64| {
        Vec3::splat(cuboid.half.max_element().max(least))
    });
    let grown = match device {
        Device::Key | Device::MovePickup => {
            return Cuboid {
                half: cube(0.5),
                ..cuboid
            }
        }
        Device::Lever => cube(1.0),
        Device::Plate => half.with_y(half.y + 0.1),
        Device::Teleporter => half.with_y(half.y.max(1.0)),
        _ => half,
    };
    cuboid.pose.translation.y += grown.y - half.y;
    cuboid.half = grown;
    if device == Device::LockedDoor && half.x < half.z {
        cuboid.pose.rotation *= Quat::from_rotation_y(std::f64::consts::FRAC_PI_2);
        cuboid.half = Vec3::new(half.z, half.y, half.x);
    }
    cuboid
}

/// Their bodies go under the level's `root`, and each object under its body, to move with it.
pub(super) fn add(graph: &mut Graph, root: Handle<Node>, planned: &[Planned]) {
    let bodies: Vec<_> = planned.iter().map(|one| build(graph, root, one)).collect();
    for (one, &body) in planned.iter().zip(&bodies) {
        if let Err(fault) = set_value(graph, body, one, planned) {
            Log::err(format!("\"{}\": {fault}", graph[body].name()));
        }
        let place = planned
            .iter()
            .position(|other| Some(other.object) == one.named);
        let place = place
            .map(|other| arrival_of(graph, bodies[other]))
            .or(one.named);
        if let Some((own, place)) = graph[body].try_get_script_mut::<Teleporter>().zip(place) {
            *own.target = place;
        }
        Piece::apply_scale(graph, body);
    }
    if !planned.is_empty() {
        graph.update_hierarchical_data();
    }
}

fn build(graph: &mut Graph, root: Handle<Node>, one: &Planned) -> Handle<Node> {
    let (name, size) = (graph[one.object].name_owned(), 2.0 * one.cuboid.half);
    let Built { body, model } = one
        .device
        .build(&name, Space::Solid, to_engine(size), graph);
    let is_enabled = line(graph, &graph[one.object]).all(|above| above.is_enabled());
    graph[body].set_enabled(is_enabled);
    let level = world_transform(graph, root);
    graph.link_nodes(body, root);
    set_world_pose(&mut graph[body], &level, &one.cuboid.pose);
    let unscaled = size / usable_scale(scale_of(&level)).abs();
    graph[body]
        .local_transform_mut()
        .set_scale(to_engine(unscaled));
    if let Some(door) = graph[body].try_get_script_mut::<MovingPlatform>() {
        for offset in door.waypoints.iter_mut() {
            *offset = to_engine(level.inverse().transform_vector3(from_engine(*offset)));
        }
    }

    // The first undoes the body's scale, and the second stands for the object's old parent.
    let under = |graph: &mut Graph, parent, local: Affine| {
        let base = placed("Holder", pose_of(&local));
        let holder = link(graph, PivotBuilder::new(base).build_node(), parent);
        let scale = to_engine(scale_of(&local));
        graph[holder].local_transform_mut().set_scale(scale);
        holder
    };
    let holder = under(graph, model, Affine::from_scale(size.recip()));
    let local = world_transform(graph, holder).inverse() * parent_transform(graph, one.object);
    let holder = under(graph, holder, local);
    graph.link_nodes(one.object, holder);
    body
}

fn set_value(
    graph: &mut Graph,
    body: Handle<Node>,
    one: &Planned,
    all: &[Planned],
) -> Result<(), String> {
    let [value, more] = &one.value;
    let flag = flag_name(value);
    let seconds = |text: &str, usual| match text {
        "" => Ok(usual),
        _ => text
            .parse::<f32>()
            .map_err(|_| format!("{text:?} is not a time. Write seconds, such as 2.5.")),
    };
    if let Some(switch) = graph[body].try_get_script_mut::<Switch>() {
        *switch.flag = flag.clone();
        let is_its_gate =
            |gate: &&Planned| gate.device == Device::TimedGate && flag_name(&gate.value[0]) == flag;
        if let Some(gate) = all.iter().find(is_its_gate) {
            *switch.seconds = seconds(&gate.value[1], OPEN_TIME).unwrap_or(OPEN_TIME);
        }
    }
    match one.device {
        Device::LockedDoor | Device::SlidingDoor | Device::TimedGate => {
            if let Some((lock, _)) = graph.find(body, &mut |node| node.has_script::<Switch>()) {
                let opened = plain_words(&format!("{} open", graph[body].name()));
                name_lock(graph, body, lock, opened);
            }
            wire(graph, body, &flag).map_err(|fault| fault.to_string())?;
            seconds(more, OPEN_TIME)?;
        }
        Device::MovePickup => {
            if let Some(player) = find_player(graph) {
                unlock_move(&mut graph[player], &flag).map_err(|fault| fault.to_string())?;
            }
        }
        Device::CrumblingFloor => {
            let collider = graph[body].children()[0];
            if let Some(floor) = graph[collider].try_get_script_mut::<Crumbling>() {
                *floor.delay = seconds(value, *floor.delay)?;
                *floor.returns = seconds(more, *floor.returns)?;
            }
        }
        Device::Exit => {
            if let Some(exit) = graph[body].try_get_script_mut::<Exit>() {
                let scene = value.trim_start_matches("data/").trim_end_matches(".rgs");
                (*exit.scene, *exit.entrance) = (format!("data/{scene}.rgs"), more.clone());
            }
        }
        _ => {}
    }
    Ok(())
}
