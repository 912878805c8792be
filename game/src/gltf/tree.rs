//! A file's nodes: their parents, their places, and which of them its default scene has.

use super::{
    accessor::Accessor,
    document::{damaged, index, items, Document},
    extensions::{Omissions, INSTANCING},
};
use gltf::json;
use surefoot_core::math::{Affine, Quat, Vec3};

/// The engine goes down a hierarchy by recursion.
const DEEPEST: usize = 500;

/// A node's place in its parent.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Placement {
    /// None if it is not finite. A turn of no length, or of a matrix that flattens, is no turn.
    fn new(position: [f64; 3], rotation: [f64; 4], scale: [f64; 3]) -> Option<Self> {
        let rotation = Quat::from_array(rotation).normalize();
        let (position, scale) = (Vec3::from(position), Vec3::from(scale));
        (position.is_finite() && scale.is_finite()).then_some(Self {
            position,
            rotation: Some(rotation)
                .filter(|it| it.is_finite())
                .unwrap_or_default(),
            scale,
        })
    }

    fn of(node: &json::Node) -> Option<Self> {
        let (position, rotation, scale) = match node.matrix {
            Some(numbers) => {
                let matrix = bytemuck::cast(numbers);
                gltf::scene::Transform::Matrix { matrix }.decomposed()
            }
            None => (
                node.translation.unwrap_or_default(),
                node.rotation.unwrap_or_default().0,
                node.scale.unwrap_or([1.0; 3]),
            ),
        };
        Self::new(
            position.map(f64::from),
            rotation.map(f64::from),
            scale.map(f64::from),
        )
    }

    pub fn affine(&self) -> Affine {
        Affine::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }
}

/// Each list has an entry for each node of the file.
pub(super) struct Tree {
    pub nodes: Vec<json::Node>,
    pub parents: Vec<Option<usize>>,
    pub placements: Vec<Placement>,
    pub worlds: Vec<Affine>,
    /// It is in the default scene.
    pub is_shown: Vec<bool>,
    /// It is shown, or holds a joint of something that is.
    pub is_kept: Vec<bool>,
}

impl Tree {
    pub fn of(document: &Document, omissions: &mut Omissions) -> Result<Self, String> {
        let count = document.list("nodes").len();
        let nodes = (0..count).map(|number| document.get::<json::Node>("nodes", number));
        let nodes = nodes.collect::<Result<Vec<_>, _>>()?;
        let (mut parents, mut placements) = (vec![None; count], Vec::new());
        for (number, node) in nodes.iter().enumerate() {
            let fault = || damaged(format!("node {number}"));
            placements.push(Placement::of(node).ok_or_else(fault)?);
            for child in node.children.iter().flatten() {
                *parents.get_mut(child.value()).ok_or_else(fault)? = Some(number);
            }
            if (node.mesh).is_some_and(|mesh| mesh.value() >= document.list("meshes").len()) {
                return Err(damaged(format!("the mesh of node {number}")));
            }
        }
        let mut tree = Self {
            nodes,
            parents,
            placements,
            worlds: vec![Affine::IDENTITY; count],
            is_shown: shown_roots(document, count)?,
            is_kept: Vec::new(),
        };
        for node in tree.parents_first()? {
            let parent = tree.parents[node];
            let above = parent.map_or(Affine::IDENTITY, |parent| tree.worlds[parent]);
            tree.worlds[node] = above * tree.placements[node].affine();
            tree.is_shown[node] |= parent.is_some_and(|parent| tree.is_shown[parent]);
        }
        tree.keep_joints(document);
        if (0..count).any(|node| !tree.is_shown[node] && tree.nodes[node].mesh.is_some()) {
            omissions.add("objects outside its default scene");
        }
        Ok(tree)
    }

    fn parents_first(&self) -> Result<Vec<usize>, String> {
        let mut order = Vec::new();
        for node in 0..self.nodes.len() {
            let line = std::iter::successors(Some(node), |node| self.parents[*node]);
            let depth = line.take(DEEPEST + 1).count();
            if depth > DEEPEST {
                return Err(damaged(format!(
                    "node {node}, which is inside itself or over {DEEPEST} others"
                )));
            }
            order.push((depth, node));
        }
        order.sort_unstable();
        Ok(order.into_iter().map(|(_, node)| node).collect())
    }

    fn keep_joints(&mut self, document: &Document) {
        self.is_kept = self.is_shown.clone();
        let shown = self.nodes.iter().zip(&self.is_shown).filter(|it| *it.1);
        let mut skins: Vec<_> = shown.flat_map(|(node, _)| node.skin).collect();
        skins.sort_by_key(json::Index::value);
        skins.dedup_by_key(|skin| skin.value());
        let joints = |skin: &json::Index<_>| items(&document.json["skins"][skin.value()]["joints"]);
        for joint in skins.iter().flat_map(joints) {
            let mut next = index(joint);
            while let Some(node) = next.filter(|node| self.is_kept.get(*node) == Some(&false)) {
                self.is_kept[node] = true;
                next = self.parents[node];
            }
        }
    }

    /// In the file's order. One that several nodes list belongs to the last.
    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        let children = self.nodes[node].children.iter().flatten();
        (children.map(json::Index::value)).filter(move |child| self.parents[*child] == Some(node))
    }
}

/// Marks the nodes that the default scene lists, or else the first scene that lists any. A file
/// with no such scene shows all.
fn shown_roots(document: &Document, count: usize) -> Result<Vec<bool>, String> {
    let default = document.at("scenes", &document.json["scene"]);
    let scenes = [default].into_iter().chain(document.list("scenes"));
    let mut lists = scenes.map(|scene| items(&scene["nodes"]));
    let Some(roots) = lists.find(|roots| !roots.is_empty()) else {
        return Ok(vec![true; count]);
    };
    let mut is_shown = vec![false; count];
    for root in roots {
        let mark = index(root).and_then(|root| is_shown.get_mut(root));
        *mark.ok_or_else(|| damaged("its scene"))? = true;
    }
    Ok(is_shown)
}

/// Where the copies of a node's mesh are within it, if it has a list of those.
pub(super) fn instances(
    document: &Document,
    node: usize,
) -> Result<Option<Vec<Placement>>, String> {
    let lists = &document.json["nodes"][node]["extensions"][INSTANCING]["attributes"];
    let list = |key| {
        let accessor = index(&lists[key]).map(|number| Accessor::new(document, number, 0));
        accessor.transpose()
    };
    let (positions, scales) = (list("TRANSLATION")?, list("SCALE")?);
    let rotations = list("ROTATION")?.map(Accessor::normalized);
    let all = [&positions, &rotations, &scales].into_iter().flatten();
    let copy = |copy| {
        Placement::new(
            positions.as_ref().map_or([0.0; 3], |all| all.get(copy)),
            rotations.as_ref().map_or([0.0; 4], |all| all.get(copy)),
            scales.as_ref().map_or([1.0; 3], |all| all.get(copy)),
        )
        .ok_or_else(|| damaged(format!("the instances of node {node}")))
    };
    let count = all.map(|list| list.count).min();
    count
        .map(|count| (0..count).map(copy).collect())
        .transpose()
}
