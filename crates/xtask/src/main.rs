//! Rebuilds the embedded models and tables, and evaluates on public data.

mod citations;
mod factors;
mod interpret;
mod lexicon;
mod parser;
mod splitter;
mod statutory;
mod thesaurus;
mod wordnet;

use std::path::{Path, PathBuf};

use clap::Parser;

#[derive(Parser)]
enum Task {
    /// Print the statutory set's opinions as JSON Lines
    Opinions(Data),
    /// Rebuild the lemmatiser's tables from WordNet
    Lexicon(Data),
    /// Rebuild the derived sets of the embedded thesaurus
    Thesaurus(Data),
    /// Retrain the sentence splitter
    TrainSplitter(Data),
    /// Cross-validate the sentence splitter
    EvalSplitter {
        #[command(flatten)]
        data: Data,
        /// Print each wrong boundary
        #[arg(long)]
        errors: bool,
    },
    /// Retrain the tagger and parser
    TrainParser {
        #[command(flatten)]
        data: Data,
        #[arg(long, default_value_t = 40)]
        epochs: usize,
    },
    /// Score the embedded parser on the treebanks
    EvalParser(Data),
    /// Rebuild the table of how many opinions use each lemma
    Idf(Data),
    /// Retrain the rhetorical-role classifier
    TrainRoles(Data),
    /// Cross-validate the rhetorical-role classifier, and compare it with the veterans' decisions
    EvalRoles(Data),
    /// Retrain the sentence ranker
    TrainRanker(Data),
    /// Evaluate the sentence ranker, leaving out one term at a time
    Eval(Data),
    /// Measure what each of the ranker's parts adds
    Ablate(Data),
    /// Repeat the 2016 paper's experiment on the labelled terms
    Replicate(Data),
    /// Compare the blind model-made labels with the law students'
    Agreement(Data),
    /// Measure what the thesaurus, the parse and context add to the factor indexer
    AblateFactors {
        #[command(flatten)]
        data: Data,
        /// Only these learners
        #[arg(long = "learner", value_delimiter = ',')]
        learners: Vec<String>,
    },
    /// Retrain the model of the trade-secret factors
    TrainTradeSecrets(Data),
    /// Cross-validate the model of the trade-secret factors, and try it on other subjects
    EvalTradeSecrets(Data),
    /// Rebuild or evaluate the citation extractor's tables
    #[command(subcommand)]
    Citations(citations::Command),
}

#[derive(clap::Args)]
struct Data {
    /// The folder of public data sets; docs/data.md describes it
    #[arg(default_value = "../shared/data")]
    folder: PathBuf,
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Opinions(data) => statutory::print_opinions(&data.folder),
        Task::Lexicon(data) => lexicon::build(&data.folder),
        Task::Thesaurus(data) => thesaurus::build(&data.folder),
        Task::TrainSplitter(data) => splitter::train(&data.folder),
        Task::EvalSplitter { data, errors } => splitter::evaluate(&data.folder, errors),
        Task::TrainParser { data, epochs } => parser::train(&data.folder, epochs),
        Task::EvalParser(data) => parser::evaluate(&data.folder),
        Task::Idf(data) => interpret::idf::build(&data.folder),
        Task::TrainRoles(data) => interpret::roles::train(&data.folder),
        Task::EvalRoles(data) => interpret::roles::evaluate(&data.folder),
        Task::TrainRanker(data) => interpret::ranker::train(&data.folder),
        Task::Eval(data) => interpret::ranker::evaluate(&data.folder),
        Task::Ablate(data) => interpret::ranker::ablate(&data.folder),
        Task::Replicate(data) => interpret::ranker::replicate(&data.folder),
        Task::Agreement(data) => interpret::agreement::report(&data.folder),
        Task::AblateFactors { data, learners } => factors::ablate(&data.folder, &learners),
        Task::TrainTradeSecrets(data) => factors::trade_secrets::train(&data.folder),
        Task::EvalTradeSecrets(data) => factors::trade_secrets::evaluate(&data.folder),
        Task::Citations(command) => citations::run(command),
    }
}

/// A path inside the workspace, wherever the command is run from.
fn in_workspace(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}
