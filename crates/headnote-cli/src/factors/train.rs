//! `headnote factors train`

use std::path::PathBuf;

use super::settings::Settings;
use crate::output::{Status, count, warn};

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write the model
    #[arg(long, value_name = "MODEL")]
    out: PathBuf,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(Arguments { out, settings }: Arguments) -> anyhow::Result<Status> {
    settings.guard(&out)?;
    let (builder, (cases, status)) = (settings.builder()?, settings.cases()?);
    let indexer = builder.fit(&cases)?;
    indexer.save(&out)?;
    let factors: Vec<_> = indexer.factors().collect();
    let n_marked = cases
        .iter()
        .flat_map(|case| case.sentences())
        .filter(|(_, labels)| !labels.is_empty())
        .count();
    let (marked, cases) = (count(n_marked, "marked sentence"), count(cases.len(), "case"));
    warn(
        "trained",
        format_args!("{} from {marked} in {cases}: {}", out.display(), factors.join(", ")),
    );
    Ok(status)
}
