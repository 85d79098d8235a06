//! Ranks the sentences that explain a statutory term, after Šavelka & Ashley (2016).

mod echo;
mod error;
mod features;
mod hit;
mod interpreter;
mod labels;
mod passage;
mod patterns;
mod query;
mod ranker;
mod repeats;
pub mod replication;
mod signals;
mod survey;
mod trainer;
mod value;
mod words;

pub use error::Error;
pub use features::{
    Assignment, Attribution, FeatureAssignment, Features, Importance, Label, Placement, Role,
    Similarity, Source,
};
pub use hit::{Hit, Reason};
pub use interpreter::{Interpreter, Ranking};
pub use passage::Passage;
pub use query::Query;
pub use ranker::Ranker;
pub use signals::Aspect;
pub use trainer::{Example, Trainer};
pub use value::Value;

/// What the tools that rebuild the embedded tables share with the library.
#[doc(hidden)]
pub mod training {
    pub use super::features::role::RoleModel;
    pub use super::words::content_lemmas;
}
