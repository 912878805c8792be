//! Links a switch to what it works, and a teleporter to another, by writing their scripts' fields.

use super::{
    device::{ARRIVAL, NOT_LINKED, OPENED, OPEN_TIME},
    Gate, MovingPart, Switch, SwitchAction, Teleporter, Unlock, Unlocks,
};
use crate::{
    character::Character,
    level::{Collectible, Hazard, MovingPlatform},
    moves::MoveScript,
    scene::{Body, ColliderNode},
    scripts::built_in_moves,
};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};
use surefoot_core::level::{checked_flag_name, flag_name, Condition};

/// Why two nodes cannot be linked, with the remedy.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct LinkError(String);

/// Makes the [`Switch`] on `from` work `to`, or the [`Teleporter`] on `from` lead to it, as a drag in the
/// editor does. A switch that has no flag is given one. After an error nothing has changed.
///
/// ```
/// use surefoot::{link, PieceKind};
///
/// let mut graph = fyrox::scene::graph::Graph::new();
/// let key = PieceKind::Key.build(&mut graph);
/// let door = PieceKind::LockedDoor.build(&mut graph);
/// link(&mut graph, key, door)?;
/// # Ok::<(), surefoot::LinkError>(())
/// ```
pub fn link(graph: &mut Graph, from: Handle<Node>, to: Handle<Node>) -> Result<(), LinkError> {
    let is_body = graph.try_get_node(to).ok().and_then(Body::of).is_some();
    if !can_link_from(graph, from) {
        return refuse("A link starts at a switch or a teleporter.");
    } else if from == to || !is_body {
        return refuse("A link ends at another piece, or at the player.");
    } else if graph[from].has_script::<Teleporter>() {
        return lead(graph, from, to);
    }
    let own = graph[from].try_get_script::<Switch>();
    let flag = own.map(|own| flag_name(&own.flag)).unwrap_or_default();
    let flag = match flag.is_empty() {
        true => new_flag(&graph[from], ""),
        false => checked_flag_name(&flag).map_err(|fault| LinkError(format!("{fault}.")))?,
    };
    if Character::of(&graph[to]).is_some() {
        unlock_move(&mut graph[to], &flag)?;
    } else {
        wire(graph, to, &flag)?;
    }
    let is_timed = part_with::<Gate>(graph, to).is_some()
        && part_with::<MovingPart>(graph, to)
            .and_then(|part| graph[part].try_get_script::<MovingPart>())
            .is_some_and(|part| *part.warning > 0.0);
    if let Some(switch) = graph[from].try_get_script_mut::<Switch>() {
        if flag_name(&switch.flag) != flag {
            *switch.flag = flag;
        }
        if is_timed && *switch.seconds == 0.0 && *switch.action != SwitchAction::Add {
            *switch.seconds = OPEN_TIME;
        }
    }
    Ok(())
}

fn refuse(why: &str) -> Result<(), LinkError> {
    Err(LinkError(why.into()))
}

pub fn can_link_from(graph: &Graph, node: Handle<Node>) -> bool {
    let node = graph.try_get_node(node);
    node.is_ok_and(|node| node.has_script::<Switch>() || node.has_script::<Teleporter>())
}

/// A piece and its children, which are the nodes that a link may change.
pub fn parts_of(graph: &Graph, piece: Handle<Node>) -> Vec<Handle<Node>> {
    let children = graph.try_get_node(piece).map(|node| node.children());
    children.map_or(Vec::new(), |children| [&[piece], children].concat())
}

fn part_with<T: ScriptTrait>(graph: &Graph, piece: Handle<Node>) -> Option<Handle<Node>> {
    let mut parts = parts_of(graph, piece).into_iter();
    parts.find(|part| graph[*part].has_script::<T>())
}

/// Flags go with the player from scene to scene, where names repeat, so it ends in a part of the node's id.
fn new_flag(node: &Node, ending: &str) -> String {
    let id = node.instance_id().0.as_u128() as u16;
    format!(
        "{} {id:04x}",
        plain_words(&format!("{} {ending}", node.name()))
    )
    .trim()
    .into()
}

/// What a flag's name can have of any text.
pub(crate) fn plain_words(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    flag_name(&Vec::from_iter(words.filter(|word| !word.is_empty())).join(" "))
}

/// Where feet arrive at a teleporter.
pub(crate) fn arrival_of(graph: &Graph, node: Handle<Node>) -> Handle<Node> {
    let found = graph.find_by_name(node, ARRIVAL);
    found.map_or(node, |(arrival, _)| arrival)
}

