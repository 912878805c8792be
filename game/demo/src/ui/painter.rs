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

/// Layouts are in units of which this many fit in the window, whatever its size.
const LAYOUT_SIZE: Vector2<f32> = Vector2::new(1280.0, 720.0);

/// Left, top, width and height, in layout units from the middle of the window.
pub type Area = [f32; 4];

pub struct Painter<'a> {
    ui: &'a mut UserInterface,
    /// Pixels a layout unit.
    scale: f32,
    /// The window's half width and half height, in layout units.
    pub half: Vector2<f32>,
    /// Every widget made so far.
    pub widgets: Vec<Handle<UiNode>>,
}

impl<'a> Painter<'a> {
    pub fn new(ui: &'a mut UserInterface) -> Self {
        let size = ui.screen_size().sup(&Vector2::repeat(64.0));
        let scale = size.component_div(&LAYOUT_SIZE).min();
        Self {
            ui,
            scale,
            half: size / (2.0 * scale),
            widgets: Vec::new(),
        }
    }

    pub fn whole_window(&self) -> Area {
        [
            -self.half.x,
            -self.half.y,
            2.0 * self.half.x,
            2.0 * self.half.y,
        ]
    }

    /// On whole pixels, which keeps text sharp.
    pub fn pixels(&self, [left, top, width, height]: Area) -> Rect<f32> {
        let [left, top, width, height] = [left + self.half.x, top + self.half.y, width, height]
            .map(|units| (units * self.scale).round());
        Rect::new(left, top, width, height)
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
    painter.text(area, label, 24.0, if is_chosen { INK } else { CREAM });
}
