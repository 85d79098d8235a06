//! Sentences and paragraphs, on the invented cases and on any string.

use headnote_text::{Splitter, paragraphs, sentences};

fn split(text: &str) -> Vec<&str> {
    sentences(text).map(|sentence| sentence.text()).collect()
}

#[test]
fn every_case_is_split_as_expected() {
    let mut faults = Vec::new();
    for line in include_str!("../../../fixtures/cases/sentences.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let found = split(case["text"].as_str().unwrap());
        if case["expected"] != serde_json::json!(found) {
            faults.push(format!("{}: {found:?}", case["fault"]));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn line_endings_and_spacing_change_no_boundary() {
    let wrapped = include_str!("../../../fixtures/opinions/united-states-v-ibarra.txt");
    let words = |text: &str| -> Vec<usize> {
        split(text).iter().map(|s| s.split_whitespace().count()).collect()
    };
    for ending in ["\r\n", "\r", "\n\n", " \n"] {
        assert_eq!(words(&wrapped.replace('\n', ending)), words(wrapped), "{ending:?}");
    }
}

#[test]
fn a_wrap_does_not_end_a_paragraph() {
    let first = "The tenant kept the keys for three more months after leaving.\n\
                 The landlord never asked for them, although the lease gave her\n\
                 the right to do so.";
    for gap in ["\n", "\n\n", "\n    "] {
        let text = format!("{first}{gap}We affirm.");
        let found: Vec<_> = paragraphs(&text).map(|span| &text[span]).collect();
        assert_eq!(found, [first, "We affirm."]);
    }
}

#[test]
fn an_added_abbreviation_ends_a_sentence_only_before_an_opener() {
    let text = "The file went to Ombuds. Carver. It came from the Ombuds. The clerk lost it.";
    let splitter = Splitter::new().abbreviations(["Ombuds."]);
    let found: Vec<_> = splitter.sentences(text).map(|sentence| sentence.text()).collect();
    assert_eq!(
        found,
        ["The file went to Ombuds. Carver.", "It came from the Ombuds.", "The clerk lost it."]
    );
    assert_eq!(split(text).len(), 4);
}
