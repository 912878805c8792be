//! The materials that pieces share. They are built in, so a scene saves only their ids.

use std::sync::LazyLock;
use surefoot_core::math::to_engine;

use fyrox::{
    asset::{
        manager::{BuiltInResource, ResourceManager},
        untyped::ResourceKind,
    },
    core::{algebra::Vector3, color::Color, uuid::Uuid},
    material::{Material, MaterialResource},
    scene::graph::Graph,
};
use strum::VariantArray;
use strum_macros::{AsRefStr, VariantArray};

use super::{
    fields::fields_in,
    meshes::{GLOBE, SURFACES},
    shader::{SHADER, WATER_SHADER},
};
use crate::scripts::{find_player, setups_on};

/// Saved scenes hold ids made from these numbers, so add new looks at the end only.
#[derive(Clone, Copy, PartialEq, AsRefStr, VariantArray)]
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
    Ice,
    Conveyor,
    Conveyor2D,
    Spring,
    Coin,
    Coin2D,
    Water,
    Water2D,
    Wedge,
    Steps,
    Globe,
    Door,
    Slab,
    Pushable,
    Cracked,
    Plate,
    Pad,
    Bars,
    Key,
    Emblem,
    Beam,
    Portal,
    Iron,
    Wood,
    Knob,
}

const FIRST_ID: u128 = 0x5f0c7a52_93be_4d1a_8a67_2c41e0b7d310;

/// How fast a conveyor's chevrons move, in metres a second.
const BELT_SPEED: f32 = 3.0;
/// The shaders' time starts again after this many seconds, before it grows too coarse.
const TIME_SPAN: f64 = 3600.0;

const MOSS: Color = Color::opaque(127, 174, 107);
const SAND: Color = Color::opaque(226, 200, 147);
const CREAM: Color = Color::opaque(244, 234, 213);
const INK: Color = Color::opaque(34, 40, 58);
const WOOD: Color = Color::opaque(176, 120, 70);
const SLATE: Color = Color::opaque(70, 80, 107);
const AMBER: Color = Color::opaque(240, 161, 60);

static MATERIALS: LazyLock<Vec<BuiltInResource<Material>>> =
    LazyLock::new(|| Look::VARIANTS.iter().map(|look| look.create()).collect());

impl Look {
    pub(super) fn material(self) -> MaterialResource {
        MATERIALS[self as usize].resource()
    }

    /// The number of its pattern in `shader/common.glsl`. Water has a shader of its own.
    pub(super) fn pattern(self) -> Option<i32> {
        Some(match self {
            Self::Ground => 0,
            Self::Paving => 1,
            Self::Climbable => 2,
            Self::Hazard => 3,
            Self::Moving => 4,
            Self::OneWay => 5,
            Self::Crate => 6,
            Self::Body | Self::Visor | Self::Iron | Self::Wood | Self::Knob => 7,
            Self::Ladder => 8,
            Self::Checkpoint => 9,
            Self::Goal => 10,
            Self::Ice => 11,
            Self::Conveyor | Self::Conveyor2D => 12,
            Self::Spring => 13,
            Self::Coin => 14,
            Self::Coin2D => 15,
            Self::Wedge => 16,
            Self::Steps => 17,
            Self::Globe => 18,
            Self::Door => 19,
            Self::Slab => 20,
            Self::Pushable => 21,
            Self::Cracked => 22,
            Self::Plate => 23,
            Self::Pad => 24,
            Self::Bars => 25,
            Self::Key => 26,
            Self::Emblem => 27,
            Self::Beam => 28,
            Self::Portal => 29,
            Self::Water | Self::Water2D => return None,
        })
    }

    /// The velocity that it shows along its own axes: ahead in 3D, and to the screen's right in 2D.
    pub(super) fn belt(self) -> Vector3<f32> {
        match self {
            Self::Conveyor => Vector3::z() * BELT_SPEED,
            Self::Conveyor2D => -Vector3::x() * BELT_SPEED,
            _ => Vector3::zeros(),
        }
    }

    fn color(self) -> Color {
        match self {
            Self::Paving | Self::Steps => SAND,
            Self::Body => CREAM,
            Self::Visor => INK,
            Self::Iron => SLATE,
            Self::Wood => WOOD,
            Self::Knob => AMBER,
            _ => MOSS,
        }
    }

    fn create(self) -> BuiltInResource<Material> {
        let material = if let Some(pattern) = self.pattern() {
            let mut material = Material::from_shader(SHADER.resource());
            material.set_property("pattern", pattern);
            material.set_property("color", self.color());
            material.set_property("belt", self.belt());
            material
        } else {
            let mut material = Material::from_shader(WATER_SHADER.resource());
            material.set_property("is_flat", matches!(self, Self::Water2D));
            material
        };
        let id = Uuid::from_u128(FIRST_ID + self as u128);
        BuiltInResource::new_no_source(
            format!("Surefoot {}", self.as_ref()),
            MaterialResource::new_ok(id, ResourceKind::External, material),
        )
    }
}

/// Lets scenes find the shaders, the surfaces and the materials by their ids.
pub(crate) fn register(resources: &ResourceManager) {
    resources.register_built_in_resource(SHADER.clone());
    resources.register_built_in_resource(WATER_SHADER.clone());
    for surface in SURFACES.iter().chain([&*GLOBE]) {
        resources.register_built_in_resource(surface.clone());
    }
    for material in MATERIALS.iter() {
        resources.register_built_in_resource(material.clone());
    }
}

/// Has pieces painted as steep from the slope limit of the scene's player, and by the up that it would have.
pub fn show_slope_limit(graph: &Graph) {
    let Some(setup) = find_player(graph).and_then(|player| setups_on(graph, &graph[player]).next())
    else {
        return;
    };
    let (balls, boxes) = fields_in(graph);
    for look in [
        Look::Ground,
        Look::Paving,
        Look::Climbable,
        Look::Wedge,
        Look::Steps,
    ] {
        let material = look.material();
        let mut material = material.data_ref();
        material.set_property("slope_limit", setup.fields.footing().slope_limit as f32);
        material.set_property("up", to_engine(setup.up_in(graph)));
        material.set_property("ball_count", balls.len() as i32);
        material.set_property("balls", balls.clone());
        material.set_property("box_count", boxes.len() as i32);
        material.set_property("boxes", boxes.clone());
    }
}

pub(super) fn shader_time(seconds: f64) -> f32 {
    seconds.rem_euclid(TIME_SPAN) as f32
}

/// Moves ripples and chevrons on to this many seconds of play.
pub(crate) fn show_time(seconds: f64) {
    let time = shader_time(seconds);
    for look in [
        Look::Conveyor,
        Look::Conveyor2D,
        Look::Spring,
        Look::Pad,
        Look::Beam,
        Look::Portal,
        Look::Water,
        Look::Water2D,
    ] {
        look.material().data_ref().set_property("time", time);
    }
}
