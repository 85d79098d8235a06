//! Sparse rows, stored once and shared.

use std::sync::{Arc, OnceLock};

use ndarray::{Array2, ArrayBase, Data, Ix2, NdFloat};

use crate::columns::Columns;
use crate::error::{Error, Result, require_at_most, require_index};

/// The greatest width of [`Rows`]: about 67 million features.
pub const MAX_FEATURES: usize = 1 << 26;

/// Rows and entries are numbered in 32 bits.
const MAX_COUNT: usize = i32::MAX as usize;

/// A borrowed sparse row: finite, non-zero values in rising order of feature.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Row<'a> {
    features: &'a [u32],
    values: &'a [f32],
}

impl<'a> Row<'a> {
    /// The features that are not zero, in rising order.
    pub fn features(self) -> &'a [u32] {
        self.features
    }

    /// The values of [`features`](Self::features).
    pub fn values(self) -> &'a [f32] {
        self.values
    }

    /// Each feature that is not zero, with its value.
    pub fn iter(self) -> impl ExactSizeIterator<Item = (u32, f32)> + Clone + 'a {
        self.features.iter().copied().zip(self.values.iter().copied())
    }

    /// A feature's value, which is zero if the row does not list it.
    pub fn get(self, feature: u32) -> f32 {
        // In a dense row a feature sits at its own index.
        if self.features.get(feature as usize) == Some(&feature) {
            return self.values[feature as usize];
        }
        self.features.binary_search(&feature).map_or(0.0, |at| self.values[at])
    }

    /// The row without the features from `width` on.
    pub(crate) fn within(self, width: usize) -> Self {
        let end = match self.features.last() {
            Some(&last) if last as usize >= width => {
                self.features.partition_point(|&feature| (feature as usize) < width)
            }
            _ => self.features.len(),
        };
        Self { features: &self.features[..end], values: &self.values[..end] }
    }
}

/// One owned sparse row, for predicting without building [`Rows`].
///
/// ```
/// let row = headnote_learn::RowBuf::new([(7, 1.0), (2, 0.5), (7, 1.0)])?;
/// assert_eq!(row.as_row().iter().collect::<Vec<_>>(), [(2, 0.5), (7, 2.0)]);
/// # Ok::<(), headnote_learn::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RowBuf {
    features: Vec<u32>,
    values: Vec<f32>,
}

impl RowBuf {
    /// Takes entries in any order, adds up repeats and drops zeros. NaN and infinity are errors.
    pub fn new(entries: impl IntoIterator<Item = (u32, f32)>) -> Result<Self> {
        let mut row = Self::default();
        row.append(0, &mut entries.into_iter().collect())?;
        Ok(row)
    }

    /// Takes the value of every feature, from feature 0 on.
    pub fn from_dense(values: &[f32]) -> Result<Self> {
        Self::new((0..).zip(values.iter().copied()))
    }

    /// Borrows the row.
    pub fn as_row(&self) -> Row<'_> {
        Row { features: &self.features, values: &self.values }
    }

    /// Adds an entry that is known to be finite and in order.
    pub(crate) fn push(&mut self, feature: u32, value: f32) {
        if value != 0.0 {
            self.features.push(feature);
            self.values.push(value);
        }
    }

    fn append(&mut self, row: usize, entries: &mut Vec<(u32, f32)>) -> Result<()> {
        entries.sort_by_key(|entry| entry.0);
        for repeats in entries.chunk_by(|a, b| a.0 == b.0) {
            let feature = repeats[0].0;
            let value: f32 = repeats.iter().map(|entry| entry.1).sum();
            if !value.is_finite() {
                return Err(Error::NotFinite { row, feature });
            }
            self.push(feature, value);
        }
        entries.clear();
        Ok(())
    }
}

/// An immutable sparse matrix. Clones share the entries, and the column index that trees build
/// on first use.
///
/// ```
/// use headnote_learn::{Rows, ndarray::array};
///
/// let sparse = Rows::new(3, [vec![(0, 1.0), (2, 4.0)], vec![]])?;
/// let dense = array![[1.0, 0.0, 4.0], [0.0, 0.0, 0.0]];
/// assert_eq!(sparse, Rows::try_from(&dense)?);
/// # Ok::<(), headnote_learn::Error>(())
/// ```
#[derive(Clone)]
pub struct Rows(Arc<Matrix>);

struct Matrix {
    width: usize,
    starts: Vec<u32>,
    entries: RowBuf,
    binary: bool,
    columns: OnceLock<Columns>,
}

