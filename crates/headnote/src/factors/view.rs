//! The features that one factor's classifier sees.

use headnote_learn::MAX_FEATURES;
use serde::{Deserialize, Serialize};

const LEFT_OUT: u32 = u32::MAX;

/// Some of the vocabulary's columns, numbered afresh, and then counts over lists of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Parts", into = "Parts")]
pub(super) struct View {
    kept: Vec<u32>,
    /// Each is a count of how many of its first columns, this many, a sentence has.
    counts: Vec<u32>,
    /// The new number of each of the vocabulary's columns.
    places: Vec<u32>,
}

type Parts = (Vec<u32>, Vec<u32>);

impl View {
    pub fn new(kept: Vec<u32>, counts: Vec<u32>) -> View {
        let mut places = vec![LEFT_OUT; kept.iter().max().map_or(0, |&last| last as usize + 1)];
        (0..).zip(&kept).for_each(|(place, &column)| places[column as usize] = place);
        View { kept, counts, places }
    }

    /// The vocabulary's column for each plain feature.
    pub fn kept(&self) -> &[u32] {
        &self.kept
    }

    /// The columns of each count. The counts are numbered after the plain features.
    pub fn counted(&self) -> impl Iterator<Item = &[u32]> {
        self.counts.iter().map(|&length| self.kept.get(..length as usize).unwrap_or(&self.kept))
    }

    pub fn width(&self) -> usize {
        (self.kept.len() + self.counts.len()).max(1)
    }

    pub fn of(&self, row: &[(u32, f32)]) -> Vec<(u32, f32)> {
        let placed = row
            .iter()
            .filter_map(|&(column, value)| Some((*self.places.get(column as usize)?, value)));
        let mut entries = Vec::with_capacity(row.len());
        entries.extend(placed.filter(|&(place, _)| place != LEFT_OUT));
        for (place, &length) in (self.kept.len() as u32..).zip(&self.counts) {
            let count = entries.iter().filter(|entry| entry.0 < length).count();
            entries.push((place, count as f32));
        }
        entries
    }
}

impl TryFrom<Parts> for View {
    type Error = &'static str;

    fn try_from((kept, counts): Parts) -> Result<View, Self::Error> {
        let is_possible = kept.iter().all(|&column| (column as usize) < MAX_FEATURES);
        is_possible.then(|| View::new(kept, counts)).ok_or("an impossible feature")
    }
}

impl From<View> for Parts {
    fn from(view: View) -> Self {
        (view.kept, view.counts)
    }
}
