//! What must hold on any data, checked on seeded random data.

use std::collections::HashMap;

use headnote_learn::ndarray::{Array2, Axis};
use headnote_learn::{
    Classifier, Dataset, Group, Id3, Learner, LinearSvm, MaxFeatures, Model, MostFrequent,
    NaiveBayes, Names, RandomForest, Ridge, Row, Rows, ScoreKind, Test,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const BINARY: &[f32] = &[0.0, 0.0, 0.0, 1.0];
const COUNTS: &[f32] = &[0.0, 0.0, 0.0, 0.0, 1.0, 2.0, 5.0];
const SIGNED: &[f32] = &[0.0, 0.0, -3.0, -1.0, -0.5, 0.5, 1.0, 2.0];
const DENSE: &[f32] = &[-2.0, -1.0, 1.0, 3.0];
const EXTREME: &[f32] = &[0.0, f32::MIN, f32::MAX, 1e-45, -1e-45, 3e-45, 1.0, 1.000_000_1];

fn datasets(kinds: &'static [&'static [f32]]) -> impl Strategy<Value = Dataset> {
    (select(kinds), 1..12_usize, 2..5_usize).prop_flat_map(|(values, width, n_classes)| {
        let example = (vec(select(values), width), 0..n_classes, select(&[1.0, 1.0, 0.3, 7.0][..]));
        vec(example, 1..80).prop_map(move |examples| {
            let rows = Rows::new(width, examples.iter().map(|e| (0..).zip(e.0.clone()))).unwrap();
            let data = Dataset::new(rows, examples.iter().map(|e| e.1)).unwrap();
            data.with_weights(examples.iter().map(|e| e.2)).unwrap()
        })
    })
}

fn models(data: &Dataset) -> Vec<Model> {
    let learners: [&dyn Learner; 8] = [
        &MostFrequent,
        &NaiveBayes::bernoulli(),
        &NaiveBayes::multinomial(),
        &NaiveBayes::complement(),
        &LinearSvm::new(),
        &Id3::new(),
        &RandomForest::new().trees(4),
        &RandomForest::extremely_randomised().trees(4).min_leaf(2),
    ];
    let data = data.with_groups([Group::new("ends", [0, data.n_features() as u32 - 1])]).unwrap();
    let fitted = learners.iter().filter_map(|learner| match learner.fit(&data) {
        Err(headnote_learn::Error::NegativeCount { .. }) => None,
        model => Some(model.unwrap().to_model().unwrap()),
    });
    fitted.collect()
}

fn passes(test: Test<'_>, row: Row<'_>) -> bool {
    match test {
        Test::Has(feature) => row.get(feature) > 0.0,
        Test::Above(feature, threshold) => row.get(feature) > threshold,
        Test::AnyOf(group) => group.features().iter().any(|&feature| row.get(feature) > 0.0),
    }
}

