//! Mistakes in a level that can be seen without playing it.

use crate::{
    character::{add_on_fault, rules_at_start, Rail, Rules},
    find_player,
    geometry::{Bounds, Convex, Hull, Shape},
    math::{affine_of, from_engine, Vec3},
    motor::{Motor, Scratch},
    physics::{world_transform, Body, ColliderNode, Mirror, Solid},
    scripts::{short_name, values_out_of_range},
    Character, Checkpoint, Climbable, Goal, Hazard, Ladder, LadderClimber, MovingPlatform, OneWay,
    Piece, Respawner, WallClimber,
};
use fyrox::{
    asset::state::ResourceState,
    core::{pool::Handle, reflect::Reflect, TypeUuidProvider},
    graph::SceneGraph,
    scene::{base::SceneNodeId, graph::Graph, mesh::Mesh, node::Node, Scene},
    script::Script,
};

/// A collider and its mesh may differ by this much, in metres, at any side.
const SIZE_TOLERANCE: f64 = 0.03;

/// Something that is set up wrongly.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// The node that it is about, by the id that stays the same in every copy of the scene.
    pub node: Option<SceneNodeId>,
    /// It names the node and the remedy.
    pub message: String,
    /// Tells the node from its pasted copies, which keep its id.
    pub(crate) handle: Handle<Node>,
}

impl std::fmt::Display for Finding {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.message)
    }
}

/// Finds what is set up wrongly in a scene that has not been played.
pub fn lint(scene: &Scene) -> Vec<Finding> {
    let graph = &scene.graph;
    let mirror = Mirror::of(graph);
    let player = find_player(graph);
    let player_rules = player
        .and_then(|player| rules_at_start(graph, player).ok())
        .map(|(rules, _)| rules);
    let mut scratch = Scratch::default();
    let mut findings = Vec::new();
    let mut ladder_tops = Vec::new();

    for (handle, node) in graph
        .pair_iter()
        .filter(|(_, node)| node.is_globally_enabled())
    {
        let mut faults = script_faults(graph, node);
        if let Some(collider) = ColliderNode::of(node) {
            faults.extend(collider_fault(graph, collider, mirror.world.get(handle)));
        }
        if Character::of(node).is_some() {
            faults.extend(start_fault(graph, node, &mirror, &mut scratch).err());
        }
        if node.has_script::<Goal>() && player.is_none() {
            faults.push(format!("The goal \"{}\" has no player to reach it. Add a character that is controlled by the Player.", node.name()));
        }
        if let Some(rules) = &player_rules {
            faults.extend(ladder_fault(
                graph,
                handle,
                rules,
                &mirror,
                &mut scratch,
                &mut ladder_tops,
            ));
        }
        findings.extend(faults.into_iter().map(|message| Finding {
            node: Some(node.instance_id()),
            handle: node.handle(),
            message,
        }));
    }
    findings.extend(missing_assets(graph));
    findings
}

fn script_faults(graph: &Graph, node: &Node) -> Vec<String> {
    let mut faults = Vec::new();
    for script in node.scripts() {
        let name = short_name(script);
        if script.cast::<WallClimber>().is_some() || script.cast::<LadderClimber>().is_some() {
            faults.extend(add_on_fault(graph, node.handle(), name));
        } else if script.cast::<MovingPlatform>().is_some() {
            faults.extend(MovingPlatform::fault(node));
        } else if script.cast::<Respawner>().is_some() {
            faults.extend(Respawner::fault(node));
        } else if is_mark(script) && !has_collider(graph, node) {
            faults.push(format!("{name} on \"{}\" has no collider to mark. Put it on a collider, or on that collider's body.", node.name()));
        }
        if script.assembly_name() == env!("CARGO_PKG_NAME") {
            faults.extend(
                values_out_of_range(script)
                    .iter()
                    .map(|fault| format!("{name} on \"{}\": {fault}.", node.name())),
            );
        }
    }
    faults
}

fn is_mark(script: &Script) -> bool {
    let marks = [
        Climbable::type_uuid(),
        Ladder::type_uuid(),
        OneWay::type_uuid(),
        Checkpoint::type_uuid(),
        Hazard::type_uuid(),
        Goal::type_uuid(),
    ];
    marks.contains(&script.id())
}

fn has_collider(graph: &Graph, node: &Node) -> bool {
    let children = node
        .children()
        .iter()
        .filter_map(|child| graph.try_get_node(*child).ok());
    children
        .chain([node])
        .any(|node| ColliderNode::of(node).is_some())
}

