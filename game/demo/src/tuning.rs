//! The tuning panel: sliders for the player's fields, by the names that the inspector has.

use super::{
    form::{tidy, Edit, Form, Line, Slider},
    style::Style,
};
use fyrox::{core::reflect::Reflect, scene::node::Node};
use surefoot::{Feel, PlayerMovement};

/// The first has the level's own values.
const PRESETS: [&str; 4] = ["Level's own", "Tight", "Floaty", "Heavy"];
/// After those, for a 3D player.
const FEELS: [(&str, Feel); 3] = [
    ("Weighty", Feel::Weighty),
    ("Circling", Feel::Circling),
    ("Strafing", Feel::Strafing),
];

#[derive(Debug, PartialEq)]
struct Knob {
    field: &'static str,
    label: &'static str,
    slider: Slider,
    /// Tight, floaty and heavy. With none, those leave the level's own value.
    presets: Option<[f32; 3]>,
}

const fn knob(
    field: &'static str,
    label: &'static str,
    [least, most, step]: [f32; 3],
    unit: &'static str,
    presets: [f32; 3],
) -> Knob {
    Knob {
        field,
        label,
        slider: Slider::new(least, most, step, unit),
        presets: Some(presets),
    }
}

const fn plain(
    field: &'static str,
    label: &'static str,
    range: [f32; 3],
    unit: &'static str,
) -> Knob {
    Knob {
        presets: None,
        ..knob(field, label, range, unit, [0.0; 3])
    }
}

#[rustfmt::skip]
const THIRD_PERSON: &[Knob] = &[
    knob("run_speed", "Run speed", [1.0, 14.0, 0.1], "m/s", [6.5, 5.0, 5.0]),
    knob("input_smoothing", "Time to start", [0.0, 1.0, 0.01], "s", [0.02, 0.25, 0.4]),
    knob("rotation_speed", "Turning", [90.0, 2000.0, 10.0], "°/s", [1600.0, 500.0, 320.0]),
    knob("jump_height", "Jump height", [0.5, 6.0, 0.1], "m", [2.1, 2.8, 2.0]),
    knob("gravity_multiplier", "Gravity", [0.3, 6.0, 0.1], "x", [3.5, 0.7, 4.5]),
    knob("jump_release_gravity", "Short hop", [1.0, 6.0, 0.1], "x", [3.0, 1.5, 1.0]),
    knob("jump_horizontal_speed", "Air speed", [0.0, 12.0, 0.1], "m/s", [6.5, 4.0, 5.0]),
    knob("jump_grace_period", "Late jump", [0.0, 0.5, 0.01], "s", [0.12, 0.25, 0.08]),
    knob("slope_limit", "Slope limit", [10.0, 80.0, 1.0], "°", [45.0, 50.0, 42.0]),
    knob("step_height", "Step height", [0.0, 1.0, 0.05], "m", [0.4, 0.4, 0.35]),
];
#[rustfmt::skip]
const SIDE_ON: &[Knob] = &[
    knob("move_speed", "Run speed", [1.0, 16.0, 0.1], "m/s", [8.0, 6.0, 6.5]),
    knob("acceleration_time_grounded", "Time to start", [0.0, 1.0, 0.01], "s", [0.02, 0.2, 0.35]),
    knob("acceleration_time_airborne", "The same in air", [0.0, 1.0, 0.01], "s", [0.04, 0.35, 0.5]),
    knob("jump_height", "Jump height", [1.0, 8.0, 0.1], "m", [4.0, 5.0, 4.0]),
    knob("min_jump_height", "Short hop", [0.2, 4.0, 0.1], "m", [0.8, 2.0, 3.0]),
    knob("time_to_jump_apex", "Time to the top", [0.15, 1.2, 0.01], "s", [0.33, 0.8, 0.36]),
    knob("coyote_time", "Late jump", [0.0, 0.5, 0.01], "s", [0.1, 0.2, 0.06]),
    knob("jump_buffer_time", "Early jump", [0.0, 0.5, 0.01], "s", [0.12, 0.2, 0.06]),
    knob("wall_slide_speed", "Wall slide", [0.0, 12.0, 0.1], "m/s", [3.0, 1.2, 7.0]),
    knob("max_fall_speed", "Fastest fall", [3.0, 60.0, 1.0], "m/s", [30.0, 8.0, 60.0]),
];
#[rustfmt::skip]
const RUNNER: &[Knob] = &[
    knob("jump_speed", "Jump speed", [4.0, 30.0, 0.5], "m/s", [17.0, 9.5, 20.0]),
    knob("gravity", "Gravity", [5.0, 90.0, 1.0], "m/s²", [50.0, 14.0, 70.0]),
    knob("coyote_time", "Late jump", [0.0, 0.5, 0.01], "s", [0.1, 0.2, 0.06]),
    knob("jump_buffer_time", "Early jump", [0.0, 0.5, 0.01], "s", [0.12, 0.2, 0.06]),
    knob("max_fall_speed", "Fastest fall", [3.0, 60.0, 1.0], "m/s", [30.0, 8.0, 60.0]),
];

