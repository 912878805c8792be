//! A level's new scene: how its model is turned and sized, and where its player starts.

use crate::import::{
    error::ImportError,
    guesses::{Guesses, CORRECTED},
    measures::{standing_on, units_with, AS_STATED, AXES, UNITS},
    source::Source,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{graph::Graph, node::Node, Scene},
};
use std::ops::RangeInclusive;
use surefoot::{
    find_player,
    internal::{
        add_sun, bounds_of_level, contents_of, feet_by_nodes, objects, starts, world_transform,
    },
    PieceKind, Respawner, SolidLevel, Swimmer,
};
use surefoot_core::math::{rotation_to_engine, Vec3};

/// How far under a level's lowest point a falling player dies, in metres.
const FALL: f64 = 20.0;
/// The widths, in metres, of the levels that a person walks in.
const LIKELY_WIDTHS: RangeInclusive<f64> = 4.0..=1000.0;

const NO_MESH: &str = "it has no mesh to make solid. Export the level's objects with it; a mesh \
                       with a skin, or whose name ends in -nocol, does not count";

pub(super) struct Layout {
    pub scene: Scene,
    /// About its objects. It also holds for a scene that is kept.
    pub contents: String,
    /// About its size and its start.
    pub lines: Vec<String>,
}

impl Layout {
    /// Without a `player`, it gets the plain one.
    pub fn of(
        source: &Source,
        player: Option<&ModelResource>,
        guesses: &mut Guesses,
    ) -> Result<Self, ImportError> {
        let refuse = |cause: &str| ImportError::about(&source.path, cause);
        let mut scene = Scene::new();
        let root = source.model.instantiate(&mut scene);
        scene.graph[root].add_script(SolidLevel::default());
        let size = fit(&mut scene.graph, root, source, guesses)?;
        let contents = contents_of(&scene.graph, root).zip(size);
        let (contents, (size, lowest)) = contents.ok_or_else(|| match &source.warning {
            Some(warning) => refuse(&format!("{NO_MESH}. Of what it has, {warning}")),
            None => refuse(NO_MESH),
        })?;
        add_sun(&mut scene.graph);
        let player = add_player(&mut scene, player, lowest - FALL)?;

        let graph = &mut scene.graph;
        let place = guesses.correction("start", |text| place_of(text, graph, root))?;
        let digits = if size.max_element() < 1.0 { 3 } else { 1 };
        let measured = format!(
            "{:.digits$} m by {:.digits$} m, and {:.digits$} m high",
            size.x, size.z, size.y
        );
        if !SolidLevel::stand(graph, root, player, place) {
            guesses.show("start", "none", "no floor has room");
            return Err(refuse(&format!(
                "it has no floor with room for the player. It is {measured}. Correct its `units`, \
                 `width`, `up` or `start`, or add an object whose name ends in -start"
            )));
        }
        let reason = match starts(&objects(graph, root)).next() {
            _ if place.is_some() => CORRECTED.into(),
            Some(mark) => format!("at \"{}\"", mark.name()),
            None => "in the open on the main floor".into(),
        };
        if let Some(level) = graph[root]
            .try_get_script_mut::<SolidLevel>()
            .filter(|_| place.is_some())
        {
            *level.places_player = false;
        }
        let [x, y, z] = feet_by_nodes(graph, player)
            .map_err(ImportError)?
            .0
            .to_array();
        let start = format!("{x:.2}, {y:.2}, {z:.2}");
        guesses.show("start", &start, reason);
        let mut lines = vec![format!("It is {measured}.")];
        lines.extend(doubt(
            size.x.max(size.z),
            f64::from(graph[root].local_transform().scale().x),
        ));
        lines.push(format!("The player starts at ({start})."));
        Ok(Self {
            scene,
            contents,
            lines,
        })
    }
}

