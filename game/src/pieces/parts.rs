//! The nodes that pieces are made of, in 2D and in 3D.

use super::look::Look;
pub(super) use crate::level::parts::{add_family, placed, Extent, Space};
use fyrox::scene::{
    base::BaseBuilder,
    mesh::{
        surface::{SurfaceBuilder, SurfaceResource, CUBE, QUAD},
        MeshBuilder, RenderPath,
    },
    node::Node,
};

pub(super) fn mesh(base: BaseBuilder, shape: SurfaceResource, look: Look) -> MeshBuilder {
    let surface = SurfaceBuilder::new(shape).with_material(look.material());
    MeshBuilder::new(base).with_surfaces(vec![surface.build()])
}

impl Space {
    pub(super) fn visual(self, name: &str, extent: Extent, look: Look) -> Node {
        let base = extent.filled_by(name);
        let (shape, path) = match (self, look) {
            (Self::Flat, _) => (QUAD.resource(), RenderPath::Forward),
            (Self::Solid, Look::Water) => (CUBE.resource(), RenderPath::Forward),
            (Self::Solid, _) => (CUBE.resource(), RenderPath::Deferred),
        };
        mesh(base, shape, look).with_render_path(path).build_node()
    }
}
