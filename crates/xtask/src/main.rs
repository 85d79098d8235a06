//! Rebuilds the embedded models and tables, and evaluates on public data.

mod citations;
mod statutory;

use std::path::{Path, PathBuf};

use clap::Parser;

#[derive(Parser)]
enum Task {
    /// Rebuild or evaluate the citation extractor's tables
    #[command(subcommand)]
    Citations(citations::Command),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Citations(command) => citations::run(command),
    }
}

/// A path inside the workspace, wherever the command is run from.
fn in_workspace(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}