/// One that leads nowhere yet leads back.
fn lead(graph: &mut Graph, from: Handle<Node>, to: Handle<Node>) -> Result<(), LinkError> {
    let Some(other) = graph[to].try_get_script::<Teleporter>() else {
        return refuse("A teleporter is linked to another. For any other place, set its target.");
    };
    let back = (!graph.is_valid_handle(*other.target)).then_some([to, from]);
    for [from, to] in [[from, to]].into_iter().chain(back) {
        let arrival = arrival_of(graph, to);
        if let Some(own) = graph[from].try_get_script_mut::<Teleporter>() {
            *own.target = arrival;
        }
    }
    Ok(())
}

/// Has a character's move wait for the flag of its name, and adds the move if it lacks it.
pub(crate) fn unlock_move(node: &mut Node, flag: &str) -> Result<(), LinkError> {
    built_in_moves();
    let all = MoveScript::all();
    let Some(script) = all.iter().find(|script| script.info.name == flag) else {
        let names = Vec::from_iter(all.iter().map(|script| script.info.name)).join(", ");
        return refuse(&format!("Set its flag to the name of a move: {names}."));
    };
    let has_it = (node.scripts().filter_map(MoveScript::of)).any(|own| own.info.name == flag);
    if !has_it {
        if Body::of(node).is_some_and(|body| body.is_2d) && !script.info.works_in_2d {
            return refuse(&format!(
                "{} does not work in 2D. Choose another move.",
                script.name
            ));
        }
        (script.attach)(&mut |_| Ok(()), Some(node)).map_err(LinkError)?;
    }
    if !node.has_script::<Unlocks>() {
        node.add_script(Unlocks::default());
    }
    if let Some(unlocks) = node.try_get_script_mut::<Unlocks>() {
        match unlocks
            .moves
            .iter()
            .position(|own| flag_name(&own.name) == flag)
        {
            Some(known) => add_entry(&mut unlocks.moves[known].needs, flag, flag),
            None => unlocks.moves.push(Unlock::new(flag, [flag])),
        }
    }
    Ok(())
}

/// Has a flag open the way through a piece: what stops or kills goes, and any other sensor comes.
pub(crate) fn wire(graph: &mut Graph, piece: Handle<Node>, flag: &str) -> Result<(), LinkError> {
    if graph[piece].has_script::<Collectible>() {
        return refuse("A pickup cannot wait for a switch. Put it behind a door.");
    }
    let mut colliders = parts_of(graph, piece)
        .into_iter()
        .filter_map(|part| ColliderNode::of(&graph[part]));
    let goes = graph[piece].has_script::<Hazard>() || colliders.any(|one| !one.is_sensor());
    if let Some(lock) = part_with::<Switch>(graph, piece) {
        if lock != piece {
            name_lock(graph, piece, lock, new_flag(&graph[piece], "open"));
        }
        if let Some(lock) = graph[lock].try_get_script_mut::<Switch>() {
            add_entry(&mut lock.needs, flag, flag);
        }
    } else if let Some(platform) = graph[piece].try_get_script_mut::<MovingPlatform>() {
        add_entry(&mut platform.needs, flag, flag);
    } else {
        let part = part_with::<Gate>(graph, piece).unwrap_or_else(|| {
            graph[piece].add_script(Gate::default());
            piece
        });
        if let Some(gate) = graph[part].try_get_script_mut::<Gate>() {
            let entry = format!("{}{flag}", if goes { "!" } else { "" });
            add_entry(&mut gate.needs, flag, &entry);
        }
    }
    Ok(())
}

/// Gives a door's lock a flag of its own, unless it has one. A copy of a door has its original's.
pub(crate) fn name_lock(
    graph: &mut Graph,
    door: Handle<Node>,
    lock: Handle<Node>,
    flag: String,
) -> Option<()> {
    let flag_of = |node: &Node| Some(flag_name(&node.try_get_script::<Switch>()?.flag));
    let old = flag_of(&graph[lock])?;
    let is_shared = || {
        let mut others = graph.pair_iter().filter(|(other, _)| *other != lock);
        others.any(|(_, node)| flag_of(node).as_ref() == Some(&old))
    };
    (old == OPENED || is_shared()).then_some(())?;
    let gate = part_with::<Gate>(graph, door)?;
    let needs = &mut graph[gate].try_get_script_mut::<Gate>()?.needs;
    needs.retain(|entry| !names(entry, &old));
    needs.push(format!("!{flag}"));
    *graph[lock].try_get_script_mut::<Switch>()?.flag = flag;
    Some(())
}

