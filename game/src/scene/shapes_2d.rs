//! A 2D collider node's shape, tile maps included.

use super::world_transform;
use fyrox::{
    core::algebra::{Matrix4, Vector2, Vector3},
    graph::SceneGraph,
    scene::{
        dim2::collider::{ColliderShape, TileMapShape},
        graph::Graph,
        tilemap::TileMap,
    },
};
use surefoot_core::{
    geometry::{Convex, Polygon, Shape},
    math::{Affine, Vec2, Vec3},
};

/// `to_collider` takes world space to the collider's. There is no shape where the engine has none.
pub(super) fn read(graph: &Graph, shape: &ColliderShape, to_collider: &Affine) -> Option<Shape> {
    let widen = |vector: Vector2<f32>| Vec2::new(vector.x.into(), vector.y.into());
    Some(Shape::Convex(Convex::Polygon(match shape {
        ColliderShape::Ball(ball) => Polygon::rod([Vec2::ZERO; 2], ball.radius.into()),
        ColliderShape::Capsule(shape) => {
            Polygon::rod([shape.begin, shape.end].map(widen), shape.radius.into())
        }
        ColliderShape::Segment(segment) => Polygon::new(&[segment.begin, segment.end].map(widen)),
        ColliderShape::Cuboid(cuboid) => Polygon::rectangle(widen(cuboid.half_extents)),
        ColliderShape::Triangle(shape) => Polygon::new(&[shape.a, shape.b, shape.c].map(widen)),
        ColliderShape::TileMap(tiles) => {
            return Shape::polygons(tile_polygons(graph, tiles, to_collider)?)
        }
        ColliderShape::Trimesh(_) | ColliderShape::Heightfield(_) => return None,
    })))
}

fn tile_polygons(
    graph: &Graph,
    source: &TileMapShape,
    to_collider: &Affine,
) -> Option<Vec<Polygon>> {
    let map = graph.try_get_of_type::<TileMap>(source.tile_map.0).ok()?;
    let tile_set = map.tile_set()?.data_ref();
    let tile_set = tile_set.as_loaded_ref()?;
    let layer = tile_set.collider_name_to_uuid(&source.layer_name)?;
    let tiles = map.tiles()?.data_ref();
    let mut tiles: Vec<_> = tiles.as_loaded_ref()?.iter().collect();
    // The map's own order is a hash table's.
    tiles.sort_by_key(|(cell, _)| (cell.y, cell.x));

    // Cells count toward the screen's right, which is -X.
    let scale = Vec3::new((-map.tile_scale().x).into(), map.tile_scale().y.into(), 1.0);
    let transform =
        *to_collider * world_transform(graph, source.tile_map.0) * Affine::from_scale(scale);
    let (mut polygons, mut points, mut triangles) = (Vec::new(), Vec::new(), Vec::new());
    for (cell, handle) in tiles {
        let data = tile_set.get_tile_data(handle.into());
        let Some(collider) = data.as_ref().and_then(|data| data.colliders.get(&layer)) else {
            continue;
        };
        points.clear();
        triangles.clear();
        collider.build_collider_shape(
            &Matrix4::identity(),
            Vector3::zeros(),
            &mut points,
            &mut triangles,
        );
        let corner = |index: u32| {
            let point = points.get(index as usize)?.coords.cast::<f64>() + cell.cast::<f64>();
            Some(
                transform
                    .transform_point3(Vec3::new(point.x, point.y, 0.0))
                    .truncate(),
            )
        };
        if collider.is_rectangle() {
            polygons.push(Polygon::new(&[
                corner(0)?,
                corner(1)?,
                corner(2)?,
                corner(3)?,
            ]));
        } else {
            let faces = triangles.iter();
            polygons.extend(faces.filter_map(|&[a, b, c]| {
                Some(Polygon::new(&[corner(a)?, corner(b)?, corner(c)?]))
            }));
        }
    }
    Some(polygons)
}
