//! Dictionary forms of words.

use std::borrow::Cow;

use crate::lexicon::{self, WordClass};
use crate::stop_words::is_stop_word;

/// One way to read a word: as a form of this dictionary entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading<'a> {
    /// The dictionary form.
    pub lemma: Cow<'a, str>,
    /// Its part of speech.
    pub class: WordClass,
    /// How common the entry is, on a logarithmic scale from 0 to 9.
    pub frequency: u8,
}

/// Endings, and what replaces each in the dictionary form.
fn endings(class: WordClass) -> &'static [(&'static str, &'static str)] {
    match class {
        WordClass::Noun => &[("s", ""), ("ies", "y"), ("es", ""), ("men", "man")],
        WordClass::Verb => &[
            ("s", ""),
            ("ies", "y"),
            ("es", ""),
            ("ed", "e"),
            ("ed", ""),
            ("ied", "y"),
            ("ing", "e"),
            ("ing", ""),
        ],
        WordClass::Adjective => &[("er", ""), ("est", ""), ("er", "e"), ("est", "e")],
        WordClass::Adverb => &[],
    }
}

/// Whether English spells an inflection as `stem` + `ending`: "boxes", but not "ates" for "at".
fn takes_ending(stem: &str, ending: &str, replacement: &str) -> bool {
    let is_vowel = |letter: &u8| b"aeiouy".contains(letter);
    match (ending, stem.as_bytes()) {
        (_, [] | [_]) => false,
        ("s", [.., last]) => *last != b's',
        ("es", _) => ["s", "x", "z", "ch", "sh", "o"].iter().any(|end| stem.ends_with(end)),
        // A short stem would have doubled its consonant: "rated" is not from "rat".
        ("ed" | "ing", [onset @ .., vowel, last]) if replacement.is_empty() => {
            onset.iter().any(is_vowel) || !is_vowel(vowel) || is_vowel(last) || b"wx".contains(last)
        }
        _ => true,
    }
}

/// The likeliest reading of a lower-case `word` in `class`, if the dictionary has one.
///
/// ```
/// use headnote_text::{WordClass, reading};
///
/// assert_eq!(reading("held", WordClass::Verb).unwrap().lemma, "hold");
/// assert_eq!(reading("held", WordClass::Noun), None);
/// ```
pub fn reading(word: &str, class: WordClass) -> Option<Reading<'_>> {
    let irregular = lexicon::irregular_base(word, class).map(Cow::Borrowed);
    let regular = endings(class).iter().filter_map(|&(ending, replacement)| {
        let stem = word.strip_suffix(ending)?;
        takes_ending(stem, ending, replacement).then(|| match replacement {
            "" => Cow::Borrowed(stem),
            _ => Cow::Owned([stem, replacement].concat()),
        })
    });
    let lemmas = irregular.into_iter().chain(regular).chain([Cow::Borrowed(word)]);
    lemmas
        .filter_map(|lemma| {
            Some(Reading { frequency: lexicon::frequency(&lemma, class)?, lemma, class })
        })
        .reduce(commoner)
}

fn commoner<'a>(first: Reading<'a>, second: Reading<'a>) -> Reading<'a> {
    if second.frequency > first.frequency { second } else { first }
}

pub(crate) fn readings(word: &str) -> impl Iterator<Item = Reading<'_>> {
    WordClass::ALL.into_iter().filter_map(move |class| reading(word, class))
}

/// The lower-case dictionary form of `word`, by its commonest reading.
///
/// Unlike a stem, a lemma keeps "securities" apart from "secure".
///
/// ```
/// assert_eq!(headnote_text::lemma("Securities"), "security");
/// assert_eq!(headnote_text::lemma("was"), "be");
/// assert_eq!(headnote_text::lemma("cybercrimes"), "cybercrime");
/// ```
pub fn lemma(word: &str) -> Cow<'_, str> {
    in_lower_case(word, |word| {
        if is_stop_word(word) {
            let auxiliary = reading(word, WordClass::Verb).map(|reading| reading.lemma);
            return auxiliary.filter(|verb| is_stop_word(verb)).unwrap_or(word.into());
        }
        readings(word).reduce(commoner).map_or_else(|| singular(word), |reading| reading.lemma)
    })
}

/// The lower-case dictionary form of `word`, when its part of speech is known.
///
/// ```
/// use headnote_text::{WordClass, lemma_as};
///
/// assert_eq!(lemma_as("holding", WordClass::Verb), "hold");
/// assert_eq!(lemma_as("holdings", WordClass::Noun), "holding");
/// ```
pub fn lemma_as(word: &str, class: WordClass) -> Cow<'_, str> {
    in_lower_case(word, |word| match reading(word, class) {
        Some(reading) => reading.lemma,
        None if matches!(class, WordClass::Noun | WordClass::Verb) => singular(word),
        None => word.into(),
    })
}

fn in_lower_case(word: &str, find: impl Fn(&str) -> Cow<'_, str>) -> Cow<'_, str> {
    if word.chars().any(char::is_uppercase) {
        find(&word.to_lowercase()).into_owned().into()
    } else {
        find(word)
    }
}

/// Removes a regular plural ending from a word that the dictionary lacks.
fn singular(word: &str) -> Cow<'_, str> {
    let is_plain = word.len() > 3 && word.bytes().all(|b| b.is_ascii_lowercase() || b == b'-');
    if !is_plain || ["ss", "us", "is"].iter().any(|end| word.ends_with(end)) {
        return word.into();
    }
    if let Some(stem) = word.strip_suffix("ies") {
        return [stem, "y"].concat().into();
    }
    let is_sibilant = ["sses", "xes", "ches", "shes"].iter().any(|end| word.ends_with(end));
    word.strip_suffix(if is_sibilant { "es" } else { "s" }).unwrap_or(word).into()
}

/// Every spelling that shares a dictionary entry with the lower-case `word`, itself included.
///
/// ```
/// assert_eq!(headnote_text::inflections("statutes"), ["statute", "statutes"]);
/// ```
pub fn inflections(word: &str) -> Vec<String> {
    let mut forms = vec![word.to_owned()];
    if is_stop_word(word) || !word.chars().all(char::is_alphabetic) {
        return forms;
    }
    let mut entries: Vec<_> = readings(word).map(|found| (found.lemma, found.class)).collect();
    if entries.is_empty() {
        entries.push((singular(word), WordClass::Noun));
    }
    // "recordations" and "testing" are nouns themselves, yet inflect another entry.
    for class in [WordClass::Noun, WordClass::Verb] {
        entries.extend(lexicon::frequency(word, class).map(|_| (word.into(), class)));
    }
    for (base, class) in entries {
        forms.push(base.to_string());
        if !matches!(class, WordClass::Noun | WordClass::Verb) {
            continue;
        }
        forms.extend(lexicon::irregular_forms(&base).map(str::to_owned));
        let is_verb = lexicon::frequency(&base, WordClass::Verb).is_some();
        let verbal = if is_verb { endings(WordClass::Verb) } else { &[] };
        for &(ending, replacement) in endings(WordClass::Noun).iter().chain(verbal) {
            let stem = base.strip_suffix(replacement);
            let stem = stem.filter(|stem| takes_ending(stem, ending, replacement));
            forms.extend(stem.map(|stem| [stem, ending].concat()));
        }
    }
    forms.sort_unstable();
    forms.dedup();
    forms
}