#[rustfmt::skip]
const MOMENTUM: &[Knob] = &[
    knob("acceleration", "Acceleration", [0.0, 100.0, 0.5], "m/s²", [0.0; 3]),
    knob("braking", "Braking", [0.0, 100.0, 0.5], "m/s²", [0.0; 3]),
    knob("turn_radius", "Turning circle", [0.0, 5.0, 0.1], "m", [0.0; 3]),
    knob("air_acceleration", "Air control", [0.0, 100.0, 0.5], "m/s²", [0.0; 3]),
    knob("air_strafe_speed", "Air strafing", [0.0, 4.0, 0.02], "m/s", [0.0; 3]),
];

/// Each page's name, with a script that has knobs on it. A player has the pages of its scripts.
#[rustfmt::skip]
const PAGES: &[(&str, &str, &[Knob])] = &[
    ("Run and jump", "PlayerMovement", THIRD_PERSON),
    ("Run and jump", "Player2D", SIDE_ON),
    ("Run and jump", "RunnerJump", RUNNER),
    ("Momentum", "PlayerMovement", MOMENTUM),
    ("Walls", "WallJumper", &[
        plain("slide_speed", "Wall slide", [0.0, 10.0, 0.1], "m/s"),
        plain("away_speed", "Wall jump out", [0.0, 12.0, 0.1], "m/s"),
        plain("height", "Wall jump up", [0.0, 4.0, 0.1], "m"),
    ]),
    ("Walls", "WallRunner", &[
        plain("speed", "Wall run speed", [1.0, 14.0, 0.1], "m/s"),
        plain("duration", "Wall run time", [0.1, 4.0, 0.1], "s"),
        plain("jump_height", "Jump off a run", [0.0, 4.0, 0.1], "m"),
    ]),
    ("Walls", "Vaulter", &[
        plain("max_height", "Vault height", [0.4, 2.5, 0.05], "m"),
        plain("max_depth", "Vault depth", [0.1, 3.0, 0.1], "m"),
    ]),
    ("Other moves", "AirJumper", &[plain("height", "Air jump", [0.0, 4.0, 0.1], "m")]),
    ("Other moves", "Sprinter", &[plain("speed_factor", "Sprint", [1.0, 3.0, 0.1], "x")]),
    ("Other moves", "Slider", &[
        plain("braking", "Slide braking", [0.0, 20.0, 0.5], "m/s²"),
        plain("end_speed", "Slide ends at", [0.5, 8.0, 0.1], "m/s"),
    ]),
    ("Other moves", "Dasher", &[plain("distance", "Dash", [1.0, 10.0, 0.1], "m")]),
    ("Other moves", "LedgeGrabber", &[plain("shimmy_speed", "Shimmy", [0.5, 5.0, 0.1], "m/s")]),
    ("Other moves", "Carrier", &[plain("throw_speed", "Throw", [0.0, 20.0, 0.5], "m/s")]),
];

/// What a line asks of the game.
#[derive(Debug, PartialEq)]
pub(super) enum Request {
    Copy(String),
    Close,
}

/// A knob of one of the player's scripts.
#[derive(Clone, Debug, PartialEq)]
struct Setting {
    page: &'static str,
    script: &'static str,
    knob: &'static Knob,
    value: f32,
    /// In the order of the presets' names.
    presets: Vec<f32>,
    /// As it was set by hand, before a preset took its place.
    own: Option<f32>,
}

/// The values for one level. They last while it is restarted.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tuning {
    style: Style,
    settings: Vec<Setting>,
    page: usize,
    had_root_motion: bool,
    /// How the last copy went.
    pub remark: Option<&'static str>,
}

fn script_named<'a>(player: &'a mut Node, name: &str) -> Option<&'a mut dyn Reflect> {
    let mut scripts = player
        .scripts_mut()
        .map(|script| script as &mut dyn Reflect);
    scripts.find(|script| script.type_name().rsplit("::").next() == Some(name))
}

fn with_field<T: Reflect>(script: &mut dyn Reflect, name: &str, mut visit: impl FnMut(&mut T)) {
    script.field_mut(name, &mut |field| {
        if let Some(field) = field {
            field.downcast_mut::<T>(&mut |value| value.into_iter().for_each(&mut visit));
        }
    });
}

fn value_of(script: &mut dyn Reflect, knob: &Knob) -> f32 {
    let mut value = 0.0;
    with_field(script, knob.field, |field: &mut f32| value = *field);
    value
}

/// What a feel makes of a knob of this mover.
fn value_in(mover: &PlayerMovement, feel: Feel, knob: &Knob) -> f32 {
    let mut mover = mover.clone();
    mover.set_feel(feel);
    *mover.jump_horizontal_speed = *mover.run_speed;
    value_of(&mut mover, knob).min(knob.slider.most)
}

