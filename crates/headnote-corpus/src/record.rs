//! A record of ours, of the Caselaw Access Project or of CourtListener, as documents.

use serde::Deserialize;
use serde_json::Value;

use crate::error::Fault;
use crate::pending::html_text;
use crate::{Case, Document, OpinionType, pages};

/// The fields of every kind of record. Those whose type varies between publishers are values.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object with \"id\" and \"text\"")]
pub(crate) struct Record {
    id: Value,
    text: Option<String>,
    sentences: Option<Vec<Sentence>>,
    name: Value,
    citation: Value,
    court: Value,
    date: Value,
    opinion_type: Value,
    r#type: Value,

    casebody: Value,
    name_abbreviation: Value,
    citations: Value,
    decision_date: Value,

    html_with_citations: Option<String>,
    xml_harvard: Option<String>,
    html_columbia: Option<String>,
    html_lawbox: Option<String>,
    html_anon_2020: Option<String>,
    html: Option<String>,
    plain_text: Option<String>,
    case_name: Value,
    date_filed: Value,

    /// A page of either publisher's API.
    results: Option<Vec<Record>>,
}

#[derive(Deserialize)]
struct Sentence {
    text: String,
    #[serde(default)]
    labels: Option<Vec<String>>,
}

/// Where a column of a table goes in a record.
#[derive(Clone, Copy)]
pub(crate) enum Column {
    Text(fn(&mut Record) -> &mut Option<String>),
    Fact(fn(&mut Record) -> &mut Value),
}

impl Column {
    pub fn named(name: &str) -> Option<Column> {
        Some(match name {
            "text" => Column::Text(|record| &mut record.text),
            "html_with_citations" => Column::Text(|record| &mut record.html_with_citations),
            "xml_harvard" => Column::Text(|record| &mut record.xml_harvard),
            "html_columbia" => Column::Text(|record| &mut record.html_columbia),
            "html_lawbox" => Column::Text(|record| &mut record.html_lawbox),
            "html_anon_2020" => Column::Text(|record| &mut record.html_anon_2020),
            "html" => Column::Text(|record| &mut record.html),
            "plain_text" => Column::Text(|record| &mut record.plain_text),
            "id" => Column::Fact(|record| &mut record.id),
            "name" => Column::Fact(|record| &mut record.name),
            "case_name" => Column::Fact(|record| &mut record.case_name),
            "citation" => Column::Fact(|record| &mut record.citation),
            "court" => Column::Fact(|record| &mut record.court),
            "date" => Column::Fact(|record| &mut record.date),
            "date_filed" => Column::Fact(|record| &mut record.date_filed),
            "opinion_type" => Column::Fact(|record| &mut record.opinion_type),
            "type" => Column::Fact(|record| &mut record.r#type),
            _ => return None,
        })
    }

    pub fn fill(self, record: &mut Record, cell: &str) {
        match self {
            Column::Text(field) => *field(record) = Some(cell.to_owned()),
            Column::Fact(field) => *field(record) = cell.trim().into(),
        }
    }
}

impl Record {
    /// Parses a record that starts on `line` of its file.
    pub fn from_json(json: &str, line: usize) -> Result<Record, Fault> {
        let json = json.trim_ascii_end();
        if !json.trim_ascii_start().starts_with('{') {
            let start: String = json.chars().take(20).collect();
            return Err(Fault::Record(format!("expected a JSON object, and found {start:?}")));
        }
        serde_json::from_str(json).map_err(|error| {
            // The error counts lines within the record.
            let place = match error.line() {
                0 | 1 => " at column".to_owned(),
                within => format!(" at line {} column", line + within - 1),
            };
            let own_place = format!(" at line {} column", error.line());
            Fault::Record(error.to_string().replace(&own_place, &place))
        })
    }

