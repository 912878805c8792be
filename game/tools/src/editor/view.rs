//! Between the world and the pixels of the scene view.

use fyrox::{
    core::algebra::{Matrix4, Point3},
    gui::UserInterface,
};
use fyroxed_base::Editor;
use surefoot_core::math::{Vec2, Vec3};

#[derive(Clone, Copy)]
pub(super) struct Viewport {
    to_clip: Matrix4<f64>,
    from_clip: Matrix4<f64>,
    size: Vec2,
}

#[derive(Clone, Copy)]
pub(super) struct Ray {
    pub origin: Vec3,
    pub direction: Vec3,
}

impl Viewport {
    pub fn new(to_clip: Matrix4<f64>, size: Vec2) -> Option<Self> {
        Some(Self {
            to_clip,
            from_clip: to_clip.try_inverse()?,
            size,
        })
    }

    pub fn of(editor: &Editor) -> Option<Self> {
        let edited = super::game_scene(editor)?;
        let camera = &editor.engine.scenes[edited.scene].graph[edited.camera_controller.camera];
        let size = editor.scene_viewer.frame_bounds(ui(editor)).size;
        Self::new(
            camera.projection_matrix().cast::<f64>() * camera.view_matrix().cast::<f64>(),
            Vec2::new(size.x.into(), size.y.into()),
        )
    }

    /// In pixels from the view's top left corner.
    pub fn pointer(editor: &Editor) -> Vec2 {
        let ui = ui(editor);
        let at = ui.cursor_position() - editor.scene_viewer.frame_bounds(ui).position;
        Vec2::new(at.x.into(), at.y.into())
    }

    pub fn middle(&self) -> Vec2 {
        self.size / 2.0
    }

    pub fn shows(&self, pixel: Vec2) -> bool {
        pixel.cmpge(Vec2::ZERO).all() && pixel.cmple(self.size).all()
    }

    /// There is none for a point behind the camera.
    pub fn pixel_of(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.to_clip * Point3::from(point.to_array()).to_homogeneous();
        let flat = Vec2::new(clip.x, -clip.y) / clip.w;
        (clip.w > 0.0 && flat.is_finite()).then(|| (flat + 1.0) * self.middle())
    }

    pub fn ray(&self, pixel: Vec2) -> Ray {
        let flat = pixel / self.middle() - 1.0;
        let [origin, further] = [-1.0, 0.0].map(|depth| {
            let clip = Point3::new(flat.x, -flat.y, depth);
            Vec3::from_array(self.from_clip.transform_point(&clip).into())
        });
        let direction = (further - origin).normalize_or(Vec3::Z);
        Ray { origin, direction }
    }

    /// How many metres wide a pixel is at a point.
    pub fn pixel_size(&self, point: Vec3) -> f64 {
        let beside = self.pixel_of(point).map(|pixel| self.ray(pixel + Vec2::X));
        beside.map_or(0.0, |ray| {
            (point - ray.origin).cross(ray.direction).length()
        })
    }
}

impl Ray {
    /// Under this sine, a line or a plane is seen so nearly end on that a pixel is a leap.
    const LEAST_SINE: f64 = 0.02;

    /// How far along a line, whose `direction` is of length 1, the ray passes nearest.
    pub fn along(&self, point: Vec3, direction: Vec3) -> Option<f64> {
        let across = direction.reject_from_normalized(self.direction);
        let distance = (self.origin - point).dot(across) / across.length_squared();
        let is_ahead = (point + direction * distance - self.origin).dot(self.direction) > 0.0;
        (across.length() > Self::LEAST_SINE && is_ahead).then_some(distance)
    }

    pub fn on_plane(&self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let facing = self.direction.dot(normal);
        let distance = (point - self.origin).dot(normal) / facing;
        (facing.abs() > Self::LEAST_SINE && distance > 0.0)
            .then(|| self.origin + self.direction * distance)
    }
}

fn ui(editor: &Editor) -> &UserInterface {
    editor.engine.user_interfaces.first()
}
