//! Puts boxes, text and pictures on the screen, in the project's palette.

use fyrox::{
    core::{algebra::Vector2, color::Color, math::Rect, pool::Handle},
    gui::{
        border::BorderBuilder,
        brush::Brush,
        font::BUILT_IN_BOLD,
        formatted_text::WrapMode,
        image::{Image, ImageBuilder},
        text::{Text, TextBuilder},
        widget::WidgetBuilder,
        HorizontalAlignment, Thickness, UiNode, UserInterface, VerticalAlignment,
    },
    resource::texture::TextureResource,
};

pub const INK: Color = Color::opaque(0x22, 0x28, 0x3a);
pub const SLATE: Color = Color::opaque(0x46, 0x50, 0x6b);
pub const MIST: Color = Color::opaque(0x9f, 0xb2, 0xc8);
pub const CREAM: Color = Color::opaque(0xf4, 0xea, 0xd5);

pub const CORAL: Color = Color::opaque(0xe2, 0x52, 0x3f);
pub const GOLD: Color = Color::opaque(0xff, 0xd5, 0x5a);
/// Ink that the level shows through.
pub const SMOKE: Color = Color::from_rgba(0x22, 0x28, 0x3a, 200);

/// A roomy layout is in units of which this many fit in the window, whatever its size.
const ROOMY_SIZE: Vector2<f32> = Vector2::new(1280.0, 720.0);
/// With fewer points to a unit, the roomy layout is too small to read, or for a finger.
const LEAST_TO_READ: f32 = 0.6;
const LEAST_TO_TOUCH: f32 = 1.3;
/// The compact layout's unit is a point, unless the window's sides are shorter than these.
const COMPACT_SIDES: [f32; 2] = [280.0, 480.0];
/// What is only read is drawn this much smaller than the compact layout's menus.
const OVERLAY_ZOOM: f32 = 0.75;

/// Left, top, width and height, in layout units from the middle of the frame.
pub type Area = [f32; 4];

/// What the layout depends on, besides the window's size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Device {
    /// Pixels to a point, which a browser calls a CSS pixel.
    pub density: f32,
    pub is_touched: bool,
}

/// What can be clicked, in pixels, each with the index of the choice that it leads to.
#[derive(Debug, Default)]
pub struct Targets {
    pub choices: Vec<(usize, Rect<f32>)>,
    pub page_turns: Vec<(usize, Rect<f32>)>,
}

pub struct Painter<'a> {
    ui: &'a mut UserInterface,
    is_compact: bool,
    /// Pixels a layout unit.
    scale: f32,
    overlay_scale: f32,
    /// The middle of the frame, in pixels. The frame is the window, or the part that is being painted.
    middle: Vector2<f32>,
    /// The frame's half width and half height, in layout units.
    pub half: Vector2<f32>,
    /// Every widget made so far.
    pub widgets: Vec<Handle<UiNode>>,
}

impl<'a> Painter<'a> {
    pub fn new(ui: &'a mut UserInterface, device: Device) -> Self {
        let size = ui.screen_size().sup(&Vector2::repeat(64.0));
        let roomy = size.component_div(&ROOMY_SIZE).min();
        let least = if device.is_touched {
            LEAST_TO_TOUCH
        } else {
            LEAST_TO_READ
        };
        let is_compact = roomy < least * device.density;
        let [short, long] = COMPACT_SIDES;
        let compact = device
            .density
            .min(size.min() / short)
            .min(size.max() / long);
        let scale = if is_compact {
            roomy.max(compact)
        } else {
            roomy
        };
        Self {
            ui,
            is_compact,
            scale,
            overlay_scale: roomy.max(OVERLAY_ZOOM * scale),
            middle: size / 2.0,
            half: size / (2.0 * scale),
            widgets: Vec::new(),
        }
    }

    /// The value for the layout in use.
    pub fn pick<T>(&self, roomy: T, compact: T) -> T {
        if self.is_compact {
            compact
        } else {
            roomy
        }
    }

    pub fn is_upright(&self) -> bool {
        self.half.x < self.half.y
    }

