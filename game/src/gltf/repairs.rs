//! Rewrites what the engine would misread into something that means the same.

use super::{
    document::{damaged, index},
    geometry, Document,
};
use fyrox::{
    core::algebra::Matrix4,
    fxhash::{FxHashMap, FxHashSet},
};
use serde_json::{json, Value};

/// The engine goes down a hierarchy by recursion.
const DEEPEST: usize = 500;

pub(super) fn apply(document: &mut Document) -> Result<(), String> {
    let tree = Tree::of(document)?;
    supply_materials(document);
    geometry::supply_normals(document);
    list_meshes_by_node(document, &tree)?;
    tell_names_apart(document, &tree);
    Ok(())
}

struct Tree {
    parents: Vec<Option<usize>>,
}

impl Tree {
    fn of(document: &Document) -> Result<Self, String> {
        let nodes = document.list("nodes");
        let mut parents = vec![None; nodes.len()];
        for (number, node) in nodes.iter().enumerate() {
            let fault = || damaged(format!("node {number}"));
            let children = node.as_object().ok_or_else(fault)?.get("children");
            for child in children.and_then(Value::as_array).into_iter().flatten() {
                let parent = index(child).and_then(|child| parents.get_mut(child));
                *parent.ok_or_else(fault)? = Some(number);
            }
        }
        let tree = Self { parents };
        match (0..nodes.len()).find(|node| tree.line(*node).nth(DEEPEST).is_some()) {
            Some(node) => Err(damaged(format!(
                "node {node}, which is inside itself or over {DEEPEST} others"
            ))),
            None => Ok(tree),
        }
    }

    /// A node, its parent, and so on.
    fn line(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(node), |node| self.parents[*node])
    }
}

/// The engine drops a surface that has no material, as a new object in Blender has none.
fn supply_materials(document: &mut Document) {
    let plain = document.list("materials").len();
    let mut is_needed = false;
    let meshes = document.list_mut("meshes").iter_mut();
    for primitive in meshes.flat_map(geometry::primitives_mut) {
        is_needed |= *primitive.entry("material").or_insert(plain.into()) == plain;
    }
    if is_needed {
        let grey = json!({"baseColorFactor": [0.6, 0.6, 0.6, 1.0], "metallicFactor": 0.0});
        document.push("materials", json!({"pbrMetallicRoughness": grey}));
    }
}

/// The engine lists a mesh for each node that has one, and then looks there by the mesh's own index.
/// It also draws a mirrored mesh inside out.
fn list_meshes_by_node(document: &mut Document, tree: &Tree) -> Result<(), String> {
    let mirrors: Vec<_> = document.list("nodes").iter().map(mirrors).collect();
    let mut meshes = Vec::new();
    for number in 0..mirrors.len() {
        let node = &document.list("nodes")[number];
        let Some(mesh) = node.get("mesh") else {
            continue;
        };
        let mesh = index(mesh).and_then(|mesh| document.list("meshes").get(mesh));
        let mut mesh = mesh
            .ok_or_else(|| damaged(format!("the mesh of node {number}")))?
            .clone();
        let is_mirrored = tree.line(number).filter(|node| mirrors[*node]).count() % 2 == 1;
        if is_mirrored && node.get("skin").is_none() {
            geometry::reverse_winding(document, &mut mesh);
        }
        document.list_mut("nodes")[number]["mesh"] = meshes.len().into();
        meshes.push(mesh);
    }
    document.json.insert("meshes".into(), meshes.into());
    Ok(())
}

fn mirrors(node: &Value) -> bool {
    let numbers = |key: &str| -> Vec<f64> {
        let list = node[key].as_array().into_iter().flatten();
        list.flat_map(Value::as_f64).collect()
    };
    match numbers("matrix") {
        matrix if matrix.len() == 16 => Matrix4::from_column_slice(&matrix).determinant() < 0.0,
        _ => numbers("scale").iter().product::<f64>() < 0.0,
    }
}

/// A saved scene finds a model's nodes by name, so nodes that share one would all get the first
/// one's mesh and place. Names that the engine tells apart by itself stay, as scenes have those.
fn tell_names_apart(document: &mut Document, tree: &Tree) {
    let name_of = |node: &Value| node["name"].as_str().unwrap_or_default().to_owned();
    let names: Vec<_> = document.list("nodes").iter().map(name_of).collect();
    // The engine first adds how many parents in a row have the same name.
    let mut namesakes: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (node, name) in names.iter().enumerate() {
        let depth = tree.line(node).take_while(|above| names[*above] == *name);
        namesakes
            .entry((name, depth.count()))
            .or_default()
            .push(node);
    }
    // Then it adds the name of the nearest ancestor that is different for each.
    let has_telling_ancestor = |group: &[usize]| {
        let depths = group.iter().map(|node| tree.line(*node).count());
        (1..=depths.min().unwrap_or(0)).any(|depth| {
            let ancestor = |node: &usize| tree.line(*node).nth(depth).map(|above| &names[above]);
            group.iter().map(ancestor).collect::<FxHashSet<_>>().len() == group.len()
        })
    };
    let groups = namesakes.into_values();
    let unclear = groups.filter(|group| group.len() > 1 && !has_telling_ancestor(group));
    let mut renamed: Vec<_> = unclear
        .flat_map(|group| group.into_iter().skip(1))
        .collect();
    renamed.sort_unstable();

    let taken: FxHashSet<_> = names.iter().collect();
    let mut counts: FxHashMap<_, u32> = FxHashMap::default();
    for node in renamed {
        let count = counts.entry(&names[node]).or_default();
        let numbered = std::iter::repeat_with(|| {
            *count += 1;
            format!("{}.{count:03}", names[node])
        });
        let free = numbered.into_iter().find(|name| !taken.contains(name));
        document.list_mut("nodes")[node]["name"] = free.into();
    }
}
