//! The meshes that pieces share.

use crate::level::prism;
use fyrox::{
    asset::{manager::BuiltInResource, untyped::ResourceKind},
    core::{
        algebra::{Matrix4, Vector3},
        uuid::{uuid, Uuid},
    },
    scene::mesh::surface::{SurfaceData, SurfaceResource},
};
use std::sync::LazyLock;

/// A 2D wedge rises to the screen's right, which is -X.
pub(super) const FLAT_WEDGE: [[f32; 2]; 3] = [[-0.5, 0.5], [0.5, -0.5], [-0.5, -0.5]];

/// One metre across. The engine's own is too coarse to stand on.
pub(super) static GLOBE: LazyLock<BuiltInResource<SurfaceData>> = LazyLock::new(|| {
    // The engine leaves a hole unless the two counts are equal.
    let globe = SurfaceData::make_sphere(56, 56, 0.5, &Matrix4::identity());
    let id = uuid!("5f0c7a52-93be-4d1a-8a67-2c41e0b7d304");
    BuiltInResource::new_no_source(
        "Surefoot Globe Surface",
        SurfaceResource::new_ok(id, ResourceKind::External, globe),
    )
});

/// The 3D wedge's and the 2D one's. They are built in, so a scene saves only their ids.
pub(super) static SURFACES: LazyLock<[BuiltInResource<SurfaceData>; 2]> = LazyLock::new(|| {
    let built_in = |name: &str, id: Uuid, faces: &[prism::Face]| {
        let surface = SurfaceResource::new_ok(id, ResourceKind::External, prism::surface(faces));
        BuiltInResource::new_no_source(name, surface)
    };
    [
        built_in(
            "Surefoot Wedge Surface",
            uuid!("5f0c7a52-93be-4d1a-8a67-2c41e0b7d302"),
            &prism::wedge(),
        ),
        built_in(
            "Surefoot Wedge2D Surface",
            uuid!("5f0c7a52-93be-4d1a-8a67-2c41e0b7d303"),
            &[FLAT_WEDGE.map(|[x, y]| Vector3::new(x, y, 0.0)).into()],
        ),
    ]
});
