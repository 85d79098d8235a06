//! Odd input gets a defined result or a typed error.

use headnote_learn::ndarray::array;
use headnote_learn::{
    Classifier, Dataset, Error, Id3, Learner, LinearSvm, MaxFeatures, Model, MostFrequent,
    NaiveBayes, Names, RandomForest, Result, RowBuf, Rows,
};
use serde_json::json;

fn learners() -> Vec<Box<dyn Learner>> {
    #[cfg(feature = "smartcore")]
    use headnote_learn::smartcore::Smartcore;
    vec![
        Box::new(MostFrequent),
        Box::new(NaiveBayes::bernoulli()),
        Box::new(NaiveBayes::multinomial()),
        Box::new(NaiveBayes::complement()),
        Box::new(LinearSvm::new()),
        Box::new(Id3::new()),
        Box::new(RandomForest::new().trees(9)),
        #[cfg(feature = "smartcore")]
        Box::new(Smartcore::Tree),
        #[cfg(feature = "smartcore")]
        Box::new(Smartcore::Forest { trees: 9, seed: 0 }),
        #[cfg(feature = "smartcore")]
        Box::new(Smartcore::BernoulliNaiveBayes { alpha: 1.0 }),
        #[cfg(feature = "smartcore")]
        Box::new(Smartcore::MultinomialNaiveBayes { alpha: 1.0 }),
        #[cfg(feature = "smartcore")]
        Box::new(Smartcore::Svc { c: 1.0, seed: 0 }),
    ]
}

fn two_rows(labels: [usize; 2]) -> Result<Dataset> {
    Dataset::new(Rows::new(2, [[(0, 1.0)], [(1, 1.0)]])?, labels)
}

#[test]
fn bad_data_is_refused_as_it_is_built() -> Result<()> {
    let nan = Rows::try_from(&array![[0.0, 1.0], [1.0, f64::NAN]]);
    assert!(matches!(nan, Err(Error::NotFinite { row: 1, feature: 1 })));
    assert!(matches!(Rows::try_from(&array![[1e300]]), Err(Error::NotFinite { .. })));
    assert!(matches!(Rows::new(2, [[(2, 1.0)]]), Err(Error::OutOfRange { index: 2, .. })));
    assert!(matches!(Rows::new(usize::MAX, [[]]), Err(Error::TooLarge { .. })));
    assert!(matches!(two_rows([0, usize::MAX]), Err(Error::TooLarge { .. })));
    let data = two_rows([0, 1])?;
    assert!(matches!(data.with_labels([0]), Err(Error::Length { expected: 2, found: 1, .. })));
    assert!(matches!(data.select(&[2]), Err(Error::OutOfRange { .. })));
    for weight in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(matches!(data.with_weights([1.0, weight]), Err(Error::Invalid { .. })));
    }
    Ok(())
}

#[test]
fn bad_settings_are_refused_at_fitting() -> Result<()> {
    let learners: [&dyn Learner; 6] = [
        &NaiveBayes::bernoulli().alpha(0.0),
        &LinearSvm::new().c(f64::NAN),
        &Id3::new().min_leaf(0),
        &Id3::new().prune(-1.0),
        &RandomForest::new().trees(0),
        &RandomForest::new().max_features(MaxFeatures::Fraction(2.0)),
    ];
    for learner in learners {
        assert!(matches!(learner.fit(&two_rows([0, 1])?), Err(Error::Invalid { .. })));
    }
    Ok(())
}

