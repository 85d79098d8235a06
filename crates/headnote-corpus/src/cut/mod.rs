//! Cuts files of many records into single ones, in bounded memory.

pub(crate) mod csv;
pub(crate) mod json;

use std::io;

use crate::error::Fault;
use crate::limits;
use crate::pending::Cut;

pub(crate) trait Cutter: Sized {
    /// The next record, or why nothing more can be read.
    fn cut(&mut self) -> Result<Option<Cut>, Fault>;

    /// The line on which the present record starts.
    fn first_line(&self) -> usize;

    fn cuts(self) -> impl Iterator<Item = Cut> {
        let mut cutter = Some(self);
        std::iter::from_fn(move || {
            let cut = cutter.as_mut()?.cut();
            cut.unwrap_or_else(|fault| Some(Err((cutter.take()?.first_line(), fault))))
        })
    }
}

/// Gives up on a file that has run for `bytes` without ending a record.
fn check_run(bytes: usize) -> Result<(), Fault> {
    if bytes <= limits::SKIPPED {
        return Ok(());
    }
    let limit = limits::SKIPPED >> 20;
    Err(Fault::Rest(io::Error::other(format!("no record ends within the limit of {limit} MiB"))))
}
