//! The same entries by feature, which is how trees look for splits.

use crate::Rows;

#[derive(Clone, Copy, Default)]
pub(crate) struct Entry {
    pub row: u32,
    pub value: f32,
}

/// Each feature's entries, in rising order of value and then of row.
pub(crate) struct Columns {
    starts: Vec<u32>,
    entries: Vec<Entry>,
}

impl Columns {
    pub fn new(rows: &Rows) -> Self {
        let mut starts = vec![0; rows.n_features() + 1];
        for row in rows.iter() {
            row.features().iter().for_each(|&feature| starts[feature as usize + 1] += 1);
        }
        for feature in 0..rows.n_features() {
            starts[feature + 1] += starts[feature];
        }
        let mut entries = vec![Entry::default(); rows.n_entries()];
        let mut next = starts.clone();
        for (index, row) in (0..).zip(rows.iter()) {
            for (feature, value) in row.iter() {
                let slot = &mut next[feature as usize];
                entries[*slot as usize] = Entry { row: index, value };
                *slot += 1;
            }
        }
        if !rows.is_binary() {
            for span in starts.windows(2) {
                entries[span[0] as usize..span[1] as usize]
                    .sort_by(|a, b| a.value.total_cmp(&b.value));
            }
        }
        Self { starts, entries }
    }

    #[inline]
    pub fn get(&self, feature: u32) -> &[Entry] {
        let feature = feature as usize;
        &self.entries[self.starts[feature] as usize..self.starts[feature + 1] as usize]
    }
}
