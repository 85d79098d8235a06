//! Classifiers for sparse rows.
