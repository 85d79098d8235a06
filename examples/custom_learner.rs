//! Adds a learner of one's own, the nearest centroid, to a comparison.

use headnote_learn::eval::{compare, stratified_folds};
use headnote_learn::{Classifier, Dataset, Learner, LinearSvm, Result, Row, Rows, ScoreKind};
use ndarray::{Array1, Array2};

struct NearestCentroid;

/// Each class's mean row.
struct Centroids(Array2<f64>);

impl Learner for NearestCentroid {
    fn name(&self) -> String {
        "nearest centroid".to_owned()
    }

    fn fit(&self, data: &Dataset) -> Result<Box<dyn Classifier>> {
        let totals = data.class_weights();
        let mut means = Array2::zeros((data.n_classes(), data.n_features()));
        for (row, class, weight) in data.examples() {
            for (feature, value) in row.iter() {
                means[(class, feature as usize)] += f64::from(value) * weight / totals[class];
            }
        }
        Ok(Box::new(Centroids(means)))
    }
}

impl Classifier for Centroids {
    fn n_classes(&self) -> usize {
        self.0.nrows()
    }

    fn n_features(&self) -> usize {
        self.0.ncols()
    }

    fn score_kind(&self) -> ScoreKind {
        ScoreKind::Margin
    }

    fn score_row(&self, row: Row<'_>) -> Array1<f64> {
        let dense: Array1<f64> =
            (0..self.n_features() as u32).map(|f| f64::from(row.get(f))).collect();
        self.0.outer_iter().map(|mean| dense.dot(&mean) - mean.dot(&mean) / 2.0).collect()
    }
}

fn main() -> Result<()> {
    // Invented data: the class tilts the first two of five features.
    let wobble = |row: usize, feature: usize| ((row * (feature + 2)) as f64).sin();
    let points = Array2::from_shape_fn((300, 5), |(row, feature)| {
        wobble(row, feature) + if row % 3 == feature + 1 { 1.5 } else { 0.0 }
    });
    let data = Dataset::new(Rows::try_from(&points)?, (0..300).map(|row| row % 3))?;

    let folds = stratified_folds(data.labels(), 10, 0)?;
    println!("{}", compare(&[&NearestCentroid, &LinearSvm::new()], &data, &folds)?);
    Ok(())
}
