//! Ranking, collapsing and training, on the invented opinions.

use headnote::interpret::{Error, Example, Hit, Interpreter, Query, Ranker, Trainer, Value};
use headnote::learn::ndarray::{Array1, array};
use headnote::learn::{Classifier, Id3, Learner, LinearSvm, NaiveBayes, Row, ScoreKind};
use headnote::{Corpus, Document, Opinion};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const OPINIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/opinions");

fn query() -> Query {
    let query = Query::new("vehicle", "A person may not operate a vehicle within a refuge.");
    query.unwrap().cited_as("16 U.S.C. § 9901(a)").unwrap()
}

fn every_hit(interpreter: Interpreter) -> Vec<Hit> {
    interpreter
        .keep_repeats(true)
        .rank(&query(), Corpus::open(OPINIONS).unwrap())
        .unwrap()
        .into_iter()
        .collect()
}

fn scores(hits: &[Hit]) -> Vec<(String, usize, f64)> {
    hits.iter().map(|hit| (hit.document().to_owned(), hit.span().start, hit.score())).collect()
}

#[test]
fn the_definition_leads_and_the_bare_provision_trails() {
    let ranking = Interpreter::new().rank(&query(), Corpus::open(OPINIONS).unwrap()).unwrap();
    assert_eq!((ranking.documents(), ranking.sentences()), (12, 128));
    let definition =
        ranking[..5].iter().find(|hit| hit.text().contains("propelled by a motor")).unwrap();
    assert_eq!((definition.value(), definition.also_in().len()), (Value::High, 3));
    assert!(
        definition.paragraph().contains(definition.text()) && definition.reasons()[0].effect > 0.0
    );
    let provision = ranking
        .iter()
        .position(|hit| hit.text().contains("may not operate a vehicle within a refuge"));
    assert!(provision.unwrap() > ranking.len() / 2);
    assert_eq!(ranking.iter().map(|hit| 1 + hit.repeats().len()).sum::<usize>(), 128);
}

#[test]
fn neither_threads_nor_other_documents_change_a_score() {
    let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let hits = on(1).install(|| every_hit(Interpreter::new()));
    assert_eq!(scores(&hits), scores(&on(3).install(|| every_hit(Interpreter::new()))));
    let alone =
        Interpreter::new().rank(&query(), Corpus::open(hits[0].document()).unwrap()).unwrap();
    assert_eq!(alone[0].score(), hits[0].score());
}

fn distinct(first: &str, second: &str) -> usize {
    let documents = vec![Document::new("first", first), Document::new("second", second)];
    Interpreter::new().rank(&query(), documents).unwrap().len()
}

#[test]
fn only_sentences_that_say_the_same_collapse() {
    let held = "A canoe that has no motor is a vehicle within the meaning of the Act.";
    assert_eq!(
        distinct(held, "A canoe that has no mo-\ntor is a VEHICLE within the meaning of the Act."),
        1
    );
    assert_eq!(
        distinct(
            held,
            &format!("As Ibarra explained, “{held}” 912 F.3d 101, 104 (9th Cir. 2019).")
        ),
        1
    );
    assert_eq!(distinct(held, &held.replace("canoe", "sled")), 2);
    assert_eq!(distinct(held, &held.replace("is a", "is not a")), 2);
    assert_eq!(
        distinct(
            "A vehicle must weigh at least 500 pounds under the rule.",
            "A vehicle must weigh at least 900 pounds under the rule."
        ),
        2
    );
}

#[test]
fn a_faulty_query_names_its_fault() {
    assert!(matches!(Query::new(" ", "A vehicle."), Err(Error::Term(_))));
    assert!(matches!(Query::new("vehicle", "\n"), Err(Error::EmptyProvision)));
    assert!(query().cited_as("the refuge law").unwrap_err().to_string().contains("the refuge law"));
    assert!(!Query::new("vessel", "No vehicle may enter.").unwrap().is_in_provision());
}

