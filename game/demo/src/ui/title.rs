//! The title menu: a card for each level, before a drifting landscape.

use super::painter::*;
use crate::{
    levels::{CARDS_IN_ROW, LEVELS},
    Score,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{math::Rect, pool::Handle},
    gui::{
        image::{Image, ImageMessage},
        HorizontalAlignment::{Left, Right},
        UserInterface,
    },
    resource::texture::{Texture, TextureResource},
};

/// Far to near, with the share of its width that each drifts in a second.
const LAYERS: [(&str, f64); 4] = [
    ("sky", 0.002),
    ("mountains", 0.004),
    ("hills", 0.008),
    ("pines", 0.016),
];
/// From one card to the next, across and down.
const CARD_PITCH: [f32; 2] = [248.0, 188.0];
/// In the proportions of the files.
const PICTURE_SIZE: [f32; 2] = [220.0, 118.0];

#[derive(Debug)]
pub struct Title {
    layers: [TextureResource; 4],
    logo: TextureResource,
    cards: Vec<TextureResource>,
    time: f64,
    shown_layers: Vec<Handle<Image>>,
    /// How many times a layer fits across the window.
    repeats: f32,
}

impl Title {
    pub fn new(resources: &ResourceManager) -> Self {
        let sprite = |name: &str| resources.request::<Texture>(format!("data/sprites/{name}.png"));
        Self {
            layers: LAYERS.map(|(name, _)| sprite(name)),
            logo: sprite("logo"),
            cards: Vec::from_iter(
                LEVELS
                    .iter()
                    .map(|level| resources.request(level.picture())),
            ),
            time: 0.0,
            shown_layers: Vec::new(),
            repeats: 1.0,
        }
    }

    pub fn paint_landscape(&mut self, painter: &mut Painter) {
        // The layers are twice as wide as they are high.
        self.repeats = painter.half.x / painter.half.y / 2.0;
        let paint = |index| {
            painter.picture(
                painter.whole_window(),
                &self.layers[index],
                self.layer_part(index),
            )
        };
        self.shown_layers = (0..LAYERS.len()).map(paint).collect();
    }

    /// Returns the area of each level's card, and then of each button.
    pub fn paint(
        &mut self,
        painter: &mut Painter,
        bests: &[Option<Score>],
        buttons: &[(&str, &str)],
        chosen: usize,
    ) -> Vec<Area> {
        self.paint_landscape(painter);
        let whole = Rect::new(0.0, 0.0, 1.0, 1.0);
        painter.picture([-228.0, -344.0, 456.0, 132.0], &self.logo, whole);

        let mut areas = Vec::new();
        let [width, height] = PICTURE_SIZE;
        for (index, (level, best)) in LEVELS.iter().zip(bests).enumerate() {
            let in_row = (LEVELS.len() - index / CARDS_IN_ROW * CARDS_IN_ROW).min(CARDS_IN_ROW);
            let column = (index % CARDS_IN_ROW) as f32 - in_row as f32 / 2.0;
            let (left, top) = (
                CARD_PITCH[0] * column + 6.0,
                CARD_PITCH[1] * (index / CARDS_IN_ROW) as f32 - 186.0,
            );
            let (card, title, detail) = if index == chosen {
                (GOLD, INK, SLATE)
            } else {
                (INK, CREAM, MIST)
            };
            let area = [left, top, width + 16.0, height + 47.0];
            painter.fill(area, card, 10.0);
            painter.picture(
                [left + 8.0, top + 8.0, width, height],
                &self.cards[index],
                whole,
            );
            let line = [left + 12.0, top + height + 10.0, width - 8.0, 34.0];
            painter.aligned_text(line, level.title, 21.0, title, Left);
            if let Some(best) = best {
                painter.aligned_text(line, &format!("Best {best}"), 15.0, detail, Right);
            }
            areas.push(area);
        }

        let blurbs = LEVELS.iter().map(|level| level.blurb);
        let blurb = blurbs
            .chain(buttons.iter().map(|(_, blurb)| *blurb))
            .nth(chosen);
        painter.fill([-300.0, 196.0, 600.0, 42.0], SMOKE, 12.0);
        painter.text(
            [-300.0, 196.0, 600.0, 42.0],
            blurb.unwrap_or_default(),
            21.0,
            CREAM,
        );
        for (index, (label, _)) in buttons.iter().enumerate() {
            let area = [
                256.0 * (index as f32 - buttons.len() as f32 / 2.0) + 8.0,
                252.0,
                240.0,
                44.0,
            ];
            paint_button(painter, area, label, chosen == areas.len(), INK);
            areas.push(area);
        }
        areas
    }

    pub fn animate(&mut self, ui: &UserInterface, dt: f32) {
        self.time += f64::from(dt);
        for (index, layer) in self.shown_layers.iter().enumerate() {
            ui.send(*layer, ImageMessage::UvRect(self.layer_part(index)));
        }
    }

    fn layer_part(&self, index: usize) -> Rect<f32> {
        // Inset, or the repeating texture's bottom row bleeds into its top.
        Rect::new(
            (self.time * LAYERS[index].1).fract() as f32,
            0.004,
            self.repeats,
            0.992,
        )
    }
}
