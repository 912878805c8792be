//! The axes and the units that a model may have been made in.

use std::f64::consts::PI;
use surefoot_core::math::{Quat, Vec3};

pub(super) const AXES: [(&str, Vec3); 6] = [
    ("+Z", Vec3::Z),
    ("-Z", Vec3::NEG_Z),
    ("+Y", Vec3::Y),
    ("-Y", Vec3::NEG_Y),
    ("+X", Vec3::X),
    ("-X", Vec3::NEG_X),
];

/// An axis is as often written without its plus.
pub(super) fn axis_named(name: &str) -> Option<Vec3> {
    let is_it = |own: &str| {
        own.trim_start_matches('+')
            .eq_ignore_ascii_case(name.trim_start_matches('+'))
    };
    AXES.iter()
        .find(|(own, _)| is_it(own))
        .map(|(_, axis)| *axis)
}

/// Metres in each.
pub(super) const UNITS: [(&str, f64); 5] = [
    ("metres", 1.0),
    ("centimetres", 0.01),
    ("millimetres", 0.001),
    ("inches", 0.0254),
    ("feet", 0.3048),
];

pub(super) const AS_STATED: &str = "as the file says";

/// The units to choose from, and the name of the one that a file states.
pub(super) fn units_with(stated: Option<f64>) -> (Vec<(&'static str, f64)>, Option<&'static str>) {
    let mut units = UNITS.to_vec();
    let name = stated.map(|stated| {
        let usual = UNITS
            .iter()
            .find(|(_, unit)| (stated / unit - 1.0).abs() < 1e-4);
        let unit = usual.copied().unwrap_or(("stated", stated));
        units.extend(usual.is_none().then_some(unit));
        unit.0
    });
    (units, name)
}

/// The turn that makes an axis point up.
pub(super) fn standing_on(up: Vec3) -> Quat {
    if up == Vec3::NEG_Y {
        Quat::from_rotation_z(PI)
    } else {
        Quat::from_rotation_arc(up, Vec3::Y)
    }
}
