//! Mistakes in a level that can be seen without playing it.

mod assets;
mod colliders;
mod flags;
mod ladders;
mod models;
mod namesakes;
mod platforms;
mod solid_levels;

pub(super) use flags::findings as flag_findings;

use super::Finding;
use crate::overlay::{Flight, FlightFault};
use fyrox::{
    core::{pool::Handle, reflect::Reflect},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, Scene},
    script::Script,
};
use ladders::Ladders;
use platforms::Platforms;
use surefoot::{
    find_player,
    internal::{
        built_in_moves, handle_of, id_of, mirror_at_start, move_fault, rules_at_start, short_name,
        values_out_of_range, Body, ColliderNode, HasLogic, Mark, Mirror, MoveScript,
    },
    Character, Checkpoint, Goal, MovingPlatform, Navigator, Respawner, SolidLevel, Stairs,
};
use surefoot_core::{
    level::safe_place,
    math::Vec3,
    motor::Scratch,
    rules::{Intent, Motion, Rules, Surroundings},
    trial::USUAL_TICK_RATE,
};

/// Finds what is set up wrongly in a scene that has not been played.
pub fn lint(scene: &Scene) -> Vec<Finding> {
    let mut findings = lint_but_flags(scene);
    let of_flags = flag_findings(&[&scene.graph], false).into_iter();
    let mut of_flags = Vec::from_iter(of_flags.map(|(_, own)| own));
    namesakes::tell_apart(&scene.graph, &mut of_flags);
    findings.append(&mut of_flags);
    findings
}

/// For a scene whose flags other scenes may use.
pub(super) fn lint_but_flags(scene: &Scene) -> Vec<Finding> {
    let graph = &scene.graph;
    built_in_moves();
    let mirror = mirror_at_start(graph);
    let player = find_player(graph);
    let start = player.and_then(|player| rules_at_start(graph, player).ok());
    let entered = start
        .as_ref()
        .map(|(rules, motion)| sensors_at_start(rules, motion.clone(), &mirror))
        .unwrap_or_default();
    let rules = start.map(|(rules, _)| rules);
    let mut ladders = rules.clone().map(Ladders::for_climber);
    let mut platforms = Platforms::default();
    let fall_limit = player.and_then(|player| graph[player].try_get_script());
    let fall_limit = fall_limit.map(Respawner::lowest_height);
    let needs_ground = !surefoot::internal::makes_own_ground(graph);
    // These come first, since a missing prefab or tile set is the cause of others.
    let mut findings = assets::findings(scene);
    for node in graph.linear_iter() {
        let mut faults = Vec::new();
        if node.is_globally_enabled() {
            let solid = mirror.world.get(id_of(node.handle()));
            faults.extend(script_faults(graph, node));
            faults.extend(models::faults(graph, node));
            if let Some(collider) = ColliderNode::of(node) {
                faults.extend(colliders::fault(graph, collider, solid));
            }
            if Character::of(node).is_some() {
                faults.extend(check_start(graph, node, &mirror, needs_ground).err());
            }
            if node.has_script::<Goal>() {
                faults.extend(goal_fault(graph, node, player, &entered));
            }
            if let Some((ladders, solid)) = ladders.as_mut().zip(solid) {
                faults.extend(ladders.fault(graph, &mirror, solid));
            }
            if let Some(rules) = &rules {
                faults.extend(stairs_fault(graph, node, &mirror, rules));
                faults
                    .extend(solid.and_then(|solid| platforms.fault(graph, &mirror, rules, solid)));
                if let Some(fall_limit) =
                    fall_limit.filter(|_| needs_ground && node.has_script::<Checkpoint>())
                {
                    faults.extend(checkpoint_fault(graph, node, &mirror, rules, fall_limit));
                }
            }
        }
        let about = |fault| Finding::about(SolidLevel::source_of(graph, node), fault);
        findings.extend(faults.into_iter().map(about));
    }
    findings.extend(solid_levels::findings(graph, &mirror));
    namesakes::tell_apart(graph, &mut findings);
    findings
}

fn script_faults(graph: &Graph, node: &Node) -> Vec<String> {
    let mut faults = Vec::new();
    for script in node.scripts() {
        let name = short_name(script);
        let subject = format!("{name} on \"{}\"", node.name());
        if let Some(kind) = MoveScript::of(script) {
            faults.extend(move_fault(kind, graph, node));
        } else if script.cast::<MovingPlatform>().is_some() {
            faults.extend(MovingPlatform::fault(node));
        } else if script.cast::<Navigator>().is_some() {
            faults.extend(Navigator::fault(node));
        } else if script.cast::<Respawner>().is_some() {
            faults.extend(Respawner::fault(node));
        } else if is_mark(script) && marked_colliders(graph, node).next().is_none() {
            faults.push(format!(
                "{subject} has no collider to mark. \
                 Put it on a collider, or on that collider's body."
            ));
        }
        if let Some(logic) = HasLogic::in_script(script) {
            let own = logic.faults(graph, node);
            faults.extend(own.iter().map(|fault| format!("{subject}: {fault}.")));
        }
        if MoveScript::of(script).is_some() || script.assembly_name() == "surefoot" {
            let values = values_out_of_range(script);
            faults.extend(values.iter().map(|fault| format!("{subject}: {fault}.")));
        }
    }
    faults
}