fn collider_fault(graph: &Graph, collider: ColliderNode, solid: Option<&Solid>) -> Option<String> {
    let (name, kind) = (
        collider.base().name(),
        if collider.is_2d() { "2D" } else { "3D" },
    );
    let parent = graph.try_get_node(collider.base().parent()).ok();
    let Some(body) =
        parent.filter(|parent| Body::of(parent).is_some_and(|body| body.is_2d == collider.is_2d()))
    else {
        return Some(format!("The collider \"{name}\" has no body, so it does nothing. Make it a direct child of a {kind} rigid body."));
    };
    let subject = format!("The collider \"{name}\" of \"{}\"", body.name());
    let Some(solid) = solid else {
        return Some(format!("{subject} has no usable shape. Give it finite sizes, or a source with something in it."));
    };
    let Shape::Convex(shape) = &solid.shape else {
        return None;
    };
    let axes = if collider.is_2d() { 2 } else { 3 };
    let is_scaled = |scale: [f64; 3]| {
        scale[..axes]
            .iter()
            .any(|scale| (scale.abs() - 1.0).abs() > 0.01)
    };
    let body_scale = world_transform(graph, body.handle())
        .matrix3
        .to_cols_array_2d()
        .map(|axis| Vec3::from(axis).length());
    let remedy = if is_scaled(body_scale) && !body.has_script::<Piece>() {
        "Fyrox does not scale this shape with its body. Add the Piece script to the body, or set its scale to 1"
    } else if is_scaled(from_engine(**collider.base().local_transform().scale()).to_array()) {
        "Fyrox does not scale this shape with its node. Set the collider's scale to 1, and change the shape's size"
    } else {
        let drawn = drawn_box(graph, body, solid)
            .filter(|_| matches!(shape, Convex::Box { .. }) && !solid.marks.sensor)?;
        let own = shape.bounds();
        if drawn.min.abs_diff_eq(own.min, SIZE_TOLERANCE)
            && drawn.max.abs_diff_eq(own.max, SIZE_TOLERANCE)
        {
            return None;
        }
        "Give the collider and the cube the same size and place, or resize the body of a Piece instead"
    };
    Some(format!("{subject} does not match what is drawn. {remedy}."))
}

/// In the collider's space, the plain cube that is all that a body with one collider draws.
fn drawn_box(graph: &Graph, body: &Node, solid: &Solid) -> Option<Bounds> {
    let nodes = || graph.traverse_iter(body.handle()).map(|(_, node)| node);
    let mut meshes = nodes().filter_map(|node| node.cast::<Mesh>());
    let (Some(mesh), None, 1) = (
        meshes.next(),
        meshes.next(),
        nodes().filter_map(ColliderNode::of).count(),
    ) else {
        return None;
    };
    let [surface] = mesh.surfaces() else {
        return None;
    };
    let data = surface.data_ref().data_ref();
    data.as_loaded_ref()
        .filter(|data| data.geometry_buffer.len() == 12 && Character::of(body).is_none())?;
    drop(data);
    let local = fyrox::scene::node::NodeTrait::local_bounding_box(mesh);
    let transform =
        affine_of(&solid.pose_at(0.0).inverse()) * world_transform(graph, mesh.handle());
    Some(Bounds::of(local.corners().map(|corner| {
        transform.transform_point3(from_engine(corner))
    })))
}

fn start_fault(
    graph: &Graph,
    node: &Node,
    mirror: &Mirror,
    scratch: &mut Scratch,
) -> Result<(), String> {
    let (rules, motion) = rules_at_start(graph, node.handle())?;
    let mut motor = rules.motor(&mirror.world, mirror.clock, scratch, motion.feet);
    // Placed by eye, feet a little in the floor are no mistake.
    let slack = (0.15 * rules.hull.radius).min(0.05);
    let deepest = motor
        .contacts(0.0)
        .iter()
        .filter(|contact| contact.clearance < -slack)
        .map(|contact| contact.part)
        .next();
    if let Some(part) = deepest {
        let solid = graph[mirror.world.at(part.slot).body].name();
        return Err(format!(
            "\"{}\" starts inside \"{solid}\". Move it clear of that.",
            node.name()
        ));
    }
    let mut is_ground_generated = false;
    for script in graph.linear_iter().flat_map(|node| node.scripts()) {
        script.field("seed", &mut |seed| is_ground_generated |= seed.is_some());
    }
    if !is_ground_generated
        && motor
            .cast(rules.hull, motion.feet + Vec3::Y * slack, Vec3::NEG_Y, 1e4)
            .is_none()
    {
        return Err(format!("\"{}\" starts over nothing. Move it above the ground, or give the ground a body and a collider.", node.name()));
    }
    Ok(())
}

