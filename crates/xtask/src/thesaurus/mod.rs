//! Derives synonym sets from WordNet and Moby, to go beside the model-written ones.

mod senses;
mod usage;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use headnote_thesaurus::{SynonymSet, Thesaurus};

use crate::{in_workspace, wordnet};
use senses::Senses;
use usage::Usage;

const FOLDER: &str = "crates/headnote-thesaurus/data";
/// No derived set takes a word past this many synonyms.
const MAX_SYNONYMS: usize = 15;
/// Words that agree only as a pair are too often mere neighbours.
const MIN_SET: usize = 3;
const MAX_SET: usize = 8;
/// The least cosine between two words' contexts in opinions.
const MIN_SIMILARITY: f64 = 0.03;
/// The least Jaccard overlap of two words' Moby entries, by the WordNet steps between them.
const MIN_OVERLAP: [f64; 3] = [0.03, 0.12, 0.15];
/// Words that the filters misread: names, words with another sense in law, and opposed roles.
const LEFT_OUT: &str = "appellant appellee brand closet complaint defendant fleet jack john judicial \
    legislature mountain petitioner pike plaintiff premium rent resident respondent shepherd steep \
    still super";
const COMMON_WORDS: usize = 2000;

const HEADER: &str = "\
# Written by `cargo xtask thesaurus DATA`: do not edit.
# Derived from WordNet 3.0 (Princeton University; see LICENSE-wordnet.txt) and the Moby
# Thesaurus (Grady Ward; public domain).
";

type Moby<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

/// Rewrites `derived.txt`, and prints the figures of the whole thesaurus.
pub fn build(data: &Path) -> Result<()> {
    let folder = in_workspace(FOLDER);
    let written = Thesaurus::open(folder.join("model-written.txt"))?;
    let (usage, senses) = (Usage::read(data)?, Senses::read(data)?);
    let moby = String::from_utf8(wordnet::read_xz(&data.join("thesaurus/moby.txt.xz"))?)?;
    let entries = moby.lines().filter_map(|line| line.split_once(','));
    let moby: Moby = entries
        // "Bound" is read as "bind", which would gain "leap".
        .filter(|(head, _)| usage.has(head) && headnote_text::lemma(head) == *head)
        .filter(|(head, _)| !LEFT_OUT.split(' ').any(|word| word == *head))
        .map(|(head, terms)| (head, terms.split(',').collect()))
        .collect();

    let derived = select(candidates(&usage, &senses, &moby, &written), &written)?;
    let mut lines: Vec<_> = derived.sets().iter().map(|set| format!("{set}\n")).collect();
    lines.sort();
    fs::write(folder.join("derived.txt"), HEADER.to_owned() + &lines.concat())?;
    println!("{} model-written sets, {} derived", written.sets().len(), lines.len());
    report(&written.merge(&derived), &usage)
}

/// For each main sense of each word, the word and its closest synonyms; the tightest sets first.
fn candidates<'a>(
    usage: &Usage,
    senses: &Senses,
    moby: &Moby<'a>,
    written: &Thesaurus,
) -> Vec<Vec<&'a str>> {
    let overlap = |a: &str, b: &str| {
        let shared = moby[a].intersection(&moby[b]).count();
        shared as f64 / (moby[a].len() + moby[b].len() - shared) as f64
    };
    let mut sets = Vec::new();
    for (&head, terms) in moby {
        let known = written.synonyms(head);
        let shares_a_synonym = |word| written.synonyms(word).iter().any(|w| known.contains(w));
        for &sense in senses.of(head) {
            let rings = [0, 1, 2].map(|steps| senses.near(sense, steps));
            let score = |word: &'a str| {
                moby.get(word).filter(|back| word != head && back.contains(head))?;
                let steps =
                    rings.iter().position(|r| senses.of(word).iter().any(|s| r.contains(s)))?;
                let overlap = Some(overlap(head, word)).filter(|o| *o >= MIN_OVERLAP[steps])?;
                // Two steps also reach contrasting kinds, such as "export" from "import".
                if steps == 2 && !shares_a_synonym(word) {
                    return None;
                }
                let similarity = usage.similarity(head, word);
                (similarity >= MIN_SIMILARITY).then_some((overlap * similarity, word))
            };
            let mut scored: Vec<_> = terms.iter().copied().filter_map(score).collect();
            scored.sort_by(|a, b| b.0.total_cmp(&a.0));
            let mut set = vec![head];
            for &(_, word) in &scored {
                // Every two members must be synonyms, not only each and the head.
                if set.len() < MAX_SET && set.iter().all(|member| moby[member].contains(word)) {
                    set.push(word);
                }
            }
            sets.extend(scored.first().map(|&(best, _)| (best, set)));
        }
    }
    sets.sort_by(|a, b| b.0.total_cmp(&a.0));
    sets.into_iter().map(|(_, set)| set).collect()
}

/// Takes each candidate that links two words anew, less the members that have no room for it.
fn select<'a>(candidates: Vec<Vec<&'a str>>, written: &'a Thesaurus) -> Result<Thesaurus> {
    let mut known = BTreeMap::<&str, BTreeSet<&str>>::new();
    let mut sets = Vec::new();
    for candidate in candidates {
        let mut set: Vec<&str> = Vec::new();
        for &word in &candidate {
            known.entry(word).or_insert_with(|| written.synonyms(word).into_iter().collect());
            set.push(word);
            let fits = |member: &&str| {
                let added =
                    set.iter().filter(|w| *w != member && !known[member].contains(*w)).count();
                added == 0 || known[member].len() + added <= MAX_SYNONYMS
            };
            if !set.iter().all(fits) {
                set.pop();
            }
        }
        if set.len() < MIN_SET {
            continue;
        }
        let mut is_new = false;
        for (&a, &b) in set.iter().flat_map(|a| set.iter().map(move |b| (a, b))) {
            is_new |= a != b && known.entry(a).or_default().insert(b);
        }
        if is_new {
            sets.push(SynonymSet::new(set)?);
        }
    }
    Ok(sets.into_iter().collect())
}

fn report(thesaurus: &Thesaurus, usage: &Usage) -> Result<()> {
    let start = Instant::now();
    let fresh: Thesaurus = Thesaurus::legal().sets().iter().cloned().collect();
    fresh.synonyms("court");
    println!("loading and indexing the embedded sets: {:.1?}", start.elapsed());
    let start = Instant::now();
    let found: usize = usage.opinions.iter().map(|lemmas| thesaurus.find(lemmas).count()).sum();
    let lemmas: usize = usage.opinions.iter().map(Vec::len).sum();
    println!("{found} matches in {lemmas} lemmas: {:.1?}", start.elapsed());

    let terms: BTreeSet<_> = thesaurus.sets().iter().flat_map(SynonymSet::terms).collect();
    let common = usage.words.iter().take(COMMON_WORDS).map(String::as_str).collect();
    for (name, words) in [("terms", terms), ("commonest content lemmas", common)] {
        let counts = words.iter().map(|word| thesaurus.synonyms(word).len());
        let mut counts: Vec<_> = counts.filter(|&count| count > 0).collect();
        counts.sort_unstable();
        let [median, high] = [50, 90].map(|percent| counts[counts.len() * percent / 100]);
        let (all, held) = (words.len(), counts.len());
        println!("{all} {name}: {held} have synonyms; median {median}, 90th percentile {high}");
        ensure!(median <= MAX_SYNONYMS, "the median is over {MAX_SYNONYMS}");
    }
    Ok(())
}
