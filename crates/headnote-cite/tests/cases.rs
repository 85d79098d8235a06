//! Runs `fixtures/cases/citations.jsonl`, whose texts are invented.

use headnote_cite::Extractor;
use serde_json::Value;

/// A case that leaves one of these out expects it to be unset.
const UNSET_BY_DEFAULT: [&str; 4] = ["section_end", "note", "appendix", "parallel_to"];

/// Each expected citation needs, in order, one that covers its text and agrees on its fields.
fn fault(text: &str, expected: &[Value]) -> Option<String> {
    let found = Extractor::new().extract(text);
    let (mut cursor, mut matched) = (0, Vec::<usize>::new());
    for want in expected {
        let wanted_text = want["text"].as_str().unwrap();
        let start = cursor + text[cursor..].find(wanted_text).unwrap();
        cursor = start + wanted_text.len();
        let covers = |&i: &usize| found[i].span().start <= start && cursor <= found[i].span().end;
        let Some(at) = (matched.last().map_or(0, |last| last + 1)..found.len()).find(covers) else {
            return Some(format!("missed {wanted_text:?}"));
        };
        matched.push(at);
        let got = serde_json::to_value(&found[at]).unwrap();
        let fields = want.as_object().unwrap().keys().map(String::as_str);
        for field in fields.chain(UNSET_BY_DEFAULT).filter(|&field| field != "text") {
            let value = match (field, want[field].as_u64()) {
                ("antecedent" | "parallel_to", Some(i)) => matched[i as usize].into(),
                _ => want[field].clone(),
            };
            if got[field] != value {
                return Some(format!("{field} should be {value} in {got}"));
            }
        }
    }
    let mut extra = found.iter().enumerate().filter(|(i, _)| !matched.contains(i));
    let (_, extra) = extra.find(|(_, citation)| citation.kind().as_str() != "record")?;
    Some(format!("also found {:?}", extra.text()))
}

#[test]
fn every_case_passes() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/cases/citations.jsonl");
    let mut faults = Vec::new();
    for line in std::fs::read_to_string(path).unwrap().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let fault = fault(case["text"].as_str().unwrap(), case["expected"].as_array().unwrap());
        faults.extend(fault.map(|fault| format!("{}: {fault}", case["fault"])));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
