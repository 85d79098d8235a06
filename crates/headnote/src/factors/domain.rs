//! An area of law as data: its factors, the side that each favours, and the issues above them.

use std::fmt;
use std::str::FromStr;

use once_cell::sync::Lazy;
use serde::{Deserialize, Serialize};

use super::Error;
use super::training::MOST_FACTORS;

/// A party to a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Side {
    /// The party that sues.
    Plaintiff,
    /// The party that is sued.
    Defendant,
}

impl Side {
    /// The plaintiff, then the defendant.
    pub const BOTH: [Side; 2] = [Side::Plaintiff, Side::Defendant];

    /// The other side.
    #[must_use]
    pub fn opponent(self) -> Side {
        if self == Side::Plaintiff { Side::Defendant } else { Side::Plaintiff }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Side::Plaintiff { "plaintiff" } else { "defendant" })
    }
}

/// Reads "plaintiff", "defendant", "p" or "d", in either case.
impl TryFrom<String> for Side {
    type Error = String;

    fn try_from(word: String) -> Result<Side, String> {
        match &*word.trim().to_lowercase() {
            "p" | "plaintiff" => Ok(Side::Plaintiff),
            "d" | "defendant" => Ok(Side::Defendant),
            _ => Err(format!("{word:?} is not a side: write plaintiff or defendant")),
        }
    }
}

/// A fact pattern that favours one side. It prints as its id and name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Factor {
    /// "F6".
    pub id: String,
    /// "security-measures".
    pub name: String,
    /// The side that it favours.
    pub side: Side,
    /// The ids of the issues that it bears on directly.
    pub issues: Vec<String>,
    /// What it means, as a sentence.
    pub meaning: String,
}

impl fmt::Display for Factor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.id, self.name)
    }
}

/// A question that a court must decide.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Issue {
    /// "secrecy".
    pub id: String,
    /// The id of the issue that it is part of.
    pub parent: Option<String>,
    /// "whether the plaintiff kept it secret".
    pub question: String,
}

/// The factors and issues of an area of law.
///
/// It is read from rows of text, in which an issue comes before whatever names it.
///
/// ```
/// use headnote::factors::{Domain, Side};
///
/// let domain: Domain = "
///     issue  | possession | | whether the hunter had the animal
///     factor | F1 | wounded | plaintiff | possession | The hunter had wounded it.
///     factor | F2 | at-large | defendant | possession | It was still running.
/// ".parse()?;
/// assert_eq!(domain.factor("at-large").unwrap().side, Side::Defendant);
/// assert_eq!(Domain::trade_secrets().factor("f6").unwrap().name, "security-measures");
/// # Ok::<(), headnote::factors::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Domain {
    factors: Vec<Factor>,
    issues: Vec<Issue>,
}

/// The cells of each line that is neither blank nor a comment, with its number.
pub(super) fn rows(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
    lines
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        .map(|(number, line)| (number, line.splitn(6, '|').map(str::trim).collect()))
}

/// The items of a cell.
pub(super) fn items(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(',').map(str::trim).filter(|item| !item.is_empty())
}

impl Domain {
    /// CATO's 26 factors, under IBP's issues.
    pub fn trade_secrets() -> &'static Domain {
        static DOMAIN: Lazy<Domain> = Lazy::new(|| {
            include_str!("../../data/trade-secrets.txt").parse().expect("a valid embedded domain")
        });
        &DOMAIN
    }

    /// The factors, in the order given.
    pub fn factors(&self) -> &[Factor] {
        &self.factors
    }

    /// The issues, each after the one above it.
    pub fn issues(&self) -> &[Issue] {
        &self.issues
    }

    /// The factor with this id or name, in either case.
    pub fn factor(&self, key: &str) -> Option<&Factor> {
        self.position(key).map(|at| &self.factors[at])
    }

    /// The issue with this id.
    pub fn issue(&self, id: &str) -> Option<&Issue> {
        self.issues.iter().find(|issue| issue.id.eq_ignore_ascii_case(id))
    }

    pub(super) fn position(&self, key: &str) -> Option<usize> {
        let is_key = |text: &str| text.eq_ignore_ascii_case(key.trim());
        self.factors.iter().position(|factor| is_key(&factor.id) || is_key(&factor.name))
    }

    fn add(&mut self, cells: &[&str]) -> Result<(), String> {
        let known = |id: &str| match self.issue(id) {
            Some(issue) => Ok(issue.id.clone()),
            None => Err(format!("no earlier row defines the issue {id:?}")),
        };
        match (&*cells[0].to_lowercase(), &cells[1..]) {
            _ if self.factors.len().max(self.issues.len()) > MOST_FACTORS => {
                return Err("the limit is 1,000 factors and 1,000 issues".into());
            }
            ("issue", &[id, parent, question]) if !id.is_empty() => {
                if self.issue(id).is_some() {
                    return Err(format!("the issue {id:?} is defined twice"));
                }
                let parent = (!parent.is_empty()).then(|| known(parent)).transpose()?;
                self.issues.push(Issue { id: id.into(), parent, question: question.into() });
            }
            ("factor", &[id, name, side, issues, meaning])
                if !id.is_empty() && !name.is_empty() =>
            {
                if let Some(key) = [id, name].into_iter().find(|key| self.factor(key).is_some()) {
                    return Err(format!("the factor {key:?} is defined twice"));
                }
                let side = side.to_owned().try_into()?;
                let issues = items(issues).map(known).collect::<Result<_, _>>()?;
                let [id, name, meaning] = [id, name, meaning].map(str::to_owned);
                self.factors.push(Factor { id, name, side, issues, meaning });
            }
            _ => {
                let shapes = "\"issue | id | parent | question\" or \"factor | id | name | side | issues | meaning\"";
                return Err(format!("expected {shapes}"));
            }
        }
        Ok(())
    }
}

impl FromStr for Domain {
    type Err = Error;

    fn from_str(text: &str) -> Result<Domain, Error> {
        let mut domain = Domain { factors: Vec::new(), issues: Vec::new() };
        for (line, cells) in rows(text) {
            domain.add(&cells).map_err(|fault| Error::Domain { line, fault })?;
        }
        Ok(domain)
    }
}
