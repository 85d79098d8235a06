//! Decision trees. ID3 and the forest share one grower, and differ in the features that they
//! offer it at each node.

mod forest;
mod grow;
mod id3;
mod nodes;
mod rules;
mod screen;
mod search;
mod split;

pub use forest::{Contributions, ForestModel, MaxFeatures, RandomForest};
pub use id3::{Id3, TreeModel};
pub(crate) use rules::printable;
pub use rules::{Condition, Names, Rule, Test};