/// Turns and sizes the model. Returns its size and the height of its lowest point, if it has solids.
fn fit(
    graph: &mut Graph,
    root: Handle<Node>,
    source: &Source,
    guesses: &mut Guesses,
) -> Result<Option<(Vec3, f64)>, ImportError> {
    let is_unstated = source.converted.is_some() && source.stated.up.is_none();
    let usual = if is_unstated {
        "nothing tells; it is the usual one"
    } else {
        AS_STATED
    };
    let up = guesses.choice(
        "up",
        &AXES,
        (source.stated.up.as_deref().unwrap_or("+Y"), usual),
    )?;
    graph[root]
        .local_transform_mut()
        .set_rotation(rotation_to_engine(standing_on(up)));
    let (units, stated) = units_with(source.stated.metres_per_unit);
    let unit = guesses.choice(
        "units",
        &units,
        stated.map_or(("metres", usual), |it| (it, AS_STATED)),
    )?;
    let Some(bounds) = bounds_of_level(graph, root) else {
        return Ok(None);
    };
    let size = bounds.max - bounds.min;
    let own_width = size.x.max(size.z);
    let guess = (own_width * unit, "along its longer side");
    let width = guesses.number(("width", "metres"), 0.1..=100_000.0, guess)?;
    let scale = if width == guess.0 || own_width == 0.0 {
        unit
    } else {
        width / own_width
    };
    graph[root]
        .local_transform_mut()
        .set_scale(Vector3::repeat(scale as f32));
    graph.update_hierarchical_data();
    Ok(Some((size * scale, bounds.min.y * scale)))
}

/// `scale` is the metres in each of the file's units, so far.
fn doubt(width: f64, scale: f64) -> Option<String> {
    if LIKELY_WIDTHS.contains(&width) {
        return None;
    }
    let widths = UNITS
        .iter()
        .map(|(name, unit)| (name, width / scale * unit));
    let likely = widths.filter(|(_, width)| LIKELY_WIDTHS.contains(width));
    let ways: String = likely
        .map(|(name, width)| format!("units={name} makes it {width:.0} m wide, and "))
        .collect();
    Some(format!(
        "Warning: that is very {} for a person to walk in. As a correction, {ways}width=50 makes it 50 m wide.",
        if width < *LIKELY_WIDTHS.start() { "small" } else { "large" }
    ))
}

fn add_player(
    scene: &mut Scene,
    prefab: Option<&ModelResource>,
    fall_limit: f64,
) -> Result<Handle<Node>, ImportError> {
    let player = match prefab {
        Some(prefab) => {
            prefab.instantiate(scene);
            scene.graph.update_hierarchical_data();
            let player = find_player(&scene.graph).filter(|it| scene.graph[*it].is_rigid_body());
            let cause =
                "`player` has no 3D character that a player controls. Give a player's prefab";
            player.ok_or_else(|| ImportError(cause.into()))?
        }
        None => {
            let player = PieceKind::Player.build(&mut scene.graph);
            // A later export may add water.
            scene.graph[player].add_script(Swimmer::default());
            player
        }
    };
    if let Some(respawner) = scene.graph[player].try_get_script_mut::<Respawner>() {
        *respawner.fall_limit = fall_limit as f32;
    }
    Ok(player)
}

/// Three numbers, or the name of one of the level's objects.
fn place_of(text: &str, graph: &Graph, root: Handle<Node>) -> Result<Vec3, String> {
    let numbers = text
        .split([',', ' ', '(', ')', '[', ']'])
        .filter(|it| !it.is_empty());
    let numbers: Option<Vec<f64>> = numbers.map(|number| number.parse().ok()).collect();
    let place = match numbers.as_deref() {
        Some(&[x, y, z]) => Some(Vec3::new(x, y, z)),
        _ => (graph.find(root, &mut |node| node.name().eq_ignore_ascii_case(text)))
            .map(|(object, _)| world_transform(graph, object).translation),
    };
    let place = place.filter(|place| place.length() < 1e6);
    place.ok_or("a place in metres, such as 0,1.5,-4, or an object's name".into())
}
