use super::{enter_project, Play};
use fyrox::{
    asset::untyped::ResourceKind,
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
        uuid::Uuid,
    },
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        camera::CameraBuilder,
        collider::{BitMask, Collider, ColliderBuilder, ColliderShape, InteractionGroups},
        dim2,
        graph::Graph,
        mesh::{
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            MeshBuilder,
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType},
        Scene,
    },
    script::ScriptTrait,
};
use surefoot::{Player2D, PlayerMovement};

/// Which physics a scene uses. Most tests play in the XY plane, so that they run in both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Space {
    Solid,
    Flat,
}

pub const SPACES: [Space; 2] = [Space::Solid, Space::Flat];

/// How deep a 3D box is, in metres.
const DEPTH: f32 = 40.0;

/// The figures of the usual character.
impl Space {
    pub fn pick<T>(self, solid: T, flat: T) -> T {
        match self {
            Self::Solid => solid,
            Self::Flat => flat,
        }
    }

    pub fn half_width(self) -> f32 {
        self.pick(0.35, 0.4)
    }

    pub fn height(self) -> f32 {
        self.pick(1.8, 1.6)
    }

    pub fn gravity(self) -> f32 {
        self.pick(9.81 * 1.5, 50.0)
    }

    pub fn run_speed(self) -> f32 {
        self.pick(5.0, 6.0)
    }
}

/// A scene that has not been played.
pub struct Site {
    pub scene: Scene,
    pub space: Space,
}

impl Site {
    pub fn empty(space: Space) -> Self {
        enter_project();
        // Shown when a test fails.
        println!("in {space:?}");
        let scene = Scene::new();
        Self { scene, space }
    }

    /// With a wide "Floor" whose top is at a height of 0.
    pub fn with_floor(space: Space) -> Self {
        let mut site = Self::empty(space);
        site.block("Floor", [0.0, -0.5], [200.0, 1.0]);
        site
    }

    pub fn start(self) -> Play {
        Play::of(self)
    }

    /// Starts with the usual player's feet at a place.
    pub fn start_at(mut self, feet: [f32; 2]) -> Play {
        self.player("Player", feet);
        self.start()
    }
}

impl Build for Site {
    fn graph(&mut self) -> &mut Graph {
        &mut self.scene.graph
    }

    fn space(&self) -> Space {
        self.space
    }
}

/// Adds and changes nodes, before play or during it.
pub trait Build {
    fn graph(&mut self) -> &mut Graph;
    fn space(&self) -> Space;

    fn node(&mut self, handle: Handle<Node>) -> &mut Node {
        &mut self.graph()[handle]
    }

    fn named(&mut self, name: &str) -> Handle<Node> {
        self.graph().find_by_name_from_root(name).unwrap().0
    }

    fn attach(&mut self, node: Handle<Node>, script: impl ScriptTrait) -> Handle<Node> {
        self.node(node).add_script(script);
        node
    }

    fn script<T: ScriptTrait>(&mut self, node: Handle<Node>) -> &mut T {
        self.node(node).try_get_script_mut().unwrap()
    }

    fn place(&mut self, node: Handle<Node>, [x, y]: [f32; 2]) {
        let transform = self.node(node).local_transform_mut();
        transform.set_position(Vector3::new(x, y, 0.0));
    }

    fn turn(&mut self, node: Handle<Node>, axis: Vector3<f32>, degrees: f32) {
        let rotation = UnitQuaternion::from_scaled_axis(axis * degrees.to_radians());
        self.node(node).local_transform_mut().set_rotation(rotation);
    }

    fn add_under(&mut self, parent: Handle<Node>, node: Node) -> Handle<Node> {
        let child = self.graph().add_node(node);
        self.graph().link_nodes(child, parent);
        child
    }

    fn pivot(&mut self, name: &str) -> Handle<Node> {
        let pivot = PivotBuilder::new(BaseBuilder::new().with_name(name));
        self.graph().add_node(pivot.build_node())
    }

    fn camera(&mut self) -> Handle<Node> {
        let camera = CameraBuilder::new(BaseBuilder::new().with_name("Camera"));
        self.graph().add_node(camera.build_node())
    }

    fn mesh(&mut self, parent: Handle<Node>, data: SurfaceData) -> Handle<Node> {
        let data = SurfaceResource::new_ok(Uuid::new_v4(), ResourceKind::Embedded, data);
        let mesh = MeshBuilder::new(BaseBuilder::new().with_name("Mesh"))
            .with_surfaces(vec![SurfaceBuilder::new(data).build()]);
        self.add_under(parent, mesh.build_node())
    }

    fn body(&mut self, name: &str, at: [f32; 2], kind: RigidBodyType) -> Handle<Node> {
        let base = BaseBuilder::new().with_name(name);
        let node = match self.space() {
            Space::Solid => RigidBodyBuilder::new(base)
                .with_body_type(kind)
                .build_node(),
            Space::Flat => dim2::rigidbody::RigidBodyBuilder::new(base)
                .with_body_type(kind)
                .build_node(),
        };
        let body = self.graph().add_node(node);
        self.place(body, at);
        body
    }

    fn collider(&mut self, body: Handle<Node>, shape: ColliderShape) -> Handle<Node> {
        let builder = ColliderBuilder::new(BaseBuilder::new().with_name("Collider"));
        self.add_under(body, builder.with_shape(shape).build_node())
    }

