//! Sentences labelled for a term: the law students' and the model-labelled ones.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use headnote::Document;
use headnote::interpret::{Query, Value};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::in_workspace;
use crate::statutory::Archive;

pub type Opinions = BTreeMap<String, Document>;

pub struct LabelledTerm {
    pub name: String,
    pub query: Query,
    pub uncited: Query,
    /// By opinion.
    pub sentences: BTreeMap<String, Vec<(Range<usize>, Value)>>,
}

/// A span of one of the set's opinions, with a label.
pub type Offsets<T> = (String, usize, usize, T);

/// Every opinion of the statutory set, by id.
pub fn opinions(data: &Path) -> Result<Opinions> {
    let mut all = Opinions::new();
    for archive in Archive::all(data)? {
        all.extend(
            archive.opinions()?.into_iter().map(|(id, o)| (id.clone(), Document::new(id, o.text))),
        );
    }
    Ok(all)
}

pub fn excerpt<'a>(opinions: &'a Opinions, id: &str, span: Range<usize>) -> Result<&'a str> {
    let text = opinions.get(id).and_then(|opinion| opinion.text.get(span.clone()));
    text.with_context(|| format!("the statutory set has no bytes {span:?} of opinion {id}"))
}

pub fn json_lines<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
    Ok(text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

impl LabelledTerm {
    fn new(term: &str, provision: &str, citation: Option<&str>) -> Result<Self> {
        let uncited = Query::new(term, provision)?;
        let query =
            citation.map_or(Ok(uncited.clone()), |citation| uncited.clone().cited_as(citation))?;
        Ok(LabelledTerm { name: term.to_owned(), query, uncited, sentences: BTreeMap::new() })
    }

    fn add(&mut self, (opinion, start, end, value): Offsets<Value>) {
        self.sentences.entry(opinion).or_default().push((start..end, value));
    }
}

#[derive(Deserialize)]
pub struct Sentence {
    opinion_id: String,
    paragraph_id: String,
    text: String,
    pub label: String,
}

/// The public set's terms, with each sentence placed in its opinion.
pub fn by_students(data: &Path, opinions: &Opinions) -> Result<Vec<LabelledTerm>> {
    #[derive(Deserialize)]
    struct Listed {
        slug: String,
        term: String,
        citation: String,
        provision: String,
    }
    #[derive(Deserialize)]
    struct Paragraph {
        text: String,
    }
    let path = data.join("statutory/provisions.json");
    let listed: Vec<Listed> =
        serde_json::from_slice(&fs::read(&path).with_context(|| path.display().to_string())?)?;
    let mut terms = Vec::new();
    for archive in Archive::all(data)? {
        let listed = listed.iter().find(|listed| listed.slug == archive.slug);
        let listed =
            listed.with_context(|| format!("no provision is listed for {}", archive.slug))?;
        let mut term = LabelledTerm::new(&listed.term, &listed.provision, Some(&listed.citation))?;
        let paragraphs = archive.table::<Paragraph>("paragraph")?;
        for sentence in archive.table::<Sentence>("sentence")?.into_values() {
            let text = &opinions[&sentence.opinion_id].text;
            let from = text.find(&paragraphs[&sentence.paragraph_id].text).unwrap_or(0);
            if let Some(start) = text[from..].find(&sentence.text).map(|at| from + at) {
                term.add((
                    sentence.opinion_id,
                    start,
                    start + sentence.text.len(),
                    sentence.label.parse()?,
                ));
            }
        }
        terms.push(term);
    }
    Ok(terms)
}

/// Further terms that the same opinions use.
pub fn by_model(opinions: &Opinions) -> Result<Vec<LabelledTerm>> {
    #[derive(Deserialize)]
    struct Record {
        term: String,
        citation: Option<String>,
        provision: (String, usize, usize),
        labels: Vec<Offsets<Value>>,
    }
    let read = |Record { term, citation, provision: (id, start, end), labels }| {
        let mut term =
            LabelledTerm::new(&term, excerpt(opinions, &id, start..end)?, citation.as_deref())?;
        labels.into_iter().for_each(|label| term.add(label));
        Ok(term)
    };
    json_lines(&in_workspace("crates/xtask/labels/terms.jsonl"))?.into_iter().map(read).collect()
}
