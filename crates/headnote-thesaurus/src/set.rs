//! One synonym set, and its id.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Problem;

pub(crate) const MAX_TERM_BYTES: usize = 200;

/// Names a set by its terms alone, whatever their order.
///
/// It is the same in every thesaurus that holds the set, on every platform and in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SetId(u64);

impl SetId {
    /// The sum of the terms' FNV-1a hashes, each mixed so that like terms do not cancel out.
    fn of<'a>(terms: impl Iterator<Item = &'a str>) -> SetId {
        let hashes = terms.map(|term| {
            let hash = term.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
                (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
            });
            (hash ^ (hash >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
        SetId(hashes.fold(0, u64::wrapping_add))
    }
}

impl From<SetId> for u64 {
    fn from(id: SetId) -> u64 {
        id.0
    }
}

impl fmt::Display for SetId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// Words and phrases that can stand in for one another. It serialises as a list of strings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SynonymSet {
    id: SetId,
    /// One term a line, which takes one allocation for the whole set.
    terms: Arc<str>,
}

impl SynonymSet {
    /// A set of these terms, in lower case, without blanks or repeats.
    ///
    /// ```
    /// let set = headnote_thesaurus::SynonymSet::new(["Trade  Secret", "know-how", "know-how"])?;
    /// assert_eq!(set.to_string(), "trade secret, know-how");
    /// # Ok::<(), headnote_thesaurus::Problem>(())
    /// ```
    pub fn new(terms: impl IntoIterator<Item: AsRef<str>>) -> Result<SynonymSet, Problem> {
        let mut tidy = Vec::new();
        for term in terms {
            let words: Vec<_> = term.as_ref().split_whitespace().collect();
            let term = words.join(" ").to_lowercase();
            if term.len() > MAX_TERM_BYTES {
                return Err(Problem::TermTooLong);
            } else if term.is_empty() {
                continue;
            } else if term.contains(char::is_control) || term.trim_matches(['-', ' ']).is_empty() {
                return Err(Problem::NotATerm(term));
            }
            tidy.push(term);
        }
        let mut seen = FxHashSet::default();
        let distinct: Vec<_> =
            tidy.iter().map(String::as_str).filter(|t| seen.insert(*t)).collect();
        if distinct.len() < 2 {
            return Err(Problem::TooFewTerms);
        }
        Ok(SynonymSet::from_tidy(&distinct))
    }

    /// For terms that [`SynonymSet::new`] would leave as they are.
    pub(crate) fn from_tidy(terms: &[&str]) -> SynonymSet {
        SynonymSet { id: SetId::of(terms.iter().copied()), terms: terms.join("\n").into() }
    }

    /// Its id.
    pub fn id(&self) -> SetId {
        self.id
    }

    /// Its words and phrases, in the order given.
    pub fn terms(&self) -> impl Iterator<Item = &str> + Clone {
        self.terms.split('\n')
    }
}

impl fmt::Display for SynonymSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.terms.replace('\n', ", "))
    }
}

impl Serialize for SynonymSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Some formats need the length first.
        self.terms().collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SynonymSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SynonymSet::new(Vec::<String>::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
