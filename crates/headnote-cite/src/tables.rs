//! The embedded tables of names and words. `tables/README.md` describes the files.

use std::ops::RangeInclusive;

use once_cell::sync::Lazy;
use rustc_hash::FxHashMap;

use crate::citation::{Court, Kind};
use crate::lexicon::{Key, Lexicon, Sieve, exact_key, key};
use crate::provision::Layout;

/// In order of precedence, where two share a spelling.
const NAMES: [&str; 4] = [
    include_str!("../tables/additions.tsv"),
    include_str!("../tables/reporters.tsv"),
    include_str!("../tables/codes.tsv"),
    include_str!("../tables/journals.tsv"),
];

/// A code, or another work that is cited by section.
#[derive(Clone, Copy)]
pub(crate) struct Code {
    pub name: &'static str,
    pub kind: Kind,
    pub layout: Option<Layout>,
    /// The title that the spelling implies: "I.R.C." is title 26.
    pub title: Option<&'static str>,
}

/// What a name after a number is.
#[derive(Clone, Copy)]
pub(crate) enum Series {
    Reporter(&'static str),
    Journal(&'static str),
    Code(Code),
}

/// What a name that opens a citation is.
#[derive(Clone, Copy)]
pub(crate) enum Lead {
    Code(Code),
    Section,
    Title,
    Article,
    Rule,
    Id,
    Supra,
    Record,
    Numbered(Kind),
    /// A series of decisions that has no volume before its name.
    Memo(&'static str),
}

/// What a word says about the name that holds it. A word may be in several classes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Class(u16);

impl Class {
    /// A period after it need not end a sentence.
    pub const ABBREVIATION: Class = Class(1);
    /// Capitalised only because it opens a sentence or is a signal.
    pub const OPENER: Class = Class(2);
    /// May follow a comma inside a party's name.
    pub const COMPANY: Class = Class(4);
    /// Too common to identify a case.
    pub const COMMON: Class = Class(8);
    pub const CODE: Class = Class(16);
    pub const REGULATION: Class = Class(32);
    pub const RULE: Class = Class(64);
    pub const CONSTITUTION: Class = Class(128);
    pub const TREATISE: Class = Class(256);
    pub const RECORD: Class = Class(512);
    pub const PLACE: Class = Class(1024);

    pub fn is(self, other: Class) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn with(self, other: Class) -> Class {
        Class(self.0 | other.0)
    }

    fn named(name: &str) -> Class {
        match name {
            "abbreviation" => Class::ABBREVIATION,
            "opener" => Class::OPENER,
            "company" => Class::COMPANY,
            "common" => Class::COMMON,
            "code" => Class::CODE,
            "regulation" => Class::REGULATION,
            "rule" => Class::RULE,
            "constitution" => Class::CONSTITUTION,
            "treatise" => Class::TREATISE,
            "record" => Class::RECORD,
            _ => Class::default(),
        }
    }
}

pub(crate) struct Tables {
    pub series: Lexicon<Series>,
    /// By `exact_key`, for names that share their letters with another.
    exact_series: FxHashMap<Key, Series>,
    pub leads: Lexicon<Lead>,
    pub lead_openings: Sieve,
    /// The standard forms of the words in codes' names.
    pub short_forms: Lexicon<&'static str>,
    pub supreme_court: Court<'static>,
    courts: FxHashMap<Key, Court<'static>>,
    classes: FxHashMap<Key, Class>,
    /// The reporters that a spelling may mean, and when each was published.
    editions: FxHashMap<Key, Vec<(&'static str, RangeInclusive<u16>)>>,
}

impl Tables {
    pub fn shared() -> &'static Tables {
        static TABLES: Lazy<Tables> = Lazy::new(Tables::read);
        &TABLES
    }

    #[inline]
    pub fn class(&self, word: &str) -> Class {
        self.classes.get(&key(word)).copied().unwrap_or_default()
    }

    pub fn exact_series(&self, spelling: &str) -> Option<Series> {
        self.exact_series.get(&exact_key(spelling)).copied()
    }

    pub fn court(&self, name: &str) -> Option<Court<'static>> {
        self.courts.get(&key(name)).cloned()
    }

    /// The one reporter of this spelling that was published in `year`.
    pub fn edition(&self, spelling: &str, year: u16) -> Option<&'static str> {
        let all = self.editions.get(&key(spelling))?;
        let mut current = all.iter().filter(|(_, years)| years.contains(&year));
        let (name, _) = current.next()?;
        current.all(|(other, _)| other == name).then_some(name)
    }

    fn read() -> Tables {
        let mut tables = Tables {
            series: Lexicon::new(),
            exact_series: FxHashMap::default(),
            leads: Lexicon::new(),
            lead_openings: Sieve::default(),
            short_forms: Lexicon::new(),
            supreme_court: Court { name: "U.S.".into(), id: Some("scotus") },
            courts: FxHashMap::default(),
            classes: FxHashMap::default(),
            editions: FxHashMap::default(),
        };
        NAMES.into_iter().for_each(|table| tables.add_names(table));
        tables.editions.retain(|_, all| all.iter().any(|(name, _)| *name != all[0].0));
        for [name, id, ..] in rows(include_str!("../tables/courts.tsv")) {
            tables.courts.insert(key(name), Court { name: name.into(), id: Some(id) });
        }
        for [word, ..] in rows(include_str!("../tables/abbreviations.txt")) {
            tables.classify(word, Class::ABBREVIATION);
        }
        for [class, words, ..] in rows(include_str!("../tables/words.tsv")) {
            words.split(' ').for_each(|word| tables.classify(word, Class::named(class)));
        }
        for [what, short, others, _] in rows(include_str!("../tables/short-forms.tsv")) {
            for form in others.split('|').chain([short]) {
                tables.short_forms.insert(form, short);
                if what == "place" {
                    tables.classify(form, Class::PLACE.with(Class::COMMON));
                }
            }
        }
        tables
    }

    fn add_series(&mut self, spelling: &str, series: Series) {
        self.series.insert(spelling, series);
        self.exact_series.entry(exact_key(spelling)).or_insert(series);
    }

    fn classify(&mut self, word: &str, class: Class) {
        let known = self.classes.entry(key(word)).or_default();
        *known = known.with(class);
    }

    /// Standard names go in first, so that no other name's spelling takes their place.
    fn add_names(&mut self, table: &'static str) {
        for [role, name, ..] in rows(table) {
            if !matches!(role, "record" | "report" | "ruling") {
                self.add_name(role, name, name);
            }
        }
        for [role, name, spellings, years] in rows(table) {
            let spellings = spellings.split('|').filter(|spelling| !spelling.is_empty());
            spellings.clone().for_each(|spelling| self.add_name(role, name, spelling));
            if let Some((first, last)) = years.split_once('-') {
                let years = first.parse().unwrap_or(0)..=last.parse().unwrap_or(u16::MAX);
                for spelling in spellings.chain([name]) {
                    self.editions.entry(key(spelling)).or_default().push((name, years.clone()));
                }
            }
        }
    }

    fn add_name(&mut self, role: &'static str, name: &'static str, spelling: &str) {
        let lead = match role {
            "reporter" => {
                self.add_series(spelling, Series::Reporter(name));
                if !(name.contains("(CCH)") || name.ends_with("L. Rep.")) {
                    return;
                }
                Lead::Memo(name)
            }
            "journal" => return self.add_series(spelling, Series::Journal(name)),
            "section" => Lead::Section,
            "title" => Lead::Title,
            "article" => Lead::Article,
            "bare-rule" => Lead::Rule,
            "memo" => Lead::Memo(name),
            "id" => Lead::Id,
            "supra" => Lead::Supra,
            "record" => Lead::Record,
            "report" => Lead::Numbered(Kind::Legislative),
            "ruling" => Lead::Numbered(Kind::Ruling),
            _ => {
                let code = code(role, name);
                if code.layout.is_some_and(Layout::may_follow_title) && code.title.is_none() {
                    self.add_series(spelling, Series::Code(code));
                }
                if code.layout == Some(Layout::Page) {
                    return;
                }
                Lead::Code(code)
            }
        };
        self.leads.insert(spelling, lead);
        // The text may have lost the punctuation between words, or added some.
        let letters: String = spelling.chars().filter(char::is_ascii_alphabetic).take(4).collect();
        (1..=letters.len()).for_each(|length| self.lead_openings.insert(&letters[..length]));
    }
}

fn code(role: &'static str, name: &'static str) -> Code {
    let (role, placing) = role.split_once(':').unwrap_or((role, ""));
    let kind = match role {
        "regulation" | "register" => Kind::Regulation,
        "rule" => Kind::Rule,
        "guideline" => Kind::Guideline,
        "treatise" => Kind::Treatise,
        _ => Kind::Statute,
    };
    let layout = match (role, placing) {
        ("session" | "register", _) => Some(Layout::Page),
        (_, "") => None,
        (_, "title") => Some(Layout::Title),
        (_, "chapter") => Some(Layout::Chapter),
        (_, "slash") => Some(Layout::Slash),
        (_, "law") => Some(Layout::Law),
        _ => Some(Layout::Before),
    };
    let title = placing.starts_with(|c: char| c.is_ascii_digit()).then_some(placing);
    Code { name, kind, layout, title }
}

fn rows(table: &'static str) -> impl Iterator<Item = [&'static str; 4]> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| {
        let mut columns = line.split('\t');
        std::array::from_fn(|_| columns.next().unwrap_or_default())
    })
}