/// `tops` has the ladders that were judged already, so that one of several pieces is judged once.
fn ladder_fault(
    graph: &Graph,
    collider: Handle<Node>,
    rules: &Rules,
    mirror: &Mirror,
    scratch: &mut Scratch,
    tops: &mut Vec<Vec3>,
) -> Option<String> {
    let solid = mirror
        .world
        .get(collider)
        .filter(|solid| solid.marks.ladder && solid.is_2d == rules.hull.is_2d)?;
    let name = graph[solid.body].name();
    let mut motor = rules.motor(
        &mirror.world,
        mirror.clock,
        scratch,
        solid.pose_at(0.0).translation,
    );
    motor.ignore_loose_bodies();
    let Some(rail) = Rail::of(&mut motor, collider) else {
        return Some(format!(
            "The ladder \"{name}\" lies too flat to climb. Turn it so that its own Y points up."
        ));
    };
    if tops.contains(&rail.top_column) {
        return None;
    }
    tops.push(rail.top_column);
    let (blocker, remedy) = ladder_blocker(&mut motor, &rail)?;
    let blocker = blocker
        .map(|body| format!(" by \"{}\"", graph[body].name()))
        .unwrap_or_default();
    Some(format!(
        "The exit of the ladder \"{name}\" is blocked{blocker}. {remedy}."
    ))
}

fn ladder_blocker(motor: &mut Motor, rail: &Rail) -> Option<(Option<Handle<Node>>, &'static str)> {
    let hull = motor.hull;
    rail.open_floors(motor);
    // The foot may be sunk in the ground, so the climb starts wherever the body first fits.
    let heights = (0..).map(|index| rail.bottom + 0.25 * f64::from(index));
    let Some(start) = heights
        .take(40_000)
        .take_while(|height| *height < rail.top - 0.25)
        .find(|height| motor.fits(rail.column_at(*height)))
    else {
        return Some((None, "There is no room to climb it. Move it clear of the wall and, in 3D, turn its +Z side outward"));
    };
    let from = rail.column_at(start);
    let ceiling = motor.cast(
        hull,
        from,
        rail.up,
        (rail.top - hull.height - start).max(0.0) / rail.up.y,
    );
    if let Some(hit) = ceiling.filter(|hit| hit.point.y < rail.top - 0.1 && hit.normal.y < -0.5) {
        return Some((
            Some(motor.world.at(hit.part.slot).body),
            "To lead through a floor, it must reach that floor's top: make it longer",
        ));
    }
    if rail.exit(motor, Vec3::X).is_some() {
        return None;
    }
    // There is a ledge, but only for something small.
    motor.hull = Hull {
        height: 0.2 * hull.radius,
        radius: 0.1 * hull.radius,
        ..hull
    };
    let stand_off = rail.stand_off + if hull.is_2d { 0.0 } else { 0.3 * hull.radius };
    Rail {
        stand_off,
        half_width: rail.half_width + 0.3 * hull.radius,
        ..*rail
    }
    .exit(motor, Vec3::X)?;
    Some((
        None,
        "There is no room to stand at its top. Clear the space above the ledge",
    ))
}

#[allow(clippy::mutable_key_type, reason = "the engine chooses the set's type")]
fn missing_assets(graph: &Graph) -> Vec<Finding> {
    let mut findings = Vec::new();
    for node in graph.linear_iter() {
        let mut used = Default::default();
        fyrox::asset::collect_used_resources(node, &mut used);
        let faults = used
            .iter()
            .filter_map(|resource| match &resource.lock().state {
                ResourceState::LoadError { path, .. } if !path.as_os_str().is_empty() => {
                    Some(path.display().to_string())
                }
                ResourceState::LoadError { .. } => Some("a file that has gone".to_owned()),
                _ => None,
            });
        if let Some(asset) = faults.min() {
            let message = format!("\"{}\" uses a missing asset: {asset}. Put the file and its .meta file back, or choose another.", node.name());
            findings.push(Finding {
                node: Some(node.instance_id()),
                handle: node.handle(),
                message,
            });
        }
    }
    findings
}
