//! The tuning panel: sliders for the player's fields, by the names that the inspector has.

use super::{
    form::{tidy, Edit, Form, Line, Slider},
    style::Style,
};
use fyrox::{core::reflect::Reflect, scene::node::Node};
use surefoot::{Player2D, PlayerMovement, RunnerJump};

/// The first has the level's own values.
const PRESETS: [&str; 4] = ["Level's own", "Tight", "Floaty", "Heavy"];

struct Knob {
    field: &'static str,
    label: &'static str,
    slider: Slider,
    /// Tight, floaty and heavy.
    presets: [f32; 3],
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
        presets,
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

/// What a line asks of the game.
#[derive(Debug, PartialEq)]
pub(super) enum Request {
    Copy(String),
    Close,
}

/// The values for one level. They last while it is restarted.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tuning {
    style: Style,
    own: Vec<f32>,
    values: Vec<f32>,
    had_root_motion: bool,
    /// How the last copy went.
    pub remark: Option<&'static str>,
}

fn mover_of(player: &mut Node, style: Style) -> Option<&mut dyn Reflect> {
    Some(match style {
        Style::ThirdPerson => player.try_get_script_mut::<PlayerMovement>()? as &mut dyn Reflect,
        Style::SideOn => player.try_get_script_mut::<Player2D>()?,
        Style::Runner => player.try_get_script_mut::<RunnerJump>()?,
    })
}

fn with_field<T: Reflect>(mover: &mut dyn Reflect, name: &str, mut visit: impl FnMut(&mut T)) {
    mover.field_mut(name, &mut |field| {
        if let Some(field) = field {
            field.downcast_mut::<T>(&mut |value| value.into_iter().for_each(&mut visit));
        }
    });
}

impl Tuning {
    /// None for a player that is moved by no script of ours.
    pub fn of(player: &mut Node, style: Style) -> Option<Self> {
        let mover = mover_of(player, style)?;
        let mut tuning = Self {
            style,
            own: Vec::new(),
            values: Vec::new(),
            had_root_motion: false,
            remark: None,
        };
        for knob in tuning.knobs() {
            with_field(mover, knob.field, |value: &mut f32| tuning.own.push(*value));
        }
        with_field(mover, "root_motion", |is_on: &mut bool| {
            tuning.had_root_motion = *is_on
        });
        tuning.values.clone_from(&tuning.own);
        Some(tuning)
    }

    fn knobs(&self) -> &'static [Knob] {
        match self.style {
            Style::ThirdPerson => THIRD_PERSON,
            Style::SideOn => SIDE_ON,
            Style::Runner => RUNNER,
        }
    }

    pub fn is_changed(&self) -> bool {
        self.values != self.own
    }

    /// The clips would otherwise set the speed, whatever the first slider says.
    fn has_root_motion(&self) -> bool {
        self.had_root_motion && self.values[0] == self.own[0]
    }

    pub fn apply(&self, player: &mut Node) {
        let Some(mover) = mover_of(player, self.style) else {
            return;
        };
        for (knob, value) in self.knobs().iter().zip(&self.values) {
            with_field(mover, knob.field, |field: &mut f32| *field = *value);
        }
        with_field(mover, "root_motion", |is_on: &mut bool| {
            *is_on = self.has_root_motion()
        });
    }

    fn preset(&self, index: usize) -> Vec<f32> {
        match index.checked_sub(1) {
            None => self.own.clone(),
            Some(index) => self
                .knobs()
                .iter()
                .map(|knob| knob.presets[index])
                .collect(),
        }
    }

    fn preset_in_use(&self) -> Option<usize> {
        (0..PRESETS.len()).find(|index| self.preset(*index) == self.values)
    }

    /// As a table of a trial, whose keys are the inspector's fields.
    pub fn to_toml(&self) -> String {
        let script = match self.style {
            Style::ThirdPerson => "PlayerMovement",
            Style::SideOn => "Player2D",
            Style::Runner => "RunnerJump",
        };
        let mut text = format!("[character.{script}]\n");
        for (knob, value) in self.knobs().iter().zip(&self.values) {
            text += &format!("{} = {}\n", knob.field, tidy(*value));
        }
        if self.style == Style::ThirdPerson {
            text += &format!("root_motion = {}\n", self.has_root_motion());
        }
        text
    }

    pub fn form(&self) -> Form {
        let preset = self
            .preset_in_use()
            .map_or("Your own", |index| PRESETS[index]);
        let sliders = self
            .knobs()
            .iter()
            .zip(&self.values)
            .map(|(knob, value)| knob.slider.line(knob.label, *value));
        Form {
            heading: "Tuning",
            lines: [Line::new("Preset", format!("< {preset} >"))]
                .into_iter()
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
        let knobs = self.knobs();
        match line.checked_sub(1) {
            None => {
                let next = self
                    .preset_in_use()
                    .map_or(0, |index| edit.cycle(index, PRESETS.len()));
                self.values = self.preset(next);
            }
            Some(index) if index < knobs.len() => {
                self.values[index] = knobs[index].slider.edited(self.values[index], edit)
            }
            Some(index) if index == knobs.len() => return Some(Request::Copy(self.to_toml())),
            Some(_) => return Some(Request::Close),
        }
        None
    }
}
