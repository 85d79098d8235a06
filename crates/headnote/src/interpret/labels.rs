//! The shape that all label enums share.

/// Declares an enum whose variants have a name for machines and a phrase for people.
macro_rules! labels {
    ($(#[$doc:meta])* $name:ident { $($(#[$more:meta])* $variant:ident $key:literal $phrase:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $(#[doc = concat!("`", $key, "`: ", $phrase, ".")] #[doc = ""] $(#[$more])* #[serde(rename = $key)] $variant,)*
        }

        impl $name {
            /// Every label, in the order of its discriminant.
            pub const ALL: &[$name] = &[$($name::$variant),*];

            /// Its name, as it is displayed and serialised.
            pub fn name(self) -> &'static str {
                match self { $($name::$variant => $key,)* }
            }

            /// What it says, in words.
            pub fn describe(self) -> &'static str {
                match self { $($name::$variant => $phrase,)* }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
pub(super) use labels;
