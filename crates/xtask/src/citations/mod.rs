//! Citation tables and their evaluation.

mod evaluate;
mod tables;

use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Rebuild the tables from the reporters-db and courts-db Python packages
    Tables {
        /// The folder that holds `reporters_db` and `courts_db`
        packages: PathBuf,
    },
    /// Measure coverage and speed on the held-out opinions
    Evaluate {
        /// The data folder
        data: PathBuf,
    },
    /// Print random citations from the held-out opinions, for checking
    Sample {
        /// The data folder
        data: PathBuf,
        /// How many to draw
        #[arg(long, default_value_t = 200)]
        size: usize,
        /// Draw only from the resolved short forms
        #[arg(long)]
        short_forms: bool,
        /// The seed of the draw
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
}

pub fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Tables { packages } => tables::rebuild(&packages),
        Command::Evaluate { data } => evaluate::evaluate(&data),
        Command::Sample { data, size, short_forms, seed } => {
            evaluate::sample(&data, size, short_forms, seed)
        }
    }
}