    fn collider_2d(
        &mut self,
        body: Handle<Node>,
        shape: dim2::collider::ColliderShape,
    ) -> Handle<Node> {
        let base = BaseBuilder::new().with_name("Collider");
        let builder = dim2::collider::ColliderBuilder::new(base);
        self.add_under(body, builder.with_shape(shape).build_node())
    }

    /// A body's first collider.
    fn collider_of(&mut self, body: Handle<Node>) -> Handle<Node> {
        self.node(body).children()[0]
    }

    /// Applies one of two changes to a body's collider, by its kind.
    fn change_collider<A, B>(
        &mut self,
        body: Handle<Node>,
        solid: impl FnOnce(&mut Collider) -> A,
        flat: impl FnOnce(&mut dim2::collider::Collider) -> B,
    ) {
        let (space, collider) = (self.space(), self.collider_of(body));
        match space {
            Space::Solid => drop(solid(self.node(collider).cast_mut().unwrap())),
            Space::Flat => drop(flat(self.node(collider).cast_mut().unwrap())),
        }
    }

    /// The same, for the body itself.
    fn change_body<A, B>(
        &mut self,
        body: Handle<Node>,
        solid: impl FnOnce(&mut RigidBody) -> A,
        flat: impl FnOnce(&mut dim2::rigidbody::RigidBody) -> B,
    ) {
        match self.space() {
            Space::Solid => drop(solid(self.node(body).cast_mut().unwrap())),
            Space::Flat => drop(flat(self.node(body).cast_mut().unwrap())),
        }
    }

    /// Makes a body's collider a box of this full size.
    fn resize(&mut self, body: Handle<Node>, size: [f32; 2]) {
        let [x, y] = size.map(|side| side / 2.0);
        self.change_collider(
            body,
            |solid| solid.set_shape(ColliderShape::cuboid(x, y, DEPTH / 2.0)),
            |flat| flat.set_shape(dim2::collider::ColliderShape::cuboid(x, y)),
        );
    }

    fn set_groups(&mut self, body: Handle<Node>, memberships: u32, filter: u32) {
        let groups = InteractionGroups::new(BitMask(memberships), BitMask(filter));
        self.change_collider(
            body,
            |solid| solid.set_collision_groups(groups),
            |flat| flat.set_collision_groups(groups),
        );
    }

    fn set_sensor(&mut self, body: Handle<Node>, is_sensor: bool) {
        self.change_collider(
            body,
            |solid| solid.set_is_sensor(is_sensor),
            |flat| flat.set_is_sensor(is_sensor),
        );
    }

    fn box_body(
        &mut self,
        name: &str,
        centre: [f32; 2],
        size: [f32; 2],
        kind: RigidBodyType,
    ) -> Handle<Node> {
        let body = self.body(name, centre, kind);
        match self.space() {
            Space::Solid => self.collider(body, Default::default()),
            Space::Flat => self.collider_2d(body, Default::default()),
        };
        self.resize(body, size);
        body
    }

    fn block(&mut self, name: &str, centre: [f32; 2], size: [f32; 2]) -> Handle<Node> {
        self.box_body(name, centre, size, RigidBodyType::Static)
    }

    fn platform(&mut self, name: &str, centre: [f32; 2], size: [f32; 2]) -> Handle<Node> {
        self.box_body(name, centre, size, RigidBodyType::KinematicPositionBased)
    }

    fn sensor(&mut self, name: &str, centre: [f32; 2], size: [f32; 2]) -> Handle<Node> {
        let body = self.block(name, centre, size);
        self.set_sensor(body, true);
        body
    }

    /// A character's body and collider, with no script. Its origin is its centre.
    fn figure(&mut self, name: &str, [x, y]: [f32; 2]) -> Handle<Node> {
        let centre = [x, y + self.space().height() / 2.0];
        let body = self.body(name, centre, RigidBodyType::KinematicPositionBased);
        match self.space() {
            Space::Solid => self.collider(body, ColliderShape::capsule_y(0.55, 0.35)),
            Space::Flat => self.collider_2d(body, dim2::collider::ColliderShape::cuboid(0.4, 0.8)),
        };
        body
    }

    fn add_mover(&mut self, body: Handle<Node>) -> Handle<Node> {
        match self.space() {
            Space::Solid => self.attach(body, PlayerMovement::default()),
            Space::Flat => self.attach(body, Player2D::default()),
        }
    }

    fn player(&mut self, name: &str, feet: [f32; 2]) -> Handle<Node> {
        let body = self.figure(name, feet);
        self.add_mover(body)
    }

    /// The usual character, controlled by code.
    fn enemy(&mut self, name: &str, feet: [f32; 2]) -> Handle<Node> {
        let body = self.player(name, feet);
        let controlled_by = match self.space() {
            Space::Solid => &mut self.script::<PlayerMovement>(body).controlled_by,
            Space::Flat => &mut self.script::<Player2D>(body).controlled_by,
        };
        **controlled_by = surefoot::ControlledBy::Code;
        body
    }

    /// Moves a kinematic body at a steady velocity, by `MovingPlatform`.
    fn set_drift(&mut self, body: Handle<Node>, [x, y]: [f32; 2]) {
        let mut platform = surefoot::MovingPlatform::default();
        *platform.drift = Vector3::new(x, y, 0.0);
        self.attach(body, platform);
    }
}