    /// Its opinions. `place` stands in for a missing id.
    pub fn documents(mut self, place: &str) -> Vec<Result<Document, Fault>> {
        if self.text.is_none()
            && self.sentences.is_none()
            && let Some(results) = self.results.take()
        {
            let each = |(record, n): (Record, usize)| record.documents(&format!("{place}#{n}"));
            return results.into_iter().zip(1..).flat_map(each).collect();
        }
        let id = match self.id.take() {
            id @ (Value::Array(_) | Value::Object(_)) => id.to_string(),
            id => fact([&id]).unwrap_or_else(|| place.to_owned()),
        };
        let case = self.case();
        if !self.casebody.is_null() {
            return opinions(self.casebody, &id, &case);
        }
        let document = match self.sentences.take() {
            Some(given) => {
                let given = given.into_iter().map(|s| (s.text, s.labels.unwrap_or_default()));
                Ok(Document::from_sentences(id, given))
            }
            None => self.into_text(&id).map(|text| Document::new(id, text)),
        };
        vec![document.map(|document| Document { case, ..document })]
    }

    fn case(&self) -> Case {
        let citations = self.citations.as_array().map_or(&[][..], Vec::as_slice);
        let official = citations.iter().find(|citation| citation["type"] == "official");
        let cited = official.or(citations.first()).map_or(&Value::Null, |found| &found["cite"]);
        Case {
            name: fact([&self.name_abbreviation, &self.name, &self.case_name]),
            citation: fact([&self.citation, &self.citation[0], cited]),
            court: fact([&self.court, &self.court["name"], &self.court["name_abbreviation"]]),
            date: fact([&self.date, &self.decision_date, &self.date_filed]),
            opinion_type: opinion_type(&self.opinion_type).or_else(|| opinion_type(&self.r#type)),
        }
    }

    /// Our `text`, or else the first with any words, in CourtListener's order of preference.
    fn into_text(self, id: &str) -> Result<String, Fault> {
        if let Some(text) = self.text {
            return Ok(text);
        }
        let marked_up = [
            self.html_with_citations,
            self.xml_harvard,
            self.html_columbia,
            self.html_lawbox,
            self.html_anon_2020,
            self.html,
        ];
        if self.plain_text.is_none() && marked_up.iter().all(Option::is_none) {
            let fields = "\"text\", \"sentences\", \"casebody\" or \"plain_text\"";
            return Err(Fault::Record(format!("it has no {fields}")));
        }
        let texts = marked_up.iter().flatten().filter(|html| !html.is_empty());
        let mut texts = (texts.map(|html| html_text(html)))
            .chain(self.plain_text.into_iter().map(|text| Ok(pages::unpaged(text))));
        texts
            .find(|text| !text.as_ref().is_ok_and(|text| text.trim().is_empty()))
            .unwrap_or_else(|| Err(no_text(id)))
    }
}

/// The opinions of a Caselaw Access Project case. Those after the first are `id#2` and so on.
fn opinions(mut body: Value, id: &str, case: &Case) -> Vec<Result<Document, Fault>> {
    if let Some(data) = body.get_mut("data") {
        body = data.take();
    }
    let document = |id, text, opinion_type| Document {
        case: Case { opinion_type, ..case.clone() },
        ..Document::new(id, text)
    };
    if let Value::String(html) = &body {
        let combined = |text| document(id.to_owned(), text, Some(OpinionType::Combined));
        return vec![html_text(html).map(combined)];
    }
    let opinions = body.get_mut("opinions").and_then(Value::as_array_mut);
    let Some(opinions) = opinions.filter(|opinions| !opinions.is_empty()) else {
        return vec![Err(Fault::Content(format!("case {id} has no opinions")))];
    };
    let each = |(opinion, number): (&mut Value, usize)| {
        let id = if number == 1 { id.to_owned() } else { format!("{id}#{number}") };
        match opinion.get_mut("text").map(Value::take) {
            Some(Value::String(text)) => Ok(document(id, text, opinion_type(&opinion["type"]))),
            _ => Err(no_text(&id)),
        }
    };
    opinions.iter_mut().zip(1..).map(each).collect()
}

fn no_text(id: &str) -> Fault {
    Fault::Content(format!("opinion {id} has no text"))
}

fn opinion_type(label: &Value) -> Option<OpinionType> {
    label.as_str().and_then(OpinionType::from_label)
}

/// The first of `values` that is a number or a string with something in it.
fn fact<const N: usize>(values: [&Value; N]) -> Option<String> {
    values.into_iter().find_map(|value| match value {
        Value::String(text) if !text.is_empty() => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    })
}
