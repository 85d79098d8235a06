//! The same entries by feature, which is how trees look for splits.

use crate::{Row, Rows};

#[derive(Clone, Copy, Default)]
pub(crate) struct Entry {
    pub row: u32,
    pub value: f32,
}

/// Each feature's entries, in rising order of value.
pub(crate) struct Columns {
    starts: Vec<u32>,
    entries: Vec<Entry>,
}

impl Columns {
    /// Indexes `members`, which are some or all of `rows`, each with its number.
    pub fn new<'a>(rows: &Rows, members: impl Iterator<Item = (u32, Row<'a>)> + Clone) -> Self {
        // Counted two places on, each start becomes its column's cursor and ends up in place.
        let mut starts = vec![0; rows.n_features() + 2];
        for (_, row) in members.clone() {
            row.features().iter().for_each(|&feature| starts[feature as usize + 2] += 1);
        }
        let mut n_entries = 0;
        for start in &mut starts {
            n_entries += *start;
            *start = n_entries;
        }
        let mut entries = vec![Entry::default(); n_entries as usize];
        for (index, row) in members {
            for (feature, value) in row.iter() {
                let slot = &mut starts[feature as usize + 1];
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

    pub fn n_entries(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn get(&self, feature: u32) -> &[Entry] {
        let feature = feature as usize;
        &self.entries[self.starts[feature] as usize..self.starts[feature + 1] as usize]
    }
}
