//! Puffs of dust where the player lands hard or slides.

use fyrox::{
    asset::untyped::ResourceKind,
    core::{
        algebra::{UnitQuaternion, Vector3},
        color::Color,
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    material::{Material, MaterialResource},
    plugin::error::GameResult,
    resource::texture::{Texture, TextureKind, TexturePixelKind, TextureResource},
    scene::{
        base::BaseBuilder,
        graph::Graph,
        node::Node,
        particle_system::{particle::Particle, ParticleSystem, ParticleSystemBuilder},
    },
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use surefoot::{Character, CharacterEvent, EventKind, MovementState};

/// The least speeds that raise any, in metres a second.
const HARD_LANDING: f32 = 3.0;
const FAST_SLIDE: f32 = 1.0;
const PUFFS_OF_LANDING: u32 = 10;
/// A slide leaves one this often, and each lasts this long, in seconds.
const SLIDE_INTERVAL: f32 = 0.03;
const LIFETIME: f32 = 0.5;
/// The share of its speed that a puff loses each second, and the speed at which it drifts up.
const DRAG: f32 = 5.0;
const LIFT: f32 = 0.35;
/// Half a puff's width when it is new and when it is gone, in metres.
const SIZES: [f32; 2] = [0.09, 0.26];
const COLOR: Color = Color::from_rgba(244, 234, 213, 170);
/// Steps of this many radians go round a circle evenly.
const GOLDEN_ANGLE: f32 = 2.4;
const TEXTURE_SIDE: u32 = 32;

/// It goes on a particle system that it alone moves, and is never saved.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9c1d7a40-52be-4f0b-8a6e-3d47c0b5e922")]
#[visit(optional)]
pub(super) struct Dust {
    character: Handle<Node>,
    #[visit(skip)]
    #[reflect(hidden)]
    puffs: Vec<Puff>,
    /// How many there have been, and how long until a slide's next.
    count: u32,
    wait: f32,
}

/// Under the system's parent, so a shift of the whole level takes it along.
#[derive(Clone, Copy, Debug)]
struct Puff {
    place: Vector3<f32>,
    velocity: Vector3<f32>,
    up: Vector3<f32>,
    age: f32,
}

impl Dust {
    pub fn add_to(graph: &mut Graph, character: Handle<Node>) -> Handle<Node> {
        let base = BaseBuilder::new()
            .with_name("Dust")
            .with_cast_shadows(false)
            .with_frustum_culling(false)
            .with_script(Self {
                character,
                ..Self::default()
            });
        let system = ParticleSystemBuilder::new(base)
            .with_material(material())
            .with_visible_distance(f32::MAX)
            .with_playing(false);
        graph.add_node(system.build_node())
    }

    fn raise(&mut self, feet: Vector3<f32>, up: Vector3<f32>, speed: f32) {
        self.count += 1;
        let (sine, cosine) = (GOLDEN_ANGLE * (self.count % 1000) as f32).sin_cos();
        // Upside down there is no one turn, and the circle is the same.
        let out = UnitQuaternion::rotation_between(&Vector3::y(), &up).unwrap_or_default()
            * Vector3::new(cosine, 0.0, sine);
        self.puffs.push(Puff {
            place: feet + (out + up) * SIZES[0],
            velocity: out * speed,
            up,
            age: 0.0,
        });
    }

    /// The character's feet, from the system's own place, and its up.
    fn places(&self, graph: &Graph, system: Handle<Node>) -> Option<(Vector3<f32>, Vector3<f32>)> {
        let character = Character::of(graph.try_get_node(self.character).ok()?)?;
        Some((
            character.feet() - **graph[system].local_transform().position(),
            character.up(),
        ))
    }
}

impl ScriptTrait for Dust {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher
            .subscribe_to::<CharacterEvent>(ctx.handle);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let event = message.downcast_ref::<CharacterEvent>();
        let kind = event
            .filter(|event| event.character == self.character)
            .map(|event| event.kind);
        if let Some(EventKind::Landed {
            speed: speed @ HARD_LANDING..,
            ..
        }) = kind
        {
            if let Some((feet, up)) = self.places(&ctx.scene.graph, ctx.handle) {
                (0..PUFFS_OF_LANDING).for_each(|_| self.raise(feet, up, speed.sqrt().min(4.0)));
            }
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (graph, dt) = (&mut ctx.scene.graph, ctx.dt);
        let character = graph
            .try_get_node(self.character)
            .ok()
            .and_then(Character::of);
        let is_sliding = character.is_some_and(|character| {
            matches!(
                character.state(),
                MovementState::Sliding | MovementState::WallSliding
            ) && character.velocity().norm() > FAST_SLIDE
        });
        self.wait -= dt;
        if let Some((feet, up)) = self
            .places(graph, ctx.handle)
            .filter(|_| is_sliding && self.wait <= 0.0)
        {
            self.wait = SLIDE_INTERVAL;
            self.raise(feet, up, FAST_SLIDE);
        }
        self.puffs.retain_mut(|puff| {
            puff.velocity *= (-DRAG * dt).exp();
            puff.place += (puff.velocity + puff.up * LIFT) * dt;
            puff.age += dt;
            puff.age < LIFETIME
        });
        let system = graph.try_get_mut_of_type::<ParticleSystem>(ctx.handle)?;
        system.set_particles(self.puffs.iter().map(Puff::particle).collect());
        Ok(())
    }
}

impl Puff {
    fn particle(&self) -> Particle {
        let share = self.age / LIFETIME;
        Particle::default()
            .with_position(self.place)
            .with_size(SIZES[0] + (SIZES[1] - SIZES[0]) * share.sqrt())
            .with_color(COLOR.with_new_alpha((f32::from(COLOR.a) * (1.0 - share * share)) as u8))
    }
}

/// A soft disc.
fn material() -> MaterialResource {
    let offsets = (0..TEXTURE_SIDE).map(|texel| (texel as f32 + 0.5) / TEXTURE_SIDE as f32 - 0.5);
    let distances = offsets
        .clone()
        .flat_map(|y| offsets.clone().map(move |x| x.hypot(y)));
    let bytes = distances
        .flat_map(|distance| [(255.0 * (0.48 - distance) / 0.15) as u8; 4])
        .collect();
    let kind = TextureKind::Rectangle {
        width: TEXTURE_SIDE,
        height: TEXTURE_SIDE,
    };
    let texture = Texture::from_bytes(kind, TexturePixelKind::RGBA8, bytes).unwrap_or_default();
    let mut material = Material::standard_particle_system();
    material.bind(
        "diffuseTexture",
        TextureResource::new_ok(Uuid::new_v4(), ResourceKind::Embedded, texture),
    );
    MaterialResource::new_ok(Uuid::new_v4(), ResourceKind::Embedded, material)
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::scene::Scene;
    use surefoot::{trial::Simulation, Intent, PieceKind};

    /// The number of puffs after each tick, for a player who starts over ground with a tilt.
    fn puffs(height: f32, tilt: f32) -> Vec<usize> {
        let mut scene = Scene::new();
        let graph = &mut scene.graph;
        let [ground, player] = [PieceKind::Block, PieceKind::Player].map(|kind| kind.build(graph));
        graph[ground]
            .local_transform_mut()
            .set_scale(Vector3::new(90.0, 0.02, 90.0))
            .set_rotation(UnitQuaternion::from_scaled_axis(
                Vector3::x() * tilt.to_radians(),
            ));
        graph[player].set_position(Vector3::y() * height);
        let dust = Dust::add_to(graph, player);
        let mut simulation = Simulation::new();
        simulation.start(scene);
        let tick = |_| {
            simulation.step(Intent::default());
            simulation.scene().graph[dust]
                .as_particle_system()
                .particles()
                .len()
        };
        (0..90).map(tick).collect()
    }

    #[test]
    fn a_hard_landing_and_a_slide_raise_dust_and_a_soft_landing_does_not() {
        let landing = puffs(2.0, 0.0);
        assert_eq!(
            (landing.iter().max(), landing.last()),
            (Some(&10), Some(&0))
        );
        assert!(puffs(0.1, 0.0).iter().all(|count| *count == 0));
        assert!(puffs(0.4, 55.0)[89] > 10);
    }
}
