//! The words whose class the splitter looks up, rather than reads from their spelling.

use rustc_hash::FxHashMap;

use super::piece::{Class, key};
use crate::abbreviations::{Abbreviation, abbreviations, spellings};

/// With a capital, these nearly always open a sentence.
const OPENERS: &str = "The In It This That These Those We I He She They There But And For If As At
    On By To See Id Ibid Cf Accord Compare Citing However Thus Therefore Accordingly Although Because
    When While Where Whether What Who Why How Which With Without Under After Before Since So Such Nor
    Not Neither Either Each Every Any All Both Some Our Its His Her Their My An Here Moreover Further
    Furthermore Finally First Second Third Next Also Yet Indeed Instead Rather Nevertheless Hence
    Nonetheless Consequently Similarly Likewise Additionally Specifically According During From Given
    Even Once Only Unless Until Upon Then Despite Based Having One Two Of Do Does Did Is Are Was Were
    Nothing None Most Many Other Another Among Unlike Like Pursuant Thereafter Subsequently Later You
    Plaintiff Plaintiffs Defendant Defendants Appellant Appellants Appellee Petitioner Petitioners
    Respondent Respondents Ante Post Supra Congress Though Still Again Now Today Notably Absent";

/// After these, a lone capital is a label and not an initial.
const LABELS: &str = "exhibit exhibits appendix schedule part parts subpart count counts title
    attachment class section article addendum annex group plan form table chapter type unit grade
    category phase building lot tract parcel option hepatitis vitamin War
    Regulation Series Division Subchapter Subtitle Level Tier Axis Claim Company Program";

/// A line that ends with one of these is unfinished.
const CONNECTIVES: &str = "a an and are as at be by for from in into is not of on or that the to
    under was were which with than its his her their has have had see also";

const MONTHS: &str = "January February March April May June July August September October
    November December";

#[derive(Clone, Debug)]
pub(super) struct Vocabulary(FxHashMap<u64, Class>);

impl Vocabulary {
    pub fn new() -> Self {
        let mut known = Vocabulary(FxHashMap::default());
        for (list, class) in
            [(OPENERS, Class::Opener), (CONNECTIVES, Class::Connective), (MONTHS, Class::Month)]
        {
            list.split_whitespace().for_each(|word| known.add(word, class));
        }
        for (word, kind) in abbreviations() {
            let class = match kind {
                _ if word.eq_ignore_ascii_case("id") || word.eq_ignore_ascii_case("ibid") => {
                    Class::Idem
                }
                Abbreviation::Leading => Class::Leading,
                Abbreviation::Citing => Class::Citing,
                Abbreviation::Trailing => Class::Trailing,
                Abbreviation::Ambiguous => Class::Ambiguous,
            };
            known.add(&word, class);
        }
        for word in LABELS.split_whitespace().flat_map(spellings) {
            known.add(&word, Class::Label);
        }
        known
    }

    pub fn add(&mut self, word: &str, class: Class) {
        self.0.insert(key(word.as_bytes()), class);
    }

    #[inline]
    pub fn class(&self, key: u64) -> Option<Class> {
        self.0.get(&key).copied()
    }
}
