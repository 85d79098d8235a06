//! Metrics, ways to split data, and the comparison of learners.

mod compare;
mod metrics;
mod significance;
mod splits;

pub use compare::{Comparison, Evaluation, compare, evaluate};
pub use metrics::{Confusion, KappaWeights, ndcg};
pub use significance::{TTest, corrected_t_test};
pub use splits::{Split, grouped_folds, repeated_holdout, stratified_folds};