/// Labels that turn the usual order upside down: the shorter a sentence, the better.
fn contrary_examples() -> Vec<Example> {
    let label = |document: Result<Document, _>| {
        let (query, document) = (query(), document.unwrap());
        let value = |length: usize| Value::ALL[3 - (length / 50).min(3)];
        query
            .passages(&Opinion::new(&document))
            .map(|p| Example::new(&p, value(p.text().len())))
            .collect::<Vec<_>>()
    };
    Corpus::open(OPINIONS).unwrap().flat_map(label).collect()
}

#[test]
fn any_learner_learns_the_users_labels_and_saves() {
    let (examples, folder) = (contrary_examples(), tempfile::tempdir().unwrap());
    let path = folder.path().join("ranker.model");
    let learners: [&dyn Learner; 4] =
        [&Id3::new(), &NaiveBayes::multinomial(), &LinearSvm::new(), &Trainer::default_learner()];
    for learner in learners {
        let ranker = Trainer::new(&examples).fit(learner).unwrap();
        ranker.save(&path).unwrap();
        let hits = every_hit(Interpreter::with_ranker(ranker));
        assert!(hits[0].text().len() < 60 && hits[127].text().len() > 120, "{}", learner.name());
        assert_eq!(
            scores(&hits),
            scores(&every_hit(Interpreter::with_ranker(Ranker::load(&path).unwrap())))
        );
    }
    assert!(matches!(Trainer::new(&examples[..1]).fit(&Id3::new()), Err(Error::TooFewLabels)));
    assert!(matches!(Trainer::new([]).fit(&Id3::new()), Err(Error::TooFewLabels)));
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Undecided;

impl Classifier for Undecided {
    fn n_classes(&self) -> usize {
        4
    }

    fn n_features(&self) -> usize {
        0
    }

    fn score_kind(&self) -> ScoreKind {
        ScoreKind::Probability
    }

    fn score_row(&self, _: Row<'_>) -> Array1<f64> {
        array![0.25, 0.25, 0.25, 0.25]
    }
}

#[test]
fn an_outside_model_saves_as_its_own_type() {
    let (examples, folder) = (contrary_examples(), tempfile::tempdir().unwrap());
    let path = folder.path().join("ranker.model");
    let ranker = Trainer::new(&examples).fit_with(|_| Ok(Undecided)).unwrap();
    ranker.save(&path).unwrap();
    assert_eq!(
        Ranker::<Undecided>::load_as(&path).unwrap().judge(&examples[0]),
        ranker.judge(&examples[0])
    );
    let boxed = Trainer::new(&examples)
        .fit_with(|_| Ok(Box::new(Undecided) as Box<dyn Classifier>))
        .unwrap();
    assert!(boxed.save(&path).unwrap_err().to_string().contains("cannot be saved"));
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_gives_hits_that_point_into_it(
        text in "(vehicle|[V]ehicle\\[s\\]|is not a | |\\. |\n|“|”|'|\\(|\\)|:|16 U.S.C. § 9901|Id\\. |A v\\. B, 9 F\\.3d 1|\\[2\\]|\\PC){0,40}",
    ) {
        for hit in Interpreter::new().rank(&query(), vec![Document::new("any", &text)]).unwrap() {
            prop_assert_eq!(&text[hit.span()], hit.text());
            prop_assert_eq!(hit.pieces().map(|(piece, _)| piece).collect::<String>(), hit.text());
            prop_assert_eq!([hit.context().0, hit.text(), hit.context().1].concat(), hit.paragraph());
            prop_assert!((0.0..=3.0).contains(&hit.score()) && !hit.mentions().is_empty());
        }
    }
}

#[test]
fn a_ranker_of_format_1_still_opens() {
    let ranker = Ranker::load(format!("{OPINIONS}/../models/ranker-1.model")).unwrap();
    let opinion = Corpus::open(format!("{OPINIONS}/united-states-v-yarrow.txt")).unwrap();
    let ranking = Interpreter::with_ranker(ranker).rank(&query(), opinion).unwrap();
    let cart = ranking[..3].iter().find(|hit| hit.text().starts_with("A horse-drawn cart"));
    assert_eq!(cart.unwrap().value(), Value::High);
}
