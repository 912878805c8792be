//! The title menu: a card for each level, before a drifting landscape.

use super::painter::*;
use crate::{levels::LEVELS, Score};
use fyrox::{
    asset::manager::ResourceManager,
    core::{math::Rect, pool::Handle},
    gui::{
        image::{Image, ImageMessage},
        HorizontalAlignment::Left,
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
/// The height of a file over its width.
const LOGO_SHAPE: f32 = 132.0 / 456.0;
const PICTURE_SHAPE: f32 = 118.0 / 220.0;
/// From one card to the next, at the most.
const CARD_PITCH: f32 = 248.0;

#[derive(Debug)]
pub struct Title {
    layers: [TextureResource; 4],
    logo: TextureResource,
    cards: Vec<TextureResource>,
    time: f64,
    shown_layers: Vec<Handle<Image>>,
    /// How many times a layer fits across the window.
    repeats: f32,
    pub cards_in_row: usize,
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
            cards_in_row: 1,
        }
    }

    pub fn paint_landscape(&mut self, painter: &mut Painter) {
        // The layers are twice as wide as they are high.
        let [.., width, height] = painter.whole_window();
        self.repeats = width / height / 2.0;
        let paint = |index| {
            painter.picture(
                painter.whole_window(),
                &self.layers[index],
                self.layer_part(index),
            )
        };
        self.shown_layers = (0..LAYERS.len()).map(paint).collect();
    }

    /// From the top: the logo, the levels' cards, a line on the chosen one, and the buttons.
    pub fn paint(
        &mut self,
        painter: &mut Painter,
        bests: &[Option<Score>],
        buttons: &[(&str, &str)],
        chosen: usize,
    ) -> Targets {
        let is_upright = painter.is_upright();
        self.cards_in_row = if is_upright { 2 } else { 5 };
        let buttons_in_row = if is_upright { 2 } else { buttons.len() };
        let [gap, rim, label, blurb_height, hints_height] =
            painter.pick([14.0, 8.0, 39.0, 42.0, 50.0], [6.0, 3.0, 22.0, 26.0, 0.0]);
        let width = (2.0 * painter.half.x - gap).min(CARD_PITCH * self.cards_in_row as f32);
        let card_width = width / self.cards_in_row as f32 - gap;
        let card_rows = LEVELS.len().div_ceil(self.cards_in_row) as f32;
        let button_rows = buttons.len().div_ceil(buttons_in_row) as f32;

        // The logo and the cards' pictures share the height that the rest leaves.
        let fixed = 3.0 * gap
            + blurb_height
            + button_rows * (44.0 + gap)
            + card_rows * (rim + label + gap)
            + hints_height;
        let logo = LOGO_SHAPE * width.min(456.0);
        let picture = PICTURE_SHAPE * (card_width - 2.0 * rim);
        let wanted = logo + card_rows * picture;
        let share = ((2.0 * painter.half.y - fixed) / wanted).clamp(0.1, 1.0);
        let (logo, card_height) = (share * logo, share * picture + rim + label);

        let mut top = gap - (fixed + share * wanted) / 2.0;
        let logo_width = logo / LOGO_SHAPE;
        let whole = Rect::new(0.0, 0.0, 1.0, 1.0);
        painter.picture(
            [-logo_width / 2.0, top, logo_width, logo],
            &self.logo,
            whole,
        );
        top += logo + gap;

        let mut areas = grid(
            LEVELS.len(),
            self.cards_in_row,
            top,
            [card_width, card_height],
            gap,
        );
        for (index, area) in areas.iter().enumerate() {
            let [left, top, width, height] = *area;
            let picture = [
                left + rim,
                top + rim,
                width - 2.0 * rim,
                height - rim - label,
            ];
            let line = [
                left + rim + 4.0,
                top + height - label,
                picture[2] - 8.0,
                label,
            ];
            let (card, title) = if index == chosen {
                (GOLD, INK)
            } else {
                (INK, CREAM)
            };
            painter.fill(*area, card, 10.0);
            let part = Rect::new(0.0, (1.0 - share) / 2.0, 1.0, share);
            painter.picture(picture, &self.cards[index], part);
            painter.aligned_text(
                line,
                LEVELS[index].title,
                painter.pick(21.0, 15.0),
                title,
                Left,
            );
            if let Some(best) = bests[index] {
                let (text, size) = (format!("Best {best}"), painter.pick(15.0, 12.0));
                let width = size * (1.0 + 0.52 * text.len() as f32);
                let chip = [
                    picture[0] + picture[2] - width,
                    picture[1],
                    width,
                    1.5 * size,
                ];
                painter.fill(chip, SMOKE, 0.0);
                painter.text(chip, &text, size, CREAM);
            }
        }
        top += card_rows * (card_height + gap);

        let blurbs = LEVELS.iter().map(|level| level.blurb);
        let blurb = blurbs
            .chain(buttons.iter().map(|(_, blurb)| *blurb))
            .nth(chosen);
        let area = grid(1, 1, top, [(width - gap).min(600.0), blurb_height], gap)[0];
        painter.fill(area, SMOKE, 12.0);
        painter.text(
            area,
            blurb.unwrap_or_default(),
            painter.pick(21.0, 13.0),
            CREAM,
        );
        top += blurb_height + gap;

        let size = [(width / buttons_in_row as f32 - gap).min(240.0), 44.0];
        for (area, (label, _)) in grid(buttons.len(), buttons_in_row, top, size, gap)
            .into_iter()
            .zip(buttons)
        {
            paint_button(painter, area, label, chosen == areas.len(), INK);
            areas.push(area);
        }
        Targets {
            choices: Vec::from_iter(
                areas
                    .into_iter()
                    .map(|area| painter.pixels(area))
                    .enumerate(),
            ),
            ..Targets::default()
        }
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

/// Areas of one size, in rows that are each centred.
fn grid(count: usize, in_row: usize, top: f32, [width, height]: [f32; 2], gap: f32) -> Vec<Area> {
    let area = |index: usize| {
        let row = index / in_row;
        let column = (index % in_row) as f32 - (count - row * in_row).min(in_row) as f32 / 2.0;
        let left = column * (width + gap) + gap / 2.0;
        [left, top + row as f32 * (height + gap), width, height]
    };
    (0..count).map(area).collect()
}
