//! `headnote factors`

mod assign;
mod compare;
mod evaluate;
mod find;
mod knowledge;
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
    /// List the precedents that each side can cite, and argue from them
    Compare(compare::Arguments),
    /// Rank the sentences that are most like a few marked passages
    Find(find::Arguments),
    /// Print what a model looks for
    Rules(rules::Arguments),
    /// Measure precision and recall for each factor, by cross-validation
    Evaluate(evaluate::Arguments),
}

pub fn run(command: Command) -> anyhow::Result<Status> {
    match command {
        Command::Train(arguments) => train::run(arguments),
        Command::Assign(arguments) => assign::run(arguments),
        Command::Compare(arguments) => compare::run(arguments),
        Command::Find(arguments) => find::run(arguments),
        Command::Rules(arguments) => rules::run(arguments),
        Command::Evaluate(arguments) => evaluate::run(arguments),
    }
}
