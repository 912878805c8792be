//! Checks that the nodes in a scene's text make a tree, which the engine takes on trust.

use std::collections::BTreeMap;

/// The regions that hold the graph, from the top of the file.
const GRAPH: [&str; 3] = ["__ROOT__", "Scene", "Graph"];

/// A handle's index and generation.
type StoredHandle = (u32, u32);

#[derive(Default)]
struct Node<'a> {
    name: &'a str,
    generation: u32,
    /// None at the top of a tree.
    parent: Option<StoredHandle>,
    children: Vec<StoredHandle>,
}

#[derive(Default)]
struct Tree<'a> {
    root: Option<StoredHandle>,
    nodes: BTreeMap<u32, Node<'a>>,
    /// The places that new nodes will be put in.
    free: Vec<u32>,
}

/// Text that is no scene, or is cut short, passes: the engine refuses that itself.
pub(super) fn check(text: &str) -> Result<(), String> {
    Tree::read(text)?.map_or(Ok(()), |tree| tree.check())
}

fn place_of(item: &str) -> Option<u32> {
    item.strip_prefix("Item")?.parse().ok()
}

fn numbers_in(fields: &str) -> impl Iterator<Item = u32> + '_ {
    let values = fields.split("<u32:").skip(1);
    values.filter_map(|rest| rest.split_once('>')?.0.trim().parse().ok())
}

fn link_in(fields: &str) -> Option<StoredHandle> {
    let mut numbers = numbers_in(fields);
    Some((numbers.next()?, numbers.next()?)).filter(|(_, generation)| *generation != 0)
}

/// Each kind of node has its own name for its base, but the same fields in it.
fn name_of_base(fields: &str) -> Option<&str> {
    let (name, _) = fields.rsplit_once("IsResourceInstance<")?;
    Some(name.split_once('"')?.1.rsplit_once('"')?.0)
}

impl<'a> Tree<'a> {
    /// Regions come in any order: a binary file has them backward.
    fn read(text: &'a str) -> Result<Option<Self>, String> {
        let (mut tree, mut is_scene) = (Self::default(), false);
        // Of the node being read, until the region of its base ends.
        let (mut place, mut generation, mut base_depth, mut child_count) = (None, 0, None, 0);
        let mut regions = Regions::of(text);
        while let Some(fields) = regions.advance() {
            let depth = regions.path.len();
            if base_depth.take_if(|base| *base >= depth).is_some() {
                place = None;
            }
            let first_number = || numbers_in(fields).next().unwrap_or_default();
            match regions.path.strip_prefix(&GRAPH).unwrap_or_default() {
                ["Root"] => (tree.root, is_scene) = (link_in(fields), true),
                ["Pool", "FreeStack"] => tree.free = numbers_in(fields).skip(1).collect(),
                ["Pool", "Records", item] => (place, generation) = (place_of(item), first_number()),
                ["Pool", "Records", _, "Payload"] if fields.contains("IsSome<u8:0>") => {
                    place = None
                }
                ["Pool", "Records", ..] => {
                    let Some(place) = place else { continue };
                    if let Some((base, node)) = base_depth.zip(tree.nodes.get_mut(&place)) {
                        match regions.path[base..] {
                            ["Parent"] => node.parent = link_in(fields),
                            ["Children"] => child_count = first_number(),
                            ["Children", item] if place_of(item) < Some(child_count) => {
                                node.children.extend(link_in(fields));
                            }
                            _ => {}
                        }
                    } else if let Some(name) = name_of_base(fields) {
                        tree.add(place, name, generation)?;
                        base_depth = Some(depth);
                    }
                }
                _ => {}
            }
        }
        Ok((is_scene && regions.have_all_ended()).then_some(tree))
    }

    fn add(&mut self, place: u32, name: &'a str, generation: u32) -> Result<(), String> {
        let node = Node {
            name,
            generation,
            ..Node::default()
        };
        self.nodes.insert(place, node).map_or(Ok(()), |other| {
            Err(format!(
                "\"{}\" and \"{name}\" are both the node Item{place}",
                other.name
            ))
        })
    }

    fn get(&self, (place, generation): StoredHandle) -> Option<&Node<'a>> {
        let node = self.nodes.get(&place);
        node.filter(|node| node.generation == generation)
    }

    fn check(&self) -> Result<(), String> {
        if self.root.and_then(|root| self.get(root)).is_none() {
            return Err("the root node is missing".into());
        }
        if let Some(node) = self.free.iter().find_map(|place| self.nodes.get(place)) {
            return Err(format!("\"{}\" is also listed as deleted", node.name));
        }
        let mut unseen: BTreeMap<_, _> = self.nodes.iter().collect();
        // A scene that was part of another may keep its root's old parent.
        let is_top = |place, node: &Node| {
            node.parent.is_none() || self.root == Some((place, node.generation))
        };
        let tops = self
            .nodes
            .iter()
            .filter(|(place, node)| is_top(**place, node));
        let mut open: Vec<_> = tops.map(|(place, node)| (*place, node)).collect();
        while let Some((place, node)) = open.pop() {
            let name = node.name;
            if unseen.remove(&place).is_none() {
                return Err(format!("\"{name}\" is its parent's child twice"));
            }
            for &link in &node.children {
                let child = self.get(link).ok_or_else(|| {
                    format!("a child of \"{name}\" is missing: the node Item{}", link.0)
                })?;
                if child.parent != Some((place, node.generation)) {
                    return Err(format!(
                        "\"{}\" is a child of \"{name}\" but has another parent",
                        child.name
                    ));
                }
                open.push((link.0, child));
            }
        }
        unseen.values().next().map_or(Ok(()), |node| {
            Err(format!("\"{}\" is cut off from the root node", node.name))
        })
    }
}

/// Walks text of the form `Name[fields]{ more regions }`.
struct Regions<'a> {
    rest: &'a str,
    /// The present region's name, after those of the regions that hold it.
    path: Vec<&'a str>,
}

impl<'a> Regions<'a> {
    fn of(text: &'a str) -> Self {
        Self {
            // The format's name and version come first.
            rest: text.split_once(';').unwrap_or_default().1,
            path: Vec::new(),
        }
    }

    /// After the last region, whether the text closes all that it opened.
    fn have_all_ended(&self) -> bool {
        self.rest.matches('}').count() >= self.path.len()
    }

    /// Moves to the next region, and returns its fields.
    fn advance(&mut self) -> Option<&'a str> {
        let (before, rest) = self.rest.split_once('[')?;
        let mut names = before.rsplit(['{', '}']);
        let ended = before.matches('}').count();
        self.path.truncate(self.path.len().saturating_sub(ended));
        self.path.push(names.next()?.trim());

        let (mut is_quoted, mut last) = (false, 0);
        let end = rest.bytes().position(|byte| {
            is_quoted ^= byte == b'"' && last != b'\\';
            last = byte;
            byte == b']' && !is_quoted
        })?;
        self.rest = &rest[end + 1..];
        Some(&rest[..end])
    }
}
