//! The features that one factor's classifier sees.

use headnote_learn::MAX_FEATURES;
use serde::{Deserialize, Serialize};

const LEFT_OUT: u32 = u32::MAX;

/// Some of the vocabulary's columns, numbered afresh.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Vec<u32>", into = "Vec<u32>")]
pub(super) struct View {
    kept: Vec<u32>,
    /// The new number of each of the vocabulary's columns.
    places: Vec<u32>,
}

impl View {
    pub fn new(kept: Vec<u32>) -> View {
        let mut places = vec![LEFT_OUT; kept.iter().max().map_or(0, |&last| last as usize + 1)];
        (0..).zip(&kept).for_each(|(place, &column)| places[column as usize] = place);
        View { kept, places }
    }

    /// The vocabulary's column for each feature.
    pub fn kept(&self) -> &[u32] {
        &self.kept
    }

    pub fn of<'a>(&'a self, row: &'a [(u32, f32)]) -> impl Iterator<Item = (u32, f32)> + 'a {
        let placed = row
            .iter()
            .filter_map(|&(column, value)| Some((*self.places.get(column as usize)?, value)));
        placed.filter(|&(place, _)| place != LEFT_OUT)
    }
}

impl TryFrom<Vec<u32>> for View {
    type Error = &'static str;

    fn try_from(kept: Vec<u32>) -> Result<View, Self::Error> {
        let is_possible = kept.iter().all(|&column| (column as usize) < MAX_FEATURES);
        is_possible.then(|| View::new(kept)).ok_or("an impossible feature")
    }
}

impl From<View> for Vec<u32> {
    fn from(view: View) -> Self {
        view.kept
    }
}
