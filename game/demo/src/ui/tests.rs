//! Every menu, laid out for phones, tablets and desktops.

use super::*;
use crate::{
    company::Company, levels::LEVELS, settings_menu::SettingsMenu, tally::Tally,
    tests::company::opened, Settings,
};
use fyrox::gui::text::Text;

/// Each with its count of choices.
fn menus() -> Vec<(Body, usize)> {
    let buttons = vec![("With a companion", "It follows wherever it can."); 3];
    let bests = vec![Some(Score::Seconds(61.5)); LEVELS.len()];
    let mut menus = vec![(Body::Title(bests, buttons), LEVELS.len() + 3)];
    for is_aside in [false, true] {
        let form = Form {
            is_aside,
            ..SettingsMenu::default().form(&Settings::default())
        };
        let count = form.lines.len();
        menus.push((
            Body::Form {
                form,
                is_over_title: false,
                hud: None,
            },
            count,
        ));
    }
    let result = (Score::Seconds(61.5), "New best!".to_owned());
    for (result, count) in [(None, 5), (Some(result), 3)] {
        let dialog = Dialog {
            caption: "Slopes".into(),
            heading: "Goal reached",
            tally: result.as_ref().map(|_| Tally::default()),
            result,
            is_new_best: true,
            choices: vec!["Back to menu"; count],
        };
        menus.push((Body::Dialog(dialog), count));
    }
    menus
}

#[test]
fn each_choice_is_in_the_window_and_on_a_touch_screen_is_a_finger_wide() {
    let (simulation, _) = opened("dash", Company::Alone);
    let touched = [
        [320, 568],
        [390, 844],
        [568, 280],
        [844, 390],
        [768, 1024],
        [1366, 1024],
        [1920, 1080],
    ];
    let pointed = [
        [320, 180],
        [640, 360],
        [800, 600],
        [500, 900],
        [1280, 720],
        [1000, 1400],
    ];
    let screens =
        (touched.map(|size| (size, true)).into_iter()).chain(pointed.map(|size| (size, false)));
    for (size, is_touched) in screens {
        let density = if is_touched { 3.0 } else { 1.0 };
        let window = Vector2::from(size).cast::<f32>() * density;
        for (body, count) in menus() {
            let mut interfaces = UiContainer::new();
            let mut screen = Screen::new(&mut interfaces, &simulation.engine().resource_manager);
            let ui = interfaces.try_get_mut(screen.ui).unwrap();
            ui.set_screen_size(window);
            for chosen in [0, count / 2, count - 1] {
                let device = Device {
                    density,
                    is_touched,
                };
                let page = Page {
                    body: body.clone(),
                    chosen,
                    hints: Vec::new(),
                    notice: None,
                    device,
                };
                screen.paint(ui, &page);
                let Targets {
                    choices,
                    page_turns,
                } = &screen.targets;
                let case = format!("{size:?}, choice {chosen} of {count}");
                assert!(choices.iter().any(|(own, _)| *own == chosen), "{case}");
                assert_eq!(page_turns.is_empty(), choices.len() == count, "{case}");
                let areas = Vec::from_iter(choices.iter().chain(page_turns).map(|(_, area)| *area));
                for area in &areas {
                    assert!(
                        area.position.min() >= 0.0 && area.right_bottom_corner() <= window,
                        "{case}: {area:?}"
                    );
                    assert!(
                        !is_touched || area.size.min() >= 44.0 * density,
                        "{case}: {area:?}"
                    );
                    assert_eq!(
                        areas.iter().filter(|other| other.intersects(*area)).count(),
                        1,
                        "{case}"
                    );
                }
                let texts = screen
                    .widgets
                    .iter()
                    .filter_map(|widget| ui[*widget].cast::<Text>());
                let least = texts
                    .map(|text| **text.formatted_text.borrow().font_size())
                    .fold(f32::MAX, f32::min);
                assert!(!is_touched || least >= 12.0 * density, "{case}: {least}");
            }
        }
    }
}
