//! Citation tables and their evaluation.

mod tables;

use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Rebuild the tables from the reporters-db and courts-db Python packages
    Tables {
        /// The folder that holds `reporters_db` and `courts_db`
        packages: PathBuf,
    },
}

pub fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Tables { packages } => tables::rebuild(&packages),
    }
}