/// The entropy that `test` leaves among `members`, if it parts them, computed the slow way.
fn entropy_left(members: &[(Row<'_>, usize, f64)], test: Test<'_>) -> Option<f64> {
    let mut sides = Array2::<f64>::zeros((2, 5));
    for &(row, label, weight) in members {
        sides[(usize::from(passes(test, row)), label)] += weight;
    }
    let totals = sides.sum_axis(Axis(1));
    let cells = sides.indexed_iter().filter(|cell| *cell.1 > 0.0);
    let entropy = cells.map(|((side, _), weight)| weight * (totals[side] / weight).ln()).sum();
    totals.iter().all(|&total| total > 0.0).then_some(entropy)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn trees_fit_any_consistent_data(data in datasets(&[BINARY, COUNTS, SIGNED, DENSE, EXTREME])) {
        let mut seen = HashMap::new();
        let labels = data.examples().map(|e| *seen.entry(format!("{:?}", e.0)).or_insert(e.1));
        let data = data.with_labels(labels)?;
        let one = RandomForest::new().trees(1).bootstrap(false).max_features(MaxFeatures::Count(1));
        let learners: [&dyn Learner; 3] =
            [&Id3::new(), &one, &RandomForest::extremely_randomised().trees(1)];
        for learner in learners {
            prop_assert_eq!(learner.fit(&data)?.predict(data.rows())?, data.labels());
        }
    }

    #[test]
    fn every_id3_test_has_the_highest_gain(data in datasets(&[BINARY, COUNTS, SIGNED, DENSE])) {
        let group = Group::new("ends", [0, data.n_features() as u32 - 1]);
        let tree = Id3::new().fit(&data.with_groups([group.clone()])?)?;
        let mut rivals = vec![Test::AnyOf(&group)];
        for feature in 0..data.n_features() as u32 {
            rivals.extend([-3.0, -2.0, -1.0, -0.5, 0.0, 0.5, 1.0, 2.0].map(|t| Test::Above(feature, t)));
        }
        for rule in tree.rules() {
            let mut members: Vec<_> = data.examples().collect();
            for condition in &rule.conditions {
                let chosen = entropy_left(&members, condition.test).unwrap();
                let mut others = rivals.iter().filter_map(|&test| entropy_left(&members, test));
                prop_assert!(others.all(|other| chosen <= other + 1e-6));
                members.retain(|member| passes(condition.test, member.0) == condition.holds);
            }
            prop_assert!(members.iter().all(|member| tree.rule_for(member.0) == rule));
        }
    }

    #[test]
    fn threads_change_nothing(data in datasets(&[BINARY, SIGNED])) {
        let on = |n| rayon::ThreadPoolBuilder::new().num_threads(n).build().unwrap();
        prop_assert_eq!(on(1).install(|| models(&data)), on(3).install(|| models(&data)));
    }

    #[test]
    fn saved_models_score_the_same(data in datasets(&[BINARY, COUNTS, SIGNED, EXTREME])) {
        for model in models(&data) {
            let scores = model.scores(data.rows())?;
            prop_assert!(scores.iter().all(|score| score.is_finite()));
            if model.score_kind() == ScoreKind::Probability {
                prop_assert!(scores.sum_axis(Axis(1)).iter().all(|sum| (sum - 1.0).abs() < 1e-9));
            }
            let compact: Model = postcard::from_bytes(&postcard::to_stdvec(&model)?)?;
            prop_assert_eq!(&compact, &model);
            let json: Model = serde_json::from_str(&serde_json::to_string(&model)?)?;
            prop_assert_eq!(json.predict(data.rows())?, model.predict(data.rows())?);
        }
    }

    #[test]
    fn a_damaged_model_is_refused_or_still_works(
        data in datasets(&[COUNTS]),
        damage in vec(any::<(prop::sample::Index, u8)>(), 20),
    ) {
        for model in models(&data) {
            let bytes = postcard::to_stdvec(&model)?;
            for (at, byte) in &damage {
                let mut bytes = bytes.clone();
                let at = at.index(bytes.len());
                prop_assert!(postcard::from_bytes::<Model>(&bytes[..at]).is_err());
                bytes[at] = *byte;
                let Ok(loaded) = postcard::from_bytes::<Model>(&bytes) else { continue };
                for row in data.rows().iter() {
                    prop_assert!(loaded.score_row(row).iter().all(|score| score.is_finite()));
                    prop_assert!(loaded.predict_row(row) < loaded.n_classes());
                }
                match &loaded {
                    Model::Tree(tree) => prop_assert!(!tree.to_rules(&Names::default()).is_empty()),
                    Model::Forest(forest) => prop_assert!(forest.importances().sum() < 1.1),
                    _ => {}
                }
            }
        }
    }

    #[test]
    fn a_row_of_no_weight_is_as_good_as_absent(data in datasets(&[BINARY]), n in 1..80_usize) {
        let kept: Vec<usize> = (0..n.min(data.len())).collect();
        let weights = data.weights().iter().enumerate().map(|(row, &w)| if row < n { w } else { 0.0 });
        let pairs = models(&data.with_weights(weights)?).into_iter().zip(models(&data.select(&kept)?));
        // A forest's draws depend on the order that it keeps its rows in.
        for (muted, cut) in pairs.filter(|pair| !matches!(pair.0, Model::Forest(_))) {
            let gaps = muted.scores(data.rows())? - cut.scores(data.rows())?;
            let slack = if cut.score_kind() == ScoreKind::Margin { 0.1 } else { 1e-6 };
            prop_assert!(gaps.iter().all(|gap| gap.abs() < slack), "{cut:?}");
        }
    }

    #[test]
    fn contributions_add_up_to_the_scores(data in datasets(&[COUNTS, SIGNED])) {
        let forest = RandomForest::new().trees(5).min_leaf(2).fit(&data)?;
        for row in data.rows().iter() {
            let parts = forest.contributions(row);
            let gaps = parts.base + parts.effects.sum_axis(Axis(0)) - forest.score_row(row);
            prop_assert!(gaps.iter().all(|gap| gap.abs() < 1e-6));
        }
    }

    #[test]
    fn the_svm_gradient_vanishes(data in datasets(&[BINARY, COUNTS, SIGNED])) {
        let data = data.with_labels(data.labels().iter().map(|label| label % 2))?;
        prop_assume!(data.class_weights().iter().all(|&weight| weight > 0.0));
        let model = LinearSvm::new().tolerance(1e-7).fit(&data)?;
        let mut gradient = model.weights().row(0).mapv(f64::from);
        let mut of_intercept = f64::from(model.intercepts()[0]);
        for (row, label, weight) in data.examples() {
            let pull = 2.0 * weight * (1.0 - model.score_row(row)[label]).max(0.0);
            let pull = if label == 1 { pull } else { -pull };
            row.iter().for_each(|(f, value)| gradient[f as usize] -= pull * f64::from(value));
            of_intercept -= pull;
        }
        prop_assert!(gradient.iter().chain([&of_intercept]).all(|slope| slope.abs() < 1e-2));
    }

    #[test]
    fn the_ridge_gradient_vanishes(data in datasets(&[BINARY, SIGNED, DENSE])) {
        let targets: Vec<f64> = data.labels().iter().map(|&label| label as f64).collect();
        let model = Ridge::new().fit_weighted(data.rows(), &targets, data.weights())?;
        let mut gradient: Vec<f64> = model.weights().iter().map(|&w| w.into()).collect();
        for (row, label, weight) in data.examples() {
            let pull = weight * (label as f64 - model.predict_row(row));
            row.iter().for_each(|(f, value)| gradient[f as usize] -= pull * f64::from(value));
        }
        prop_assert!(gradient.iter().all(|slope| slope.abs() < 1e-3));
    }
}
