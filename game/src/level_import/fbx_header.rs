//! The unit and the up axis that an FBX file states. The engine ignores both.

use std::f64::consts::FRAC_PI_2;
use surefoot_core::math::Quat;

/// The metres in one of its units, and the turn that brings its up to +Y.
pub(super) fn unit_and_turn(file: &[u8]) -> Option<(f64, Quat)> {
    let centimetres =
        setting(file, "UnitScaleFactor").filter(|unit| (1e-4..=1e6).contains(unit))?;
    let is_z_up = setting(file, "UpAxis") == Some(2.0);
    let turn = Quat::from_rotation_x(if is_z_up { -FRAC_PI_2 } else { 0.0 });
    Some((centimetres / 100.0, turn))
}

/// A setting is its name, some more strings, and a number.
fn setting(file: &[u8], name: &str) -> Option<f64> {
    let after = |start: &[u8]| {
        let at = file.windows(start.len()).position(|bytes| bytes == start)?;
        Some(&file[at + start.len()..])
    };
    if !file.starts_with(b"Kaydara FBX Binary") {
        let line = after(format!("P: \"{name}\"").as_bytes())?;
        let line = line.split(|byte| *byte == b'\n').next()?;
        return str::from_utf8(line)
            .ok()?
            .rsplit(',')
            .next()?
            .trim()
            .parse()
            .ok();
    }
    let length = (name.len() as u32).to_le_bytes();
    let mut rest = after(&[b"S", &length[..], name.as_bytes()].concat())?;
    loop {
        let (kind, value) = rest.split_first()?;
        let word = *value.first_chunk()?;
        match kind {
            b'S' => rest = value[4..].get(u32::from_le_bytes(word) as usize..)?,
            b'I' => return Some(i32::from_le_bytes(word).into()),
            b'D' => return Some(f64::from_le_bytes(*value.first_chunk()?)),
            _ => return None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use surefoot_core::math::Vec3;

    #[test]
    fn both_forms_of_the_file_give_their_unit_and_up() {
        let text = b"P: \"UpAxisSign\", \"int\", \"\",1\r\nP: \"UpAxis\", \"int\", \"\",2\r\n\
                     P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",2.54\r\n";
        let binary = [
            &b"Kaydara FBX Binary  S\x06\0\0\0UpAxisS\x03\0\0\0intS\0\0\0\0I\x02\0\0\0"[..],
            b"S\x0f\0\0\0UnitScaleFactorS\x06\0\0\0doubleD",
            &2.54_f64.to_le_bytes(),
        ];
        for file in [text.to_vec(), binary.concat()] {
            let (metres, turn) = unit_and_turn(&file).unwrap();
            assert_eq!(metres, 0.0254);
            assert!((turn * Vec3::Z).abs_diff_eq(Vec3::Y, 1e-9));
            assert!(unit_and_turn(&file[..file.len() - 7]).is_none());
        }
    }
}
