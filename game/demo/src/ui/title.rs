//! The title menu: a card for each level, before a drifting landscape.

use super::painter::*;
use crate::{levels::LEVELS, Score};
use fyrox::{
    asset::manager::ResourceManager,
    core::{math::Rect, pool::Handle},
    gui::{
        image::{Image, ImageMessage},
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
/// From one card to the next. The row must fit the 1280 units that every window has.
const CARD_PITCH: f32 = 176.0;
const CARD_WIDTH: f32 = CARD_PITCH - 12.0;
const _: () = assert!(CARD_PITCH * LEVELS.len() as f32 <= 1280.0);
const HERO_FRAMES_A_SECOND: f64 = 12.0;

#[derive(Debug)]
pub struct Title {
    layers: [TextureResource; 4],
    logo: TextureResource,
    hero: TextureResource,
    time: f64,
    shown_layers: Vec<Handle<Image>>,
    /// How many times a layer fits across the window.
    repeats: f32,
    /// The chosen card's picture, with its row of the sprite sheet.
    shown_hero: Option<(Handle<Image>, u8)>,
}

impl Title {
    pub fn new(resources: &ResourceManager) -> Self {
        let sprite = |name: &str| resources.request::<Texture>(format!("data/sprites/{name}.png"));
        Self {
            layers: LAYERS.map(|(name, _)| sprite(name)),
            logo: sprite("logo"),
            hero: sprite("hero_moves"),
            time: 0.0,
            shown_layers: Vec::new(),
            repeats: 1.0,
            shown_hero: None,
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
        self.shown_hero = None;
    }

    /// Returns the area of each level's card, then that of the company, and last that of Quit.
    pub fn paint(
        &mut self,
        painter: &mut Painter,
        bests: &[Option<Score>],
        (company, about_company): (&str, &str),
        chosen: usize,
    ) -> Vec<Area> {
        self.paint_landscape(painter);
        painter.picture(
            [-342.0, -318.0, 684.0, 198.0],
            &self.logo,
            Rect::new(0.0, 0.0, 1.0, 1.0),
        );

        let mut areas = Vec::new();
        for (index, (level, best)) in LEVELS.iter().zip(bests).enumerate() {
            let is_chosen = index == chosen;
            let left = CARD_PITCH * (index as f32 - LEVELS.len() as f32 / 2.0) + 6.0;
            let top = if is_chosen { -86.0 } else { -72.0 };
            let (card, title, detail) = if is_chosen {
                (GOLD, INK, SLATE)
            } else {
                (INK, CREAM, MIST)
            };
            painter.fill([left, top, CARD_WIDTH, 250.0], card, 14.0);
            painter.fill(
                [left + 10.0, top + 10.0, CARD_WIDTH - 20.0, 158.0],
                if is_chosen { CREAM } else { SKY },
                8.0,
            );
            let hero = painter.picture(
                [left + 10.0, top + 18.0, 144.0, 144.0],
                &self.hero,
                hero_part(level.pose, 0),
            );
            if is_chosen {
                self.shown_hero = Some((hero, level.pose));
            }
            painter.text(
                [left, top + 174.0, CARD_WIDTH, 38.0],
                level.title,
                26.0,
                title,
            );
            let best = best.map_or("No best yet".into(), |best| format!("Best {best}"));
            painter.text([left, top + 210.0, CARD_WIDTH, 28.0], &best, 18.0, detail);
            areas.push([left, -86.0, CARD_WIDTH, 264.0]);
        }

        let blurbs = LEVELS.iter().map(|level| level.blurb);
        let blurb = blurbs
            .chain([about_company])
            .nth(chosen)
            .unwrap_or("Leave the game.");
        painter.fill([-260.0, 196.0, 520.0, 42.0], SMOKE, 12.0);
        painter.text([-260.0, 196.0, 520.0, 42.0], blurb, 21.0, CREAM);
        for (area, label) in [
            ([-220.0, 252.0, 260.0, 44.0], company),
            ([60.0, 252.0, 160.0, 44.0], "Quit"),
        ] {
            super::paint_button(painter, area, label, chosen == areas.len(), INK);
            areas.push(area);
        }
        areas
    }

    pub fn animate(&mut self, ui: &UserInterface, dt: f32) {
        self.time += f64::from(dt);
        for (index, layer) in self.shown_layers.iter().enumerate() {
            ui.send(*layer, ImageMessage::UvRect(self.layer_part(index)));
        }
        if let Some((hero, row)) = self.shown_hero {
            let frame = (self.time * HERO_FRAMES_A_SECOND % 8.0) as u8;
            ui.send(hero, ImageMessage::UvRect(hero_part(row, frame)));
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

fn hero_part(row: u8, frame: u8) -> Rect<f32> {
    Rect::new(f32::from(frame) / 8.0, f32::from(row) / 16.0, 0.125, 0.0625)
}