#[test]
fn every_learner_meets_the_edges_alike() -> Result<()> {
    let data = two_rows([0, 1])?;
    for learner in learners() {
        let name = learner.name();
        for empty in [data.select(&[])?, data.with_weights([0.0, 0.0])?] {
            assert!(matches!(learner.fit(&empty), Err(Error::NoRows)), "{name}");
        }
        for class in 0..3 {
            let model = learner.fit(&two_rows([class; 2])?)?;
            assert_eq!(model.predict(data.rows())?, [class; 2], "{name}");
        }
        let gapped = learner.fit(&two_rows([1, 3])?)?;
        let far = RowBuf::from_dense(&[1e30, 1e30])?;
        assert!([1, 3].contains(&gapped.predict_row(far.as_row())), "{name}");

        let featureless = Dataset::new(Rows::new(0, [[]; 3])?, [0, 0, 1])?;
        assert_eq!(learner.fit(&featureless)?.predict(featureless.rows())?, [0; 3], "{name}");

        let flat = Dataset::new(Rows::new(9, [[(7, 1.0)], [(8, 1.0)]])?, [1, 0])?;
        let model = learner.fit(&flat)?;
        assert!(model.scores(flat.rows())?.iter().all(|score| score.is_finite()), "{name}");

        let model = learner.fit(&data)?;
        let wide = Rows::new(3, [[(1, 1.0)]])?;
        assert!(matches!(model.predict(&wide), Err(Error::Width { expected: 2, found: 3 })));
        assert!(matches!(model.scores(&wide), Err(Error::Width { .. })));
        let (known, unseen) = (RowBuf::new([(1, 1.0)])?, RowBuf::new([(1, 1.0), (u32::MAX, 9.0)])?);
        assert_eq!(model.score_row(known.as_row()), model.score_row(unseen.as_row()), "{name}");
    }
    Ok(())
}

#[test]
fn relabelling_shares_the_rows() -> Result<()> {
    let data = two_rows([0, 1])?;
    let other = data.with_labels([1, 0])?.balanced();
    let address = |data: &Dataset| data.rows().get(0).map(|row| row.values().as_ptr());
    assert_eq!(address(&data), address(&other));
    Ok(())
}

#[test]
fn a_very_deep_tree_needs_no_stack() {
    let run = || -> Result<()> {
        // Each row has a word of its own, so every test peels off one row.
        let rows = Rows::new(6000, (0..6000).map(|word| [(word, 1.0)]))?;
        let data = Dataset::new(rows, (0..6000).map(|row| row % 2))?;
        let tree = Id3::new().prune(0.0).fit(&data)?;
        assert_eq!(tree.depth(), 3000);
        assert_eq!(tree.to_rules(&Names::default()).lines().count(), 3001);
        assert!(tree.to_graphviz(&Names::default()).ends_with("}\n"));
        let saved = serde_json::to_string(&tree.to_model()).unwrap();
        let loaded: Model = serde_json::from_str(&saved).unwrap();
        assert_eq!(loaded.predict(data.rows())?, data.labels());
        Ok(())
    };
    let thread = std::thread::Builder::new().stack_size(64 * 1024).spawn(run);
    thread.unwrap().join().unwrap().unwrap();
}

#[test]
fn each_kind_of_damage_is_named() {
    let leaf = json!({"Counts": [[0, 1]]});
    let tree =
        |nodes| json!({"Tree": {"n_features": 1, "n_classes": 2, "groups": [], "tree": nodes}});
    let cases = [
        (tree(json!([{"Has": 0}, leaf])), "a tree is cut short"),
        (tree(json!([leaf, leaf])), "a tree has nodes past its end"),
        (tree(json!([{"Has": 1}, leaf, leaf])), "a split tests an unknown feature"),
        (tree(json!([{"Counts": [[2, 1]]}])), "a leaf holds an unknown class"),
        (tree(json!([{"Counts": []}])), "a leaf has impossible class weights"),
        (
            json!({"Forest": {"n_features": 1, "n_classes": 2, "trees": []}}),
            "a forest has no trees",
        ),
        (
            json!({"Svm": {"weights": [1.0], "intercepts": []}}),
            "the weights do not match the classes",
        ),
    ];
    for (saved, fault) in cases {
        let error = serde_json::from_value::<Model>(saved).unwrap_err();
        assert_eq!(error.to_string(), format!("the model is damaged: {fault}"));
    }
}

#[test]
fn the_svm_copes_with_unscaled_features() -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(0);
    let labels: Vec<usize> = (0..400).map(|row| row % 2).collect();
    let rows = labels.iter().map(|&label| {
        [(0, 1990.0 + 30.0 * rng.f32()), (1, 1e6 * rng.f32()), (2, label as f32 + 0.9 * rng.f32())]
    });
    let data = Dataset::new(Rows::new(3, rows)?, labels)?;
    assert_eq!(LinearSvm::new().fit(&data)?.predict(data.rows())?, data.labels());
    Ok(())
}
