//! Draws the menus and the HUD. It decides nothing: the game describes a [`Page`] every tick, and
//! the widgets are made again whenever that, or the window's size, changes.

mod form;
mod hud;
mod painter;
mod title;

pub use hud::{Hud, Readings, Split};

use super::{form::Form, hints::Hint, tally::Tally, Score};
use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Vector2, math::Rect, pool::Handle},
    gui::{
        copypasta::ClipboardProvider, widget::WidgetMessage, UiContainer, UiNode, UserInterface,
    },
};
use hud::Gauges;
use painter::*;
use title::Title;

#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    pub body: Body,
    /// The index of the highlighted choice.
    pub chosen: usize,
    pub hints: Vec<Hint>,
    /// Something that has gone wrong.
    pub notice: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    /// With each level's best score, and the label and the blurb of each button under the levels.
    Title(Vec<Option<Score>>, Vec<(&'static str, &'static str)>),
    /// Over the title's landscape, or over a level with its HUD if it has one.
    Form {
        form: Form,
        is_over_title: bool,
        hud: Option<Hud>,
    },
    Loading,
    Hud(Hud),
    Dialog(Dialog),
}

/// A panel over the level.
#[derive(Clone, Debug, PartialEq)]
pub struct Dialog {
    pub caption: String,
    pub heading: &'static str,
    /// A score, and a remark on it.
    pub result: Option<(Score, String)>,
    pub tally: Option<Tally>,
    pub is_new_best: bool,
    pub choices: Vec<&'static str>,
}

#[derive(Debug)]
pub struct Screen {
    ui: Handle<UserInterface>,
    title: Title,
    shown: Option<(Page, Vector2<f32>)>,
    widgets: Vec<Handle<UiNode>>,
    gauges: Gauges,
    /// Where each choice is, in pixels.
    choices: Vec<Rect<f32>>,
}

impl Screen {
    pub fn new(interfaces: &mut UiContainer, resources: &ResourceManager) -> Self {
        Self {
            ui: interfaces.add(UserInterface::new(Vector2::new(1280.0, 720.0))),
            title: Title::new(resources),
            shown: None,
            widgets: Vec::new(),
            gauges: Gauges::default(),
            choices: Vec::new(),
        }
    }

    pub fn choice_at(&self, cursor: Vector2<f32>) -> Option<usize> {
        self.choices
            .iter()
            .position(|choice| choice.contains(cursor))
    }

    /// How far along the slider of a form's line the cursor is.
    pub fn along_slider(&self, line: usize, cursor: Vector2<f32>) -> f32 {
        self.choices.get(line).map_or(-1.0, |area| {
            form::along_slider((cursor.x - area.x()) / area.w())
        })
    }

    /// Says whether there is a clipboard to take it.
    pub fn copy(&self, interfaces: &UiContainer, text: &str) -> bool {
        let clipboard = interfaces
            .try_get(self.ui)
            .ok()
            .and_then(UserInterface::clipboard_mut);
        clipboard.is_some_and(|mut clipboard| clipboard.set_contents(text.into()).is_ok())
    }

    pub fn show(&mut self, interfaces: &mut UiContainer, page: Page, readings: Readings, dt: f32) {
        let Ok(ui) = interfaces.try_get_mut(self.ui) else {
            return;
        };
        let wanted = (page, ui.screen_size());
        if self.shown.as_ref() != Some(&wanted) {
            self.paint(ui, &wanted.0);
        }
        match wanted.0.body {
            Body::Title(..)
            | Body::Loading
            | Body::Form {
                is_over_title: true,
                ..
            } => self.title.animate(ui, dt),
            Body::Hud(_) | Body::Form { hud: Some(_), .. } => self.gauges.show(ui, readings),
            Body::Dialog(_) | Body::Form { .. } => {}
        }
        self.shown = Some(wanted);
    }

    fn paint(&mut self, ui: &mut UserInterface, page: &Page) {
        for widget in self.widgets.drain(..) {
            ui.send(widget, WidgetMessage::Remove);
        }
        let mut painter = Painter::new(ui);
        let choices = match &page.body {
            Body::Title(bests, buttons) => {
                self.title.paint(&mut painter, bests, buttons, page.chosen)
            }
            Body::Form {
                form,
                is_over_title,
                hud,
            } => {
                if *is_over_title {
                    self.title.paint_landscape(&mut painter);
                }
                if let Some(hud) = hud {
                    self.gauges = hud.paint(&mut painter);
                }
                form::paint(&mut painter, form, page.chosen)
            }
            Body::Dialog(dialog) => paint_dialog(&mut painter, dialog, page.chosen),
            Body::Loading => {
                self.title.paint_landscape(&mut painter);
                paint_button(
                    &mut painter,
                    [-120.0, -30.0, 240.0, 60.0],
                    "Loading...",
                    false,
                    INK,
                );
                Vec::new()
            }
            Body::Hud(hud) => {
                self.gauges = hud.paint(&mut painter);
                Vec::new()
            }
        };
        hud::paint_hints(&mut painter, &page.hints);
        if let Some(notice) = &page.notice {
            let top = 10.0 - painter.half.y;
            painter.fill([-600.0, top, 1200.0, 72.0], CORAL, 12.0);
            painter.fill([-597.0, top + 3.0, 1194.0, 66.0], INK, 10.0);
            painter.text([-584.0, top + 3.0, 1168.0, 66.0], notice, 17.0, CREAM);
        }
        self.choices = choices
            .into_iter()
            .map(|area| painter.pixels(area))
            .collect();
        self.widgets = painter.widgets;
    }
}

/// Returns the area of each choice.
fn paint_dialog(painter: &mut Painter, dialog: &Dialog, chosen: usize) -> Vec<Area> {
    let text_height = if dialog.result.is_some() {
        250.0
    } else {
        124.0
    };
    let head = text_height + dialog.tally.map_or(0.0, |_| 40.0);
    let height = head + 62.0 * dialog.choices.len() as f32 + 24.0;
    let top = -height / 2.0 - 10.0;
    let line = |down: f32, height: f32| [-210.0, top + down, 420.0, height];
    painter.fill(painter.whole_window(), INK.with_new_alpha(110), 0.0);
    painter.fill(line(0.0, height), INK, 16.0);
    painter.text(line(22.0, 28.0), &dialog.caption, 20.0, MIST);
    painter.text(line(48.0, 56.0), dialog.heading, 42.0, CREAM);
    if let Some((score, remark)) = &dialog.result {
        painter.text(line(108.0, 88.0), &score.to_string(), 72.0, GOLD);
        painter.text(
            line(196.0, 32.0),
            remark,
            22.0,
            if dialog.is_new_best { GOLD } else { MIST },
        );
    }
    if let Some(tally) = dialog.tally {
        hud::paint_tally(painter, -48.0, top + text_height - 10.0, tally);
    }
    let paint_choice = |(index, label): (usize, &&str)| {
        let area = [-174.0, top + head + 62.0 * index as f32, 348.0, 50.0];
        paint_button(painter, area, label, index == chosen, SLATE);
        area
    };
    dialog
        .choices
        .iter()
        .enumerate()
        .map(paint_choice)
        .collect()
}
