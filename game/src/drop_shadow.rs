//! A round shadow straight under a character.

use crate::{
    character::Character,
    fields::warn_of_values_out_of_range,
    runtime::SceneState,
    scene::{parent_transform, set_world_pose},
    scripts::find_player,
};
use fyrox::{
    asset::untyped::ResourceKind,
    core::{
        algebra::Vector3, color::Color, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    resource::texture::{Texture, TextureKind, TexturePixelKind, TextureResource},
    scene::{
        base::BaseBuilder,
        decal::{Decal, DecalBuilder},
        graph::Graph,
        node::Node,
    },
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};
use surefoot_core::{
    geometry::Hull,
    math::{limited, Pose, Quat, Vec3},
    motor::Scratch,
};

/// How far down ground is looked for, in heights of the body.
const REACH: f64 = 20.0;
/// Ground is found by a ball of this share of the body's radius: the body can land on an edge.
const PROBE: f64 = 0.5;
/// The shadow falls on what is from the first over that ground to the second under it, in radii.
const DEPTHS: [f64; 2] = [0.08, 0.9];
const TEXTURE_SIDE: u32 = 32;

/// Draws a round shadow on the ground straight under a 3D character, so that a landing can be
/// judged whatever the sun does. It can go on any node.
#[derive(Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f0b2")]
#[visit(optional)]
#[non_exhaustive]
pub struct DropShadow {
    /// The character. With none it is the one that this node is or is under, or else the player.
    pub target: InheritableVariable<Handle<Node>>,
    /// From 0, unseen, to 1, black. The default is 0.5.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub darkness: InheritableVariable<f32>,
    /// Its width, as a share of the body's. The default is 1.2.
    #[reflect(min_value = 0.1, max_value = 10.0, step = 0.1)]
    pub size: InheritableVariable<f32>,
    /// What it draws with. A saved game has that node too.
    #[reflect(hidden)]
    decal: Handle<Node>,
    #[reflect(hidden)]
    #[visit(skip)]
    character: Handle<Node>,
}

impl Default for DropShadow {
    fn default() -> Self {
        Self {
            target: Default::default(),
            darkness: 0.5.into(),
            size: 1.2.into(),
            decal: Handle::NONE,
            character: Handle::NONE,
        }
    }
}

/// A copy makes a decal of its own.
impl Clone for DropShadow {
    fn clone(&self) -> Self {
        Self {
            target: self.target.clone(),
            darkness: self.darkness.clone(),
            size: self.size.clone(),
            ..Self::default()
        }
    }
}

impl ScriptTrait for DropShadow {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        let graph = &mut ctx.scene.graph;
        if graph.try_get_of_type::<Decal>(self.decal).is_err() {
            let base = BaseBuilder::new()
                .with_name("Drop shadow")
                .with_visibility(false);
            self.decal = graph.add_node(
                DecalBuilder::new(base)
                    .with_diffuse_texture(disc())
                    .build_node(),
            );
        }
        if let Some(shared) =
            SceneState::of(&mut ctx.plugins, ctx.scene_handle, graph, ctx.elapsed_time)
        {
            shared
                .shadows
                .retain(|(_, decal)| graph.is_valid_handle(*decal));
            shared.shadows.push((ctx.handle, self.decal));
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &ctx.scene.graph;
        let is_time = SceneState::existing(&mut ctx.plugins, ctx.scene_handle)
            .is_none_or(|shared| self.character.is_none() || shared.is_time_to_search());
        if self.target.is_some() {
            self.character = *self.target;
        } else if is_time {
            let own = graph.find_up(ctx.handle, &mut |node| Character::of(node).is_some());
            self.character = own
                .map(|(own, _)| own)
                .or_else(|| find_player(graph))
                .unwrap_or(ctx.handle);
        }
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        if ctx.scene.graph.try_get_of_type::<Decal>(self.decal).is_ok() {
            ctx.scene.graph.remove_node(self.decal);
        }
        Ok(())
    }
}

impl DropShadow {
    /// For a frame that is `share` of the way through the last tick.
    pub(crate) fn place_all(graph: &mut Graph, shared: &SceneState, share: f64) {
        let mut scratch = Scratch::default();
        for &(owner, decal) in &shared.shadows {
            let owner = graph
                .try_get_node(owner)
                .ok()
                .filter(|node| node.is_globally_enabled());
            let script = owner.and_then(|node| {
                node.try_get_scripts::<Self>()
                    .find(|script| script.decal == decal)
            });
            let look = script.and_then(|script| {
                Some((
                    script.landing(graph, shared, share, &mut scratch)?,
                    limited(*script.darkness, 0.0, 1.0),
                ))
            });
            let parent = parent_transform(graph, decal);
            let Ok(node) = graph.try_get_node_mut(decal) else {
                continue;
            };
            node.set_visibility(look.is_some());
            if let Some(((pose, size), darkness)) = look {
                set_world_pose(node, &parent, &pose);
                node.local_transform_mut().set_scale(size);
                if let Some(decal) = node.cast_mut::<Decal>() {
                    // The engine paints it through both sides of its box.
                    let alpha = 1.0 - (1.0 - darkness).sqrt();
                    decal.set_color(Color::from_rgba(0, 0, 0, (255.0 * alpha) as u8));
                }
            }
            graph.update_hierarchical_data_for_descendants(decal);
        }
    }

    /// The pose and the size of the box in which the shadow falls.
    fn landing(
        &self,
        graph: &Graph,
        shared: &SceneState,
        share: f64,
        scratch: &mut Scratch,
    ) -> Option<(Pose, Vector3<f32>)> {
        let node = graph.try_get_node(self.character).ok();
        let character = Character::of(
            node.filter(|node| node.is_globally_enabled() && node.global_visibility())?,
        )?;
        let rules = character.rules().filter(|rules| !rules.hull.is_2d)?;
        let (mirror, motion, radius) = (&shared.mirror, &character.motion, rules.hull.radius);
        let left = if character.is_paused {
            0.0
        } else {
            shared.dt * (1.0 - share)
        };
        let mut motor = rules.motor_of(&mirror.world, mirror.clock, scratch, motion);
        let feet = motor.feet - motion.velocity * left;
        // From the middle of the body's lower cap, which is clear of everything.
        let (centre, reach) = (feet + Vec3::Y * radius, REACH * rules.hull.height);
        let probe = Hull::round(PROBE * radius, false);
        let edge = motor.cast(probe, centre - Vec3::Y * probe.radius, Vec3::NEG_Y, reach)?;
        let face = motor.ray(centre, Vec3::NEG_Y, edge.distance + 2.0 * radius);
        let face = face.filter(|face| face.normal.dot(edge.normal) > 0.99);
        let (ground, normal) = face.map_or((feet.with_y(edge.point.y), Vec3::Y), |face| {
            (face.point, face.normal)
        });
        // A platform is drawn a little behind, as the body is.
        let lag = motor.carry_of(mirror.world.at(edge.part.slot), ground).y * left
            / shared.dt.max(f64::MIN_POSITIVE);
        let [over, under] = DEPTHS.map(|share| share * radius);
        let middle = ground - Vec3::Y * lag + normal * (0.5 * (over - under));
        let width = 2.0 * radius * limited(*self.size, 0.1, 10.0);
        let size = Vector3::new(width, over + under, width).cast();
        Some((
            motion.tilt.pose_to_world(Pose::from_parts(
                middle,
                Quat::from_rotation_arc(Vec3::Y, normal),
            )),
            size,
        ))
    }
}

/// White, with a soft rim.
fn disc() -> TextureResource {
    let texel = |index: u32| {
        let across = |place: u32| (2 * place + 1) as f32 / TEXTURE_SIDE as f32 - 1.0;
        let out = across(index % TEXTURE_SIDE).hypot(across(index / TEXTURE_SIDE));
        [255, 255, 255, (255.0 * (0.95 - out) / 0.35) as u8]
    };
    let kind = TextureKind::Rectangle {
        width: TEXTURE_SIDE,
        height: TEXTURE_SIDE,
    };
    let bytes = (0..TEXTURE_SIDE * TEXTURE_SIDE).flat_map(texel).collect();
    let mut texture = Texture::from_bytes(kind, TexturePixelKind::RGBA8, bytes).unwrap_or_default();
    // At a cliff's edge, a decal's next pixel is very far away. A software renderer would filter all
    // the way there, and take seconds for a frame.
    texture.set_anisotropy_level(1.0);
    TextureResource::new_ok(Uuid::new_v4(), ResourceKind::Embedded, texture)
}
