//! The matrix that stops smartcore's trees from skipping splits.
//!
//! They sort the rows by `get_col`, read values by `get`, and skip a threshold if the rows on
//! either side of it share a class. Here each feature appears twice, and `get_col` gives ranks
//! that order equal values by rising class in one twin and by falling class in the other. Both
//! then skip a threshold only if every row at its two values has the same class.

use std::ops::Range;

use smartcore::linalg::basic::arrays::{
    Array, Array2, ArrayView1, ArrayView2, MutArray, MutArrayView2,
};
use smartcore::linalg::basic::matrix::DenseMatrix;

#[derive(Clone, Debug)]
pub(super) struct Twinned {
    values: DenseMatrix<f64>,
    /// Empty for prediction, which never sorts.
    labels: Vec<u32>,
}

impl Twinned {
    pub fn new(values: DenseMatrix<f64>, labels: Vec<u32>) -> Self {
        Self { values, labels }
    }
}

impl Array<f64, (usize, usize)> for Twinned {
    fn get(&self, (row, column): (usize, usize)) -> &f64 {
        self.values.get((row, column / 2))
    }

    fn shape(&self) -> (usize, usize) {
        let (rows, columns) = self.values.shape();
        (rows, 2 * columns)
    }

    fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    fn iterator<'b>(&'b self, axis: u8) -> Box<dyn Iterator<Item = &'b f64> + 'b> {
        self.values.iterator(axis)
    }
}

impl Array2<f64> for Twinned {
    fn get_col<'a>(&'a self, column: usize) -> Box<dyn ArrayView1<f64> + 'a> {
        let direction = if column.is_multiple_of(2) { 1 } else { -1 };
        let mut order: Vec<(f64, i64, usize)> = (0..self.labels.len())
            .map(|row| (*self.get((row, column)), direction * i64::from(self.labels[row]), row))
            .collect();
        order.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let mut ranks = vec![0.0; order.len()];
        order.iter().enumerate().for_each(|(rank, item)| ranks[item.2] = rank as f64);
        Box::new(ranks)
    }

    // The traits demand what follows, but trees never call it.

    fn fill(rows: usize, columns: usize, value: f64) -> Self {
        Self::new(DenseMatrix::fill(rows, columns, value), Vec::new())
    }

    fn slice<'a>(
        &'a self,
        rows: Range<usize>,
        cols: Range<usize>,
    ) -> Box<dyn ArrayView2<f64> + 'a> {
        self.values.slice(rows, cols)
    }

    fn slice_mut<'a>(
        &'a mut self,
        rows: Range<usize>,
        cols: Range<usize>,
    ) -> Box<dyn MutArrayView2<f64> + 'a> {
        self.values.slice_mut(rows, cols)
    }

    fn from_iterator<I: Iterator<Item = f64>>(all: I, rows: usize, cols: usize, axis: u8) -> Self {
        Self::new(DenseMatrix::from_iterator(all, rows, cols, axis), Vec::new())
    }

    fn get_row<'a>(&'a self, row: usize) -> Box<dyn ArrayView1<f64> + 'a> {
        self.values.get_row(row)
    }
}

impl MutArray<f64, (usize, usize)> for Twinned {
    fn set(&mut self, (row, column): (usize, usize), value: f64) {
        self.values.set((row, column / 2), value);
    }

    fn iterator_mut<'b>(&'b mut self, axis: u8) -> Box<dyn Iterator<Item = &'b mut f64> + 'b> {
        self.values.iterator_mut(axis)
    }
}

impl ArrayView2<f64> for Twinned {}

impl MutArrayView2<f64> for Twinned {}
