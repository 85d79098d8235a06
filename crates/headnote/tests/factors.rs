//! Learning and assigning factors. All sentences are invented and model-written.

use headnote::factors::{
    Builder, Case, Error, Evaluation, Explanation, FeatureGroup, Indexer, Markup, Method, Rule,
    Synonyms, thesaurus_chart,
};
use headnote::learn::{Classifier, LinearSvm, SvmModel};
use headnote::{Corpus, Document, Opinion};
use once_cell::sync::Lazy;

static SUMMARIES: Lazy<Vec<Case>> = Lazy::new(|| {
    let corpus =
        Corpus::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/marked-up")).unwrap();
    corpus
        .map_parallel(|document| Markup::new().read(document).unwrap())
        .map(Result::unwrap)
        .collect()
});

fn case(text: &str) -> Case {
    Markup::new().read(Document::new(text, text)).unwrap()
}

/// One case for each sentence.
fn cases(marked: &[&str], unmarked: &[&str]) -> Vec<Case> {
    let marked = marked.iter().map(|text| case(&format!("[f1 {text} f1]")));
    marked.chain(unmarked.iter().copied().map(case)).collect()
}

fn evidence<M: Classifier>(indexer: &Indexer<M>, text: &str) -> Vec<String> {
    let document = Document::new("new", text);
    let findings = indexer.assign(&Opinion::new(&document));
    findings
        .iter()
        .flat_map(|f| f.evidence().iter().map(|e| format!("{}: {}", f.name(), e.text())))
        .collect()
}

fn applies(indexer: &Indexer, text: &str) -> bool {
    !evidence(indexer, text).is_empty()
}

/// The conditions of each rule that assigns the factor.
fn rules(indexer: &Indexer) -> Vec<String> {
    let (_, Explanation::Rules(rules)) = indexer.explain(0).remove(0) else { panic!("not a tree") };
    rules.iter().filter(|rule| rule.applies).map(|rule| rule.conditions.join(" and ")).collect()
}

/// A tree that sees content words and `groups`.
fn tree_with(groups: &[FeatureGroup]) -> Builder {
    let others = FeatureGroup::ALL.iter().copied().filter(|group| !groups.contains(group));
    others.fold(
        Indexer::builder().learner(Method::Id3).synonyms(Default::default(), Synonyms::Off),
        Builder::without,
    )
}