fn is_mark(script: &Script) -> bool {
    script.query_component_ref::<Mark>().is_some()
}

/// The colliders that a mark on a node is for.
fn marked_colliders<'a>(
    graph: &'a Graph,
    node: &'a Node,
) -> impl Iterator<Item = ColliderNode<'a>> {
    let children = node.children().iter();
    let children = children.filter_map(|child| graph.try_get_node(*child).ok());
    children.chain([node]).filter_map(ColliderNode::of)
}

/// The sensors that a character is in after its first tick.
fn sensors_at_start(rules: &Rules, mut motion: Motion, mirror: &Mirror) -> Vec<Handle<Node>> {
    let dt = 1.0 / USUAL_TICK_RATE;
    let around = Surroundings {
        world: &mirror.world,
        clock: mirror.clock.advanced(dt),
        dt,
    };
    let (mut scratch, mut outcome) = Default::default();
    rules.stand_up(&mut motion, around.world, around.clock);
    rules.tick(
        &mut motion,
        &Intent::default(),
        around,
        &mut scratch,
        &mut outcome,
    );
    motion.triggers.iter().map(|id| handle_of(*id)).collect()
}

/// `entered` has the sensors that the player starts in.
fn goal_fault(
    graph: &Graph,
    goal: &Node,
    player: Option<Handle<Node>>,
    entered: &[Handle<Node>],
) -> Option<String> {
    let name = goal.name();
    let Some(player) = player else {
        return Some(format!(
            "The goal \"{name}\" has no player to reach it. \
             Add a character that is controlled by the Player."
        ));
    };
    if marked_colliders(graph, goal).any(|collider| entered.contains(&collider.base().handle())) {
        return Some(format!(
            "The goal \"{name}\" holds the start of \"{}\", so the level ends at once. \
             Move one of them, or make the goal smaller.",
            graph[player].name()
        ));
    }
    let is_2d = Body::of(&graph[player])?.is_2d;
    let (own, other) = if is_2d { ("2D", "3D") } else { ("3D", "2D") };
    (marked_colliders(graph, goal).next()?.is_2d() != is_2d).then(|| {
        format!(
            "The goal \"{name}\" is {other}, so a {own} player cannot enter it. Use a {own} one."
        )
    })
}

fn stairs_fault(graph: &Graph, body: &Node, mirror: &Mirror, rules: &Rules) -> Option<String> {
    let flight = Flight::of(graph, &mirror.world, rules, body.handle())?;
    let name = body.name();
    Some(match flight.fault? {
        FlightFault::HighRisers => format!(
            "The stairs \"{name}\" have steps {:.2} m high, and the player's step_height is {:.2} m. {}",
            flight.riser,
            flight.step_height,
            if body.has_script::<Stairs>() {
                "Lower their riser."
            } else {
                "Make them lower, or use new Stairs, which gain steps."
            }
        ),
        FlightFault::ShallowTreads => format!(
            "The stairs \"{name}\" have treads {:.2} m deep, too shallow for the player to run up. \
             Make them longer or lower.",
            flight.tread
        ),
    })
}

fn checkpoint_fault(
    graph: &Graph,
    checkpoint: &Node,
    mirror: &Mirror,
    rules: &Rules,
    fall_limit: f64,
) -> Option<String> {
    let mut scratch = Scratch::default();

    marked_colliders(graph, checkpoint)
        .filter_map(|collider| mirror.world.get(id_of(collider.base().handle())))
        .filter(|sensor| sensor.is_2d == rules.hull.is_2d)
        .any(|sensor| {
            safe_place(
                rules,
                (&mirror.world, mirror.clock),
                &mut scratch,
                sensor,
                fall_limit,
            )
            .is_err()
        })
        .then(|| {
            format!(
                "The checkpoint \"{}\" has no safe floor, so the player would die again on coming \
                 back. Move it over fixed ground, clear of hazards.",
                checkpoint.name()
            )
        })
}

fn check_start(
    graph: &Graph,
    node: &Node,
    mirror: &Mirror,
    needs_ground: bool,
) -> Result<(), String> {
    let name = node.name();
    let (rules, motion) = rules_at_start(graph, node.handle())?;
    let mut scratch = Scratch::default();
    let mut motor = rules.motor_at(&mirror.world, mirror.clock, &mut scratch, motion.feet);
    // Placed by eye, feet a little in the floor are no mistake.
    let slack = (0.15 * rules.hull.radius).min(0.05);
    let mut contacts = motor.contacts(0.0).iter();
    if let Some(contact) = contacts.find(|contact| contact.clearance < -slack) {
        let solid = graph[handle_of(mirror.world.at(contact.part.slot).body)].name();
        return Err(format!(
            "\"{name}\" starts inside \"{solid}\". Move it clear of that."
        ));
    }
    let from = motor.feet + Vec3::Y * slack;
    if needs_ground && motor.cast(rules.hull, from, Vec3::NEG_Y, 1e4).is_none() {
        return Err(format!(
            "\"{name}\" starts over nothing. \
             Move it above the ground, or give the ground a body and a collider."
        ));
    }
    Ok(())
}