impl Rows {
    /// Takes each row's `(feature, value)` entries as [`RowBuf::new`] does. Every feature must be
    /// below `width`.
    pub fn new<R>(width: usize, rows: impl IntoIterator<Item = R>) -> Result<Self>
    where
        R: IntoIterator<Item = (u32, f32)>,
    {
        require_at_most("features", width, MAX_FEATURES)?;
        let mut starts = vec![0];
        let mut entries = RowBuf::default();
        let mut unsorted = Vec::new();
        for (index, row) in rows.into_iter().enumerate() {
            unsorted.extend(row);
            entries.append(index, &mut unsorted)?;
            if let Some(&last) = entries.features.last() {
                require_index("feature", last as usize, width)?;
            }
            require_at_most("rows", index + 1, MAX_COUNT)?;
            require_at_most("entries", entries.features.len(), MAX_COUNT)?;
            starts.push(entries.features.len() as u32);
        }
        entries.features.shrink_to_fit();
        entries.values.shrink_to_fit();
        let binary = entries.values.iter().all(|&value| value == 1.0);
        Ok(Self(Arc::new(Matrix { width, starts, entries, binary, columns: OnceLock::new() })))
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.0.starts.len() - 1
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The width.
    pub fn n_features(&self) -> usize {
        self.0.width
    }

    /// The number of entries that are not zero.
    pub fn n_entries(&self) -> usize {
        self.0.entries.features.len()
    }

    /// The row at `index`, if there is one.
    pub fn get(&self, index: usize) -> Option<Row<'_>> {
        (index < self.len()).then(|| self.row(index))
    }

    /// The rows in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Row<'_>> + Clone {
        (0..self.len()).map(|index| self.row(index))
    }

    /// Copies the rows at `indices`, in that order.
    pub fn select(&self, indices: &[usize]) -> Result<Self> {
        indices.iter().try_for_each(|&index| require_index("row", index, self.len()))?;
        Self::new(self.n_features(), indices.iter().map(|&index| self.row(index).iter()))
    }

    /// A dense copy, refused above 2³⁰ cells.
    pub fn to_array(&self) -> Result<Array2<f32>> {
        require_at_most("dense cells", self.len().saturating_mul(self.n_features()), 1 << 30)?;
        let mut dense = Array2::zeros((self.len(), self.n_features()));
        for (index, row) in self.iter().enumerate() {
            row.iter().for_each(|(feature, value)| dense[(index, feature as usize)] = value);
        }
        Ok(dense)
    }

    #[inline]
    pub(crate) fn row(&self, index: usize) -> Row<'_> {
        let Matrix { starts, entries, .. } = &*self.0;
        let span = starts[index] as usize..starts[index + 1] as usize;
        Row { features: &entries.features[span.clone()], values: &entries.values[span] }
    }

    /// Whether every entry is 1.
    pub(crate) fn is_binary(&self) -> bool {
        self.0.binary
    }

    pub(crate) fn columns(&self) -> &Columns {
        self.0.columns.get_or_init(|| Columns::new(self, (0..).zip(self.iter())))
    }

    pub(crate) fn require_counts(&self) -> Result<()> {
        if self.is_binary() || !self.0.entries.values.iter().fold(false, |any, &v| any | (v < 0.0))
        {
            return Ok(());
        }
        self.iter().enumerate().try_for_each(|(index, row)| require_counts(index, row))
    }
}

pub(crate) fn require_counts(index: usize, row: Row<'_>) -> Result<()> {
    match row.iter().find(|entry| entry.1 < 0.0) {
        Some((feature, _)) => Err(Error::NegativeCount { row: index, feature }),
        None => Ok(()),
    }
}

impl<A: NdFloat, S: Data<Elem = A>> TryFrom<&ArrayBase<S, Ix2>> for Rows {
    type Error = Error;

    fn try_from(dense: &ArrayBase<S, Ix2>) -> Result<Self> {
        let narrow = |value: &A| value.to_f32().unwrap_or(f32::NAN);
        let rows = dense.rows().into_iter().map(|row| (0..).zip(row.into_iter().map(narrow)));
        Self::new(dense.ncols(), rows)
    }
}

impl PartialEq for Rows {
    fn eq(&self, other: &Self) -> bool {
        self.n_features() == other.n_features() && self.iter().eq(other.iter())
    }
}

impl std::fmt::Debug for Rows {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Rows({} × {}, {} entries)", self.len(), self.n_features(), self.n_entries())
    }
}
