//! What the trade-secret model learns from.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use headnote::factors::Domain;
use headnote::text::{TokenKind, tokens};
use headnote::{Corpus, Document, Opinion};
use regex::Regex;
use rustc_hash::FxHashSet;
use serde::Deserialize;

use crate::in_workspace;
use crate::statutory::Archive;

/// The sentences taken from each training opinion on another subject.
const SAMPLE: usize = 16;

/// Factors, as one bit for each position in the domain.
pub type Factors = u32;

pub fn bits<'a>(ids: impl IntoIterator<Item = &'a str>) -> Result<Factors> {
    let all = Domain::trade_secrets().factors();
    ids.into_iter().try_fold(0, |bits, id| {
        let at = all.iter().position(|factor| factor.id.eq_ignore_ascii_case(id));
        Ok(bits | 1 << at.with_context(|| format!("{id:?} is not a factor"))?)
    })
}

/// A document, and the factors of each sentence.
pub struct Labelled {
    pub document: Document,
    pub dispute: usize,
    pub labels: Vec<Factors>,
    /// The factors that each sentence sounds like and does not show, where that is known.
    pub near_misses: Vec<Factors>,
}

impl Labelled {
    /// A sentence that stands alone.
    fn loose(text: &str, dispute: usize, factors: Factors, near_misses: Factors) -> Labelled {
        let (labels, near_misses) = (vec![factors], vec![near_misses]);
        Labelled { document: split([text]), dispute, labels, near_misses }
    }

    /// The factors that any sentence shows.
    pub fn factors(&self) -> Factors {
        self.labels.iter().fold(0, |all, factors| all | factors)
    }
}

pub struct Sources {
    /// Model-written sentences, each a dispute of its own.
    pub written: Vec<Labelled>,
    /// Written facts with "not" put in. Their near misses are the factors that they deny.
    pub denials: Vec<Labelled>,
    /// Model-written summaries of facts, each a dispute of its own.
    pub summaries: Vec<Labelled>,
    /// More of them, written apart. Never trained on.
    pub further_summaries: Vec<Labelled>,
    /// Model-written opinions, each a dispute of its own.
    pub invented: Vec<Labelled>,
    pub real: Vec<Labelled>,
    /// The same opinions, labelled a second time. Never trained on.
    pub relabelled: Vec<Labelled>,
    /// Other real disputes over secrets. Never trained on.
    pub further: Vec<Labelled>,
    /// Sentences from a quarter of the opinions on other subjects.
    pub others: Vec<Labelled>,
    /// Another quarter, which places the bar for the subject.
    pub calibration: Vec<Document>,
    /// The half that training never sees.
    pub check: Vec<Document>,
}

fn split(sentences: impl IntoIterator<Item = impl AsRef<str>>) -> Document {
    Document::from_sentences("", sentences.into_iter().map(|text| (text, Vec::new())))
}

fn label_path(name: &str) -> PathBuf {
    in_workspace("crates/xtask/labels").join(name)
}

/// Reads lines such as "F6,~F4", a tab, and a sentence.
fn table(lines: &str, dispute: usize) -> Result<Labelled> {
    let (mut texts, mut labels, mut near_misses) = (Vec::new(), Vec::new(), Vec::new());
    for line in lines.lines() {
        let (ids, text) = line.split_once('\t').with_context(|| format!("no tab in {line:?}"))?;
        labels.push(bits(ids.split(',').filter(|id| !id.starts_with(['-', '~'])))?);
        near_misses.push(bits(ids.split(',').filter_map(|id| id.strip_prefix('~')))?);
        texts.push(text);
    }
    Ok(Labelled { document: split(texts), dispute, labels, near_misses })
}

/// The written sentences without their invented names, which recur within a factor.
fn written(others: &[Labelled]) -> Result<Vec<Labelled>> {
    let file =
        |id: &str| fs::read_to_string(label_path(&format!("trade-secret-sentences/{id}.tsv")));
    let files = Domain::trade_secrets().factors().iter().map(|factor| file(&factor.id));
    let named = table(&files.collect::<Result<String, _>>()?, 0)?;
    let texts: Vec<&str> = named.document.text.lines().collect();
    let spelled: FxHashSet<&str> = texts
        .iter()
        .copied()
        .chain(others.iter().map(|other| &*other.document.text))
        .flat_map(tokens)
        .map(|t| t.text())
        .collect();
    let mask = |text: &str| {
        let (mut masked, mut from) = (String::new(), 0);
        for token in tokens(text).filter(|token| token.kind() == TokenKind::Word) {
            // An acronym, such as NDA, is no name.
            let is_titled = token.text().contains(char::is_lowercase);
            if is_titled && !spelled.contains(&*token.text().to_lowercase()) {
                masked += &text[from..token.span().start];
                from = token.span().end;
            }
        }
        masked + &text[from..]
    };
    let loose =
        |at: usize| Labelled::loose(&mask(texts[at]), at, named.labels[at], named.near_misses[at]);
    Ok((0..texts.len()).map(loose).collect())
}

