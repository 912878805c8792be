//! The joints of a file's skins. The engine keeps one inverse bind matrix on a node, so a joint that
//! skins bind in different ways gets a child for each further way.

use super::{
    accessor::Accessor,
    document::{damaged, Document},
    limits,
};
use fyrox::{core::algebra::Matrix4, fxhash::FxHashMap};
use gltf::json;

/// One way in which a node is bound.
pub(super) struct Binding {
    /// The first that binds it so.
    pub skin: usize,
    pub inverse_bind: Matrix4<f32>,
}

pub(super) struct Skins {
    /// For each node.
    pub bindings: Vec<Vec<Binding>>,
    /// For each skin, the node and the binding of each joint.
    pub joints: Vec<Vec<(usize, usize)>>,
}

impl Skins {
    pub fn of(document: &Document) -> Result<Self, String> {
        let mut skins = Self {
            bindings: document.list("nodes").iter().map(|_| Vec::new()).collect(),
            joints: Vec::new(),
        };
        let mut known = FxHashMap::default();
        for skin in 0..document.list("skins").len() {
            let json: json::Skin = document.get("skins", skin)?;
            let matrices = json.inverse_bind_matrices;
            let matrices =
                matrices.map(|it| Accessor::new(document, it.value(), json.joints.len()));
            let (matrices, mut joints) = (matrices.transpose()?, Vec::new());
            for (joint, node) in json.joints.iter().map(json::Index::value).enumerate() {
                let inverse_bind = matrices.as_ref().map_or(Matrix4::identity(), |all| {
                    Matrix4::from_column_slice(&all.get::<16>(joint).map(|it| it as f32))
                });
                let bindings = skins.bindings.get_mut(node);
                let bindings = bindings.ok_or_else(|| damaged(format!("skin {skin}")))?;
                // Adding zero makes the two zeros one.
                let bits = inverse_bind
                    .data
                    .0
                    .map(|it| it.map(|it| (it + 0.0).to_bits()));
                let binding = known.entry((node, bits)).or_insert_with(|| {
                    bindings.push(Binding { skin, inverse_bind });
                    bindings.len() - 1
                });
                joints.push((node, *binding));
                limits::NODES.check(known.len() as u64)?;
            }
            skins.joints.push(joints);
        }
        Ok(skins)
    }
}
