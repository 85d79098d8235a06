//! US legal citations.
