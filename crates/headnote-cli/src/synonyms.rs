//! `headnote synonyms`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use headnote::thesaurus::Thesaurus;
use serde_json::json;

use crate::input::{Decoding, read_text};
use crate::output::{Format, Status, json_line, one_line, warn};

#[derive(clap::Args)]
pub struct Arguments {
    /// One word or phrase, in any inflection. Several words are read as one phrase
    #[arg(required = true, value_name = "WORD")]
    words: Vec<String>,
    #[command(flatten)]
    sets: Sets,
    #[command(flatten)]
    _decoding: Decoding,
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
        self.files.iter().try_fold(embedded, |all, path| Ok(all.merge(&read_own(path)?)))
    }
}

fn read_own(path: &Path) -> Result<Thesaurus> {
    let own = if path.is_dir() {
        Thesaurus::open(path)?
    } else {
        Thesaurus::from_text(&read_text(path)?).with_context(|| path.display().to_string())?
    };
    if own.sets().is_empty() {
        warn("note", format_args!("{} holds no synonym set", path.display()));
    }
    Ok(own)
}

pub fn run(Arguments { words, sets, format, .. }: Arguments) -> Result<Status> {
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
