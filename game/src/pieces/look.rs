//! The materials that pieces share. They are built in, so a scene saves only their ids.

use std::sync::LazyLock;

use fyrox::{
    asset::{
        manager::{BuiltInResource, ResourceManager},
        untyped::ResourceKind,
    },
    core::{color::Color, uuid::Uuid},
    material::{Material, MaterialResource},
    scene::graph::Graph,
};
use strum::VariantArray;
use strum_macros::{AsRefStr, VariantArray};

use super::shader::SHADER;
use crate::scripts::{find_player, setups_on};

/// Saved scenes hold ids made from these numbers, so add new looks at the end only.
#[derive(Clone, Copy, AsRefStr, VariantArray)]
pub(super) enum Look {
    Ground,
    Paving,
    Climbable,
    Hazard,
    Moving,
    OneWay,
    Crate,
    Ladder,
    Checkpoint,
    Goal,
    Body,
    Visor,
}

const FIRST_ID: u128 = 0x5f0c7a52_93be_4d1a_8a67_2c41e0b7d310;

const MOSS: Color = Color::opaque(127, 174, 107);
const SAND: Color = Color::opaque(226, 200, 147);
const CREAM: Color = Color::opaque(244, 234, 213);
const INK: Color = Color::opaque(34, 40, 58);

static MATERIALS: LazyLock<Vec<BuiltInResource<Material>>> =
    LazyLock::new(|| Look::VARIANTS.iter().map(|look| look.create()).collect());

impl Look {
    pub(super) fn material(self) -> MaterialResource {
        MATERIALS[self as usize].resource()
    }

    /// The number of its pattern in `shader/common.glsl`.
    fn pattern(self) -> i32 {
        match self {
            Self::Ground => 0,
            Self::Paving => 1,
            Self::Climbable => 2,
            Self::Hazard => 3,
            Self::Moving => 4,
            Self::OneWay => 5,
            Self::Crate => 6,
            Self::Body | Self::Visor => 7,
            Self::Ladder => 8,
            Self::Checkpoint => 9,
            Self::Goal => 10,
        }
    }

    fn color(self) -> Color {
        match self {
            Self::Paving => SAND,
            Self::Body => CREAM,
            Self::Visor => INK,
            _ => MOSS,
        }
    }

    fn create(self) -> BuiltInResource<Material> {
        let mut material = Material::from_shader(SHADER.resource());
        material.set_property("pattern", self.pattern());
        material.set_property("color", self.color());
        let id = Uuid::from_u128(FIRST_ID + self as u128);
        BuiltInResource::new_no_source(
            format!("Surefoot {}", self.as_ref()),
            MaterialResource::new_ok(id, ResourceKind::External, material),
        )
    }
}

/// Lets scenes find the shader and the materials by their ids.
pub(crate) fn register(resources: &ResourceManager) {
    resources.register_built_in_resource(SHADER.clone());
    for material in MATERIALS.iter() {
        resources.register_built_in_resource(material.clone());
    }
}

/// Has pieces painted as steep from the slope limit of the scene's player, if it has one.
pub(crate) fn show_slope_limit(graph: &Graph) {
    let setup = find_player(graph).and_then(|player| setups_on(graph, &graph[player]).next());
    let Some(degrees) = setup.map(|setup| setup.footing.slope_limit) else {
        return;
    };
    for look in [Look::Ground, Look::Paving, Look::Climbable] {
        look.material()
            .data_ref()
            .set_property("slope_limit", degrees as f32);
    }
}
