//! The arguments that `train`, `evaluate` and `find` share.

use std::path::Path;

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use headnote::Corpus;
use headnote::factors::{Builder, Case, FeatureGroup, Markup, Method, Synonyms};

use crate::input::Input;
use crate::output::{Status, WrongArgument, count, warn};
use crate::synonyms::Sets;

#[derive(clap::Args)]
pub struct Settings {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    marks: Marks,
    /// Start from other settings than the defaults
    #[arg(long)]
    preset: Option<Preset>,
    /// The classifier for each factor; id3 gives rules [default: svm]
    #[arg(long, value_parser = one_of(Method::ALL, Method::name))]
    learner: Option<Method>,
    /// Use synonyms not at all, as tests while learning, or to expand each sentence [default: splits]
    #[arg(long, value_name = "MODE", value_parser = one_of(&Synonyms::ALL, Synonyms::name))]
    thesaurus: Option<Synonyms>,
    #[command(flatten)]
    sets: Sets,
    /// Groups of features to turn off
    #[arg(long, value_name = "GROUP", value_delimiter = ',', value_parser = one_of(FeatureGroup::ALL, FeatureGroup::name))]
    without: Vec<FeatureGroup>,
    /// Drop the features that fewer cases than this have [default: 2]
    #[arg(long, value_name = "N")]
    fewest_cases: Option<usize>,
}

#[derive(clap::Args)]
pub struct Marks {
    /// Names that open and close a mark, besides f1, f2 and so on
    #[arg(long = "mark", value_name = "NAME", value_delimiter = ',')]
    marks: Vec<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Preset {
    /// Brüninghaus & Ashley (1999): unpruned ID3 on plain words, no thesaurus, folds by sentence
    Paper,
}

fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find = move |given: String| {
        all.iter().copied().find(|&value| name(value) == given).ok_or("unknown")
    };
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(find)
}

impl Settings {
    pub fn guard(&self, output: &Path) -> Result<()> {
        self.input.guard(output, &self.sets.files)
    }

    pub fn builder(&self) -> Result<Builder> {
        let mut builder =
            self.preset.map_or_else(Builder::default, |Preset::Paper| Builder::paper());
        match (self.learner, self.preset) {
            // The paper's tree is ID3 already, and has no limits.
            (None, _) | (Some(Method::Id3), Some(Preset::Paper)) => {}
            (Some(method), _) => builder = builder.learner(method),
        }
        if let Some(fewest) = self.fewest_cases {
            builder = builder.fewest_cases(fewest);
        }
        if self.thesaurus == Some(Synonyms::Off) && !self.sets.files.is_empty() {
            warn("note", "with --thesaurus off, the sets of --thesaurus-file are not used");
        }
        let usual =
            if self.sets.files.is_empty() { builder.synonym_mode() } else { Synonyms::Splits };
        builder = builder.synonyms(self.sets.read()?, self.thesaurus.unwrap_or(usual));
        Ok(self.without.iter().copied().fold(builder, Builder::without))
    }

    pub fn is_paper(&self) -> bool {
        self.preset.is_some()
    }

    pub fn cases(&self) -> Result<(Vec<Case>, Status)> {
        self.marks.cases(self.input.corpus())
    }
}

impl Marks {
    /// Reads the cases. Every faulty mark is reported, and any stops the command.
    pub fn cases(&self, corpus: Corpus) -> Result<(Vec<Case>, Status)> {
        let markup =
            self.marks.iter().try_fold(Markup::new(), |markup, name| markup.declare(name.trim()));
        let markup = markup.map_err(WrongArgument::new)?;
        let (mut cases, mut status, mut n_faulty) = (Vec::new(), Status::Complete, 0);
        for read in corpus.map_parallel(|document| markup.read(document)) {
            match read {
                Ok(Ok(case)) => cases.push(case),
                Ok(Err(fault)) => {
                    warn("error", fault);
                    n_faulty += 1;
                }
                Err(error) => status.report(error),
            }
        }
        if n_faulty > 0 {
            bail!("nothing was learned, because of the marks in {}", count(n_faulty, "case"));
        } else if cases.is_empty() {
            bail!("there is no case to learn from");
        }
        Ok((cases, status))
    }
}
