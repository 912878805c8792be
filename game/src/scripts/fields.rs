//! Makes a script from a table of settings in the core, which says each field's default and limits.

/// Takes the script's own fields and then the table's, which come first in the inspector.
macro_rules! script {
    (@default) => { Default::default() };
    (@default $value:expr) => { $value.into() };
    (
        {
            $(#$attribute:tt)*
            pub struct $script:ident {
                $($(#$own_attribute:tt)* $visibility:vis $own:ident: $own_kind:ty $(= $default:expr)?,)*
            }
        }
        $settings:ident {
            $($(#$doc:tt)* $field:ident: $kind:ty $(, $low:literal $high:literal $step:literal)?;)*
        }
    ) => {
        #[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
        $(#$attribute)*
        #[visit(optional)]
        #[non_exhaustive]
        pub struct $script {
            $(
                $(#$doc)*
                $(#[reflect(min_value = $low, max_value = $high, step = $step)])?
                pub $field: InheritableVariable<$kind>,
            )*
            $($(#$own_attribute)* $visibility $own: $own_kind,)*
        }

        impl Default for $script {
            fn default() -> Self {
                let usual = surefoot_core::rules::$settings::default();
                Self {
                    $($field: usual.$field.into(),)*
                    $($own: script!(@default $($default)?),)*
                }
            }
        }

        impl $script {
            #[inline]
            pub(super) fn settings(&self) -> surefoot_core::rules::$settings {
                surefoot_core::rules::$settings { $($field: *self.$field,)* }
            }

            /// Only a field that changes stops following its prefab.
            #[allow(dead_code)]
            fn set_settings(&mut self, settings: surefoot_core::rules::$settings) {
                $(if *self.$field != settings.$field {
                    *self.$field = settings.$field;
                })*
            }
        }
    };
}

pub(super) use script;
