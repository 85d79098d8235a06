//! Ranks the sentences that explain a statutory term, after Šavelka & Ashley (2016).

mod echo;
mod error;
mod features;
mod labels;
mod passage;
mod patterns;
mod query;
mod signals;
mod survey;
mod value;
mod words;

pub use error::Error;
pub use features::{
    Assignment, Attribution, FeatureAssignment, Features, Importance, Label, Placement, Role,
    Similarity, Source,
};
pub use passage::Passage;
pub use query::Query;
pub use signals::Aspect;
pub use value::Value;

/// What the tools that rebuild the embedded tables share with the library.
#[doc(hidden)]
pub mod training {
    pub use super::features::role::RoleModel;
    pub use super::words::content_lemmas;
    pub fn dump(p: &super::Passage<'_>) -> (Vec<(super::Aspect, f32)>, Vec<String>) {
        (super::signals::signals(p, &super::Features::of(p)), super::patterns::patterns(p))
    }
}
