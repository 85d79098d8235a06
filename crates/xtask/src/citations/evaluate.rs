//! Measures the extractor on the statutory set's opinions.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use headnote_cite::{Citation, Extractor, Form, Kind};

use crate::statutory::Archive;

/// The opinions that no rule was tuned on: those whose id's bytes sum to a multiple of four.
fn held_out(data: &Path) -> Result<Vec<String>> {
    let mut opinions = BTreeMap::new();
    for archive in Archive::all(data)? {
        opinions.extend(archive.opinions()?);
    }
    let is_held_out = |id: &str| id.bytes().map(u32::from).sum::<u32>() % 4 == 0;
    Ok(opinions.into_iter().filter(|(id, _)| is_held_out(id)).map(|(_, o)| o.text).collect())
}

pub fn evaluate(data: &Path) -> Result<()> {
    let opinions = held_out(data)?;
    let started = Instant::now();
    let extractor = Extractor::new();
    println!("first use: {:.1?}", started.elapsed());

    let (mut signs, mut typed, mut sourced) = (0, 0, 0);
    let mut forms = BTreeMap::<_, (u32, u32)>::new();
    for text in &opinions {
        signs += text.matches('§').count();
        for citation in extractor.extract(text) {
            let count = citation.text().matches('§').count();
            if !matches!(citation.kind(), Kind::Section | Kind::Id | Kind::Supra) {
                typed += count;
                let source = citation.provision().and_then(|p| p.code().or(p.act()));
                sourced += source.map_or(0, |_| count);
            }
            let (all, resolved) = forms.entry(citation.form().as_str()).or_default();
            *all += 1;
            *resolved += u32::from(is_resolved(&citation));
        }
    }
    let percent = |part: usize| 100.0 * part as f64 / signs as f64;
    println!("{} opinions, {signs} section signs", opinions.len());
    println!("in a typed citation: {:.1}%", percent(typed));
    println!("with its code or Act named: {:.1}%", percent(sourced));
    for (form, (all, resolved)) in forms {
        println!("{form}: {all} found, {resolved} resolved");
    }

    let megabytes = opinions.iter().map(String::len).sum::<usize>() as f64 / 1e6;
    let pass = |_| {
        let started = Instant::now();
        opinions.iter().for_each(|text| drop(std::hint::black_box(extractor.extract(text))));
        megabytes / started.elapsed().as_secs_f64()
    };
    println!("best of 10 passes: {:.0} MB/s", (0..10).map(pass).fold(0.0, f64::max));
    Ok(())
}

fn is_resolved(citation: &Citation) -> bool {
    citation.form() != Form::Full && citation.antecedent().or(citation.authority()).is_some()
}

/// Prints a uniform sample for checking: each citation in its context, then how it was read.
pub fn sample(data: &Path, size: usize, short_forms: bool, seed: u64) -> Result<()> {
    let opinions = held_out(data)?;
    let extractor = Extractor::new();
    let found: Vec<_> = opinions.iter().map(|text| extractor.extract(text)).collect();
    let all = found.iter().zip(&opinions).flat_map(|(citations, text)| {
        citations.iter().enumerate().map(move |(at, citation)| (text, citations, at, citation))
    });
    let population = all.filter(|(.., citation)| !short_forms || is_resolved(citation));
    let drawn = fastrand::Rng::with_seed(seed).choose_multiple(population, size);
    for (number, (text, citations, at, citation)) in drawn.into_iter().enumerate() {
        let span = citation.span();
        let before = &text[text.floor_char_boundary(span.start.saturating_sub(70))..span.start];
        let after = &text[span.end..text.floor_char_boundary(span.end + 40)];
        let context = format!("{before}«{}»{after}", citation.text()).replace('\n', " ");
        println!("{}. {context}\n  {}: {citation}", number + 1, citation.kind());
        if short_forms && citation.form() == Form::Id {
            let earlier = citations[at.saturating_sub(2)..at].iter().map(Citation::text);
            let meant = citation.antecedent().map(|index| citations[index].text());
            println!("  after {:?}, means {meant:?}", earlier.collect::<Vec<_>>());
        }
    }
    Ok(())
}
