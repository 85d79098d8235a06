//! `headnote factors`

mod assign;
mod evaluate;
mod rules;
mod settings;
mod train;

use crate::output::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Learn factors from cases marked up as `[f6 … f6]`, or from labelled JSON Lines
    Train(train::Arguments),
    /// Find factors in cases, with the sentences that show them
    Assign(assign::Arguments),
    /// Print what a model looks for
    Rules(rules::Arguments),
    /// Measure precision and recall for each factor, by cross-validation
    Evaluate(evaluate::Arguments),
}

pub fn run(command: Command) -> anyhow::Result<Status> {
    match command {
        Command::Train(arguments) => train::run(arguments),
        Command::Assign(arguments) => assign::run(arguments),
        Command::Rules(arguments) => rules::run(arguments),
        Command::Evaluate(arguments) => evaluate::run(arguments),
    }
}
