//! Turns the Free Law Project's databases into the extractor's tables.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;

#[derive(Deserialize)]
struct Reporter {
    editions: BTreeMap<String, Edition>,
    variations: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Edition {
    start: Option<String>,
    end: Option<String>,
}

/// A code or a journal.
#[derive(Deserialize)]
struct Publication {
    cite_type: String,
    name: String,
    #[serde(default)]
    variations: Vec<String>,
}

#[derive(Deserialize)]
struct Court {
    id: String,
    citation_string: String,
    parent: Option<String>,
}

/// Whole words that the databases follow with a period here and there.
const WHOLE_WORDS: &str = "Act All Armstrong Bank Bar Camp Case Child Coal Code Cold Cole Comment Copy Court Cox Davis Day Equal Fish Free Hard \
    Human Iowa Just Law Laws Lead Life Lock Low Man Month Off Ohio On Park Perform Plan Port \
    Sent Stand Stock Tax Trade Trial Utah Walk Week West Will Win Works";

type ByName<T> = BTreeMap<String, Vec<T>>;

pub fn rebuild(packages: &Path) -> Result<()> {
    let data = packages.join("reporters_db/data");
    let reporters = reporter_rows(&read(&data.join("reporters.json"))?);
    let codes = publication_rows(&read(&data.join("laws.json"))?);
    let journals = publication_rows(&read(&data.join("journals.json"))?);
    let courts = court_rows(read(&packages.join("courts_db/data/courts.json"))?);
    let party_words: ByName<String> = read(&data.join("case_name_abbreviations.json"))?;

    let names = [&reporters, &codes, &journals].into_iter().flatten();
    let names = names.filter_map(|row| row.split('\t').nth(1));
    let names = names.chain(party_words.keys().map(String::as_str));
    write("abbreviations.txt", "words that a period shortens", &abbreviations(names))?;
    write("reporters.tsv", "role, name, spellings, years", &reporters)?;
    write("codes.tsv", "role, name, spellings", &codes)?;
    write("journals.tsv", "role, name, spellings", &journals)?;
    write("courts.tsv", "abbreviation, identifier", &courts)
}

fn reporter_rows(reporters: &ByName<Reporter>) -> Vec<String> {
    let year = |date: &Option<String>| {
        date.as_deref().and_then(|date| date.get(..4)).unwrap_or_default().to_owned()
    };
    let mut rows = Vec::new();
    for reporter in reporters.values().flatten() {
        for (name, edition) in &reporter.editions {
            // Outside Ohio's old reports, "1 App. 7" is a volume of the record's appendix.
            let spellings = reporter
                .variations
                .iter()
                .filter(|(spelling, of)| *of == name && *spelling != "App.");
            let spellings = distinct(name, spellings.map(|(spelling, _)| spelling));
            let (start, end) = (year(&edition.start), year(&edition.end));
            rows.push(format!("reporter\t{name}\t{spellings}\t{start}-{end}"));
        }
    }
    rows
}

fn publication_rows(publications: &ByName<Publication>) -> Vec<String> {
    let row = |name: &str, publication: &Publication| {
        let role = match publication.cite_type.as_str() {
            "journal" => "journal",
            "leg_statute" => "statute",
            "leg_session" => "session",
            "admin_compilation" | "municipal" => "regulation",
            "admin_register" => "register",
            _ => return None,
        };
        let full_name = (role == "journal").then_some(&publication.name);
        let spellings = distinct(name, publication.variations.iter().chain(full_name));
        Some(format!("{role}\t{name}\t{spellings}").trim_end().to_owned())
    };
    publications.iter().filter_map(|(name, all)| row(name.trim(), all.first()?)).collect()
}

/// One court for each abbreviation. A division shares its parent's, and the parent is meant.
fn court_rows(mut courts: Vec<Court>) -> Vec<String> {
    courts.sort_by_key(|court| (court.parent.is_some(), court.id.len()));
    let mut rows = BTreeMap::new();
    for court in courts.iter().filter(|court| !court.citation_string.trim().is_empty()) {
        let row = format!("{}\t{}", court.citation_string.trim(), court.id);
        rows.entry(folded(&court.citation_string)).or_insert(row);
    }
    rows.into_values().collect()
}

fn abbreviations<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let words = names.flat_map(|name| name.split(' ')).filter_map(|word| word.strip_suffix('.'));
    let plain = words.filter(|word| word.len() > 1 && word.chars().all(char::is_alphabetic));
    let plain = plain.filter(|word| !WHOLE_WORDS.split(' ').any(|whole| whole == *word));
    plain.map(str::to_owned).collect::<BTreeSet<_>>().into_iter().collect()
}

/// The spellings that differ in more than the marks between their words, which matching ignores.
fn distinct<'a>(name: &'a str, spellings: impl Iterator<Item = &'a String>) -> String {
    let words = |name: &'a str| -> Vec<&str> {
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
    };
    let mut seen = BTreeSet::from([words(name)]);
    // A spelling that ends in "at" would swallow the word that marks a short form.
    let kept =
        spellings.filter(|spelling| !spelling.ends_with(" at") && seen.insert(words(spelling)));
    kept.map(|spelling| spelling.trim()).collect::<Vec<_>>().join("|")
}

fn folded(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let json = fs::read_to_string(path).with_context(|| path.display().to_string())?;
    serde_json::from_str(&json).with_context(|| path.display().to_string())
}

fn write(file: &str, columns: &str, rows: &[String]) -> Result<()> {
    let path = crate::in_workspace("crates/headnote-cite/tables").join(file);
    let header = format!("# Built by `cargo xtask citations tables`; see README.md. {columns}");
    fs::write(&path, format!("{header}\n{}\n", rows.join("\n")))?;
    println!("{file}: {} rows", rows.len());
    Ok(())
}
