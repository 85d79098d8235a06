//! Cuts files of many records into single ones, in bounded memory.

pub(crate) mod csv;
pub(crate) mod json;

use std::io;

use crate::error::Fault;
use crate::limits;

/// Gives up on a file that has run for `bytes` without ending a record.
fn check_run(bytes: usize) -> Result<(), Fault> {
    if bytes <= limits::SKIPPED {
        return Ok(());
    }
    let limit = limits::SKIPPED >> 20;
    Err(Fault::Rest(io::Error::other(format!("no record ends within the limit of {limit} MiB"))))
}