#[test]
fn a_tree_joins_two_words_where_neither_is_enough() {
    let unmarked = ["The glazes were ordinary.", "The lock was rare.", "A rare guard stood there."];
    let indexer = Builder::paper().fit(&cases(&["The glaze was rare."], &unmarked)).unwrap();
    assert_eq!(rules(&indexer), [r#""glaze" and "rare""#]);
}

#[test]
fn one_synonym_split_replaces_two_word_splits_and_covers_an_unseen_synonym() {
    let cases = cases(
        &["She broke the pledge.", "She broke the vow."],
        &["She broke the vase.", "She broke the oar."],
    );
    let plain = Builder::paper().fit(&cases).unwrap();
    assert_eq!(rules(&plain), [r#""pledge""#, r#""vow""#]);
    assert!(!applies(&plain, "She broke the oath."));

    let sets = "pledge, vow, oath, word of honor".parse().unwrap();
    let indexer = Builder::paper().synonyms(sets, Synonyms::Splits).fit(&cases).unwrap();
    assert_eq!(rules(&indexer), ["any of (pledge, vow, oath, word of honor)"]);
    assert!(
        applies(&indexer, "She broke the oath.")
            && applies(&indexer, "She broke her word of honor.")
    );
    assert!(!applies(&indexer, "She broke the window."));
}

#[test]
fn expansion_links_two_words_through_a_third() {
    let cases = cases(
        &["The plan was covert.", "The plan was private."],
        &["The plan was old.", "The plan was long."],
    );
    let fit = |mode| {
        Builder::paper()
            .synonyms("covert, secret\nprivate, secret".parse().unwrap(), mode)
            .fit(&cases)
            .unwrap()
    };
    assert_eq!(rules(&fit(Synonyms::Expand)), [r#""secret""#]);
    assert_eq!(rules(&fit(Synonyms::Splits)).len(), 2);
}

#[test]
fn negation_separates_sentences_that_share_their_words() {
    let cases = cases(
        &["No other baker sold a loaf.", "No other baker sold a pie."],
        &["The other baker sold no loaf.", "The other baker sold no pie."],
    );
    let [unique, common] = ["No other baker sold a cake.", "The other baker sold no cake."];
    let words = tree_with(&[FeatureGroup::StopWords]).fit(&cases).unwrap();
    assert_eq!(applies(&words, unique), applies(&words, common));
    let indexer = tree_with(&[FeatureGroup::Negation]).fit(&cases).unwrap();
    assert!(applies(&indexer, unique) && !applies(&indexer, common));
    assert_eq!(rules(&indexer), ["negation(no other baker)"]);
}

#[test]
fn a_negated_verb_is_a_feature_however_it_is_written() {
    let cases = cases(
        &["Guests could not order the punch.", "Diners couldn't order the soup."],
        &["Guests could order the punch.", "Diners could order the soup."],
    );
    let indexer = tree_with(&[FeatureGroup::Negation]).fit(&cases).unwrap();
    assert_eq!(rules(&indexer), ["negation(could not order)"]);
}

#[test]
fn a_modifier_is_tied_to_its_noun() {
    let cases = cases(
        &["A rare glaze covered an old pot.", "An old jar had a rare glaze."],
        &["An old glaze covered a rare pot.", "A rare jar had an old glaze."],
    );
    let indexer = tree_with(&[FeatureGroup::Modifiers]).fit(&cases).unwrap();
    assert!(applies(&indexer, "The old bowl had a rare glaze."));
    assert!(!applies(&indexer, "The rare bowl had an old glaze."));
}

#[test]
fn roles_and_clauses_tell_who_did_what() {
    let cases = [
        case("Orla Finch sued Dov Marsh. [f1 Finch paid Marsh. f1] Marsh paid Finch."),
        case(
            "Defendant Quell Corp. is a rival of Tarn, the plaintiff. Quell paid Tarn. [f1 Tarn paid Quell. f1]",
        ),
    ];
    let indexer = tree_with(&[FeatureGroup::Roles, FeatureGroup::Clauses]).fit(&cases).unwrap();
    for opening in [
        "Ines Roke sued Bram Yarde.",
        "Roke v. Yarde\n\n",
        "Roke (\"Plaintiff\") met the defendant, Yarde.",
    ] {
        let found = evidence(
            &indexer,
            &format!("{opening} Yarde paid Roke.\n\nRoke paid Yarde.\n\nYarde was paid by Roke."),
        );
        assert_eq!(found, ["f1: Roke paid Yarde.", "f1: Yarde was paid by Roke."], "{opening}");
    }
}

#[test]
fn a_feature_of_one_case_is_dropped() {
    let cases =
        [case("[f1 He sold toffee. f1] [f1 She sold toffee. f1] He sold."), case("She sold.")];
    assert!(!rules(&tree_with(&[]).fit(&cases).unwrap()).concat().contains("toffee"));
    assert_eq!(rules(&tree_with(&[]).fewest_cases(1).fit(&cases).unwrap()), [r#""toffee""#]);
}

#[test]
fn an_item_is_read_with_the_lead_in_to_its_list() {
    let list = |id: &str, labels: Vec<String>| {
        let unmarked = [
            "The buyer must destroy:",
            "(a) drafts;",
            "(b) notes.",
            "The buyer may keep:",
            "(a) drafts;",
        ];
        let sentences =
            unmarked.map(|text| (text, vec![])).into_iter().chain([("(b) notes.", labels)]);
        Document::from_sentences(id, sentences)
    };
    let cases = ["a", "b"].map(|id| Case::new(list(id, vec!["keeps".into()])));
    let indexer = tree_with(&[FeatureGroup::Context]).fit(&cases).unwrap();
    let new = list("c", vec![]);
    let found: Vec<_> =
        indexer.assign(&Opinion::new(&new))[0].evidence().iter().map(|e| e.sentence()).collect();
    assert_eq!(found, [5]);
}

const NEW_CASE: &str = "Ines Roke sued Bram Yarde. Yarde knew that the formula was confidential. The appeal was dismissed.";

#[test]
fn every_method_finds_a_factor_and_survives_saving() {
    let folder = tempfile::tempdir().unwrap();
    let (path, document) = (folder.path().join("model"), Document::new("new", NEW_CASE));
    for (&method, mode) in Method::ALL.iter().zip(Synonyms::ALL.into_iter().rev().cycle()) {
        let builder = Indexer::builder()
            .learner(method)
            .synonyms(headnote::thesaurus::Thesaurus::legal(), mode);
        let indexer = builder.fit(&SUMMARIES).unwrap();
        let found = evidence(&indexer, NEW_CASE);
        assert!(
            found.contains(&"f21: Yarde knew that the formula was confidential.".to_owned()),
            "{method:?}: {found:?}"
        );
        indexer.save(&path).unwrap();
        let (loaded, opinion) = (Indexer::load(&path).unwrap(), Opinion::new(&document));
        assert_eq!(loaded.assign(&opinion), indexer.assign(&opinion));
        assert_eq!(loaded.explain(5), indexer.explain(5));
        assert!(evidence(&loaded, "").is_empty());
    }
}

#[test]
fn a_model_of_the_callers_own_type_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model");
    Indexer::builder()
        .fit_with(&SUMMARIES, |data| LinearSvm::new().fit(data))
        .unwrap()
        .save(&path)
        .unwrap();
    let loaded = Indexer::<SvmModel>::load_as(&path).unwrap();
    assert_eq!(evidence(&loaded, NEW_CASE), ["f21: Yarde knew that the formula was confidential."]);
}

#[test]
fn a_rule_counts_sentences_and_not_their_weights() {
    let indexer = Indexer::builder().learner(Method::Id3).fit(&SUMMARIES).unwrap();
    let (factor, Explanation::Rules(rules)) = indexer.explain(0).remove(0) else {
        panic!("not a tree")
    };
    let all = || SUMMARIES.iter().flat_map(Case::sentences);
    let sum = |count: fn(&Rule) -> usize| rules.iter().map(count).sum::<usize>();
    assert_eq!(sum(|rule| rule.sentences), all().count());
    assert_eq!(
        sum(|rule| rule.marked),
        all().filter(|(_, labels)| labels.iter().any(|l| l == factor)).count()
    );
}

#[test]
fn evaluation_never_tests_on_a_dispute_that_it_learned_from() {
    let text = |n: usize| {
        format!("[f1 It sold {0}. f1] It sold. [f1 He sold {0}. f1]", ["figs", "ink", "oars"][n])
    };
    let distinct: Vec<_> = (0..3).map(|n| case(&text(n))).collect();
    let recall = |builder: Builder, cases: &[Case]| {
        builder.evaluate(cases).unwrap().factors()[0].sentences.recall()
    };
    let marked_words = || tree_with(&[]).fewest_cases(1);
    let twins: Vec<_> = distinct.iter().chain(&distinct).cloned().collect();
    let apart: Vec<_> =
        twins.iter().cloned().zip(0..).map(|(case, n)| case.in_dispute(format!("{n}"))).collect();
    assert_eq!(recall(marked_words(), &twins), 0.0);
    assert!(recall(marked_words(), &apart) > 0.5);
    assert!(recall(Builder::paper(), &distinct) > 0.5, "the paper folds by sentence");
}

#[test]
fn another_method_is_scored_by_sentence_and_by_case() {
    let cases = ["[f1 It sold. f1] It sank.", "It fell. [f1 It rose. f1]", "It ran."].map(case);
    let first_sentences =
        |_: &[&Case], test: &[&Case]| Ok(vec![vec![("F1".to_owned(), 0)]; test.len()]);
    let evaluation = Evaluation::of(&cases, first_sentences).unwrap();
    let scores = &evaluation.factors()[0];
    assert_eq!((scores.sentences.precision(), scores.sentences.recall()), (1.0 / 3.0, 0.5));
    assert_eq!((scores.cases.precision(), scores.cases.recall()), (2.0 / 3.0, 1.0));
}

#[test]
fn a_factors_name_stays_text_in_the_chart() {
    let sentences = (0..10)
        .map(|n| if n % 2 == 0 { ("Locked.", vec!["<b>&".to_owned()]) } else { ("Red.", vec![]) });
    let cases = [Case::new(Document::from_sentences("a", sentences))];
    let chart = thesaurus_chart(&Builder::paper().evaluate_synonyms(&cases).unwrap());
    assert!(chart.contains("&lt;b&gt;&amp;, recall, splits: +0.0%") && !chart.contains("<b>"));
}

#[test]
fn cases_that_cannot_teach_are_refused() {
    assert!(matches!(Indexer::builder().fit(&[case("It sold.")]), Err(Error::NoMarks)));
    assert!(matches!(
        Indexer::builder().fit(&[case("[f1 It sold. f1]")]),
        Err(Error::AllMarked(_))
    ));
    assert!(matches!(
        Indexer::builder().evaluate(&[case("[f1 It sold. f1] It sank.")]),
        Err(Error::TooFewCases)
    ));
}
