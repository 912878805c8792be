//! The looks and the sizes of keys, doors, switches and their like.

use super::{
    look::Look,
    meshes::GLOBE,
    parts::{
        mesh, Extent,
        Space::{self, Flat, Solid},
    },
};
use crate::level::{
    logic::device::{Built, Device},
    Collectible,
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        graph::Graph,
        mesh::{surface::CYLINDER, RenderPath},
        node::Node,
    },
};

/// How far a lever that is off leans, in degrees.
const LEAN: f32 = 35.0;

/// In metres. In 2D a door is seen edge on.
fn size_of(device: Device, space: Space) -> Vector3<f32> {
    let (solid, flat) = match device {
        Device::Key | Device::MovePickup => ([1.2; 3], [1.2; 2]),
        Device::LockedDoor | Device::SlidingDoor => ([3.0, 3.5, 0.4], [1.0, 3.0]),
        Device::TimedGate => ([3.0, 3.5, 0.2], [1.0, 3.0]),
        Device::Lever => ([2.0; 3], [2.0; 2]),
        Device::Plate => ([2.0, 0.4, 2.0], [2.0, 0.4]),
        Device::Block => ([1.5; 3], [1.5; 2]),
        Device::Teleporter => ([1.5, 2.5, 1.5], [1.5, 2.5]),
        Device::CrumblingFloor => ([2.0, 0.5, 2.0], [2.0, 0.5]),
        Device::Exit => ([3.0, 3.5, 1.0], [2.0, 3.0]),
    };
    match space {
        Solid => solid.into(),
        Flat => Vector3::new(flat[0], flat[1], 1.0),
    }
}

pub(super) fn build(device: Device, name: &str, space: Space, graph: &mut Graph) -> Handle<Node> {
    let Built { body, model } = device.build(name, space, size_of(device, space), graph);
    // In 2D, depth only orders the drawing: a door is behind the floor that it sinks into.
    let slab = |name, height, size: [f32; 3], look| {
        let behind = if look == Look::Iron { 0.22 } else { 0.25 };
        let extent = match space {
            Solid => Extent::new([0.0, height, 0.0], size),
            Flat => Extent::new([0.0, height, behind], [size[0], size[1], 1.0]),
        };
        space.visual(name, extent, look)
    };
    let whole = |height, look| slab("Mesh", height, [1.0; 3], look);
    let thin = |depth, look| slab("Mesh", 0.0, [1.0, 1.0, depth], look);
    let (moving, still) = match device {
        Device::Key => (vec![thin(0.07, Look::Key)], None),
        Device::MovePickup => (vec![thin(0.07, Look::Emblem)], None),
        Device::LockedDoor => (vec![whole(-0.5, Look::Door)], None),
        Device::TimedGate => (vec![whole(-0.5, Look::Bars)], None),
        Device::SlidingDoor => (vec![whole(0.0, Look::Slab)], None),
        Device::Block => (vec![whole(0.0, Look::Pushable)], None),
        Device::CrumblingFloor => (vec![whole(0.0, Look::Cracked)], None),
        Device::Exit => (vec![thin(0.5, Look::Portal)], None),
        Device::Lever => (
            lever_arm(space, slab("Arm", 0.0, [0.04, 0.56, 0.04], Look::Wood)),
            Some(slab("Base", -0.42, [0.34, 0.16, 0.22], Look::Iron)),
        ),
        Device::Plate => (
            vec![slab("Mesh", -0.28, [0.8, 0.36, 0.8], Look::Plate)],
            Some(slab("Base", -0.42, [1.0, 0.16, 1.0], Look::Iron)),
        ),
        Device::Teleporter if space == Flat => (
            vec![whole(0.0, Look::Beam)],
            Some(slab("Base", -0.47, [1.1, 0.06, 1.0], Look::Iron)),
        ),
        Device::Teleporter => (
            // The second is inside out, and shows the far side of the rings.
            Vec::from([0.48, -0.48].map(|width| drum("Mesh", width, 1.0, Look::Beam))),
            Some(drum("Base", 0.62, 0.04, Look::Pad)),
        ),
    };
    let parts = moving.into_iter().map(|part| (part, model));
    for (part, parent) in parts.chain(still.map(|part| (part, body))) {
        let part = graph.add_node(part);
        graph.link_nodes(part, parent);
    }
    if let (Flat, Some(pickup)) = (space, graph[body].try_get_script_mut::<Collectible>()) {
        // A quad has no back to turn to the camera.
        *pickup.spin = 0.0;
    }
    body
}

/// The stick and its knob, leaning from their hinge.
fn lever_arm(space: Space, mut stick: Node) -> Vec<Node> {
    let lean = UnitQuaternion::from_axis_angle(&Vector3::z_axis(), -LEAN.to_radians());
    let length = stick.local_transform().scale().y;
    stick
        .local_transform_mut()
        .set_rotation(lean)
        .offset(lean * Vector3::y() * length / 2.0);
    let (path, behind) = match space {
        Flat => (RenderPath::Forward, 0.15),
        Solid => (RenderPath::Deferred, 0.0),
    };
    let tip = lean * Vector3::new(0.0, length, behind);
    let base = Extent::new(tip.into(), [0.14; 3]).filled_by("Knob");
    let knob = mesh(base, GLOBE.resource(), Look::Knob).with_render_path(path);
    vec![stick, knob.build_node()]
}

/// A cylinder on the floor of the unit box. A negative radius mirrors it.
fn drum(name: &str, radius: f32, height: f32, look: Look) -> Node {
    let extent = Extent::new([0.0, -0.5, 0.0], [radius, height, radius.abs()]);
    mesh(extent.filled_by(name), CYLINDER.resource(), look).build_node()
}