fn names(entry: &String, flag: &str) -> bool {
    let condition = Condition::of(std::slice::from_ref(entry));
    condition.0.iter().any(|clause| clause.flag == flag)
}

fn add_entry(needs: &mut Vec<String>, flag: &str, entry: &str) {
    needs.retain(|known| !names(known, NOT_LINKED));
    if !needs.iter().any(|known| names(known, flag)) {
        needs.push(entry.into());
    }
}

/// Each entry of each condition on a node.
fn needs_on(node: &Node) -> impl Iterator<Item = &String> {
    let gates = node.try_get_scripts::<Gate>().map(|own| &*own.needs);
    let locks = node.try_get_scripts::<Switch>().map(|own| &*own.needs);
    let platforms = node
        .try_get_scripts::<MovingPlatform>()
        .map(|own| &*own.needs);
    let moves = node
        .try_get_scripts::<Unlocks>()
        .flat_map(|own| own.moves.iter());
    let prices = node.try_get_scripts::<Switch>().map(|own| &*own.spends);
    let lists = gates
        .chain(locks)
        .chain(platforms)
        .chain(moves.map(|own| &own.needs));
    lists.flatten().chain(prices)
}

/// Each switch with each piece that goes by its flag, and each teleporter with where it leads.
pub fn links_in(graph: &Graph) -> Vec<[Handle<Node>; 2]> {
    let piece_of = |node: &Node| {
        let parent = graph.try_get_node(node.parent()).ok();
        let is_part = ColliderNode::of(node).is_some() || node.name() == ARRIVAL;
        parent.filter(|_| is_part).unwrap_or(node).handle()
    };
    let scripted = || graph.linear_iter().filter(|node| node.script_count() > 0);
    let mut readers = FxHashMap::<_, Vec<_>>::default();
    for node in scripted() {
        for entry in needs_on(node) {
            for clause in Condition::of(std::slice::from_ref(entry)).0 {
                readers.entry(clause.flag).or_default().push(piece_of(node));
            }
        }
    }
    let mut links = Vec::new();
    for node in scripted() {
        let flags = node
            .try_get_scripts::<Switch>()
            .map(|own| flag_name(&own.flag));
        let worked = flags
            .filter(|flag| !flag.is_empty())
            .filter_map(|flag| readers.get(&flag));
        let places = node.try_get_scripts::<Teleporter>();
        let places = places.filter_map(|own| graph.try_get_node(*own.target).ok());
        let ends = worked.flatten().copied().chain(places.map(piece_of));
        links.extend(
            ends.map(|to| [piece_of(node), to])
                .filter(|[from, to]| from != to),
        );
    }
    links.sort_unstable();
    links.dedup();
    links
}

/// Takes a link away. A door that then has none stays shut.
pub fn unlink(graph: &mut Graph, from: Handle<Node>, to: Handle<Node>) -> Option<()> {
    let node = graph.try_get_node_mut(from).ok()?;
    if let Some(teleporter) = node.try_get_script_mut::<Teleporter>() {
        *teleporter.target = Handle::NONE;
        return Some(());
    }
    let flag = flag_name(&node.try_get_script::<Switch>()?.flag);
    let has_it = |needs: &[String]| needs.iter().any(|entry| names(entry, &flag));
    let remove = |needs: &mut Vec<String>, stays_shut: bool| {
        needs.retain(|entry| !names(entry, &flag));
        needs.extend((stays_shut && needs.is_empty()).then(|| NOT_LINKED.into()));
    };
    for part in parts_of(graph, to) {
        let node = &mut graph[part];
        for gate in node
            .try_get_scripts_mut::<Gate>()
            .filter(|own| has_it(&own.needs))
        {
            remove(&mut gate.needs, false);
        }
        for lock in node.try_get_scripts_mut::<Switch>() {
            if has_it(&lock.needs) {
                remove(&mut lock.needs, part != to);
            }
            if flag_name(&lock.spends) == flag {
                lock.spends.clear();
            }
        }
        let platforms = node.try_get_scripts_mut::<MovingPlatform>();
        for platform in platforms.filter(|own| has_it(&own.needs)) {
            remove(&mut platform.needs, *platform.stays);
        }
        for unlocks in node.try_get_scripts_mut::<Unlocks>() {
            unlocks.moves.retain(|own| !has_it(&own.needs));
        }
    }
    Some(())
}
