//! `headnote train`

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use headnote::interpret::{Example, Query, Trainer, Value};
use headnote::learn::{Id3, Learner, LinearSvm, NaiveBayes};
use headnote::{Document, Opinion};
use serde::Deserialize;

use super::QueryArguments;
use crate::input::{Input, read_text};
use crate::output::{Status, count, warn};

#[derive(clap::Args)]
pub struct Arguments {
    /// JSON Lines with "document", "start", "end" and "value", as `interpret --format jsonl`
    /// prints them. A record with its own "term" and "provision" needs no --term
    #[arg(long, value_name = "FILE")]
    labels: PathBuf,
    #[command(flatten)]
    query: QueryArguments,
    #[command(flatten)]
    input: Input,
    /// Where to write the model
    #[arg(long, value_name = "MODEL")]
    out: PathBuf,
    /// The classifier to fit
    #[arg(long, default_value = "forest")]
    learner: Choice,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Choice {
    Id3,
    NaiveBayes,
    Svm,
    Forest,
}

#[derive(Deserialize)]
struct Record {
    document: String,
    /// Spreadsheets and data frames write 716 as 716.0.
    start: f64,
    end: f64,
    value: String,
    term: Option<String>,
    provision: Option<String>,
    provision_citation: Option<String>,
}

/// Each label's line, and its span and value.
type Lines = (Vec<usize>, Vec<(Range<usize>, Value)>);

#[derive(Default)]
struct Labels {
    queries: Vec<Query>,
    /// By document, then by query.
    lines: BTreeMap<PathBuf, BTreeMap<usize, Lines>>,
}

impl Labels {
    fn read(arguments: &Arguments) -> Result<Labels> {
        let (given, provision) = (&arguments.query, arguments.query.provision()?);
        let (mut labels, mut known) = (Labels::default(), BTreeMap::new());
        let mut add = |line: usize, text: &str| -> Result<()> {
            let record: Record = serde_json::from_str(text).map_err(|error| {
                let fault = error.to_string().replace(" at line 1 column", " at column");
                anyhow!("expected one JSON object a line: {fault}")
            })?;
            let key = match (record.term, record.provision, &given.term, &provision) {
                (Some(term), Some(provision), ..) => (term, provision, record.provision_citation),
                (None, None, Some(term), Some(provision)) => {
                    (term.clone(), provision.clone(), given.citation.clone())
                }
                _ => bail!(
                    "give \"term\" and \"provision\" in the record, or --term and --provision"
                ),
            };
            if !known.contains_key(&key) {
                labels.queries.push(super::query(&key.0, &key.1, key.2.as_deref())?);
            }
            let query = *known.entry(key).or_insert(labels.queries.len() - 1);
            let (lines, spans) = labels
                .lines
                .entry(identity(&record.document))
                .or_default()
                .entry(query)
                .or_default();
            spans.push((record.start as usize..record.end as usize, record.value.parse()?));
            lines.push(line);
            Ok(())
        };
        for (line, text) in (1..)
            .zip(read_text(&arguments.labels)?.lines())
            .filter(|(_, text)| !text.trim().is_empty())
        {
            add(line, text).with_context(|| format!("{}:{line}", arguments.labels.display()))?;
        }
        Ok(labels)
    }

    /// The example of each label in `document`, by its line.
    fn examples(&self, document: &Document) -> Vec<(usize, Option<Example>)> {
        let opinion = Opinion::new(document);
        let by_query = self.lines.get(&identity(&document.id)).into_iter().flatten();
        by_query
            .flat_map(|(&query, (lines, spans))| {
                lines.iter().copied().zip(Example::at(&self.queries[query], &opinion, spans))
            })
            .collect()
    }
}

/// A file's id is its path, which can be spelled in many ways.
fn identity(id: &str) -> PathBuf {
    Path::new(id).canonicalize().unwrap_or_else(|_| id.into())
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let others = [&arguments.labels].into_iter().chain(&arguments.query.provision_file);
    arguments.input.guard(&arguments.out, others)?;
    let labels = Labels::read(&arguments)?;
    let (mut status, mut examples) = (Status::Complete, BTreeMap::new());
    for found in arguments.input.corpus().map_parallel(|document| labels.examples(&document)) {
        match found {
            Ok(found) => examples.extend(found),
            Err(error) => status.report(error),
        }
    }
    for (document, queries) in &labels.lines {
        for line in queries.values().flat_map(|(lines, _)| lines) {
            let fault = match examples.get(line) {
                Some(Some(_)) => continue,
                Some(None) => "has no sentence with the term there",
                None => "is not among the opinions",
            };
            status.report(format_args!(
                "{}:{line}: {} {fault}",
                arguments.labels.display(),
                document.display()
            ));
        }
    }
    let learner: Box<dyn Learner> = match arguments.learner {
        Choice::Id3 => Box::new(Id3::new().min_leaf(5)),
        Choice::NaiveBayes => Box::new(NaiveBayes::multinomial()),
        Choice::Svm => Box::new(LinearSvm::new()),
        Choice::Forest => Box::new(Trainer::default_learner()),
    };
    let examples: Vec<_> = examples.into_values().flatten().collect();
    let given = labels
        .lines
        .values()
        .flat_map(|queries| queries.values())
        .map(|(lines, _)| lines.len())
        .sum();
    if 2 * examples.len() < given {
        bail!(
            "only {} of {} could be used, so no model is written",
            examples.len(),
            count(given, "label")
        );
    }
    Trainer::new(&examples).fit(&learner)?.save(&arguments.out)?;
    warn(
        "trained",
        format_args!("{} from {}", arguments.out.display(), count(examples.len(), "sentence")),
    );
    Ok(status)
}
