//! Draws the menus and the HUD. It decides nothing: the game describes a [`Page`] every tick, and
//! the widgets are made again whenever that, or the window's size, changes.

mod dialog;
mod form;
mod hud;
mod painter;
#[cfg(test)]
mod tests;
mod title;

pub use dialog::Dialog;
pub use hud::{Hud, Readings, SeatHud};
pub use painter::Device;

use super::{form::Form, hints::Hint, Score};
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
    pub device: Device,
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

impl Body {
    fn has_landscape(&self) -> bool {
        match self {
            Self::Title(..) | Self::Loading => true,
            Self::Form { is_over_title, .. } => *is_over_title,
            Self::Hud(_) | Self::Dialog(_) => false,
        }
    }
}

#[derive(Debug)]
pub struct Screen {
    ui: Handle<UserInterface>,
    title: Title,
    shown: Option<(Page, Vector2<f32>)>,
    widgets: Vec<Handle<UiNode>>,
    gauges: Gauges,
    targets: Targets,
}

impl Screen {
    pub fn new(interfaces: &mut UiContainer, resources: &ResourceManager) -> Self {
        Self {
            ui: interfaces.add(UserInterface::new(Vector2::new(1280.0, 720.0))),
            title: Title::new(resources),
            shown: None,
            widgets: Vec::new(),
            gauges: Gauges::default(),
            targets: Targets::default(),
        }
    }

    pub fn choice_at(&self, cursor: Vector2<f32>) -> Option<usize> {
        target_at(&self.targets.choices, cursor)
    }

    /// The first line of the form's page that a click here turns to.
    pub fn page_turn_at(&self, cursor: Vector2<f32>) -> Option<usize> {
        target_at(&self.targets.page_turns, cursor)
    }

    /// How far along the slider of a form's line the cursor is.
    pub fn along_slider(&self, line: usize, cursor: Vector2<f32>) -> f32 {
        let shown = self.targets.choices.iter().find(|(own, _)| *own == line);
        shown.map_or(-1.0, |(_, area)| {
            form::along_slider((cursor.x - area.x()) / area.w())
        })
    }

    pub fn cards_in_row(&self) -> usize {
        self.title.cards_in_row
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
        if wanted.0.body.has_landscape() {
            self.title.animate(ui, dt);
        }
        self.gauges.show(ui, readings);
        self.shown = Some(wanted);
    }

    fn paint(&mut self, ui: &mut UserInterface, page: &Page) {
        for widget in self.widgets.drain(..) {
            ui.send(widget, WidgetMessage::Remove);
        }
        let mut painter = Painter::new(ui, page.device);
        if page.body.has_landscape() {
            self.title.paint_landscape(&mut painter);
        }
        self.gauges = match &page.body {
            Body::Hud(hud) => painter.overlay(|painter| hud.paint(painter, false)),
            Body::Form { hud: Some(hud), .. } => {
                painter.overlay(|painter| hud.paint(painter, true))
            }
            _ => Gauges::default(),
        };
        let notice = (page.notice.as_deref()).map(|text| (text, notice_area(&painter, text)));
        // A compact menu has no part to spare, for a notice to cover or for hints.
        let covered = notice.map_or(0.0, |(_, [.., height])| painter.pick(0.0, height));
        let [left, top, width, height] = painter.frame();
        self.targets = painter.within([left, top + covered, width, height - covered], |painter| {
            self.paint_menu(painter, page)
        });
        if painter.pick(true, matches!(page.body, Body::Hud(_))) {
            painter.overlay(|painter| hud::paint_hints(painter, &page.hints));
        }
        if let Some((text, area @ [left, top, width, height])) = notice {
            painter.fill(area, CORAL, 12.0);
            painter.fill(
                [left + 3.0, top + 3.0, width - 6.0, height - 6.0],
                INK,
                10.0,
            );
            let size = painter.pick(17.0, 12.0);
            painter.text([left + 10.0, top, width - 20.0, height], text, size, CREAM);
        }
        self.widgets = painter.widgets;
    }

    fn paint_menu(&mut self, painter: &mut Painter, page: &Page) -> Targets {
        match &page.body {
            Body::Title(bests, buttons) => self.title.paint(painter, bests, buttons, page.chosen),
            Body::Form { form, .. } => form::paint(painter, form, page.chosen),
            Body::Dialog(dialog) => dialog.paint(painter, page.chosen),
            Body::Loading => {
                let area = [-120.0, -30.0, 240.0, 60.0];
                paint_button(painter, area, "Loading...", false, INK);
                Targets::default()
            }
            Body::Hud(_) => Targets::default(),
        }
    }
}

fn target_at(targets: &[(usize, Rect<f32>)], cursor: Vector2<f32>) -> Option<usize> {
    let (choice, _) = targets.iter().find(|(_, area)| area.contains(cursor))?;
    Some(*choice)
}

/// Along the top of the window.
fn notice_area(painter: &Painter, text: &str) -> Area {
    let width = (2.0 * painter.half.x).min(1200.0);
    let lines = (6.5 * text.chars().count() as f32 / (width - 20.0)).ceil();
    let (down, height) = painter.pick((10.0, 72.0), (0.0, 14.0 + 15.0 * lines));
    [-width / 2.0, down - painter.half.y, width, height]
}