impl Tuning {
    /// None for a player that is moved by no script of ours.
    pub fn of(player: &mut Node, style: Style) -> Option<Self> {
        let mover = player.try_get_script::<PlayerMovement>().cloned();
        let mut settings = Vec::new();
        for &(page, name, knobs) in PAGES {
            let Some(script) = script_named(player, name) else {
                continue;
            };
            for knob in knobs {
                let value = value_of(script, knob);
                let mut presets = vec![value];
                presets.extend(knob.presets.unwrap_or([value; 3]));
                if let Some(mover) = &mover {
                    let in_feel = |(_, feel)| {
                        if name == "PlayerMovement" {
                            value_in(mover, feel, knob)
                        } else {
                            value
                        }
                    };
                    presets.extend(FEELS.map(in_feel));
                }
                settings.push(Setting {
                    page,
                    script: name,
                    knob,
                    value,
                    presets,
                    own: None,
                });
            }
        }
        (!settings.is_empty()).then(|| Self {
            style,
            settings,
            page: 0,
            had_root_motion: mover.is_some_and(|mover| *mover.root_motion),
            remark: None,
        })
    }

    fn pages(&self) -> Vec<&'static str> {
        let mut pages: Vec<_> = self.settings.iter().map(|setting| setting.page).collect();
        pages.dedup();
        pages
    }

    /// The settings that are on the open page.
    fn shown(&self) -> Vec<usize> {
        let page = self.pages()[self.page];
        (0..self.settings.len())
            .filter(|index| self.settings[*index].page == page)
            .collect()
    }

    pub fn is_changed(&self) -> bool {
        self.preset_in_use() != Some(0)
    }

    /// The clips would otherwise set the speed, whatever the first slider says.
    fn has_root_motion(&self) -> bool {
        self.had_root_motion && self.settings[0].value == self.settings[0].presets[0]
    }

    pub fn apply(&self, player: &mut Node) {
        for setting in &self.settings {
            if let Some(script) = script_named(player, setting.script) {
                with_field(script, setting.knob.field, |field: &mut f32| {
                    *field = setting.value
                });
            }
        }
        if let Some(mover) = player.try_get_script_mut::<PlayerMovement>() {
            *mover.root_motion = self.has_root_motion();
        }
    }

    fn preset_count(&self) -> usize {
        self.settings[0].presets.len()
    }

    fn preset_in_use(&self) -> Option<usize> {
        (0..self.preset_count()).find(|index| {
            self.settings
                .iter()
                .all(|it| it.value == it.presets[*index])
        })
    }

    /// Values that were set by hand are one more stop on the way round.
    fn change_preset(&mut self, edit: Edit) {
        let (in_use, presets) = (self.preset_in_use(), self.preset_count());
        let has_own = in_use.is_none() || self.settings[0].own.is_some();
        let next = edit.cycle(in_use.unwrap_or(presets), presets + usize::from(has_own));
        for setting in &mut self.settings {
            if in_use.is_none() {
                setting.own = Some(setting.value);
            }
            let preset = setting.presets.get(next).copied();
            setting.value = preset.or(setting.own).unwrap_or(setting.value);
        }
    }

    /// As tables of a trial, whose keys are the inspector's fields.
    pub fn to_toml(&self) -> String {
        let mut text = String::new();
        for (index, script) in self
            .settings
            .chunk_by(|a, b| a.script == b.script)
            .enumerate()
        {
            text += &format!("[character.{}]\n", script[0].script);
            for setting in script {
                text += &format!("{} = {}\n", setting.knob.field, tidy(setting.value));
            }
            if index == 0 && self.style == Style::ThirdPerson {
                text += &format!("root_motion = {}\n", self.has_root_motion());
            }
        }
        text
    }

    pub fn form(&self) -> Form {
        let mut names = PRESETS.into_iter().chain(FEELS.map(|(name, _)| name));
        let preset = self.preset_in_use().and_then(|index| names.nth(index));
        let pages = self.pages();
        let page = (pages.len() > 1).then(|| Line::options("Page", pages[self.page]));
        let sliders = self.shown().into_iter().map(|index| {
            let Setting { knob, value, .. } = self.settings[index];
            knob.slider.line(knob.label, value)
        });
        Form {
            heading: "Tuning",
            lines: [Line::options("Preset", preset.unwrap_or("Your own"))]
                .into_iter()
                .chain(page)
                .chain(sliders)
                .chain([Line::new("Copy the values", ""), Line::new("Close", "")])
                .collect(),
            footnote: self
                .remark
                .unwrap_or("Play on while you tune. A tuned run sets no best.")
                .into(),
            is_aside: true,
        }
    }

    pub fn edit(&mut self, line: usize, edit: Edit) -> Option<Request> {
        self.remark = None;
        let (shown, pages) = (self.shown(), self.pages().len());
        match line.checked_sub(1 + usize::from(pages > 1)) {
            None if line == 0 => self.change_preset(edit),
            None => self.page = edit.cycle(self.page, pages),
            Some(index) if index < shown.len() => {
                let setting = &mut self.settings[shown[index]];
                setting.value = setting.knob.slider.edited(setting.value, edit);
            }
            Some(index) if index == shown.len() => return Some(Request::Copy(self.to_toml())),
            Some(_) => return Some(Request::Close),
        }
        None
    }
}
