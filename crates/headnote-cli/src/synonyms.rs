//! `headnote synonyms`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use headnote::thesaurus::Thesaurus;
use serde_json::json;

use crate::output::{Format, Status, json_line, one_line, warn};

#[derive(clap::Args)]
pub struct Arguments {
    /// One word or phrase, in any inflection. Several words are read as one phrase
    #[arg(required = true, value_name = "WORD")]
    words: Vec<String>,
    #[command(flatten)]
    sets: Sets,
    /// How to print the sets
    #[arg(long, default_value = "text")]
    format: Format,
}

/// The arguments that choose synonym sets.
#[derive(clap::Args)]
pub struct Sets {
    /// Add your own synonym sets: one set a line, a Solr file, or WordNet's folder
    #[arg(long = "thesaurus-file", value_name = "PATH")]
    pub files: Vec<PathBuf>,
    /// Leave out the embedded legal thesaurus
    #[arg(long, requires = "files")]
    only_own_sets: bool,
}

impl Sets {
    pub fn read(&self) -> Result<Thesaurus> {
        let embedded = if self.only_own_sets { Thesaurus::default() } else { Thesaurus::legal() };
        self.files.iter().try_fold(embedded, |all, path| Ok(all.merge(&Thesaurus::open(path)?)))
    }
}

pub fn run(Arguments { words, sets, format }: Arguments) -> Result<Status> {
    let (word, thesaurus, mut out) = (words.join(" "), sets.read()?, Vec::new());
    for set in thesaurus.sets_with(&word) {
        match format {
            Format::Text => writeln!(out, "{}", one_line(&set.to_string()))?,
            Format::Jsonl => {
                json_line(&mut out, &json!({"id": set.id().to_string(), "terms": set}))?
            }
        }
    }
    if out.is_empty() {
        warn("note", format_args!("no set holds {word:?}"));
    }
    io::stdout().write_all(&out)?;
    Ok(Status::Complete)
}