/// Reads tables with a blank line between them.
fn summaries(file: &str) -> Result<Vec<Labelled>> {
    let text = fs::read_to_string(label_path(file))?.replace('\r', "");
    text.split("\n\n").zip(0..).map(|(lines, dispute)| table(lines, dispute)).collect()
}

fn invented() -> Result<Vec<Labelled>> {
    let entries = fs::read_dir(label_path("trade-secret-invented"))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    let read = |(dispute, path): (usize, &PathBuf)| {
        table(&fs::read_to_string(path)?, dispute).with_context(|| path.display().to_string())
    };
    paths.iter().enumerate().map(read).collect()
}

/// Turns each written fact that has one plain auxiliary, and no negation, into its denial.
fn denials(written: &[Labelled]) -> Result<Vec<Labelled>> {
    let auxiliary = Regex::new(r"\b(is|are|was|were|could|can|had|has)\b")?;
    let intricate = Regex::new(
        r"(?i)\b(no|not|never|none|nothing|nobody|without|neither|only|and|but|when|while|after|because|which|who)\b|n't|[,;]",
    )?;
    let deny = |fact: &Labelled| {
        let text = &fact.document.text;
        let is_plain = fact.factors() != 0 && !intricate.is_match(text);
        let verb = auxiliary.find(text).filter(|_| is_plain)?;
        let denial = [&text[..verb.end()], " not", &text[verb.end()..]].concat();
        Some(Labelled::loose(&denial, fact.dispute, 0, fact.factors()))
    };
    Ok(written.iter().filter_map(deny).collect())
}

/// The `documents` that a file of labelled spans names.
fn with_spans(documents: &[Document], file: &str) -> Result<Vec<Labelled>> {
    #[derive(Deserialize)]
    struct Record {
        opinion: String,
        dispute: usize,
        labels: Vec<(usize, usize, Vec<String>)>,
    }
    let label = |Record { opinion, dispute, labels }| {
        let document = documents.iter().find(|document| document.id == opinion);
        let document = document.with_context(|| format!("no opinion {opinion}"))?.clone();
        let of = |span: &std::ops::Range<usize>| {
            let overlapping =
                labels.iter().filter(|label| label.0 < span.end && span.start < label.1);
            bits(overlapping.flat_map(|label| &label.2).map(String::as_str))
        };
        let labels: Vec<_> =
            Opinion::new(&document).sentences().iter().map(of).collect::<Result<_>>()?;
        Ok(Labelled { document, dispute, near_misses: vec![0; labels.len()], labels })
    };
    fs::read_to_string(label_path(file))?
        .lines()
        .map(|line| label(serde_json::from_str(line)?))
        .collect()
}

impl Sources {
    pub fn read(data: &Path) -> Result<Sources> {
        let mention = Regex::new(r"(?i)trade[\s-]+secret|confidential\s+information")?;
        let mut all = BTreeMap::new();
        for archive in Archive::all(data)? {
            all.extend(archive.opinions()?);
        }
        let documents = all.into_iter().map(|(id, opinion)| Document::new(id, opinion.text));
        let (related, unrelated): (Vec<_>, Vec<_>) =
            documents.partition(|other| mention.is_match(&other.text));
        let real: Vec<Document> =
            Corpus::open(data.join("trade-secrets/opinions.jsonl"))?.collect::<Result<_, _>>()?;
        let (mut others, mut calibration, mut check) = (Vec::new(), Vec::new(), Vec::new());
        let mut rng = fastrand::Rng::with_seed(0);
        for (number, document) in unrelated.into_iter().enumerate() {
            match number % 4 {
                0 => {
                    let spans = Opinion::new(&document).sentences().to_vec();
                    let chosen =
                        rng.choose_multiple(spans.into_iter().filter(|s| s.len() > 40), SAMPLE);
                    others.extend(
                        chosen
                            .into_iter()
                            .map(|span| Labelled::loose(&document.text[span], 0, 0, 0)),
                    );
                }
                2 => calibration.push(document),
                _ => check.push(document),
            }
        }
        let written = written(&others)?;
        Ok(Sources {
            denials: denials(&written)?,
            written,
            summaries: summaries("trade-secret-summaries.tsv")?,
            further_summaries: summaries("trade-secret-summaries-check.tsv")?,
            invented: invented()?,
            real: with_spans(&real, "trade-secret-opinions.jsonl")?,
            relabelled: with_spans(&real, "trade-secret-opinions-again.jsonl")?,
            further: with_spans(&related, "trade-secret-further.jsonl")?,
            others,
            calibration,
            check,
        })
    }
}
