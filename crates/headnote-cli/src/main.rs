//! The `headnote` command: arguments and output.

mod citations;
mod factors;
mod input;
mod interpret;
mod output;
mod parse;
mod sentences;
mod synonyms;

use std::io;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::output::{Status, WrongArgument, warn};

/// Reads US court opinions.
#[derive(Parser)]
#[command(name = "headnote", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The number of threads, which never changes the output [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Subcommand)]
enum Command {
    /// Rank the sentences that explain a statutory term
    Interpret(interpret::Arguments),
    /// Train a ranking model on your own labelled sentences
    Train(interpret::train::Arguments),
    /// Learn legal factors from marked sentences, and find them in new cases
    #[command(subcommand)]
    Factors(factors::Command),
    /// Split opinions into sentences
    Sentences(sentences::Arguments),
    /// List the citations in opinions
    Citations(citations::Arguments),
    /// Print dependency parses
    Parse(parse::Arguments),
    /// List the synonym sets that hold a word or phrase
    Synonyms(synonyms::Arguments),
}

fn run(Arguments { command, threads }: Arguments) -> anyhow::Result<Status> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZeroUsize::get));
    pool.use_current_thread().build_global()?;
    match command {
        Command::Interpret(arguments) => interpret::run(arguments),
        Command::Train(arguments) => interpret::train::run(arguments),
        Command::Factors(command) => factors::run(command),
        Command::Sentences(arguments) => sentences::run(arguments),
        Command::Citations(arguments) => citations::run(arguments),
        Command::Parse(arguments) => parse::run(arguments),
        Command::Synonyms(arguments) => synonyms::run(arguments),
    }
}

fn main() -> ExitCode {
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match run(Arguments::parse()) {
        Ok(Status::Complete) => ExitCode::SUCCESS,
        Ok(Status::Partial) => ExitCode::FAILURE,
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            warn("error", format_args!("{error:#}"));
            ExitCode::from(if error.is::<WrongArgument>() { 2 } else { 1 })
        }
    }
}
