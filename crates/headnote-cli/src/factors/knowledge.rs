//! The arguments that `assign` and `compare` share: which model and which domain.

use std::path::PathBuf;

use anyhow::{Context, Result};
use headnote::Opinion;
use headnote::factors::{Domain, Finding, Indexer, TradeSecrets};

use crate::input::read_text;

/// What output says of the embedded model.
pub const CAVEAT: &str = "the embedded trade-secret model learned from model-made labels; check each factor against its evidence";

#[derive(clap::Args)]
pub struct Knowledge {
    /// A model from `factors train` [default: the embedded one, for trade secrets, which learned
    /// from model-made labels]
    #[arg(long)]
    model: Option<PathBuf>,
    /// Your own factors, their sides and their issues [default: trade secrets]
    #[arg(long, value_name = "FILE")]
    domain: Option<PathBuf>,
}

pub enum Model {
    Embedded(&'static TradeSecrets),
    Own(Box<Indexer>),
}

impl Model {
    pub fn assign<'a>(&'a self, opinion: &Opinion<'a>) -> Vec<Finding<'a>> {
        match self {
            Model::Embedded(model) => model.assign(opinion),
            Model::Own(indexer) => indexer.assign(opinion),
        }
    }

    /// Where its training labels came from, if that is known.
    pub fn labels(&self) -> Option<&'static str> {
        matches!(self, Model::Embedded(_)).then_some("model-made")
    }
}

impl Knowledge {
    pub fn model(&self) -> Result<Model> {
        Ok(match &self.model {
            Some(path) => Model::Own(Box::new(Indexer::load(path)?)),
            None => Model::Embedded(TradeSecrets::embedded()),
        })
    }

    /// The domain that `--domain` names.
    pub fn own_domain(&self) -> Result<Option<Domain>> {
        let Some(path) = &self.domain else { return Ok(None) };
        read_text(path)?.parse().map(Some).with_context(|| path.display().to_string())
    }
}