    pub fn frame(&self) -> Area {
        [
            -self.half.x,
            -self.half.y,
            2.0 * self.half.x,
            2.0 * self.half.y,
        ]
    }

    pub fn whole_window(&self) -> Area {
        let (corner, size) = (
            -self.middle / self.scale,
            self.ui.screen_size() / self.scale,
        );
        [corner.x, corner.y, size.x, size.y]
    }

    /// Paints with a part of the frame as the frame.
    pub fn within<T>(&mut self, part: Area, paint: impl FnOnce(&mut Self) -> T) -> T {
        self.reframed(self.pixels(part), self.scale, paint)
    }

    /// Paints what lies over a level and is never touched, which may be smaller than a menu.
    pub fn overlay<T>(&mut self, paint: impl FnOnce(&mut Self) -> T) -> T {
        self.reframed(self.pixels(self.frame()), self.overlay_scale, paint)
    }

    fn reframed<T>(
        &mut self,
        frame: Rect<f32>,
        scale: f32,
        paint: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let before = (self.middle, self.half, self.scale);
        (self.middle, self.half, self.scale) = (frame.center(), frame.size / (2.0 * scale), scale);
        let painted = paint(self);
        (self.middle, self.half, self.scale) = before;
        painted
    }

    /// On whole pixels, which keeps text sharp.
    pub fn pixels(&self, [left, top, width, height]: Area) -> Rect<f32> {
        Rect {
            position: (self.middle + Vector2::new(left, top) * self.scale).map(f32::round),
            size: (Vector2::new(width, height) * self.scale).map(f32::round),
        }
    }

    fn widget(&self, area: Area) -> WidgetBuilder {
        let rect = self.pixels(area);
        WidgetBuilder::new()
            .with_desired_position(rect.position)
            .with_width(rect.w())
            .with_height(rect.h())
    }

    pub fn fill(&mut self, area: Area, colour: Color, corner_radius: f32) {
        let widget = self
            .widget(area)
            .with_background(Brush::Solid(colour).into())
            .with_foreground(Brush::Solid(Color::TRANSPARENT).into());
        let border = BorderBuilder::new(widget)
            .with_stroke_thickness(Thickness::zero().into())
            .with_corner_radius((corner_radius * self.scale).into())
            .build(&mut self.ui.build_ctx());
        self.widgets.push(border.to_base());
    }

    /// Centred in its area.
    pub fn text(&mut self, area: Area, text: &str, size: f32, colour: Color) -> Handle<Text> {
        self.aligned_text(area, text, size, colour, HorizontalAlignment::Center)
    }

    pub fn aligned_text(
        &mut self,
        area: Area,
        text: &str,
        size: f32,
        colour: Color,
        alignment: HorizontalAlignment,
    ) -> Handle<Text> {
        let text = TextBuilder::new(
            self.widget(area)
                .with_foreground(Brush::Solid(colour).into()),
        )
        .with_text(text)
        .with_font(BUILT_IN_BOLD.resource())
        .with_font_size((size * self.scale).round().max(1.0).into())
        .with_wrap(WrapMode::Word)
        .with_horizontal_text_alignment(alignment)
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .build(&mut self.ui.build_ctx());
        self.widgets.push(text.to_base());
        text
    }

    pub fn picture(
        &mut self,
        area: Area,
        texture: &TextureResource,
        part: Rect<f32>,
    ) -> Handle<Image> {
        let image = ImageBuilder::new(
            self.widget(area)
                .with_background(Brush::Solid(Color::WHITE).into()),
        )
        .with_texture(texture.clone())
        .with_uv_rect(part)
        .with_sync_with_texture_size(false)
        .build(&mut self.ui.build_ctx());
        self.widgets.push(image.to_base());
        image
    }
}

pub(super) fn paint_button(
    painter: &mut Painter,
    area: Area,
    label: &str,
    is_chosen: bool,
    colour: Color,
) {
    painter.fill(area, if is_chosen { GOLD } else { colour }, 10.0);
    let size = painter.pick(24.0, 17.0);
    painter.text(area, label, size, if is_chosen { INK } else { CREAM });
}
