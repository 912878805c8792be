//! The entries of a trial that make its level. `docs/trials.md` describes each key.

use crate::level::Action;
use serde::{de, Deserialize, Deserializer, Serialize};

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A count or an index, written as `5` or as `5.0`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Whole(pub u64);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WholeVisitor)
    }
}

struct WholeVisitor;

impl de::Visitor<'_> for WholeVisitor {
    type Value = Whole;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a whole number of 0 or more")
    }

    fn visit_u64<E>(self, number: u64) -> Result<Whole, E> {
        Ok(Whole(number))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Whole, E> {
        let refusal = |_| E::invalid_value(de::Unexpected::Signed(number), &self);
        number.try_into().map(Whole).map_err(refusal)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Whole, E> {
        let is_whole = number.fract() == 0.0 && (0.0..9e15).contains(&number);
        let refusal = || E::invalid_value(de::Unexpected::Float(number), &self);
        is_whole.then_some(Whole(number as u64)).ok_or_else(refusal)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct SolidEntry {
    #[serde(rename = "box")]
    pub size: Option<Vec<f64>>,
    pub ball: Option<f64>,
    pub cylinder: Option<Vec<f64>>,
    pub points: Option<Vec<Vec<f64>>>,
    pub triangles: Option<Vec<Vec<Whole>>>,
    pub at: Vec<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub tilt: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub pitch: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub yaw: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub climbable: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub one_way: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub sensor: bool,
    pub velocity: Option<Vec<f64>>,
    pub spin: Option<f64>,
    pub route: Option<RouteEntry>,
    pub mass: Option<f64>,
    pub slip_time: Option<f64>,
    pub conveyor: Option<Vec<f64>>,
    pub bounce: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<String>,
    pub crumble: Option<f64>,
    pub returns: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub pushable: bool,
}

impl SolidEntry {
    pub fn is_kinematic(&self) -> bool {
        self.velocity.is_some() || self.spin.is_some() || self.route.is_some()
    }
}

/// The fields of a `MovingPlatform` that goes to and fro.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RouteEntry {
    pub waypoints: Vec<Vec<f64>>,
    pub speed: Option<f64>,
    pub wait: Option<f64>,
    pub easing: Option<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stays: bool,
}

/// A field that pulls to its centre.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GravityEntry {
    pub at: Vec<f64>,
    pub radius: f64,
}

impl GravityEntry {
    pub fn as_solid(&self) -> SolidEntry {
        SolidEntry {
            ball: Some(self.radius),
            at: self.at.clone(),
            sensor: true,
            ..SolidEntry::default()
        }
    }
}

/// A box that blocks nothing, with the keys of its kind. Serde cannot refuse unknown keys beside flattened ones.
macro_rules! box_entry {
    ($name:ident { $($own:tt)* }) => {
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            #[serde(rename = "box")]
            pub size: Vec<f64>,
            pub at: Vec<f64>,
            #[serde(default, skip_serializing_if = "is_default")]
            pub tilt: f64,
            #[serde(default, skip_serializing_if = "is_default")]
            pub pitch: f64,
            #[serde(default, skip_serializing_if = "is_default")]
            pub yaw: f64,
            pub velocity: Option<Vec<f64>>,
            pub spin: Option<f64>,
            pub route: Option<RouteEntry>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub needs: Vec<String>,
            $($own)*
        }

        impl $name {
            pub fn as_solid(&self) -> SolidEntry {
                SolidEntry {
                    size: Some(self.size.clone()),
                    at: self.at.clone(),
                    tilt: self.tilt,
                    pitch: self.pitch,
                    yaw: self.yaw,
                    velocity: self.velocity.clone(),
                    spin: self.spin,
                    route: self.route.clone(),
                    needs: self.needs.clone(),
                    sensor: true,
                    ..SolidEntry::default()
                }
            }
        }
    };
}

box_entry!(BoxEntry {});

box_entry!(TeleporterEntry {
    pub to: Vec<f64>,
});

box_entry!(SwitchEntry {
    pub flag: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub action: Action,
    #[serde(default, skip_serializing_if = "is_default")]
    pub button: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub seconds: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spends: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub required: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub who: Who,
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Who {
    #[default]
    #[serde(alias = "Player")]
    Player,
    #[serde(alias = "Anyone")]
    Anyone,
}
