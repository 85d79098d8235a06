//! One document as JSON.

use serde::Deserialize;
use serde_json::Value;

use crate::error::Fault;
use crate::{Case, Document};

#[derive(Deserialize)]
#[serde(expecting = "an object with \"id\" and \"text\"")]
struct Record {
    id: Option<Value>,
    text: Option<String>,
    sentences: Option<Vec<Sentence>>,
    name: Option<String>,
    citation: Option<String>,
    court: Option<String>,
    date: Option<String>,
}

#[derive(Deserialize)]
struct Sentence {
    text: String,
    #[serde(default)]
    labels: Vec<String>,
}

pub(crate) fn document(json: &str, default_id: impl FnOnce() -> String) -> Result<Document, Fault> {
    let record: Record = serde_json::from_str(json).map_err(|error| {
        // The error counts lines within the record, which would mislead beside the file's line.
        Fault::Record(error.to_string().replace(" at line 1 column", " at column"))
    })?;
    let id = match record.id {
        Some(Value::String(id)) => id,
        Some(other) => other.to_string(),
        None => default_id(),
    };
    let document = match (record.sentences, record.text) {
        (Some(given), _) => {
            Document::from_sentences(id, given.into_iter().map(|s| (s.text, s.labels)))
        }
        (None, Some(text)) => Document::new(id, text),
        (None, None) => return Err(Fault::Record("it has no \"text\" or \"sentences\"".into())),
    };
    let Record { name, citation, court, date, .. } = record;
    Ok(Document { case: Case { name, citation, court, date }, ..document })
}
