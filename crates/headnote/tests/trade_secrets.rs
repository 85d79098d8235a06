//! The embedded model and the finder, on invented texts.

use headnote::factors::{Finder, Markup, TradeSecrets};
use headnote::{Corpus, Document, Opinion};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures");

fn factors(document: &Document) -> Vec<&str> {
    TradeSecrets::embedded().assign(&Opinion::new(document)).iter().map(|f| f.name()).collect()
}

fn documents(folder: &str) -> impl Iterator<Item = Document> {
    Corpus::open(format!("{FIXTURES}/{folder}")).unwrap().map(Result::unwrap)
}

#[test]
fn a_summary_gets_its_factors_without_naming_the_subject() {
    let facts = "Orla makes a glaze. She kept the recipe in a locked safe and limited access to it. \
        Dov signed an agreement not to compete with her for two years. \
        His product is virtually identical to hers.";
    assert_eq!(factors(&Document::new("orla", facts)), ["F6", "F13", "F18"]);
}

#[test]
fn a_negated_fact_is_the_opposite_factor() {
    let facts = "The plaintiff took no precautions to protect the formula.";
    assert_eq!(factors(&Document::new("orla", facts)), ["F19"]);
}

#[test]
fn a_denied_fact_is_no_factor() {
    for (factor, stated) in [
        ("F18", "An expert compared the two programs and found that they were# identical."),
        ("F21", "Dov was# aware that the formula was confidential."),
        ("F16", "The device could# be reverse engineered."),
        ("F20", "The process was# generally known in the industry."),
    ] {
        let finds = |word| {
            let text = format!(
                "Orla sued Dov for taking her trade secrets. {}",
                stated.replace('#', word)
            );
            factors(&Document::new("orla", text)).contains(&factor)
        };
        assert_eq!([finds(""), finds(" not")], [true, false], "{stated}");
    }
}

#[test]
fn what_could_be_done_was_not_done() {
    let problem = std::fs::read_to_string(format!("{FIXTURES}/trade-secrets/problem.txt")).unwrap();
    assert_eq!(factors(&Document::new("glaze", problem)), ["F1", "F6", "F15", "F16", "F21"]);
}

/// The score of F2 in a text long enough to be an opinion, or zero.
fn bribery(stage: &str, passage: &str) -> f64 {
    let secrecy = "Plaintiff keeps its trade secrets in a vault, and limits access to them. ";
    let filler = format!("{secrecy}The plant closed in May. The parties are in Ohio. ").repeat(25);
    let document = Document::new("long", format!("{stage} {filler}{passage} {filler}"));
    let found = TradeSecrets::embedded().assign(&Opinion::new(&document));
    found.iter().find(|finding| finding.name() == "F2").map_or(0.0, |finding| finding.score())
}

#[test]
fn an_allegation_counts_for_more_on_the_pleadings() {
    let charge = "Plaintiff alleges that Defendant offered its engineer a large bonus to bring the designs. \
        It alleges that Defendant doubled his salary to induce him to bring the formula.";
    let [pleaded, tried] = ["a motion to dismiss", "a motion for summary judgment"]
        .map(|motion| bribery(&format!("Before the court is {motion}."), charge));
    assert!(pleaded > tried, "{pleaded} {tried}");
}

#[test]
fn a_repeated_sentence_adds_nothing() {
    let fact =
        "Defendant offered the engineer a large bonus to bring the designs. It rained. It snowed. ";
    let [twice, often] = [2, 8].map(|times| bribery("We affirm.", &fact.repeat(times)));
    assert!(twice > 0.5 && (often - twice).abs() < 1e-6, "{twice} {often}");
}

#[test]
fn opinions_on_other_subjects_get_no_factor() {
    for document in documents("opinions").chain([Document::new("empty", "")]) {
        assert_eq!(factors(&document), [""; 0], "{}", document.id);
    }
}

#[test]
fn a_long_text_keeps_its_evidence() {
    let fact = "Every employee signed a nondisclosure agreement promising to keep the formula confidential.";
    let text = format!("{fact} The plant closed in May. The trial took a week. ").repeat(30);
    let document = Document::new("long", text);
    let found = TradeSecrets::embedded().assign(&Opinion::new(&document));
    assert!(found.iter().any(|finding| finding.name() == "F4"));
    assert!(found.iter().flat_map(|f| f.evidence()).all(|e| document.text[e.span()] == *fact));
}

#[test]
fn the_finder_ranks_by_shared_words_and_leaves_out_the_rest() {
    let finder = Finder::new()
        .passage("F6", "The drawings were locked in a vault.")
        .passage("f6", "Guards locked the gates.");
    let document = Document::new("new", "The gates were red. It rained. A guard locked the vault.");
    let ranked = finder.rank(&Opinion::new(&document), 5);
    let order: Vec<_> = ranked[0].1.iter().map(|passage| passage.sentence()).collect();
    assert_eq!((ranked.len(), order), (1, vec![2, 0]));
}

#[test]
fn the_finder_is_a_fair_baseline() {
    let cases: Vec<_> = documents("marked-up").map(|d| Markup::new().read(d).unwrap()).collect();
    let f1 = Finder::evaluate(&cases).unwrap().mean(|factor| factor.sentences.f1());
    assert!((0.3..0.95).contains(&f1), "{f1}");
}
