//! Each stage of reading opinions, on one thread, with the Rust sentence splitters beside ours.
//!
//! The opinions are the invented ones, unless `HEADNOTE_OPINIONS` names a file or folder.

use std::hint::black_box;
use std::time::Duration;

use anyhow::Result;
use criterion::{Criterion, SamplingMode, Throughput};
use headnote::cite::Extractor;
use headnote::interpret::{Hit, Interpreter, Query};
use headnote::syntax::EmbeddedParser;
use headnote::text::{Term, lemma, quotations, sentences, tokens};
use headnote::{Document, Opinion};
use unicode_segmentation::UnicodeSegmentation;

/// The slow stages read only this many opinions.
const FEW: usize = 30;

fn scan(
    criterion: &mut Criterion,
    name: &str,
    opinions: &[Document],
    work: impl Fn(&Document) -> usize,
) {
    let (group, name) = name.split_once('/').unwrap_or(("text", name));
    let mut group = criterion.benchmark_group(group);
    let bytes = opinions.iter().map(|opinion| opinion.text.len() as u64).sum();
    group.throughput(Throughput::BytesDecimal(bytes)).sampling_mode(SamplingMode::Flat);
    group.bench_function(name, |b| b.iter(|| black_box(opinions).iter().map(&work).sum::<usize>()));
}

fn parse(document: &Document) -> usize {
    let opinion = Opinion::new(document);
    (0..opinion.sentences().len())
        .map(|index| opinion.parse(index, &EmbeddedParser::new()).len())
        .sum()
}

/// Many different hits, each of which also has a few repeats.
fn hits(query: &Query, count: usize) -> Vec<Hit> {
    let sentence = |at| {
        format!("The vehicle in lot {at} is a machine that carries {} people over land.", at % 97)
    };
    let documents = (0..count / 4).map(|at| Document::new(at.to_string(), sentence(at)));
    let distinct: Vec<_> =
        documents.flat_map(|document| Interpreter::new().hits(query, &document)).collect();
    distinct.iter().cycle().take(count).cloned().collect()
}

fn main() -> Result<()> {
    let quick = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(500));
    let criterion = &mut quick.measurement_time(Duration::from_secs(2)).configure_from_args();
    let all = &headnote_benches::opinions::read()?[..];
    let few = &all[..all.len().min(FEW)];
    let absent = Term::new("independent economic value")?;
    let query = Query::new("vehicle", "A person may not operate a vehicle within a refuge.")?;

    scan(criterion, "sentences/headnote", all, |d| sentences(&d.text).count());
    scan(criterion, "sentences/sentencex", all, |d| {
        sentencex::get_sentence_boundaries("en", &d.text).len()
    });
    scan(criterion, "sentences/unicode-segmentation", all, |d| {
        d.text.split_sentence_bounds().count()
    });
    scan(criterion, "tokens", few, |d| tokens(&d.text).count());
    scan(criterion, "lemmas", few, |d| {
        tokens(&d.text).map(|token| lemma(token.text()).len()).sum()
    });
    scan(criterion, "quotations", all, |d| quotations(&d.text).len());
    scan(criterion, "term", all, |d| absent.find_iter(&d.text).count());
    scan(criterion, "citations", all, |d| Extractor::new().extract(&d.text).len());
    scan(criterion, "parse", few, parse);
    scan(criterion, "interpret", all, |d| Interpreter::new().hits(&query, d).len());
    for count in [10_000, 100_000] {
        let hits = std::cell::LazyCell::new(|| hits(&query, count));
        criterion.bench_function(&format!("collapse/{count}"), |b| {
            b.iter_batched(
                || hits.clone(),
                |hits| Interpreter::new().order(hits),
                criterion::BatchSize::PerIteration,
            )
        });
    }
    criterion.final_summary();
    Ok(())
}
