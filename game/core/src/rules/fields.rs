//! A setting is said once: its name, which is also the stored one, its text, its default and its limits.

use crate::math::{limited, Vec2, Vec3};
use nalgebra::{Vector2, Vector3};

/// A type that an inspector field may have.
pub trait Field {
    /// As the rules read it.
    type Safe;

    fn within(self, limits: &[f64]) -> Self::Safe;
}

impl Field for f32 {
    type Safe = f64;

    #[inline]
    fn within(self, limits: &[f64]) -> f64 {
        limited(self, limits[0], limits[1])
    }
}

impl Field for u32 {
    type Safe = Self;

    #[inline]
    fn within(self, limits: &[f64]) -> Self {
        self.clamp(limits[0] as Self, limits[1] as Self)
    }
}

impl Field for bool {
    type Safe = Self;

    #[inline]
    fn within(self, _: &[f64]) -> Self {
        self
    }
}

impl Field for Vector2<f32> {
    type Safe = Vec2;

    #[inline]
    fn within(self, limits: &[f64]) -> Vec2 {
        Vec2::new(self.x.within(limits), self.y.within(limits))
    }
}

impl Field for Vector3<f32> {
    type Safe = Vec3;

    #[inline]
    fn within(self, limits: &[f64]) -> Vec3 {
        let part = |part: f32| {
            if part.is_nan() {
                0.0
            } else {
                part.within(limits)
            }
        };
        Vec3::new(part(self.x), part(self.y), part(self.z))
    }
}

/// Makes a struct of settings as they were typed, with a method of each one's name that brings it
/// within its limits. It also exports the table as a macro, from which the engine's script is made.
macro_rules! settings {
    (
        $(#$about:tt)*
        pub struct $name:ident, listed by $list:ident {
            $(
                $(#$doc:tt)*
                $field:ident: $kind:ty = $default:expr
                $(, from $low:literal to $high:literal by $step:literal)?;
            )*
        }
    ) => {
        $(#$about)*
        #[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
        #[serde(default)]
        pub struct $name {
            $($(#$doc)* pub $field: $kind,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $name {
            $(
                #[inline]
                pub fn $field(&self) -> <$kind as $crate::rules::Field>::Safe {
                    $crate::rules::Field::within(self.$field, &[$($low, $high)?])
                }
            )*
        }

        #[doc(hidden)]
        #[macro_export]
        macro_rules! $list {
            ($make:ident! $script:tt) => {
                $make! { $script $name { $(
                    $(#$doc)*
                    #[cfg_attr(doc, doc = concat!(
                        "\n\nThe default is `", stringify!($default), "`.",
                        $(" The limits are ", $low, " and ", $high, ".",)?
                    ))]
                    $field: $kind $(, $low $high $step)?;
                )* } }
            };
        }
    };
}
