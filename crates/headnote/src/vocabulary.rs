//! Numbers for named features.

use headnote_learn::RowBuf;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Feature names and their columns, which follow the names' order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
pub(crate) struct Vocabulary(FxHashMap<String, u32>);

impl Vocabulary {
    /// The names that at least `fewest` sources have. A source is a number, such as a document's,
    /// and all of its rows must come together.
    pub fn of_common<'a>(
        rows: impl IntoIterator<Item = (usize, &'a [String])>,
        fewest: usize,
    ) -> Self {
        let mut seen: FxHashMap<&str, (usize, usize)> = FxHashMap::default();
        for (source, names) in rows {
            for name in names {
                let (last_source, sources) = seen.entry(name).or_insert((source, 1));
                *sources += usize::from(std::mem::replace(last_source, source) != source);
            }
        }
        let common = seen.into_iter().filter(|(_, (_, sources))| *sources >= fewest);
        let mut names: Vec<String> = common.map(|(name, _)| name.to_owned()).collect();
        names.sort_unstable();
        names.into()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn column(&self, name: &str) -> Option<u32> {
        self.0.get(name).copied()
    }

    /// The columns of the known names, in order and each once.
    pub fn columns<'a>(&self, names: impl Iterator<Item = &'a str>) -> std::vec::IntoIter<u32> {
        let mut columns: Vec<u32> = names.filter_map(|name| self.column(name)).collect();
        columns.sort_unstable();
        columns.dedup();
        columns.into_iter()
    }

    /// The names, in the order of their columns.
    pub fn names(&self) -> Vec<&str> {
        let mut columns: Vec<_> = self.0.iter().collect();
        columns.sort_unstable_by_key(|(_, column)| **column);
        columns.into_iter().map(|(name, _)| name.as_str()).collect()
    }

    /// An entry of 1 for each known name; a repeated name adds up.
    pub fn entries<'a>(&'a self, names: &'a [String]) -> impl Iterator<Item = (u32, f32)> + 'a {
        names.iter().filter_map(|name| Some((*self.0.get(name)?, 1.0)))
    }

    pub fn counts(&self, names: &[String]) -> RowBuf {
        RowBuf::new(self.entries(names)).unwrap_or_default()
    }
}

impl From<Vec<String>> for Vocabulary {
    fn from(names: Vec<String>) -> Self {
        Vocabulary(names.into_iter().zip(0..).collect())
    }
}

impl From<Vocabulary> for Vec<String> {
    fn from(vocabulary: Vocabulary) -> Self {
        vocabulary.names().into_iter().map(str::to_owned).collect()
    }
}
